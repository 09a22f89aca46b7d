"""The analyses that set a map beside another."""

import numpy as np

from worker.catalog.analyses.examples import ANIMALS
from worker.catalog.analyses.spec import AnalysisSpec, Input, Inquiry, require
from worker.catalog.analyses.trust import FEWEST_SHARED_LABELS
from worker.catalog.fields import POINTS, figure, numbers, record
from worker.model.errors import Problem


def _check_reference(inquiry: Inquiry) -> None:
    if inquiry.work.rows is None:
        raise Problem("invalid_request", "Give either `job` or `map` to align to.", pointer="/job")
    shared, targets = inquiry.work.rows.lookup(inquiry.map.labels)
    require(shared.sum() >= FEWEST_SHARED_LABELS, "The two maps share fewer than three labels.")
    require(np.ptp(targets, axis=0).any(), "The shared items all lie on one point of that map.")


def _numbers_in_both(inquiry: Inquiry) -> int:
    """Each map is returned in as many axes as the wider has."""
    other = inquiry.work.rows
    assert other is not None
    axes = max(other.values.shape[1], inquiry.map.axes)
    return (len(other.labels) + inquiry.data.item_count) * (axes + 2)


ALIGN = AnalysisSpec(
    name="align",
    title="Alignment",
    question="How does it differ from another map?",
    module="worker.analyses.alignment",
    inputs=(Input.JOB_MAP, Input.MAP),
    check_inputs=_check_reference,
    fields={
        **POINTS,
        "reference": record("The map aligned to.", **POINTS),
        "residuals": numbers("Per label, the distance to its namesake; null if none."),
        "rms_residual": figure("In the reference's units."),
        "disparity": figure("The share of the reference's sum of squares that is left over."),
        "scale": figure("The factor applied to this map."),
    },
    view="overlay",
    example={"map": {"labels": list(ANIMALS), "coordinates": list(map(list, ANIMALS.values()))}},
    numbers_returned=_numbers_in_both,
)

SPECS = (ALIGN,)
