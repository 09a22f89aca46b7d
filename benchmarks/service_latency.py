"""How long a small job takes: alone, beside long jobs, and how /healthz fares beside long polls.

python -m benchmarks.service_latency
"""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tests.comparisons.simulation import simulate
from tests.support.client import Client
from tests.support.jobs import endless_job, matrix_job
from tests.support.processes import serving

LONG_POLLS = 200


def report(name, action, repeats=50):
    times, solving = [], []
    for repeat in range(repeats):
        began = time.perf_counter()
        answer = action(repeat)
        times.append(1000 * (time.perf_counter() - began))
        solving.append(1000 * answer.get("seconds", 0))
        time.sleep(0.02)
    medians = f"median {np.median(times):6.1f} ms ({np.median(solving):5.1f} solving)"
    print(f"{name:<52} {medians}, worst {max(times):6.1f} ms")


def triplets_job(seed):
    _, rows = simulate(seed, items=10, count=200, noise=0)
    return {"method": "gnmds", "data": {"triplets": rows.tolist()}, "options": {"lambda": 1}}


def main():
    kinds = {
        "Shepard-Kruskal": [matrix_job(10, seed) for seed in range(50)],
        "GNMDS": [triplets_job(seed) for seed in range(50)],
    }
    began = time.perf_counter()
    with serving() as service:
        print(f"ready after {time.perf_counter() - began:.1f} s")

        def small_jobs(when, repeats=50):
            for kind, bodies in kinds.items():
                name = f"ten items, {kind}, {when}"
                report(name, lambda number, bodies=bodies: service.result(bodies[number]), repeats)

        small_jobs("first job", repeats=1)
        small_jobs("idle service")
        long_jobs = [service.start(endless_job(seed)) for seed in range(4)]
        small_jobs("beside four long jobs")

        with ThreadPoolExecutor(LONG_POLLS) as pool:
            polls = [
                pool.submit(Client(service.url).job, long_jobs[-1], 60) for _ in range(LONG_POLLS)
            ]
            time.sleep(3)
            report(
                f"/healthz beside {LONG_POLLS} long polls",
                lambda _: Client(service.url).get("/healthz").json(),
            )
            service.post(f"/v1/jobs/{long_jobs[-1]}/cancel")
            assert {poll.result()["status"] for poll in polls} == {"canceled"}


if __name__ == "__main__":
    main()
