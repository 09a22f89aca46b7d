"""Maps that maximise the penalised likelihood of the choices."""

from dataclasses import dataclass, replace

import numpy as np

from worker.model.arrays import Floats, Mask
from worker.model.monitor import Monitor
from worker.solvers import lbfgs
from worker.solvers.axes import gram_rank, principal_rotation, with_axes
from worker.solvers.comparisons.choice import choice_loss
from worker.solvers.comparisons.design import Design
from worker.solvers.comparisons.laplacian import Laplacian
from worker.solvers.comparisons.objective import Objective

TOLERANCE = 3e-8
MAX_ITERATIONS = 2000
_LEAST_SPREAD = 0.02
# Random starts are added until this many comparisons are fitted in all.
_START_BUDGET = 120_000
_MAX_RANDOM_STARTS = 16
_RACE_TOLERANCE = 1e-5


@dataclass(frozen=True, eq=False)
class Fitted:
    points: Floats
    outcome: lbfgs.Outcome

    @property
    def rank(self) -> int:
        return gram_rank(self.points)


def spectral_start(design: Design, axes: int, monitor: Monitor) -> Floats:
    """Classical scaling of how often each pair was the far one, at unit mean squared radius.

    The Laplacian's diagonal is left out: on sparse data its eigenvectors sit on single items.
    """
    laplacian = Laplacian.of(design, design.weights, monitor)
    degrees = design.degrees + 0.2 * design.degrees.mean()
    first, second = laplacian.pairs.T
    coefficients = laplacian.coefficients / np.sqrt(degrees[first] * degrees[second])
    scaled = replace(laplacian, coefficients=coefficients)
    adjacency = replace(scaled, shift=-scaled.diagonal())
    values, vectors = adjacency.lowest_eigenpairs(min(axes + 2, design.item_count), 0.05)
    points = vectors[:, :axes] * np.sqrt(np.maximum(-values[:axes], 0.0))
    return resized(points * np.sqrt(len(points)) / (np.linalg.norm(points) or 1.0), axes)


def resized(points: Floats, axes: int) -> Floats:
    """The leading principal axes, none of them flat: a flat axis has no gradient to grow by."""
    points = with_axes(points @ principal_rotation(points), axes)
    spreads = points.std(axis=0)
    least = _LEAST_SPREAD * max(spreads[0], 1.0)
    flat = spreads < least
    points[:, flat] += least * np.random.default_rng(0).normal(size=(len(points), flat.sum()))
    return points


def inverse_curvature(design: Design, penalty: float) -> Floats:
    """Per item, as a column."""
    return 1.0 / (0.03 * design.degrees + 2.0 * penalty + 1e-3 * design.weights.min())[:, None]


def fit(
    design: Design,
    kernel: str,
    penalty: float,
    start: Floats,
    monitor: Monitor,
    tolerance: float = TOLERANCE,
    movable: Mask | None = None,
) -> Fitted:
    points = np.array(start, order="C")
    mobility = 1.0 if movable is None else movable[:, None]
    outcome = lbfgs.minimize(
        Objective(design, choice_loss(kernel, points.shape[1]), penalty, monitor),
        points,
        monitor,
        tolerance=tolerance,
        max_iterations=MAX_ITERATIONS,
        preconditioner=mobility * inverse_curvature(design, penalty),
    )
    return Fitted(points, outcome)


def best_fit(
    design: Design,
    kernel: str,
    penalty: float,
    axes: int,
    known: list[Floats],
    seed: int,
    monitor: Monitor,
) -> Fitted:
    """Race the `known` maps and as many fresh starts as the size allows; polish the winner."""
    spare = _START_BUDGET // len(design)
    starts = list(known)
    if spare or not known:
        # Items that are stuck on the wrong side of others can pass them along an extra axis.
        # Beyond the plane that is rare enough for large data to go without.
        lifted = spectral_start(design, axes + bool(spare or axes <= 2), monitor)
        starts += [lifted[:, :axes], lifted] if spare else [lifted]
    random = np.random.default_rng(seed)
    for _ in range(min(spare - len(starts), _MAX_RANDOM_STARTS)):
        starts.append(0.3 * random.normal(size=(design.item_count, axes)))
    inner = monitor.alone if len(starts) > 1 else monitor

    def run(points: Floats) -> Fitted:
        if points.shape[1] > axes:
            lifted_fit = fit(design, kernel, penalty, points, inner, 10 * _RACE_TOLERANCE)
            points = resized(lifted_fit.points, axes)
        tolerance = _RACE_TOLERANCE if len(starts) > 1 else TOLERANCE
        return fit(design, kernel, penalty, points, inner, tolerance)

    if len(starts) == 1:
        return run(starts[0])
    winner = min(monitor.map(run, starts, "trying starts"), key=lambda end: end.outcome.value)
    polished = fit(design, kernel, penalty, winner.points, monitor)
    iterations = winner.outcome.iterations + polished.outcome.iterations
    return Fitted(polished.points, polished.outcome._replace(iterations=iterations))
