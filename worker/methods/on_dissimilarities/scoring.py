"""How well a map fits dissimilarities, computed from its coordinates alone."""

from collections.abc import Callable
from functools import partial
from operator import call
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from worker.methods.on_dissimilarities.pairing import (
    Proximities,
    scored_pairs,
    subject_pairs,
)
from worker.model.arrays import Floats, Json, Label
from worker.model.data import Dissimilarities, Table
from worker.model.embedding import Embedding
from worker.model.errors import Notice, Problem
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.solvers.stress.model import Model, Residuals, map_distances, regress
from worker.solvers.stress.ordered import SortedPairs
from worker.solvers.stress.statistics import nearest_neighbor_statistics, violation_rate

_SHEPARD_POINTS = 2000
_NEARLY_COMPLETE = 0.9
_MOST_AXES_FOR_TREE = 10


def model_of(options: Options) -> Model:
    """The stress that is reported: the plain one, without any metric share."""
    ordinal = options.level in (None, "ordinal")
    return Model(options.ties if ordinal else str(options.level), options.minkowski)


def stretches_of(embedding: Embedding, subjects: list[Label]) -> Floats | None:
    """What multiplies each axis for each subject. One that the map does not know gets 1."""
    if embedding.details.get("subject_weights") is None:
        return None
    known = dict(
        zip(embedding.details["subjects"], embedding.details["subject_weights"], strict=True)
    )
    average = np.ones(embedding.coordinates.shape[1])
    return np.sqrt([known.get(subject, average) for subject in subjects])


def stress_of(embedding: Embedding, data: Proximities, monitor: Monitor) -> float:
    """Stress-1 at the map's own level, tie rule and power, on any data over its items."""
    pairs, distances, _ = _lay_out(embedding, data, monitor)
    return regress(pairs, model_of(embedding.options), distances).stress


def score(embedding: Embedding, data: Proximities, monitor: Monitor) -> Json:
    """`stress` and `violation_rate`; for a map of several matrices, also each subject's stress."""
    return _measure(embedding, data, monitor)[0]


def _lay_out(
    embedding: Embedding, data: Proximities, monitor: Monitor
) -> tuple[SortedPairs, Floats, list[Label]]:
    """The pairs to score, their distances in the map, and the subject of each matrix."""
    points, options = embedding.coordinates, embedding.options
    if (
        "subjects" in embedding.details
        and isinstance(data, Dissimilarities)
        and data.subject_labels
    ):
        pairs, subjects = subject_pairs(data), data.subject_labels
    else:
        pairs, subjects = scored_pairs(data, options, monitor.silent), []
    stretches = stretches_of(embedding, subjects) if subjects else None
    return pairs, map_distances(pairs, options.minkowski, points, stretches), subjects


def _measure(
    embedding: Embedding, data: Proximities, monitor: Monitor
) -> tuple[Json, SortedPairs, Residuals]:
    pairs, distances, subjects = _lay_out(embedding, data, monitor)
    sample = isinstance(data, Table) and not pairs.complete
    tasks: list[Callable[[], Any]] = [
        partial(violation_rate, pairs, distances, embedding.options.seed, sample=sample),
        partial(regress, pairs, model_of(embedding.options), distances),
    ]
    (rate, error), fitted = monitor.map(call, tasks)
    figures = {"stress": fitted.stress, "violation_rate": rate}
    if error is not None:
        figures["violation_rate_standard_error"] = error
    if subjects:
        figures |= {"subjects": subjects, "subject_fit": fitted.stresses}
    return figures, pairs, fitted


def _item_misfit(pairs: SortedPairs, fitted: Residuals) -> Floats:
    errors = fitted.distances - fitted.disparities
    errors *= errors
    for matrix, share, size in zip(pairs.matrices, pairs.shares, fitted.sizes, strict=True):
        errors[matrix] *= share / (size or 1.0)
    if len(pairs.weights):
        errors *= pairs.weights
    totals = pairs.item_totals(errors)
    return totals / (totals.sum() or 1.0)


def _shepard_plot(pairs: SortedPairs, fitted: Residuals) -> Json:
    shown = np.linspace(0, len(pairs) - 1, min(len(pairs), _SHEPARD_POINTS)).round().astype(int)
    shown = shown[np.lexsort((fitted.disparities[shown], pairs.values[shown]))]
    return {
        "dissimilarities": pairs.values[shown],
        "distances": fitted.distances[shown],
        "disparities": fitted.disparities[shown],
    }


def describe(
    embedding: Embedding, data: Proximities, monitor: Monitor
) -> tuple[Json, list[Notice]]:
    statistics, pairs, fitted = _measure(embedding, data, monitor)
    statistics["item_misfit"] = _item_misfit(pairs, fitted)
    # Only the methods that minimise stress have a level of measurement.
    if embedding.options.level:
        statistics["shepard"] = _shepard_plot(pairs, fitted)
    else:
        del statistics["stress"]
    if len(pairs.matrices) > 1:
        pairs = scored_pairs(data, embedding.options, monitor)
    count = data.item_count
    if len(pairs) and pairs.values[0] == pairs.values[-1]:
        if not pairs.values[0]:
            detail = "Every dissimilarity is 0, so there is nothing to map."
            raise Problem("invalid_data", detail, pointer="/data")
        message = "All dissimilarities are equal, so the map's shape says nothing about the items."
        return statistics, [Notice("all_tied", message)]
    if count < 3 or len(pairs) < _NEARLY_COMPLETE * count * (count - 1) / 2:
        return statistics, []
    centrality, reciprocity, followers = nearest_neighbor_statistics(pairs)
    statistics |= {"centrality": centrality, "reciprocity": reciprocity}
    if isinstance(data, Table) or not _suits_a_tree(centrality, embedding.coordinates):
        return statistics, []
    message = (
        f"A few items are the nearest neighbour of many (centrality {centrality:.2f}, reciprocity "
        f"{reciprocity:.2f}; points in a space of few dimensions stay under about 2). A tree or a "
        "clustering may suit these data better than this map."
    )
    hubs = [hub for hub in np.argsort(-followers, kind="stable")[:5] if followers[hub] >= 3]
    return statistics, [Notice("tree_like", message, tuple(data.labels[hub] for hub in hubs))]


def _suits_a_tree(centrality: float, points: Floats) -> bool:
    """Centrality beyond what chance gives in a space, and beyond what this map reproduces."""
    count, axes = points.shape
    if axes > _MOST_AXES_FOR_TREE or centrality <= 2 + 3 / np.sqrt(count):
        return False
    points = points / (np.abs(points).max() or 1.0)
    nearest = KDTree(points).query(points, k=2)[1][:, 1]
    return bool(centrality > 1.25 * (np.bincount(nearest) ** 2).sum() / count)
