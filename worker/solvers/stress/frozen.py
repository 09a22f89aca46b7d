"""A fast stand-in for stress, with which to search among the local minima of a large matrix.

With the transform frozen, each pair asks only for a distance between two bounds, which are equal
unless ties are primary. That needs no order, so it runs along the rows of square float32 matrices
by SIMD, some twenty times faster than stress itself.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from worker.model.arrays import Floats, Ints, Mask
from worker.model.monitor import Monitor
from worker.solvers import lbfgs
from worker.solvers.compiled import inlined, kernel
from worker.solvers.stress.descent import Descent
from worker.solvers.stress.model import Model, residuals
from worker.solvers.stress.ordered import SortedPairs

ROUGH = 2e-4
_TOLERANCE = 1e-5
_ITEMS = range(64, 6001)
"""Fewer can afford stress itself; more take too much memory."""
_AXES = range(2, 17)
_LEAST_DENSITY = 0.05
_LEARNING_ROUNDS = 2
_RELOCATION_ROUNDS = 4
_WORTH_MOVING = 1e-3
_MAX_ITERATIONS = 150
_WORK_PER_DESCENT = 4e9
"""A descent cannot be interrupted, so a large one is cut short."""
_RELOCATION_STEPS = 6
_OVERRELAXATION = 1.6
_UNBOUNDED = 1e30


def can_freeze(data: SortedPairs, model: Model, axes: int) -> bool:
    return data.item_count in _ITEMS and suits_freezing(data, model, axes)


def suits_freezing(data: SortedPairs, model: Model, axes: int) -> bool:
    """Whether a subset of a suitable size could be frozen."""
    dense = 2 * len(data) >= _LEAST_DENSITY * data.item_count**2
    return (
        dense
        and len(data.matrices) == 1
        and model.power == 2
        and not model.individual
        and axes in _AXES
    )


class FrozenStress:
    def __init__(self, data: SortedPairs, model: Model) -> None:
        count = data.item_count
        self._data, self._model = data, model
        low = np.zeros((count, count), dtype=np.float32)
        high = np.full((count, count), _UNBOUNDED, dtype=np.float32)
        weights = np.zeros((count if len(data.weights) else 0, count), dtype=np.float32)
        self._bounds = low, high, weights
        self._mobility = 1 / np.where(data.degrees > 0, data.degrees, np.inf)
        self._size = 1.0

    def learn(self, points: Floats) -> Descent:
        """Fit this map and the transform by turns, then leave the transform frozen."""
        points = points - points.mean(axis=0)
        points /= np.sqrt(points.var(axis=0).sum()) or 1.0
        for _ in range(_LEARNING_ROUNDS if self._model.transform != "ratio" else 1):
            self._freeze(points)
            points = self.descend(points, ROUGH).parameters
        self._freeze(points)
        return self.descend(points)

    def _freeze(self, points: Floats) -> None:
        data, fitted = self._data, residuals(self._data, self._model, points)
        # At a minimum of stress-1, distances settle on disparities / (1 − stress²).
        kept, disparities = 1 - fitted.stress**2 or 1.0, fitted.disparities
        disparities /= kept
        _scatter_bounds(data.pairs, data.tied, disparities, data.weights, *self._bounds)
        self._size = float(fitted.sizes[0] / kept) or 1.0

    def descend(self, start: Floats, tolerance: float = _TOLERANCE) -> Descent:
        """The value is close to stress²."""
        by_axis = np.array(start.T, order="C")
        state = lbfgs.allocate(by_axis.size, history=5)
        state.preconditioner.reshape(by_axis.shape)[:] = self._mobility
        iterations = int(
            np.clip(_WORK_PER_DESCENT / (len(start) * start.size), 10, _MAX_ITERATIONS)
        )
        _descend(*self._bounds, state, by_axis, *_buffers(by_axis), tolerance, iterations)
        outcome = lbfgs.outcome(state)
        return Descent(by_axis.T, outcome.value / self._size, outcome.iterations, False)

    def relocate(self, found: Descent, monitor: Monitor) -> Descent:
        """Move items to better hollows, across ridges that no descent crosses, and settle again."""
        random = np.random.default_rng(0)
        for _ in range(_RELOCATION_ROUNDS):
            if monitor.expired or (places := self._better_places(found.parameters, random)) is None:
                break
            settled = self.descend(places)
            if settled.value >= found.value:
                break
            found = replace(settled, iterations=found.iterations + settled.iterations)
        return found

    def _better_places(self, points: Floats, random: np.random.Generator) -> Floats | None:
        """Let every item descend alone from other sides of the map. None if none gains."""
        places = np.array(points.T, order="C")
        fixed, scratch, gradient, costs = _buffers(places)
        fixed[:] = places
        _pull(*self._bounds, places, fixed, scratch, gradient, costs)
        lowest, moved = costs * (1 - _WORTH_MOVING), False
        centre = places.mean(axis=1, keepdims=True)
        turn = np.linalg.qr(random.standard_normal((len(places), len(places))))[0]
        turned = turn @ (places - centre)
        for trial in (2 * centre - places, centre + turned, centre - turned):
            for step in range(_RELOCATION_STEPS + 1):
                if step:
                    trial -= 0.5 * _OVERRELAXATION * self._mobility * gradient
                _pull(*self._bounds, trial, fixed, scratch, gradient, costs)
            better = costs < lowest
            places[:, better], lowest[better] = trial[:, better], costs[better]
            moved |= bool(better.any())
        return places.T if moved else None


def _buffers(by_axis: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    count = by_axis.shape[1]
    fixed, scratch = np.empty(by_axis.shape, np.float32), np.empty(count, np.float32)
    return fixed, scratch, np.empty_like(by_axis), np.empty(count)


@kernel
def _scatter_bounds(
    pairs: Ints,
    tied: Mask,
    disparities: Floats,
    weights: Floats,
    low: Floats,
    high: Floats,
    weight_matrix: Floats,
) -> None:
    start, least, most = 0, np.inf, 0.0
    for end in range(1, len(pairs) + 1):
        least, most = min(least, disparities[end - 1]), max(most, disparities[end - 1])
        if tied[end]:
            continue
        for pair in range(start, end):
            first, second = pairs[pair, 0], pairs[pair, 1]
            low[first, second] = low[second, first] = least
            high[first, second] = high[second, first] = most
            if len(weights):
                weight_matrix[first, second] = weight_matrix[second, first] = weights[pair]
        start, least, most = end, np.inf, 0.0


@inlined
def _strain(square: float, low: float, high: float, weight: Any) -> tuple[float, float]:
    """A pair's weighted squared error, and its weighted error per unit of distance."""
    distance = np.sqrt(square + np.float32(1e-20))
    target = distance if distance > low else low
    error = distance - (target if target < high else high)
    return weight * error * error, weight * error / distance


@kernel
def _pull(
    low: Floats,
    high: Floats,
    weights: Floats,
    places: Floats,
    fixed: Floats,
    scratch: Floats,
    gradient: Floats,
    costs: Floats,
) -> None:
    """Each item's cost and its gradient, were it at its place and all others `fixed`."""
    axes, count = places.shape
    zero, one = np.float32(0.0), np.float32(1.0)
    for item in range(count):
        cost = zero
        if axes == 2:
            x, y = np.float32(places[0, item]), np.float32(places[1, item])
            along_x = along_y = zero
            for other in range(count):
                dx, dy = x - fixed[0, other], y - fixed[1, other]
                weight = weights[item, other] if len(weights) else one
                loss, slope = _strain(
                    dx * dx + dy * dy, low[item, other], high[item, other], weight
                )
                cost += loss
                along_x += slope * dx
                along_y += slope * dy
            gradient[0, item], gradient[1, item] = 2 * along_x, 2 * along_y
        else:
            for axis in range(axes):
                x = np.float32(places[axis, item])
                for other in range(count):
                    dx = x - fixed[axis, other]
                    scratch[other] = dx * dx + (scratch[other] if axis else zero)
            for other in range(count):
                weight = weights[item, other] if len(weights) else one
                loss, slope = _strain(scratch[other], low[item, other], high[item, other], weight)
                cost += loss
                scratch[other] = slope
            for axis in range(axes):
                x, along = np.float32(places[axis, item]), zero
                for other in range(count):
                    along += scratch[other] * (x - fixed[axis, other])
                gradient[axis, item] = 2 * along
        costs[item] = cost


@kernel
def _descend(
    low: Floats,
    high: Floats,
    weights: Floats,
    state: lbfgs.State,
    places: Floats,
    fixed: Floats,
    scratch: Floats,
    gradient: Floats,
    costs: Floats,
    tolerance: float,
    max_iterations: int,
) -> None:
    x, flat_gradient = places.reshape(-1), gradient.reshape(-1)
    going = True
    while going:
        for axis in range(places.shape[0]):
            for item in range(places.shape[1]):
                fixed[axis, item] = places[axis, item]
        _pull(low, high, weights, places, fixed, scratch, gradient, costs)
        value = 0.0
        for cost in costs:
            value += 0.5 * cost
        going = lbfgs.step(state, x, value, flat_gradient, tolerance, max_iterations)
