"""Cells to numbers, with either decimal mark, and never a guess between the two."""

import re
from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from service.readers.formats.text import END_OF_LINE, ambiguous_file, invalid_file
from worker.model.arrays import Floats
from worker.model.wording import shown

MISSING = ("", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-", "–", "—", ".", "\\n")
_NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"
_MARKS = {"point": (".", ","), "comma": (",", ".")}
# Spaces and apostrophes between groups of digits cannot be mistaken for a decimal mark.
_SPACERS = " \u00a0\u202f'’"
_NUMERIC = re.compile(rf"[+\-−]?[.,]?\d[\d.,{_SPACERS}]*+([eE][+-]?\d+)?")


def looks_numeric(cell: str) -> bool:
    return _NUMERIC.fullmatch(cell) is not None


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def read_numbers(
    cells: pa.Array, decimal: str | None, delimiter: str, place: Callable[[int], str]
) -> Floats:
    """NaN where missing. `place` names the cell at a position."""
    if decimal != "comma" and (decimal or delimiter != ";") and _seem_plain(cells[:8]):
        try:
            return _floats(cells)
        except pa.ArrowInvalid:
            pass
    # Quotes after a space were hidden from the parser.
    written = pc.utf8_trim(cells, f' \t\u00a0"{END_OF_LINE}')
    missing = pc.is_in(pc.ascii_lower(written), pa.array(MISSING))
    written = pc.if_else(missing, None, written)
    decimal = decimal or _decimal_mark(written, delimiter, place)
    mark, group = _MARKS[decimal]
    plain = written if mark == "." else _with_point(written)
    try:
        return _floats(plain)
    except pa.ArrowInvalid:
        pass
    plain = pc.replace_substring(plain, "−", "-")
    grouped = pc.match_substring_regex(plain, _grouped(f"[,{_SPACERS}]", r"(\.\d*)?"))
    plain = pc.if_else(grouped, pc.replace_substring_regex(plain, f"[,{_SPACERS}]", ""), plain)
    bad = pc.index(pc.match_substring_regex(plain, _NUMBER), False).as_py()
    if bad >= 0:
        cell = written[bad].as_py()
        reason = f" with a decimal {decimal}" if group in cell and looks_numeric(cell) else ""
        raise invalid_file(f"{place(bad)} holds {shown(cell)}, which is not a number{reason}.")
    return _floats(plain)


def _seem_plain(cells: pa.Array) -> bool:
    """A cast that fails is slow, so a glance at the first cells decides whether to try."""
    return all(cell and "," not in cell for cell in cells.to_pylist())


def _floats(cells: pa.Array) -> Floats:
    return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)


def _with_point(cells: pa.Array) -> pa.Array:
    """Commas and points swapped."""
    for old, new in ((".", "\0"), (",", "."), ("\0", ",")):
        cells = pc.replace_substring(cells, old, new)
    return cells


def _grouped(separator: str, fraction: str = "") -> str:
    return rf"^[+-]?[1-9]\d{{0,2}}({separator}\d{{3}})+{fraction}$"


def _decimal_mark(cells: pa.Array, delimiter: str, place: Callable[[int], str]) -> str:
    """The mark that some cell proves, as 0,5 and 1.234,5 do but 1,234 does not."""
    doubtful = None
    for name, (mark, _) in reversed(_MARKS.items()):
        marked = pc.match_substring(cells, mark)
        if not pc.any(marked).as_py():
            continue
        if name == "point" and delimiter != ";" and doubtful is None:
            return name
        escaped = re.escape(mark)
        proof = pc.and_(
            pc.match_substring_regex(cells, rf"^[^{escaped}]*{escaped}\d+([eE][+-]?\d+)?$"),
            pc.invert(pc.match_substring_regex(cells, _grouped(escaped))),
        )
        if pc.any(proof).as_py():
            return name
        if doubtful is None:
            doubtful = pc.index(marked, True).as_py()
    if doubtful is None or not looks_numeric(cells[doubtful].as_py()):
        return "point"
    raise ambiguous_file(
        f"{place(doubtful)} holds {shown(cells[doubtful].as_py())}, where the mark may set off "
        "decimals or thousands. Add `decimal=point` or `decimal=comma`."
    )
