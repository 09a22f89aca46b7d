"""The one way into the mathematics, for the solver process and for `ordimap fit`."""

import time
from dataclasses import asdict

from worker.analyses.alignment import align
from worker.analyses.bootstrap import bootstrap
from worker.analyses.cross_validation import cross_validation
from worker.analyses.growth import extend, place
from worker.analyses.permutation import permutation
from worker.analyses.properties import properties
from worker.analyses.scoring import score
from worker.analyses.scree import scree
from worker.analyses.stability import stability
from worker.analyses.suggestion import suggest
from worker.methods.fitting import run_fit
from worker.model.analyses import ANALYSES
from worker.model.arrays import Json
from worker.model.encoding import encode_json
from worker.model.errors import Notice
from worker.model.monitor import Monitor
from worker.model.options import OptionSet
from worker.model.work import Analysis, Fit, Work

_ANALYSES = {
    "score": score,
    "cross_validation": cross_validation,
    "scree": scree,
    "stability": stability,
    "bootstrap": bootstrap,
    "permutation": permutation,
    "properties": properties,
    "align": align,
    "place": place,
    "extend": extend,
    "suggest": suggest,
}


def execute(work: Work, monitor: Monitor) -> bytes:
    """The result as JSON. Raises `Problem` where the data allow none."""
    if work.options.time_limit is not None:
        monitor = monitor.within(work.options.time_limit)
    return encode_json(run_fit(work, monitor) if isinstance(work, Fit) else _analyse(work, monitor))


def _analyse(work: Analysis, monitor: Monitor) -> Json:
    began = time.perf_counter()
    findings = _ANALYSES[work.name](work, monitor)
    notices = list(findings.notices)
    if monitor.expired:
        message = "The time limit came first, so this rests on the work done so far."
        notices.append(Notice("time_limit_reached", message))
    warnings = [asdict(notice) for notice in notices]
    result = {
        "analysis": work.name,
        "options": work.options,
        "warnings": warnings,
    } | findings.fields
    if isinstance(result["options"], OptionSet):
        result["options"] = result["options"].to_json(ANALYSES[work.name].options)
    return result | {"seconds": time.perf_counter() - began}
