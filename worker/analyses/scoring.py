"""How well a map, the parent's or another, agrees with data."""

from dataclasses import replace

import numpy as np

from worker.analyses.findings import Findings
from worker.catalog.analyses.spec import Inquiry
from worker.methods.on_comparisons.statistics import violations
from worker.methods.on_dissimilarities.pairing import Pairing
from worker.methods.on_dissimilarities.scoring import measure
from worker.model.arrays import Json, members_of
from worker.model.data import Comparisons, Data, Dissimilarities, Table
from worker.model.embedding import Embedding
from worker.model.errors import Notice, Problem
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.model.wording import counted, percent
from worker.model.work import LabelledRows


def analyse(inquiry: Inquiry, monitor: Monitor) -> Findings:
    work, own = inquiry.work, inquiry.map
    given = inquiry.data if work.data is None else work.data
    mapped, points = (work.rows or LabelledRows(own.labels, own.coordinates)).lookup(given.labels)
    notices = [] if work.data is None else list(given.notices)
    data = given if mapped.all() else given.among(mapped)
    if len(data) == 0:
        raise Problem("analysis_not_applicable", "Every row mentions an item that the map lacks.")
    if missing := tuple(label for label, on in zip(given.labels, mapped, strict=True) if not on):
        message = f"{len(given) - len(data):,} rows were left out for items that the map lacks."
        notices.append(Notice("items_unmapped", message, missing))
    embedding = replace(own, labels=data.labels, coordinates=points)
    if work.rows is not None:
        # Another map is Euclidean and has no subject weights, but is held to the same level.
        plain = Options(level=own.options.level, ties=own.options.ties)
        embedding = Embedding(labels=data.labels, coordinates=points, options=plain)
    per_subject = [
        {"subject": subject} | _figures(embedding, rows, monitor)
        for subject, rows in _by_subject(data)
    ]
    figures = _figures(embedding, data, monitor)
    which = "the map" if work.rows is None else "another map"
    source = "the map's own data" if work.data is None else "the data that were sent"
    procedure = f"We scored {which}, without fitting it again, on {source}."
    return Findings(
        figures | {"per_subject": per_subject},
        [_verdict(figures, data)],
        procedure + _weighting(embedding, data),
        notices,
    )


def _weighting(embedding: Embedding, data: Data) -> str:
    if embedding.subject_weights is None:
        return ""
    subjects = set(() if isinstance(data, Table) else data.subject_labels or ())
    known = counted(len(subjects & set(embedding.subjects or ())), "subject")
    return f" The map's own weights applied to {known}, and equal weights to any other."


def _verdict(figures: Json, data: Data) -> str:
    if figures["violation_rate"] is None:
        return "These dissimilarities are all equal, so they have no order to violate."
    what = "comparisons" if isinstance(data, Comparisons) else "order relations"
    stress = "" if figures["stress"] is None else f", at a stress of {figures['stress']:.3f}"
    if "stress_of_judgements" in figures.get("repeats", {}):
        stress += " on the pairs' means"
    return f"The map violates {percent(figures['violation_rate'])} of the {what}{stress}."


def _figures(embedding: Embedding, data: Data, monitor: Monitor) -> Json:
    if isinstance(data, Comparisons):
        rate = np.average(violations(embedding, data), weights=data.weights)
        return {"violation_rate": rate, "stress": None}
    figures = measure(embedding, Pairing(data), monitor)[0]
    return {
        name: figures[name] for name in ("violation_rate", "stress", "repeats") if name in figures
    }


def _by_subject(data: Data) -> list[tuple[str | int, Data]]:
    if not isinstance(data, Comparisons | Dissimilarities) or data.subjects is None:
        return []
    parts: list[tuple[str | int, Data]] = []
    for run in members_of(data.subjects):
        subject = (data.subject_labels or [])[data.subjects[run[0]]]
        alone = np.zeros(len(run), dtype=np.int32)
        parts.append((subject, replace(data.take(run), subjects=alone, subject_labels=[subject])))
    return parts
