"""POST /v1/jobs/{id}/{analysis}: a new job about a succeeded one."""

from contextlib import suppress
from functools import partial

from flask import Response, request

from service.access import caller, own_job
from service.context import context
from service.intake.analyses import load_analysis
from service.routes.declaration import JSON, Body, Routes
from service.routes.examples import FIT_EXAMPLE
from service.routes.submitting import SUBMISSION, data_shapes, submit
from service.schemas.analyses import ANALYSIS_SCHEMAS
from worker.model.arrays import Json
from worker.model.errors import Problem
from worker.model.work import Analysis, Fit

analyses = Routes("analyses", __name__, url_prefix="/v1/jobs")


def _create(name: str, id: str) -> Response:
    def load(body: bytes) -> Analysis:
        media_type = request.headers.get("Content-Type", "")
        parent, result, limits = _fit_of(id), _result_of(id), context().limits
        return load_analysis(
            name, body, media_type, request.args, parent, result, limits, _result_of
        )

    return submit(load, id, _stored_bytes(caller(), id))


def _stored_bytes(owner: str, job_id: str) -> int:
    # A repeated request finds its job by the idempotency key even once the parent has gone.
    with suppress(Problem):
        parent = context().store.find(owner, job_id)
        return parent.input_bytes + parent.result_bytes
    return 0


def _fit_of(job_id: str) -> Fit:
    job = own_job(job_id)
    if job.analysis not in (None, "extend"):
        detail = f"This job is itself an analysis. Ask about its parent, {job.parent}."
        raise Problem("analysis_not_applicable", detail)
    work = context().store.work(job)
    return work if isinstance(work, Fit) else work.fit


def _result_of(job_id: str) -> Json:
    return context().store.decoded_result(own_job(job_id))


for name, entry in ANALYSIS_SCHEMAS.items():
    shapes = data_shapes(entry.request) if entry.query else {JSON: entry.request}
    analyses.operation(
        f"POST /<id>/{name}",
        name,
        summary=entry.summary,
        description="",
        query=entry.query,
        body=Body(shapes, {"example": getattr(entry, "example", {})}),
        example_parent=("/v1/jobs", getattr(entry, "example_parent", FIT_EXAMPLE)),
        **SUBMISSION,
    )(partial(_create, name))
