"""A solver process, seen from the worker.

Native code obeys no signal but SIGKILL and can hold the GIL for minutes, so jobs run in a process
that can be watched and killed. Each is forked from a template that has loaded the kernels and run
no job, which makes a replacement a matter of milliseconds. That is safe while no kernel uses
Numba's `parallel`; macOS's own libraries do not survive a fork, so there each starts afresh.
"""

import multiprocessing
import os
import sys
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

import psutil

_WARM_MODULE = "worker.runtime.solving"
_NICENESS = 10
_context: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
_context.set_forkserver_preload([_WARM_MODULE])
_starting = threading.Lock()


class Solver:
    """`pipe` raises `EOFError` or `OSError` once the process has died."""

    def __init__(self) -> None:
        # Keeps a folder named `worker` in the current directory out of the template's imports.
        os.environ["PYTHONSAFEPATH"] = "1"
        # glibc would hand each large array back to the system, and the next would fault in anew.
        os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 * 2**20))
        os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(128 * 2**20))
        self.pipe, far_end = multiprocessing.Pipe()
        # One at a time, so that the kernels are compiled only once.
        with _starting, far_end:
            self._child = _context.Process(target=_solve_jobs, args=(far_end,), name="solver")
            self._child.start()
            far_end.close()
            self.pipe.recv_bytes()
        self._process = psutil.Process(self._child.pid)
        self._memory_at_start = self.memory
        self.gives_way = False

    @property
    def memory(self) -> int:
        try:
            return self._process.memory_info().rss
        except psutil.NoSuchProcess:
            return 0

    @property
    def growth(self) -> int:
        return self.memory - self._memory_at_start

    def give_way(self) -> None:
        """Let small jobs have the processors first. Only root could undo this."""
        if not self.gives_way:
            self.gives_way = True
            # On Linux each thread has a priority of its own, which the threads it starts inherit.
            with suppress(psutil.Error, OSError):
                threads = [thread.id for thread in self._process.threads()]
                for task in threads if sys.platform == "linux" else [self._process.pid]:
                    os.setpriority(os.PRIO_PROCESS, task, os.nice(0) + _NICENESS)

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        self.pipe.close()


def _solve_jobs(worker: Connection) -> None:
    # Imported by name, because the worker itself must not load the kernels.
    import_module(_WARM_MODULE).solve_jobs(worker)
