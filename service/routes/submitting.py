"""From a POST to a job: the steps that fits and analyses share."""

import hashlib
from collections.abc import Callable

from flask import Response, request, url_for
from redis import RedisError

from service.access import caller
from service.context import context
from service.routes.answers import job_response
from service.waiting import preferred_wait
from worker.jobs.record import Job
from worker.jobs.store import Idempotency
from worker.model.encoding import encode_json
from worker.model.errors import Problem
from worker.model.work import Work

MAX_KEY_LENGTH = 255


def submit(
    load: Callable[[bytes], Work], parent_id: str | None = None, loads_bytes: int = 0
) -> Response:
    """`load` turns the body into work, and reads about `loads_bytes` of stored data to do so."""
    job, seconds = _accept(load, parent_id, loads_bytes), preferred_wait()
    try:
        latest = context().waiting_room.wait(job, seconds)
        response = job_response(latest, 201 if seconds and latest.ended else 202)
    except RedisError:
        if job.ended:
            raise
        # The job is accepted whatever happens now, and the caller must learn its id.
        response = job_response(job, 202)
    response.headers["Location"] = url_for("jobs.read", job_id=job.id)
    return response


def _accept(load: Callable[[bytes], Work], parent_id: str | None, loads_bytes: int) -> Job:
    store, owner = context().store, caller()
    with context().uploads.body(loads_bytes) as body:
        idempotency = _idempotency(body)
        earlier = store.replay(owner, idempotency) if idempotency else None
        return earlier or store.submit(owner, load(body), idempotency, parent_id)


def _idempotency(body: bytes) -> Idempotency | None:
    key = request.headers.get("Idempotency-Key")
    if not key:
        return None
    if len(key) > MAX_KEY_LENGTH:
        detail = f"An Idempotency-Key may have at most {MAX_KEY_LENGTH} characters."
        raise Problem("invalid_request", detail)
    digest = hashlib.sha256(encode_json([request.path, sorted(request.args.lists())]))
    digest.update(body)
    return Idempotency(key, digest.hexdigest())
