"""Jobs as workers see them: claim one, keep its lease, and end or return it.

Every step is safe to repeat, and does nothing once the attempt has lost its lease.
"""

import math
from dataclasses import dataclass

from worker.jobs.broker import message_list
from worker.jobs.codec import FORMAT
from worker.jobs.database import CHUNK_BYTES, Database, chunks
from worker.jobs.record import QUEUES, Job, Queue
from worker.model.encoding import encode_json
from worker.model.errors import Problem

_MAX_ATTEMPTS = 3
_CRASHED = Problem(
    "solver_crashed",
    f"The solver or its worker died in each of {_MAX_ATTEMPTS} attempts at this job. "
    "It may need more memory than a worker has.",
    status=500,
)
_LAST_ATTEMPT = (_MAX_ATTEMPTS, encode_json(_CRASHED.to_json()))


@dataclass(frozen=True)
class Lease:
    database: Database
    job: Job

    def input_chunk(self, offset: int) -> bytes | None:
        return self.database.chunk(self.job, "input", offset)

    def renew(self, progress: float, stage: str) -> bool:
        return self._run("renew", self.database.settings.lease_seconds, progress, stage)

    def outranked(self) -> bool:
        """Whether a job is waiting that would have gone first, had it been there."""
        return bool(self.database.run("outranked", self.job.queue, self.job.turn))

    def succeed(self, result: bytes) -> bool:
        lease, count = self.database.settings.lease_seconds, math.ceil(len(result) / CHUNK_BYTES)
        return all(
            self._run("succeed", lease, index, chunk, count, len(result))
            for index, chunk in enumerate(chunks([memoryview(result)]))
        )

    def fail(self, problem: bytes) -> bool:
        return self._run("fail", problem)

    def lose(self) -> bool:
        """Returns whether the job is queued again."""
        return self._run("lose", *_LAST_ATTEMPT)

    def hand_back(self, queue: Queue) -> bool:
        return self._run("hand_back", queue)

    def _run(self, script: str, *arguments: str | float | bytes) -> bool:
        return bool(self.database.run(script, self.job.id, str(self.job.token), *arguments))


def claim(database: Database, queue: Queue, token: str) -> Lease | None:
    job = database.run_for_job("claim", queue, token, database.settings.lease_seconds, FORMAT)
    return Lease(database, job) if job else None


def sweep(database: Database) -> tuple[list[str], dict[Queue, int]]:
    """The jobs whose lease ran out, and how many jobs of each queue have no message."""
    lost, unannounced = database.run(
        "sweep", database.settings.lease_seconds, *_LAST_ATTEMPT, *map(message_list, QUEUES)
    )
    return [job_id.decode() for job_id in lost], dict(zip(QUEUES, unannounced, strict=True))
