"""The parts of a multipart/form-data body."""

from dataclasses import dataclass
from email.parser import HeaderParser

from werkzeug.http import parse_options_header

from worker.model.errors import Problem
from worker.model.limits import check_limit

# Enough for a file from each subject. Every part's headers are parsed in Python.
_MOST_PARTS = 2000
# They hold little more than a file's name.
_LONGEST_HEADERS = 2**12


@dataclass(frozen=True)
class Part:
    name: str
    filename: str
    charset: str | None
    content: memoryview


def read_parts(body: bytes, media_type: str) -> list[Part]:
    """Views of the body. Werkzeug's parser copies it: 0.3 s for 144 MB, against 0.035 s."""
    mark = b"\r\n--" + parse_options_header(media_type)[1].get("boundary", "").encode()
    start, parts = body.find(mark[2:]) + len(mark) - 2, list[Part]()
    while not body.startswith(b"--", start):
        blank = body.find(b"\r\n\r\n", start, start + _LONGEST_HEADERS)
        if blank < 0 or (end := body.find(mark, blank)) < 0 or mark == b"\r\n--":
            detail = "The multipart body is cut short, or lacks the boundary of its Content-Type."
            raise Problem("malformed_body", detail, status=400)
        headers = HeaderParser().parsestr(body[start:blank].decode(errors="replace").lstrip())
        named = parse_options_header(headers.get("Content-Disposition"))[1]
        content = memoryview(body)[blank + 4 : end]
        charset = headers.get_content_charset()
        parts.append(Part(named.get("name", ""), named.get("filename", ""), charset, content))
        check_limit(len(parts), _MOST_PARTS, "parts")
        start = end + len(mark)
    return parts
