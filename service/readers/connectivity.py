"""Which items can share a map: those that the data tie together."""

from dataclasses import replace

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from service.readers.ids import Ids, recode
from worker.model.arrays import Ints, Label, Mask
from worker.model.data import Comparisons, Data, Dissimilarities, Table
from worker.model.errors import Notice, Problem
from worker.model.pair_order import condensed_positions, lower_first
from worker.model.wording import listed

_LARGEST_BLOCK = 2**19
_GROUPS_LISTED = 10


def connected(data: Data, keep: str) -> Data:
    """The data without unmentioned labels and, if `keep` allows it, without smaller groups."""
    if isinstance(data, Table) or (isinstance(data, Dissimilarities) and data.pairs is None):
        return _tidied(data)
    group_of = item_groups(data)
    sizes = np.bincount(group_of)
    if len(sizes) == 1:
        return _tidied(data)
    unmentioned = sizes[group_of] == 1
    largest = group_of == sizes.argmax()
    notices = list(data.notices)
    if names := _names(data, unmentioned):
        message = f"No usable row mentions these items, so they are off the map: {listed(names)}."
        notices.append(Notice("items_unused", message, names))
    if names := _names(data, ~largest & ~unmentioned):
        if keep != "largest_component":
            raise _disconnected(data, group_of, sizes)
        message = f"Nothing ties these items to the rest, so they are off the map: {listed(names)}."
        notices.append(Notice("items_disconnected", message, names))
        data = data.take(largest[data.cells[:, 0]])
    kept = replace(
        renumbered(data, np.cumsum(largest, dtype=np.int32) - 1),
        labels=list(_names(data, largest)),
        features=None if data.features is None else data.features[largest],
        notices=tuple(notices),
    )
    return _tidied(kept)


def renumbered(
    data: Comparisons | Dissimilarities, positions: Ints
) -> Comparisons | Dissimilarities:
    """The rows with each item at its new position. The caller replaces the labels."""
    cells = recode(data.cells, positions)
    if isinstance(data, Comparisons):
        return replace(data, rows=cells)
    return replace(data, pairs=lower_first(cells))


def mentioned(data: Comparisons | Dissimilarities) -> Ints:
    return Ids(data.cells, data.labels).used()


def _names(data: Data, chosen: Mask) -> tuple[Label, ...]:
    return tuple(data.labels[position] for position in np.flatnonzero(chosen).tolist())


def item_groups(data: Comparisons | Dissimilarities) -> Ints:
    """Only a pair whose distance is judged ties its items: d(i, j) < d(k, l) says nothing of
    where i lies from k. Rows are taken in growing blocks, since the first few usually suffice."""
    cells = data.cells
    starts, ends = {2: ([0], [1]), 3: ([0, 0], [1, 2]), 4: ([0, 2], [1, 3])}[cells.shape[1]]
    count = data.item_count
    group_of = np.arange(count, dtype=np.int32)
    done, size = 0, max(1024, 4 * count)
    while count > 1 and done < len(cells):
        block = group_of[cells[done : done + size]]
        edges = block[:, starts].ravel(), block[:, ends].ravel()
        graph = coo_array((np.ones(len(edges[0])), edges), shape=(count, count))
        count, merged = connected_components(graph.tocsr(), directed=False)
        group_of = merged[group_of]
        done, size = done + size, min(2 * size, _LARGEST_BLOCK)
    return group_of


def _disconnected(data: Data, group_of: Ints, sizes: Ints) -> Problem:
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 1)]
    groups = [f"[{listed(_names(data, group_of == group))}]" for group in order[:_GROUPS_LISTED]]
    detail = (
        f"The items fall into {len(order):,} groups with no judged pair between them, so nothing "
        f"says where one lies from another: {'; '.join(groups)}"
        f"{'; …' if len(order) > _GROUPS_LISTED else ''}. Add data that join them, or set `keep` "
        "to `largest_component` to map the largest alone."
    )
    return Problem("disconnected_items", detail, pointer="/data")


def _tidied(data: Data) -> Data:
    """Without subjects who have no rows left, and condensed if every pair occurs once."""
    if isinstance(data, Table):
        return data
    if data.subjects is not None and data.subject_labels is not None:
        subjects = Ids(data.subjects, data.subject_labels).sorted()
        return replace(data, subjects=subjects.codes, subject_labels=list(subjects.names))
    count = data.item_count
    if isinstance(data, Comparisons) or data.pairs is None or 2 * len(data) != count * (count - 1):
        return data
    order = np.full(len(data), -1)
    order[condensed_positions(data.pairs, count)] = np.arange(len(data))
    return replace(data.take(order), pairs=None) if order.min() >= 0 else data
