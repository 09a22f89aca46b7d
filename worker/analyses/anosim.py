"""ANOSIM: whether pairs within groups rank as nearer than pairs between them."""

from dataclasses import replace

from worker.analyses import shuffling
from worker.analyses.findings import Findings
from worker.analyses.sentences import (
    figures_text,
    is_clear,
    left_out_text,
    measured,
    permutations_text,
)
from worker.analyses.shuffling import Sample, Scheme, Shuffler
from worker.catalog.analyses.designs import GroupOptions, group_of
from worker.catalog.analyses.differences import CLARKE
from worker.catalog.analyses.sampling import Sampling
from worker.catalog.analyses.spec import Inquiry
from worker.model.arrays import Json
from worker.model.monitor import Monitor
from worker.model.wording import shown
from worker.model.work import Plan
from worker.solvers.inference.correlations import Anosim

plan = shuffling.plan


def run(inquiry: Inquiry[GroupOptions], plan: Plan, parts: range, monitor: Monitor) -> list[Json]:
    sampling, shuffler = Sampling(inquiry), Shuffler.of(inquiry, parts, monitor)
    sent = group_of(inquiry, sampling)
    sample = Sample.having(sampling, [sent])
    group = sent.among(sample.kept)
    scheme = Scheme.of([group], sample.restrictions)
    shuffling.require_shuffles([scheme], shown(group.name), inquiry.options)
    anosim = Anosim(shuffling.dissimilarities(inquiry.data, sample.kept, monitor), group.codes)
    found = {"r": anosim.r} | shuffler.test(anosim.r, scheme, anosim)
    return shuffler.outcomes(found | sample.fields_with([sent]))


def combine(inquiry: Inquiry[GroupOptions], plan: Plan, outcomes: list, _: Monitor) -> Findings:
    found, tried, notices = shuffling.merged(outcomes, inquiry.options)
    name = found["properties"][0]["name"]
    notices += shuffling.design_notices(found, [(name, found)])
    summary = (
        f"Items are {'' if is_clear(found) else 'not clearly '}nearer within the groups "
        f"of {shown(name)} than between them ({figures_text(found, r='R')})."
    )
    procedure = (
        f"We compared the groups of {shown(name)} by ANOSIM ({CLARKE}) of "
        f"{measured(inquiry.data)}, with "
        f"{permutations_text(tried, [found], inquiry.options)}."
        f"{left_out_text(found)}"
    )
    statement = f"ANOSIM, {name}: {figures_text(found, r='R')}"
    options = replace(inquiry.options, group=name)
    return Findings(
        shuffling.drawn(inquiry, found, tried, statement), [summary], procedure, notices, options
    )
