import numpy as np
import pytest
from scipy.spatial.distance import pdist

from tests.dissimilarities.helpers import table
from worker.methods.on_dissimilarities.tables import table_distances
from worker.model.data import DISTANCES, TRANSFORMS
from worker.model.errors import Problem
from worker.model.monitor import Monitor

COUNTS = np.random.default_rng(0).poisson(1.5, size=(12, 21)).astype(float)


def distances(*arguments, **fields):
    return table_distances(table(*arguments, **fields), None, Monitor())


@pytest.mark.parametrize("name", DISTANCES)
def test_distances_are_scipys_at_any_scale(name):
    expected = pdist(COUNTS > 0 if name == "jaccard" else COUNTS, name)
    np.testing.assert_allclose(distances(COUNTS, name), expected)
    for unit in (1e-200, 1e200):
        scaled = distances(COUNTS * unit, name)
        np.testing.assert_allclose(scaled / scaled.max(), expected / expected.max())


@pytest.mark.parametrize("name", TRANSFORMS)
def test_transforms_apply_in_order_and_pass_over_an_empty_column(name):
    roots = np.sqrt(COUNTS)
    by_maxima = roots / roots.max(axis=0)
    expected = {
        "sqrt": COUNTS**0.25,
        "log1p": np.log(1 + roots),
        "proportions": roots / roots.sum(axis=1)[:, None],
        "hellinger": np.sqrt(roots / roots.sum(axis=1)[:, None]),
        "wisconsin": by_maxima / by_maxima.sum(axis=1)[:, None],
        "standardize": roots / roots.std(axis=0, ddof=1),
    }
    padded = np.column_stack([COUNTS, np.zeros(12)])
    np.testing.assert_allclose(distances(padded, "euclidean", "sqrt", name), pdist(expected[name]))


@pytest.mark.parametrize(
    ("row", "settings"),
    [
        ([0, 0], ["braycurtis"]),
        ([0, 0], ["cosine"]),
        ([0.1, 0.1], ["correlation"]),
        ([0, 0], ["euclidean", "proportions"]),
        ([-1, 3], ["euclidean", "sqrt"]),
        ([0, 0], ["braycurtis", "standardize"]),
    ],
)
def test_a_row_without_a_distance_is_named(row, settings):
    with pytest.raises(Problem, match='"odd"'):
        distances([row, [1, 2], [3, 4]], *settings, labels=["odd", "b", "c"])
