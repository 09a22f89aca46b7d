"""The inside of a solver process. Importing this module loads or compiles every kernel."""

import logging
import math
import multiprocessing
import os
import threading
import time
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

from worker.analyses.execution import execute
from worker.analyses.warmup import warm_up
from worker.jobs.codec import decode_work
from worker.jobs.logs import configure_logs
from worker.jobs.settings import Settings
from worker.model.encoding import encode_json
from worker.model.errors import Problem
from worker.model.limits import Limits
from worker.model.monitor import Monitor
from worker.runtime import messages
from worker.runtime.memory import OUT_OF_MEMORY
from worker.runtime.threads import prepare_threads

_PROGRESS_SECONDS = 0.1

log = logging.getLogger(__name__)


def solve_jobs(worker: Connection) -> None:
    threading.Thread(target=_end_with_worker, daemon=True).start()
    with suppress(OSError):
        # If the kernel must kill for memory, let it take the solver and leave the worker.
        Path("/proc/self/oom_score_adj").write_text("1000")
    with suppress(EOFError, ConnectionError):
        worker.send_bytes(messages.READY)
        while True:
            job_id, stored = _receive(worker)
            monitor = _new_monitor(_Reporter(worker))
            worker.send_bytes(_solve(job_id, stored, monitor))
            del stored


def _receive(worker: Connection) -> tuple[str, bytearray]:
    job_id, size = messages.ORDER.unpack(worker.recv_bytes())
    stored, offset = bytearray(size), 0
    while offset < size:
        offset += worker.recv_bytes_into(stored, offset)
    return job_id.decode(), stored


def _solve(job_id: str, stored: bytearray, monitor: Monitor) -> bytes:
    try:
        return messages.RESULT + execute(decode_work(stored), monitor)
    except Problem as refusal:
        problem = refusal
    except MemoryError:
        problem = OUT_OF_MEMORY
    except Exception:
        log.exception("solver error", extra={"job": job_id})
        detail = (
            "The solver met an error of its own. The operator's log has it under this job's id."
        )
        problem = Problem("internal_error", detail, status=500)
    return messages.PROBLEM + encode_json(problem.to_json())


class _Reporter:
    """Passes on a few of the progress reports, which may come from any thread."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._lock = threading.Lock()
        self._due = time.monotonic()

    def __call__(self, fraction: float, stage: str) -> None:
        if time.monotonic() >= self._due and math.isfinite(fraction):
            with self._lock:
                self._due = time.monotonic() + _PROGRESS_SECONDS
                share = round(min(max(float(fraction), 0.0), 1.0), 3)
                self._worker.send_bytes(messages.PROGRESS + encode_json([share, stage]))


def _end_with_worker() -> None:
    worker = multiprocessing.parent_process()
    assert worker is not None
    worker.join()
    os._exit(1)


_settings = Settings.from_environment()
configure_logs(_settings.log_level)
warm_up()
# The few jobs that need it would each spend a second on importing it.
import_module("cvxpy")
_new_monitor = prepare_threads(_settings, Limits.from_environment())
