"""POST /v1/jobs/{id}/{analysis}: a new job about a succeeded one."""

from functools import partial

from flask import Response, request

from service.access import own_job
from service.budget.work import expect
from service.context import context
from service.intake.analyses import load_analysis
from service.routes.answers import decoded_result
from service.routes.declaration import JSON, Body, Routes
from service.routes.examples import FIT_EXAMPLE
from service.routes.submitting import SUBMISSION, data_shapes, settings, submit, with_labels
from service.schemas.analyses import ANALYSIS_SCHEMAS
from worker.model.arrays import Json
from worker.model.errors import Problem
from worker.model.work import Analysis

# Joining new data to the old, and checking the whole, copies them a few times.
_BYTES_TO_AN_INPUT_BYTE = 8

analyses = Routes("analyses", __name__, url_prefix="/v1/jobs")


def _create(name: str, id: str) -> Response:
    return submit(partial(_load, name, id), id)


def _load(name: str, parent_id: str, body: bytes) -> Analysis:
    parent, store = own_job(parent_id), context().store
    if not parent.is_map or parent.analysis not in (None, "extend"):
        detail = f"This job is itself an analysis. Ask about its parent, {parent.parent}."
        raise Problem("analysis_not_applicable", detail)
    expect(_BYTES_TO_AN_INPUT_BYTE * parent.input_bytes)
    result, media_type, limits = (
        decoded_result(parent),
        request.content_type or "",
        context().limits,
    )
    return load_analysis(
        name, body, media_type, settings(), store.fit(parent), result, limits, _result_of
    )


def _result_of(job_id: str) -> Json:
    return decoded_result(own_job(job_id))


for name, entry in ANALYSIS_SCHEMAS.items():
    shapes = data_shapes(entry.request) if entry.query else {JSON: entry.request}
    analyses.operation(
        f"POST /<id>/{name}",
        name,
        summary=entry.summary,
        description="",
        query=with_labels(entry.query),
        body=Body(shapes, {"example": getattr(entry, "example", {})}),
        example_parent=("/v1/jobs", getattr(entry, "example_parent", FIT_EXAMPLE)),
        **SUBMISSION,
    )(partial(_create, name))
