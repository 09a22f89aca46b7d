"""Jobs as responses."""

import msgspec
from flask import Response

from service.context import context
from service.schemas.jobs import JobSummary
from worker.jobs.record import Job, moment
from worker.model.arrays import Json
from worker.model.encoding import encode_json

_SUMMARY = JobSummary()
_POLL_SECONDS = 1


def summary(job: Job) -> Json:
    present = {
        name: value for name, value in msgspec.structs.asdict(job).items() if value is not None
    }
    return _SUMMARY.dump(
        present
        | ({"error": msgspec.json.decode(job.error)} if job.error else {})
        | {
            "created_at": moment(job.created),
            "started_at": moment(job.started),
            "finished_at": moment(job.finished),
            "expires_at": moment(job.expires),
        }
    )


def json_response(document: Json, status: int = 200) -> Response:
    return Response(encode_json(document) + b"\n", status, content_type="application/json")


def job_response(job: Job, status: int = 200) -> Response:
    document = summary(job)
    if job.status == "succeeded":
        document["result"] = msgspec.Raw(context().store.result(job))
    response = json_response(document, status)
    if status == 202 or not job.ended:
        response.headers["Retry-After"] = _POLL_SECONDS
    return response
