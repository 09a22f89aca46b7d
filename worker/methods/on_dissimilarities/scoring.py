"""How well a map fits dissimilarities, computed from its coordinates alone."""

from dataclasses import dataclass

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
from worker.model.errors import Notice
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.solvers.stress.model import Model, Residuals, residuals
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


@dataclass(frozen=True, eq=False)
class _Comparison:
    """A map laid against data."""

    pairs: SortedPairs
    fitted: Residuals
    subjects: list[Label] | None
    sampled: bool

    def figures(self, seed: int) -> Json:
        rate, error = violation_rate(self.pairs, self.fitted.distances, seed, sample=self.sampled)
        figures: Json = {"stress": self.fitted.stress, "violation_rate": rate}
        if error is not None:
            figures["violation_rate_standard_error"] = error
        if self.subjects:
            figures |= {"subjects": self.subjects, "subject_fit": self.fitted.stresses}
        return figures

    def item_misfit(self) -> Floats:
        errors = self.fitted.distances - self.fitted.disparities
        for matrix, size in zip(self.pairs.matrices, self.fitted.sizes, strict=True):
            errors[matrix] /= np.sqrt(size) or 1.0
        errors *= errors
        if len(self.pairs.weights):
            errors *= self.pairs.weights
        totals = self.pairs.item_totals(errors)
        return totals / (totals.sum() or 1.0)

    def shepard(self) -> Json:
        count = len(self.pairs)
        shown = np.linspace(0, count - 1, min(count, _SHEPARD_POINTS)).round().astype(int)
        shown = shown[np.lexsort((self.fitted.disparities[shown], self.pairs.values[shown]))]
        return {
            "dissimilarities": self.pairs.values[shown],
            "distances": self.fitted.distances[shown],
            "disparities": self.fitted.disparities[shown],
        }


def _compare(
    embedding: Embedding, data: Proximities, monitor: Monitor, by_subject: bool = False
) -> _Comparison:
    subjects = stretches = None
    by_subject |= "subjects" in embedding.details
    if by_subject and isinstance(data, Dissimilarities) and data.subject_labels:
        pairs, subjects = subject_pairs(data), data.subject_labels
        stretches = stretches_of(embedding, subjects)
    else:
        pairs = scored_pairs(data, embedding.options, monitor)
    fitted = residuals(pairs, model_of(embedding.options), embedding.coordinates, stretches)
    return _Comparison(pairs, fitted, subjects, isinstance(data, Table) and not pairs.complete)


def stress_of(embedding: Embedding, data: Proximities, monitor: Monitor) -> float:
    """Stress-1 at the map's own level, tie rule and power, on any data over its items."""
    return _compare(embedding, data, monitor).fitted.stress


def score(
    embedding: Embedding, data: Proximities, monitor: Monitor, *, by_subject: bool = False
) -> Json:
    """`stress` and `violation_rate`; with several matrices, also each subject's stress."""
    return _compare(embedding, data, monitor, by_subject).figures(embedding.options.seed)


def describe(
    embedding: Embedding, data: Proximities, monitor: Monitor
) -> tuple[Json, list[Notice]]:
    comparison = _compare(embedding, data, monitor)
    statistics = comparison.figures(embedding.options.seed)
    statistics["item_misfit"] = comparison.item_misfit()
    # Only the methods that minimise stress have a level of measurement.
    if embedding.options.level:
        statistics["shepard"] = comparison.shepard()
    else:
        del statistics["stress"]
    count = data.item_count
    pairs = (
        scored_pairs(data, embedding.options, monitor) if comparison.subjects else comparison.pairs
    )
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
