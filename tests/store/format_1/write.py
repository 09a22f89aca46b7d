"""Writes folder.tar.gz: a data folder of format 1, and what the service said of its jobs.

It must run on the code of commit 74b5aaf, with that checkout as the working directory:

PYTHONPATH=. python path/to/write.py
"""

import json
import signal
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.spatial.distance import pdist, squareform

from tests.support.jobs import endless_job, matrix_job
from tests.support.processes import Service, wait_until

KEY = "the-key-of-format-1"
CENTURY = 100 * 365 * 24 * 3600
random = np.random.default_rng(0)
POINTS = random.normal(size=(9, 2))
LABELS = [f"thing {letter}" for letter in "abcdéfghi"]


def triplets(count, items=8):
    distances = squareform(pdist(POINTS))
    rows = [random.choice(items, 3, replace=False) for _ in range(count)]
    rows = [(a, b, c) if distances[a, b] < distances[a, c] else (a, c, b) for a, b, c in rows]
    return {"triplets": [[LABELS[item] for item in row] for row in rows]}


def fill(service):
    ended = {}

    def run(name, body, parent=None, analysis=None, **more):
        path = f"/v1/jobs/{ended[parent]['id']}/{analysis}" if parent else "/v1/jobs"
        ended[name] = service.run(body, path, **more)

    table = {"table": random.poisson(4, (9, 7)).tolist(), "distance": "braycurtis"}
    matrices = [squareform(pdist(POINTS * random.uniform(0.5, 2, 2))).tolist() for _ in range(5)]
    sizes = {"properties": {"size": dict(zip(LABELS[:8], POINTS[:8, 0], strict=True))}}
    run("triplets", {"data": triplets(150), "options": {"dimensions": 2}})
    run("gnmds", {"method": "gnmds", "data": triplets(80), "options": {"lambda": 0.5}})
    run("matrix", matrix_job(9, starts=2), headers={"Idempotency-Key": "matrix"})
    run("table", {"data": table | {"transform": ["sqrt"]}})
    run("indscal", {"method": "indscal", "data": {"matrices": matrices}})
    run("extend", {"data": triplets(40, items=9)}, "triplets", "extend")
    run("extend again", {"data": triplets(20, items=9)}, "extend", "extend")
    run("bootstrap", {"replicates": 19}, "triplets", "bootstrap")
    run("properties", sizes, "triplets", "properties")
    assert {job["status"] for job in ended.values()} == {"succeeded"}, ended

    running = service.start(endless_job(time_limit=1) | {"data": matrix_job(60)["data"]})
    wait_until(lambda: service.job(running)["status"] == "running")
    worker = next(p for p in service.server.process.children() if p.cmdline()[-1] == "worker")
    worker.send_signal(signal.SIGSTOP)
    canceled = service.start(matrix_job(seed=1))
    ended["canceled"] = service.post(f"/v1/jobs/{canceled}/cancel").json()
    about = f"/v1/jobs/{ended['triplets']['id']}"
    unfinished = {
        "running": running,
        "matrix": service.start(matrix_job(9, starts=2)),
        "extend": service.start({"data": triplets(30)}, f"{about}/extend"),
        "bootstrap": service.start({"replicates": 23, "seed": 4}, f"{about}/bootstrap"),
        "properties": service.start(sizes, f"{about}/properties"),
        "align": service.start({"job": ended["gnmds"]["id"]}, f"{about}/align"),
        "score": service.start({"data": triplets(30)}, f"{about}/score"),
    }
    return {"key": KEY, "ended": ended, "unfinished": unfinished}


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        service = Service(folder, api_keys=KEY, retention_seconds=CENTURY)
        try:
            (folder / "jobs.json").write_text(json.dumps(fill(service)))
        finally:
            service.server.kill()
        with tarfile.open(Path(__file__).with_name("folder.tar.gz"), "w:gz") as archive:
            for kept in ("jobs.json", "data/redis/appendonlydir"):
                archive.add(folder / kept, kept)


if __name__ == "__main__":
    main()
