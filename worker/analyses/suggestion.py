"""The questions whose answers would tell the most."""

import numpy as np

from worker.analyses.parent import Findings, Parent
from worker.methods.fitting import recipe_for
from worker.model.data import Comparisons
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.model.work import Analysis
from worker.solvers.comparisons.questions import informative_questions


def suggest(work: Analysis, monitor: Monitor) -> Findings:
    parent, options = Parent(work), work.options
    assert isinstance(parent.data, Comparisons)
    model = parent.map
    if parent.method != "likelihood":
        # Only a model of the answers' probabilities can say how uncertain a place is.
        asked = Options(dimensions=parent.requested.dimensions, kernel="distance")
        model = recipe_for("likelihood", parent.data).fit(parent.data, asked, monitor.silent, None)
    questions = informative_questions(
        parent.data,
        model,
        options.count,
        np.random.default_rng([options.seed, len(parent.data)]),
        monitor,
    )
    return Findings({"questions": [[model.labels[item] for item in row] for row in questions]})
