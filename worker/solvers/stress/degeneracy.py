"""Items that belong together, and maps that heap together items which do not."""

import numpy as np

from worker.model.arrays import Floats, Ints
from worker.solvers.graphs import groups_of
from worker.solvers.stress.model import Model, distances_of, residuals
from worker.solvers.stress.ordered import SortedPairs

_SAMPLE = 20_000
_TINY_DISTANCE = 0.01
_HEAPED_SHARE = 0.1
_FEWEST_PAIRS = 3
_FAITHFUL_STRESS = 0.01


def twins(data: SortedPairs) -> Ints | None:
    """Per item, the first one whose dissimilarities are all the same. None if each is unique."""
    if not len(data) or data.values[data.offsets[:-1].clip(max=len(data) - 1)].all():
        return None
    # Equal rows have equal products with a random vector.
    marks = np.random.default_rng(0).uniform(1, 2, (len(data.matrices), data.item_count))
    signatures = np.zeros(data.item_count)
    for matrix, mark in zip(data.matrices, marks, strict=True):
        first, second = data.pairs[matrix].T
        values = data.values[matrix] * (data.weights[matrix] if len(data.weights) else 1.0)
        signatures += np.bincount(first, values * mark[second], data.item_count)
        signatures += np.bincount(second, values * mark[first], data.item_count)
    candidates = data.pairs[data.values == 0]
    first, second = candidates.T
    same = np.isclose(signatures[first], signatures[second], rtol=1e-12, atol=0)
    same &= np.isclose(data.degrees[first], data.degrees[second], rtol=1e-12, atol=0)
    if not same.any():
        return None
    groups = groups_of(data.item_count, candidates[same])
    return np.unique(groups, return_index=True)[1][groups]


def has_collapsed(data: SortedPairs, model: Model, points: Floats) -> bool:
    """Whether the map has lowered its stress by heaping distinct items together."""
    # On a line, near neighbours are common anyway.
    tiny = _TINY_DISTANCE if points.shape[1] > 1 else _TINY_DISTANCE / 2
    if openness(data, points) >= tiny:
        return False
    # Tight clusters far apart are no fault where the dissimilarities are those very distances.
    sample = data.thinned(_SAMPLE)
    heaped = sample.take(np.flatnonzero(_shares_of_diameter(sample, points) < tiny))
    proportional = Model("ratio", model.power)
    stresses = (residuals(part, proportional, points).stress for part in (sample, heaped))
    return any(stress > _FAITHFUL_STRESS for stress in stresses)


def openness(data: SortedPairs, points: Floats) -> float:
    """How far apart near items are: a low quantile of the distances, as a share of the diameter."""
    sample = data.thinned(_SAMPLE)
    shares = _shares_of_diameter(sample, points)[sample.values > 0]
    place = int(_HEAPED_SHARE * len(shares))
    return float(np.partition(shares, place)[place]) if len(shares) > _FEWEST_PAIRS else 1.0


def _shares_of_diameter(data: SortedPairs, points: Floats) -> Floats:
    # The item farthest from the centre is at one end of the diameter, or nearly so.
    end = points[np.linalg.norm(points - points.mean(axis=0), axis=1).argmax()]
    return distances_of(points, data.pairs) / (np.linalg.norm(points - end, axis=1).max() or 1.0)


def isolated_items(data: SortedPairs) -> Ints:
    """Items whose every dissimilarity is the largest there is: nothing says where they go."""
    if not len(data) or data.values[0] == data.values[-1]:
        return np.empty(0, dtype=int)
    below_largest = data.item_totals((data.values < data.values[-1]).astype(float))
    return np.flatnonzero((below_largest == 0) & (data.degrees > 0))
