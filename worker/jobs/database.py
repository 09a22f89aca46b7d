"""The connection to Redis, its scripts, and values too large for one command."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.commands.core import Script
from redis.retry import Retry

from worker.jobs.record import Job
from worker.jobs.settings import Settings

TIMEOUT_SECONDS = 5
# Redis serves nobody else while it takes in a value: over a second for 200 MiB.
CHUNK_BYTES = 4 * 2**20


class Database:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis: Any = redis.Redis.from_url(
            settings.redis_url,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            socket_read_size=2**18,
            # The callers' threads bound the connections, and the callers know what to retry.
            max_connections=2**16,
            retry=Retry(NoBackoff(), 0),
            protocol=2,
        )

    def run(self, script: str, *arguments: str | float | bytes | memoryview) -> Any:
        return _script(script)(args=arguments, client=self.redis)

    def run_for_job(self, script: str, *arguments: str | float) -> Job | None:
        reply = self.run(script, *arguments)
        return Job.from_reply(reply) if reply else None

    def chunk(self, job: Job, part: str, offset: int) -> bytes | None:
        return self.redis.hget(job_key(job.id, part), offset // CHUNK_BYTES)


def job_key(job_id: str, part: str) -> str:
    return f"ordimap:job:{job_id}:{part}"


def chunks(pieces: Iterable[memoryview]) -> Iterator[bytes]:
    """The pieces end to end, cut every `CHUNK_BYTES`."""
    parts: list[memoryview] = []
    room = CHUNK_BYTES
    for piece in pieces:
        while len(piece) >= room:
            yield b"".join([*parts, piece[:room]])
            parts, piece, room = [], piece[room:], CHUNK_BYTES
        parts.append(piece)
        room -= len(piece)
    if room < CHUNK_BYTES:
        yield b"".join(parts)


@cache
def _script(name: str) -> Script:
    folder = files("worker.jobs") / "lua"
    source = b"".join((folder / f"{part}.lua").read_bytes() for part in ("common", name))
    return Script(None, source)  # type: ignore[arg-type]
