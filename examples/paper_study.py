"""The evaluation in section 4.2 of Agarwal et al. (2007), through the API.

    python examples/paper_study.py [--url URL] [triplets.csv]

With no file it simulates a study of the paper's size: 55 items, and 75 subjects who answer
200 triplets each.
"""

import argparse
import json
import os
import time
from pathlib import Path
from urllib.request import Request, urlopen

import numpy as np


def simulated_study(items=55, subjects=75, answers=200):
    random = np.random.default_rng(0)
    points = random.normal(size=(items, 3)) * [1.0, 0.8, 0.3]
    rows = random.random((subjects * answers, items)).argsort()[:, :3]
    left, right = np.linalg.norm(points[rows[:, 1:]] - points[rows[:, :1]], axis=2).T
    chose_right = left - right + 0.4 * random.logistic(size=len(rows)) > 0
    rows[chose_right] = rows[chose_right][:, [0, 2, 1]]
    lines = (f"{a},{near},{far},{row // answers}" for row, (a, near, far) in enumerate(rows))
    return "\n".join(["anchor,near,far,subject", *lines]).encode()


def run(url, path, body=b"{}", media_type="application/json"):
    """Submit a job and wait for it to end."""
    headers = {"Content-Type": media_type, "Prefer": "wait=60"}
    if key := os.environ.get("ORDIMAP_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    while True:
        with urlopen(Request(url + path, body, headers)) as response:
            job = json.load(response)
        if job["status"] == "succeeded":
            return job
        if job["finished_at"]:
            raise SystemExit(job["error"]["detail"])
        path, body = f"/v1/jobs/{job['id']}", None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    arguments = parser.parse_args()
    triplets = arguments.file.read_bytes() if arguments.file else simulated_study()

    began = time.perf_counter()
    fit = run(arguments.url, "/v1/jobs?method=gnmds", triplets, "text/csv")
    validation = run(arguments.url, f"/v1/jobs/{fit['id']}/cross_validation")["result"]
    stability = run(arguments.url, f"/v1/jobs/{fit['id']}/stability")["result"]
    seconds = time.perf_counter() - began

    print("  lambda  training    test  control   rank")
    for point in validation["lambda_path"]:
        print(
            "{lambda:8.2f}  {violation_rate:8.1%}  {held_out_violation_rate:6.1%}  "
            "{control_violation_rate:7.1%}  {rank:5.1f}".format(**point)
        )
    result = fit["result"]
    print(f"\nChosen lambda {result['lambda']:.1f}, rank {result['rank']}.")
    print(f"The first two axes hold {sum(result['variance_explained'][:2]):.0%} of the variance.")
    if (rate := validation["disagreement"]["rate"]) is not None:
        print(f"Answers to a repeated question differ {rate:.1%} of the time.")
    print(f"Leaving an item out moves the rest by {stability['ratio']:.1%} of their mean distance.")
    print(f"All in {seconds:.1f} s. Report: {arguments.url}/v1/jobs/{fit['id']}/report")


if __name__ == "__main__":
    main()
