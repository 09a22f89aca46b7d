"""A matrix in CSV, square or one triangle, with or without labels, as `Given`."""

import re
from collections import Counter

import numpy as np

from service.readers.formats.text import Sheet, ambiguous_file, invalid_file
from service.readers.forms.proximities import ROUNDING
from service.readers.given import Given, first
from service.readers.layouts.grid import Grid, has_words
from service.readers.layouts.headers import KNOWN_HEADERS, key
from service.readers.layouts.numbers import looks_numeric
from worker.model.arrays import Floats, Json
from worker.model.errors import Problem
from worker.model.limits import check_limit
from worker.model.wording import listed, shown


def read_csv_matrix(sheet: Sheet, query: Json) -> Given:
    check_limit(min(sheet.lines, sheet.width) - 3, sheet.limits.dense_items, "items in the matrix")
    grid = Grid.read(sheet)
    height, width = grid.shape
    if abs(height - width) > 1 or min(height, width) < 2:
        raise _not_a_matrix(grid, query)
    check_limit(min(height, width) - 1, sheet.limits.dense_items, "items in the matrix")
    top, side = grid[:1, :].texts(), grid[:, :1].texts()
    header = query["header"] if "header" in query else _has_header(grid, top, side)
    down = side[header:]
    lone_label = down == top and not grid[1:2, 1:].filled.any()
    labelled = has_words(down) or width > len(down) or (header and (lone_label or not top[0]))
    row_labels = query.get("row_labels", labelled)
    block = grid[header:, row_labels:]
    if not min(block.shape) or ("kind" not in query and has_words(block[-1:, :].texts()[:1])):
        raise _not_a_matrix(grid, query)
    square = block.numbers(query.get("decimal"))

    labels, lines = None, block.lines
    if header and row_labels:
        # R's header skips the column of row names, and so starts with a label.
        short_header = sorted(_respelled([name for name in top if name], down)) == sorted(down)
        across = top[: len(down)] if top[0] and short_header else top[1:]
        if len(across) > square.shape[1]:
            square = _widened(square)
        labels, square = _matched(across, down, square, grid)
        lines = np.full(len(labels), grid.lines[0])
    elif row_labels and square.shape[0] == square.shape[1] + 1 and not block.filled[0].any():
        labels, square = down, _widened(square)
    elif square.shape[0] != square.shape[1]:
        raise _not_a_matrix(grid, query)
    elif header or row_labels:
        labels = top if header else down
        lines = np.full(len(labels), grid.lines[0]) if header else lines
    given = Given(
        form=query.get("kind") or _kind(square, labels),
        limits=sheet.limits,
        lines=lines,
        labels=None if labels is None else list(labels),
        numbers=square.ravel(),
        lengths=np.full(len(square), len(square)),
    )
    if labels is None:
        _as_triangle(given, square, block)
    return given


def _widened(triangle: Floats) -> Floats:
    """A lower triangle without its diagonal leaves the last column empty."""
    return np.column_stack([triangle, np.full(len(triangle), np.nan)])


def _has_header(grid: Grid, top: list[str], side: list[str]) -> bool:
    """Where labels are numbers, the corner and the shape have to tell."""
    if has_words(top[1:]) or len(side) > len(top):
        return True
    if looks_numeric(top[0]):
        return not top[-1] and sorted(top[:-1]) == sorted(side[1:])
    if top[0]:
        return has_words(top[:1]) and sorted(top[1:]) == sorted(side[1:])
    inner = grid[1:, 1:]
    filled = inner.filled
    if has_words(side) or filled.diagonal().any() or not np.array_equal(filled, filled.T):
        return True
    if all(map(str.isdigit, top[1:])) and not all(map(str.isdigit, inner[:1, 1:].texts())):
        return True
    raise ambiguous_file(
        f"Line {grid.lines[0]} may hold labels, or numbers beside an empty diagonal. "
        "Add `header=true` or `header=false`."
    )


def _matched(
    across: list[str], down: list[str], cells: Floats, grid: Grid
) -> tuple[list[str], Floats]:
    """The labels in the columns' order, and the square with its rows in that order too."""
    for names, where in ((across, "column"), (down, "row")):
        name, count = Counter(names).most_common(1)[0]
        if "" in names or count > 1:
            fault = "has no label" if "" in names else f"has the label {shown(name)} of another"
            number = (grid.columns if where == "column" else grid.rows)[1:]
            last = len(names) - 1 - names[::-1].index("" if "" in names else name)
            place = f"{'Column' if where == 'column' else 'Line'} {number[last] + 1}"
            raise invalid_file(f"{place} {fault}. Give each {where} a label of its own.")
    across = _respelled(across, down)
    # A triangle may leave out the row and the column that would be empty.
    lower = not np.triu(~np.isnan(cells), 1).any()
    upper = not np.tril(~np.isnan(cells), -1).any()
    if sorted(across) == sorted(down) or (lower and across[1:] == down):
        labels = across
    elif lower and (across[1:] == down[:-1] or (across == down[:-1] and np.isnan(cells[0, 0]))):
        labels = across + down[-1:]
    elif upper and down[1:] == across[:-1]:
        labels = down + across[-1:]
    else:
        only = [sorted(set(one) - set(other)) for one, other in ((across, down), (down, across))]
        raise invalid_file(
            f"A matrix has the same labels across and down, but only the columns have "
            f"[{listed(only[0])}] and only the rows [{listed(only[1])}]. Mend the labels, or "
            "add `distance` if this is a table of features or counts."
        )
    position = {label: index for index, label in enumerate(labels)}
    square = np.full((len(labels), len(labels)), np.nan)
    square[np.ix_([position[name] for name in down], [position[name] for name in across])] = cells
    return labels, square


def _respelled(across: list[str], down: list[str]) -> list[str]:
    """The columns' labels as the rows spell them: R turns `434` to `X434`, and `a b` to `a.b`."""
    if set(across) <= set(down):
        return across
    spelling = {re.sub(r"^x(?=\d)", "", key(name)): name for name in down}
    respelled = [spelling.get(re.sub(r"^x(?=\d)", "", key(name)), name) for name in across]
    distinct = len(spelling) == len(down) and len(set(respelled)) == len(across)
    return respelled if distinct else across


def _kind(square: Floats, labels: list[str] | None) -> str:
    largest = np.abs(square).max(initial=0, where=np.isfinite(square))
    item = first(~(np.abs(square.diagonal()) <= ROUNDING * largest))
    if item is None:
        return "dissimilarities"
    raise ambiguous_file(
        f"The diagonal is not 0 at {shown(labels[item] if labels else item)}, so the file does "
        "not tell whether larger numbers mean more or less alike. Add `kind=similarities` or "
        "`kind=dissimilarities`."
    )


def _as_triangle(given: Given, square: Floats, block: Grid) -> None:
    """Without labels, what looks like a triangle's diagonal may be its first band of pairs."""
    lower = np.tri(len(square), dtype=bool)
    for triangle in (lower, lower.T):
        if not block.filled[~triangle].any():
            given.numbers, given.lengths = square[triangle], triangle.sum(axis=1)


def _not_a_matrix(grid: Grid, query: Json) -> Problem:
    height, width = grid.shape
    if "kind" in query:
        return invalid_file(
            f"A matrix is square, but from line {grid.lines[0]} the file has {height:,} rows and "
            f"{width:,} columns. Look for a stray row or column, or add `delimiter`."
        )
    return ambiguous_file(
        f"The file is not a square matrix ({height:,} rows, {width:,} columns), and line "
        f"{grid.lines[0]}, {listed(grid[:1, :].texts())}, is not a known header: {KNOWN_HEADERS} "
        "For other headers or none add `kind` and `columns`, as in "
        "`kind=triplets&columns=reference,picked,other`. For a table of features or counts add "
        "`distance`."
    )
