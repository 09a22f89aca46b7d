"""The specification, from the schemas. `python -m service.openapi` rewrites openapi.yaml."""

import json
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from pathlib import Path

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.yaml_utils import dict_to_yaml
from marshmallow import fields

from service.routes.submitting import MAX_KEY_LENGTH
from service.schemas.analyses import ANALYSIS_SCHEMAS, Entry
from service.schemas.jobs import JobPage, JobSummary, PageQuery, ProblemDetails
from service.schemas.results import FitResult
from service.schemas.submission import CSV_TYPES, CsvQuery, FitRequest
from service.waiting import MAX_WAIT_SECONDS
from worker.model.arrays import Json
from worker.model.limits import Limits

_DESCRIPTION = (
    "Turns judgements of similarity into maps. POST comparisons, a matrix or a table, and poll "
    "the job or wait for it with `Prefer: wait=N`. This service accepts a body of {body_bytes:,} "
    "bytes after decompression, nested {nesting} deep; {rows:,} comparisons or pairs; {items:,} "
    "items, or {dense_items:,} where all pairs are needed; labels of {label_length} characters; "
    "and {seconds:,} seconds a job."
)
_RESULTS: list[type] = [FitResult, *(entry.result for entry in ANALYSIS_SCHEMAS.values())]
_CSV = {media_type: {"schema": {"type": "string"}} for media_type in CSV_TYPES}
_PROBLEMS = {
    400: "The body cannot be read.",
    401: "The API key is missing or wrong.",
    403: "The request comes from another origin.",
    404: "There is no such job, or it is another caller's.",
    409: "The job has not succeeded, or another version stored it.",
    413: "The request is too large.",
    415: "The media type or encoding is not one that the service reads.",
    422: "The request is wrong; `errors` says where.",
    429: "Too many jobs are waiting.",
    503: "The job store is away or nearly full.",
}
_TEXT = {"type": "string"}
_ID = {"name": "id", "in": "path", "schema": _TEXT}
_PREFER = {
    "name": "Prefer",
    "in": "header",
    "description": f"`wait=N` waits up to N ≤ {MAX_WAIT_SECONDS} seconds for the job to end.",
    "schema": _TEXT,
    "example": "wait=10",
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "The same request with the same key gives the same job, while that job exists.",
    "schema": {**_TEXT, "maxLength": MAX_KEY_LENGTH},
}
_CONTENT_ENCODING = {
    "name": "Content-Encoding",
    "in": "header",
    "schema": {**_TEXT, "enum": ["identity", "gzip"]},
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds.", "schema": {"type": "integer"}}}
_LOCATION = {"Location": {"description": "The job's path.", "schema": _TEXT}}
_EXAMPLE = {"data": {"triplets": [["cat", "dog", "trout"], ["dog", "cat", "trout"]]}}


@cache
def specification(limits: Limits) -> str:
    spec = APISpec(
        title="Ordimap",
        version=version("ordimap"),
        openapi_version="3.1.0",
        plugins=[MarshmallowPlugin()],
        info={"description": _DESCRIPTION.format(**asdict(limits)), "x-limits": asdict(limits)},
        security=[{}, {"bearer": []}, {"basic": []}],
    )
    for scheme in ("bearer", "basic"):
        spec.components.security_scheme(scheme, {"type": "http", "scheme": scheme})
    for schema in (ProblemDetails, *_RESULTS):
        spec.components.schema(schema.__name__, schema=schema)
    result = {"description": "If it succeeded.", "anyOf": list(map(_reference, _RESULTS))}
    job = JobSummary.from_dict({"result": fields.Raw(metadata=result)}, name="Job")
    spec.components.schema("Job", schema=job)
    for status, description in _PROBLEMS.items():
        headers = {"headers": _RETRY_AFTER} if status in (429, 503) else {}
        problem = _answer(description, "ProblemDetails", "application/problem+json")
        spec.components.response(f"Problem{status}", problem | headers)
    for path, operations in _paths().items():
        spec.path(path, operations=operations, parameters=[_ID] if "{id}" in path else None)
    # By way of JSON, because YAML would write shared parts as aliases, which not all tools read.
    return dict_to_yaml(json.loads(json.dumps(spec.to_dict())), {"allow_unicode": True})


def _paths() -> dict[str, Json]:
    job = {200: _answer("The job, whatever its status.", "Job")}
    fit = {"application/json": {"schema": FitRequest, "example": _EXAMPLE}}
    page = {200: _answer("Jobs without their results.", JobPage)}
    coordinates = {200: _answer("A row for each item.", _TEXT, "text/csv")}
    well = {"type": "object", "properties": {"status": {"const": "ok"}}, "required": ["status"]}
    report = {200: _answer("For a browser.", _TEXT, "text/html")}
    erased = {204: {"description": "Erased."}}
    listing = _on_jobs("listJobs", "List jobs, newest first", page, 422)
    return {
        "/v1/jobs": {
            "post": _submission("createJob", "Make a map", fit | _CSV, [_query(CsvQuery)]),
            "get": listing | {"parameters": [_query(PageQuery)]},
        },
        "/v1/jobs/{id}": {
            "get": _on_jobs("getJob", "Read a job", job, 404, parameters=[_PREFER]),
            "delete": _on_jobs("deleteJob", "Stop a job and erase its data", erased, 404),
        },
        "/v1/jobs/{id}/cancel": {"post": _on_jobs("cancelJob", "Stop a job", job, 404)},
        "/v1/jobs/{id}/coordinates.csv": {
            "get": _on_jobs("getCoordinates", "The map as CSV", coordinates, 404)
        },
        "/v1/jobs/{id}/report": {"get": _on_jobs("getReport", "The result as a page", report, 404)},
        **{
            f"/v1/jobs/{{id}}/{name}": _analysis(name, entry)
            for name, entry in ANALYSIS_SCHEMAS.items()
        },
        "/healthz": _open("health", "This process lives", _answer("It does.", well)),
        "/readyz": _open("readiness", "Redis answers", _answer("It does.", well), 503),
        "/metrics": _open(
            "metrics", "Metrics", _answer("For Prometheus.", _TEXT, "text/plain"), 503
        ),
    }


def _analysis(name: str, entry: Entry) -> Json:
    content = {"application/json": {"schema": entry.request}} | (_CSV if entry.query else {})
    operation = _submission(
        name, entry.summary, content, [_query(entry.query)] if entry.query else []
    )
    return {"post": operation | {"tags": ["analyses"]}}


def _submission(name: str, summary: str, content: Json, parameters: list[Json]) -> Json:
    links = {
        target: {"operationId": target, "parameters": {"id": "$response.body#/id"}}
        for target in ("getJob", "getCoordinates", "cancelJob", "deleteJob")
    }
    answers = {
        201: _answer("The job ended within the wait.", "Job") | {"headers": _LOCATION},
        202: _answer("The job is accepted.", "Job") | {"headers": _LOCATION | _RETRY_AFTER},
    }
    return _on_jobs(
        name,
        summary,
        {status: answer | {"links": links} for status, answer in answers.items()},
        *(400, 404, 413, 415, 422, 429),
        parameters=[_PREFER, _IDEMPOTENCY_KEY, _CONTENT_ENCODING, *parameters],
        requestBody={"required": True, "content": content},
    )


def _on_jobs(
    name: str, summary: str, answers: dict[int, Json], *problems: int, **more: object
) -> Json:
    return _operation(name, summary, answers, (401, 409, 503, *problems), tags=["jobs"], **more)


def _open(name: str, summary: str, answer: Json, *problems: int) -> Json:
    return {
        "get": _operation(name, summary, {200: answer}, problems, tags=["service"], security=[])
    }


def _operation(
    name: str, summary: str, answers: dict[int, Json], problems: tuple[int, ...], **more: object
) -> Json:
    refusals = {status: f"Problem{status}" for status in sorted((403, *problems))}
    return {"operationId": name, "summary": summary, **more, "responses": answers | refusals}


def _answer(description: str, schema: object, media_type: str = "application/json") -> Json:
    return {"description": description, "content": {media_type: {"schema": schema}}}


def _query(schema: type) -> Json:
    return {"in": "query", "schema": schema}


def _reference(schema: type) -> Json:
    return {"$ref": f"#/components/schemas/{schema.__name__}"}


if __name__ == "__main__":
    Path(__file__).parents[1].joinpath("openapi.yaml").write_text(specification(Limits()), "utf-8")
