"""The analyses, and which of them apply to a map."""

from worker.catalog.analyses import comparing, differences, growth, meaning, people, trust
from worker.catalog.analyses.spec import AnalysisSpec
from worker.model.arrays import Json
from worker.model.errors import Problem
from worker.model.work import Analysis, Fit

ANALYSES = {
    spec.name: spec
    for family in (trust, meaning, differences, people, comparing, growth)
    for spec in family.SPECS
}


def applicable(fit: Fit, result: Json) -> list[str]:
    """The analyses that this map admits at their default options."""
    return [name for name, spec in ANALYSES.items() if _applies(spec, fit, result)]


def _applies(spec: AnalysisSpec, fit: Fit, result: Json) -> bool:
    try:
        if spec.applies:
            spec.applies(spec.inquiry(Analysis(name=spec.name, fit=fit, result=result)))
    except Problem:
        return False
    return True
