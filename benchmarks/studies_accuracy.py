"""Adaptive studies against random ones, and the accuracy that a study reports against the truth.

python -m benchmarks.studies_accuracy [STUDIES] [SEED]

Each study has 40 items and participants who answer 50 questions, and gets a new map after every
second participant. Every answer counts: test questions, repeats and catch trials too.
"""

import sys

import numpy as np

from tests.comparisons.simulation import answer, questions, violation_rate
from tests.studies.in_process import Bench, own_redis
from tests.studies.taking_part import Observer

ITEMS, EACH, ANSWERS, NOISE = 40, 50, 3000, 0.3
FEWER = int(0.6 * ANSWERS)
GUESSING = 1e9
# The dimensions that observers use, and the share of them who guess.
OBSERVERS = {"two dimensions": (2, 0), "five dimensions": (5, 0), "a fifth guess": (2, 0.2)}


def run(server, random, points, guessers, sampling):
    """At each size: the share of true triplets predicted, and the reported accuracy's error."""
    server.redis.flushall()
    bench = Bench(server, ITEMS, sampling=sampling, questions_per_participant=EACH)
    asked, figures = questions(random, ITEMS, 50_000), []
    truth = answer(random, points, asked, 0)
    fresh = answer(random, points, asked, NOISE)
    # At any place in each run of people: the first few answer more than their share of tests.
    run_length = round(1 / guessers) if guessers else 0
    place = run_length and random.integers(run_length)
    for person in range(1, ANSWERS // EACH + 1):
        guesses = guessers and person % run_length == place
        bench.take_part(Observer(points, random, GUESSING if guesses else NOISE))
        if person % 2 == 0 and sampling == "adaptive":
            bench.settle()
        if person * EACH in (FEWER, ANSWERS):
            bench.store.change(bench.study, "closed")
            bench.settle()
            mapped = bench.result()["coordinates"]
            true = (1 - guessers) * (1 - violation_rate(mapped, fresh)) + guessers / 2
            reported = bench.study.progress.curve[-1].accuracy
            figures.append([1 - violation_rate(mapped, truth), reported - true])
            bench.store.change(bench.study, "open")
    return figures


def with_error(values):
    return f"{100 * values.mean():+.2f} ± {100 * values.std(ddof=1) / len(values) ** 0.5:.2f}"


def main(studies=10, seed=0):
    random = np.random.default_rng(seed)
    with own_redis() as server:
        for name, (axes, guessers) in OBSERVERS.items():
            truths = random.normal(size=(studies, ITEMS, axes))
            # By study, size and figure.
            adaptive, plain = (
                np.array([run(server, random, points, guessers, sampling) for points in truths])
                for sampling in ("adaptive", "random")
            )
            print(f"{name}, {studies} studies:")
            for size, count in enumerate((FEWER, ANSWERS)):
                ours, theirs = adaptive[:, size, 0], plain[:, size, 0]
                print(
                    f"  {count} answers: adaptive {ours.mean():.2%}, random {theirs.mean():.2%}; "
                    f"against {ANSWERS} random {with_error(ours - plain[:, 1, 0])} points"
                )
                for sampling, own in (("adaptive", adaptive), ("random", plain)):
                    errors = own[:, size, 1]
                    print(
                        f"    {sampling}, reported less true: {with_error(errors)} points; "
                        f"RMS {100 * np.sqrt(np.mean(errors**2)):.2f}; "
                        f"{np.count_nonzero(abs(errors) <= 0.02)} within two",
                        flush=True,
                    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
