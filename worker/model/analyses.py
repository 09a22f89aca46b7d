"""What each analysis takes, and which maps it applies to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from worker.model.data import Comparisons, Data, Table
from worker.model.options import Options, OptionSet, option
from worker.model.pair_order import condensed_positions

_FEWEST_UNITS = 5


@dataclass(frozen=True)
class AnalysisOptions(OptionSet):
    seed: int = option(int, 0, "Seed of every random choice.", minimum=0, maximum=2**32 - 1)
    time_limit: float | None = option(
        float, None, "Seconds after which what has been done so far is returned.", minimum=0.001
    )
    folds: int = option(int, 10, "Parts to split the answers into.", minimum=2, maximum=100)
    lambdas: list[float] | None = option(
        float,
        None,
        "Penalties to try. Default: 12, from λ_max down.",
        minimum=0,
        maximum=1e30,
        many=True,
    )
    dimensions: int | None = option(int, None, "Axes to use.", minimum=1, maximum=1000)
    max_dimensions: int = option(int, 6, "The most axes to try.", minimum=1, maximum=40)
    replicates: int | None = option(
        int, None, "Resamples or shuffles of the data.", minimum=19, maximum=100_000
    )
    rotate_to: str | None = option(str, None, "The property to turn the first axis to.")
    count: int = option(int, 100, "Questions to suggest.", minimum=1, maximum=10_000)


@dataclass(frozen=True)
class AnalysisKind:
    own_options: tuple[str, ...] = ()
    defaults: Mapping[str, int] = field(default_factory=dict)

    @property
    def options(self) -> tuple[str, ...]:
        return (*self.own_options, "seed", "time_limit")


ANALYSES = {
    "score": AnalysisKind(),
    "cross_validation": AnalysisKind(("folds", "lambdas", "dimensions")),
    "scree": AnalysisKind(("max_dimensions",)),
    "stability": AnalysisKind(),
    "bootstrap": AnalysisKind(("replicates",), {"replicates": 200}),
    "permutation": AnalysisKind(("replicates",), {"replicates": 99}),
    "properties": AnalysisKind(("rotate_to", "dimensions", "replicates"), {"replicates": 999}),
    "align": AnalysisKind(),
    "place": AnalysisKind(),
    "extend": AnalysisKind(),
    "suggest": AnalysisKind(("count",)),
}


def axes_carry_meaning(method: str, options: Options) -> bool:
    """Such a map may be reflected or have its axes reordered, but not be turned."""
    return method == "indscal" or options.minkowski != 2 or options.variance == "anisotropic"


def resampling_unit(data: Data) -> str | None:
    """The largest independent part of the data of which there are enough to resample."""
    if isinstance(data, Table):
        return "columns" if data.values.shape[1] >= _FEWEST_UNITS else None
    subjects = len(data.subject_labels or ())
    if isinstance(data, Comparisons):
        # A handful of subjects say less about the noise than their many answers do.
        if subjects >= 2 * _FEWEST_UNITS:
            return "subjects"
        if data.trials is not None:
            return "trials" if len(np.unique(data.trials)) >= _FEWEST_UNITS else None
        return "answers" if len(data) >= _FEWEST_UNITS else None
    if subjects >= _FEWEST_UNITS:
        return "subjects"
    if data.pairs is None:
        return None
    distinct = len(np.unique(condensed_positions(data.pairs, data.item_count)))
    return "answers" if len(data) >= 2 * distinct else None
