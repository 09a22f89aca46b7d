"""Cells of a table, or of the items' features, that hold no number to compute with."""

from dataclasses import replace

import numpy as np

from service.readers.asking import answer
from service.readers.checks.codes import ask_about_codes, likely_codes_of_table, with_codes_missing
from service.readers.checks.depth import without_rows
from service.readers.given import LARGEST_NUMBER, Given, first
from worker.model.arrays import Floats, Label, Mask
from worker.model.data import Table
from worker.model.errors import Problem
from worker.model.wording import shown


def check_features(given: Given, features: Floats, labels: list[Label]) -> None:
    check_cells(given, with_codes_missing(given, features), labels, "features")
    ask_about_coded_cells(given, features, labels, amounts=False, lost=None)


def ask_about_coded_cells(
    given: Given, values: Floats, labels: list[Label], amounts: bool, lost: str | None
) -> None:
    def place(cell: int) -> str:
        row, column = divmod(cell, values.shape[1])
        name = given.columns[column] if given.columns and lost else column
        return f"The cell of {shown(labels[row])} in column {shown(name)}"

    ask_about_codes(given, values, likely_codes_of_table(values, amounts), place, lost)


def without_coded_rows(given: Given, table: Table) -> Table:
    """A file's `missing` says what such cells stand for. Otherwise their rows have no distances."""
    if (filling := given.settings.get("missing")) is not None:
        given.record.step("filled", f"Such values were counted as {filling:g}.")
        return replace(table, values=np.nan_to_num(table.values, nan=filling))
    if (coded := np.isnan(table.values.sum(axis=1))).all():
        raise given.invalid("Every row of the table has a missing value. Remove such columns.")
    given.record.step("incomplete", "Rows with a missing value were excluded.")
    return without_rows(given, table, coded, "They have a missing value.")


def check_cells(given: Given, values: Floats, labels: list[Label], key: str) -> None:
    if values.min(initial=0) >= -LARGEST_NUMBER and values.max(initial=0) <= LARGEST_NUMBER:
        return
    advice = "Every cell needs a number: fill it in, or remove its row or column."
    try:
        refuse_cell(given, np.isnan(values), values, labels, key, advice)
    except Problem as problem:
        if given.lines is None:
            raise
        detail = f"{problem.detail} If such cells mean that none was found, add `missing=0`."
        # One row that ends early is likelier to have lost a cell, or to be a note.
        gaps = np.isnan(values)
        cut_short = gaps.any(axis=1).sum() == 1 and gaps[:, -1].any()
        zero = answer("Empty cells mean that none was found", missing=0)
        raise Problem(problem.code, detail, remedies=[] if cut_short else [zero]) from None
    advice = f"No number may exceed {LARGEST_NUMBER:g} in size."
    refuse_cell(given, np.abs(values) > LARGEST_NUMBER, values, labels, key, advice)


def refuse_cell(
    given: Given, bad: Mask, values: Floats, labels: list[Label], key: str, advice: str
) -> None:
    if (cell := first(bad)) is not None:
        row, column = divmod(cell, values.shape[1])
        value = "no value" if np.isnan(values[row, column]) else f"{values[row, column]:g}"
        name = shown(given.columns[column] if given.columns else column)
        complaint = f"gives {shown(labels[row])} {value} in column {name}. {advice}"
        raise given.invalid_row(row, complaint, key)
