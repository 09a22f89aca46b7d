"""From a POST to a job: the steps that fits and analyses share."""

import hashlib
from collections.abc import Callable

from flask import Response, request
from marshmallow import Schema
from redis import RedisError

from service.access import caller
from service.addresses import public_path
from service.context import context
from service.routes.answers import job_response
from service.routes.declaration import JSON, TEXT, Answer, Shape
from service.schemas.submission import CSV_TYPES
from service.waiting import MAX_WAIT_SECONDS, preferred_wait
from worker.jobs.record import Job
from worker.jobs.store import Idempotency
from worker.model.arrays import Json
from worker.model.encoding import encode_json
from worker.model.errors import Problem
from worker.model.work import Work

_MAX_KEY_LENGTH = 255

PREFER = {
    "name": "Prefer",
    "in": "header",
    "description": f"`wait=N` waits up to N ≤ {MAX_WAIT_SECONDS} seconds for the job to end.",
    "schema": TEXT,
    "example": "wait=10",
}
CONTENT_ENCODING = {
    "name": "Content-Encoding",
    "in": "header",
    "schema": {**TEXT, "enum": ["identity", "gzip"]},
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "The same request with the same key gives the same job, while that job exists.",
    "schema": {**TEXT, "maxLength": _MAX_KEY_LENGTH},
}
_LOCATION = {"Location": {"description": "The job's path.", "schema": TEXT}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds.", "schema": {"type": "integer"}}}
_LINKS = ("getJob", "getCoordinates", "cancelJob", "deleteJob")

SUBMISSION: Json = {
    "headers": [PREFER, _IDEMPOTENCY_KEY, CONTENT_ENCODING],
    "answers": {
        201: Answer("The job ended within the wait.", "Job", JSON, _LOCATION, _LINKS),
        202: Answer("The job is accepted.", "Job", JSON, _LOCATION | _RETRY_AFTER, _LINKS),
    },
    "refusals": (404, 409),
}
"""What every operation that calls `submit` declares."""


def data_shapes(document: type[Schema]) -> dict[str, Shape]:
    """A JSON document, or a file of data."""
    return {JSON: document, **dict.fromkeys(CSV_TYPES, TEXT)}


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
    response.headers["Location"] = public_path(f"/v1/jobs/{job.id}")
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
    if len(key) > _MAX_KEY_LENGTH:
        detail = f"An Idempotency-Key may have at most {_MAX_KEY_LENGTH} characters."
        raise Problem("invalid_request", detail)
    digest = hashlib.sha256(encode_json([request.path, sorted(request.args.lists())]))
    digest.update(body)
    return Idempotency(key, digest.hexdigest())
