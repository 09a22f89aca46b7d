"""Other people's files, posted as they are, give the figures that others found in them."""

import csv

import pytest

from tests.readers.loading import load

BRAY = {"distance": "braycurtis"}
SIMILAR = {"kind": "similarities"}


@pytest.mark.parametrize(
    ("name", "query", "stress"),
    [
        ("ekman_similarities", SIMILAR, 0.0231025),
        ("ekman_similarities", SIMILAR | {"method": "metric"}, 0.1311993),
        ("morse", {}, 0.1807088),
        ("morse_asymmetric", {"kind": "dissimilarities", "symmetrize": "mean"}, 0.190624),
        ("nations_similarities", SIMILAR, 0.1850199),
        ("dune_table", BRAY, 0.1183186),
        ("varespec_table", BRAY, 0.1000211),
        ("varespec_table", BRAY | {"transform": "sqrt,wisconsin"}, 0.1825658),
    ],
)
def test_stress(service, real_data, name, query, stress):
    result = service.result((real_data / f"{name}.csv").read_bytes(), **query)
    assert stress - 1e-3 < result["stress"] < stress + 1e-5


@pytest.mark.parametrize(
    ("name", "penalty", "optimum"),
    [
        ("correlation_quadruplets", 1, 265.911),
        ("us_cities", 0.1, 12.1546),
    ],
)
def test_gnmds_optimum(service, real_data, name, penalty, optimum):
    body = (real_data / f"{name}.csv").read_bytes()
    result = service.result(body, method="gnmds", **{"lambda": penalty})
    assert result["objective"] == pytest.approx(optimum, rel=1.1e-3)


@pytest.mark.parametrize(
    ("name", "items", "rows", "subjects"),
    [
        ("materials_triplets", 100, 104_692, 0),
        ("music_triplets", 400, 9107 - 17, 0),
        ("things_odd_one_out", 1854, 2 * 127_304, 264),
        ("animals_rankings", 37, 28 * 1110, 1),
        ("salmon_export", 30, 998, 11),
    ],
)
def test_every_answer_is_read(real_data, name, items, rows, subjects):
    data = load((real_data / f"{name}.csv").read_bytes())
    assert (data.item_count, len(data), len(data.subject_labels or ())) == (items, rows, subjects)


def test_a_salmon_export_puts_the_winner_nearer(real_data):
    path = real_data / "salmon_export.csv"
    data = load(path.read_bytes())
    answers = csv.DictReader(path.read_text().splitlines())
    assert [data.labels[near] for near in data.rows[:, 1]] == [
        row["winner_filename"] for row in answers if row["winner"] in (row["left"], row["right"])
    ]
