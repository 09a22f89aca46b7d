"""Small requests about points in a plane."""

from itertools import combinations

import numpy as np
from scipy.spatial.distance import pdist, squareform

NAMES = [f"item {letter}" for letter in "abcdefghij"]


def distances(count, seed=0):
    return squareform(pdist(np.random.default_rng(seed).normal(size=(count, 2))))


def triplets(labels=NAMES):
    random, apart = np.random.default_rng(1), distances(len(labels))
    rows = [
        [anchor, *sorted(pair, key=lambda side: apart[anchor, side] + random.normal(0, 0.4))]
        for anchor in range(len(labels))
        for pair in combinations(range(len(labels)), 2)
        if anchor not in pair
    ]
    return {"triplets": rows, "labels": labels}


def matrices(labels=NAMES, subjects=5):
    random, apart = np.random.default_rng(2), squareform(distances(len(labels)))
    noisy = apart * random.lognormal(0, 0.1, (subjects, len(apart)))
    return {"matrices": noisy.tolist(), "labels": labels}
