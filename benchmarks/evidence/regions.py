"""How often the bootstrap's 95% regions hold the truth."""

import numpy as np

from benchmarks.evidence.asking import ask, fit
from tests.support import people

SUBJECTS = (4, 6, 9, 30)


def coverage(service, random, form, method, subjects, variation, studies):
    """On designs that vary from study to study."""
    covered = []
    for _ in range(studies):
        truth = random.uniform(-1.7, 1.7, size=(random.integers(10, 21), 2))
        views = people.views(random, truth, subjects, variation)
        given = people.judgements(random, form, views, noise=random.uniform(0.2, 0.5))
        job = fit(service, given, method, dimensions=2)
        result = ask(service, job, "bootstrap", replicates=60)["result"]
        covered.append(people.covered(result, truth).mean())
    return np.mean(covered), np.std(covered) / np.sqrt(studies)


def table(service, random, form, method, variations, studies):
    for variation in variations:
        cells = (coverage(service, random, form, method, n, variation, studies) for n in SUBJECTS)
        shares = ", ".join(f"{share:.1%} ± {error:.1%}" for share, error in cells)
        print(f"{method} on {form}, {variation}, {SUBJECTS} subjects: {shares}", flush=True)


def regions(service, random):
    for form in ("triplets", "matrices"):
        table(service, random, form, "auto", ("alike", "different"), studies=30)


def other_regions(service, random):
    for form, method in (
        ("triplets", "gnmds"),
        ("ratings", "auto"),
        ("matrices", "replicated"),
        ("matrices", "shepard_kruskal"),
        ("matrices", "metric"),
        ("triplets", "indscal"),
    ):
        table(service, random, form, method, ("different",), studies=10)


def sorting_regions(service, random, studies=15):
    """A sorting is no distance, so the truth is the map of very many sorters."""
    covered = np.zeros((studies, len(SUBJECTS)))
    for study in range(studies):
        points = random.uniform(-1.7, 1.7, size=(random.integers(12, 21), 2))

        def map_of(sorters, points=points):
            views = people.views(random, points, sorters, "different")
            return fit(service, people.judgements(random, "groupings", views))

        truth = np.array(map_of(1000)["result"]["coordinates"])
        for column, sorters in enumerate(SUBJECTS):
            result = ask(service, map_of(sorters), "bootstrap", replicates=60)["result"]
            covered[study, column] = people.covered(result, truth).mean()
    print(f"groupings, {SUBJECTS} sorters:", ", ".join(f"{x:.1%}" for x in covered.mean(axis=0)))


def preference_regions(service, random, studies=15, sizes=(6, 30, 100)):
    covered = np.zeros((studies, len(sizes)))
    for study, column in np.ndindex(covered.shape):
        items, persons = (
            random.normal(size=(n, 2)) for n in (random.integers(10, 21), sizes[column])
        )
        job = fit(service, people.preferences(random, persons, items, noise=0.3))
        result = ask(service, job, "bootstrap", replicates=60)["result"]
        covered[study, column] = people.covered(result, items).mean()
    print(f"unfolding, {sizes} people:", ", ".join(f"{x:.1%}" for x in covered.mean(axis=0)))


CHECKS = (regions, other_regions, sorting_regions, preference_regions)
