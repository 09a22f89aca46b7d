"""Maps that maximise the penalised likelihood of the choices."""

from dataclasses import dataclass

import numpy as np

from worker.model.arrays import Floats
from worker.model.monitor import Monitor
from worker.solvers import lbfgs
from worker.solvers.comparisons.choice import choice_loss
from worker.solvers.comparisons.design import Design
from worker.solvers.comparisons.laplacian import Laplacian
from worker.solvers.comparisons.objective import Objective

TOLERANCE = 1e-7
MAX_ITERATIONS = 2000


@dataclass(frozen=True, eq=False)
class Fitted:
    points: Floats
    outcome: lbfgs.Outcome


def spectral_start(design: Design, axes: int) -> Floats:
    """Classical scaling of how often each pair was the far one, at unit mean squared radius.

    The Laplacian's diagonal is left out: on sparse data its eigenvectors sit on single items.
    """
    laplacian = Laplacian.of(design, design.weights)
    degrees = design.degrees + 0.2 * design.degrees.mean()
    first, second = design.pairs.T
    scaled = Laplacian(design, laplacian.coefficients / np.sqrt(degrees[first] * degrees[second]))
    adjacency = Laplacian(design, scaled.coefficients, shift=-scaled.diagonal())
    values, vectors = adjacency.lowest_eigenpairs(min(axes + 2, design.item_count), 1e-2)
    # An axis of zeros would stay so, its gradient being zero too.
    points = 1e-3 * np.random.default_rng(0).normal(size=(design.item_count, axes))
    found = vectors[:, :axes] * np.sqrt(np.maximum(-values[:axes], 0.0))
    points[:, : found.shape[1]] += found * np.sqrt(len(found)) / (np.linalg.norm(found) or 1.0)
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
) -> Fitted:
    points = np.array(start, order="C")
    outcome = lbfgs.minimize(
        Objective(design, choice_loss(kernel, points.shape[1]), penalty, monitor),
        points,
        monitor,
        tolerance=tolerance,
        max_iterations=MAX_ITERATIONS,
        preconditioner=inverse_curvature(design, penalty),
    )
    return Fitted(points, outcome)
