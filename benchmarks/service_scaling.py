"""Throughput of one-thread jobs with one worker, then with two.

python -m benchmarks.service_scaling
"""

import time

from tests.support.cluster import clustered
from tests.support.jobs import matrix_job

JOBS = 30


def jobs_per_second(cluster, bodies):
    began = time.perf_counter()
    ids = [cluster.start(body) for body in bodies]
    assert {cluster.job(job_id, wait=60)["status"] for job_id in ids} == {"succeeded"}
    return len(bodies) / (time.perf_counter() - began)


def main():
    # The client, the API and Redis share the workers' cores, which the shorter jobs feel more.
    batches = [
        [matrix_job(200, seed, starts=starts) for seed in range(JOBS)] for starts in (100, 800)
    ]
    with clustered(threads=1) as cluster:
        alone = [jobs_per_second(cluster, bodies) for bodies in batches]
        cluster.add_worker()
        paired = [jobs_per_second(cluster, bodies) for bodies in batches]
    for one, two in zip(alone, paired, strict=True):
        print(f"one worker {one:.1f} jobs/s, two workers {two:.1f} jobs/s: {two / one:.2f} times")


if __name__ == "__main__":
    main()
