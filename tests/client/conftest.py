import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

import ordimap


@pytest.fixture(params=["service", "in process"])
def client(request, service):
    """Whatever holds of one place must hold of the other."""
    with ordimap.Client(service.url if request.param == "service" else None) as client:
        yield client


@pytest.fixture
def points():
    return np.random.default_rng(0).normal(size=(12, 2))


@pytest.fixture
def matrix(points):
    names = [f"item {number}" for number in range(len(points))]
    return pd.DataFrame(squareform(pdist(points)), names, names)


@pytest.fixture
def triplets(points):
    rows = np.random.default_rng(1).random((400, len(points))).argsort()[:, :3]
    near, far = np.linalg.norm(points[rows[:, 1:]] - points[rows[:, :1]], axis=2).T
    return np.where((near < far)[:, None], rows, rows[:, [0, 2, 1]])


@pytest.fixture
def sites():
    """Counts of species at sites numbered from 1, and what is known of the sites."""
    random, index = np.random.default_rng(2), pd.Index(range(1, 13), name="site")
    wet = np.arange(12) % 2
    counts = 1 + random.poisson(np.where(wet[:, None], [9, 7, 5, 1, 1, 2], [1, 2, 5, 9, 6, 2]))
    table = pd.DataFrame(counts, index, ["Poa", "Salix", "Carex", "Juncus", "Rumex", "Vicia"])
    known = {"habitat": np.where(wet, "fen", "dune"), "depth": wet + random.random(12)}
    return table, pd.DataFrame(known, index)
