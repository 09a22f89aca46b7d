"""A request's Content-Type."""

from werkzeug.http import parse_options_header

from service.readers.media import MEDIA_TYPES, Media
from worker.model.errors import Problem


def parse_media_type(media_type: str) -> tuple[bool, str | None]:
    """Whether this Content-Type is of a file rather than JSON, and its charset."""
    return _media(media_type).name != "json", parse_options_header(media_type)[1].get("charset")


def is_multipart(media_type: str) -> bool:
    return _media(media_type).name == "multipart"


def _media(media_type: str) -> Media:
    if media := MEDIA_TYPES.get(parse_options_header(media_type)[0].lower()):
        return media
    detail = f"Set Content-Type to one of: {', '.join(MEDIA_TYPES)}."
    raise Problem("unsupported_media_type", detail, status=415)
