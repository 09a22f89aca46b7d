"""Made-up data of a usual size, or `scale` times as many, as JSON and as the rows of a file."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from scipy.spatial.distance import cdist, pdist

from benchmarks import data
from tests.comparisons.simulation import answer


@dataclass
class Sample:
    size: str
    labels: list
    data: dict
    """As JSON."""
    rows: list
    """The same with a header, as a file."""
    settings: dict = field(default_factory=dict)
    """What both need."""
    people: list = field(default_factory=list)


def _names(noun, count):
    return np.array([f"{noun} {number}" for number in range(count)])


def _listed(size, labels, key, header, rows, **columns):
    """`columns` are further keys of the JSON, such as `subjects`."""
    columns = {name: np.asarray(column).tolist() for name, column in columns.items()}
    lines = [[*cells, *rest] for cells, *rest in zip(rows, *columns.values(), strict=True)]
    header = [*header, *(name.removesuffix("s") for name in columns)]
    people = list(dict.fromkeys(columns.get("subjects", ())))
    return Sample(size, list(labels), {key: rows} | columns, [header, *lines], people=people)


def triplets(random, scale):
    names, count = _names("item", round(50 * scale**0.5)), 10_000 * scale
    rows = names[data.triplets(random, len(names), count)].tolist()
    return _listed(
        f"{count:,} triplets",
        names.tolist(),
        "triplets",
        ["anchor", "near", "far"],
        rows,
        weights=random.integers(1, 4, count),
        subjects=_names("person", count // 500).repeat(500),
    )


def intervals(random, scale):
    """The design of a difference scale, each question asked `3 * scale` times."""
    names = np.array([f"{level / 10:.1f}" for level in range(11)])
    asked = np.tile(list(combinations(range(11), 4)), (3 * scale, 1))
    rows = names[answer(random, np.linspace(0, 1, 11)[:, None] ** 2, asked, 0.1)].tolist()
    return _listed(f"{len(rows):,} quadruplets", names.tolist(), "quadruplets", "ijkl", rows)


def pairs(random, scale, items=100, people=1):
    """A tenth of them are missing."""
    names = _names("item", round(items * scale**0.5))
    points = random.normal(size=(len(names), 3))
    ends = names[np.transpose(np.triu_indices(len(names), 1))].tolist()
    values = np.concatenate([pdist(points * random.uniform(0.5, 1.5, 3)) for _ in range(people)])
    values = np.abs(values + 0.2 * random.normal(size=len(values))).round(4).tolist()
    kept = np.flatnonzero(random.random(len(values)) < 0.9)
    rows = [[*ends[cell % len(ends)], values[cell]] for cell in kept]
    subjects = {"subjects": _names("person", people)[kept // len(ends)]}
    columns = subjects if people > 1 else {"weights": 1 + kept % 3}
    header = ["a", "b", "dissimilarity"]
    return _listed(f"{len(rows):,} pairs", names.tolist(), "pairs", header, rows, **columns)


def matrices(random, scale):
    return pairs(random, scale, items=20, people=10)


def sortings(random, scale):
    names, people = _names("card", 40), _names("person", 30 * scale).tolist()
    points = random.normal(size=(len(names), 3))
    piles = [cdist(points, random.normal(size=(6, 3))).argmin(axis=1) for _ in people]
    groups = [[names[own == pile].tolist() for pile in np.unique(own)] for own in piles]
    rows = [
        [person, item, f"pile {pile}"]
        for person, own in zip(people, piles, strict=True)
        for item, pile in zip(names.tolist(), own, strict=True)
    ]
    given, header = {"groupings": groups, "subjects": people}, ["subject", "item", "group"]
    return Sample(f"{len(people):,} sortings", names.tolist(), given, [header, *rows], {}, people)


def preferences(random, scale):
    names, people = _names("food", 15).tolist(), _names("person", 50 * scale).tolist()
    apart = cdist(random.normal(size=(len(people), 2)), random.normal(size=(len(names), 2)))
    ranks = (1 + (apart + random.normal(0, 0.3, apart.shape)).argsort().argsort()).tolist()
    given = {"preferences": ranks, "labels": names, "subjects": people}
    rows = [["person", *names], *([one, *own] for one, own in zip(people, ranks, strict=True))]
    return Sample(f"{len(people):,} people", names, given, rows, {"preferred": "low"}, people)


def table(random, scale):
    names, species = _names("site", 100 * scale).tolist(), _names("species", 200).tolist()
    counts = data.community(random, len(names), len(species)).tolist()
    rows = [["", *species], *([name, *own] for name, own in zip(names, counts, strict=True))]
    settings = {"distance": "braycurtis", "transform": "proportions"}
    given = {"table": counts, "labels": names}
    return Sample(f"{len(names):,} sites", names, given, rows, settings)


def facts(random, names):
    """The rows of a file of properties, or of people's groups."""
    columns = random.choice(list("abcd"), len(names)).tolist(), random.normal(size=len(names))
    return [["", "kind", "depth"], *map(list, zip(names, *columns, strict=True))]
