"""A reader for each kind of input that an analysis can declare."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np

from service.intake.data import data_from_file, data_from_json, properties_from_csv
from service.intake.fits import parse_media_type
from service.intake.joining import from_further_subjects, joined, require_same_form
from service.intake.known import numbered, spelled_like
from service.readers.connectivity import connected, item_groups
from service.readers.given import LARGEST_NUMBER
from worker.catalog.analyses.spec import Input, require
from worker.catalog.methods import method_for, method_of
from worker.catalog.methods.suitability import check_data, check_fit
from worker.model.arrays import Json, Label
from worker.model.data import Data, Dissimilarities, Table
from worker.model.errors import Problem
from worker.model.limits import Limits, check_limit
from worker.model.people import people_of
from worker.model.wording import listed, shown
from worker.model.work import Analysis, LabelledRows


@dataclass(frozen=True)
class Request:
    fields: Json
    """Of a JSON body."""
    file: bytes | None
    """The body, if it is a file of this input."""
    media_type: str
    settings: Json
    """Of the query."""
    limits: Limits
    result_of: Callable[[str], Json]


def _invalid(detail: str, pointer: str) -> Problem:
    return Problem("invalid_request", detail, pointer=pointer)


def _sent_data(old: Data, request: Request) -> Data | None:
    """Over the old labels and then any new ones. A table is measured as the old one was."""
    if request.file is not None:
        return data_from_file(
            request.file, request.media_type, request.settings, request.limits, old
        )
    if (given := request.fields.get("data")) is None:
        return None
    return data_from_json(given | request.settings, request.limits, old)


def _data(work: Analysis, request: Request) -> Analysis:
    data = _sent_data(work.fit.data, request)
    if isinstance(data, Table) and data.sent_labels is None and numbered(data.labels):
        detail = "This table is of another length than the map. Name its rows with `labels`."
        require(len(data) == work.fit.data.item_count, detail, "/data")
    return replace(work, data=data)


def _more_data(work: Analysis, request: Request) -> Analysis:
    parent, given, limits = work.fit, request.fields.get("data", {}), request.limits
    new = _sent_data(parent.data, request)
    assert new is not None
    if "matrices" in given and "subjects" not in given:
        new = from_further_subjects(parent.data, new)
    whole = connected(joined(parent.data, new, limits), parent.options.keep)
    if (method := method_for(parent.method, whole)) is method_of(work.result):
        check_data(method, parent.options, whole, limits)
    else:
        check_fit(parent.method, parent.options, whole, limits)
    if whole.labels[: parent.data.item_count] != parent.data.labels:
        raise _invalid("The new data are not tied to the map's items.", "/data")
    return replace(work, fit=replace(parent, data=whole))


def _new_items(work: Analysis, request: Request) -> Analysis:
    old, fields = work.fit.data, request.fields
    new, rows = _sent_data(old, request), None
    if isinstance(new, Table):
        new = joined(old, new, request.limits)
    if "features" in fields and "labels" in fields:
        rows = _labelled_rows(fields, "features", "", old.labels, request.limits)
    elif new is not None and new.features is not None:
        rows = LabelledRows(new.labels[old.item_count :], new.features[old.item_count :])
    if not (new is None or isinstance(new, Table) or method_of(work.result).needs_features):
        if not (isinstance(old, Table) and isinstance(new, Dissimilarities)):
            require_same_form(old, new)
        group_of = item_groups(new)
        adrift = np.flatnonzero(~np.isin(group_of, group_of[: old.item_count]))
        names = listed([new.labels[item] for item in adrift])
        require(not len(adrift), f"No judged pair ties these items to the map: {names}.", "/data")
    return replace(work, data=new, rows=rows)


def _properties(work: Analysis, request: Request) -> Analysis:
    if request.file is not None:
        given = properties_from_csv(
            request.file,
            {"charset": parse_media_type(request.media_type)[1]} | request.settings,
            request.limits,
        )
    else:
        kind = dict[str, dict[str, float | str | None]]
        given = _decoded(request.fields["properties"], kind, "/properties")
    return replace(work, properties=_by_position(given, work.fit.data.labels))


def _groups(work: Analysis, request: Request) -> Analysis:
    given = _decoded(request.fields["groups"], dict[str, str | int | None], "/groups")
    groups = [given.get(str(person)) for person in people_of(work.fit.data)]
    return replace(work, groups=[None if group is None else str(group) for group in groups])


def _map(work: Analysis, request: Request) -> Analysis:
    if (given := request.fields.get("map")) is None:
        return work
    rows = _labelled_rows(given, "coordinates", "/map", work.fit.data.labels, request.limits)
    return replace(work, rows=rows)


def _job_map(work: Analysis, request: Request) -> Analysis:
    if "job" not in request.fields:
        return work
    if "map" in request.fields:
        raise _invalid("Give either `job` or `map`, not both.", "/job")
    other = request.result_of(request.fields["job"])
    if "coordinates" not in other:
        raise _invalid("That job's result has no coordinates.", "/job")
    labels = spelled_like(other["labels"], work.fit.data.labels)
    return replace(work, rows=LabelledRows(labels, np.array(other["coordinates"])))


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


READERS: dict[Input, Callable[[Analysis, Request], Analysis]] = {
    Input.DATA: _data,
    Input.MORE_DATA: _more_data,
    Input.NEW_ITEMS: _new_items,
    Input.PROPERTIES: _properties,
    Input.GROUPS: _groups,
    Input.MAP: _map,
    Input.JOB_MAP: _job_map,
}
