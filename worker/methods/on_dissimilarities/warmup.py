"""Small jobs that between them compile every kernel of these methods."""

from collections.abc import Mapping

import numpy as np

from worker.methods.on_dissimilarities.scoring import describe
from worker.methods.recipe import Recipe
from worker.model.data import Dissimilarities, Table
from worker.model.monitor import Monitor
from worker.model.options import Options

# Too many items to race at once, so that a map is grown from a subset.
_ITEMS = 160


def run_every_kernel(recipes: Mapping[str, Recipe], monitor: Monitor) -> None:
    rows = np.random.default_rng(0).random((_ITEMS, 3))
    table = Table(labels=list(range(_ITEMS)), values=rows, distance="euclidean")
    for method in ("shepard_kruskal", "isomap"):
        describe(recipes[method].fit(table, Options(starts=1), monitor, None), table, monitor)
    pairs = np.array([[0, 1], [0, 2], [1, 2]] * 2, dtype=np.int32)
    repeated = Dissimilarities(labels=[0, 1, 2], pairs=pairs, values=1 + rows[:6, 0])
    recipes["probabilistic"].fit(repeated, Options(starts=1), monitor, None)
