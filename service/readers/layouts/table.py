"""Labelled rows in CSV: a table of features or counts, or properties of the items."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from service.readers.formats.text import Sheet, ambiguous_file, invalid_file
from service.readers.given import Given, first
from service.readers.layouts.grid import Grid, has_words
from service.readers.layouts.headers import key
from service.readers.layouts.numbers import is_missing, looks_numeric
from service.readers.naming import check_labels
from worker.model.arrays import Json
from worker.model.errors import Problem
from worker.model.limits import check_limit
from worker.model.wording import shown

_LABEL_HEADING = re.compile("(item|otu|plot|sample|site|species)?(id|label|name|no|number)?")
_TOTALS = {"total", "totals", "sum", "grandtotal"}


@dataclass(frozen=True)
class _Labelled:
    labels: list[str] | None
    columns: list[str] | None
    block: Grid


def read_csv_table(sheet: Sheet, query: Json) -> Given:
    table = _labelled(sheet, query)
    values = table.block.numbers(query.get("decimal"))
    labels, columns, lines = table.labels, table.columns, table.block.lines
    if (row := first(table.block.filled.sum(axis=1) == 0)) is not None:
        raise invalid_file(f"Line {lines[row]} holds no numbers. Remove it.")
    if "missing" in query:
        values = np.where(np.isnan(values), query["missing"], values)
    for names, where in ((labels, "row"), (columns, "column")):
        if names and key(names[-1]) in _TOTALS:
            raise invalid_file(f"The last {where}, {shown(names[-1])}, holds totals. Remove it.")
    if query.get("transpose"):
        values, labels, columns = values.T, columns, labels
        lines = np.full(len(values), max(1, lines[0] - 1))
    check_limit(len(values), sheet.limits.items, "items")
    return Given(
        form="table",
        limits=sheet.limits,
        lines=lines,
        numbers=values,
        labels=None if labels is None else list(labels),
        columns=columns,
    )


def read_properties(sheet: Sheet, query: Json) -> dict[str, dict[str, float | str]]:
    """{column: {label: value}} without missing cells. A column is all numbers or all text."""
    table = _labelled(sheet, {"header": True, "row_labels": True} | query)
    if table.labels is None or table.columns is None:
        raise invalid_file("Properties need the items' labels down and their own names across.")
    check_limit(len(table.labels), sheet.limits.items, "items")
    check_limit(len(table.labels) * len(table.columns), sheet.limits.rows, "cells")
    check_labels(Given(form="table", limits=sheet.limits, lines=table.block.lines), table.labels)
    properties: dict[str, dict[str, float | str]] = {}
    for position, name in enumerate(table.columns):
        if not name or name in properties:
            number = table.block.columns[position] + 1
            raise invalid_file(f"Column {number} needs a name of its own.")
        column = table.block[:, position : position + 1]
        cells = column.texts()
        values: Sequence[float | str]
        # A typing error in a column of numbers must not turn each number into a category.
        if 2 * sum(map(looks_numeric, cells)) > sum(not is_missing(cell) for cell in cells):
            values = column.numbers(query.get("decimal")).ravel().tolist()
            present = np.isfinite(values).tolist()
        else:
            values, present = list(cells), [cell not in ("", "NA") for cell in cells]
        rows = zip(table.labels, values, present, strict=True)
        properties[name] = {label: value for label, value, there in rows if there}
    return properties


def _labelled(sheet: Sheet, query: Json) -> _Labelled:
    if sheet.lines > 1000 + 3 * sheet.limits.items and not query.get("transpose"):
        check_limit(sheet.lines, sheet.limits.items, "items")
    grid = Grid.read(sheet)
    top = grid[:1, :].texts()
    # R's header skips the column of row names, and so ends a cell early.
    short = len(top) > 1 and bool(top[0]) and not top[-1] and grid[1:, -1:].filled.all()
    header, heads_labels = query.get("header"), bool(_LABEL_HEADING.fullmatch(key(top[0])))
    if header is None:
        header = bool(short or has_words(top[1:]) or heads_labels)
        if not header and (has_words(top[:1]) or _counts_up(top)):
            raise _unclear(f"Line {grid.lines[0]} may name the columns or be a sample", "header")
    if header and short:
        top = ["", *top[:-1]]
    side = grid[header:, :1].texts()
    row_labels = query.get("row_labels")
    if row_labels is None:
        words = 2 * sum(not (looks_numeric(cell) or is_missing(cell)) for cell in side) > len(side)
        row_labels = words or bool(header and (short or heads_labels))
        numbered = all(map(str.isdigit, side)) and len(set(side)) == len(side)
        if not row_labels and (header or numbered):
            raise _unclear("The first column may name the rows or be a variable", "row_labels")
    block, columns = grid[header:, row_labels:], top[row_labels:] if header else None
    if not min(block.shape):
        raise invalid_file("The file holds no values beside its labels. Check the `delimiter`.")
    if names := query.get("columns"):
        keys = [key(name) for name in columns or ()]
        if unknown := [name for name in names if keys.count(key(name)) != 1]:
            raise invalid_file(f"The header needs exactly one column {shown(unknown[0])}.")
        chosen = [keys.index(key(name)) for name in names]
        block, columns = block[:, np.array(chosen)], [top[row_labels + i] for i in chosen]
    return _Labelled(side if row_labels else None, columns, block)


def _counts_up(cells: list[str]) -> bool:
    """As years, wavelengths and the column numbers of pandas do."""
    if len(cells) < 3 or not all(re.fullmatch(r"[0-9]{1,9}", cell) for cell in cells):
        return False
    steps = np.diff(list(map(int, cells)))
    return steps[0] > 0 and bool((steps == steps[0]).all())


def _unclear(doubt: str, parameter: str) -> Problem:
    return ambiguous_file(f"{doubt}. Add `{parameter}=true` or `{parameter}=false`.")
