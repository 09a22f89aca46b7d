"""Made-up requests, small enough to read, on whose maps the analyses' examples work."""

import math
from itertools import permutations

# Made-up places, from which the answers below follow.
ANIMALS = {
    "cat": (0.0, 0.1),
    "dog": (0.7, 0.0),
    "cow": (1.9, 0.5),
    "hen": (0.9, 1.6),
    "duck": (1.3, 2.4),
    "trout": (2.8, 3.1),
}


def _nearer(anchor: str, one: str, other: str) -> bool:
    return math.dist(ANIMALS[anchor], ANIMALS[one]) < math.dist(ANIMALS[anchor], ANIMALS[other])


EXAMPLE_TRIPLETS = {
    "data": {"triplets": [list(row) for row in permutations(ANIMALS, 3) if _nearer(*row)]},
    "options": {"dimensions": 2},
}
