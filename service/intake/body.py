"""A request's bytes: read within the size limit, inflated, and recoded as UTF-8."""

import codecs
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import IO

from worker.model.errors import Problem
from worker.model.limits import Limits

_CHUNK = 2**18
_INFLATED_ON_TRUST = 2**25
_GZIP_MEMBERS = 2**16
# Python has codecs of these names, but no file is saved in them, and some take quadratic time.
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}


def read_body(stream: IO[bytes], content_encoding: str | None, limits: Limits) -> bytes:
    encoding = (content_encoding or "identity").strip().lower()
    if encoding not in ("identity", "gzip", "x-gzip"):
        detail = "Send the body with `Content-Encoding: gzip`, or with no Content-Encoding."
        raise Problem("unsupported_media_type", detail, status=415)
    body = _joined(_bounded(iter(lambda: stream.read(_CHUNK), b""), limits))
    if encoding == "identity":
        return body
    # A large body is measured before it is kept, so that refusing a bomb takes no memory.
    chunks, size = [], 0
    for chunk in _bounded(_inflated(body), limits):
        size += len(chunk)
        if size <= _INFLATED_ON_TRUST:
            chunks.append(chunk)
    return _joined(chunks if size <= _INFLATED_ON_TRUST else _inflated(body))


def check_body_size(size: int, limits: Limits) -> None:
    if size > limits.body_bytes:
        detail = f"The body is larger than the limit of {limits.body_bytes:,} bytes, uncompressed."
        raise Problem("body_too_large", detail, status=413)


def as_utf8(body: bytes, charset: str | None) -> bytes:
    """The text in UTF-8 with no byte-order mark."""
    charset = charset or json.detect_encoding(body)
    try:
        "a".encode(charset)
        name = codecs.lookup(charset).name
        if name in _NOT_CHARSETS:
            raise LookupError(name)
    except (LookupError, ValueError):
        detail = "The `charset` is unknown. Usual ones are utf-8, windows-1252 and utf-16."
        raise Problem("unsupported_media_type", detail, status=415) from None
    if name == "utf-8" and body.isascii():
        return body
    recoded = io.BytesIO()
    try:
        for text in codecs.iterdecode(_chunks(body), name):
            recoded.write((text if recoded.tell() else text.removeprefix("\ufeff")).encode())
    except UnicodeError as error:
        read = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        line = recoded.getvalue().count(b"\n") + read.count(b"\n") + 1
        detail = (
            f"Line {line} is not text in the encoding {name}. Save the file as UTF-8 text (in "
            'Excel, "CSV UTF-8") or name its encoding, as in `charset=windows-1252`. '
            "A gzipped body needs `Content-Encoding: gzip`."
        )
        raise Problem("malformed_body", detail, status=400) from None
    return recoded.getvalue()


def _chunks(body: bytes) -> Iterator[bytes]:
    return (body[start : start + _CHUNK] for start in range(0, len(body), _CHUNK))


def _bounded(chunks: Iterable[bytes], limits: Limits) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        check_body_size(size, limits)
        yield chunk


def _joined(chunks: Iterable[bytes]) -> bytes:
    """Unlike `bytes.join`, this never holds the body twice."""
    buffer = io.BytesIO()
    buffer.writelines(chunks)
    return buffer.getvalue()


def _inflated(body: bytes) -> Iterator[bytes]:
    """The gzip module would walk headers and padding of any length a byte at a time."""
    member, members = zlib.decompressobj(wbits=31), 1
    try:
        for pending in _chunks(body):
            while pending and members <= _GZIP_MEMBERS:
                if member.eof:
                    member, members = zlib.decompressobj(wbits=31), members + 1
                yield member.decompress(pending, _CHUNK)
                pending = member.unused_data if member.eof else member.unconsumed_tail
        if member.eof and members <= _GZIP_MEMBERS:
            return
    except zlib.error:
        pass
    detail = "The body is marked as gzip, but it is not, or it is damaged or cut short."
    raise Problem("malformed_body", detail, status=400)
