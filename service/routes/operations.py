"""Health, metrics and the specification. None holds users' data, so none needs a key."""

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from service.context import context
from service.metrics import CensusCollector
from service.openapi import specification
from service.routes.answers import json_response

operations = Blueprint("operations", __name__)


@operations.get("/healthz")
def alive() -> Response:
    return json_response({"status": "ok"})


@operations.get("/readyz")
def ready() -> Response:
    context().store.ping()
    return json_response({"status": "ok"})


@operations.get("/metrics")
def metrics() -> Response:
    text = generate_latest(CensusCollector(context().store.census()))
    return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)


@operations.get("/openapi.yaml")
def openapi() -> Response:
    return Response(specification(context().limits), mimetype="application/yaml")
