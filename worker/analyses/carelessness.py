"""Each subject against a map that was fitted without them.

A replicate leaves one batch of subjects out. Its outcome has a row for each of them: their
position, their agreement, and at most and at least how many independent answers it rests on.
"""

from dataclasses import replace

import numpy as np
from scipy.special import bdtrc, ndtri

from worker.analyses.findings import Findings
from worker.analyses.refitting import refit
from worker.analyses.replicates import completed, run_each
from worker.analyses.scoring import figures_of
from worker.catalog.analyses.spec import Inquiry
from worker.model.arrays import Floats, Json
from worker.model.data import Comparisons, Dissimilarities
from worker.model.monitor import Monitor
from worker.model.people import by_person, conduct_of, people_of, weighted_by_person
from worker.model.wording import counted, listed, percent
from worker.model.work import Plan
from worker.selection.folds import are_counts, deal

# A map without a thirtieth of the subjects is as good as one without a single one.
_MOST_BATCHES = 30
# How often each test may err about one subject.
_LEVEL = 0.01
# Careful people slip on about so many catch trials.
_LAPSES = 0.05
_CHANCE = 0.5


def plan(inquiry: Inquiry, monitor: Monitor) -> Plan:
    return Plan(min(len(people_of(inquiry.data)), _MOST_BATCHES))


def run(inquiry: Inquiry, plan: Plan, numbers: range, monitor: Monitor) -> list[Floats | None]:
    data, start = inquiry.data, inquiry.map.coordinates
    batch_of = deal(len(people_of(data)), plan.count, inquiry.options.seed)

    def without(batch: int) -> Floats:
        others = weighted_by_person(data, 1.0 * (batch_of != batch))
        theirs = weighted_by_person(data, 1.0 * (batch_of == batch))
        # Their own weights could only come from their own answers.
        mapped = replace(refit(inquiry, others, start, monitor.alone).map, subject_weights=None)
        rows = []
        for person, own in by_person(theirs):
            rate = figures_of(mapped, own, monitor.alone)["violation_rate"]
            rows.append([person, np.nan if rate is None else 1 - rate, *_independent_answers(own)])
        return np.array(rows).reshape(-1, 4)

    return run_each(without, numbers, monitor, "leaving subjects out")


def combine(inquiry: Inquiry, plan: Plan, outcomes: list, monitor: Monitor) -> Findings:
    done, notices = completed(outcomes)
    people, rows = people_of(inquiry.data), np.vstack(list(done.values()))
    figures = np.full((len(people), 3), np.nan)
    figures[rows[:, 0].astype(int)] = rows[:, 1:]
    agreement, most, least = figures.T
    typical = float(np.nanmedian(agreement)) if np.isfinite(agreement).any() else np.nan
    guessing = _guessing(agreement, most, least, typical)
    entries = [
        _entry(conduct | {"subject": name, "agreement": own}, guesses)
        for name, conduct, own, guesses in zip(
            people, conduct_of(inquiry.data), agreement, guessing, strict=True
        )
    ]
    careless = [entry["subject"] for entry in entries if entry["careless"]]
    summary = [
        f"The median subject agrees {percent(typical)} of the time with a map fitted without them; "
        "a guesser would half the time.",
        f"Of {len(people):,} subjects, {len(careless):,} answered carelessly: {listed(careless)}. "
        "`exclude_subjects` leaves them out of a new fit."
        if careless
        else f"None of the {len(people):,} subjects is clearly careless.",
    ]
    left_out = (
        "each subject" if plan.count == len(people) else f"each of {plan.count} batches of subjects"
    )
    catches = (
        f", or if they failed more catch trials than a lapse rate of {_LAPSES:.0%} explains"
        if any(entry["catch_trials"] for entry in entries)
        else ""
    )
    procedure = (
        f"We left out {left_out} in turn, fitted the map again, and scored them on it. We called a "
        "subject careless if their agreement was below the median subject's and not above chance "
        f"(each one-sided at {_LEVEL:.0%}){catches}. "
        f"That held for {counted(len(careless), 'subject')}."
    )
    return Findings(
        {"per_subject": entries, "median_agreement": typical}, summary, procedure, notices
    )


def _independent_answers(own: Comparisons | Dissimilarities) -> tuple[float, float]:
    """At most and at least: the rows of a trial err together, and so do a sorting's pairs."""
    if isinstance(own, Dissimilarities):
        if own.sortings is None:
            return len(own), len(own)
        # Two even piles tell about as much as an answer per item, and lopsided ones far less.
        rarer = min(np.count_nonzero(own.values), np.count_nonzero(own.values == 0))
        return len(own), max(4 * rarer / len(np.unique(own.cells)), 1)
    most = float(own.row_weights.sum()) if are_counts(own.row_weights) else len(own)
    return most, most if own.trials is None else len(np.unique(own.trials))


def _guessing(agreement: Floats, most: Floats, least: Floats, typical: float) -> np.ndarray:
    """Someone who sees things differently still beats chance, and a few answers prove nothing.

    Each test takes the count of answers that favours the subject.
    """
    critical = -ndtri(_LEVEL)
    # One slip among people who otherwise all agree is no proof of guessing either.
    variance = max(typical * (1 - typical), _LAPSES)
    at_chance = agreement < _CHANCE + critical * _CHANCE / np.sqrt(most)
    return at_chance & (agreement < typical - critical * np.sqrt(variance / least))


def _entry(figures: Json, guessing: bool) -> Json:
    failed, given = figures["catch_trials_failed"], figures["catch_trials"]
    caught = failed > 0 and bdtrc(failed - 1, given, _LAPSES) < _LEVEL
    reason = "guessing" if guessing else "catch_trials" if caught else None
    return figures | {"careless": reason is not None, "reason": reason}
