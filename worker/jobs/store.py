"""Jobs as their owners see them: submit, read, wait, cancel, delete."""

import hashlib
import logging
import math
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NoReturn

import msgspec
from redis import OutOfMemoryError, RedisError

from worker.jobs.broker import announce, celery_app
from worker.jobs.codec import FORMAT, decode_work, encode_work
from worker.jobs.database import CHUNK_BYTES, Database, chunks, job_key
from worker.jobs.record import QUEUES, Job, Queue
from worker.jobs.settings import Settings
from worker.model.arrays import Json
from worker.model.errors import Problem
from worker.model.work import Fit, Work

# The rest of Redis's memory is kept for the results of the jobs already accepted.
_MEMORY_FOR_INPUTS = 0.75
_UPLOAD_SECONDS = 120
# In the small queue a job lets pass those a quarter its size that arrive within this time.
_COURTESY_SECONDS = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Idempotency:
    key: str
    fingerprint: str
    """Of the request that the key is bound to."""

    @property
    def name(self) -> str:
        return hashlib.sha256(self.key.encode()).hexdigest()

    def check(self, job: Job) -> Job:
        if job.fingerprint != self.fingerprint:
            detail = "This Idempotency-Key was used for a different request. Choose a new key."
            raise Problem("idempotency_key_reused", detail)
        return job


@dataclass(frozen=True)
class Census:
    queued: dict[Queue, int]
    running: int
    totals: dict[tuple[str, ...], float]
    """By metric and labels."""


class JobStore:
    """Raises `RedisError` while Redis is away, and `OutOfMemoryError` while it is nearly full."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._database = Database(settings)
        self._redis = self._database.redis
        self._celery = celery_app(settings.redis_url)

    def submit(
        self,
        owner: str,
        work: Work,
        idempotency: Idempotency | None,
        parent_id: str | None = None,
        *,
        name: str | None = None,
        metadata: dict[str, str] | None = None,
    ) -> Job:
        pieces = encode_work(work)
        size = sum(map(len, pieces))
        self._require_memory(size)
        small = size <= self._settings.small_job_bytes
        fields = {
            "format": FORMAT,
            "queue": "small" if small else "main",
            "input_bytes": size,
            "retention": self._settings.retention_seconds,
            "fingerprint": idempotency and idempotency.fingerprint,
            "parent": parent_id,
            "name": name,
            "metadata": metadata and msgspec.json.encode(metadata) or None,
            "time_limit": work.time_limit,
            **(
                {"method": work.method}
                if isinstance(work, Fit)
                else {"method": work.fit.method, "analysis": work.name}
            ),
        }
        job_id = secrets.token_hex(16)
        self._upload(job_id, pieces)
        reply = self._database.run(
            "submit",
            job_id,
            owner,
            idempotency.name if idempotency else "",
            math.ceil(size / CHUNK_BYTES),
            self._settings.max_backlog,
            _COURTESY_SECONDS * int(math.log(size, 4)) if small else 0,
            *chain.from_iterable(pair for pair in fields.items() if pair[1] is not None),  # type: ignore[arg-type]
        )
        if reply == b"backlog":
            raise Problem("backlog_full", "Too many jobs are waiting. Try again soon.", status=429)
        if reply == b"incomplete":
            raise RedisError("part of the input was lost")
        job = Job.from_reply(reply)
        if job.id == job_id:
            log.info("job accepted", extra={"job": job.id})
            announce(self._celery, job.queue)
        return idempotency.check(job) if idempotency else job

    def replay(self, owner: str, idempotency: Idempotency) -> Job | None:
        job = self._database.run_for_job("replay", owner, idempotency.name)
        return job and idempotency.check(job)

    def find(self, owner: str, job_id: str) -> Job:
        return self._database.run_for_job("find", owner, job_id) or _not_found()

    def newest(
        self,
        owner: str,
        count: int,
        before: str | None = None,
        *,
        status: str | None = None,
        name: str | None = None,
        parent: str | None = None,
        maps: bool = False,
    ) -> list[Job]:
        jobs = map(Job.from_reply, self._database.run("list", owner, before or "inf", 10**6))
        return [
            job
            for job in jobs
            if status in (None, job.status)
            and parent in (None, job.parent)
            and (name or "").casefold() in (job.name or "").casefold()
            and (not maps or job.analysis in (None, "extend"))
        ][:count]

    def wait(self, job: Job, seconds: float) -> Job:
        """The job as soon as it has ended, or as it is after `seconds`, which must be few."""
        self._redis.xread({job_key(job.id, "events"): 0}, block=math.ceil(seconds * 1000))
        return self.find(job.owner, job.id)

    def cancel(self, owner: str, job_id: str) -> Job:
        return self._database.run_for_job("cancel", owner, job_id) or _not_found()

    def delete(self, owner: str, job_id: str) -> None:
        if not self._database.run("delete", owner, job_id):
            _not_found()

    def work(self, job: Job) -> Work:
        """What a succeeded job was asked to do."""
        stored = bytearray()
        for chunk in self._read(job, "input", job.input_bytes):
            stored += chunk
        return decode_work(stored)

    def fit(self, job: Job) -> Fit:
        work = self.work(job)
        return work if isinstance(work, Fit) else work.fit

    def result_chunks(self, job: Job) -> Iterator[bytes]:
        pieces = self._read(job, "result", job.result_bytes)
        return chain([next(pieces)], pieces)

    def require_ready(self) -> None:
        self._redis.ping()

    def result(self, job: Job) -> bytes:
        """A succeeded job's result, as JSON."""
        return b"".join(self._read(job, "result", job.result_bytes))

    def decoded_result(self, job: Job) -> Json:
        return msgspec.json.decode(self.result(job))

    def census(self) -> Census:
        queued, running, counts = self._database.run("census")
        pairs = zip(counts[::2], counts[1::2], strict=True)
        totals = {tuple(name.decode().split()): float(total) for name, total in pairs}
        return Census(dict(zip(QUEUES, queued, strict=True)), running, totals)

    def ping(self) -> None:
        self._redis.ping()

    def _require_memory(self, size: int) -> None:
        memory = self._redis.info("memory")
        allowed = _MEMORY_FOR_INPUTS * memory.get("maxmemory", 0) or math.inf
        if size > allowed:
            detail = f"These data take {size:,} bytes, more than this service can store."
            raise Problem("limit_exceeded", detail, status=413)
        if memory["used_memory"] + size > allowed:
            raise OutOfMemoryError

    def _upload(self, job_id: str, pieces: list[memoryview]) -> None:
        """The input expires unless it becomes a job's."""
        key = job_key(job_id, "input")
        try:
            for index, chunk in enumerate(chunks(pieces)):
                self._redis.pipeline().hset(key, index, chunk).expire(
                    key, _UPLOAD_SECONDS
                ).execute()
        except OutOfMemoryError:
            self._redis.unlink(key)
            raise

    def _read(self, job: Job, part: str, size: int) -> Iterator[bytes]:
        if job.status != "succeeded":
            detail = f"This needs a job that has succeeded, but its status is {job.status}."
            raise Problem("job_not_succeeded", detail, status=409)
        for offset in range(0, size, CHUNK_BYTES):
            yield self._database.chunk(job, part, offset) or _not_found()


def _not_found() -> NoReturn:
    detail = "There is no such job. It may have been deleted, or have expired."
    raise Problem("not_found", detail, status=404)
