"""POST /v1/jobs/{id}/{analysis}: a new job about a succeeded one."""

from functools import partial

from flask import Response, request

from service.access import own_job
from service.context import context
from service.intake.analyses import load_analysis, require_map
from service.routes.answers import decoded_result, stored_fit
from service.routes.declaration import JSON, Body, Routes
from service.routes.submitting import SUBMISSION, data_shapes, settings, submit, with_labels
from service.schemas.analyses import ANALYSIS_SCHEMAS
from worker.model.arrays import Json
from worker.model.work import Analysis, Fit

analyses = Routes("analyses", __name__, url_prefix="/v1/jobs")


def _create(name: str, id: str) -> Response:
    return submit(partial(_load, name, id), id)


def _load(name: str, parent_id: str, body: bytes) -> Analysis:
    fit, result, media_type = _fit_of(parent_id), _result_of(parent_id), request.content_type or ""
    limits = context().limits
    return load_analysis(
        name, body, media_type, settings(), fit, result, limits, _result_of, _fit_of
    )


def _fit_of(job_id: str) -> Fit:
    job = own_job(job_id)
    require_map(job.id, job.analysis, job.parent)
    return stored_fit(job)


def _result_of(job_id: str) -> Json:
    return decoded_result(own_job(job_id))


for name, entry in ANALYSIS_SCHEMAS.items():
    shapes = data_shapes(entry.request) if entry.takes_files else {JSON: entry.request}
    analyses.operation(
        f"POST /<id>/{name}",
        name,
        summary=entry.summary,
        description="",
        query=with_labels(entry.query),
        body=Body(shapes, {"example": entry.example}),
        example_parent=("/v1/jobs", entry.example_parent),
        **SUBMISSION,
    )(partial(_create, name))
