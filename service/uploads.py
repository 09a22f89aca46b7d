"""Request bodies, a bounded number of bytes at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from threading import Condition
from typing import IO

from flask import request
from gunicorn.http.errors import ParseException

from service.intake.body import check_body_size, read_body
from worker.model.errors import Problem
from worker.model.limits import Limits

_MIB = 2**20
_SMALL_BODY_BYTES = _MIB
_MAX_DEFLATE_RATIO = 1032
_STALL_SECONDS = 30
_PATIENCE_SECONDS = 60


class Uploads:
    """Parsing takes several times a body's size, so bodies take turns.

    Each is received first, onto disk unless it is small, so that a slow sender holds up nobody.
    Small bodies have a budget of their own, and never wait for large ones.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._small, self._large = _Budget(8 * _MIB), _Budget(48 * _MIB)

    @contextmanager
    def body(self, other_bytes: int = 0) -> Iterator[bytes]:
        """The request's body, decompressed. `other_bytes` is what the caller loads beside it."""
        encoding = request.content_encoding
        ratio = 1 if encoding in (None, "identity") else _MAX_DEFLATE_RATIO
        with SpooledTemporaryFile(_SMALL_BODY_BYTES) as received:
            most = self._receive(received) * ratio + other_bytes
            with (self._small if most <= _SMALL_BODY_BYTES else self._large).share(most):
                yield read_body(received, encoding, self._limits)

    def _receive(self, file: IO[bytes]) -> int:
        declared, size = request.content_length or 0, 0
        check_body_size(declared, self._limits)
        for piece in _pieces():
            size += len(piece)
            check_body_size(size, self._limits)
            try:
                file.write(piece)
            except OSError:
                raise _busy() from None
        if size < declared:
            raise _cut_short()
        file.seek(0)
        return size


class Upload:
    def __init__(self, file: IO[bytes], limits: Limits) -> None:
        self._file, self._limits = file, limits

    def read(self) -> bytes:
        return read_body(self._file, request.content_encoding, self._limits)


@contextmanager
def received(most_bytes: int) -> Iterator[Upload]:
    limits = Limits(body_bytes=most_bytes)
    with SpooledTemporaryFile(_SMALL_BODY_BYTES) as file:
        Uploads(limits)._receive(file)
        yield Upload(file, limits)


class _Budget:
    def __init__(self, total: int) -> None:
        self._total = self._free = total
        self._changed = Condition()

    @contextmanager
    def share(self, size: int) -> Iterator[None]:
        """What is larger than the budget has it all to itself."""
        size = min(size, self._total)
        with self._changed:
            if not self._changed.wait_for(lambda: self._free >= size, _PATIENCE_SECONDS):
                raise _busy()
            self._free -= size
        try:
            yield
        finally:
            with self._changed:
                self._free += size
                self._changed.notify_all()


def _pieces() -> Iterator[bytes]:
    connection = request.environ.get("gunicorn.socket")
    if connection:
        connection.settimeout(_STALL_SECONDS)
    try:
        yield from iter(lambda: request.stream.read(_MIB), b"")
    except (OSError, ParseException):
        raise _cut_short() from None
    if connection:
        connection.settimeout(None)


def _cut_short() -> Problem:
    return Problem("malformed_body", "The body did not arrive whole. Send it again.", status=400)


def _busy() -> Problem:
    detail = "Too many large uploads are in progress. Try again shortly."
    return Problem("unavailable", detail, status=503)
