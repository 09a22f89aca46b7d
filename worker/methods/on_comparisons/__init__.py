"""The methods that take comparisons."""

import numpy as np

from worker.methods.on_comparisons import gnmds, likelihood, placing
from worker.methods.on_comparisons.statistics import describe
from worker.methods.recipe import Recipe
from worker.model.data import Comparisons
from worker.model.monitor import Monitor
from worker.model.options import Options

__all__ = ["RECIPES", "describe", "warm_up"]

RECIPES = {
    "gnmds": Recipe(gnmds.fit, placing.by_hinge),
    "likelihood": Recipe(likelihood.fit, placing.by_likelihood),
    "indscal": Recipe(likelihood.fit_indscal, placing.by_likelihood),
    "feature_mapping": Recipe(likelihood.fit_feature_mapping),
}


def warm_up(monitor: Monitor) -> None:
    rows = np.array([[0, 1, 2], [1, 0, 3], [3, 2, 0]], dtype=np.int32)
    data = Comparisons(labels=list(range(4)), rows=rows)
    options = Options(lambda_=0.1, solver="lowrank")
    for method in ("gnmds", "likelihood"):
        describe(RECIPES[method].fit(data, options, monitor, None), data)
