"""A file with a judgement on each line, as `Given`."""

import re
import unicodedata
from collections import defaultdict

import numpy as np

from service.readers.formats.text import Sheet, ambiguous_file, invalid_file
from service.readers.given import Given, first
from service.readers.ids import Ids
from service.readers.layouts.columns import Columns, read_columns
from service.readers.layouts.headers import Layout
from service.readers.layouts.numbers import looks_numeric, read_numbers
from worker.model.arrays import Floats, Ints, Json
from worker.model.errors import Notice
from worker.model.limits import check_limit
from worker.model.wording import listed, shown

_NO_ANSWER = ("na", "n/a", "#n/a", "nan", "null", "none")


def read_rows(sheet: Sheet, layout: Layout, query: Json) -> Given:
    limits, form = sheet.limits, layout.form
    items, roles = _roles(layout)
    text: dict[str, int] = {role: roles[role] for role in ("value", "weight") if role in roles}
    coded = {role: [column] for role, column in roles.items() if role not in text}
    cells = read_columns(sheet, coded | {"items": items, "surplus": [layout.width]}, text)

    ids = cells.ids["items"]
    rows = _data_rows(ids, layout)
    check_limit(len(rows), limits.rows, "rows")
    # Without gaps a slice does, and copies nothing.
    unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    chosen = slice(rows[0], rows[-1] + 1) if unbroken else rows
    given = Given(form=form, limits=limits, lines=rows + 1, ids=Ids(ids.codes[chosen], ids.names))
    _check_widths(given, cells, layout, rows)
    _check_filled(given, items)

    def names(role: str) -> Ids | None:
        if role not in roles:
            return None
        column = Ids(cells.ids[role].codes[chosen, 0], cells.ids[role].names)
        if (row := first(column.codes == 0)) is not None:
            advice = "" if form == "groupings" else f" Fill it in, or add `{role}=` to ignore them."
            raise given.invalid_row(row, f"has no {role}, in column {roles[role] + 1}.{advice}")
        return column

    def numbers(role: str) -> Floats:
        def place(row: int) -> str:
            return f"Line {rows[row] + 1}, column {roles[role] + 1},"

        column = cells.text[role].take(rows).combine_chunks()
        return read_numbers(column, query.get("decimal"), sheet.delimiter, place)

    given.subjects, given.groups = names("subject"), names("group")
    given.weights = numbers("weight") if "weight" in roles else None
    if "value" in roles:
        given.numbers = numbers("value")
        given.form, given.pairs_are_similarities = "pairs", form == "similarities"
    elif form != "groupings":
        given.trials = names("trial")
    given.notices = _doubtful_labels(given)
    return given


def _roles(layout: Layout) -> tuple[list[int], dict[str, int]]:
    """The columns of items, and the column of each other role."""
    items = layout.columns
    roles = {role: column for role, column in layout.extras.items() if column not in items}
    if layout.form in ("pairs", "similarities"):
        items, roles["value"] = items[:2], items[2]
    elif layout.form == "groupings":
        items, roles = [items[1]], roles | {"subject": items[0], "group": items[2]}
    if layout.row_names:
        roles["row"] = 0
    used = [*items, *roles.values()]
    if len(set(used)) < len(used):
        raise invalid_file("One column is given two meanings. Check `columns` and the like.")
    if max(used) >= layout.width:
        raise invalid_file(f"The file has {layout.width} columns, and no column {max(used) + 1}.")
    return items, roles


def _data_rows(ids: Ids, layout: Layout) -> Ints:
    filled = np.zeros(len(ids), dtype=bool)
    for column in ids.codes.T:
        filled |= column > 0
    filled[: layout.start] = False
    if layout.has_header is None and np.count_nonzero(filled) > 1:
        # A line whose items occur nowhere else could not be mapped with the rest anyway.
        below = Ids(ids.codes[layout.start + 1 :], ids.names).used()
        filled[layout.start] &= np.isin(ids.codes[layout.start], below[below > 0]).any()
    return np.flatnonzero(filled).astype(np.int32)


def _check_widths(given: Given, cells: Columns, layout: Layout, rows: Ints) -> None:
    """A cell too many or too few shifts the others into the wrong columns."""
    widths = cells.widths[rows]
    bad = cells.ids["surplus"].codes[rows, 0] > 0
    if layout.form != "rankings":
        bad |= widths < min(layout.width, widths.max(initial=0))
    if (row := first(bad)) is not None:
        complaint = f"has {widths[row]} cells where {layout.width} are expected."
        raise given.invalid_row(row, f"{complaint} A name with the delimiter in it needs quotes.")
    if layout.row_names:
        numbers = cells.ids["row"].take(rows)
        used = numbers.used()
        if len(used) < len(rows) or not all(str(numbers.names[c])[:1].isdigit() for c in used):
            raise ambiguous_file(
                "The rows have one cell more than the header, and their first is not a row "
                "number. Give every column a name, or add `kind` and `columns` by number."
            )


def _check_filled(given: Given, columns: list[int]) -> None:
    """Only a ranking may end early."""
    empty = given.ids.codes == 0
    if given.form == "rankings":
        given.lengths = empty.shape[1] - empty.sum(axis=1)
        gaps = empty & (np.arange(empty.shape[1]) < given.lengths[:, None])
        given.ids, empty = given.ids.take(~empty), gaps
    if (cell := first(empty)) is not None:
        row, column = divmod(cell, len(columns))
        complaint = f"names no item in column {columns[column] + 1}. Fill it in or remove the line."
        raise given.invalid_row(row, complaint)


def _doubtful_labels(given: Given) -> tuple[Notice, ...]:
    """Labels are kept to the letter, so say where that may not be what was meant."""
    names = [str(given.ids.names[code]) for code in given.ids.used().tolist()]
    words = [name for name in names if not looks_numeric(name)]
    gaps = [name for name in words if name.lower() in _NO_ANSWER]
    if gaps and gaps == words and len(names) > len(gaps) + 2:
        cell = int((given.ids.codes == given.ids.names.index(gaps[0])).argmax())
        complaint = f"holds {shown(gaps[0])} where the others number an item. Remove the line."
        raise given.invalid_row(given.row_of_id(cell), complaint)
    spellings = defaultdict(list)
    for name in names:
        spellings[_folded(name)].append(name)
    twins = [name for group in spellings.values() if len(group) > 1 for name in group]
    strays = words if len(words) <= 2 and len(names) > 4 * len(words) else gaps
    doubtful = sorted({*twins, *strays})
    if not doubtful:
        return ()
    message = (
        f"Each of these was mapped as an item of its own: {listed(doubtful)}. If one marks a "
        "missing answer, remove its rows; if two are one item, spell them alike."
    )
    return (Notice("doubtful_labels", message, tuple(doubtful)),)


def _folded(name: str) -> str | float:
    if re.fullmatch(r"\d{1,15}(\.\d*)?(e\+\d+)?", name, re.IGNORECASE):
        return float(name)
    folded = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"(?<=\w)[.\0]+$", "", folded)
