"""Figures that depend only on the order of the dissimilarities."""

import numpy as np

from worker.model.arrays import Floats, Ints, Mask
from worker.solvers.compiled import kernel
from worker.solvers.stress.ordered import SortedPairs, sort_with_order

_EXACT_PAIRS = 2_000_000
_SAMPLE = 400_000


def violation_rate(
    data: SortedPairs, distances: Floats, seed: int, *, sample: bool = False
) -> tuple[float | None, float | None]:
    """Among unequal dissimilarities of one matrix, the share whose distances are not in order.

    Returns it with its standard error, which is None for an exact count. `sample` says that the
    pairs are themselves a sample.
    """
    if sample or np.diff(data.offsets).max() > _EXACT_PAIRS:
        return _sampled_rate(data, distances, np.random.default_rng(seed))
    unequal = ordered = 0
    for matrix in data.matrices:
        runs = np.cumsum(~data.tied[matrix], dtype=np.int32)
        if len(runs):
            unequal += (len(runs) ** 2 - int((np.bincount(runs) ** 2).sum())) // 2
            order, ascending = sort_with_order(distances[matrix])
            tree = np.zeros((runs[-1] >> 6) + 2, dtype=np.int32)
            ordered += _count_ordered(
                runs.take(order), ascending, tree, np.zeros((len(tree), 64), dtype=np.int32)
            )
    return (1 - ordered / unequal if unequal else None), None


def _sampled_rate(
    data: SortedPairs, distances: Floats, random: np.random.Generator
) -> tuple[float | None, float | None]:
    """Draw evenly from the unequal couples, however few they are."""
    bounds = np.flatnonzero(~data.tied)
    starts, sizes = bounds[:-1], np.diff(bounds)
    firsts = data.offsets[data.offsets.searchsorted(starts, side="right") - 1]
    couples = np.cumsum(sizes * (starts - firsts))
    if not couples[-1]:
        return None, None
    runs = couples.searchsorted(np.sort(random.integers(couples[-1], size=_SAMPLE)), side="right")
    smaller = random.integers(firsts[runs], starts[runs])
    larger = starts[runs] + random.integers(sizes[runs])
    rate = float(np.mean(distances[smaller] >= distances[larger]))
    return rate, float(np.sqrt(rate * (1 - rate) / _SAMPLE))


@kernel
def _count_ordered(runs: Ints, ascending: Floats, tree: Ints, leaves: Ints) -> int:
    """Couples in which both the run and the distance rise, by a Fenwick tree over the runs.

    Its lowest six levels are rows of running counts, which SIMD updates at once.
    """
    ordered = entered = 0
    for pair in range(len(runs)):
        while ascending[entered] < ascending[pair]:
            row, place = runs[entered] >> 6, runs[entered] & 63
            for column in range(leaves.shape[1]):
                leaves[row, column] += column > place
            node = row + 1
            while node < len(tree):
                tree[node] += 1
                node += node & -node
            entered += 1
        node = runs[pair] >> 6
        ordered += leaves[node, runs[pair] & 63]
        while node > 0:
            ordered += tree[node]
            node &= node - 1
    return ordered


def nearest_neighbor_statistics(data: SortedPairs) -> tuple[float, float, Floats]:
    """Tversky and Hutchinson's centrality and reciprocity, and each item's followers.

    Centrality is the mean square of how many items have an item as their nearest; reciprocity is
    an item's mean rank among its nearest neighbour's neighbours. Both are averaged over all ways
    of breaking ties.
    """
    nearer, in_run, followers = np.zeros((3, data.item_count))
    variance, ranks = _follow_nearest(data.pairs, data.tied, nearer, in_run, followers)
    centrality = float(followers @ followers + variance) / data.item_count
    return centrality, ranks / data.item_count, followers


@kernel
def _follow_nearest(
    pairs: Ints, tied: Mask, nearer: Floats, in_run: Floats, followers: Floats
) -> tuple[float, float]:
    variance = ranks = 0.0
    start, waiting = 0, len(nearer)
    for end in range(1, len(pairs) + 1):
        in_run[pairs[end - 1, 0]] += 1.0
        in_run[pairs[end - 1, 1]] += 1.0
        if tied[end]:
            continue
        for pair in range(start, end):
            for side in range(2):
                item, neighbor = pairs[pair, side], pairs[pair, 1 - side]
                if nearer[item] == 0.0:
                    chance = 1.0 / in_run[item]
                    followers[neighbor] += chance
                    variance += chance * (1.0 - chance)
                    ranks += chance * (nearer[neighbor] + 0.5 * (in_run[neighbor] + 1.0))
        for pair in range(start, end):
            for side in range(2):
                item = pairs[pair, side]
                waiting -= nearer[item] == 0.0
                nearer[item] += in_run[item]
                in_run[item] = 0.0
        if waiting == 0:
            break
        start = end
    return variance, ranks
