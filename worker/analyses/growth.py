"""Adding to a map: new items alone (`place`), or more data of any kind (`extend`)."""

from dataclasses import replace

import numpy as np

from worker.analyses.parent import Findings, Parent, as_map, few_judgements
from worker.methods.fitting import describe, recipe_for
from worker.model.analyses import axes_carry_meaning
from worker.model.arrays import Floats
from worker.model.catalog import resolve_method
from worker.model.data import Data, Table
from worker.model.embedding import Embedding
from worker.model.errors import Notice, Problem
from worker.model.monitor import Monitor
from worker.model.work import Analysis
from worker.solvers.features import apply_feature_map
from worker.solvers.procrustes import Movement, movement


def place(work: Analysis, monitor: Monitor) -> Findings:
    parent, notices = Parent(work), list(work.data.notices if work.data else ())
    if parent.method == "feature_mapping":
        assert work.rows is not None
        labels = work.rows.labels
        placed = apply_feature_map(parent.map.details["feature_map"], work.rows.values)
    else:
        assert work.data is not None
        labels = work.data.labels[parent.data.item_count :]
        placed = _placed(parent, parent.data, work.data, monitor)
        if not isinstance(work.data, Table):
            mentions = np.bincount(work.data.cells.ravel())[parent.data.item_count :]
            message = (
                "These items have no more rows than the map has axes, so other places fit too."
            )
            notices += few_judgements(labels, mentions <= placed.shape[1], message)
    fields = {"labels": labels, "coordinates": placed, "reference": as_map(parent.map)}
    return Findings(fields, notices)


def extend(work: Analysis, monitor: Monitor) -> Findings:
    parent, data = Parent(work), work.fit.data
    old = parent.map.coordinates
    rows_when_chosen = work.result.get("rows_when_chosen", work.result["data"]["rows"])
    if len(data) >= 2 * rows_when_chosen or resolve_method(work.fit.method, data) != parent.method:
        # From scratch: choosing needs folds that have not seen their test rows.
        embedding = recipe_for(work.fit.method, data).fit(data, parent.requested, monitor, None)
        rows_when_chosen = len(data)
    else:
        # New data may bring a collapse that the old did not, so its cure stays open.
        share = parent.map.options.metric_share or parent.requested.metric_share
        # "Every axis" is more axes with more items.
        sized = parent.requested if parent.method == "constant_shift" else parent.map.options
        start = _start(parent, data, monitor)
        embedding = parent.refit(
            data, start, monitor, metric_share=share, dimensions=sized.dimensions
        )
        embedding = replace(embedding, notices=(*embedding.notices, *_standing_notices(work)))
    rotate = not axes_carry_meaning(resolve_method(work.fit.method, data), embedding.options)
    # A map that now needs fewer axes takes the parent's leading ones.
    frame = old[:, : embedding.coordinates.shape[1]]
    move = movement(embedding.coordinates[: len(old)], frame, rotate=rotate, rescale=False)
    result = describe(work.fit, _moved(embedding, move), monitor)
    return Findings(result | {"rows_when_chosen": rows_when_chosen})


def _placed(parent: Parent, old: Data, new: Data, monitor: Monitor) -> Floats:
    placing = recipe_for(parent.method, old).place
    if placing is None:
        detail = f"`{parent.method}` on these data cannot place new items. Use `extend`."
        raise Problem("analysis_not_applicable", detail)
    return placing(parent.map, old, new, monitor)


def _start(parent: Parent, data: Data, monitor: Monitor) -> Floats | None:
    points = parent.map.coordinates
    if data.item_count == len(points):
        return points
    old = data.among(np.arange(data.item_count) < len(points))
    try:
        return np.vstack([points, _placed(parent, old, data, monitor.silent)])
    except Problem:
        return None


def _standing_notices(work: Analysis) -> list[Notice]:
    """What the choice of options warned of holds until they are chosen again."""
    return [
        Notice(warning["code"], warning["message"])
        for warning in work.result["warnings"]
        if warning["code"] in ("chance_level", "not_cross_validated")
    ]


def _moved(embedding: Embedding, move: Movement) -> Embedding:
    """With every field that refers to the axes moved along."""
    details, coordinates = dict(embedding.details), move(embedding.coordinates)
    for name in ("subject_weights", "variances"):
        if np.ndim(details.get(name, 0)) == 2:
            details[name] = np.asarray(details[name]) @ np.abs(move.frame)
    if "feature_map" in details:
        weights, intercept = details["feature_map"]["weights"], details["feature_map"]["intercept"]
        details["feature_map"] = {
            "weights": weights @ move.frame,
            "intercept": move(intercept[None])[0],
        }
    if "variance_explained" in details:
        details["variance_explained"] = details["variance_explained"] @ move.frame**2
    spanned = np.linalg.matrix_rank(embedding.coordinates, rtol=1e-6)
    return replace(embedding, coordinates=coordinates, details={"rank": int(spanned)} | details)
