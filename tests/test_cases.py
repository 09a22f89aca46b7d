"""Reference figures and awkward inputs, from the posted bytes to the result."""

import csv
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from tests.comparisons.simulation import warning_codes

ISOMAP = {"method": "isomap", "neighbors": 3, "distance": "braycurtis"}
CLASSICAL = {"method": "classical"}


@pytest.mark.parametrize(
    ("name", "query", "field", "figures"),
    [
        ("us_cities", CLASSICAL, "eigenvalues", [9582144, 1686820]),
        ("us_cities", CLASSICAL | {"correction": "cailliez"}, "additive_constant", [39.12509]),
        ("us_cities", CLASSICAL | {"correction": "lingoes"}, "shift", [70957.77]),
        ("us_cities", {"method": "constant_shift"}, "shift", [0]),
        ("morse", {"method": "constant_shift"}, "shift", [0.1135981]),
        ("morse", {"ties": "secondary"}, "stress", [0.2015948]),
        ("morse", {"method": "metric"}, "stress", [0.2999153]),
        ("dune_table", ISOMAP, "eigenvalues", [13.65756, 1.488838]),
    ],
)
def test_a_file_as_it_is_gives_its_reference(service, real_data, name, query, field, figures):
    result = service.result((real_data / f"{name}.csv").read_bytes(), **query)
    assert np.ravel(result[field])[:2] == pytest.approx(figures, rel=5e-6, abs=1e-7)


@pytest.mark.parametrize(("level", "stress"), [("ratio", 0.140455), ("ordinal", 0.085841)])
def test_helms_matrices_as_one_file_of_pairs(service, real_data, level, stress):
    lines = ["subject,a,b,dissimilarity"]
    for path in (real_data / "helm").iterdir():
        rows = list(csv.reader(path.read_text().splitlines()))[1:]
        for a, b in combinations(range(len(rows)), 2):
            lines.append(f"{path.stem},{rows[a][0]},{rows[b][0]},{rows[a][b + 1]}")
    result = service.result("\n".join(lines), level=level)
    assert (result["method"], result["stress"]) == ("indscal", pytest.approx(stress, abs=1e-6))


def test_rankings_of_animals_put_like_beside_like(service, real_data):
    result = service.result((real_data / "animals_rankings.csv").read_bytes())
    labels, distances = result["labels"], squareform(pdist(result["coordinates"]))
    nearest = dict(zip(labels, np.take(labels, distances.argsort(axis=1)[:, 1]), strict=True))
    assert (nearest["goat"], nearest["owl"]) == ("sheep", "eagle")


def test_coin_flips_expanded_into_numbered_trials_are_called_chance(service):
    random, lines = np.random.default_rng(0), ["trial,anchor,near,far"]
    for trial in range(150):
        anchor, *ranked = random.permutation(20)[:7]
        lines += [f"{trial},{anchor},{near},{far}" for near, far in combinations(ranked, 2)]
    result = service.result("\n".join(lines), dimensions=2)
    assert result["held_out_violation_rate"] == pytest.approx(0.5, abs=0.05)
    assert warning_codes(result) == ["chance_level"]


def test_catch_trials_are_left_out_of_the_rates(service):
    result = service.result({"data": {"quadruplets": [[0, 1, 0, 2], [0, 1, 1, 0]]}})
    assert result["violation_rate"] == 0
    assert "catch_trials" in warning_codes(result)


def test_a_cell_of_weight_zero_does_not_touch_the_result(service):
    def coordinates(cell):
        data = {"dissimilarities": [3, 4, 5, 5, 4, cell], "weights": [1, 1, 1, 1, 1, 0]}
        return service.result({"method": "metric", "data": data})["coordinates"]

    assert coordinates(1) == coordinates(999)


def test_gnmds_of_a_matrix_does_not_depend_on_its_units(service):
    values = pdist(np.random.default_rng(0).normal(size=(7, 3)))
    small, plain, large = (
        service.result({"method": "gnmds", "data": {"dissimilarities": (values * unit).tolist()}})
        for unit in (1e-12, 1, 1e80)
    )
    assert small["coordinates"] == plain["coordinates"] == large["coordinates"]
