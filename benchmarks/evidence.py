"""Whether the answers are right: accuracy on real data, and simulations of the analyses.

python -m benchmarks.evidence [--seed N] [SECTION ...]
"""

import argparse
import secrets
import time

import numpy as np
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import pdist
from scipy.stats import kstest

from benchmarks import data, quality
from tests.comparisons.simulation import answer, distances, questions, violation_rate
from tests.support.processes import serving

# The best of GNMDS, SOE, STE and t-STE in cblearn 0.4.0 on these test rows, in 2-D and 10-D.
CBLEARNS_BEST = {
    "materials": (0.7814, 0.7873),
    "fruit": (0.8008, 0.7914),
    "faces": (0.7110, 0.7384),
    "music": (0.8014, 0.8806),
}


def fit(service, given, method="auto", **options):
    job = service.run({"method": method, "data": given, "options": options})
    assert job["status"] == "succeeded", job
    return job


def ask(service, job, analysis, **body):
    child = service.run(body, path=f"/v1/jobs/{job['id']}/{analysis}")
    assert child["status"] == "succeeded", child
    return child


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


def simulated(random, form, points, noise=0.3):
    """A noisy study of these points."""
    apart = pdist(points)
    if form == "triplets":
        return {form: answer(random, points, questions(random, len(points), 4000), noise).tolist()}
    shape = (12, len(apart)) if form == "matrices" else len(apart)
    return {form: np.abs(apart + noise * random.normal(size=shape)).tolist()}


def scree(service, random):
    for form in ("triplets", "dissimilarities", "matrices"):
        found = []
        for axes in np.repeat([1, 2, 3, 4, 5], 12):
            given = simulated(random, form, random.normal(size=(30, axes)))
            method = "replicated" if form == "matrices" else "auto"
            result = ask(service, fit(service, given, method, dimensions=2), "scree")["result"]
            found.append(result["suggested_dimensions"] == axes)
        print(f"{form}: the planted dimension in {sum(found)} of {len(found)}")


def bootstrap(service, random):
    for form, method in (
        ("triplets", "auto"),
        ("triplets", "gnmds"),
        ("matrices", "replicated"),
        ("matrices", "auto"),
    ):
        covered = []
        for _ in range(20):
            truth = random.normal(size=(25, 2))
            job = fit(service, simulated(random, form, truth), method, dimensions=2)
            result = ask(service, job, "bootstrap")["result"]
            centres, truth = np.array(result["coordinates"]), truth - truth.mean(axis=0)
            turn, agreement = orthogonal_procrustes(truth, centres)
            errors = truth @ turn * agreement / np.vdot(truth, truth) - centres
            reach = np.einsum("ij,ijk,ik->i", errors, np.linalg.inv(result["covariances"]), errors)
            covered += list(reach <= result["radius"] ** 2)
        print(
            f"{method} on {form}: {np.mean(covered):.1%} of {len(covered)} regions hold the truth"
        )


def permutation(service, random):
    structureless = {
        "dissimilarities": lambda: random.random(66),
        "triplets": lambda: questions(random, 12, 400),
        "rankings": lambda: questions(random, 12, 100, width=5),
    }
    for form, draw in structureless.items():
        jobs = (fit(service, {form: draw().tolist()}, dimensions=2) for _ in range(100))
        values = np.array(
            [ask(service, job, "permutation", replicates=39)["result"]["p_value"] for job in jobs]
        )
        uniformity = kstest(values - random.random(len(values)) / 40, "uniform").pvalue
        share = np.mean(values <= 0.05)
        print(f"{form}: {share:.0%} of 100 at p ≤ 0.05; uniformity p = {uniformity:.2f}")


def observe(random, observer, points, asked):
    if observer == "Weber noise":
        left, right = distances(points, asked)
        flipped = np.log(right / left) + 0.35 * random.normal(size=len(asked)) < 0
        return np.where(flipped[:, None], asked[:, [0, 2, 1]], asked)
    guessing = (random.random(len(asked)) < 0.1) & (observer == "a tenth guess")
    return answer(random, points, asked, np.where(guessing, 1e9, 0.3))


def suggest(service, random, items=40, answers=2000, studies=40):
    for observer in ("the model", "Weber noise", "a tenth guess", "3-D fitted in 2-D"):
        scores = []
        for _ in range(studies):
            truth = random.normal(size=(items, 3 if "3-D" in observer else 2))
            test = answer(random, truth, questions(random, items, 20_000), 0.0)
            at_random = observe(random, observer, truth, questions(random, items, 2 * answers))
            job = fit(service, {"triplets": at_random[:200].tolist()}, dimensions=2)
            for _ in range(200, answers, 100):
                asked = np.array(ask(service, job, "suggest")["result"]["questions"])
                more = {"triplets": observe(random, observer, truth, asked).tolist()}
                job = ask(service, job, "extend", data=more)
            jobs = [job] + [
                fit(service, {"triplets": at_random[:count].tolist()}, dimensions=2)
                for count in (answers, 2 * answers)
            ]
            scores.append([1 - violation_rate(one["result"]["coordinates"], test) for one in jobs])
        suggested, same, twice = np.mean(scores, axis=0)
        error = np.std(np.array(scores) @ [1, -1, 0]) / np.sqrt(studies)
        print(
            f"{observer}: {answers} suggested {suggested:.2%}; random {same:.2%} "
            f"(difference ± {error:.2%}); twice as many random {twice:.2%}"
        )
    job = fit(service, {"triplets": data.triplets(random, 100, 20_000).tolist()})
    began = time.perf_counter()
    asked = ask(service, job, "suggest")["result"]["questions"]
    ask(service, job, "extend", data={"triplets": asked})
    print(f"One round on 100 items and 20,000 answers: {time.perf_counter() - began:.2f} s")


SECTIONS = {
    section.__name__: section
    for section in (accuracy, placing, anchors, scree, bootstrap, permutation, suggest)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    arguments = parser.parse_args()
    print(f"Seed {arguments.seed}")
    with serving() as service:
        for name in arguments.sections or SECTIONS:
            print(f"\n{name}")
            SECTIONS[name](service, np.random.default_rng(arguments.seed))


if __name__ == "__main__":
    main()
