"""Transforms of a table, (rows, columns) to the same. A row that allows none gets NaN."""

from dataclasses import dataclass

import numpy as np

from worker.model.arrays import Floats

ROUNDING = 1e-14
"""A spread below this share of the values' size is rounding error."""
# NumPy's hypergeometric sampler refuses larger urns.
_LARGEST_URN = 10**9


@dataclass(frozen=True)
class Context:
    """What a transform or a distance may use besides the rows."""

    known_rows: int
    """Column statistics come from this many rows, so that new rows do not move old ones."""
    pseudocount: float
    depth: int | None
    """None: the smallest total."""
    random: np.random.Generator


def nonzero(divisors: Floats) -> Floats:
    return np.where(divisors == 0, 1.0, divisors)


def unchanged(rows: Floats, _: Context) -> Floats:
    return rows


def square_root(rows: Floats, _: Context) -> Floats:
    return np.sqrt(rows)


def log1p(rows: Floats, _: Context) -> Floats:
    return np.log1p(rows)


def presence(rows: Floats, _: Context) -> Floats:
    return (rows > 0).astype(float)


def proportions(rows: Floats, _: Context) -> Floats:
    return rows / rows.sum(axis=1, keepdims=True)


def hellinger(rows: Floats, context: Context) -> Floats:
    return np.sqrt(proportions(rows, context))


def wisconsin(rows: Floats, context: Context) -> Floats:
    return proportions(rows / nonzero(rows[: context.known_rows].max(axis=0)), context)


def standardize(rows: Floats, context: Context) -> Floats:
    known = rows[: context.known_rows]
    extent = nonzero(np.abs(known).max(axis=0))
    spread = (known / extent).std(axis=0, ddof=min(1, len(known) - 1))
    return np.where(spread > ROUNDING, (rows - known.mean(axis=0)) / extent / spread, 0.0)


def centred_log_ratios(rows: Floats, context: Context) -> Floats:
    logarithms = np.log(rows + context.pseudocount)
    return logarithms - logarithms.mean(axis=1, keepdims=True)


def rarefy(rows: Floats, context: Context) -> Floats:
    """One draw of `depth` individuals from each row, without replacement."""
    counts = rows.astype(np.int64)
    totals = counts.sum(axis=1)
    depth = context.depth or int(totals[: context.known_rows].min())
    possible = (counts == rows).all(axis=1) & (depth <= totals) & (totals < _LARGEST_URN)
    drawn = np.zeros(rows.shape)
    drawn[~possible] = np.nan
    # Row by row, so that later rows do not change the draws of earlier ones.
    for row in np.flatnonzero(possible):
        present = counts[row].nonzero()[0]
        drawn[row, present] = context.random.multivariate_hypergeometric(
            counts[row, present], depth
        )
    return drawn
