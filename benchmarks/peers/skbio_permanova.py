"""SciPy's `pdist`, then scikit-bio's PERMANOVA. Prints the least seconds of three, and F.

python skbio_permanova.py FOLDER, which holds table.npy and groups.npy
"""

import sys
import time
from pathlib import Path

import numpy as np
from scipy.spatial.distance import pdist
from skbio import DistanceMatrix
from skbio.stats.distance import permanova

counts, groups = (np.load(Path(sys.argv[1]) / f"{name}.npy") for name in ("table", "groups"))
times = []
while len(times) < 3 and sum(times) < 5:
    began = time.perf_counter()
    apart = pdist(counts / counts.sum(axis=1, keepdims=True), "braycurtis")
    found = permanova(DistanceMatrix(apart, validate=False), groups, permutations=999)
    times.append(time.perf_counter() - began)
print(min(times), found["test statistic"])
