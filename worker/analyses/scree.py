"""Fit against the number of dimensions, and how many the data support."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import isotonic_regression

from worker.analyses.parent import Findings, Parent, too_few_refits
from worker.methods.fitting import recipe_for
from worker.methods.on_dissimilarities import sorted_pairs, stress_of
from worker.model.arrays import Floats, Json
from worker.model.data import Comparisons, Dissimilarities, Table
from worker.model.embedding import Embedding
from worker.model.errors import Notice, Problem
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.model.pair_order import condensed_positions
from worker.model.work import Analysis
from worker.selection.folds import FOLDS, Study, answer_weight, deal
from worker.selection.likelihood import Search, penalty_grid
from worker.selection.path import clearly_worse
from worker.solvers.comparisons import likelihood
from worker.solvers.comparisons.choice import KERNELS, logits
from worker.solvers.comparisons.gnmds import lambda_max
from worker.solvers.stress.model import distances_of

_FOLD_STARTS = 6
# A complete matrix of this many items shows its dimensions as well as a larger one.
_MOST_ITEMS = 400


@dataclass(frozen=True, eq=False)
class _Level:
    figures: Json
    losses: Floats
    """Per held-out row, in units that do not change with the dimensions."""
    weights: Floats


def scree(work: Analysis, monitor: Monitor) -> Findings:
    parent, seed = Parent(work), work.options.seed
    data, notices = parent.data, []
    most = min(work.options.max_dimensions, data.item_count - 2)
    if isinstance(data, Comparisons):
        about, levels = _of_comparisons(data, parent.requested.kernel, most, seed, monitor)
    else:
        if data.item_count > _MOST_ITEMS and (isinstance(data, Table) or data.pairs is None):
            data = data.among(
                np.random.default_rng(seed).permutation(data.item_count) < _MOST_ITEMS
            )
            notices.append(Notice("items_sampled", f"A random {_MOST_ITEMS} items were used."))
        about, levels = _of_dissimilarities(data, parent.map.options, most, seed, monitor)
    if not levels:
        raise too_few_refits()
    best = min(levels, key=lambda level: level.losses @ level.weights)
    enough = next(one for one in levels if not clearly_worse(one.losses, best.losses, one.weights))
    fields = {
        "scree": [level.figures for level in levels],
        "suggested_dimensions": enough.figures["dimensions"],
    }
    return Findings(about | fields, notices)


def _of_comparisons(
    data: Comparisons, kernel: str | None, most: int, seed: int, monitor: Monitor
) -> tuple[Json, list[_Level]]:
    study = Study(data)
    design, folds = study.design, study.folds(FOLDS, seed)
    if not study.can_cross_validate():
        raise Problem("analysis_not_applicable", "There are too few questions to hold any out.")
    search = Search(folds, penalty_grid(lambda_max(design)), None, monitor)
    kernels, levels = [kernel] if kernel else list(KERNELS), []
    answers = design.weights / answer_weight(data.row_weights)
    for axes in range(most, 0, -1):
        candidate = search.sharpest(kernels, axes)
        kernel, trial = candidate.kernel, candidate.trial
        known = [fit.points for fit in trial.maps]
        points = likelihood.best_fit(
            design, kernel, trial.penalty, axes, known, seed, monitor.silent
        ).points
        if monitor.expired:
            break
        deviance = 2 * answers @ np.logaddexp(0, -logits(design, kernel, points))
        figures = {
            "dimensions": axes,
            "fit": design.violation_rate(points),
            "held_out_fit": trial.error,
            "bic": deviance + _free_coordinates(points) * np.log(answers.sum()),
        }
        levels.append(_Level(figures, candidate.log_losses, trial.weights))
    about = {"method": "likelihood", "measure": "violation_rate", "held_out": "answers"}
    return about, levels[::-1]


def _of_dissimilarities(
    data: Dissimilarities | Table, asked: Options, most: int, seed: int, monitor: Monitor
) -> tuple[Json, list[_Level]]:
    method = "metric" if asked.level in ("ratio", "interval") else "shepard_kruskal"
    options = Options(level=asked.level, ties=asked.ties, minkowski=asked.minkowski, seed=seed)
    pooled = _pooled(data, monitor)
    by_subject = isinstance(data, Dissimilarities) and len(data.subject_labels or ()) > 1
    if isinstance(data, Dissimilarities) and data.subjects is not None and by_subject:
        rows, fold_of = data, deal(int(data.subjects.max()) + 1, FOLDS, seed)[data.subjects]
    else:
        rows, fold_of = pooled, deal(len(pooled), FOLDS, seed)
    folds = [
        (_pooled(rows.take(fold_of != fold), monitor), _pooled(rows.take(fold_of == fold), monitor))
        for fold in np.unique(fold_of)
    ]
    precision, recipe, levels = _precision(data), recipe_for(method, pooled), []
    for axes in range(1, most + 1):
        options = replace(options, dimensions=axes)
        whole = recipe.fit(pooled, options, monitor.silent, None)
        predictions = _predictions(folds, method, replace(options, starts=_FOLD_STARTS), monitor)
        if monitor.expired:
            break
        if not by_subject:
            # One fold's few pairs would fit a monotone curve too easily.
            predictions = [np.hstack(predictions)]
        figures = {
            "dimensions": axes,
            "fit": stress_of(whole, pooled, monitor),
            "held_out_fit": np.sqrt(np.mean([_squared_stress(*part) for part in predictions])),
            "bic": precision and _lee_bic(pooled, whole, precision, monitor),
        }
        losses = np.concatenate([_rank_errors(*part) for part in predictions])
        levels.append(_Level(figures, losses, np.hstack(predictions)[2]))
        monitor.progress(axes / most, "adding dimensions")
    held_out = "subjects" if by_subject else "pairs"
    return {"method": method, "measure": "stress", "held_out": held_out}, levels


def _pooled(data: Dissimilarities | Table, monitor: Monitor) -> Dissimilarities:
    pairs = sorted_pairs(data, monitor)
    listed, weights = pairs.pairs.astype(np.int32), pairs.weights if len(pairs.weights) else None
    return Dissimilarities(labels=data.labels, values=pairs.values, pairs=listed, weights=weights)


def _predictions(
    folds: list[tuple[Dissimilarities, Dissimilarities]],
    method: str,
    options: Options,
    monitor: Monitor,
) -> list[Floats]:
    """Per fold, three rows: the held-out dissimilarities, their distances, and their weights."""

    def predict(fold: tuple[Dissimilarities, Dissimilarities]) -> Floats:
        train, test = fold
        points = recipe_for(method, train).fit(train, options, monitor.alone, None).coordinates
        distances = distances_of(points, test.listed_pairs().astype(np.uint32), options.minkowski)
        return np.array([test.values, distances, test.row_weights])

    return monitor.map(predict, folds)


def _squared_stress(values: Floats, distances: Floats, weights: Floats) -> float:
    order = np.lexsort([distances, values])
    distances, weights = distances[order] / (distances.max() or 1.0), weights[order]
    errors = distances - isotonic_regression(distances, weights=weights).x
    return float(weights @ errors**2 / (weights @ distances**2 or 1.0))


def _rank_errors(values: Floats, distances: Floats, weights: Floats) -> Floats:
    """Stress would favour many dimensions, where all distances grow alike; this does not."""
    ranks = np.searchsorted(np.sort(values), values) / len(values)
    order, errors = np.argsort(distances), np.empty(len(values))
    errors[order] = ranks[order] - isotonic_regression(ranks[order], weights=weights[order]).x
    return errors**2


def _precision(data: Dissimilarities | Table) -> float | None:
    """Lee's s: the mean over pairs of the standard deviation of their repeated judgements."""
    if isinstance(data, Table) or data.pairs is None or data.order_only:
        return None
    pair = np.unique(condensed_positions(data.pairs, data.item_count), return_inverse=True)[1]
    counts = np.bincount(pair)
    squares = np.bincount(
        pair, (data.values - (np.bincount(pair, data.values) / counts)[pair]) ** 2
    )
    repeated = counts > 1
    if not repeated.any():
        return None
    return float(np.sqrt(squares[repeated] / (counts[repeated] - 1)).mean()) or None


def _lee_bic(data: Dissimilarities, start: Embedding, precision: float, monitor: Monitor) -> float:
    """Lee (2001). The errors must be in the data's units, so this is of a ratio fit."""
    options = replace(start.options, level="ratio", metric_share=None)
    points = recipe_for("metric", data).fit(data, options, monitor.silent, start).coordinates
    distances = distances_of(points, data.listed_pairs().astype(np.uint32), options.minkowski)
    errors = (distances - data.values) / precision
    return float(errors @ errors + _free_coordinates(points) * np.log(len(data)))


def _free_coordinates(points: Floats) -> int:
    """Less those that a shift and a rotation take up."""
    items, axes = points.shape
    return items * axes - axes * (axes + 1) // 2
