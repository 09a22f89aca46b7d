"""What every method on comparisons checks before it fits, and says about held-out answers."""

from dataclasses import dataclass, field

import numpy as np

from worker.model.arrays import Json
from worker.model.data import Comparisons
from worker.model.errors import Notice, Problem
from worker.selection.folds import Fold, Study
from worker.selection.path import Trial

# Three, since the best of many settings beats chance by two too often; and folds that predict one
# another count each coincidence twice, which doubles the variance.
_STANDARD_ERRORS = 3.0 * np.sqrt(2.0)
# Fewer independent units than this could not clear that bar however well they were predicted.
_UNITS_FOR_A_TEST = 30


@dataclass(frozen=True)
class Evidence:
    """How a setting was chosen, for the result."""

    details: Json = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()


def informative_study(data: Comparisons) -> Study:
    study = Study(data)
    design = study.design
    if np.abs(design.pair_coefficients(design.weights)).max() <= 1e-12 * design.weights.max():
        raise Problem(
            "comparisons_cancel",
            "The comparisons cancel out: every pair is called nearer exactly as often as farther, "
            "so no map is better than a single point. Check the column order, or add answers.",
            pointer="/data",
        )
    return study


def own_rows(study: Study) -> list[Fold]:
    """In place of folds, where the data are too few to hold any out."""
    return [Fold(study.design, study.design, 1.0, np.zeros(len(study.data), dtype=bool))]


def evidence_of(study: Study, trial: Trial, **details: object) -> Evidence:
    if not trial.folds[0].held_out.any():
        message = (
            "There are too few distinct comparisons to hold any out, so lambda was lowered until "
            "the violations stopped falling. New answers will be violated more often than these."
        )
        return Evidence(notices=(Notice("not_cross_validated", message),))
    details["held_out_violation_rate"] = trial.error
    if _beats_chance(study, trial):
        return Evidence(details)
    message = (
        f"The map predicts held-out answers no better than chance ({trial.error:.1%} violated), "
        "so its layout may mean nothing. Check the column order, or collect more answers."
    )
    return Evidence(details, (Notice("chance_level", message),))


def _beats_chance(study: Study, trial: Trial) -> bool:
    """A sign-flip test by independent unit, since the rows of one ranking err together."""
    units, weights = study.independent_units(_UNITS_FOR_A_TEST), study.data.row_weights
    advantage = np.zeros(int(units.max()) + 1)
    for fold, fit in zip(trial.folds, trial.maps, strict=True):
        violations = study.design.violations(fit.points, tie=0.5)[study.places]
        advantage += np.bincount(units, (0.5 - violations) * weights * fold.held_out)
    return bool(advantage.sum() > _STANDARD_ERRORS * np.linalg.norm(advantage))
