"""The finished map that an analysis asks about, and refitting it to other data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import TypeVar

from worker.methods.fitting import recipe_for
from worker.model.arrays import Floats, Json, Label, Mask
from worker.model.data import Data
from worker.model.embedding import Embedding
from worker.model.errors import Notice, Problem
from worker.model.monitor import Monitor
from worker.model.work import Analysis

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Findings:
    """An analysis's own result fields, and its warnings."""

    fields: Json
    notices: list[Notice] = field(default_factory=list)


class Parent:
    def __init__(self, work: Analysis) -> None:
        self.method: str = work.result["method"]
        self.data = work.fit.data
        self.requested = work.fit.options
        self.map = Embedding.from_result(work.result)

    def refit(
        self, data: Data, start: Floats | None, monitor: Monitor, **changes: object
    ) -> Embedding:
        """With the resolved options, going on from `start` if there is one."""
        options = replace(self.map.options, **changes)  # type: ignore[arg-type]
        warm = None
        if start is not None:
            warm = Embedding(labels=data.labels, coordinates=start, options=options)
        return recipe_for(self.method, data).fit(data, options, monitor, warm)


def as_map(embedding: Embedding) -> Json:
    return {"labels": embedding.labels, "coordinates": embedding.coordinates}


def few_judgements(labels: list[Label], few: Mask, message: str) -> list[Notice]:
    return [Notice("few_judgements", message, tuple(compress(labels, few)))] if few.any() else []


def replicate(
    attempt: Callable[[Task], Outcome],
    tasks: Iterable[Task],
    monitor: Monitor,
    stage: str,
    fewest: int = 2,
) -> tuple[list[Outcome | None], list[Notice]]:
    """Each task's outcome: None where time ran out, or its data allowed no map."""
    problems: list[Problem] = []

    def guarded(task: Task) -> Outcome | None:
        try:
            outcome = None if monitor.expired else attempt(task)
        except Problem as problem:
            problems.append(problem)
            return None
        # A fit that the deadline cut short has barely left its start.
        return None if monitor.expired else outcome

    outcomes = monitor.map(guarded, tasks, stage)
    cause = min((problem.detail for problem in problems), default="")
    if sum(outcome is not None for outcome in outcomes) < fewest:
        raise too_few_refits(cause)
    message = f"{len(problems):,} of {len(outcomes):,} refits failed and were left out. {cause}"
    return outcomes, [Notice("refits_failed", message)] if problems else []


def too_few_refits(cause: str = "") -> Problem:
    detail = f"Too few refits were completed to conclude anything. {cause or 'Raise `time_limit`.'}"
    return Problem("too_few_refits", detail)
