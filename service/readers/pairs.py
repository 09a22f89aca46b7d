"""Listed pairs, and sortings into groups, become dissimilarities."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from service.readers.given import LARGEST_NUMBER, Given, first
from service.readers.ids import dense_codes
from service.readers.naming import item_positions, row_columns
from service.readers.proximities import ROUNDING, as_dissimilarities, check_diagonal
from worker.model.arrays import Floats, Ints
from worker.model.data import Dissimilarities
from worker.model.limits import check_limit
from worker.model.pair_order import lower_first
from worker.model.wording import shown

# Counting a pair that one subject sorted costs far less than holding a row.
_SORTED_PAIRS_PER_ROW = 25


def read_pairs(given: Given) -> Dissimilarities:
    cells, labels = item_positions(given)
    values, similar = given.numbers, given.pairs_are_similarities
    pairs = lower_first(cells)
    data = Dissimilarities(
        labels=labels, values=values, pairs=pairs, **row_columns(given, len(values))
    )
    present = ~np.isnan(values) & (data.row_weights > 0)
    least = -LARGEST_NUMBER if similar else -ROUNDING * values.max(initial=0, where=present)
    if (row := first(present & ((values < least) | (values > LARGEST_NUMBER)))) is not None:
        complaint = f"holds {values[row]:g}, but a dissimilarity is from 0 to {LARGEST_NUMBER:g}."
        raise given.invalid_row(row, f"{complaint} A missing one is null or an empty cell.")
    with_itself = pairs[:, 0] == pairs[:, 1]
    diagonal = values[present & with_itself]
    if not (keep := present & ~with_itself).all():
        data = data.take(keep)
    data = replace(data, notices=check_diagonal(given, diagonal, data.values, similar))
    return as_dissimilarities(given, data, diagonal, similar)


def read_groupings(given: Given) -> Dissimilarities:
    """The share of the subjects who sorted both items that put them in different groups.

    Their number is the pair's weight, so that later sortings can be averaged in.
    """
    assert given.groups is not None
    items, labels = item_positions(given)
    items, count = items.ravel(), len(labels)
    if given.lengths is None:
        columns = row_columns(given, len(items))
        sorter, weights = columns["subjects"], columns["weights"]
    else:
        weights = row_columns(given, len(given.lengths))["weights"]
        sorter = np.repeat(np.arange(len(given.lengths)), given.lengths)
        weights = None if weights is None else weights[sorter]
    if not len(items):
        raise given.invalid("`groupings` is empty.")
    sorter = sorter.astype(np.int64)
    pointer, most = given.pointer(given.form), given.limits.rows
    check_limit(count * (count - 1) // 2, most, "pairs of sorted items", pointer)
    sorted_pairs = int((np.bincount(sorter) ** 2).sum()) // 2
    check_limit(sorted_pairs, _SORTED_PAIRS_PER_ROW * most, "pairs in all sortings", pointer)

    repeated = np.ones(len(items), dtype=bool)
    repeated[np.unique(sorter * count + items, return_index=True)[1]] = False
    if (cell := first(repeated)) is not None:
        complaint = f"has one subject sort {shown(labels[items[cell]])} a second time."
        raise given.invalid_row(given.row_of_id(cell), complaint)
    weights = np.ones(len(items)) if weights is None else weights
    subject_weights = np.zeros(sorter.max() + 1)
    subject_weights[sorter] = weights
    if (cell := first(subject_weights[sorter] != weights)) is not None:
        raise given.invalid_row(cell, "has another weight than the rest of its subject's rows.")

    groups = dense_codes(sorter * len(given.groups.names) + given.groups.codes)
    together = _shared(groups, items, weights, count)
    both = _shared(sorter, items, weights, count)
    parted = np.maximum(both - together, 0) / np.where(both > 0, both, 1)
    data = Dissimilarities(labels=labels, values=parted, weights=both)
    return data if both.all() else data.take(both > 0)


def _shared(sets: Ints, items: Ints, weights: Floats, count: int) -> Floats:
    """For each pair, in condensed order, the weight of the sets that hold both items."""
    shape = (int(sets.max()) + 1, count)
    members = csr_array((np.ones(len(items)), (sets, items)), shape=shape)
    weighted = csr_array((weights, (sets, items)), shape=shape)
    return (members.T @ weighted).toarray()[~np.tri(count, dtype=bool)]
