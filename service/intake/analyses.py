"""A request for an analysis, from its bytes to work that a worker can run."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from service.intake.data import (
    data_from_csv,
    data_from_json,
    properties_from_csv,
)
from service.intake.fits import parse_media_type
from service.intake.joining import from_further_subjects, joined
from service.intake.known import spelled_like
from service.readers.applicability import check_analysis
from service.readers.connectivity import connected
from service.readers.given import LARGEST_NUMBER
from service.readers.suitability import check_fit
from service.schemas.analyses import ANALYSIS_SCHEMAS
from service.schemas.loading import load_json, load_query
from worker.model.analyses import ANALYSES, AnalysisOptions
from worker.model.arrays import Json, Label
from worker.model.data import Data, Table
from worker.model.errors import Problem
from worker.model.limits import Limits, check_limit
from worker.model.wording import shown
from worker.model.work import Analysis, Fit, LabelledRows

_MOST_LAMBDAS = 100
_REQUESTS = {name: entry.request() for name, entry in ANALYSIS_SCHEMAS.items()}


def load_analysis(
    name: str,
    body: bytes,
    media_type: str,
    query: Mapping[str, str],
    parent: Fit,
    parent_result: Json,
    limits: Limits,
    result_of: Callable[[str], Json],
) -> Analysis:
    """`result_of` gives the result of another of the caller's jobs, by its id."""
    request = _request(name, body, media_type, query, parent.data, limits)
    options = _options(name, request, limits)
    work = Analysis(name=name, fit=parent, result=parent_result, options=options)
    labels, data = parent_result["labels"], request.get("data")
    if name == "extend":
        whole = connected(joined(parent.data, request["data"], limits), parent.options.keep)
        check_fit(parent.method, parent.options, whole, limits)
        if whole.labels[: len(labels)] != labels:
            raise _invalid("The new data are not tied to the map's items.", "/data")
        work = replace(work, fit=replace(parent, data=whole))
    elif name == "properties":
        work = replace(work, properties=_by_position(request["properties"], labels))
    else:
        if name == "place" and isinstance(data, Table):
            data = joined(parent.data, data, limits)
        work = replace(work, data=data, rows=_rows(name, request, labels, limits, result_of))
    check_analysis(work)
    return work


def _invalid(detail: str, pointer: str) -> Problem:
    return Problem("invalid_request", detail, pointer=pointer)


def _request(
    name: str, body: bytes, media_type: str, query: Mapping[str, str], old: Data, limits: Limits
) -> Json:
    """The loaded body, with its `data` or `properties` read."""
    is_csv, charset = parse_media_type(media_type) if body else (False, None)
    query_schema = ANALYSIS_SCHEMAS[name].query
    like_old = (
        {"distance": old.distance, "transform": old.transforms} if isinstance(old, Table) else {}
    )
    if is_csv:
        if query_schema is None:
            raise Problem("unsupported_media_type", f"`{name}` takes JSON.", status=415)
        asked = {"charset": charset} | load_query(query_schema(), query)
        if name == "properties":
            return asked | {"properties": properties_from_csv(body, asked, limits)}
        return asked | {"data": data_from_csv(body, like_old | asked, limits, old)}
    if query:
        raise _invalid("Beside JSON, every setting goes in the body.", "/query")
    request = load_json(_REQUESTS[name], body or b"{}", limits, charset)
    if "data" in request:
        given = (like_old if "table" in request["data"] else {}) | request["data"]
        request["data"] = data_from_json(given, limits, old)
        if name == "extend" and "matrices" in given and "subjects" not in given:
            request["data"] = from_further_subjects(old, request["data"])
    if "properties" in request:
        kind = dict[str, dict[str, float | str | None]]
        request["properties"] = _decoded(request["properties"], kind, "/properties")
    return request


def _options(name: str, request: Json, limits: Limits) -> AnalysisOptions:
    sent = {key: request[key] for key in ANALYSES[name].options if request.get(key) is not None}
    options = AnalysisOptions.from_json({**ANALYSES[name].defaults, **sent})
    check_limit(len(options.lambdas or ()), _MOST_LAMBDAS, "`lambdas`", "/lambdas")
    check_limit(int(options.time_limit or 0), limits.seconds, "seconds", "/time_limit")
    return options


def _rows(
    name: str, request: Json, known: list[Label], limits: Limits, result_of: Callable[[str], Json]
) -> LabelledRows | None:
    if name == "align" and ("job" in request) == ("map" in request):
        raise _invalid("Give either `job` or `map` to align to.", "/job")
    if "job" in request:
        other = result_of(request["job"])
        if "coordinates" not in other:
            raise _invalid("That job's result has no coordinates.", "/job")
        return LabelledRows(spelled_like(other["labels"], known), np.array(other["coordinates"]))
    if "map" in request:
        return _labelled_rows(request["map"], "coordinates", "/map", known, limits)
    if "features" in request and "labels" in request:
        return _labelled_rows(request, "features", "", known, limits)
    new = request.get("data")
    if name == "place" and new is not None and new.features is not None:
        first = 0 if isinstance(new, Table) else len(known)
        return LabelledRows(new.labels[first:], new.features[first:])
    return None


def _labelled_rows(
    given: Json, key: str, pointer: str, known: list[Label], limits: Limits
) -> LabelledRows:
    # Each cell takes at least a comma, so this bounds the memory before any is spent.
    check_limit(bytes(given[key]).count(b","), limits.rows, "numbers", f"{pointer}/{key}")
    check_limit(len(given["labels"]), limits.items * limits.label_length, "bytes", pointer)
    labels = _decoded(given["labels"], list[str | int], f"{pointer}/labels")
    check_limit(len(labels), limits.items, "labels", f"{pointer}/labels")
    rows = _decoded(given[key], list[list[float]], f"{pointer}/{key}")
    labels = spelled_like(labels, known)
    if len(set(labels)) != len(labels) or any(
        abs(x) >= 2**63 for x in labels if isinstance(x, int)
    ):
        raise _invalid("Give each label once, and integers within 64 bits.", f"{pointer}/labels")
    if len(rows) != len(labels) or len(set(map(len, rows))) != 1 or not rows[0]:
        raise _invalid(
            f"`{key}` needs a row for each label, all of one length.", f"{pointer}/{key}"
        )
    values = np.array(rows)
    if not 1 / LARGEST_NUMBER <= (np.abs(values).max() or 1.0) <= LARGEST_NUMBER:
        detail = f"The largest number must be from {1 / LARGEST_NUMBER:g} to {LARGEST_NUMBER:g}."
        raise _invalid(detail, f"{pointer}/{key}")
    return LabelledRows(labels, values)


def _decoded(text: memoryview, kind: Any, pointer: str) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise _invalid(f"`{pointer[1:]}`: {error}.", pointer) from None


def _by_position(properties: Json, labels: list[Label]) -> Json:
    check_limit(len(properties) * len(labels), 10**7, "properties × items", "/properties")
    if not properties:
        raise _invalid("Give at least one property.", "/properties")
    columns = {
        name: [given.get(str(item)) for item in labels] for name, given in properties.items()
    }
    for name, values in columns.items():
        kinds = {type(value) for value in values if value is not None}
        if len(kinds) != 1:
            fault = (
                "mixes numbers and text" if kinds else "has a value for none of the map's labels"
            )
            raise _invalid(f"The property {shown(name)} {fault}.", "/properties")
    return columns
