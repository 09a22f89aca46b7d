"""Time from POST to 202 for large bodies, on an API with no worker beside it.

python -m benchmarks.reading
"""

import gzip
import statistics
import time

import numpy as np

from service.pages.examples import as_csv
from tests.support.client import CSV, JSON
from tests.support.cluster import clustered
from worker.model.encoding import encode_json

RUNS = 5


def bodies():
    random = np.random.default_rng()
    labels = np.array([f"item_{item:04d}" for item in range(1000)], dtype=object)
    named = labels[random.integers(len(labels), size=(1_000_000, 3))].tolist()
    text = as_csv([["anchor", "near", "far"], *named]).encode()
    yield "a million string triplets, CSV", text, CSV
    yield "the same, gzipped", gzip.compress(text, 1), CSV | {"Content-Encoding": "gzip"}
    yield "the same, JSON", encode_json({"data": {"triplets": named}}), JSON
    numbered = random.integers(100, size=(90_000, 3))
    yield "90,000 integer triplets, JSON", encode_json({"data": {"triplets": numbered}}), JSON
    matrix = np.triu(random.random((1000, 1000)), 1)
    matrix += matrix.T
    yield "1,000 × 1,000 matrix, JSON", encode_json({"data": {"dissimilarities": matrix}}), JSON
    rows = ([label, *row] for label, row in zip(labels, matrix.tolist(), strict=True))
    yield "the same, CSV", as_csv([["", *labels], *rows]).encode(), CSV


def main():
    with clustered(workers=0) as cluster:
        for name, body, headers in bodies():
            seconds = []
            for _ in range(RUNS):
                began = time.perf_counter()
                response = cluster.post("/v1/jobs", data=body, headers=headers)
                seconds.append(time.perf_counter() - began)
                assert response.status_code == 202, response.text
                cluster.delete(response.headers["Location"])
            median = statistics.median(seconds)
            print(f"{name:<34}{len(body) / 2**20:5.1f} MiB  {median:6.3f} s, median of {RUNS}")


if __name__ == "__main__":
    main()
