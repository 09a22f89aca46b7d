"""The routes under /v1/jobs."""

from flask import Blueprint, Response, request

from service.access import caller, own_job
from service.context import context
from service.intake.fits import load_fit, parse_media_type
from service.routes.answers import job_response, json_response, summary
from service.routes.submitting import submit
from service.schemas.export import coordinates_csv
from service.schemas.jobs import PageQuery
from service.schemas.loading import load_query
from service.waiting import preferred_wait
from worker.model.errors import Problem

jobs = Blueprint("jobs", __name__, url_prefix="/v1/jobs")
_PAGE_QUERY = PageQuery()


@jobs.before_request
def require_key() -> None:
    caller()


@jobs.post("")
def create() -> Response:
    media_type = request.headers.get("Content-Type", "")
    parse_media_type(media_type)
    return submit(lambda body: load_fit(body, media_type, request.args, context().limits))


@jobs.get("")
def index() -> Response:
    query = load_query(_PAGE_QUERY, request.args)
    found = context().store.newest(caller(), query["limit"] + 1, query.get("cursor"))
    page = found[: query["limit"]]
    cursor = str(page[-1].created) if len(found) > len(page) else None
    return json_response({"jobs": [summary(job) for job in page], "next_cursor": cursor})


@jobs.get("/<job_id>")
def read(job_id: str) -> Response:
    return job_response(context().waiting_room.wait(own_job(job_id), preferred_wait()))


@jobs.post("/<job_id>/cancel")
def cancel(job_id: str) -> Response:
    return job_response(context().store.cancel(caller(), job_id))


@jobs.delete("/<job_id>")
def delete(job_id: str) -> Response:
    context().store.delete(caller(), job_id)
    return Response(status=204)


@jobs.get("/<job_id>/coordinates.csv")
def coordinates(job_id: str) -> Response:
    result = context().store.decoded_result(own_job(job_id))
    if "coordinates" not in result:
        raise Problem("not_found", "This job's result has no coordinates.", status=404)
    headers = {"Content-Disposition": "attachment; filename=coordinates.csv"}
    return Response(coordinates_csv(result), mimetype="text/csv", headers=headers)
