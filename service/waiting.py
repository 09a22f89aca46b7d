"""Long polls: `Prefer: wait=N` (RFC 7240)."""

import re
import time
from collections.abc import Callable
from threading import Semaphore

from flask import request

from worker.jobs.record import Job
from worker.jobs.store import JobStore

MAX_WAIT_SECONDS = 60
# Nothing wakes a waiter when its job is deleted or the server stops, so it looks up this often.
_LOOK_UP_SECONDS = 1
_PREFERENCE = re.compile(r'(?:^|,)\s*wait\s*=\s*"?(\d+)', re.IGNORECASE | re.ASCII)


def preferred_wait() -> float:
    """RFC 7240 has a server ignore what it does not understand."""
    found = _PREFERENCE.search(request.headers.get("Prefer", ""))
    return min(float(found[1]), MAX_WAIT_SECONDS) if found else 0


class WaitingRoom:
    """Has fewer seats than the server has threads, so waiters cannot hold up other requests."""

    def __init__(self, store: JobStore, seats: int) -> None:
        self._store = store
        self._seats = Semaphore(seats)
        self.is_open: Callable[[], bool] = lambda: True

    def wait(self, job: Job, seconds: float) -> Job:
        """The job once it has ended or the time is up; at once if no seat is free."""
        if not self._seats.acquire(blocking=False):
            return job
        try:
            deadline = time.monotonic() + seconds
            while not job.ended and self.is_open() and (left := deadline - time.monotonic()) > 0:
                job = self._store.wait(job, min(left, _LOOK_UP_SECONDS))
            return job
        finally:
            self._seats.release()
