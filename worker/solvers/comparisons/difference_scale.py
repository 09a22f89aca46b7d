"""Maximum likelihood difference scaling (Maloney and Yang 2003).

The levels have a known order, and ψ is their scale in units of the noise. A pair of levels a < b
spans ψ(b) − ψ(a), and is called the smaller of two with probability Φ(the other's span − its own).
That is a probit regression, so it has one optimum and cannot fold.
"""

from dataclasses import dataclass

import numpy as np
import scipy.linalg
import scipy.sparse
from scipy.special import log_ndtr

from worker.model.arrays import Floats, Ints
from worker.model.monitor import Monitor
from worker.solvers.comparisons.design import Design

# Answers without a contradiction have no finite optimum. A prior on each step between neighbouring
# levels gives them one, and with this standard deviation moves an ordinary scale by about 1e-4.
_STEP_DEVIATION = 30.0
# Where the prior supplies more than this share of what is known of any contrast, the answers
# alone do not fix the scale.
_PRIOR_SHARE = 0.02
# Of the objective: twice what a Newton step is expected to gain.
_TOLERANCE = 1e-12
_MAX_ITERATIONS = 100
_MAX_HALVINGS = 30
_LOG_ROOT_TWO_PI = 0.5 * np.log(2 * np.pi)


@dataclass(frozen=True, eq=False)
class Scale:
    points: Floats
    """(items, 1), with the first level at 0."""
    log_likelihood: float
    iterations: int
    converged: bool
    rank: int = 1


class Regression:
    """The probit regression of a design. `levels` gives each item's place in the order, from 0.

    A weight of `unit` counts as one answer. The unknowns are ψ of every level but the first.
    """

    def __init__(self, design: Design, levels: Ints, unit: float = 1.0) -> None:
        self._levels, self._counts = levels, design.weights / unit
        ends = np.sort(levels[design.pairs], axis=1)
        columns = np.hstack([ends[design.near_pair], ends[design.far_pair]]).ravel()
        signs = np.tile([1.0, -1.0, -1.0, 1.0], len(design))
        starts = 4 * np.arange(len(design) + 1)
        self._contrasts = scipy.sparse.csr_array(
            (signs, columns, starts), shape=(len(design), len(levels))
        )[:, 1:]
        self._to_steps = np.eye(len(levels) - 1) - np.eye(len(levels) - 1, k=-1)
        self._prior = self._to_steps.T @ self._to_steps / _STEP_DEVIATION**2

    def fit(self, monitor: Monitor, start: Floats | None = None) -> Scale:
        """Newton's method, from zero or from the points of a similar scale."""
        values = np.zeros(len(self._prior)) if start is None else self._values_of(start)
        objective, converged, iterations = self._objective(values), False, 0
        while not converged and iterations < _MAX_ITERATIONS:
            pulls, information = self._derivatives(values)
            gradient = self._contrasts.T @ (self._counts * pulls) - self._prior @ values
            step = np.linalg.solve(information, gradient)
            converged = bool(gradient @ step <= _TOLERANCE * objective)
            for _ in range(_MAX_HALVINGS):
                if (reached := self._objective(values + step)) <= objective or converged:
                    values, objective = values + step, reached
                    break
                step /= 2
            iterations += 1
            if monitor.expired:
                break
        log_likelihood = float(self._counts @ log_ndtr(self._contrasts @ values))
        return Scale(self._by_item(values)[:, None], log_likelihood, iterations, converged)

    def log_losses(self, points: Floats) -> Floats:
        """Per comparison, −log of the probability that the scale gives its answer."""
        return -log_ndtr(self._contrasts @ self._values_of(points))

    def standard_errors(self, points: Floats) -> Floats:
        """Per item, if every answer is independent of the others."""
        information = self._derivatives(self._values_of(points))[1]
        return self._by_item(np.sqrt(np.diag(np.linalg.inv(information))))

    def clustered_errors(
        self, points: Floats, places: Ints, subjects: Ints, counts: Floats
    ) -> Floats:
        """Per item, from how subjects differ: the sandwich estimate, for the population's scale.

        Row r is `counts[r]` answers of `subjects[r]` to the design's comparison `places[r]`.
        """
        pulls, information = self._derivatives(self._values_of(points))
        codes, subjects = np.unique(subjects, return_inverse=True)
        by_subject = scipy.sparse.csr_array(
            (counts * pulls[places], (subjects, places)), shape=(len(codes), len(pulls))
        )
        influences = np.linalg.solve(information, (by_subject @ self._contrasts).toarray().T)
        return self._by_item(np.sqrt(len(codes) * influences.var(axis=1, ddof=1)))

    def is_determined(self, points: Floats) -> bool:
        """Whether the answers fix the scale, or the prior had to."""
        information = self._derivatives(self._values_of(points))[1]
        shares = scipy.linalg.eigvalsh(self._prior, information)
        return bool(shares[-1] < _PRIOR_SHARE)

    def _objective(self, values: Floats) -> float:
        loss = -self._counts @ log_ndtr(self._contrasts @ values)
        return float(loss + values @ self._prior @ values / 2)

    def _derivatives(self, values: Floats) -> tuple[Floats, Floats]:
        """Per comparison the slope of log Φ, and the objective's Hessian."""
        margins = self._contrasts @ values
        pulls = np.exp(-(margins**2) / 2 - _LOG_ROOT_TWO_PI - log_ndtr(margins))
        weighted = self._contrasts * (self._counts * pulls * (pulls + margins))[:, None]
        return pulls, (self._contrasts.T @ weighted).toarray() + self._prior

    def _values_of(self, points: Floats) -> Floats:
        in_order = points[np.argsort(self._levels), 0]
        return in_order[1:] - in_order[0]

    def _by_item(self, values: Floats) -> Floats:
        return np.append(0.0, values)[self._levels]
