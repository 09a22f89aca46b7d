"""The evaluation in section 4.2 of Agarwal et al. (2007), through the API.

    python examples/paper_study.py [--url URL] [triplets.csv]

With no file it simulates a study of the paper's size: 55 items, and 75 subjects who answer
200 triplets each.
"""

import argparse
import time
from pathlib import Path

import numpy as np

import ordimap


def simulated_study(items=55, subjects=75, answers=200):
    random = np.random.default_rng(0)
    points = random.normal(size=(items, 3)) * [1.0, 0.8, 0.3]
    rows = random.random((subjects * answers, items)).argsort()[:, :3]
    left, right = np.linalg.norm(points[rows[:, 1:]] - points[rows[:, :1]], axis=2).T
    chose_right = left - right + 0.4 * random.logistic(size=len(rows)) > 0
    rows[chose_right] = rows[chose_right][:, [0, 2, 1]]
    return {"triplets": rows, "subjects": np.arange(len(rows)) // answers}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="'' for this process")
    arguments = parser.parse_args()
    client = ordimap.Client(arguments.url or None)
    data = {} if arguments.file else simulated_study()

    began = time.perf_counter()
    result = client.fit(arguments.file, method="gnmds", **data)
    validation, stability = result.cross_validation(), result.stability()
    seconds = time.perf_counter() - began

    print("  lambda  training    test  control   rank")
    for point in validation.lambda_path:
        print(
            "{lambda:8.2f}  {violation_rate:8.1%}  {held_out_violation_rate:6.1%}  "
            "{control_violation_rate:7.1%}  {rank:5.1f}".format(**point)
        )
    print(f"\nChosen lambda {result.lambda_:.1f}, rank {result.rank}.")
    print(f"The first two axes hold {result.variance_explained[:2].sum():.0%} of the variance.")
    if (rate := validation.disagreement["rate"]) is not None:
        print(f"Answers to a repeated question differ {rate:.1%} of the time.")
    print(f"Leaving an item out moves the rest by {stability.ratio:.1%} of their mean distance.")
    print(f"All in {seconds:.1f} s.")
    if client.url:
        print(f"Report: {client.url}/v1/jobs/{result.job.id}/report")


if __name__ == "__main__":
    main()
