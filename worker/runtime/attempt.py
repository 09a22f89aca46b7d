"""One attempt at one job: feed the solver, watch it, and record how it ended."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from threading import Event
from typing import TypeVar

import msgspec
from celery import Celery
from redis import RedisError

from worker.jobs.broker import announce
from worker.jobs.database import CHUNK_BYTES, Database
from worker.jobs.leases import Lease
from worker.jobs.record import Queue
from worker.model.encoding import encode_json
from worker.model.errors import Problem
from worker.runtime import messages
from worker.runtime.memory import OUT_OF_MEMORY
from worker.runtime.solver import Solver

Reply = TypeVar("Reply")

_TICK_SECONDS = 0.025
_RETRY_SECONDS = 0.1
_OVERDUE = Problem(
    "time_limit_exceeded",
    "The job ran far past its time limit without reaching a map. Raise `time_limit`, "
    "or send less data.",
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Surroundings:
    """What all of a worker's attempts share."""

    database: Database
    celery: Celery
    stopping: Event
    memory_limit: int
    time_limit: float

    def insist(self, step: Callable[[], Reply]) -> Reply:
        """Repeat a step until Redis answers. An absent Redis is no reason to drop a job."""
        while True:
            try:
                return step()
            except RedisError:
                time.sleep(_RETRY_SECONDS)


class Attempt:
    def __init__(self, lease: Lease, solver: Solver, surroundings: Surroundings) -> None:
        self.lease = lease
        self.solver = solver
        self.solver_is_idle = False
        self._around = surroundings
        self._settings = surroundings.database.settings
        self._began = self._renewed = time.monotonic()
        self._unsent = list(reversed(range(0, lease.job.input_bytes, CHUNK_BYTES)))
        self._progress = (0.0, "")
        self._log("job started")

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def advance(self) -> bool:
        """Watch the job for a moment. This and its steps return whether the attempt goes on."""
        try:
            goes_on = self._send() if self._unsent else self._listen()
        except (EOFError, OSError):
            return self._lose()
        return goes_on and self._within_limits() and self._still_wanted()

    def hand_back(self, queue: Queue) -> None:
        self.solver.kill()
        if self._around.insist(lambda: self.lease.hand_back(queue)):
            announce(self._around.celery, queue)
        self._log("job handed back")

    def _send(self) -> bool:
        job, offset = self.lease.job, self._unsent.pop()
        if offset == 0:
            self.solver.pipe.send_bytes(messages.ORDER.pack(job.id.encode(), job.input_bytes))
        chunk = self._around.insist(lambda: self.lease.input_chunk(offset))
        if chunk is None:
            return self._lose()
        self.solver.pipe.send_bytes(chunk)
        # Time spent waiting for Redis is not the job's.
        self._began = time.monotonic()
        return True

    def _listen(self) -> bool:
        if not self.solver.pipe.poll(_TICK_SECONDS):
            return True
        message = self.solver.pipe.recv_bytes()
        kind, content = message[:1], message[1:]
        if kind == messages.PROGRESS:
            self._progress = msgspec.json.decode(content, type=tuple[float, str])
            return True
        self.solver_is_idle = True
        if kind == messages.PROBLEM:
            return self._fail(content)
        stored = self._around.insist(lambda: self.lease.succeed(content))
        self._log("job succeeded" if stored else "job no longer ours")
        return False

    def _within_limits(self) -> bool:
        time_limit = self.lease.job.time_limit or self._around.time_limit
        if self.solver.memory > self._around.memory_limit:
            problem = OUT_OF_MEMORY
        elif self.seconds > time_limit + self._settings.grace_seconds:
            problem = _OVERDUE
        else:
            return True
        self.solver.kill()
        return self._fail(encode_json(problem.to_json()))

    def _still_wanted(self) -> bool:
        if self._around.stopping.is_set():
            self.hand_back(self.lease.job.queue)
            return False
        if time.monotonic() - self._renewed > self._settings.sweep_seconds / 2:
            with suppress(RedisError):
                if not self.lease.renew(*self._progress):
                    self._log("job no longer ours")
                    return False
            self._renewed = time.monotonic()
        return True

    def _fail(self, problem: bytes) -> bool:
        self._around.insist(lambda: self.lease.fail(problem))
        self._log("job failed", code=msgspec.json.decode(problem)["code"])
        return False

    def _lose(self) -> bool:
        if self._around.stopping.is_set():
            # A signal to the whole process group takes the solver too; the job is not to blame.
            self.hand_back(self.lease.job.queue)
            return False
        if self._around.insist(self.lease.lose):
            announce(self._around.celery, self.lease.job.queue)
        self._log("attempt lost", logging.WARNING)
        return False

    def _log(self, event: str, level: int = logging.INFO, **more: str) -> None:
        job = self.lease.job
        about = {"job": job.id, "method": job.analysis or job.method, "attempt": job.attempts}
        log.log(level, event, extra={**about, "seconds": round(self.seconds, 3), **more})
