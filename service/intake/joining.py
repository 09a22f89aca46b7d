"""An earlier job's data with more data added."""

from dataclasses import replace

import numpy as np

from service.intake.known import numbered, spelled_like
from service.readers.suitability import FORM_NAMES
from worker.model.arrays import Floats, Json, Label
from worker.model.data import Comparisons, Data, Dissimilarities, Table
from worker.model.errors import Problem
from worker.model.limits import Limits, check_limit
from worker.model.wording import listed


def joined(old: Data, new: Data, limits: Limits) -> Data:
    """`new` is over the old labels and then its own, unless it is a table."""
    if isinstance(old, Table) and isinstance(new, Table):
        return _joined_tables(old, new, limits)
    require_same_form(old, new)
    assert not isinstance(old, Table) and not isinstance(new, Table)  # noqa: PT018
    check_limit(len(old) + len(new), max(limits.rows, len(old)), "rows in all", "/data")
    columns: Json = {"labels": new.labels, "features": _features(old, new)}
    columns |= {"notices": new.notices, "sent_labels": _sent_labels(old, new)}
    if old.weights is not None or new.weights is not None:
        columns["weights"] = np.concatenate([old.row_weights, new.row_weights])
    if isinstance(old, Comparisons) and isinstance(new, Comparisons):
        columns |= _comparison_columns(old, new)
    if isinstance(old, Dissimilarities) and isinstance(new, Dissimilarities):
        columns["values"] = np.concatenate([old.values, new.values])
        columns["pairs"] = np.concatenate([old.listed_pairs(), new.listed_pairs()])
    return replace(old, **columns, **_subject_columns(old, new))


def from_further_subjects(old: Data, new: Data) -> Data:
    """Matrices that came without `subjects` are other people's, and are numbered on."""
    earlier = getattr(old, "subject_labels", None)
    if not earlier or isinstance(new, Table):
        return new
    if not numbered(earlier):
        raise _mismatch("The map's data name their subjects, so the new data must too.")
    numbers: list[Label] = [len(earlier) + int(number) for number in new.subject_labels or ()]
    return replace(new, subject_labels=spelled_like(numbers, earlier))


def require_same_form(old: Data, new: Data) -> None:
    if type(old) is not type(new):
        raise _mismatch(f"This map was made from {FORM_NAMES[type(old)]}. Send the same.")
    if any(isinstance(data, Dissimilarities) and data.order_only for data in (old, new)):
        raise _mismatch(
            "Similarities with no known maximum cannot be put on one scale with other data. "
            "Give the same `max_similarity` for the map and for the new data."
        )


def _mismatch(detail: str) -> Problem:
    return Problem("invalid_data", detail, pointer="/data")


def _sent_labels(old: Data, new: Data) -> list[Label] | None:
    """A later list counts only if it goes on from the first, so that no id changes its meaning."""
    earlier, later = old.sent_labels or old.labels, new.sent_labels
    return later if later and later[: len(earlier)] == earlier else old.sent_labels


def _comparison_columns(old: Comparisons, new: Comparisons) -> Json:
    rows = [old.rows, new.rows]
    if old.rows.shape[1] != new.rows.shape[1]:
        rows = [np.column_stack(part.quadruplets) for part in (old, new)]
    if old.trials is None and new.trials is None:
        return {"rows": np.concatenate(rows)}
    earlier, later = (
        np.arange(len(part), dtype=np.int32) if part.trials is None else part.trials
        for part in (old, new)
    )
    return {"rows": np.concatenate(rows), "trials": np.append(earlier, later + earlier.max() + 1)}


def _subject_columns(
    old: Comparisons | Dissimilarities, new: Comparisons | Dissimilarities
) -> Json:
    if old.subjects is None or old.subject_labels is None:
        return {}
    if new.subjects is None or new.subject_labels is None:
        raise _mismatch("The map's data name their subjects, so the new data must too.")
    names = new.subject_labels
    if any(type(name) is not type(old.subject_labels[0]) for name in names):
        raise _mismatch("The map's subjects are integers, so the new ones must be too.")
    position: dict[Label, int] = {name: code for code, name in enumerate(old.subject_labels)}
    codes = np.array([position.setdefault(name, len(position)) for name in names], dtype=np.int32)
    subjects = np.concatenate([old.subjects, codes[new.subjects]])
    return {"subjects": subjects, "subject_labels": list(position)}


def _features(old: Data, new: Data) -> Floats | None:
    """Only while every item has them; the method's own check asks for them if it needs them."""
    if old.features is None or len(new.labels) == len(old.labels):
        return old.features
    if new.features is None or new.features.shape[1] != old.features.shape[1]:
        return None
    return np.vstack([old.features, new.features[old.item_count :]])


def _joined_tables(old: Table, new: Table, limits: Limits) -> Table:
    check_limit(len(old) + len(new), limits.items, "items", "/data")
    unlabelled = new.sent_labels is None and new.labels == list(range(len(new)))
    if unlabelled and old.labels == list(range(len(old))):
        new = replace(new, labels=list(range(len(old), len(old) + len(new))))
    if repeated := sorted(set(old.labels) & set(new.labels), key=str):
        raise _mismatch(f"The map already has {listed(repeated)}. Give new rows new `labels`.")
    if (new.distance, new.transforms) != (old.distance, old.transforms):
        raise _mismatch("Leave out `distance` and `transform`, or give those of the map.")
    values = new.values
    if old.columns and new.columns and old.columns != new.columns:
        if differing := sorted(set(old.columns) ^ set(new.columns)):
            raise _mismatch(f"The tables differ in these columns: {listed(differing)}.")
        position = {name: column for column, name in enumerate(new.columns)}
        values = values[:, [position[name] for name in old.columns]]
    if values.shape[1] != old.values.shape[1]:
        raise _mismatch(f"Each new row needs the map's {old.values.shape[1]:,} columns.")
    features = None
    if old.features is not None and new.features is not None:
        fitting = old.features.shape[1] == new.features.shape[1]
        features = np.vstack([old.features, new.features]) if fitting else None
    labels, values = old.labels + new.labels, np.vstack([old.values, values])
    return replace(old, labels=labels, values=values, features=features, notices=new.notices)
