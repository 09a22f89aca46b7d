"""The search for the least stress: many starts race on a few items, and the best grow to all."""

from dataclasses import dataclass, replace

import numpy as np

from worker.model.arrays import Floats, Ints
from worker.model.monitor import Monitor
from worker.solvers.stress.degeneracy import twins
from worker.solvers.stress.descent import Descent, descend
from worker.solvers.stress.frozen import FrozenStress, can_freeze, suits_freezing
from worker.solvers.stress.model import Model
from worker.solvers.stress.ordered import SortedPairs
from worker.solvers.stress.race import RACE_TOLERANCE, distinct, race
from worker.solvers.stress.starts import guides_among, unfold

_FEWEST_STARTS, _MOST_STARTS = 20, 300
_PAIRS_FOR_MOST_STARTS = 780
_RACE_ITEMS, _FROZEN_RACE_ITEMS = 120, 1000
_RACE_PARTNERS_PER_AXIS = 20
_GROWTH = 4
_FINALISTS = 4
_FINALIST_PAIRS = 1_000_000
_FROZEN_FINALIST_PAIRS = 100_000
"""The finalists may have so many pairs between them. Frozen stress has already told most apart."""
_SAME_STRESS = 1e-4

_Rung = tuple[SortedPairs, Ints | None]
"""A subset, and those of its items that the rung below holds."""


@dataclass(frozen=True, eq=False)
class Found:
    best: Descent
    points: Floats
    starts: int
    """That finished."""
    agreeing: int
    items_compared: int
    """On how many items the starts competed."""


def default_starts(data: SortedPairs) -> int:
    """Small problems have the worst local minima, and can afford the most starts.

    The very smallest have too few minima to need them.
    """
    work = len(data) + (len(data.matrices) - 1) * data.item_count
    affordable = _MOST_STARTS * _PAIRS_FOR_MOST_STARTS // max(work, 1)
    return int(np.clip(min(affordable, data.item_count**2), _FEWEST_STARTS, _MOST_STARTS))


def go_on(data: SortedPairs, model: Model, start: Floats, monitor: Monitor) -> Found:
    """Descend from this start alone."""
    best = _finish(data, model, [Descent(start, np.inf, 0, False)], monitor)
    return Found(best, best.parameters[: data.item_count], 1, 1, data.item_count)


def search(
    data: SortedPairs, model: Model, axes: int, starts: int, seed: int, monitor: Monitor
) -> Found:
    random = np.random.default_rng(seed)
    (first, _), *higher = _ladder(data, model, axes, random)
    racing = 0.3 if higher else 0.8
    field = race(first, model, axes, starts, random, monitor.part(0.0, racing))
    stresses = np.sqrt([descent.value for descent in field])
    finished, agreeing = len(field), int((stresses <= stresses.min() + _SAME_STRESS).sum())

    for rung, known in higher:
        frozen = can_freeze(rung, model, axes)
        field = _finalists(field, rung, _FINALIST_PAIRS * (10 if frozen else 1))
        field = _grown(field, rung, known, random)
        monitor.progress(racing + 0.3 * len(rung) / len(data), "adding items")
        if frozen and not monitor.expired:
            field = _relocated(rung, model, field, monitor.silent)
        elif rung is not data:
            field = _polish(rung, model, field, RACE_TOLERANCE, monitor.silent)
    if can_freeze(data, model, axes):
        field = _finalists(field, data, _FROZEN_FINALIST_PAIRS)
    elif not higher:
        field = _finalists(field, data, _FINALIST_PAIRS)
    best = _finish(data, model, field, monitor.part(0.6 if higher else racing, 1.0))
    return Found(best, best.parameters[: data.item_count], finished, agreeing, first.item_count)


def _ladder(data: SortedPairs, model: Model, axes: int, random: np.random.Generator) -> list[_Rung]:
    """Ever larger subsets, from one in which each item has just enough partners, to all items."""
    count = data.item_count
    partners = max(2 * len(data) / len(data.matrices) / count, 1)
    least = _FROZEN_RACE_ITEMS if suits_freezing(data, model, axes) else _RACE_ITEMS
    first = max(least, count * _RACE_PARTNERS_PER_AXIS * axes / partners)
    steps = 0 if first > 0.8 * count else int(np.ceil(np.log(count / first) / np.log(_GROWTH)))
    ladder: list[_Rung] = []
    for size in np.geomspace(count, first, steps + 1)[1:].astype(int):
        # Anchors go first: nothing else holds the other items together.
        ordinary = data.degrees < 2 * np.median(data.degrees)
        known = np.sort(np.argsort(ordinary + random.random(data.item_count))[:size])
        ladder.append((data, known))
        data = data.among(known)
    return [(data, None), *ladder[::-1]]


def _relocated(
    data: SortedPairs, model: Model, field: list[Descent], monitor: Monitor
) -> list[Descent]:
    frozen = FrozenStress(data, model)
    pilot = frozen.learn(field[0].parameters)

    def improve(earlier: Descent) -> Descent:
        settled = pilot if earlier is field[0] else frozen.descend(earlier.parameters)
        found = frozen.relocate(settled, monitor)
        return replace(found, iterations=earlier.iterations + found.iterations)

    return monitor.map(improve, field)


def _finalists(field: list[Descent], data: SortedPairs, pair_budget: int) -> list[Descent]:
    count = np.clip(pair_budget // (len(data) + 1), 1, _FINALISTS)
    return distinct(field, 10 * RACE_TOLERANCE)[:count]


def _grown(
    field: list[Descent], data: SortedPairs, known: Ints | None, random: np.random.Generator
) -> list[Descent]:
    """Put each further item amid its nearest known ones."""
    assert known is not None
    guides = guides_among(data.pooled(), known)
    grown = []
    for descent in field:
        points, stretches = np.split(descent.parameters, [len(known)])
        points = unfold(points[guides].mean(axis=1), random)
        grown.append(replace(descent, parameters=np.vstack([points, stretches])))
    return grown


def _polish(
    data: SortedPairs, model: Model, field: list[Descent], tolerance: float, monitor: Monitor
) -> list[Descent]:
    own = monitor if len(field) == 1 else monitor.alone

    def run(earlier: Descent) -> Descent:
        (descent,) = descend(data, model, earlier.parameters[None], own, tolerance=tolerance)
        return replace(descent, iterations=earlier.iterations + descent.iterations)

    return monitor.map(run, field, "polishing")


def _finish(data: SortedPairs, model: Model, field: list[Descent], monitor: Monitor) -> Descent:
    """The best of the field once polished. Twins start together, so they move as one."""
    rows = np.arange(len(field[0].parameters))
    if (firsts := twins(data)) is not None:
        rows[: data.item_count] = firsts
    field = [replace(descent, parameters=descent.parameters[rows]) for descent in field]
    # Small problems can afford more digits.
    tolerance = float(np.clip(len(data) * 1e-13, 1e-10, 1e-7))
    best = distinct(_polish(data, model, field, tolerance, monitor), 0.0)[0]
    return replace(best, parameters=best.parameters[rows])
