"""The request that the specification shows for a map."""

from itertools import permutations
from math import dist

from worker.model.arrays import Json

# Made-up places, from which the answers follow.
_ANIMALS = {"cat": (0, 0), "dog": (1, 0.2), "horse": (2, 1.5), "hen": (0.4, 3), "trout": (4, 4.5)}

FIT_EXAMPLE: Json = {
    "name": "Five animals",
    "data": {
        "triplets": [
            [anchor, near, far]
            for anchor, near, far in permutations(_ANIMALS, 3)
            if dist(_ANIMALS[anchor], _ANIMALS[near]) < dist(_ANIMALS[anchor], _ANIMALS[far])
        ]
    },
    "options": {"dimensions": 2},
}
