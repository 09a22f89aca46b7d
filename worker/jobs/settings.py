"""What an operator can set. `ORDIMAP_<NAME>` overrides each field."""

from typing import Literal, Self

import msgspec

from worker.model.environment import Count, Seconds, read_environment

_PREFIX = "ORDIMAP_"


class Settings(msgspec.Struct, frozen=True):
    redis_url: str = ""
    api_keys: str = ""
    """Comma-separated."""
    allow_anonymous: bool = False
    """Serve other machines without keys."""
    api_processes: Count = 2
    max_waiting: Count = 256
    """Long polls per API process."""
    max_backlog: Count = 10_000
    retention_seconds: Seconds = 7 * 24 * 3600
    threads: Count | None = None
    """Per job. None follows the CPU quota."""
    job_memory_bytes: Count | None = None
    """None follows the memory quota."""
    small_job_bytes: Count = 16 * 2**20
    small_job_seconds: Seconds = 2
    lease_seconds: Seconds = 10
    grace_seconds: Seconds = 60
    """How long past its time limit a solver may take to hand in its map."""
    ready_file: str = ""
    """A worker touches this file for as long as it is warm and well."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    def __post_init__(self) -> None:
        if not self.redis_url:
            return
        # Only here, so that `ordimap fit` does not pay for the import.
        from redis.connection import parse_url

        try:
            parse_url(self.redis_url)
        except ValueError:
            # The parser's own message can quote the password.
            raise ValueError(
                f"{_PREFIX}REDIS_URL must be a redis://, rediss:// or unix:// URL, "
                "with its password percent-encoded"
            ) from None

    @classmethod
    def from_environment(cls) -> Self:
        return read_environment(cls, _PREFIX)

    @property
    def keys(self) -> list[str]:
        return [key.strip() for key in self.api_keys.split(",") if key.strip()]

    @property
    def sweep_seconds(self) -> float:
        return self.lease_seconds / 10
