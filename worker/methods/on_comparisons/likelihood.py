"""The methods that fit the probability of each choice."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.linalg import qr

from worker.methods.on_comparisons.evidence import (
    Evidence,
    evidence_of,
    informative_study,
    own_rows,
)
from worker.model.arrays import Floats, Json
from worker.model.data import Comparisons
from worker.model.embedding import Embedding
from worker.model.errors import Problem
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.selection.folds import FOLDS, Fold, Study, answer_weight
from worker.selection.likelihood import (
    FOLD_TOLERANCE,
    VANISHED,
    Candidate,
    Search,
    fit_fold,
    penalty_grid,
)
from worker.selection.path import walk
from worker.solvers.axes import standard_frame, standardize
from worker.solvers.comparisons import featured, individual, likelihood
from worker.solvers.comparisons.choice import KERNELS
from worker.solvers.comparisons.gnmds import lambda_max
from worker.solvers.features import FeatureBasis

_ROTATIONS = 4


def fit(
    data: Comparisons, options: Options, monitor: Monitor, start: Embedding | None
) -> Embedding:
    fitted, options, evidence = _pooled(informative_study(data), options, monitor, start)
    return _embedding(data, standardize(fitted.points), options, fitted, evidence)


def fit_indscal(
    data: Comparisons, options: Options, monitor: Monitor, start: Embedding | None
) -> Embedding:
    options = replace(options, kernel="distance", dimensions=options.dimensions or 2)
    pooled, options, evidence = _pooled(
        informative_study(data), options, monitor.part(0.0, 0.4), start
    )
    # The pooled map may lie at any angle to the axes that subjects weight.
    random, axes = np.random.default_rng(options.seed), pooled.points.shape[1]
    count = (options.starts or _ROTATIONS) if start is None else 1
    turns = [np.eye(axes)] + [qr(random.normal(size=(axes, axes)))[0] for _ in range(count - 1)]
    # The prior on the subjects' weights is worth so many answers, whatever one of those weighs.
    unit = answer_weight(data.row_weights)
    copies = individual.Copies.of(replace(data, weights=data.row_weights / unit))
    penalty = (options.lambda_ or 0.0) / unit
    ends = monitor.part(0.4, 1.0).map(
        lambda turn: individual.fit(copies, penalty, pooled.points @ turn, monitor.alone),
        turns,
        "weighting the axes",
    )
    fitted, weights = min(ends, key=lambda end: end[0].outcome.value)
    centred = fitted.points - fitted.points.mean(axis=0)
    frame = standard_frame(centred, rotate=False)
    coordinates, weights = centred @ frame, weights @ np.abs(frame)
    details = {
        "objective": unit * fitted.outcome.value,
        "subjects": data.subject_labels,
        "subject_weights": weights,
        "subject_fit": copies.violation_rates(coordinates, weights),
    }
    options = replace(options, starts=count, level="ordinal")
    # The held-out figures are the pooled model's, not this one's.
    return _embedding(data, coordinates, options, fitted, Evidence(details, evidence.notices))


def fit_feature_mapping(
    data: Comparisons, options: Options, monitor: Monitor, start: Embedding | None
) -> Embedding:
    assert data.features is not None
    study, features = informative_study(data), FeatureBasis.of(data.features)
    axes, penalty, evidence = options.dimensions or 2, options.lambda_, Evidence()

    def fit_to(
        fold: Fold, penalty: float, start: likelihood.Fitted | None, monitor: Monitor
    ) -> likelihood.Fitted:
        points = (
            likelihood.spectral_start(fold.train, axes, monitor) if start is None else start.points
        )
        points = likelihood.resized(points, axes)
        return featured.fit(fold.train, features, penalty, points, monitor, FOLD_TOLERANCE)

    if penalty is None:
        # The aim is to place items that were never judged, so whole items are held out.
        folds = study.item_folds(FOLDS, options.seed) if study.can_cross_validate() else []
        grid = penalty_grid(lambda_max(study.design) * features.singular_values[0] ** 2, 4)
        best, _ = walk(folds or own_rows(study), fit_to, grid, monitor.part(0.0, 0.9))
        penalty, evidence = best.penalty, evidence_of(study, best)
    if start is None:
        lifted = likelihood.spectral_start(study.design, axes + 1, monitor)
        points = featured.fit(
            study.design, features, penalty, lifted, monitor, FOLD_TOLERANCE
        ).points
    else:
        points = start.coordinates
    fitted = featured.fit(
        study.design, features, penalty, likelihood.resized(points, axes), monitor
    )
    coordinates = standardize(fitted.points)
    details = evidence.details | {"feature_map": features.feature_map(coordinates)}
    options = replace(options, lambda_=penalty, dimensions=axes)
    return _embedding(data, coordinates, options, fitted, replace(evidence, details=details))


def _pooled(
    study: Study, options: Options, monitor: Monitor, start: Embedding | None
) -> tuple[likelihood.Fitted, Options, Evidence]:
    """One map for everybody, with whatever the options leave open chosen first."""
    kernel, dimensions, penalty = options.kernel, options.dimensions, options.lambda_
    evidence = Evidence()
    known = [] if start is None else [start.coordinates]
    if kernel is None or dimensions is None or penalty is None:
        choosing, monitor = monitor.part(0.0, 0.9), monitor.part(0.9, 1.0)
        if study.can_cross_validate():
            grid = penalty_grid(lambda_max(study.design))
            search = Search(study.folds(FOLDS, options.seed), grid, penalty, choosing)
            chosen = search.choose([kernel] if kernel else list(KERNELS), dimensions)
            kernel, dimensions, best = chosen.kernel, chosen.dimensions, chosen.trial
            candidates = [_summary(candidate) for candidate in search.candidates.values()]
            evidence = evidence_of(study, best, candidates=candidates)
            penalty, known = best.penalty, [fit.points for fit in best.maps]
        else:
            kernel, dimensions = kernel or "distance", dimensions or 2
            if penalty is None:
                grid = penalty_grid(lambda_max(study.design), patience=4)
                best, _ = walk(
                    own_rows(study), partial(fit_fold, kernel, dimensions), grid, choosing
                )
                penalty, known, evidence = (
                    best.penalty,
                    [best.maps[0].points],
                    evidence_of(study, best),
                )
    elif known:
        return likelihood.fit(study.design, kernel, penalty, known[0], monitor), options, evidence
    fitted = likelihood.best_fit(
        study.design, kernel, penalty, dimensions, known, options.seed, monitor
    )
    return fitted, replace(options, kernel=kernel, dimensions=dimensions, lambda_=penalty), evidence


def _summary(candidate: Candidate) -> Json:
    return {
        "kernel": candidate.kernel,
        "dimensions": candidate.dimensions,
        "lambda": candidate.trial.penalty,
        "held_out_violation_rate": candidate.trial.error,
        "held_out_log_loss": candidate.log_loss,
    }


def _embedding(
    data: Comparisons,
    coordinates: Floats,
    options: Options,
    fitted: likelihood.Fitted,
    evidence: Evidence,
) -> Embedding:
    if np.abs(coordinates).max() < VANISHED:
        detail = (
            f"At lambda = {options.lambda_:g} the best map is a single point. Choose a smaller "
            "lambda, or leave it out to have it cross-validated."
        )
        raise Problem("lambda_too_large", detail, pointer="/options/lambda")
    return Embedding(
        labels=data.labels,
        coordinates=coordinates,
        options=options,
        converged=fitted.outcome.converged,
        iterations=fitted.outcome.iterations,
        notices=evidence.notices,
        details={"lambda": options.lambda_, "objective": fitted.outcome.value, **evidence.details},
    )
