"""Items that belong together, and maps that heap together items which do not."""

import numpy as np

from worker.model.arrays import Floats, Ints
from worker.solvers.graphs import groups_of
from worker.solvers.stress.model import Model, distances_of, residuals
from worker.solvers.stress.ordered import SortedPairs

_SAMPLE = 20_000
_TINY_DISTANCE = 0.02
_HEAPED_SHARE = 0.1
_LOW_STRESS = 0.05
_FAITHFUL_STRESS = 0.01


def twins(data: SortedPairs) -> Ints | None:
    """A group number per item, shared by those whose dissimilarities are all the same."""
    zeros = np.flatnonzero(data.values == 0)
    if not len(zeros):
        return None
    # Equal rows have equal products with a random vector.
    marks = np.random.default_rng(0).uniform(1, 2, (len(data.matrices), data.item_count))
    signatures = np.zeros(data.item_count)
    for matrix, mark in zip(data.matrices, marks, strict=True):
        first, second = data.pairs[matrix].T
        values = data.values[matrix] * (data.weights[matrix] if len(data.weights) else 1.0)
        signatures += np.bincount(first, values * mark[second], data.item_count)
        signatures += np.bincount(second, values * mark[first], data.item_count)
    candidates = data.pairs[zeros]
    first, second = candidates.T
    same = np.isclose(signatures[first], signatures[second], rtol=1e-12, atol=0)
    same &= np.isclose(data.degrees[first], data.degrees[second], rtol=1e-12, atol=0)
    return groups_of(data.item_count, candidates[same]) if same.any() else None


def has_collapsed(data: SortedPairs, model: Model, points: Floats, metric_share: float) -> bool:
    """Whether the map owes its low stress to heaping distinct items together."""
    sample = data.thinned(_SAMPLE)
    distances = distances_of(points, sample.pairs)[sample.values > 0]
    diameter = np.linalg.norm(np.ptp(points, axis=0))
    if not len(distances) or np.mean(distances < _TINY_DISTANCE * diameter) < _HEAPED_SHARE:
        return False
    if residuals(data, Model(model.transform, model.power), points).stress > _LOW_STRESS:
        return False
    # Tight clusters far apart are no fault where the dissimilarities are those very distances.
    heaped = np.flatnonzero(distances_of(points, sample.pairs) < _TINY_DISTANCE * diameter)
    proportional = Model("ratio", model.power)
    parts = (sample, sample.take(heaped))
    return any(residuals(part, proportional, points).stress > _FAITHFUL_STRESS for part in parts)


def isolated_items(data: SortedPairs) -> Ints:
    """Items whose every dissimilarity is the largest there is: nothing says where they go."""
    if not len(data) or data.values[0] == data.values[-1]:
        return np.empty(0, dtype=int)
    below_largest = data.item_totals((data.values < data.values[-1]).astype(float))
    return np.flatnonzero((below_largest == 0) & (data.degrees > 0))
