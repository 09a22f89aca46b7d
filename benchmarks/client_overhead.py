"""What the Python client adds to a job's own `seconds`: a large matrix, and small fits in process.

python -m benchmarks.client_overhead [--items 6000]
"""

import argparse
import os
from tempfile import TemporaryFile

import numpy as np
from scipy.spatial.distance import pdist, squareform

import ordimap
from benchmarks import data
from benchmarks.runners import timed
from benchmarks.tables import heading, row
from tests.support.processes import serving


def report(title, fit, runs, **request):
    """Of the runs after the first, which loads the solvers."""
    solving, added = [], []
    for _ in range(1 + runs):
        seconds, result = timed(fit, **request)
        result.job.delete()
        solving.append(result.seconds)
        added.append(seconds - result.seconds)
    figures = np.median(solving[1:]), *np.percentile(added[1:], [50, 0, 100])
    row(title, *(f"{1000 * seconds:.1f}" for seconds in figures))


def write_to_disk(array):
    """What no service can save that has a job on disk before it accepts it."""
    with TemporaryFile() as file:
        file.write(array.data)
        file.flush()
        os.fsync(file.fileno())


def fill_new_memory(array):
    """Fastest and slowest. A virtual machine may have to fetch each page from its host."""
    copies = [timed(array.copy) for _ in range(10)]
    return (f"{1000 * end(seconds for seconds, _ in copies):.1f}" for end in (min, max))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=6000, help="0 skips the large matrix")
    items, random = parser.parse_args().items, np.random.default_rng()
    heading("Work", "The job's own, ms", "Added: median", "Least", "Most")
    small = {
        "a matrix of 30 items": {"dissimilarities": squareform(data.ratings(random, 30))},
        "1,000 triplets": {"triplets": data.triplets(random, 20, 1000), "dimensions": 2},
        "a table of 20 sites": {"table": data.community(random, 20), "distance": "braycurtis"},
    }
    for title, request in small.items():
        report(f"In process, {title}", ordimap.fit, 21, **request)
    if not items:
        return
    condensed = pdist(random.normal(size=(items, 3)))
    request = {
        "labels": [f"item {n}" for n in range(items)],
        "method": "classical",
        "dimensions": 2,
    }
    with serving() as service:
        for shape, matrix in ("square", squareform(condensed)), ("condensed", condensed):
            title = f"On a service, a {shape} matrix of {items:,} items"
            report(title, service.python.fit, 21, dissimilarities=matrix, **request)
    writing = f"{1000 * timed(write_to_disk, condensed)[0]:.1f}"
    row("Only writing that matrix to disk", "", writing, "", "")
    row("Only copying it to new memory", "", "", *fill_new_memory(condensed))


if __name__ == "__main__":
    main()
