"""The pairs that a method fits, and those that a map is scored on."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csgraph

from worker.methods.on_dissimilarities.tables import table_distances
from worker.model.arrays import Floats, Ints, Label
from worker.model.data import Dissimilarities, Table
from worker.model.errors import Problem
from worker.model.limits import Limits
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.model.pair_order import condensed_positions, lower_first
from worker.solvers.graphs import adjacency, groups_of
from worker.solvers.stress.anchors import representatives
from worker.solvers.stress.ordered import (
    SortedPairs,
    average,
    condensed_pairs,
    sort_pairs,
    stack,
)

Proximities = Dissimilarities | Table
Prepared = TypeVar("Prepared")

DEFAULT_PAIRS_PER_ITEM = 100
_CANDIDATES_PER_ANCHOR = 5
_MOST_CANDIDATES = 2000
_EXACT_ITEMS = 2000
_SCORED_PAIRS = 1_000_000
_SCORED_PAIRS_PER_ITEM = 20
_FITTING, _SCORING = 1, 2

# A fit and its description need the same sorted pairs, which live as long as their data.
_prepared: WeakKeyDictionary[Proximities, dict[str, Any]] = WeakKeyDictionary()


def _once(data: Proximities, name: str, prepare: Callable[[], Prepared]) -> Prepared:
    known = _prepared.setdefault(data, {})
    if name not in known:
        known[name] = prepare()
    return known[name]


def too_large_for_all_pairs(data: Proximities) -> bool:
    return isinstance(data, Table) and data.item_count > Limits.from_environment().dense_items


def sorted_pairs(data: Proximities, monitor: Monitor) -> SortedPairs:
    """Every pair once, with repeats averaged and near-ties made equal, by ascending value.

    Of a table too large for that, a random sample.
    """

    def prepare() -> SortedPairs:
        if isinstance(data, Dissimilarities):
            return _sorted(data)
        if too_large_for_all_pairs(data):
            keys = _random_keys(data.item_count, DEFAULT_PAIRS_PER_ITEM, np.random.default_rng(0))
            return _table_pairs(data, keys, monitor)
        values = _prepared[data].pop("values", None)
        values = table_distances(data, None, monitor) if values is None else values
        return sort_pairs(data.item_count, None, values)

    return _once(data, "all", prepare)


def all_values(data: Proximities, monitor: Monitor) -> Floats | None:
    """The dissimilarities in condensed order, or None if any is missing."""
    if isinstance(data, Table):
        return _once(data, "values", lambda: table_distances(data, None, monitor))
    if data.pairs is None:
        return data.values
    values = average(data.item_count, data.pairs, data.values, data.weights)[1]
    return values if 2 * len(values) == data.item_count * (data.item_count - 1) else None


def _sorted(data: Dissimilarities) -> SortedPairs:
    if data.pairs is None:
        return sort_pairs(data.item_count, None, data.values, data.weights)
    averaged = average(data.item_count, data.pairs, data.values, data.weights)
    return sort_pairs(data.item_count, *averaged)


def subject_pairs(data: Dissimilarities, subjects: list[Label] | None = None) -> SortedPairs:
    """A matrix for each of these subjects, by default the data's own."""
    own = data.subject_labels or []

    def prepare() -> SortedPairs:
        codes = np.zeros(len(data), dtype=int) if data.subjects is None else data.subjects
        order = np.argsort(codes, kind="stable")
        bounds = codes[order].searchsorted(np.arange(1, len(own)))
        rows = dict(zip(own, np.split(order, bounds), strict=True))
        listed = replace(data, pairs=data.listed_pairs())
        parts = [listed.take(rows.get(name, order[:0])) for name in subjects or own]
        mean_weights = np.array([part.row_weights.sum() / max(len(part), 1) for part in parts])
        return stack([_sorted(part) for part in parts], mean_weights)

    return _once(data, "subjects", prepare) if subjects in (None, own) else prepare()


def fitted_pairs(data: Proximities, options: Options, monitor: Monitor) -> SortedPairs:
    """The pairs that `anchors` and `pairs_per_item` leave."""
    if not _thinned(data, options):
        return sorted_pairs(data, monitor)
    count, random = data.item_count, np.random.default_rng([options.seed, _FITTING])
    anchors = _choose_anchors(data, options.anchors or 0, random, monitor)
    if isinstance(data, Table):
        partners = np.repeat(anchors, count), np.tile(np.arange(count), len(anchors))
        keys = [_keys(count, *partners), _random_keys(count, options.pairs_per_item or 0, random)]
        return _table_pairs(data, np.concatenate(keys), monitor)
    every = sorted_pairs(data, monitor)
    chosen = random.random(len(every)) < count * (options.pairs_per_item or 0) / len(every)
    chosen |= np.isin(np.arange(count), anchors)[every.pairs].any(axis=1)
    chosen[_joining(every, chosen, random)] = True
    return every.take(np.flatnonzero(chosen))


def scored_pairs(data: Proximities, options: Options, monitor: Monitor) -> SortedPairs:
    """All pairs, or a fresh sample of a large table's where the fit did not need them all."""
    count = data.item_count
    sampled = too_large_for_all_pairs(data) or (_thinned(data, options) and count > _EXACT_ITEMS)
    if not (isinstance(data, Table) and sampled):
        return sorted_pairs(data, monitor)
    per_item = max(_SCORED_PAIRS_PER_ITEM, _SCORED_PAIRS // count)
    random = np.random.default_rng([options.seed, _SCORING])
    return _table_pairs(data, _random_keys(count, min(per_item, count), random), monitor)


def pairs_to_new_items(
    data: Proximities, new: Proximities, monitor: Monitor, references: Ints | None = None
) -> SortedPairs:
    """The new data's pairs. A table's new rows are paired with the `references`, by default all."""
    if isinstance(new, Dissimilarities):
        return _sorted(new)
    if not isinstance(data, Table):
        detail = "This map was not made from a table. Send the new items' dissimilarities."
        raise Problem("invalid_data", detail, pointer="/data/table")
    old = np.arange(data.item_count) if references is None else references
    added = np.arange(data.item_count, new.item_count)
    pairs = np.column_stack([np.tile(old, len(added)), added.repeat(len(old))]).astype(np.uint32)
    values = table_distances(new, pairs, monitor, data.item_count)
    return sort_pairs(new.item_count, pairs, values)


def _choose_anchors(
    data: Proximities, count: int, random: np.random.Generator, monitor: Monitor
) -> Ints:
    shuffled = random.permutation(data.item_count)
    candidates = np.sort(shuffled[: min(_CANDIDATES_PER_ANCHOR * count, _MOST_CANDIDATES)])
    if len(candidates) <= count:
        return shuffled[:count]
    if isinstance(data, Table):
        first, second = np.triu_indices(len(candidates), 1)
        keys = _keys(data.item_count, candidates[first], candidates[second])
        pairs = _table_pairs(data, keys, monitor)
    else:
        pairs = sorted_pairs(data, monitor)
    return candidates[representatives(pairs.among(candidates), count)]


def _thinned(data: Proximities, options: Options) -> bool:
    count, anchors, per_item = data.item_count, options.anchors or 0, options.pairs_per_item or 0
    return bool(anchors or per_item) and anchors < count - 1 and per_item < (count - 1) / 2


def _keys(count: int, first: Ints, second: Ints) -> Ints:
    pairs = lower_first(np.column_stack([first, second]))
    return condensed_positions(pairs, count)[first != second]


def _random_keys(count: int, per_item: int, random: np.random.Generator) -> Ints:
    """Random round trips through the items, so that all are connected and equally often used."""
    trips = [random.permutation(count) for _ in range(per_item)]
    keys = [_keys(count, trip, np.roll(trip, 1)) for trip in trips]
    return np.concatenate([np.empty(0, dtype=np.int64), *keys])


def _table_pairs(table: Table, keys: Ints, monitor: Monitor) -> SortedPairs:
    keys.sort()
    pairs = condensed_pairs(table.item_count, keys[np.diff(keys, prepend=-1) > 0])
    return sort_pairs(table.item_count, pairs, table_distances(table, pairs, monitor))


def _joining(pairs: SortedPairs, chosen: np.ndarray, random: np.random.Generator) -> Ints:
    """Positions of further pairs that join the chosen ones up, should they fall apart."""
    count, numbers = pairs.item_count, np.arange(len(pairs), dtype=float)
    if not groups_of(count, pairs.pairs[chosen]).any():
        return np.empty(0, dtype=int)
    order = np.argsort(random.random(len(pairs)) - chosen)
    tree = csgraph.minimum_spanning_tree(adjacency(count, pairs.pairs[order], numbers + 1))
    return order[tree.data.astype(int) - 1]
