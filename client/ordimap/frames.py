"""pandas data frames as requests. Nothing here imports pandas, which is optional."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeGuard

from ordimap.problems import Problem
from ordimap.request import CSV, Json, Request

if TYPE_CHECKING:
    from pandas import DataFrame

_DIALECT = {"delimiter": "comma", "decimal": "point"}


def is_frame(value: object) -> TypeGuard["DataFrame"]:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def is_series(value: object) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].Series)


def is_unnamed(index: Any) -> bool:
    """Whether these are the numbers that pandas gives to rows or columns that have no names."""
    return index.name is None and index.equals(sys.modules["pandas"].RangeIndex(len(index)))


def holds_integers(column: Any) -> bool:
    return getattr(column.dtype, "categories", column).dtype.kind in "iu"


def listed_as_csv(frame: "DataFrame") -> Request:
    """Judgements, one to a row. The service's reader goes by the columns' names, as in a file."""
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = [_whole(column) for _, column in frame.items()]
    frame = sys.modules["pandas"].concat(columns, axis=1) if columns else frame
    digits_as_text = any(
        isinstance(cell, str) and cell.isdecimal() for column in columns for cell in column.iloc[:1]
    )
    integers = any(map(holds_integers, columns)) and not digits_as_text
    return replace(_csv(frame, index=False), integer_labels=integers)


def labelled_as_csv(frame: "DataFrame", settings: Json) -> Request:
    """A table or a matrix. Its index names the rows, unless a column does instead."""
    if is_unnamed(frame.index) and (
        "label_column" in settings or any(kind.kind not in "iufb" for kind in frame.dtypes[:1])
    ):
        return _csv(frame, index=False).asking({"header": True})
    truths = [name for name, kind in frame.dtypes.items() if kind.kind == "b"]
    request = _csv(frame.astype(dict.fromkeys(truths, "Int8")), index=True)
    items = frame.columns if str(settings.get("transpose")).lower() == "true" else frame.index
    request = replace(request, integer_labels=holds_integers(items))
    return request.asking({"header": True, "row_labels": "label_column" not in settings or None})


def as_properties(frame: "DataFrame", label_column: object = None) -> Json:
    """{name: {label: value}}. A categorical column gives groups, even if they are numbered."""
    if label_column is not None:
        frame = frame.set_index(label_column)
    for what, names in (("label", frame.index), ("column", frame.columns)):
        if not names.is_unique:
            twice = names[names.duplicated()][0]
            raise Problem("invalid_request", f"The properties have the {what} {twice!r} twice.")
    properties = {}
    for name, column in frame.items():
        kind = float if column.dtype.kind in "iuf" else _plain if column.dtype == object else str
        properties[str(name)] = {str(item): kind(value) for item, value in column.dropna().items()}
    return properties


def _plain(value: object) -> object:
    return value if type(value) in (int, float) else str(value)


def _whole(column: Any) -> Any:
    """One gap turns a column of ids into floats, and 7.0 is not the label 7."""
    return column.convert_dtypes() if column.dtype.kind == "f" else column


def _csv(frame: "DataFrame", index: bool) -> Request:
    text = frame.to_csv(index=index, index_label=[""] if index else None, lineterminator="\r\n")
    return Request([text.encode()], CSV, _DIALECT)
