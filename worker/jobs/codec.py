"""Work as bytes: a MessagePack header, then each array's memory.

Decoding builds only the model's own classes and numeric arrays, so stored bytes cannot run code.
"""

import math
import struct
from dataclasses import fields
from typing import Any

import numpy as np
from msgspec import msgpack

from worker.model.data import Comparisons, Dissimilarities, Table
from worker.model.errors import Notice, Problem
from worker.model.options import Options
from worker.model.work import Analysis, Fit, Work

FORMAT = 1
"""Of stored work and job records. Raise it when old ones can no longer be read."""

_CLASSES: dict[str, Any] = {
    cls.__name__: cls
    for cls in (Fit, Analysis, Options, Comparisons, Dissimilarities, Table, Notice)
}
_INSTANCE, _TUPLE, _ARRAY = range(3)
_PREAMBLE = struct.Struct("<QQ")  # the format and the header's length
_ALIGNMENT = 16


def require_format(version: int) -> None:
    if version != FORMAT:
        detail = f"This job is stored in format {version}, not {FORMAT}. Submit it again."
        raise Problem("unsupported_format", detail, status=409)


def encode_work(work: Work) -> list[memoryview]:
    """Pieces to be stored end to end. They share the arrays' memory."""
    pieces: list[memoryview] = []

    def pack_array(value: np.ndarray | np.generic) -> object:
        if isinstance(value, np.generic):
            return value.item()
        layout = (value.dtype.str, value.shape, sum(map(len, pieces)))
        pieces.extend(_padded(value.ravel().view(np.uint8).data))
        return msgpack.Ext(_ARRAY, msgpack.encode(layout))

    def pack(value: object) -> bytes:
        return msgpack.encode(tag(value), enc_hook=pack_array)

    def tag(value: Any) -> object:
        if type(value) in _CLASSES.values():
            values = {field.name: tag(getattr(value, field.name)) for field in fields(value)}
            return msgpack.Ext(_INSTANCE, pack([type(value).__name__, values]))
        if isinstance(value, tuple):
            return msgpack.Ext(_TUPLE, pack([tag(entry) for entry in value]))
        if isinstance(value, dict):
            return {key: tag(entry) for key, entry in value.items()}
        return value

    header = pack(work)
    return [*_padded(memoryview(_PREAMBLE.pack(FORMAT, len(header)) + header)), *pieces]


def decode_work(stored: bytearray) -> Work:
    """The arrays are views of `stored`, and writable, as the kernels were compiled to expect."""
    version, header_length = _PREAMBLE.unpack_from(stored)
    require_format(version)
    header_end = _PREAMBLE.size + header_length
    arrays_start = header_end + -header_end % _ALIGNMENT

    def unpack(code: int, packed: memoryview) -> object:
        content = msgpack.decode(packed, ext_hook=unpack)
        if code == _INSTANCE:
            name, values = content
            return _CLASSES[name](**values)
        if code == _TUPLE:
            return tuple(content)
        dtype, shape, offset = content
        return np.frombuffer(stored, dtype, math.prod(shape), arrays_start + offset).reshape(shape)

    return msgpack.decode(memoryview(stored)[_PREAMBLE.size : header_end], ext_hook=unpack)


def _padded(piece: memoryview) -> tuple[memoryview, memoryview]:
    return piece, memoryview(bytes(-len(piece) % _ALIGNMENT))
