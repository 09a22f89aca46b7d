"""A job's result in other forms than JSON."""

from flask import Response, request

from service.access import own_job
from service.context import context
from service.pages.report import report_page, standalone_report
from service.pages.routes import described, respond
from service.routes.answers import summary
from service.routes.declaration import TEXT, Answer, Routes
from service.routes.jobs import ON_A_JOB
from service.schemas.data_settings import CSV_SETTINGS
from service.schemas.export import coordinates_csv
from service.schemas.jobs import ReportQuery
from worker.model.arrays import Json
from worker.model.errors import Problem

exports = Routes("exports", __name__, url_prefix="/v1/jobs")


@exports.operation(
    "GET /<id>/coordinates.csv",
    "getCoordinates",
    answers={200: Answer("A row for each item.", TEXT, "text/csv")},
    **ON_A_JOB,
)
def coordinates(id: str) -> Response:
    """The map as CSV"""
    result = context().store.decoded_result(own_job(id))
    if "coordinates" not in result:
        raise Problem("not_found", "This job's result has no coordinates.", status=404)
    return _attachment(coordinates_csv(result), "text/csv", "coordinates.csv")


@exports.operation(
    "GET /<id>/report",
    "getReport",
    query=ReportQuery,
    answers={200: Answer("For a browser.", TEXT, "text/html")},
    **ON_A_JOB,
)
def report(id: str, query: Json) -> Response:
    """The job as a page"""
    job = own_job(id)
    if query.get("standalone"):
        html = standalone_report(context().store.decoded_result(job))
        return _attachment(html, "text/html", "report.html")
    document, table, root = summary(job), None, request.script_root
    if job.status == "succeeded":
        document["result"] = context().store.decoded_result(job)
        if "coordinates" in document["result"]:
            table = f"{root}/v1/jobs/{job.id}/coordinates.csv"
    return respond(report_page(document, root, table, described(CSV_SETTINGS)))


def _attachment(text: str, media_type: str, name: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(text, mimetype=media_type, headers=headers)
