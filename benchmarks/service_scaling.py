"""One worker on one core, then two on a core each: one bootstrap, and a batch of fits.

python -m benchmarks.service_scaling
"""

import os

from benchmarks.runners import timed
from tests.comparisons.simulation import simulate
from tests.support.cluster import clustered
from tests.support.jobs import matrix_job, without_timing

JOBS = 30
REPLICATES = 1000


def run_batch(cluster, bodies):
    ids = [cluster.start(body) for body in bodies]
    assert {cluster.job(job_id, wait=60)["status"] for job_id in ids} == {"succeeded"}


def main():
    _, rows = simulate(0, items=100, count=10_000, noise=0.3)
    fit = {"data": {"triplets": rows.tolist()}, "options": {"dimensions": 2}}
    bodies = [matrix_job(200, seed, starts=400) for seed in range(JOBS)]
    measured = []
    with clustered(workers=0, threads=1) as cluster:
        for core in sorted(os.sched_getaffinity(0))[:2]:
            cluster.add_worker(prefix=["taskset", "--cpu-list", core])
            path = f"/v1/jobs/{cluster.run(fit)['id']}/bootstrap"
            seconds, result = timed(cluster.result, {"replicates": REPLICATES}, path)
            batch_seconds, _ = timed(run_batch, cluster, bodies)
            measured.append((without_timing(result), seconds, batch_seconds))
    results, *times = zip(*measured, strict=True)
    assert results[0] == results[1], "the results differ"
    for name, (one, two) in zip(("one bootstrap", f"{JOBS} fits"), times, strict=True):
        print(f"{name}: one worker {one:.1f} s, two workers {two:.1f} s: {one / two:.2f} times")


if __name__ == "__main__":
    main()
