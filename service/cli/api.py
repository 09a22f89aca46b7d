"""The API under gunicorn."""

import ctypes
import logging
import platform
import socket
import sys
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from service.app import create_app
from service.cli.listening import url_of
from worker.jobs.settings import Settings
from worker.model.limits import Limits

_THREADS_BESIDE_WAITERS = 64
_GRACE_SECONDS = 20
_M_ARENA_MAX = -8

log = logging.getLogger(__name__)


class ApiServer(BaseApplication):
    def __init__(self, settings: Settings, limits: Limits, descriptor: int, held: bool) -> None:
        """If `held`, the server gets ready but does not listen until its standard input closes."""
        self._settings = settings
        self._descriptor = descriptor
        self._held = held
        if platform.libc_ver()[0] == "glibc":
            # With a heap per thread, each would keep what its largest upload needed.
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
        self._app = create_app(settings, limits)
        super().__init__()

    def load_config(self) -> None:
        threads = self._settings.max_waiting + _THREADS_BESIDE_WAITERS
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": self._settings.api_processes,
            "worker_class": "gthread",
            "threads": threads,
            "worker_connections": threads + 1000,
            # Longer than the idle time of common load balancers, which must close first.
            "keepalive": 75,
            "timeout": 120,
            "graceful_timeout": _GRACE_SECONDS,
            "control_socket_disable": True,
            "logger_class": _DiscreetLogger,
            "on_starting": self._wait_for_release,
            "when_ready": self._announce,
            "post_worker_init": self._end_waits_with,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app

    def _wait_for_release(self, arbiter: Any) -> None:
        if self._held:
            sys.stdin.read()

    def _announce(self, arbiter: Any) -> None:
        listener: socket.socket = arbiter.LISTENERS[0].sock
        log.info("API listening on %s", url_of(listener))

    def _end_waits_with(self, process: Any) -> None:
        self._app.extensions["ordimap"].waiting_room.is_open = lambda: process.alive


class _DiscreetLogger(Logger):
    """Writes to the application's log, and leaves out the requests that gunicorn would quote."""

    def setup(self, cfg: Any) -> None:
        self.error_log.propagate = True

    def warning(self, message: str, *arguments: object, **options: Any) -> None:
        if message.startswith("Invalid request"):
            message, arguments = "Invalid request", ()
        super().warning(message, *arguments, **options)

    def exception(self, message: str, *arguments: object, **options: Any) -> None:
        super().exception(message.replace(" %s", ""), **options)
