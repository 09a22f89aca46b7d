"""Throughput of one-thread jobs with one worker, then with two.

python -m benchmarks.service_scaling
"""

import time

from tests.support.cluster import clustered
from tests.support.jobs import matrix_job

JOBS = 40


def jobs_per_second(cluster, bodies):
    began = time.perf_counter()
    ids = [cluster.start(body) for body in bodies]
    assert {cluster.job(job_id, wait=60)["status"] for job_id in ids} == {"succeeded"}
    return len(bodies) / (time.perf_counter() - began)


def main():
    bodies = [matrix_job(200, seed, starts=100) for seed in range(JOBS)]
    with clustered(threads=1) as cluster:
        one = jobs_per_second(cluster, bodies)
        cluster.add_worker()
        two = jobs_per_second(cluster, bodies)
    print(f"one worker {one:.1f} jobs/s, two workers {two:.1f} jobs/s: {two / one:.2f} times")


if __name__ == "__main__":
    main()
