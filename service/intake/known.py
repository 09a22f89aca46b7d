"""New data over the items of an earlier job: known items keep their positions."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from service.readers.connectivity import mentioned, renumbered
from service.readers.given import MATRIX_FORMS, Given
from worker.model.arrays import Label
from worker.model.data import Data, Items, Table
from worker.model.errors import Problem
from worker.model.limits import Limits, check_limit
from worker.model.wording import shown


def with_earlier_labels(given: Given, known: Items) -> Given:
    """Bare integers stay positions in the `labels` that the earlier request sent."""
    ids = given.ids
    if given.labels is not None:
        return given
    if given.form in (*MATRIX_FORMS, "matrices"):
        if known.sent_labels is None and not numbered(known.labels):
            raise given.invalid("Give `labels`, to say which of the map's items each row is.")
        parts = [replace(part, labels=known.sent_labels) for part in given.parts]
        return replace(given, labels=known.sent_labels, parts=parts)
    if given.lines is not None:
        return given
    if ids.codes.size and isinstance(ids.names[ids.codes.item(0)], int):
        return replace(given, labels=known.sent_labels)
    return given


def reindexed(data: Data, known: Items, limits: Limits) -> Data:
    """The data over the known labels, followed by the new ones that the rows mention.

    `features` then has NaN for an item of which it says nothing. A table has no positions to
    change: its labels are only respelled.
    """
    labels = [_like(label, known.labels[0]) for label in data.labels]
    if isinstance(data, Table):
        return replace(data, labels=labels)
    position = {label: index for index, label in enumerate(known.labels)}
    for item in mentioned(data).tolist():
        position.setdefault(labels[item], len(position))
    check_limit(len(position), limits.items, "items", "/data")
    positions = np.array([position.get(label, -1) for label in labels], dtype=np.int32)
    if data.subject_labels and (subjects := getattr(known, "subject_labels", None)):
        data = replace(data, subject_labels=spelled_like(data.subject_labels, subjects))
    features = None
    if data.features is not None:
        features = np.full((len(position), data.features.shape[1]), np.nan)
        features[positions[positions >= 0]] = data.features[positions >= 0]
    return replace(renumbered(data, positions), labels=list(position), features=features)


def numbered(labels: list[Label]) -> bool:
    """Whether these are 0 to n − 1, as rows that come without names are."""
    return all(str(label) == str(position) for position, label in enumerate(labels))


def spelled_like(labels: list[Label], known: list[Label]) -> list[Label]:
    """A label that cannot be of the known ones' type is simply none of them."""
    spelled = list(labels)
    for position, label in enumerate(labels):
        with suppress(Problem):
            spelled[position] = _like(label, known[0])
    return spelled


def _like(label: Label, model: Label) -> Label:
    """The label in the type of `model`, since CSV gives "7" for the 7 of JSON."""
    if isinstance(model, str) or isinstance(label, int):
        return type(model)(label)
    digits = label.removeprefix("-")
    if digits.isascii() and digits.isdigit() and len(digits) < 19 and str(int(label)) == label:
        return int(label)
    detail = f"This map's items are integers, so {shown(label)} cannot be one of them."
    raise Problem("invalid_data", detail, pointer="/data")
