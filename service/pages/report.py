"""The report on a job: as the service shows it, or as one file."""

from service.pages.methods_paragraph import NAMES, methods_paragraph
from service.pages.rendering import Page, data_url, render
from service.pages.trust import key_figures, takes_every_axis, trust_sentences
from service.pages.wording import counted
from service.schemas.export import coordinates_csv
from worker.model.arrays import Json

ANALYSIS_TITLES = {
    "score": "Score",
    "cross_validation": "Cross-validation",
    "scree": "Scree",
    "stability": "Stability",
    "bootstrap": "Bootstrap",
    "permutation": "Permutation test",
    "properties": "Properties",
    "align": "Alignment",
    "place": "New items placed",
    "extend": "Extended map",
    "suggest": "Questions to ask next",
}


def standalone_report(result: Json) -> str:
    """A fit's report as one HTML file that needs neither the service nor a network."""
    table = data_url("text/csv", coordinates_csv(result).encode())
    return report_page({"status": "succeeded", "result": result}, None, table, {}).html


def report_page(job: Json, root: str | None, csv_address: str | None, settings: Json) -> Page:
    """`root` is as for `render`. `settings` describes those that a properties file can take."""
    result = job.get("result", {})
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
    paragraph, references = methods_paragraph(result)
    axes = counted(len(result["coordinates"][0]), "dimension")
    return {
        "subtitle": f"{NAMES[result['method']]}, {axes}",
        "figures": key_figures(result),
        "trust": trust_sentences(result),
        "methods": paragraph,
        "references": references,
        "questions": _questions(result),
    }


def _questions(result: Json) -> dict[str, str]:
    """The analyses that need no further data and apply to this fit, and what each answers."""
    data = result["data"]
    questions = {}
    if data["form"] == "comparisons" and result["method"] in ("gnmds", "likelihood"):
        questions["cross_validation"] = "Does it predict new answers?"
    questions["scree"] = "How many dimensions?"
    if data["form"] != "dissimilarities" or (data["subjects"] or 0) > 1:
        questions["bootstrap"] = "How sure is each position?"
    questions["stability"] = "Does it hinge on one item?"
    if data["form"] == "comparisons" or not takes_every_axis(result):
        questions["permutation"] = "Is it better than chance?"
    return questions
