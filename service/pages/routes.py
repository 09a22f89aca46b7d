"""The routes that browsers use."""

import gzip
from functools import cache

from flask import Blueprint, Response, abort, request

from service.access import caller
from service.addresses import page_root
from service.pages.examples import EXAMPLES, as_csv, example_files
from service.pages.offers import described, methods_on_offer
from service.pages.rendering import Page, assets, render
from service.schemas.data_settings import CSV_SETTINGS, SETTINGS
from worker.model.options import Options

pages = Blueprint("pages", __name__)


@pages.get("/")
def upload() -> Response:
    # Asked for here, a key is one that the browser then sends to every route.
    caller()
    page = render(
        "upload.html",
        page_root(),
        title="Make a map",
        examples=EXAMPLES,
        methods=methods_on_offer(),
        settings={
            "file": described(CSV_SETTINGS),
            "data": described(SETTINGS),
            "options": described(Options.rules()),
        },
    )
    return respond(page)


@pages.get("/examples/<name>")
def example(name: str) -> Response:
    rows = example_files().get(name) or abort(404)
    return Response(as_csv(rows()), mimetype="text/csv")


@pages.get("/assets/<path:name>")
def asset(name: str) -> Response:
    content = assets().get(name) or abort(404)
    # Pages ask for each asset by an address that changes with its content.
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if request.accept_encodings["gzip"]:
        content, headers["Content-Encoding"] = _compressed(name), "gzip"
    mimetype = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(content, mimetype=mimetype, headers=headers)


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(assets()[name], compresslevel=4)


def respond(page: Page) -> Response:
    headers = {"Content-Security-Policy": page.policy, "Referrer-Policy": "same-origin"}
    return Response(page.html, mimetype="text/html", headers=headers)
