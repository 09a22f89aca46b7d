"""A table's transforms, and the distances between its rows."""

import numpy as np

from worker.model.arrays import Floats, Ints
from worker.solvers.compiled import kernel

_SQUARES, _ABSOLUTE, _LARGEST, _RELATIVE, _UNEQUAL = range(5)
_ACCUMULATIONS = {
    "euclidean": _SQUARES,
    "cosine": _SQUARES,
    "correlation": _SQUARES,
    "cityblock": _ABSOLUTE,
    "braycurtis": _ABSOLUTE,
    "jaccard": _ABSOLUTE,
    "chebyshev": _LARGEST,
    "canberra": _RELATIVE,
    "hamming": _UNEQUAL,
}
_ROUNDING = 1e-14


@np.errstate(all="ignore")
def transformed(table: Floats, name: str, known_rows: int) -> Floats:
    """Apply one transform. Where it is undefined the row gets NaN.

    Column statistics come from the first `known_rows`, so that new rows do not move old ones.
    """
    known = table[:known_rows]
    if name == "sqrt":
        return np.sqrt(table)
    if name == "log1p":
        return np.log1p(table)
    if name == "standardize":
        extent = _nonzero(np.abs(known).max(axis=0))
        spread = (known / extent).std(axis=0, ddof=min(1, len(known) - 1))
        varying = spread > _ROUNDING
        return np.where(varying, (table - known.mean(axis=0)) / extent / spread, 0.0)
    if name == "wisconsin":
        table = table / _nonzero(known.max(axis=0))
    shares = np.where(table < 0, np.nan, table) / table.sum(axis=1, keepdims=True)
    return np.sqrt(shares) if name == "hellinger" else shares


def _nonzero(divisors: Floats) -> Floats:
    return np.where(divisors == 0, 1.0, divisors)


class RowDistances:
    """Distances between any rows of a table, as SciPy defines them."""

    def __init__(self, table: Floats, distance: str) -> None:
        self._distance = distance
        # A power of two rescales exactly, and keeps squares from overflowing.
        self._unit = 2.0 ** np.frexp(np.abs(table).max(initial=0.0))[1]
        rows = table / self._unit
        self.undefined = np.zeros(len(rows), dtype=bool)
        """The rows for which this distance means nothing."""
        if distance in ("braycurtis", "jaccard"):
            self.undefined = (rows < 0).any(axis=1) | ~rows.any(axis=1)
            rows = (rows != 0).astype(float) if distance == "jaccard" else rows
        elif distance in ("cosine", "correlation"):
            rows = rows / _nonzero(np.abs(rows).max(axis=1, keepdims=True))
            if distance == "correlation":
                rows -= rows.mean(axis=1, keepdims=True)
            lengths = np.linalg.norm(rows, axis=1, keepdims=True)
            self.undefined = lengths[:, 0] <= _ROUNDING
            rows /= _nonzero(lengths)
        self._rows = np.ascontiguousarray(rows)
        self._totals = rows.sum(axis=1)

    def __call__(self, pairs: Ints) -> Floats:
        distance, sums = self._distance, np.empty(len(pairs))
        _accumulate(self._rows, pairs, _ACCUMULATIONS[distance], sums)
        if distance in ("braycurtis", "jaccard"):
            totals = self._totals.take(pairs[:, 0]) + self._totals.take(pairs[:, 1])
            return sums / totals if distance == "braycurtis" else 2 * sums / (totals + sums)
        if distance == "euclidean":
            return np.sqrt(sums) * self._unit
        if distance in ("cityblock", "chebyshev"):
            return sums * self._unit
        return sums / {"hamming": self._rows.shape[1], "canberra": 1}.get(distance, 2)


@kernel
def _accumulate(rows: Floats, pairs: Ints, accumulation: int, sums: Floats) -> None:
    columns = rows.shape[1]
    for pair in range(len(pairs)):
        first, second = pairs[pair, 0], pairs[pair, 1]
        total = 0.0
        if accumulation == _SQUARES:
            for column in range(columns):
                total += (rows[first, column] - rows[second, column]) ** 2
        elif accumulation == _ABSOLUTE:
            for column in range(columns):
                total += abs(rows[first, column] - rows[second, column])
        elif accumulation == _LARGEST:
            for column in range(columns):
                total = max(total, abs(rows[first, column] - rows[second, column]))
        elif accumulation == _RELATIVE:
            for column in range(columns):
                size = abs(rows[first, column]) + abs(rows[second, column])
                total += abs(rows[first, column] - rows[second, column]) / max(size, 1e-300)
        else:
            for column in range(columns):
                total += 1.0 if rows[first, column] != rows[second, column] else 0.0
        sums[pair] = total
