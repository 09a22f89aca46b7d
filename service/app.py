"""The Flask application."""

import logging

from flask import Flask, Response, request

from service.access import refuse_other_sites
from service.context import Context
from service.errors import register_error_handlers
from service.pages.routes import pages
from service.routes.analyses import analyses
from service.routes.docs import docs
from service.routes.exports import exports
from service.routes.jobs import jobs
from service.routes.operations import operations
from service.uploads import Uploads
from service.waiting import WaitingRoom
from worker.jobs.settings import Settings
from worker.jobs.store import JobStore
from worker.model.limits import Limits

log = logging.getLogger(__name__)


def create_app(settings: Settings, limits: Limits) -> Flask:
    app = Flask(__name__, static_folder=None)
    store = JobStore(settings)
    app.extensions["ordimap"] = Context(
        settings, limits, store, Uploads(limits), WaitingRoom(store, settings.max_waiting)
    )
    app.before_request(refuse_other_sites)
    app.after_request(_finish)
    register_error_handlers(app)
    app.register_blueprint(jobs)
    app.register_blueprint(exports)
    app.register_blueprint(analyses)
    app.register_blueprint(operations)
    app.register_blueprint(pages)
    app.register_blueprint(docs)
    return app


def _finish(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["X-Frame-Options"] = "DENY"
    response.headers.setdefault("Cache-Control", "no-store")
    # The rule, not the path or the query, which are the user's own text.
    route = {"verb": request.method, "route": str(request.url_rule), "status": response.status_code}
    log.debug("request", extra=route)
    return response
