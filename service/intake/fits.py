"""A request for a map, from its bytes to a `Fit` that a worker can run."""

from collections.abc import Mapping

from werkzeug.http import parse_options_header

from service.intake.data import data_from_csv, data_from_json
from service.readers.connectivity import connected
from service.readers.suitability import check_fit
from service.schemas.data_settings import CSV_SETTINGS
from service.schemas.loading import load_json, load_query
from service.schemas.submission import CSV_TYPES, CsvQuery, FitRequest
from worker.model.arrays import Json
from worker.model.errors import Problem
from worker.model.limits import Limits
from worker.model.options import Options
from worker.model.work import Fit

_OPTION_NAMES = tuple(Options.rules())
_REQUEST, _QUERY = FitRequest(), CsvQuery()


def parse_media_type(media_type: str) -> tuple[bool, str | None]:
    """Whether this Content-Type is CSV rather than JSON, and its charset."""
    name, parameters = parse_options_header(media_type)
    if name.lower() not in ("application/json", *CSV_TYPES):
        detail = f"Set Content-Type to application/json, {' or '.join(CSV_TYPES)}."
        raise Problem("unsupported_media_type", detail, status=415)
    return name.lower() in CSV_TYPES, parameters.get("charset")


def load_fit(body: bytes, media_type: str, query: Mapping[str, str], limits: Limits) -> Fit:
    """`media_type` is the whole Content-Type header, with its charset if it has one."""
    is_csv, charset = parse_media_type(media_type)
    asked = load_query(_QUERY, query) if query else {}
    charset = asked.pop("charset", charset)
    request: Json = {}
    if is_csv:
        data = data_from_csv(body, asked | {"charset": charset}, limits)
    else:
        if name := next((name for name in CSV_SETTINGS if name in asked), None):
            detail = f"`{name}` applies only to a CSV body."
            raise Problem("invalid_request", detail, pointer=f"/query/{name}")
        request = load_json(_REQUEST, body, limits, charset)
        data = data_from_json(request["data"] | asked, limits)
    method = (request | asked).get("method", "auto")
    named = request.get("options", {}) | {key: asked[key] for key in _OPTION_NAMES if key in asked}
    named = {key: value for key, value in named.items() if value is not None}
    options = Options.from_json(named)
    data = connected(data, options.keep)
    check_fit(method, options, data, limits, named)
    return Fit(method=method, options=options, data=data)
