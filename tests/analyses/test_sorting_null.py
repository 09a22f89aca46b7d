"""Sortings against chance."""

import numpy as np


def request(piles):
    groupings = [[np.flatnonzero(row == pile).tolist() for pile in set(row)] for row in piles]
    return {"data": {"groupings": groupings}, "options": {"starts": 2}}


def p_value(study, piles):
    return study(request(piles))[1]("permutation", {"replicates": 19})["p_value"]


def test_random_piles_are_no_structure_but_shared_ones_are(study):
    random = np.random.default_rng(3)
    nulls = [p_value(study, random.integers(3, size=(8, 12))) for _ in range(6)]
    assert nulls.count(0.05) <= 2
    slips = random.random((8, 12)) < 0.25
    shared = np.where(slips, random.integers(3, size=(8, 12)), np.arange(12) % 3)
    assert p_value(study, shared) == 0.05
