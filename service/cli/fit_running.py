"""The two places where `ordimap fit` can run its job: this process, or a service."""

import io
import json
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import PurePath
from typing import Self
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import click

from worker.model.arrays import Json
from worker.model.errors import Problem
from worker.model.monitor import Progress

_PATIENCE_SECONDS = 60
_RETRY_SECONDS = 1


@dataclass(frozen=True)
class Upload:
    """A file as the request that it amounts to."""

    body: bytes
    media_type: str
    encoding: str
    query: dict[str, str]

    @classmethod
    def of(cls, path: PurePath, body: bytes, query: dict[str, str]) -> Self:
        suffixes = [suffix.lower() for suffix in path.suffixes]
        is_json = ".json" in suffixes[-2:] or body[:100].lstrip().startswith(b"{")
        encoding = "gzip" if ".gz" in suffixes[-1:] else "identity"
        return cls(body, "application/json" if is_json else "text/csv", encoding, query)


def run_here(upload: Upload, progress: Progress) -> Json:
    from service.cli.configuration import read_configuration
    from service.intake.body import read_body
    from service.intake.fits import load_fit

    settings, limits = read_configuration()
    body = read_body(io.BytesIO(upload.body), upload.encoding, limits)
    work = load_fit(body, upload.media_type, upload.query, limits)

    progress(0, "loading the solvers, which compile on first use")
    from worker.analyses.execution import execute
    from worker.runtime.threads import prepare_threads

    return json.loads(execute(work, prepare_threads(settings, limits)(progress)))


def run_on_service(upload: Upload, url: str, api_key: str | None, progress: Progress) -> Json:
    if not url.startswith(("http://", "https://")):
        raise click.BadParameter("It must start with http:// or https://.", param_hint="--url")
    jobs = url.rstrip("/").removesuffix("/v1/jobs") + "/v1/jobs"

    def call(path: str, body: bytes | None = None, **headers: str) -> Json:
        request = Request(jobs + path, body, {"Prefer": "wait=1"} | headers)
        if api_key:
            request.add_unredirected_header("Authorization", f"Bearer {api_key}")
        return _answer(request)

    headers = {
        "Content-Type": upload.media_type,
        "Content-Encoding": upload.encoding,
        "Idempotency-Key": str(uuid.uuid4()),
    }
    # The job's id is needed at once, or an interrupt would leave it running.
    job = call(f"?{urlencode(upload.query)}", upload.body, **headers, Prefer="wait=0")
    path = f"/{job['id']}"
    try:
        while job["status"] in ("queued", "running"):
            progress(job["progress"], job.get("stage") or job["status"])
            job = _patiently(lambda: call(path), jobs + path)
    except KeyboardInterrupt:
        with suppress(Problem, click.ClickException):
            call(f"{path}/cancel", b"")
        raise
    if job["status"] == "succeeded":
        return job["result"]
    raise _problem(job["error"]) if job.get("error") else click.ClickException("It was canceled.")


def _answer(request: Request) -> Json:
    try:
        try:
            response = urlopen(request, timeout=_PATIENCE_SECONDS)
        except HTTPError as refusal:
            with refusal:
                raise _problem(json.load(refusal)) from None
        with response:
            return json.load(response)
    except (OSError, HTTPException) as error:
        raise click.ClickException(f"{request.host} does not answer: {error}") from None
    except (ValueError, KeyError, TypeError):
        raise click.ClickException(f"{request.host} does not answer as Ordimap does.") from None


def _patiently(poll: Callable[[], Json], address: str) -> Json:
    """A job outlives a restart of the service, so its caller should too."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            return poll()
        except (Problem, click.ClickException) as error:
            if isinstance(error, Problem) and error.status not in (429, 503):
                raise
        time.sleep(_RETRY_SECONDS)
    raise click.ClickException(f"The service has stopped answering. The job is at {address}")


def _problem(document: Json) -> Problem:
    code, detail = document["code"], document["detail"]
    return Problem(code, detail, status=document["status"])
