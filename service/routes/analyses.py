"""POST /v1/jobs/{id}/{analysis}: a new job about a succeeded one."""

from contextlib import suppress

from flask import Blueprint, Response, request

from service.access import caller, own_job
from service.context import context
from service.intake.analyses import load_analysis
from service.routes.submitting import submit
from service.schemas.analyses import ANALYSIS_SCHEMAS
from worker.model.arrays import Json
from worker.model.errors import Problem
from worker.model.work import Analysis, Fit

analyses = Blueprint("analyses", __name__, url_prefix="/v1/jobs")


@analyses.post(f"/<job_id>/<any({', '.join(ANALYSIS_SCHEMAS)}):name>")
def create(job_id: str, name: str) -> Response:
    def load(body: bytes) -> Analysis:
        media_type = request.headers.get("Content-Type", "")
        parent, result, limits = _fit_of(job_id), _result_of(job_id), context().limits
        return load_analysis(
            name, body, media_type, request.args, parent, result, limits, _result_of
        )

    return submit(load, job_id, _stored_bytes(caller(), job_id))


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
