"""A request for an analysis, from its bytes to work that a worker can run."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from service.intake.analysis_inputs import READERS, Request
from service.intake.fits import parse_media_type
from service.schemas.analyses import ANALYSIS_SCHEMAS, FILE_INPUTS
from service.schemas.loading import load_json, load_query
from worker.catalog.analyses import ANALYSES
from worker.model.arrays import Json
from worker.model.errors import Problem
from worker.model.limits import Limits, check_limit
from worker.model.work import Analysis, Fit, mapped_part

_REQUESTS = {name: entry.request() for name, entry in ANALYSIS_SCHEMAS.items()}
_QUERIES = {name: entry.query() for name, entry in ANALYSIS_SCHEMAS.items()}


def load_analysis(
    name: str,
    body: bytes,
    media_type: str,
    query: Mapping[str, str],
    parent: Fit,
    parent_result: Json,
    limits: Limits,
    result_of: Callable[[str], Json],
) -> Analysis:
    """`result_of` gives the result of another of the caller's jobs, by its id."""
    spec = ANALYSES[name]
    is_file, charset = parse_media_type(media_type) if body else (False, None)
    settings = load_query(_QUERIES[name], query)
    charset = settings.get("charset", charset)
    file_input = next((kind for kind in spec.inputs if kind in FILE_INPUTS), None)
    if is_file and file_input is None:
        raise Problem("unsupported_media_type", f"`{name}` takes JSON.", status=415)
    fields = {} if is_file else load_json(_REQUESTS[name], body or b"{}", limits, charset)
    sent: Json = fields | settings
    options = {key: sent[key] for key in spec.options.rules() if sent.get(key) is not None}
    check_limit(int(options.get("time_limit", 0)), limits.seconds, "seconds", "/time_limit")

    parent = replace(parent, data=mapped_part(parent.data, parent_result["labels"]))
    work = Analysis(name=name, fit=parent, result=parent_result, options=options)
    for kind in spec.inputs:
        file = body if is_file and kind is file_input else None
        work = READERS[kind](work, Request(fields, file, media_type, settings, limits, result_of))
    spec.check(work)
    return work
