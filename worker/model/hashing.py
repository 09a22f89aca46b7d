"""Hashing arrays of integers."""

import numpy as np

from worker.model.arrays import Ints


def scrambled(codes: Ints) -> Ints:
    """SplitMix64. The sum of some codes' hashes tells their set from others, in any order."""
    mixed = (codes.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> 27)) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> 31)
