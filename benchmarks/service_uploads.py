"""Time and peak memory of one API process that takes or refuses large bodies. Linux only.

python -m benchmarks.service_uploads
"""

import gzip
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from scipy.spatial.distance import squareform

from service.pages.examples import as_csv
from tests.support.client import CSV, JSON, Client
from tests.support.cluster import clustered
from worker.model.encoding import encode_json
from worker.model.limits import Limits


def triplets(count, items=50_000):
    random = np.random.default_rng(0)
    steps = random.integers(1, items // 2, size=(count, 3))
    steps[:, 0] = random.integers(items, size=count)
    request = {"method": "likelihood", "data": {"triplets": steps.cumsum(axis=1) % items}}
    return encode_json(request)


def digits_csv(items):
    """The most cells to a byte, and so the most memory."""
    matrix = squareform(np.random.default_rng(0).integers(1, 10, size=items * (items - 1) // 2))
    rows = [["", *range(items)], *([item, *row] for item, row in enumerate(matrix.tolist()))]
    return as_csv(rows).encode()


def measure(name, body, headers=JSON, at_once=1):
    with clustered(workers=0, api_processes=1) as cluster, ThreadPoolExecutor(at_once) as pool:
        cluster.get("/readyz")

        def send(_):
            return Client(cluster.url).post("/v1/jobs", data=body, headers=headers).status_code

        began = time.perf_counter()
        statuses = set(pool.map(send, range(at_once)))
        seconds = time.perf_counter() - began
        (process,) = cluster.api.process.children()
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
    print(f"{name:<40} {statuses} in {seconds:5.2f} s, peak {peak / 1024:4.0f} MiB")


def main():
    oversized = bytes(Limits().body_bytes + 1)
    measure("one byte over the limit", oversized)
    measure("the same, gzipped", gzip.compress(oversized), JSON | {"Content-Encoding": "gzip"})
    measure("ten million brackets deep", b'{"data": {"triplets": ' + b"[" * 10**7)
    large = triplets(5_000_000)
    measure(f"five million triplets, {len(large) / 2**20:.0f} MiB", large)
    measure("six of those at once", large, at_once=6)
    matrix = digits_csv(3000)
    name = f"a CSV matrix of digits, {len(matrix) / 2**20:.0f} MiB"
    measure(name, matrix, CSV)
    measure("twelve of those at once", matrix, CSV, at_once=12)


if __name__ == "__main__":
    main()
