"""The worker process: a Celery consumer for each slot, and the sweep."""

import logging
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NoReturn

import psutil
from celery.worker.consumer import Consumer
from kombu import Connection
from redis import RedisError

from worker.jobs.broker import TASK, announce, celery_app, message_list
from worker.jobs.database import TIMEOUT_SECONDS, Database
from worker.jobs.leases import sweep
from worker.jobs.record import QUEUES, Queue
from worker.jobs.settings import Settings
from worker.model.limits import Limits
from worker.runtime.attempt import Surroundings
from worker.runtime.memory import available_memory
from worker.runtime.slots import Slots

# The rest is for the worker itself and the job in the other slot.
_MEMORY_FOR_A_JOB = 0.75
# More would only lengthen the sweep: a slot takes one message at a time.
_MESSAGES_PER_SWEEP = 200

log = logging.getLogger(__name__)


class _EagerConsumer(Consumer):
    def ensure_connected(self, conn: Connection) -> Connection:
        """Celery's own pause between tries grows to 30 s, for which jobs would wait."""
        return conn.ensure_connection(interval_start=0.2, interval_step=0, interval_max=0.2)


class Worker:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self._settings = settings
        self._around = Surroundings(
            database=Database(settings),
            celery=celery_app(settings.redis_url),
            stopping=Event(),
            memory_limit=settings.job_memory_bytes or int(_MEMORY_FOR_A_JOB * available_memory()),
            time_limit=limits.seconds,
        )
        self._slots = Slots(self._around)
        self._warm = Event()
        self._broken = False

    def run(self) -> NoReturn:
        """Work until SIGTERM or SIGINT, then hand back the running jobs."""
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: self._around.stopping.set())
        self._start(self._keep_sweeping)
        self._start(self._warm_up)
        for queue in QUEUES:
            self._start(self._consume, queue)
        while not self._around.stopping.is_set():
            if self._warm.is_set() and self._settings.ready_file:
                Path(self._settings.ready_file).touch()
            time.sleep(0.05)
        self._shut_down()

    def _start(self, part: Callable[..., None], *arguments: Queue) -> None:
        """A worker that has lost a part stops, so that whatever runs it starts a whole one."""

        def guarded() -> None:
            try:
                part(*arguments)
            except BaseException:
                if not self._around.stopping.is_set():
                    log.exception("worker broken")
                    self._broken = True
                    self._around.stopping.set()

        Thread(target=guarded, daemon=True).start()

    def _warm_up(self) -> None:
        self._slots.warm_up()
        self._warm.set()
        log.info("worker ready")

    def _consume(self, queue: Queue) -> None:
        app = celery_app(self._settings.redis_url)
        app.set_current()
        app.task(name=TASK, shared=False, lazy=False, typing=False)(self._slots.run_next)
        # The task runs in this thread, so a busy slot takes no message from an idle worker.
        consumer = app.WorkController(
            queues=[message_list(queue)],
            consumer_cls=_EagerConsumer,
            pool_cls="solo",
            concurrency=1,
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        self._warm.wait()
        consumer.start()
        raise RuntimeError("the consumer stopped")

    def _keep_sweeping(self) -> None:
        while True:
            try:
                self._sweep()
            except RedisError as error:
                log.warning("cannot reach Redis", extra={"code": type(error).__name__})
            time.sleep(self._settings.sweep_seconds)

    def _sweep(self) -> None:
        lost, unannounced = sweep(self._around.database)
        for job_id in lost:
            log.warning("lease ran out", extra={"job": job_id})
        for queue, count in unannounced.items():
            messages = range(min(count, _MESSAGES_PER_SWEEP))
            announced = all(announce(self._around.celery, queue) for _ in messages)
            if not announced and self._warm.is_set() and self._slots.is_free(queue):
                # A full Redis takes no message, but accepted jobs must still run.
                self._start(self._slots.run_next, queue)

    def _shut_down(self) -> NoReturn:
        _wait_briefly(lambda: self._slots.all_free)
        children = psutil.Process().children(recursive=True)
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        # A killed process lives on until its memory is freed, and none may outlive the worker.
        _wait_briefly(lambda: not any(map(_is_alive, children)))
        log.info("worker stopped")
        # Celery's consumers can be stopped only from the main thread's signal handlers.
        os._exit(int(self._broken))


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _wait_briefly(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
