"""The evidence that an analysis reports must be no stronger than the data."""

from itertools import combinations

import numpy as np
import pytest

from tests.comparisons.simulation import questions, simulate, warning_codes

ROWS = simulate(0, 10, 400)[1].tolist()


def test_permutation_uses_nothing_that_was_tuned_to_the_real_answers(study):
    tuned, ask = study({"data": {"triplets": simulate(1, 12, 900, axes=4)[1].tolist()}})
    found = ask("permutation", {"replicates": 19})
    assert tuned["options"]["dimensions"] > found["fit_options"]["dimensions"] == 2
    assert tuned["lambda"] != found["fit_options"]["lambda"]
    assert found["p_value"] == 0.05


def test_luck_among_many_models_is_still_called_chance(study):
    random = np.random.default_rng(3)
    rankings = [random.permutation(20)[:7].tolist() for _ in range(150)]
    assert warning_codes(study({"data": {"rankings": rankings}})[0]) == ["chance_level"]


def test_a_map_that_has_vanished_has_no_rank_and_predicts_nothing(study):
    _, ask = study({"data": {"triplets": questions(np.random.default_rng(0), 10, 200).tolist()}})
    (point,) = ask("cross_validation", {"lambdas": [1e6], "folds": 3})["lambda_path"]
    assert (point["rank"], point["held_out_violation_rate"]) == (0, 0.5)


@pytest.mark.parametrize("weight", [1e-12, 1e80])
def test_the_unit_of_the_weights_does_not_matter(study, weight):
    def figures(weights):
        data = {"triplets": ROWS, "weights": weights, "subjects": [0, 1] * 200}
        result, ask = study({"method": "indscal", "data": data})
        covariances = ask("bootstrap", {"replicates": 19})["covariances"]
        bic = ask("scree", {"max_dimensions": 1})["scree"][0]["bic"]
        return [*np.ravel(result["subject_weights"]), bic], np.linalg.norm(covariances)

    (scaled, scaled_spread), (plain, plain_spread) = figures([weight] * 400), figures([1] * 400)
    assert scaled == pytest.approx(plain, rel=0.01)
    assert scaled_spread == pytest.approx(plain_spread, rel=0.15)


def test_bootstrap_names_an_item_that_one_subject_alone_judged(study):
    random = np.random.default_rng(2)
    rows = [[a, b, b - a + random.random()] for _ in range(6) for a, b in combinations(range(6), 2)]
    data = {
        "pairs": rows + [[6, item, 7 - item] for item in range(6)],
        "subjects": [*np.repeat(range(6), 15).tolist(), *[0] * 6],
    }
    found = study({"method": "metric", "data": data})[1]("bootstrap", {"replicates": 19})
    assert (warning_codes(found), found["warnings"][0]["items"]) == (["few_judgements"], [6])

    _, ask = study({"method": "classical", "data": {"pairs": rows[:30]}})
    assert ask("bootstrap", expect="problem")["code"] == "analysis_not_applicable"


def test_regions_leave_out_axes_that_only_pad_the_map(study):
    options = {"lambda": 10, "dimensions": 9}
    _, ask = study({"method": "gnmds", "data": {"triplets": ROWS}, "options": options})
    assert np.linalg.eigvalsh(ask("bootstrap", {"replicates": 19})["covariances"]).min() > 0


def test_comparisons_drawn_from_fitted_cells_are_not_called_held_out(study):
    noise = {"dissimilarities": np.random.default_rng(0).random(28).tolist()}
    result, _ = study({"method": "gnmds", "data": noise, "options": {"comparisons": "sampled"}})
    assert not {"held_out_violation_rate", "lambda_path"} & set(result)
