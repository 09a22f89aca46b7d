"""Whether the analyses find the structure that was planted, and none where there is none."""

from itertools import product

import numpy as np
from scipy.spatial.distance import pdist
from scipy.stats import kstest

from benchmarks.evidence.asking import ask, fit
from tests.comparisons.simulation import answer, questions
from tests.ecology.simulation import along_gradients, mapped, table, without_gradients
from tests.support import people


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


def scree_of_subjects(_, random, methods=("auto", "replicated", "shepard_kruskal", "metric")):
    """Each cell is one study for each method, each number of items, and 1 to 3 dimensions."""
    print("| Too few / right / too many | 3 subjects | 6 | 20 |\n|---|---|---|---|")
    for form, variation in product(("matrices", "ratings"), ("alike", "different")):
        cells = []
        for subjects in (3, 6, 20):
            errors = []
            for method, items, axes in product(methods, (11, 18), (1, 2, 3)):
                views = people.views(random, random.normal(size=(items, axes)), subjects, variation)
                given = people.judgements(random, form, views, random.uniform(0.1, 0.4))
                found = mapped(given, method, starts=1)("scree", max_dimensions=5)
                errors.append(found["suggested_dimensions"] - axes)
            cells.append(_tally(errors))
        print(f"| {form}, subjects {variation} |", " | ".join(cells), "|", flush=True)


def scree_of_tables(_, random, tables=8):
    print("| Too few / right / too many | 1 gradient | 2 | 3 |\n|---|---|---|---|")
    for sites, species in ((20, 25), (50, 60), (150, 100)):
        cells = []
        for axes in (1, 2, 3):
            counts = (along_gradients(random, sites, species, axes) for _ in range(tables))
            asked = (
                mapped(table(own, "proportions"), "shepard_kruskal", starts=1) for own in counts
            )
            cells.append(_tally([ask("scree")["suggested_dimensions"] - axes for ask in asked]))
        print(f"| {sites} sites, {species} species |", " | ".join(cells), "|", flush=True)
    for sites in (15, 30, 100):
        noise = (without_gradients(random, sites, 40) for _ in range(tables))
        found = [
            mapped(table(own, "proportions"), "shepard_kruskal", starts=1)("scree") for own in noise
        ]
        one = sum(each["suggested_dimensions"] == 1 for each in found)
        doubted = sum("means little" in each["summary"][-1] for each in found)
        print(f"Noise at {sites} sites: one dimension in {one} of {tables}; doubted in {doubted}")


def _tally(errors):
    return " / ".join(map(str, np.bincount(np.sign(errors) + 1, minlength=3)))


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


CHECKS = (scree, scree_of_subjects, scree_of_tables, permutation)
