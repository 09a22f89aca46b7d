"""How well a map, the parent's or another, agrees with data."""

from dataclasses import replace

import numpy as np

from worker.analyses.parent import Findings, Parent
from worker.methods import on_dissimilarities
from worker.model.arrays import Json, members_of
from worker.model.data import Comparisons, Data, Dissimilarities
from worker.model.embedding import Embedding
from worker.model.errors import Notice, Problem
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.model.work import Analysis, LabelledRows
from worker.solvers.stress.model import distances_of


def score(work: Analysis, monitor: Monitor) -> Findings:
    parent = Parent(work)
    given = parent.data if work.data is None else work.data
    mapped, points = (work.rows or LabelledRows(parent.map.labels, parent.map.coordinates)).lookup(
        given.labels
    )
    notices = [] if work.data is None else list(given.notices)
    data = given if mapped.all() else given.among(mapped)
    if len(data) == 0:
        raise Problem("analysis_not_applicable", "Every row mentions an item that the map lacks.")
    if missing := tuple(label for label, on in zip(given.labels, mapped, strict=True) if not on):
        message = f"{len(given) - len(data):,} rows were left out for items that the map lacks."
        notices.append(Notice("items_unmapped", message, missing))
    embedding = replace(parent.map, labels=data.labels, coordinates=points)
    if work.rows is not None:
        # Another map is Euclidean and has no subject weights, but is held to the same level.
        plain = Options(level=parent.map.options.level, ties=parent.map.options.ties)
        embedding = replace(embedding, options=plain, details={})
    per_subject = [
        {"subject": subject} | _figures(embedding, rows, monitor)
        for subject, rows in _by_subject(data)
    ]
    return Findings(_figures(embedding, data, monitor) | {"per_subject": per_subject}, notices)


def _figures(embedding: Embedding, data: Data, monitor: Monitor) -> Json:
    if isinstance(data, Comparisons):
        ends = np.column_stack(data.quadruplets).astype(np.uint32).reshape(-1, 2)
        distances = distances_of(embedding.coordinates, ends, embedding.options.minkowski)
        rate = np.average(distances[::2] >= distances[1::2], weights=data.weights)
        return {"violation_rate": rate, "stress": None}
    figures = on_dissimilarities.score(embedding, data, monitor)
    return {name: figures[name] for name in ("violation_rate", "stress")}


def _by_subject(data: Data) -> list[tuple[str | int, Data]]:
    if not isinstance(data, Comparisons | Dissimilarities) or data.subjects is None:
        return []
    parts: list[tuple[str | int, Data]] = []
    for run in members_of(data.subjects):
        subject = (data.subject_labels or [])[data.subjects[run[0]]]
        alone = np.zeros(len(run), dtype=np.int32)
        parts.append((subject, replace(data.take(run), subjects=alone, subject_labels=[subject])))
    return parts
