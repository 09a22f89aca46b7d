"""Real and generated data for the benchmarks."""

import csv

import numpy as np
from scipy.spatial.distance import pdist

from tests.comparisons.simulation import answer, questions
from tests.conftest import SHARED

# Logistic noise of this scale flips 18% of the answers about Gaussian points in 3-D.
NOISE = 0.425


def cells(name):
    with (SHARED / "data" / name).open(newline="") as file:
        return np.array(list(csv.reader(file))[1:])


def real_triplets(name):
    """Rows over items from 0 without catch trials, their subjects, and which are held out."""
    table = cells("things_odd_one_out.csv" if name == "things" else f"{name}_triplets.csv")
    rows = np.unique(table[:, :3], return_inverse=True)[1]
    usable = (np.diff(np.sort(rows), axis=1) > 0).all(axis=1)
    rows, table = rows[usable], table[usable]
    if name == "materials":
        return rows, None, table[:, 3] != "train"
    return rows, table[:, 3] if table.shape[1] > 3 else None, np.arange(len(rows)) % 5 == 4


def materials():
    rows, _, held_out = real_triplets("materials")
    return rows[~held_out]


def hitchip():
    counts = cells("hitchip_table.csv")[:, 1:].astype(float)
    return counts / counts.sum(axis=1, keepdims=True)


def triplets(random, items, count):
    points = random.normal(size=(items, 3))
    return answer(random, points, questions(random, items, count), NOISE)


def community(random, sites, species=60):
    """Counts of species with bell-shaped responses along three gradients."""
    places, optima = random.normal(size=(sites, 1, 3)), random.normal(size=(species, 3))
    expected = 20 * np.exp(-0.25 * ((places - optima) ** 2 * [1, 0.7, 0.3]).sum(axis=2))
    counts = random.poisson(expected * random.lognormal(size=species))
    counts[:, 0] += 1
    return counts


def microbiome(random, samples, taxa):
    """Counts along two gradients, of which about 7% are not 0."""
    expected = np.exp(random.normal(size=(samples, 2)) @ random.normal(0, 0.6, (2, taxa)))
    present = random.random((samples, taxa)) < 0.07 * expected / expected.mean(axis=1)[:, None]
    return present * random.geometric(0.05, (samples, taxa))


def ratings(random, items):
    """A condensed matrix on a seven-point scale, so nearly all ties."""
    distances = pdist(random.normal(size=(items, 3)) * [1, 0.8, 0.4])
    return np.clip(np.round(1.6 * distances + 0.5 * random.normal(size=len(distances))), 1, 7)


def swiss_roll(random, items):
    angle = 1.5 * np.pi * (1 + 2 * random.random(items))
    height = 21 * random.random(items)
    return np.column_stack([angle * np.cos(angle), height, angle * np.sin(angle)]).round(5)
