"""Pairs of items: the lower one first, and all of them in SciPy's condensed order."""

import numpy as np

from worker.model.arrays import Ints


def lower_first(pairs: Ints) -> Ints:
    return np.column_stack([np.minimum(*pairs.T), np.maximum(*pairs.T)])


def condensed_positions(pairs: Ints, count: int) -> Ints:
    """Where each pair of `count` items stands. Its lower item must come first."""
    low, high = pairs[:, 0].astype(np.int64), pairs[:, 1]
    return low * (2 * count - low - 3) // 2 + high - 1


def pair_at(position: int, count: int) -> tuple[int, int]:
    """The two items at this position of a condensed matrix."""
    ends = np.cumsum(np.arange(count - 1, 0, -1))
    row = int(np.searchsorted(ends, position, side="right"))
    return row, int(count - (ends[row] - position))
