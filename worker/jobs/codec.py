"""Work as bytes: a MessagePack header, then each array's memory.

Decoding builds only the model's own classes and numeric arrays, so stored bytes cannot run code.
"""

import math
import struct
from dataclasses import fields
from functools import partial
from typing import Any

import numpy as np
from msgspec import msgpack

from worker.model.analyses import AnalysisOptions
from worker.model.data import Comparisons, Dissimilarities, Preferences, Table
from worker.model.errors import Notice, Problem
from worker.model.options import Options
from worker.model.provenance import Provenance, Sent, SetAside, Step
from worker.model.work import Analysis, Fit, LabelledRows, Work

FORMAT = 1
"""Of stored work and job records. Raise it when old ones can no longer be read."""

_CLASSES: dict[str, Any] = {
    cls.__name__: cls
    for cls in (
        *(Fit, Options, Analysis, AnalysisOptions),
        *(Comparisons, Dissimilarities, Preferences, Table, LabelledRows, Notice),
        *(Provenance, Sent, SetAside, Step),
    )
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
    arrays: list[memoryview] = []
    header = _pack(arrays, _tag(arrays, work))
    return [*_padded(memoryview(_PREAMBLE.pack(FORMAT, len(header)) + header)), *arrays]


def decode_work(stored: bytearray) -> Work:
    """The arrays are views of `stored`, and writable, as the kernels were compiled to expect."""
    version, header_length = _PREAMBLE.unpack_from(stored)
    require_format(version)
    end = _PREAMBLE.size + header_length
    whole = memoryview(stored)
    return _unpack(whole[end + -end % _ALIGNMENT :], whole[_PREAMBLE.size : end])


def _pack(arrays: list[memoryview], value: object) -> bytes:
    return msgpack.encode(value, enc_hook=partial(_set_aside, arrays))


def _tag(arrays: list[memoryview], value: Any) -> object:
    """Marks what MessagePack would otherwise turn into plain lists and dictionaries."""
    if type(value) in _CLASSES.values():
        values = {field.name: _tag(arrays, getattr(value, field.name)) for field in fields(value)}
        return msgpack.Ext(_INSTANCE, _pack(arrays, [type(value).__name__, values]))
    if isinstance(value, tuple):
        return msgpack.Ext(_TUPLE, _pack(arrays, [_tag(arrays, entry) for entry in value]))
    if isinstance(value, dict):
        return {key: _tag(arrays, entry) for key, entry in value.items()}
    return value


def _set_aside(arrays: list[memoryview], value: np.ndarray | np.generic) -> object:
    if isinstance(value, np.generic):
        return value.item()
    layout = (value.dtype.str, value.shape, sum(map(len, arrays)))
    arrays.extend(_padded(value.ravel().view(np.uint8).data))
    return msgpack.Ext(_ARRAY, msgpack.encode(layout))


def _unpack(arrays: memoryview, packed: memoryview) -> Any:
    return msgpack.decode(packed, ext_hook=partial(_untag, arrays))


def _untag(arrays: memoryview, code: int, packed: memoryview) -> object:
    content = _unpack(arrays, packed)
    if code == _INSTANCE:
        name, values = content
        return _CLASSES[name](**values)
    if code == _TUPLE:
        return tuple(content)
    dtype, shape, offset = content
    return np.frombuffer(arrays, dtype, math.prod(shape), offset).reshape(shape)


def _padded(piece: memoryview) -> tuple[memoryview, memoryview]:
    return piece, memoryview(bytes(-len(piece) % _ALIGNMENT))
