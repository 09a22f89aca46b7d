"""Which way round the numbers go: similarities become dissimilarities."""

from dataclasses import replace

import numpy as np

from service.readers.given import Given
from worker.model.arrays import Floats
from worker.model.data import Dissimilarities
from worker.model.errors import Notice

ROUNDING = 1e-9
"""Differences below this share of the largest value come from arithmetic, not from the data."""


def check_diagonal(
    given: Given, diagonal: Floats, values: Floats, similar: bool
) -> tuple[Notice, ...]:
    """What items score against themselves shows data that were sent the wrong way round."""
    diagonal = diagonal[~np.isnan(diagonal)]
    if not len(diagonal) or not len(values):
        return ()
    if similar:
        if diagonal.max() >= values.min():
            return ()
        message = (
            "Every item is less similar to itself than to any other, so the diagonal was ignored. "
            "If larger numbers mean less alike, this map is inverted: send `dissimilarities`."
        )
        return (Notice("diagonal_ignored", message),)
    if not diagonal.any() or diagonal.max() <= ROUNDING * values.max():
        return ()
    if diagonal.mean() > values.mean():
        raise given.invalid(
            "Items score higher against themselves than against others, so these look like "
            "similarities. Send them as `similarities` (for CSV, `kind=similarities`). If they "
            "are dissimilarities, make the diagonal 0."
        )
    if given.symmetrize:
        return ()
    return (
        Notice("diagonal_ignored", "Items' dissimilarities to themselves, not 0, were ignored."),
    )


def as_dissimilarities(
    given: Given, data: Dissimilarities, diagonal: Floats, similar: bool
) -> Dissimilarities:
    if not len(data):
        return data
    values, order_only = data.values, False
    if similar:
        highest, top = values.max(), given.max_similarity
        ceiling = highest - ROUNDING * abs(highest)
        if top is not None and top < ceiling:
            detail = f"`max_similarity` is {top:g}, but the similarities reach {highest:g}."
            raise given.invalid(detail, "max_similarity")
        constant = len(diagonal) and np.ptp(diagonal) <= ROUNDING * np.abs(diagonal).max()
        if top is None and constant and diagonal[0] >= ceiling:
            top = diagonal.max()
        if top is None:
            # Above the highest, since a dissimilarity of 0 would call two items identical.
            top, order_only = highest + (np.ptp(values) or 1.0) / 10, True
        values = top - values
    if values.min() < 0:
        values = np.maximum(values, 0)
    return replace(data, values=values, order_only=order_only)
