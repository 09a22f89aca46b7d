"""How well maps of real data predict answers that they have not seen."""

import time

import numpy as np
from scipy.spatial.distance import pdist

from benchmarks import data, quality
from benchmarks.evidence.asking import ask, fit
from tests.comparisons.simulation import distances, violation_rate

# The best of GNMDS, SOE, STE and t-STE in cblearn 0.4.0 on these test rows, in 2-D and 10-D.
CBLEARNS_BEST = {
    "materials": (0.7814, 0.7873),
    "fruit": (0.8008, 0.7914),
    "faces": (0.7110, 0.7384),
    "music": (0.8014, 0.8806),
}


def points_of(*results, items):
    """By item; one that no training row mentions lies at the centre."""
    points = np.zeros((items, len(results[0]["coordinates"][0])))
    for result in results:
        points[result["labels"]] = result["coordinates"]
    return points


def accuracy(service, random):
    for name in (*CBLEARNS_BEST, "things"):
        rows, subjects, held_out = data.real_triplets(name)
        given = {"odd_one_out" if name == "things" else "triplets": rows[~held_out].tolist()}
        given |= {} if subjects is None else {"subjects": subjects[~held_out].tolist()}
        for dimensions, best in zip(
            (2, None), CBLEARNS_BEST.get(name, (None, 0.5476)), strict=True
        ):
            result = fit(service, given, dimensions=dimensions)["result"]
            points, test = points_of(result, items=rows.max() + 1), rows[held_out]
            right = np.less(*distances(points, test))
            if name == "things":
                right &= np.less(*distances(points, test[:, [1, 0, 2]]))
            chosen = "{kernel}, {dimensions}-D".format(**result["options"])
            print(f"{name}, dimensions {dimensions}: {right.mean():.4f} ({chosen}); cblearn {best}")


def placing(service, random):
    rows, _, held_out = data.real_triplets("materials")
    is_new = np.isin(rows, random.permutation(100)[:10]).any(axis=1)
    test = rows[held_out & is_new]
    for method in ("auto", "gnmds"):
        parent = fit(service, {"triplets": rows[~held_out & ~is_new].tolist()}, method)
        new, began = {"triplets": rows[~held_out & is_new].tolist()}, time.perf_counter()
        placed = ask(service, parent, "place", data=new)["result"]
        seconds = time.perf_counter() - began
        refit = fit(service, {"triplets": rows[~held_out].tolist()}, method)["result"]
        by_placing = 1 - violation_rate(points_of(parent["result"], placed, items=100), test)
        by_refit = 1 - violation_rate(points_of(refit, items=100), test)
        print(
            f"{method}: placed {by_placing:.4f} in {1000 * seconds:.0f} ms; refitted {by_refit:.4f}"
        )


def anchors(service, random):
    table = data.hitchip()
    for options in ({}, {"anchors": 100}, {"pairs_per_item": 100}):
        job = fit(service, {"table": table.tolist(), "distance": "braycurtis"}, **options)
        stress = quality.ordinal_stress(job["result"]["coordinates"], pdist(table, "braycurtis"))
        print(f"HITChip {options}: stress over all pairs {stress:.6f}")


CHECKS = (accuracy, placing, anchors)
