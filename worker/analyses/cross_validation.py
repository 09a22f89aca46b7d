"""Training, test and control error and rank along λ (Agarwal et al. 2007, figure 4)."""

from dataclasses import replace
from functools import partial

import numpy as np

from worker.analyses.parent import Findings, Parent, too_few_refits
from worker.analyses.permutation import flipped
from worker.methods.on_comparisons import gnmds
from worker.model.arrays import Floats, Json
from worker.model.data import Comparisons
from worker.model.errors import Problem
from worker.model.monitor import Monitor
from worker.model.work import Analysis
from worker.selection import likelihood
from worker.selection.folds import Study, answer_weight, are_counts
from worker.selection.path import FoldFit, Trial, try_penalty
from worker.solvers.comparisons.gnmds import lambda_max

_PENALTIES = 12
# As shares of λ_max. The best on real data lie well inside these.
_RANGES = {"gnmds": (0.8, 0.003), "likelihood": (0.25, 1e-4)}


def cross_validation(work: Analysis, monitor: Monitor) -> Findings:
    parent, options = Parent(work), work.options
    data = parent.data
    assert isinstance(data, Comparisons)
    study = Study(data)
    folds = study.folds(options.folds, options.seed, used=options.folds)
    if len(folds) < 2:
        raise Problem("analysis_not_applicable", "There are too few questions to hold any out.")
    coins = np.random.default_rng(options.seed).random(len(data)) < 0.5
    control_folds = Study(flipped(data, coins)).split([fold.held_out for fold in folds])
    shares = np.geomspace(*_RANGES[parent.method], _PENALTIES)
    asked = options.lambdas or (lambda_max(study.design) * shares).tolist()
    penalties = sorted(set(asked), reverse=True)
    fit, dimensions = _model(parent, options.dimensions)

    path, maps = [], None
    for penalty in penalties:
        both = try_penalty(folds + control_folds, fit, penalty, maps, monitor)
        if monitor.expired:
            break
        maps = both.maps
        control = Trial(penalty, control_folds, maps[len(folds) :])
        point = Trial(penalty, folds, maps[: len(folds)]).summary()
        path.append(point | {"control_violation_rate": control.error})
        monitor.progress(len(path) / len(penalties), "cross-validating")
    if not path:
        raise too_few_refits()
    return Findings(
        {
            "options": replace(options, lambdas=penalties, dimensions=dimensions),
            "method": parent.method,
            "lambda_path": path,
            "best_lambda": min(path, key=lambda point: point["held_out_violation_rate"])["lambda"],
            "disagreement": _disagreement(study),
        }
    )


def _model(parent: Parent, dimensions: int | None) -> tuple[FoldFit, int | None]:
    """From the requested options alone, since the resolved ones have seen every test row."""
    dimensions = dimensions or parent.requested.dimensions
    if parent.method == "gnmds":
        return partial(gnmds.fit_fold, replace(parent.requested, dimensions=dimensions)), dimensions
    dimensions = min(dimensions or likelihood.FIRST_DIMENSIONS, parent.data.item_count - 1)
    kernel = parent.requested.kernel or "distance"
    return partial(likelihood.fit_fold, kernel, dimensions), dimensions


def _disagreement(study: Study) -> Json:
    """Over all pairs of answers to one question that come from different subjects."""
    data = study.data
    weights = data.row_weights / answer_weight(data.row_weights)
    says_first = (study.design.near_pair < study.design.far_pair)[study.places]

    def pairs_within(groups: np.ndarray) -> Floats:
        """The ordered pairs of answers that share a group: those that differ, and all."""
        first = np.bincount(groups, weights * says_first)
        total = np.bincount(groups, weights)
        return np.array([2 * first @ (total - first), total @ total])

    if data.subjects is not None:
        own = study.questions * np.int64(data.subjects.max() + 1) + data.subjects
        same_subject = pairs_within(np.unique(own, return_inverse=True)[1])
    else:
        same_subject = np.array(
            [0, weights.sum() if are_counts(data.row_weights) else weights @ weights]
        )
    differing, pairs = (pairs_within(study.questions) - same_subject) / 2
    any_repeat = pairs > 1e-9 * (weights @ weights)
    return {"rate": differing / pairs if any_repeat else None, "pairs": pairs if any_repeat else 0}
