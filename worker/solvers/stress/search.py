"""The search for the least stress: many starts race on a few items, and the best grow to all."""

from dataclasses import dataclass, replace

import numpy as np

from worker.model.arrays import Floats, Ints
from worker.model.monitor import Monitor
from worker.solvers.stress.descent import PERFECT, Descent, descend
from worker.solvers.stress.model import Model
from worker.solvers.stress.ordered import SortedPairs
from worker.solvers.stress.starts import classical_starts, guides_among, unfold

_RACE_ITEMS = 120
_RACE_PARTNERS_PER_AXIS = 20
_GROWTH = 3.5
_RACE_TOLERANCE = 1e-5
_FINALISTS = 4
_FINALIST_PAIRS = 1_000_000
"""The finalists at one size may have this many pairs between them."""
_BATCH_PAIRS = 8_000
_MOST_IN_BATCH = 25
_SAME_STRESS = 1e-4


@dataclass(frozen=True, eq=False)
class Found:
    best: Descent
    starts: int
    agreeing: int


def default_starts(data: SortedPairs) -> int:
    """Small problems have the worst local minima, and can afford the most starts."""
    pairs = len(data) * (_first_size(data, 2) / data.item_count) ** 2
    wanted = int(np.clip(300 * 780 / max(pairs, 1), 20, 300))
    return 20 if data.item_count > _RACE_ITEMS and data.complete else wanted


def go_on(data: SortedPairs, model: Model, start: Floats, monitor: Monitor) -> Found:
    """Descend from this start alone."""
    (best,) = descend(data, model, start[None], monitor, tolerance=_final_tolerance(data))
    return Found(best, 1, 1)


def search(
    data: SortedPairs, model: Model, axes: int, starts: int, seed: int, monitor: Monitor
) -> Found:
    random = np.random.default_rng(seed)
    ladder = _ladder(data, axes, random)
    field = _race(ladder[0][0], model, axes, starts, random, monitor.part(0.0, 0.3))
    stresses = np.sqrt([descent.value for descent in field])
    agreeing = int((stresses <= stresses.min() + _SAME_STRESS).sum())

    total, done = sum(len(rung) for rung, _ in ladder) or 1, 0
    for rung, known in ladder:
        field = _distinct(field)[: np.clip(_FINALIST_PAIRS // (len(rung) + 1), 1, _FINALISTS)]
        stage = monitor.part(0.3 + 0.7 * done / total, 0.3 + 0.7 * (done + len(rung)) / total)
        done += len(rung)
        if known is not None:
            field = _grown(field, rung, known, random)
        elif rung is not data:
            continue
        tolerance = _final_tolerance(data) if rung is data else _RACE_TOLERANCE
        field = _polish(rung, model, field, tolerance, stage)
    return Found(_distinct(field)[0], starts, agreeing)


def _final_tolerance(data: SortedPairs) -> float:
    return 1e-10 if len(data) <= 10_000 else 1e-7


def _first_size(data: SortedPairs, axes: int) -> int:
    """Enough items that each keeps the partners which it needs to be placed."""
    count = data.item_count
    partners = 2 * len(data) / len(data.matrices) / count
    size = max(_RACE_ITEMS, count * _RACE_PARTNERS_PER_AXIS * axes / max(partners, 1))
    return count if size > 0.8 * count else int(size)


def _ladder(
    data: SortedPairs, axes: int, random: np.random.Generator
) -> list[tuple[SortedPairs, Ints | None]]:
    """Ever larger subsets up to all items, each with the items that the one before it holds."""
    first = _first_size(data, axes)
    rungs = 0 if first == data.item_count else np.log(data.item_count / first) / np.log(_GROWTH)
    sizes = np.geomspace(first, data.item_count, int(np.ceil(rungs)) + 1).round().astype(int)
    ladder: list[tuple[SortedPairs, Ints | None]] = []
    for size in sizes[-2::-1]:
        # Anchors go first: nothing else holds the other items together.
        ordinary = data.degrees < 2 * np.median(data.degrees)
        known = np.sort(np.argsort(ordinary + random.random(data.item_count))[:size])
        ladder.append((data, known))
        data = data.among(known)
    return [(data, None), *ladder[::-1]]


def _race(
    data: SortedPairs,
    model: Model,
    axes: int,
    count: int,
    random: np.random.Generator,
    monitor: Monitor,
) -> list[Descent]:
    classical = classical_starts(data, axes, random, monitor.alone)
    size = int(np.clip(_BATCH_PAIRS // (len(data) + 1), 1, _MOST_IN_BATCH))
    firsts = range(0, count, size)
    seeds = random.integers(2**63, size=len(firsts))

    def run(batch: int) -> list[Descent]:
        if batch and monitor.expired:
            return []
        numbers = range(count)[firsts[batch] :][:size]
        starts = _starts(data, model, classical, numbers, np.random.default_rng(seeds[batch]))
        return descend(data, model, starts, monitor.alone, tolerance=_RACE_TOLERANCE, rough=True)

    batches = monitor.map(run, range(len(firsts)), "racing the starts")
    return [descent for batch in batches for descent in batch]


def _starts(
    data: SortedPairs,
    model: Model,
    classical: list[Floats],
    numbers: range,
    random: np.random.Generator,
) -> Floats:
    """The classical starts, then random ones."""
    count, axes = classical[0].shape
    starts = np.ones((len(numbers), count + model.individual * len(data.matrices), axes))
    starts[:, :count] = random.standard_normal((len(numbers), count, axes))
    oriented = model.individual or model.power != 2
    for start, number in zip(starts, numbers, strict=True):
        if number < len(classical):
            start[:count] = classical[number]
        elif oriented and number % 2:
            # The shape is often right already, and only its axes are not.
            start[:count] = classical[0] @ np.linalg.qr(random.standard_normal((axes, axes)))[0]
    return starts


def _distinct(field: list[Descent]) -> list[Descent]:
    """Best first, without those that reached the same minimum as a better one."""
    ranked = sorted(field, key=lambda descent: max(descent.value, PERFECT))
    kept = ranked[:1]
    for descent in ranked[1:]:
        if descent.value > kept[-1].value * (1 + 10 * _RACE_TOLERANCE) > 2 * PERFECT:
            kept.append(descent)
    return kept


def _grown(
    field: list[Descent], data: SortedPairs, known: Ints, random: np.random.Generator
) -> list[Descent]:
    """Put each further item amid its nearest known ones."""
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
