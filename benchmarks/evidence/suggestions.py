"""What suggested questions gain, and whether the held-out rate stays true."""

import time

import numpy as np

from benchmarks import data
from benchmarks.evidence.asking import ask, fit
from tests.comparisons.simulation import answer, distances, questions, violation_rate


def observe(random, observer, points, asked):
    if observer == "Weber noise":
        left, right = distances(points, asked)
        flipped = np.log(right / left) + 0.35 * random.normal(size=len(asked)) < 0
        return np.where(flipped[:, None], asked[:, [0, 2, 1]], asked)
    guessing = (random.random(len(asked)) < 0.1) & (observer == "a tenth guess")
    return answer(random, points, asked, np.where(guessing, 1e9, 0.3))


def suggest(service, random, items=40, answers=2000, studies=40):
    for observer in ("the model", "Weber noise", "a tenth guess", "3-D fitted in 2-D"):
        scores = []
        for _ in range(studies):
            truth = random.normal(size=(items, 3 if "3-D" in observer else 2))
            test = answer(random, truth, questions(random, items, 20_000), 0.0)
            at_random = observe(random, observer, truth, questions(random, items, 2 * answers))
            job = fit(service, {"triplets": at_random[:200].tolist()}, dimensions=2)
            for _ in range(200, answers, 100):
                asked = np.array(ask(service, job, "suggest")["result"]["questions"])
                more = {"triplets": observe(random, observer, truth, asked).tolist()}
                job = ask(service, job, "extend", data=more)
            jobs = [job] + [
                fit(service, {"triplets": at_random[:count].tolist()}, dimensions=2)
                for count in (answers, 2 * answers)
            ]
            scores.append([1 - violation_rate(one["result"]["coordinates"], test) for one in jobs])
        suggested, same, twice = np.mean(scores, axis=0)
        error = np.std(np.array(scores) @ [1, -1, 0]) / np.sqrt(studies)
        print(
            f"{observer}: {answers} suggested {suggested:.2%}; random {same:.2%} "
            f"(difference ± {error:.2%}); twice as many random {twice:.2%}"
        )
    job = fit(service, {"triplets": data.triplets(random, 100, 20_000).tolist()})
    began = time.perf_counter()
    asked = ask(service, job, "suggest")["result"]["questions"]
    ask(service, job, "extend", data={"triplets": asked})
    print(f"One round on 100 items and 20,000 answers: {time.perf_counter() - began:.2f} s")


def held_out(service, random, studies=10, rounds=15):
    for items in (10, 20, 40):
        reported, fresh = np.zeros((2, studies, rounds))
        for study in range(studies):
            truth = random.normal(size=(items, 2))
            test, first = (
                observe(random, "a tenth guess", truth, questions(random, items, count))
                for count in (20_000, 10 * items)
            )
            job = fit(service, {"triplets": first.tolist()}, dimensions=2)
            for turn in range(rounds):
                asked = np.array(ask(service, job, "suggest")["result"]["questions"])
                more = {"triplets": observe(random, "a tenth guess", truth, asked).tolist()}
                job = ask(service, job, "extend", data=more)
                reported[study, turn] = job["result"]["held_out_violation_rate"]
                fresh[study, turn] = violation_rate(job["result"]["coordinates"], test)
        errors = (reported - fresh).std(axis=0) / np.sqrt(studies)
        for turn in (0, 4, rounds - 1):
            print(
                f"{items} items, round {turn + 1}: held out {reported[:, turn].mean():.1%} "
                f"± {errors[turn]:.1%}; on fresh questions {fresh[:, turn].mean():.1%}"
            )


CHECKS = (suggest, held_out)
