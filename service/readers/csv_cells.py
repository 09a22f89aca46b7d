"""Delimited text to cells. Rows may differ in length, as titles and triangles do."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import csv

from service.readers.body import as_utf8
from service.readers.given import DELIMITERS, Ids, check_limit
from worker.model.arrays import Ints, Label
from worker.model.errors import Problem
from worker.model.limits import Limits

_HEAD_LINES = 40
_HEAD_BYTES = 2**16
_SPARE_LINES = 1000
_MOST_COLUMNS = 100_000
_LONGEST_LINE = 2**23
_CODED = pa.dictionary(pa.int32(), pa.string())

# Arrow's own allocator keeps what it has freed, which a long-lived server cannot afford.
pa.set_memory_pool(pa.system_memory_pool())


def invalid_file(detail: str) -> Problem:
    return Problem("invalid_data", detail)


def ambiguous_file(detail: str) -> Problem:
    return Problem("ambiguous_data", detail)


def trimmed(cell: str) -> str:
    """Without outer spaces, or the quotes that a space after the delimiter hid from the parser."""
    text = cell.strip()
    hidden = cell[:1].isspace() and len(text) > 1 and text[0] == text[-1] == '"'
    return text[1:-1].replace('""', '"').strip() if hidden else text


@dataclass(frozen=True)
class Cells:
    table: pa.Table
    """A row per line, empty ones included. A column's name is its position."""
    widths: Ints
    """How many cells each line had."""

    def text(self, column: int) -> pa.ChunkedArray:
        return self.table[str(column)]

    def ids(self, columns: Sequence[int], most: int) -> Ids:
        """Columns that were read as `coded`, side by side. Code 0 is an empty cell."""
        book: dict[Label, int] = {"": 0}
        codes = np.zeros((len(self.widths), len(columns)), dtype=np.int32)
        for position, column in enumerate(columns):
            start, recoded = 0, np.empty(0, np.int32)
            for chunk in self.text(column).unify_dictionaries().chunks:
                if not start:
                    check_limit(len(chunk.dictionary) - _SPARE_LINES, most, "distinct ids")
                    names = map(trimmed, chunk.dictionary.to_pylist())
                    recoded = np.array([book.setdefault(n, len(book)) for n in names], np.int32)
                codes[start : start + len(chunk), position] = recoded[chunk.indices.to_numpy()]
                start += len(chunk)
        return Ids(codes, list(book))


class Sheet:
    def __init__(
        self, body: bytes, charset: str | None, delimiter: str | None, limits: Limits
    ) -> None:
        self.limits = limits
        self._body = as_utf8(body, charset)
        self.lines = _count_lines(self._body)
        check_limit(self.lines - _SPARE_LINES, limits.rows, "lines")
        lines = _first_lines(self._body)
        self.delimiter = DELIMITERS[delimiter] if delimiter else _likeliest_delimiter(lines)
        self.width = Counter(map(self._width_of, lines)).most_common(1)[0][0]
        self._head = lines[-1].end()

    def head(self) -> list[list[str]]:
        """The first lines, each with as many cells as it has."""
        text = self._body[: self._head]
        cells = self._parse(text, _count_lines(text), None, ())
        rows = zip(*(column.to_pylist() for column in cells.table.columns), strict=True)
        widths = cells.widths.tolist()
        return [list(map(trimmed, row[:width])) for row, width in zip(rows, widths, strict=True)]

    def read(self, text: Sequence[int] | None = None, coded: Sequence[int] = ()) -> Cells:
        """All the columns as text, or only these; `coded` ones hold each distinct cell once."""
        return self._parse(self._body, self.lines, text, coded)

    def _width_of(self, line: re.Match[bytes]) -> int:
        return _unquoted(line[0]).count(self.delimiter.encode()) + 1

    def _parse(
        self, body: bytes, lines: int, text: Sequence[int] | None, coded: Sequence[int]
    ) -> Cells:
        """Arrow takes rows of one length only, so the others are padded and read afterwards."""
        odd_lines, odd_widths, odd_texts = array("q"), array("q"), []

        def set_aside(row: csv.InvalidRow) -> str:
            odd_lines.append(row.number - 1)
            odd_widths.append(row.actual_columns)
            odd_texts.append(row.text)
            return "skip"

        def table_of(source: bytes, width: int, handler: object = None) -> pa.Table:
            check_limit(width, _MOST_COLUMNS, "columns")
            check_limit(width * lines, 2 * self.limits.dense_items**2, "cells")
            types = {
                str(column): pa.string() for column in (range(width) if text is None else text)
            }
            types |= {str(column): _CODED for column in coded}
            return self._table(source, width, types, handler)

        try:
            table = table_of(body, self.width, set_aside)
            widths = np.full(len(table) + len(odd_lines), self.width, dtype=np.int32)
            if len(widths) < lines and body.count(b'"') % 2:
                raise pa.ArrowInvalid
            if odd_lines:
                widths[odd_lines] = odd_widths
                widest = int(widths.max(initial=self.width))
                check_limit(widest * lines, 2 * self.limits.dense_items**2, "cells")
                padded = "".join(
                    f"{line}{self.delimiter * (widest - width)}\n"
                    for line, width in zip(odd_texts, odd_widths, strict=True)
                )
                rest = table_of(f"\n{padded}".encode(), widest)[1:]
                if len(rest) != len(odd_lines):
                    raise pa.ArrowInvalid
                table = _interleaved(table, rest, widths != self.width)
        except pa.ArrowInvalid:
            raise _unreadable(body) from None
        return Cells(table, widths)

    def _table(self, source: bytes, width: int, types: dict, handler: object) -> pa.Table:
        names = [str(column) for column in range(width)]
        present = [name for name in names if name in types] or names[:1]
        table = csv.read_csv(
            pa.py_buffer(source),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=_LONGEST_LINE),
            csv.ParseOptions(
                delimiter=self.delimiter,
                newlines_in_values=b'"' in source,
                ignore_empty_lines=False,
                invalid_row_handler=handler,
            ),
            csv.ConvertOptions(column_types=types, include_columns=present, check_utf8=False),
        )
        return _with_columns(table, types)


def _with_columns(table: pa.Table, types: dict[str, pa.DataType]) -> pa.Table:
    """Exactly these columns, those that the table lacks being empty."""
    columns = dict(zip(table.column_names, table.columns, strict=True))
    if list(columns) == list(types):
        return table
    codes = np.zeros(len(table), dtype=np.int32)
    empty = pa.DictionaryArray.from_arrays(codes, [""])
    blanks = {kind: empty.cast(kind) for kind in {types[n] for n in types if n not in columns}}
    return pa.table({name: columns.get(name, blanks.get(kind)) for name, kind in types.items()})


def _interleaved(table: pa.Table, rest: pa.Table, from_rest: np.ndarray) -> pa.Table:
    types = dict(zip(rest.column_names, rest.schema.types, strict=True))
    order = np.where(from_rest, len(table) + np.cumsum(from_rest), np.cumsum(~from_rest)) - 1
    return pa.concat_tables([_with_columns(table, types), rest]).take(order)


def _count_lines(body: bytes) -> int:
    ends = body.count(b"\n")
    if b"\r" in body:
        ends += body.count(b"\r") - body.count(b"\r\n")
    return ends + (not body.endswith((b"\n", b"\r")))


def _first_lines(body: bytes) -> list[re.Match[bytes]]:
    """Enough lines that are not empty to show the layout, not ending inside a quoted cell."""
    lines: list[re.Match[bytes]] = []
    quotes = 0
    for line in islice(re.finditer(rb"[^\r\n]{1,%d}" % (_LONGEST_LINE + 1), body), _SPARE_LINES):
        check_limit(len(line[0]), _LONGEST_LINE, "bytes in one line")
        gap = line.start() - (lines[-1].end() if lines else 0)
        check_limit(gap // 2, _SPARE_LINES, "empty lines in a row")
        lines.append(line)
        quotes += line[0].count(b'"')
        enough = len(lines) >= _HEAD_LINES or (len(lines) > 3 and line.end() > _HEAD_BYTES)
        if enough and quotes % 2 == 0:
            break
    if not lines:
        raise invalid_file("The file is empty.")
    return lines


def _unquoted(line: bytes) -> bytes:
    return b"".join(line.split(b'"')[::2])


def _likeliest_delimiter(lines: list[re.Match[bytes]]) -> str:
    """The one that splits most lines. A comma loses a tie, since it may be a decimal mark."""
    bare = [_unquoted(line[0]) for line in lines]

    def score(delimiter: str) -> int:
        return sum(min(line.count(delimiter.encode()), 2) for line in bare)

    best = max("\t;,|", key=score)
    return best if score(best) >= min(len(lines), score(" ")) / 2 else " "


def _unreadable(body: bytes) -> Problem:
    lines = enumerate(re.finditer(rb"[^\r\n]*(?:\r\n?|\n|$)", body[: 4 * _LONGEST_LINE]), 1)
    for number, line in islice(lines, 10**6):
        if line[0].count(b'"') % 2:
            return invalid_file(f'Line {number} opens a quotation mark (") and does not close it.')
    return invalid_file("The file is not CSV: a quotation mark is not closed, or a line is huge.")
