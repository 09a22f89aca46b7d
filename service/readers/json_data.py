"""The `data` object of a JSON request, as `Given`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from service.readers.given import MATRIX_FORMS, ROLES, Given, first
from service.readers.ids import Ids
from service.readers.json_arrays import Codebook, JsonArray
from worker.model.arrays import Floats, Ints
from worker.model.limits import Limits, check_limit

_ID = "a string or an integer"
_NUMBERS = "an array of numbers, with null for a missing one"


def read_json_data(
    form: str, arrays: Mapping[str, memoryview], settings: Mapping[str, Any], limits: Limits
) -> Given:
    def array(key: str, expected: str) -> JsonArray:
        return JsonArray(arrays[key], f"/data/{key}", expected, limits)

    given = Given(form=form, limits=limits, **settings)
    if "labels" in arrays:
        given.labels = array("labels", "a string").values(str, limits.items)
    if "features" in arrays:
        given.features = _rectangle(array("features", "an array of numbers"))
    if "subjects" in arrays:
        given.subjects = array("subjects", _ID).ids(None, limits.items)
    if "trials" in arrays:
        given.trials = array("trials", _ID).ids(None, limits.rows)

    if form in MATRIX_FORMS:
        given.numbers, given.lengths = _matrix(array(form, _NUMBERS))
    elif form == "matrices":
        given.parts = _matrices(array(form, "a matrix"), given)
    elif form == "table":
        given.numbers = _rectangle(array(form, "an array of numbers"))
    elif form == "pairs":
        given.ids, given.numbers = array(form, "[a, b, dissimilarity]: two ids, a number").pairs()
    elif form == "groupings":
        _read_groupings(array(form, "an array of groups, each an array of items"), given)
    elif form == "rankings":
        rankings = array(form, f"[anchor, first, second, …], each {_ID}")
        book = Codebook(rankings, limits.items)
        given.lengths = rankings.id_rows(book)
        given.ids = book.ids()
    else:
        rows = array(form, f"[{', '.join(ROLES[form])}], each {_ID}")
        given.ids = rows.ids(len(ROLES[form]), limits.items)

    if "weights" in arrays and form in MATRIX_FORMS:
        given.weights, lengths = _matrix(array("weights", _NUMBERS))
        if len(given.weights) != len(given.numbers) or not np.array_equal(
            np.asarray(lengths), np.asarray(given.lengths)
        ):
            raise given.invalid(f"`weights` must have the shape of `{form}`.", "weights")
    elif "weights" in arrays:
        given.weights = array("weights", "a number").numbers(limits.rows)
    return given


def _matrix(array: JsonArray) -> tuple[Floats, Ints | None]:
    items = array.limits.dense_items
    if array.is_nested:
        return array.number_rows(items)
    flat = replace(array, expected="a number, or null for a missing one")
    return flat.numbers(items * (items - 1) // 2), None


def _matrices(array: JsonArray, given: Given) -> list[Given]:
    condensed = bytes(array.text[:200]).translate(None, b" \t\r\n")[:3] != b"[[["
    parts, cells = [], 0
    for index, part in enumerate(array.parts(_NUMBERS, 2 if condensed else 3)):
        numbers, lengths = _matrix(part)
        cells += len(numbers)
        check_limit(cells, 2 * given.limits.rows, "cells in the matrices", array.pointer)
        parts.append(replace(given, form=f"matrices/{index}", numbers=numbers, lengths=lengths))
    return parts


def _rectangle(array: JsonArray) -> Floats:
    cells, lengths = array.number_rows(array.limits.items)
    width = lengths[0] if len(lengths) else 0
    if (row := first(lengths != width)) is not None:
        raise array.invalid(row, f"it has {lengths[row]} cells where the first has {width}")
    return cells.reshape(len(lengths), width)


def _read_groupings(array: JsonArray, given: Given) -> None:
    book = Codebook(array, given.limits.items)
    sizes = [part.id_rows(book) for part in array.parts(f"a group: an array of items, each {_ID}")]
    given.ids = book.ids()
    given.lengths = np.array([groups.sum() for groups in sizes], dtype=np.int64)
    every = np.concatenate([np.empty(0, np.int64), *sizes])
    given.groups = Ids(np.repeat(np.arange(len(every), dtype=np.int32), every), range(len(every)))
