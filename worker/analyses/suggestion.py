"""The questions whose answers would tell the most."""

import numpy as np

from worker.analyses.findings import Findings
from worker.catalog.analyses.growth import SuggestOptions
from worker.catalog.analyses.spec import Inquiry
from worker.catalog.methods.on_comparisons import LIKELIHOOD
from worker.methods.fitting import Fitting
from worker.model.data import Comparisons
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.model.wording import counted
from worker.solvers.comparisons.questions import informative_questions


def analyse(inquiry: Inquiry[SuggestOptions], monitor: Monitor) -> Findings:
    data, options, model = inquiry.data, inquiry.options, inquiry.map
    assert isinstance(data, Comparisons)
    if not inquiry.method.models_choices:
        # Only a model of the answers' probabilities can say how uncertain a place is.
        asked = Options(dimensions=inquiry.requested.dimensions, kernel="distance")
        model = Fitting.of(LIKELIHOOD, data, asked, monitor.silent).map
    random = np.random.default_rng([options.seed, len(data)])
    questions = informative_questions(data, model, options.count, random, monitor)
    return Findings(
        {"questions": [[model.labels[item] for item in row] for row in questions]},
        [f"Answers to these {counted(len(questions), 'question')} should help the map most."],
        "We chose the triplets whose answers would most shrink the posterior of the likelihood "
        "model, and a tenth at random.",
    )
