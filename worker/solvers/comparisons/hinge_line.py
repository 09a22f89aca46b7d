"""GNMDS in one dimension."""

import numpy as np

from worker.model.arrays import Floats
from worker.model.monitor import Monitor
from worker.solvers.comparisons.design import Design
from worker.solvers.comparisons.gnmds import Solution, refine


def straightened(
    design: Design,
    penalty: float,
    leading: Solution,
    line: Floats,
    tolerance: float,
    monitor: Monitor,
) -> Solution:
    """The `leading` axis of the convex solution, or the refinement of `line` if it violates less.

    A fold has the smaller trace, so the objective itself cannot choose between them.
    """
    if not (leading.points.any() and line.any()):
        return leading
    sized = line / np.sqrt(np.abs(design.margins(line)).mean() or 1.0)
    rivals = (leading, refine(design, penalty, sized, tolerance, monitor))
    return min(rivals, key=lambda rival: design.violation_rate(rival.points))
