"""The report on a job: as the service shows it, or as one file."""

from service.pages.rendering import Page, data_url, render
from service.schemas.export import coordinates_csv
from worker.catalog.analyses import ANALYSES
from worker.catalog.methods import method_of
from worker.model.arrays import Json
from worker.model.wording import counted
from worker.narrative import key_figures, narrated

ANALYSIS_TITLES = {name: spec.title for name, spec in ANALYSES.items()}


def standalone_report(result: Json) -> str:
    """A fit's report as one HTML file that needs neither the service nor a network."""
    table = data_url("text/csv", coordinates_csv(result).encode())
    return report_page({"status": "succeeded", "result": result}, None, table, {}).html


def report_page(job: Json, root: str | None, csv_address: str | None, settings: Json) -> Page:
    """`root` is as for `render`. `settings` describes those that a properties file can take."""
    result = narrated(job.get("result", {}))
    fit = _about_fit(result) if "item_misfit" in result else None
    title = f"Map of {counted(len(result['labels']), 'item')}" if fit else "Map"
    return render(
        "report.html",
        root,
        job=job,
        result=result,
        fit=fit,
        title=ANALYSIS_TITLES.get(job.get("analysis") or "", title),
        titles=ANALYSIS_TITLES,
        csv_address=csv_address,
        settings=settings,
    )


def _about_fit(result: Json) -> Json:
    axes = counted(len(result["coordinates"][0]), "dimension")
    return {
        "subtitle": f"{method_of(result).title}, {axes}",
        "figures": key_figures(result),
        "trust": result["summary"],
        "methods": result["methods_paragraph"],
        "references": result["references"],
        "questions": _questions(result),
    }


def _questions(result: Json) -> dict[str, str]:
    """The analyses that need no further data and apply to this fit, and what each answers."""
    specs = [ANALYSES[name] for name in result.get("analyses", ())]
    return {spec.name: spec.question for spec in specs if not spec.inputs}
