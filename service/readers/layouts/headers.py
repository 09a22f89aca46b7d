"""Which column of a file of judgements means what. Only names decide, never a guess."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from service.readers.formats.text import ambiguous_file, invalid_file
from service.readers.forms import FORMS
from service.readers.layouts.numbers import is_missing, looks_numeric
from worker.model.arrays import Json
from worker.model.wording import listed, shown

Head = Sequence[Sequence[str]]

_HEADERS = [
    *(
        (n, f.header)
        for n, f in FORMS.items()
        if f.header and n not in ("dissimilarities", "matrices")
    ),
    ("triplets", ("head", "winner", "loser")),
    ("choices", ("head", "left", "right", "winner")),
    ("pairs", ("a", "b", "distance")),
    ("similarities", ("a", "b", "similarity")),
    ("rankings", ("anchor", "rank1", "rank2")),
]
_EXTRAS = {
    "subject": ("subject", "subjects", "puid"),
    "weight": ("weight", "weights"),
    "trial": ("trial", "trials"),
}
# Listed pairs also serve for the forms that JSON sends as matrices.
_LISTED = {"matrices": "pairs", "dissimilarities": "pairs"}
KNOWN_HEADERS = "; ".join(",".join(names) for _, names in _HEADERS) + ",…"


@dataclass(frozen=True)
class Layout:
    form: str
    columns: list[int]
    """In the order of the form's roles."""
    start: int
    """The first line, from 0, that may hold data."""
    width: int
    has_header: bool | None = True
    """None: the line at `start` is a header unless its items occur again."""
    extras: dict[str, int] = field(default_factory=dict)
    row_names: bool = False
    """Each row starts with a name that the header skips, as R writes them."""


def find_layout(head: Head, query: Json) -> Layout | None:
    """None if the file does not list judgements, so that it may be a matrix."""
    kind, names = _LISTED.get(query.get("kind", ""), query.get("kind")), query.get("columns")
    layout: Layout | None
    if names:
        layout = _from_columns(head, kind, names, query)
    else:
        layout = None if query.get("header") is False else _from_header(head, kind, query)
    if layout is None and query.get("kind") not in (None, "dissimilarities", "similarities"):
        layout = _by_position(head, str(kind), None, query)
    return layout and _with_row_names(layout, head)


def key(name: str) -> str:
    """Headers match whatever their case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name)).casefold() or name


def _from_header(head: Head, kind: str | None, query: Json) -> Layout | None:
    for line, row in enumerate(head):
        if (found := _match(row, kind)) and not _heads_a_matrix(row, head[line + 1 :]):
            return Layout(*found, line + 1, len(row), extras=_extras(row, query))
    return None


def _match(header: Sequence[str], kind: str | None) -> tuple[str, list[int]] | None:
    keys = [key(name) for name in header]
    present = set(keys)
    found: dict[str, Sequence[str]] = {}
    for form, names in _HEADERS:
        if kind in (None, form) and present.issuperset(names):
            found.setdefault(form, names)
    if "triplets" in found:
        # Exports often give both the screen's layout and its outcome.
        found.pop("choices", None)
    if len(found) > 1:
        kinds = " or ".join(f"`kind={form}`" for form in found)
        raise ambiguous_file(f"The header fits more than one kind of data. Add {kinds}.")
    for form, roles in found.items():
        if form == "rankings":
            ranks = sum(re.fullmatch(r"rank\d+", name) is not None for name in present)
            roles = ["anchor", *(f"rank{rank + 1}" for rank in range(ranks))]
        return form, [_position(keys, role) for role in roles]
    return None


def _heads_a_matrix(header: Sequence[str], below: Head) -> bool:
    """A matrix of letters has i, j, k and l in its header too."""
    rows = [row for row in below if any(row)]
    if not rows or not all(looks_numeric(c) or is_missing(c) for row in rows for c in row[1:]):
        return False
    keys = {key(name) for name in header if name}
    zeros = all(re.fullmatch(r"0([.,]0*)?", "".join(r[i : i + 1])) for i, r in enumerate(rows))
    return all(key(row[0]) in keys for row in rows) or (zeros and len(rows) > 4)


def _position(keys: Sequence[str], name: str) -> int:
    if keys.count(key(name)) != 1:
        how_many = "more than one" if key(name) in keys else "no"
        raise invalid_file(f"The header has {how_many} column {shown(name)}.")
    return keys.index(key(name))


def _extras(header: Sequence[str], query: Json) -> dict[str, int]:
    keys, extras = [key(name) for name in header], {}
    for role, usual in _EXTRAS.items():
        name = query.get(role, next((name for name in usual if name in keys), ""))
        if name.isascii() and name.isdigit() and name not in keys:
            extras[role] = _numbered(name)
        elif name:
            extras[role] = _position(keys, name)
    return extras


def _numbered(name: str) -> int:
    if not re.fullmatch(r"[1-9]\d{0,4}", name):
        raise invalid_file(f"There is no column {shown(name)}. Columns are numbered from 1.")
    return int(name) - 1


def _from_columns(head: Head, kind: str | None, names: list[str], query: Json) -> Layout:
    wanted = {key(name) for name in names}
    found = _match(names, kind)
    for line, row in enumerate(() if query.get("header") is False else head):
        keys = [key(name) for name in row]
        if wanted.issubset(keys) and not all(map(str.isdigit, names)):
            chosen = [_position(keys, name) for name in names]
            form, order = found or (_checked_kind(kind, names), list(range(len(names))))
            columns = [chosen[position] for position in order]
            return Layout(form, columns, line + 1, len(row), extras=_extras(row, query))
    if found:
        layout = _by_position(head, *found, query)
        return replace(layout, extras=layout.extras | _extras(names, {}))
    if all(name.isascii() and name.isdigit() for name in names):
        return _by_position(head, _checked_kind(kind, names), list(map(_numbered, names)), query)
    raise invalid_file(
        f"No line of the file has the `columns` {listed(names)}, nor are they a known header: "
        f"{KNOWN_HEADERS}"
    )


def _checked_kind(kind: str | None, names: Sequence[object]) -> str:
    if kind is None:
        raise ambiguous_file("`columns` needs `kind`, such as `kind=triplets`, to mean anything.")
    roles = next(roles for form, roles in _HEADERS if form == kind)
    if len(names) < len(roles) or (len(names) > len(roles) and kind != "rankings"):
        raise ambiguous_file(
            f"`{kind}` takes the columns {', '.join(roles)}, but {len(names)} are given. "
            "Say with `columns` which of the file's they are, by name or number, in that order."
        )
    return kind


def _by_position(head: Head, form: str, columns: list[int] | None, query: Json) -> Layout:
    needed = max(columns) + 1 if columns else 3
    line = next((i for i, row in enumerate(head) if any(row[needed - 1 :])), None)
    if line is None:
        raise invalid_file(f"The file's lines have fewer than the {needed} cells that are needed.")
    row = head[line]
    has_header = query.get("header")
    if columns is None:
        columns = list(range(len(row) - (not row[-1] and form != "rankings")))
        if form == "rankings":
            columns = list(range(max(map(len, head))))
        below = {cell for other in head[line + 1 :] for cell in other}
        named = below and not any(looks_numeric(cell) or cell in below for cell in row)
        if has_header or (named and has_header is None):
            raise ambiguous_file(
                f"Line {line + 1}, {listed(row)}, is no header that says which column is which. "
                f"Name the columns of `{form}` in order with `columns`, or add `header=false`."
            )
        _checked_kind(form, columns)
        has_header = False
    width = max(len(row), len(columns))
    extras = _extras(row if has_header is not False else (), query)
    return Layout(form, columns, line + bool(has_header), width, has_header, extras)


def _with_row_names(layout: Layout, head: Head) -> Layout:
    rows = [row for row in head[layout.start + (layout.has_header is None) :] if any(row)]
    shifted = layout.has_header and rows and all(len(row) == layout.width + 1 for row in rows)
    if not shifted or not any(row[-1] for row in rows):
        return layout
    return replace(
        layout,
        columns=[column + 1 for column in layout.columns],
        extras={role: column + 1 for role, column in layout.extras.items()},
        width=layout.width + 1,
        row_names=True,
    )
