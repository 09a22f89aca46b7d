"""Numbers that stand for no value, in every form that holds numbers."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from tests.readers.loading import answered, content, load, refusal, set_aside, steps
from tests.readers.test_ecological_doubts import column
from worker.model.errors import Problem

RANDOM = np.random.default_rng(5)
RATINGS = squareform(RANDOM.integers(1, 6, 28).astype(float))
PEOPLE = RANDOM.integers(1, 6, (6, 5)).astype(float)
MEASURES = np.round(RANDOM.uniform([3, 200, -4], [8, 4000, 9], (7, 3)), 1)


def holding(values, code, *cells):
    values = values.astype(object)
    for cell in cells:
        values[cell] = code
    return values.tolist()


def as_pairs(code):
    rows = holding(RATINGS, code, (1, 2))
    return [[a, b, rows[a][b]] for a in range(8) for b in range(a + 1, 8)]


FORMS = {
    "square": lambda code: {"dissimilarities": holding(RATINGS, code, (1, 2), (2, 1))},
    "one side": lambda code: {"dissimilarities": holding(RATINGS, code, (1, 2))},
    "flat": lambda code: {"dissimilarities": holding(squareform(RATINGS), code, 3)},
    "similarities": lambda code: {"similarities": holding(squareform(RATINGS), code, 3)},
    "matrices": lambda code: {"matrices": [RATINGS.tolist(), holding(RATINGS, code, (1, 2))]},
    "pairs": lambda code: {"pairs": as_pairs(code)},
    "preferences": lambda code: {"preferences": holding(PEOPLE, code, (2, 3)), "preferred": "low"},
}


@pytest.mark.parametrize("code", [9, 99, 999.9, -1, -9999])
@pytest.mark.parametrize("form", FORMS)
def test_a_code_is_asked_about_and_then_is_like_an_empty_cell(form, code):
    settings = {"symmetrize": "upper"} if code < 0 and form in ("one side", "matrices") else {}
    problem = refusal(FORMS[form](code), **settings)
    assert f"holds {code}" in problem.detail
    data = load(FORMS[form](code), **settings, **problem.remedies[0].settings)
    assert content(data) == content(load(FORMS[form](None), **settings))
    assert steps(data)["codes"] == f"Values of {code} were taken as missing."


def test_a_code_may_be_confirmed_as_real_or_named_in_json():
    body = FORMS["flat"](999)
    assert answered(body, "real").values.max() == 999
    assert len(load(body | {"missing_codes": [999]})) == 27


def test_a_survey_s_other_codes_go_with_the_nines():
    values = squareform(RATINGS)
    values[:3] = 99, 98, 88
    assert len(answered({"dissimilarities": values.tolist()}, "88, 98 and 99")) == 25


@pytest.mark.parametrize(
    "body",
    [
        {"dissimilarities": holding(squareform(RATINGS) + 2, 9, 3)},
        {"similarities": (RATINGS + 9 * np.eye(8)).tolist()},
        {"similarities": (squareform(RATINGS) - 2).tolist()},
        {"dissimilarities": holding(squareform(RATINGS), 999, 0), "weights": [0] + [1] * 27},
        {"pairs": as_pairs(999), "weights": [1] * 7 + [0] + [1] * 20},
    ],
)
def test_the_end_of_a_scale_or_a_cell_without_weight_is_no_code(body):
    assert "codes" not in steps(load(body))


@pytest.mark.parametrize(("code", "at"), [(99, 0), (-9, 1), (-32768, 2), (-3.4028235e38, 1)])
def test_each_column_of_measurements_is_judged_on_its_own_scale(code, at):
    rows = holding(MEASURES, code, (4, at))
    text = "site,pH,height,frost\n" + "".join(
        f"site {n},{','.join(map(str, row))}\n" for n, row in enumerate(rows)
    )
    query = {"distance": "euclidean", "transform": "standardize"}
    name = ("pH", "height", "frost")[at]
    assert f'"site 4" in column "{name}"' in refusal(text, **query).detail
    data = answered(text, "Yes", **query)
    assert set_aside(data) == {"items": ["site 4"]}
    assert data.values.tolist() == np.delete(MEASURES, 4, axis=0).tolist()


@pytest.mark.parametrize("code", [999, -9999])
def test_a_code_among_counts_may_mean_that_none_was_found(code):
    text = f"site,x,y,z\nsite 1,1,0,4\nsite 2,{code},2,1\nsite 3,4,3,0\nsite 4,0,5,5"
    assert str(code) in refusal(text, distance="braycurtis").detail
    data = load(text, distance="braycurtis", missing_codes=str(code), missing="0")
    assert data.values[1].tolist() == [0, 2, 1]


def test_a_code_among_features_is_asked_about():
    body = {"dissimilarities": pdist(MEASURES).tolist(), "features": holding(MEASURES, 99, (2, 0))}
    problem = refusal(body | {"method": "feature_mapping"})
    assert (problem.errors[0][0], len(problem.remedies)) == ("/data/features", 1)


@pytest.mark.parametrize("form", ["csv", "json"])
def test_nines_among_properties_are_asked_about(form):
    with pytest.raises(Problem, match='"x" has "99"'):
        column(form, [4, 5, 99, 7, 6])
    assert column(form, [40, 50, 99, 70, 60]) == [40, 50, 99, 70, 60]
