"""Small jobs that between them compile every kernel of these methods."""

from collections.abc import Mapping

import numpy as np

from worker.methods.on_dissimilarities.scoring import describe
from worker.methods.recipe import Recipe
from worker.model.data import Dissimilarities, Table
from worker.model.monitor import Monitor
from worker.model.options import Options

_ITEMS = 160
"""Enough for frozen stress, and for a city-block map to be grown from a subset."""


def run_every_kernel(recipes: Mapping[str, Recipe], monitor: Monitor) -> None:
    rows = np.random.default_rng(0).random((_ITEMS, 3))
    table = Table(labels=list(range(_ITEMS)), values=rows, distance="euclidean")
    for method, power in (("shepard_kruskal", 2.0), ("metric", 1.0), ("isomap", 2.0)):
        options = Options(starts=1, minkowski=power)
        describe(recipes[method].fit(table, options, monitor, None), table, monitor)
    pairs = np.array([[0, 1], [0, 2], [1, 2]] * 2, dtype=np.int32)
    repeated = Dissimilarities(labels=[0, 1, 2], pairs=pairs, values=rows[:6, 0], features=rows[:3])
    for method in ("probabilistic", "feature_mapping"):
        recipes[method].fit(repeated, Options(starts=1, lambda_=0.1), monitor, None)
