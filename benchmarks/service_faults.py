"""The full fault run under Sentinel, and how soon the service recovers, at the default settings.

python -m benchmarks.service_faults [ROUNDS]
"""

import sys
import time

from tests.support.cluster import busy_solver, clustered
from tests.support.fault_run import fault_run
from tests.support.jobs import endless_job
from tests.support.processes import is_alive, wait_until

# The `down-after-milliseconds` that docs/operating.md advises.
SENTINEL_SECONDS = 5


def seconds_until(condition):
    began = time.perf_counter()
    wait_until(condition)
    return time.perf_counter() - began


def main(rounds=2):
    with clustered(workers=2, sentinel=SENTINEL_SECONDS, threads=1) as cluster:
        print(fault_run(cluster, jobs=500, rounds=int(rounds)), flush=True)

        job_id = cluster.start(endless_job())
        wait_until(lambda: cluster.events(job_id))
        killed, other = sorted(cluster.workers, key=lambda worker: job_id not in worker.log)
        killed.kill()
        again = seconds_until(lambda: cluster.job(job_id)["attempts"] == 2)
        print(f"a killed worker's job runs again after {again:.1f} s")

        solver = busy_solver(other)
        cluster.post(f"/v1/jobs/{job_id}/cancel")
        print(f"a cancel ends the solver after {seconds_until(lambda: not is_alive(solver)):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
