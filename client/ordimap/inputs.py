"""The request for an analysis, from what a caller gives it: files, frames, dicts and results."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ordimap import frames
from ordimap.data import FORMS, pack
from ordimap.problems import Problem
from ordimap.request import (
    JSON,
    File,
    Json,
    Request,
    from_file,
    from_json,
    from_parts,
    is_file,
    named,
)
from ordimap.results import Label, Result

if TYPE_CHECKING:
    from pandas import DataFrame, Series

Metadata: TypeAlias = "File | DataFrame | Series | Mapping[str, Mapping[Any, Any]]"
"""Properties of the items: a row per label, or `{name: {label: value}}`."""
OutsideMap: TypeAlias = "File | DataFrame | Result | Mapping[Any, Any]"
"""A row per label, `{label: point}` or `{"labels": …, "coordinates": …}`."""


def analysis_request(keywords: Mapping[str, Any], labels: list[Label]) -> Request:
    """`labels` are the parent's. Data, or else a file, are the body; otherwise all is JSON."""
    given = named(keywords)
    for key in [key for key in ("job", "map") if isinstance(given.get(key), Result)]:
        given[key] = given[key].job.id if key == "job" else _outside_map(given[key])
    for key, value in list(given.items()):
        if key == "properties" and not is_file(value):
            given[key] = _properties(value, labels, given.pop("label_column", None))
        elif key == "map" and not is_file(value):
            given[key] = _outside_map(value)
        elif key == "groups" and not is_file(value):
            given[key] = {str(subject): str(group) for subject, group in value.items()}
    if "data" in given or any(form in given for form in FORMS):
        return _with_data(given)
    if is_file(given.get("map")):
        # As the bare body, it could pass for data.
        return from_parts([("map", "map", from_file(given.pop("map")))]).asking(given)
    if key := next((key for key in ("properties", "groups") if is_file(given.get(key))), None):
        return from_file(given.pop(key)).asking(given)
    if "features" in given:
        given["features"] = np.asarray(given["features"])
    # A remedy's settings are text, whatever their type, and only the query reads text so.
    texts = {key: given.pop(key) for key in list(given) if key != "job" and type(given[key]) is str}
    return from_json(given).asking(texts)


def _with_data(given: Json) -> Request:
    data, outside = given.pop("data", None), given.pop("map", None)
    request = pack(None, {**data, **given}) if isinstance(data, Mapping) else pack(data, given)
    if outside is None:
        return request
    if request.media_type == JSON and not is_file(outside):
        document = json.loads(b"".join(request.pieces))
        return from_json({**document, "map": outside}).asking(request.query)
    key = "request" if request.media_type == JSON else "file"
    other = (
        ("map", "map", from_file(outside))
        if is_file(outside)
        else ("request", "request", from_json({"map": outside}))
    )
    return from_parts([*(request.parts or [(key, key, request)]), other]).asking(request.query)


def _properties(value: Any, labels: list[Label], label_column: object) -> Json:
    if frames.is_series(value):
        value = value.to_frame()
    if not frames.is_frame(value):
        return {
            str(name): {str(label): cell for label, cell in column.items()}
            for name, column in value.items()
        }
    numbered = all(str(label) == str(row) for row, label in enumerate(labels))
    if label_column is None and frames.is_unnamed(value.index) and not numbered:
        label_column = _column_of_labels(value, labels)
    return frames.as_properties(value, label_column)


def _column_of_labels(frame: "DataFrame", labels: list[Label]) -> object:
    """Row numbers from 0 would pair items numbered from 1 with their neighbours' values."""
    names = set(map(str, labels))
    for name, column in frame.items():
        if column.is_unique and 2 * len(names & set(column.astype(str))) > len(names):
            return name
    detail = (
        "The properties' index only counts the rows, and no column holds the map's labels. "
        "Put the labels in the index, or name their column with `label_column`."
    )
    raise Problem("invalid_request", detail)


def _outside_map(value: Any) -> Json:
    if isinstance(value, Result):
        labels, points = value["labels"], value["coordinates"]
    elif frames.is_frame(value):
        if frames.is_unnamed(value.index) and value.dtypes.iloc[0].kind not in "iuf":
            value = value.set_index(value.columns[0])
        labels, points = value.index.tolist(), value.to_numpy()
    elif value.keys() == {"labels", "coordinates"}:
        labels, points = value["labels"], value["coordinates"]
    else:
        labels, points = list(value), list(value.values())
    return {"labels": labels, "coordinates": points}
