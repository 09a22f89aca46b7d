"""Files that say something about a map's items: their properties, or their places on a map."""

import math
from contextlib import suppress
from dataclasses import dataclass

import msgspec
import numpy as np

from service.intake.known import spelled_like
from service.intake.media import parse_media_type
from service.intake.parts import part_named
from service.readers.checks.properties import matched_rows, usable
from service.readers.checks.property_values import Column, stray_words, without_codes
from service.readers.formats.arrays import read_npy, rectangle
from service.readers.formats.files import NPY, open_sheet
from service.readers.formats.text import Sheet, invalid_file
from service.readers.given import LARGEST_NUMBER
from service.readers.layouts.properties import read_coordinates, read_metadata
from service.readers.record import Record
from worker.model.arrays import Json, Label
from worker.model.errors import Problem
from worker.model.limits import Limits, check_limit
from worker.model.provenance import SetAside
from worker.model.work import LabelledRows


@dataclass(frozen=True)
class Properties:
    columns: dict[str, Column]
    """For each of the map's labels, a value or None. A column is all numbers or all text."""
    set_aside: tuple[SetAside, ...]


def read_properties(
    source: bytes | memoryview,
    media_type: str,
    labels: list[Label],
    settings: Json,
    limits: Limits,
    part: str = "properties",
) -> Properties:
    """`source` is a file or, in JSON, the text of the object {name: {label: value}}.

    In a multipart body, the file is the `part` of that name.
    """
    if parse_media_type(media_type)[0]:
        sheet = _sheet(*_file(part, bytes(source), media_type), settings, limits)
        columns, record = read_metadata(sheet, labels, settings), sheet.record
    else:
        columns = _from_json(source, labels, settings, limits, record := Record())
    return Properties(usable(columns, settings, record), record.provenance.set_aside)


def read_map(
    body: bytes, media_type: str, known: list[Label], settings: Json, limits: Limits
) -> LabelledRows:
    """Rows without labels must be as many as the `known` ones, and in their order."""
    content, charset = _file("map", body, media_type)
    labels: list[Label] | None = None
    if content.startswith(NPY):
        values = rectangle(read_npy(content, "/map", limits).expecting("a row of numbers"))
    else:
        labels, values = read_coordinates(_sheet(content, charset, settings, limits), settings)
    check_limit(values.size, limits.rows, "numbers", "/map")
    if labels is None and len(values) != len(known):
        raise invalid_file(
            f"The map has no labels, and {len(values):,} rows for {len(known):,} items."
        )
    if not values.size or not 1 / LARGEST_NUMBER <= (np.abs(values).max() or 1.0) <= LARGEST_NUMBER:
        raise invalid_file(
            f"A map needs a number in every cell, the largest of them from {1 / LARGEST_NUMBER:g} "
            f"to {LARGEST_NUMBER:g}."
        )
    return LabelledRows(known if labels is None else spelled_like(labels, known), values.copy())


def _file(name: str, body: bytes, media_type: str) -> tuple[bytes, str | None]:
    """The part of this name, or the only file."""
    if part := part_named(name, body, media_type) or part_named("file", body, media_type):
        return bytes(part.content), part.charset
    return body, parse_media_type(media_type)[1]


def _sheet(content: bytes, charset: str | None, settings: Json, limits: Limits) -> Sheet:
    return open_sheet(content, settings | {"charset": settings.get("charset") or charset}, limits)


def _from_json(
    text: bytes | memoryview, labels: list[Label], settings: Json, limits: Limits, record: Record
) -> dict[str, Column]:
    try:
        sent = msgspec.json.decode(text, type=dict[str, dict[str, float | str | None]])
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Problem("invalid_request", f"`properties`: {error}.", pointer="/properties") from None
    if not sent:
        raise Problem("invalid_request", "Give at least one property.", pointer="/properties")
    check_limit(len(sent) * len(labels), limits.rows, "properties × items", "/properties")
    names = list(dict.fromkeys(label for values in sent.values() for label in values))
    rows = [
        None if row < 0 else names[row] for row in matched_rows(names, labels, settings, record)
    ]
    columns = {
        name: [None if row is None else values.get(row) for row in rows]
        for name, values in sent.items()
    }
    factors = settings.get("factors") or ()
    return {
        name: values if name in factors else _numbers_restored(values, settings)
        for name, values in columns.items()
    }


def _numbers_restored(values: Column, settings: Json) -> Column:
    """One "n.d." makes pandas and R turn a column's numbers into text, yet they are no groups.

    A few values that come round again, such as the doses "control", "1" and "5", are.
    """
    known = [value for value in values if value is not None]
    if not stray_words(values) or 2 * len(set(known)) <= len(known):
        return values
    restored = without_codes(values, settings)
    for at, value in enumerate(restored):
        if isinstance(value, str):
            with suppress(ValueError):
                restored[at] = number if math.isfinite(number := float(value)) else None
    return restored
