"""A job as Redis holds it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal, Self

import msgspec

from worker.jobs.codec import require_format

Queue = Literal["small", "main"]
Status = Literal["queued", "running", "succeeded", "failed", "canceled"]
QUEUES: tuple[Queue, ...] = ("small", "main")


class Job(msgspec.Struct, frozen=True, kw_only=True):
    """Times are microseconds since 1970 by Redis's clock, which all processes share."""

    id: str
    owner: str
    status: Status
    method: str
    analysis: str | None = None
    parent: str | None = None
    name: str | None = None
    metadata: dict[str, str] | None = None
    method_used: str | None = None
    items: int | None = None
    rows: int | None = None
    is_map: bool = True
    queue: Queue
    turn: int
    """Jobs leave a queue in the order of their turns."""
    attempts: int = 0
    progress: float = 0.0
    stage: str | None = None
    created: int
    started: int | None = None
    finished: int | None = None
    expires: int | None = None
    time_limit: float | None = None
    input_bytes: int
    result_bytes: int = 0
    error: str | None = None
    """A problem as JSON."""
    fingerprint: str | None = None
    token: str | None = None
    """Of the current attempt."""

    @classmethod
    def from_reply(cls, reply: Sequence[bytes]) -> Self:
        """From a script's list of fields and values in turn."""
        words = [word.decode() for word in reply]
        values = dict(zip(words[::2], words[1::2], strict=True))
        require_format(int(values["format"]))
        values["metadata"] = msgspec.json.decode(values.get("metadata", "null"))
        return msgspec.convert(values, cls, strict=False)

    @property
    def ended(self) -> bool:
        return self.finished is not None


def moment(microseconds: int | None) -> datetime | None:
    return None if microseconds is None else datetime.fromtimestamp(microseconds / 1e6, UTC)
