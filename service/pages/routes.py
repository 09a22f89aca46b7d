"""The routes that browsers use."""

import gzip
from collections.abc import Mapping
from functools import cache

from flask import Blueprint, Response, abort, request

from service.access import caller
from service.pages.examples import EXAMPLES, as_csv, example_files
from service.pages.rendering import Page, assets, render
from service.pages.report import ANALYSIS_TITLES
from service.schemas.data_settings import CSV_SETTINGS, SETTINGS
from worker.catalog.methods import METHOD_NAMES, METHODS
from worker.model.arrays import Json
from worker.model.options import Options, Rule

pages = Blueprint("pages", __name__)


@pages.get("/")
def upload() -> Response:
    # Asked for here, a key is one that the browser then sends to every route.
    caller()
    page = render(
        "upload.html",
        request.script_root,
        title="Make a map",
        examples=EXAMPLES,
        methods={spec.name: spec.title for spec in reversed(METHODS)},
        titles=ANALYSIS_TITLES,
        settings={
            "file": described(CSV_SETTINGS),
            "data": described(SETTINGS),
            "options": described(Options.rules()),
        },
        options={
            name: [option for spec in METHODS if spec.name == name for option in spec.options]
            for name in METHOD_NAMES
        },
    )
    return respond(page)


@pages.get("/examples/<name>")
def example(name: str) -> Response:
    rows = example_files().get(name) or abort(404)
    return Response(as_csv(rows()), mimetype="text/csv")


@pages.get("/assets/<name>")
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


def described(rules: Mapping[str, Rule]) -> Json:
    """What a page needs to offer each setting as a field."""
    return {
        name: {
            "help": rule.help,
            "choices": ("true", "false") if rule.kind is bool else rule.choices,
            "many": rule.many,
        }
        for name, rule in rules.items()
    }


def respond(page: Page) -> Response:
    headers = {"Content-Security-Policy": page.policy, "Referrer-Policy": "same-origin"}
    return Response(page.html, mimetype="text/html", headers=headers)
