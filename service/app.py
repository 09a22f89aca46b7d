"""The Flask application."""

import logging

from flask import Flask, Response, g, request

from service.access import refuse_other_sites
from service.budget.helper import Helper
from service.budget.shares import Shares
from service.context import Context
from service.errors import register_error_handlers
from service.pages.routes import pages
from service.routes.analyses import analyses
from service.routes.docs import docs
from service.routes.exports import exports
from service.routes.jobs import jobs
from service.routes.operations import operations
from service.routes.studies import studies
from service.routes.studies_link import link
from service.settings import ApiSettings
from service.studies.pages import study_pages
from service.waiting import WaitingRoom
from worker.jobs.settings import Settings
from worker.jobs.store import JobStore
from worker.model.limits import Limits

# Of one tenant at once, so that its long polls leave room for its other requests.
_REQUESTS_BESIDE_WAITERS = 256
# Of the largest size, for each tenant.
_BODIES_ON_DISK = 8

log = logging.getLogger(__name__)


def create_app(settings: Settings, limits: Limits, own: ApiSettings) -> Flask:
    """The server must start the context's `helper` in each process."""
    app = Flask(__name__, static_folder=None)
    store = JobStore(settings)
    app.extensions["ordimap"] = Context(
        settings,
        limits,
        store,
        Shares(requests_per_tenant(settings), _BODIES_ON_DISK * limits.body_bytes),
        Helper(own.helper_bytes),
        WaitingRoom(store, settings.max_waiting),
    )
    app.before_request(refuse_other_sites)
    app.after_request(_finish)
    register_error_handlers(app)
    app.register_blueprint(jobs)
    app.register_blueprint(exports)
    app.register_blueprint(analyses)
    app.register_blueprint(studies)
    app.register_blueprint(link)
    app.register_blueprint(operations)
    app.register_blueprint(pages)
    app.register_blueprint(study_pages)
    app.register_blueprint(docs)
    return app


def requests_per_tenant(settings: Settings) -> int:
    return settings.max_waiting + _REQUESTS_BESIDE_WAITERS


def _finish(response: Response) -> Response:
    if visit := g.get("visit"):
        visit.stand()
        response.call_on_close(visit.close)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["X-Frame-Options"] = "DENY"
    response.headers.setdefault("Cache-Control", "no-store")
    if log.isEnabledFor(logging.DEBUG):
        # The rule, not the path or the query, which are the user's own text.
        route = {"verb": request.method, "route": str(request.url_rule)}
        log.debug("request", extra=route | {"status": response.status_code})
    return response
