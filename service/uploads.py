"""Request bodies, a bounded number of bytes at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import SpooledTemporaryFile
from threading import Condition
from typing import IO

from flask import request
from gunicorn.http.errors import ParseException

from service.readers.body import check_body_size, read_body
from worker.model.errors import Problem
from worker.model.limits import Limits

_MIB = 2**20
# Small requests never wait for large ones; the server's threads bound their total.
_ALWAYS_ADMITTED_BYTES = _MIB
# A longer body goes to disk first, so that a slow sender holds no memory that others wait for.
_READ_DIRECTLY_BYTES = 16 * _MIB
_BUDGET_BYTES = 128 * _MIB
_MAX_DEFLATE_RATIO = 1032
_STALL_SECONDS = 30
_PATIENCE_SECONDS = 60


class Uploads:
    """Parsing takes a few times a body's size, so bodies take turns within a budget.

    One that is larger than the budget has it all to itself.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._free = _BUDGET_BYTES
        self._changed = Condition()

    @contextmanager
    def body(self, other_bytes: int = 0) -> Iterator[bytes]:
        """The request's body, decompressed. `other_bytes` is what the caller loads beside it."""
        encoding, size = request.content_encoding, request.content_length
        check_body_size(size or 0, self._limits)
        with ExitStack() as stack:
            if connection := request.environ.get("gunicorn.socket"):
                connection.settimeout(_STALL_SECONDS)
                stack.callback(connection.settimeout, None)
            try:
                stream = request.stream
                if size is None or size > _READ_DIRECTLY_BYTES or encoding:
                    stream = stack.enter_context(SpooledTemporaryFile(_MIB))
                    size = self._spool(stream)
                most = size * _MAX_DEFLATE_RATIO if encoding else size
                stack.enter_context(self._turn(most + other_bytes))
                body = read_body(stream, encoding, self._limits)
                if not encoding and len(body) < size:
                    raise EOFError
            except (OSError, EOFError, ParseException):
                detail = "The body did not arrive whole. Send it again."
                raise Problem("malformed_body", detail, status=400) from None
            yield body

    def _spool(self, file: IO[bytes]) -> int:
        while piece := request.stream.read(_MIB):
            check_body_size(file.tell() + len(piece), self._limits)
            try:
                file.write(piece)
            except OSError:
                raise _busy() from None
        size = file.tell()
        if size < (request.content_length or 0):
            raise EOFError
        file.seek(0)
        return size

    @contextmanager
    def _turn(self, size: int) -> Iterator[None]:
        share = 0 if size <= _ALWAYS_ADMITTED_BYTES else min(size, _BUDGET_BYTES)
        with self._changed:
            if not self._changed.wait_for(lambda: self._free >= share, _PATIENCE_SECONDS):
                raise _busy()
            self._free -= share
        try:
            yield
        finally:
            with self._changed:
                self._free += share
                self._changed.notify_all()


def _busy() -> Problem:
    detail = "Too many large uploads are in progress. Try again shortly."
    return Problem("unavailable", detail, status=503)
