"""Later data must meet the map's own items and subjects, and count for what they are worth."""

from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.spatial import procrustes
from scipy.spatial.distance import pdist, squareform

from tests.comparisons.simulation import simulate, warning_codes

POINTS = np.random.default_rng(1).normal(size=(9, 2))
PAIRS = list(combinations(range(9), 2))
STRETCHES = np.array([[1, 0.2], [0.2, 1], [1, 1], [2, 0.7]])
MATRICES = [pdist(POINTS * stretch).tolist() for stretch in STRETCHES]


def test_one_more_sorter_counts_as_one(study):
    sides = POINTS @ np.random.default_rng(2).normal(size=(2, 21)) > 0.2
    sortings = [[np.flatnonzero(s).tolist(), np.flatnonzero(~s).tolist()] for s in sides.T]
    _, ask = study({"method": "classical", "data": {"groupings": sortings[:20]}})
    extended = ask("extend", {"data": {"groupings": sortings[20:]}})
    whole, _ = study({"method": "classical", "data": {"groupings": sortings}})
    assert pdist(extended["coordinates"]) == pytest.approx(pdist(whole["coordinates"]))


def test_an_unnamed_matrix_is_a_further_subject(study):
    _, ask = study({"data": {"matrices": MATRICES[:3]}})
    assert ask("extend", {"data": {"matrices": MATRICES[3:]}})["subjects"] == [0, 1, 2, 3]
    _, ask = study({"data": {"matrices": MATRICES[:3], "subjects": [0, 5, 6]}})
    problem = ask("extend", {"data": {"matrices": MATRICES[3:]}}, expect="problem")
    assert "name their subjects" in problem["detail"]


def test_a_subject_keeps_their_weights_from_json_to_csv(study):
    _, ask = study({"data": {"matrices": MATRICES, "subjects": [1, 2, 3, 4]}})
    rows = [f"1,{a},{b},{value}" for (a, b), value in zip(PAIRS, MATRICES[0], strict=True)]
    assert ask("score", "\n".join(["subject,a,b,dissimilarity", *rows]))["stress"] < 1e-3


def test_rows_without_labels_are_not_matched_by_guess(study):
    from_one = [[a + 1, b + 1, value] for (a, b), value in zip(PAIRS, MATRICES[2], strict=True)]
    _, ask = study({"data": {"pairs": from_one}})
    problem = ask("extend", {"data": {"dissimilarities": MATRICES[2]}}, expect="problem")
    assert "`labels`" in problem["detail"]
    _, ask = study({"data": {"table": POINTS.tolist(), "distance": "euclidean"}})
    problem = ask("score", {"data": {"table": POINTS[4:].tolist()}}, expect="problem")
    assert "`labels`" in problem["detail"]


def test_an_id_keeps_its_meaning_after_another_list_of_labels(study):
    _, ask = study({"data": {"triplets": [[0, 1, 2], [3, 2, 1]], "labels": list("abcd")}})
    _, ask = ask(
        "extend", {"data": {"triplets": [[0, 2, 1]], "labels": list("acb")}}, expect="study"
    )
    assert ask("score", {"data": {"triplets": [[0, 1, 2]]}})["violation_rate"] == 0


def test_a_map_is_scored_in_its_own_metric(study):
    points = np.random.default_rng(2).normal(size=(15, 2))
    blocks = squareform(pdist(points, "cityblock"))
    data = {"dissimilarities": blocks.tolist()}
    _, ask = study({"method": "metric", "data": data, "options": {"minkowski": 1}})
    rows = [[a, b, c] for a, b, c in permutations(range(15), 3) if blocks[a, b] < blocks[a, c]]
    assert ask("score", {"data": {"triplets": rows}})["violation_rate"] < 0.005
    problem = ask("score", {"data": {"similarities": (-pdist(points)).tolist()}}, expect="problem")
    assert "`max_similarity`" in problem["detail"]


def test_an_extended_map_that_needs_fewer_axes_has_fewer(study):
    points, rows = simulate(3, 12, 900, axes=1)
    parent, ask = study({"data": {"triplets": rows[:50].tolist()}})
    extended = ask("extend", {"data": {"triplets": rows[50:].tolist()}})
    assert (parent["options"]["dimensions"], extended["options"]["dimensions"]) == (2, 1)
    assert procrustes(points, extended["coordinates"])[2] < 0.05


def test_an_item_that_one_distance_cannot_place_is_named(study):
    _, ask = study({"method": "metric", "data": {"dissimilarities": MATRICES[2]}})
    pairs = [[9, 0, 1.0], [10, 0, 1.0], [10, 1, 1.0], [10, 2, 1.0]]
    placed = ask("place", {"data": {"pairs": pairs}})
    assert (warning_codes(placed), placed["warnings"][0]["items"]) == (["few_judgements"], [9])


def test_constant_shift_still_has_every_axis_with_more_items(study):
    values = squareform(np.random.default_rng(0).random(66) + 0.1)
    data = {"dissimilarities": values[:9, :9].tolist()}
    _, ask = study({"method": "constant_shift", "data": data})
    pairs = [[new, other, values[new, other]] for new in (9, 10, 11) for other in range(new)]
    assert ask("extend", {"data": {"pairs": pairs}})["violation_rate"] == 0
