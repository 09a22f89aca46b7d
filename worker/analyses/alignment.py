"""This map moved onto another by the labels that they share."""

import numpy as np

from worker.analyses.parent import Findings, Parent
from worker.model.monitor import Monitor
from worker.model.work import Analysis
from worker.solvers.axes import with_axes
from worker.solvers.procrustes import movement


def align(work: Analysis, monitor: Monitor) -> Findings:
    own, other = Parent(work).map, work.rows
    assert other is not None
    shared, targets = other.lookup(own.labels)
    move = movement(own.coordinates[shared], targets)
    moved = move(own.coordinates)
    residuals = np.full(len(moved), np.nan)
    residuals[shared] = np.linalg.norm(moved[shared] - with_axes(targets, moved.shape[1]), axis=1)
    mean_square = np.mean(residuals[shared] ** 2)
    reference = {"labels": other.labels, "coordinates": with_axes(other.values, moved.shape[1])}
    return Findings(
        {
            "labels": own.labels,
            "coordinates": moved,
            "reference": reference,
            "residuals": residuals,
            "rms_residual": np.sqrt(mean_square),
            "disparity": mean_square / targets.var(axis=0).sum(),
            "scale": move.scale,
        }
    )
