"""The analyses that relate a map to something else: properties and other maps."""

import numpy as np
import pytest
from scipy.spatial import procrustes
from scipy.spatial.distance import pdist

POINTS = np.random.default_rng(0).normal(size=(12, 2))
LABELS = list("abcdefghijkl")
REQUEST = {
    "method": "classical",
    "data": {"dissimilarities": pdist(POINTS).tolist(), "labels": LABELS},
}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("dune", {"A1": 0.3649, "Management": 0.4134}),
        ("varespec", {"Al": 0.4888, "Mn": 0.4293, "pH": 0.2252}),
    ],
)
def test_properties_match_vegans_envfit(study, real_data, name, expected):
    _, ask = study((real_data / f"{name}_table.csv").read_bytes(), distance="braycurtis")
    found = ask("properties", (real_data / f"{name}_properties.csv").read_bytes())["properties"]
    r_squared = {entry["name"]: entry["r_squared"] for entry in found if entry["name"] in expected}
    assert r_squared == pytest.approx(expected, abs=2e-4)


def test_properties_are_joined_by_label_and_can_turn_the_map(study):
    height = POINTS @ [3.0, -1.0]
    properties = {
        "height": dict(zip(LABELS[:0:-1], height[:0:-1], strict=True)),
        "side": {
            label: "up" if up else "down" for label, up in zip(LABELS, height > 0, strict=True)
        },
        "same": dict.fromkeys(LABELS, 1),
    }
    found = study(REQUEST)[1]("properties", {"properties": properties, "rotate_to": "height"})
    by_height, by_side = found["properties"]
    turned = np.array(found["coordinates"])
    assert (by_height["r_squared"], by_height["p_value"]) == pytest.approx((1, 0.001))
    assert by_height["direction"] == pytest.approx([1, 0], abs=1e-9)
    assert np.corrcoef(turned[:, 0], height)[0, 1] == pytest.approx(1)
    assert pdist(turned) == pytest.approx(pdist(POINTS))
    assert by_side["groups"][1]["centroid"] == pytest.approx(turned[height > 0].mean(axis=0))
    assert (by_height["count"], by_side["count"]) == (11, 12)
    assert [entry["names"] for entry in found["set_aside"]] == [["same"]]


def test_properties_that_cannot_be_read_are_refused(study):
    _, ask = study(REQUEST)
    for properties, cause in (
        ({"x": dict.fromkeys(LABELS, 1) | {"b": "two"}}, "mix numbers"),
        ({"x": {"zz": 1}}, "none of"),
    ):
        assert cause in ask("properties", {"properties": properties}, expect="problem")["detail"]


def test_align_is_procrustes_on_the_shared_labels(study):
    other = (
        POINTS[::-1] @ [[0, 3], [3, 0]] + 0.3 * np.random.default_rng(1).normal(size=(12, 2)) + 7
    )
    labels = ["stranger", *LABELS[-2::-1]]
    found = study(REQUEST)[1]("align", {"map": {"labels": labels, "coordinates": other.tolist()}})
    assert found["disparity"] == pytest.approx(procrustes(other[:0:-1], POINTS[:-1])[2])
    residuals = np.linalg.norm(np.array(found["coordinates"])[:-1] - other[:0:-1], axis=1)
    assert found["residuals"] == pytest.approx([*residuals, None])


def test_an_alignment_outlives_the_job_that_it_aligns_to(service, study):
    _, ask = study(REQUEST)
    _, other = study(REQUEST | {"method": "metric"})
    child = service.submit({"job": other.id}, path=f"/v1/jobs/{ask.id}/align").json()
    assert service.delete(f"/v1/jobs/{other.id}").status_code == 204
    ended = service.get(f"/v1/jobs/{child['id']}", headers={"Prefer": "wait=20"}).json()
    assert ended["result"]["disparity"] == pytest.approx(0, abs=1e-8)


def test_a_map_with_every_axis_does_not_explain_noise(study):
    result, ask = study(REQUEST | {"method": "constant_shift"})
    noise = dict(zip(LABELS, np.random.default_rng(2).normal(size=12), strict=True))
    found = ask("properties", {"properties": {"noise": noise}})
    assert (result["rank"], found["options"]["dimensions"]) == (11, 2)
    assert found["properties"][0]["r_squared"] < 0.5
