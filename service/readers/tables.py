"""A table of features or counts, checked for what its distance and transforms cannot take."""

import numpy as np

from service.readers.given import LARGEST_NUMBER, Given, first
from service.readers.naming import labels_for
from worker.model.arrays import Floats, Label, Mask
from worker.model.data import DISTANCES, Table
from worker.model.wording import listed, shown

_NEED_COUNTS = {"braycurtis", "jaccard", "sqrt", "log1p", "proportions", "hellinger", "wisconsin"}
_NEED_A_TOTAL = {"braycurtis", "jaccard", "cosine", "proportions", "hellinger", "wisconsin"}
_SCALE_COLUMNS = {"wisconsin", "standardize"}


def read_table(given: Given) -> Table:
    values = given.numbers
    if given.distance is None:
        raise given.invalid(f"A table needs a `distance`: {', '.join(DISTANCES)}.", "distance")
    if not values.size:
        raise given.invalid("The table holds no numbers.")
    labels = labels_for(given, len(values))
    check_cells(given, values, labels, "table")
    steps = [*given.transform, given.distance]
    centred = steps.index("standardize") if "standardize" in steps else len(steps)
    if step := next((step for step in steps[centred:] if step in _NEED_COUNTS), None):
        detail = f"`standardize` gives negative numbers, which `{step}` cannot take."
        raise given.invalid(f"{detail} Leave one of them out.", "transform")
    for step in steps[:centred]:
        if step in _NEED_COUNTS:
            advice = f"`{step}` needs counts or amounts of 0 or more."
            _refuse_cell(given, values < 0, values, labels, "table", advice)
        if step in _NEED_A_TOTAL:
            _refuse_rows(given, np.count_nonzero(values, axis=1) == 0, labels, "only zeros", step)
    if given.distance == "correlation" and not _SCALE_COLUMNS.intersection(steps):
        flat = np.ptp(values, axis=1) == 0
        _refuse_rows(given, flat, labels, "one value throughout", given.distance)
    return Table(
        labels=labels,
        values=np.ascontiguousarray(values),
        distance=given.distance,
        transforms=tuple(given.transform),
        columns=given.columns,
    )


def check_cells(given: Given, values: Floats, labels: list[Label], key: str) -> None:
    advice = "Every cell needs a number: fill it in, or remove its row or column."
    if given.lines is not None:
        advice += " If such cells mean that none was found, add `missing=0`."
    _refuse_cell(given, np.isnan(values), values, labels, key, advice)
    advice = f"No number may exceed {LARGEST_NUMBER:g} in size."
    _refuse_cell(given, np.abs(values) > LARGEST_NUMBER, values, labels, key, advice)


def _refuse_cell(
    given: Given, bad: Mask, values: Floats, labels: list[Label], key: str, advice: str
) -> None:
    if (cell := first(bad)) is not None:
        row, column = divmod(cell, values.shape[1])
        value = "no value" if np.isnan(values[row, column]) else f"{values[row, column]:g}"
        name = shown(given.columns[column] if given.columns else column)
        complaint = f"gives {shown(labels[row])} {value} in column {name}. {advice}"
        raise given.invalid_row(row, complaint, key)


def _refuse_rows(given: Given, bad: Mask, labels: list[Label], fault: str, step: str) -> None:
    if (row := first(bad)) is not None:
        names = listed([labels[position] for position in np.flatnonzero(bad)])
        complaint = f"holds {fault}, for which `{step}` is undefined. Remove {names}."
        raise given.invalid_row(row, complaint)
