"""This map moved onto another by the labels that they share."""

import numpy as np

from worker.analyses.findings import Findings
from worker.catalog.analyses.spec import Inquiry
from worker.model.monitor import Monitor
from worker.model.wording import percent
from worker.solvers.axes import with_axes
from worker.solvers.procrustes import movement


def analyse(inquiry: Inquiry, monitor: Monitor) -> Findings:
    own, other = inquiry.map, inquiry.work.rows
    assert other is not None
    shared, targets = other.lookup(own.labels)
    move = movement(own.coordinates[shared], targets)
    moved = move(own.coordinates)
    residuals = np.full(len(moved), np.nan)
    residuals[shared] = np.linalg.norm(moved[shared] - with_axes(targets, moved.shape[1]), axis=1)
    mean_square = np.mean(residuals[shared] ** 2)
    reference = {"labels": other.labels, "coordinates": with_axes(other.values, moved.shape[1])}
    disparity, count = mean_square / targets.var(axis=0).sum(), np.count_nonzero(shared)
    fields = {
        "labels": own.labels,
        "coordinates": moved,
        "reference": reference,
        "residuals": residuals,
        "rms_residual": np.sqrt(mean_square),
        "disparity": disparity,
        "scale": move.scale,
    }
    summary = [
        f"Turned, moved and scaled by {move.scale:.3g}, this map leaves {percent(disparity)} of "
        "the other's sum of squares unexplained.",
        f"The {count:,} shared items lie {np.sqrt(mean_square):.3g} from their namesakes (RMS).",
    ]
    procedure = (
        f"We aligned the two maps on their {count:,} shared items by a least-squares Procrustes "
        "transform: a shift, a rotation or reflection, and one scale."
    )
    return Findings(fields, summary, procedure)
