"""A 95% region for each item, from maps of resampled data."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.special import fdtri

from worker.analyses.findings import Findings
from worker.analyses.refitting import few_judgements, refit
from worker.analyses.replicates import completed, run_each
from worker.catalog.analyses.spec import Inquiry
from worker.catalog.analyses.trust import MOST_REGION_AXES, BootstrapOptions
from worker.catalog.methods.on_comparisons import LIKELIHOOD
from worker.catalog.methods.on_dissimilarities import SHEPARD_KRUSKAL
from worker.methods.fitting import Fitting
from worker.model.arrays import Floats
from worker.model.data import Comparisons, Data, Table
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.model.sufficiency import resampling_unit
from worker.model.work import Plan
from worker.selection.folds import are_counts
from worker.solvers.procrustes import movement

_LEVEL = 0.95
# A region reaches over two standard deviations, so it takes in a known offset at this share.
_BIAS_SHARE = 0.3
_FEWEST_UNITS_PER_ITEM = 5
_MOST_STORED_NUMBERS = 2 * 10**8

Resample = Callable[[np.random.Generator], Data]


def plan(inquiry: Inquiry[BootstrapOptions], monitor: Monitor) -> Plan:
    points, units = inquiry.map.coordinates, _resampler(inquiry.data)[1]
    # Axes of zeros that only pad the map would leave no covariance to invert.
    axes = min(int(points.any(axis=0).sum()), MOST_REGION_AXES, units - 2)
    count = min(inquiry.options.replicates, _MOST_STORED_NUMBERS // (len(points) * axes))
    return Plan(count, {"axes": axes})


def run(inquiry: Inquiry, plan: Plan, numbers: range, monitor: Monitor) -> list[Floats | None]:
    points, resample = inquiry.map.coordinates, _resampler(inquiry.data)[0]

    def refitted(number: int) -> Floats:
        data = resample(np.random.default_rng([inquiry.options.seed, number]))
        coordinates = refit(inquiry, data, points, monitor.alone).map.coordinates
        return movement(coordinates, points)(coordinates)[:, : plan.shared["axes"]].copy()

    return run_each(refitted, numbers, monitor, "resampling")


def combine(inquiry: Inquiry, plan: Plan, outcomes: list, monitor: Monitor) -> Findings:
    points, axes, unit = inquiry.map.coordinates, plan.shared["axes"], resampling_unit(inquiry.data)
    _, units, units_per_item = _resampler(inquiry.data)
    maps, notices = completed(outcomes, axes + 2)
    bias = _bias(inquiry, monitor)[:, :axes]
    errors = np.stack(list(maps.values()), axis=1) - points[:, None, :axes]
    done = errors.shape[1]
    # About the map itself rather than the replicates' mean, so that a bias widens the region.
    covariances = errors.transpose(0, 2, 1) @ errors / done * units / (units - 1)
    covariances += _BIAS_SHARE * bias[:, :, None] * bias[:, None, :]
    freedom = max(1 / (1 / (units - 1) + 1 / done), axes)
    fields = {
        "labels": inquiry.map.labels,
        "coordinates": points[:, :axes],
        "resampled": unit,
        "replicates": done,
        "covariances": covariances,
        "radius": _hotelling_radius(axes, freedom),
        "plane_radius": _hotelling_radius(min(axes, 2), freedom),
    }
    message = (
        f"These items occur in fewer than {_FEWEST_UNITS_PER_ITEM} {unit}, so resampling cannot "
        "show how uncertain they are. Do not trust their regions."
    )
    notices += few_judgements(inquiry.map.labels, units_per_item < _FEWEST_UNITS_PER_ITEM, message)
    summary = [f"Each item has a 95% region, from {done:,} bootstrap resamples of the {unit}."]
    procedure = (
        f"We drew {done:,} bootstrap resamples of the {unit}, fitted each from the map, and "
        "aligned it by a similarity transform. Each item's 95% region is Hotelling's ellipse."
    )
    return Findings(fields, summary, procedure, notices)


def _bias(inquiry: Inquiry, monitor: Monitor) -> Floats:
    """How far each item lies from its place in a model that lacks this one's systematic error.

    No resample shows that error: the hinge shrinks a map unevenly, and a monotone curve per
    subject bends it however many subjects there are.
    """
    points, options = inquiry.map.coordinates, inquiry.map.options
    of_comparisons = isinstance(inquiry.data, Comparisons)
    if of_comparisons and inquiry.method.every_axis:
        method = LIKELIHOOD
    elif not of_comparisons and inquiry.map.subjects and options.is_ordinal:
        method = SHEPARD_KRUSKAL
    else:
        return np.zeros_like(points)
    axes = min(points.shape[1], MOST_REGION_AXES, len(points) - 1)
    asked = Options(dimensions=axes, ties=options.ties)
    reference = Fitting.of(method, inquiry.data, asked, monitor).map.coordinates
    return movement(reference, points)(reference) - points


def _hotelling_radius(axes: int, freedom: float) -> float:
    """A covariance from few subjects or replicates is itself uncertain, which widens the region."""
    left = freedom - axes + 1
    return float(np.sqrt(axes * freedom / left * fdtri(axes, left, _LEVEL)))


def _resampler(data: Data) -> tuple[Resample, int, Floats]:
    """A function that draws the units with replacement; their number, in all and per item."""
    if isinstance(data, Table):
        table, width = data, data.values.shape[1]

        def redraw_columns(random: np.random.Generator) -> Data:
            values = np.ascontiguousarray(table.values[:, random.integers(width, size=width)])
            return replace(table, values=values, columns=None)

        return redraw_columns, width, np.full(len(table), float(width))

    weights, unit = data.row_weights, resampling_unit(data)
    groups = {"subjects": data.subjects, "trials": getattr(data, "trials", None)}.get(unit or "")
    unit_of = np.arange(len(data)) if groups is None else np.unique(groups, return_inverse=True)[1]
    # A row of weight 3 stands for three answers, each drawn by itself.
    counted = groups is None and isinstance(data, Comparisons) and are_counts(weights)
    sizes = weights if counted else np.ones(unit_of.max() + 1)
    units = int(sizes.sum())

    def redraw_rows(random: np.random.Generator) -> Data:
        drawn = weights * (random.multinomial(units, sizes / units) / sizes)[unit_of]
        return replace(data, weights=drawn).take(drawn > 0)

    meetings = np.unique(unit_of[:, None] * np.int64(data.item_count) + data.cells)
    judge, item = np.divmod(meetings, data.item_count)
    return redraw_rows, units, np.bincount(item, sizes[judge], data.item_count).astype(float)
