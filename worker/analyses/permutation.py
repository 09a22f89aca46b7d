"""The fit that structureless data of the same size and design reach."""

from dataclasses import replace

import numpy as np

from worker.analyses.parent import Findings, Parent, replicate
from worker.methods.fitting import describe, recipe_for
from worker.model.arrays import Ints
from worker.model.catalog import METHODS
from worker.model.data import Comparisons, Data, Table
from worker.model.errors import Problem
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.model.work import Analysis, Fit
from worker.solvers.comparisons.design import design_of
from worker.solvers.comparisons.gnmds import lambda_max

# The test is exact for any search, so long as the real data get the same one.
_STARTS = 4
# As a share of λ_max on shuffled answers, whose maps are then far from a point.
_PENALTY_SHARE = 0.1


def permutation(work: Analysis, monitor: Monitor) -> Findings:
    parent, seed = Parent(work), work.options.seed
    measure = "stress" if "stress" in work.result else "violation_rate"
    options = _blind_options(parent, np.random.default_rng([seed, 0, 1]))

    def misfit(data: Data) -> float:
        try:
            embedding = recipe_for(parent.method, data).fit(data, options, monitor.alone, None)
        except Problem as problem:
            if problem.code in ("lambda_too_large", "comparisons_cancel"):
                return 0.5  # The map is a point, which does as well as a coin.
            raise
        fit = Fit(method=parent.method, options=embedding.options, data=data)
        return describe(fit, embedding, monitor.alone)[measure] or 0.0

    observed = misfit(parent.data)
    outcomes, notices = replicate(
        lambda number: misfit(structureless(parent.data, np.random.default_rng([seed, number]))),
        range(work.options.replicates or 0),
        monitor,
        "shuffling",
    )
    shuffled = np.sort([outcome for outcome in outcomes if outcome is not None])
    fields = {
        "measure": measure,
        "fit_options": options.to_json(METHODS[parent.method].options),
        "observed": observed,
        "shuffled": shuffled,
        "shuffled_mean": shuffled.mean(),
        "p_value": (1 + np.count_nonzero(shuffled <= observed + 1e-12)) / (1 + len(shuffled)),
    }
    return Findings(fields, notices)


def _blind_options(parent: Parent, random: np.random.Generator) -> Options:
    """Options that were tuned to the real data would favour them over the shuffled data."""
    asked, options = parent.requested, parent.map.options
    starts = options.starts and min(options.starts, _STARTS)
    options = replace(
        options, starts=starts, metric_share=asked.metric_share, neighbors=asked.neighbors
    )
    if not isinstance(parent.data, Comparisons):
        return options
    if parent.method == "likelihood":
        kernel, dimensions = asked.kernel or "distance", asked.dimensions or 2
        options = replace(options, kernel=kernel, dimensions=dimensions)
    if asked.lambda_ is None:
        shuffled = structureless(parent.data, random)
        assert isinstance(shuffled, Comparisons)
        options = replace(options, lambda_=_PENALTY_SHARE * lambda_max(design_of(shuffled)[0]))
    return options


def structureless(data: Data, random: np.random.Generator) -> Data:
    if isinstance(data, Table):
        return replace(data, values=random.permuted(data.values, axis=0))
    if not isinstance(data, Comparisons):
        subjects = np.zeros(len(data), dtype=int) if data.subjects is None else data.subjects
        return replace(data, values=data.values[_shuffled_within(subjects, random)])
    if data.trials is None or data.rows.shape[1] == 4:
        trials = np.arange(len(data)) if data.trials is None else data.trials
        return flipped(data, random.random(trials.max() + 1)[trials] < 0.5)
    # The rows of a ranking or an odd-one-out must stay a possible answer, so the items of each
    # trial trade places, all but an anchor that every row has.
    cells, cell_of = np.unique(
        data.trials[:, None] * np.int64(data.item_count) + data.rows, return_inverse=True
    )
    trial, item = np.divmod(cells, data.item_count)
    anchors = np.bincount(cell_of[:, 0], minlength=len(cells)) == np.bincount(data.trials)[trial]
    traded = item[_shuffled_within(2 * trial + anchors, random)]
    return replace(data, rows=traded[cell_of].astype(np.int32))


def flipped(data: Comparisons, chosen: np.ndarray) -> Comparisons:
    reverse = [0, 2, 1] if data.rows.shape[1] == 3 else [2, 3, 0, 1]
    rows = np.where(chosen[:, None], data.rows[:, reverse], data.rows)
    return replace(data, rows=np.ascontiguousarray(rows))


def _shuffled_within(groups: Ints, random: np.random.Generator) -> Ints:
    """A random permutation that sends each position to one of its own group."""
    mixed, positions = random.permutation(len(groups)), np.empty(len(groups), dtype=np.intp)
    positions[np.argsort(groups, kind="stable")] = mixed[np.argsort(groups[mixed], kind="stable")]
    return positions
