"""The methods that minimise stress: Shepard-Kruskal, metric, replicated and INDSCAL."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from worker.methods.on_dissimilarities import pairing
from worker.methods.on_dissimilarities.pairing import Proximities
from worker.methods.on_dissimilarities.scoring import model_of, stretches_of
from worker.model.arrays import Floats, Json
from worker.model.data import Dissimilarities
from worker.model.embedding import Embedding
from worker.model.errors import Notice
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.solvers.axes import comparable_weights, standard_frame, with_axes
from worker.solvers.stress import anchors, placement
from worker.solvers.stress.degeneracy import has_collapsed, isolated_items, openness
from worker.solvers.stress.model import Model, conventional_scale
from worker.solvers.stress.ordered import SortedPairs
from worker.solvers.stress.search import Found, default_starts, go_on, search
from worker.solvers.stress.starts import unfold

_CURES = (0.05, 0.2, 0.5)
_OPEN_ENOUGH = 0.5
_COLLAPSED = Notice(
    "collapsed",
    "Groups of items have shrunk to points, so the stress says little. Leave `metric_share` unset "
    "or raise it, or map each group by itself.",
)
_PAIRS_FOR_A_TRANSFORM = 20
_SPARSE_SUBJECTS = Notice(
    "sparse_subjects",
    "Most subjects judged so few pairs that their own transform fits almost any map. "
    "`shepard_kruskal` pools the subjects, and will be more reliable.",
)
_PLACEMENT_REFERENCES = 2000


def shepard_kruskal(
    data: Proximities, options: Options, monitor: Monitor, start: Embedding | None
) -> Embedding:
    return _one_matrix(data, replace(options, level="ordinal"), monitor, start)


def metric(
    data: Proximities, options: Options, monitor: Monitor, start: Embedding | None
) -> Embedding:
    return _one_matrix(data, replace(options, level=options.level or "ratio"), monitor, start)


def replicated(
    data: Dissimilarities, options: Options, monitor: Monitor, start: Embedding | None
) -> Embedding:
    return _several_matrices(data, options, monitor, start, individual=False)


def indscal(
    data: Dissimilarities, options: Options, monitor: Monitor, start: Embedding | None
) -> Embedding:
    return _several_matrices(data, options, monitor, start, individual=True)


def place(embedding: Embedding, data: Proximities, new: Proximities, monitor: Monitor) -> Floats:
    options, subjects = embedding.options, embedding.details.get("subjects")
    stretches = None
    if (
        subjects
        and isinstance(data, Dissimilarities)
        and isinstance(new, Dissimilarities)
        and new.subject_labels
        and set(new.subject_labels) <= set(subjects)
    ):
        old, added = (pairing.subject_pairs(part, subjects) for part in (data, new))
        stretches = stretches_of(embedding, subjects)
    else:
        references = np.random.default_rng(0).permutation(data.item_count)[:_PLACEMENT_REFERENCES]
        old = pairing.scored_pairs(data, options, monitor)
        added = pairing.pairs_to_new_items(data, new, monitor, np.sort(references))
    model = replace(model_of(options), metric_share=options.metric_share or 0.0)
    return placement.place(old, added, model, embedding.coordinates, stretches, monitor)


def _with_affordable_pairs(
    data: Proximities, options: Options
) -> tuple[Options, tuple[Notice, ...]]:
    if options.anchors or options.pairs_per_item or not pairing.too_large_for_all_pairs(data):
        return options, ()
    per_item = pairing.DEFAULT_PAIRS_PER_ITEM
    message = (
        f"{data.item_count:,} items have too many pairs, so the map was fitted to {per_item} "
        "random pairs per item and scored on others."
    )
    return replace(options, pairs_per_item=per_item), (Notice("pairs_sampled", message),)


def _one_matrix(
    data: Proximities, options: Options, monitor: Monitor, start: Embedding | None
) -> Embedding:
    options, notices = _with_affordable_pairs(data, options)
    pairs = pairing.fitted_pairs(data, options, monitor)
    if start is None and len(isolated := isolated_items(pairs)):
        message = "These items are as far as can be from all others, so their places mean little."
        notices += (Notice("isolated_items", message, tuple(data.labels[i] for i in isolated)),)
    return _fit(data, pairs, options, monitor, start, notices)


def _several_matrices(
    data: Dissimilarities,
    options: Options,
    monitor: Monitor,
    start: Embedding | None,
    individual: bool,
) -> Embedding:
    options = replace(options, level=options.level or "ordinal")
    pairs = pairing.subject_pairs(data)
    sparse = not pairs.complete and np.median(np.diff(pairs.offsets)) < _PAIRS_FOR_A_TRANSFORM
    notices = (_SPARSE_SUBJECTS,) if sparse else ()
    embedding = _fit(data, pairs, options, monitor, start, notices, individual)
    return replace(embedding, details=embedding.details | {"subjects": data.subject_labels})


def _fit(
    data: Proximities,
    pairs: SortedPairs,
    options: Options,
    monitor: Monitor,
    start: Embedding | None,
    notices: tuple[Notice, ...],
    individual: bool = False,
) -> Embedding:
    count, dimensions = data.item_count, options.dimensions or 2
    axes = max(min(dimensions, count - 1), 1)
    model = replace(model_of(options), individual=individual)
    weighted = anchors.balanced(pairs)
    if start is None:
        options = replace(options, starts=options.starts or default_starts(pairs))

    def solve(metric_share: float, monitor: Monitor) -> Found:
        mixed = replace(model, metric_share=metric_share)
        if start is None:
            return search(weighted, mixed, axes, options.starts or 1, options.seed, monitor)
        return go_on(weighted, mixed, _warm_start(start, data, axes, individual), monitor)

    share = options.metric_share or 0.0
    found = solve(share, monitor.part(0.0, 0.9))
    if model.ordinal and has_collapsed(pairs, model, found.points):
        if options.metric_share is None and not monitor.expired:
            share, found = _cure(solve, pairs, monitor)
            notices += (_collapse_avoided(share),)
        else:
            notices += (_COLLAPSED,)

    points, details = _standardized(found.best.parameters, pairs, model, dimensions)
    return Embedding(
        labels=data.labels,
        coordinates=points,
        options=replace(options, dimensions=dimensions, starts=found.starts, metric_share=share),
        converged=found.best.converged and not monitor.expired,
        iterations=found.best.iterations,
        notices=notices,
        details=details | {"starts_agreeing": found.agreeing},
    )


def _warm_start(start: Embedding, data: Proximities, axes: int, individual: bool) -> Floats:
    points = unfold(start.coordinates, np.random.default_rng(0), axes)
    if not (individual and isinstance(data, Dissimilarities) and data.subject_labels):
        return points
    stretches = np.ones((len(data.subject_labels), axes))
    if (known := stretches_of(start, data.subject_labels)) is not None:
        # A stretch of 0 has no gradient.
        stretches[:, : known.shape[1]] = known[:, :axes].clip(0.05)
    return np.vstack([points, stretches])


def _cure(
    solve: Callable[[float, Monitor], Found], pairs: SortedPairs, monitor: Monitor
) -> tuple[float, Found]:
    """The least metric share that opens the map nearly as far as the ranks alone do."""
    monitor.progress(0.9, "curing a collapse")
    by_ranks = solve(1.0, monitor.silent)
    enough = _OPEN_ENOUGH * openness(pairs, by_ranks.points)
    for share in _CURES:
        found = solve(share, monitor.silent)
        if monitor.expired:
            break
        if openness(pairs, found.points) >= enough:
            return share, found
    return 1.0, by_ranks


def _collapse_avoided(share: float) -> Notice:
    message = (
        "By order alone, groups of items would shrink to points. To keep their inner structure, "
        f"{share:.0%} of the fit follows the ranks of the dissimilarities in proportion."
    )
    return Notice("collapse_avoided", message)


def _standardized(
    parameters: Floats, pairs: SortedPairs, model: Model, dimensions: int
) -> tuple[Floats, Json]:
    points, stretches = np.split(parameters, [pairs.item_count])
    points = points - points.mean(axis=0)
    details = {}
    if model.individual:
        points, weights = comparable_weights(points, stretches**2)
    frame = standard_frame(points, rotate=model.power == 2 and not model.individual)
    points = points @ frame
    if model.individual:
        details["subject_weights"] = 1 + with_axes(weights @ np.abs(frame) - 1, dimensions)
    return with_axes(points * conventional_scale(pairs, model, points), dimensions), details
