"""Who is calling, and whether a browser is being used against them."""

import hashlib
import hmac
import ipaddress
from urllib.parse import urlsplit

from flask import request

from service.context import context
from worker.jobs.record import Job
from worker.model.errors import Problem

_ANYONE = "anyone"


def caller() -> str:
    """The owner of the caller's jobs: a digest of their key, which is itself never stored."""
    keys = context().settings.keys
    if not keys:
        return _ANYONE
    offered = _digest(_offered_key())
    if not sum(hmac.compare_digest(offered, _digest(key)) for key in keys):
        detail = "Send an API key as `Authorization: Bearer KEY`, or as the password of Basic."
        raise Problem("unauthorized", detail, status=401)
    return offered[:32]


def own_job(job_id: str) -> Job:
    """Another caller's job is answered like one that does not exist."""
    return context().store.find(caller(), job_id)


def refuse_other_sites() -> None:
    settings = context().settings
    # Without keys, a site that points its own name at 127.0.0.1 would count as the same origin.
    if not settings.keys and not settings.allow_anonymous and not is_loopback(_host_name()):
        detail = "Without API keys this service answers only to localhost and loopback addresses."
        raise Problem("forbidden", detail, status=403)
    if _from_another_origin():
        raise Problem("forbidden", "Pages from other origins may not use this service.", status=403)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _host_name() -> str:
    try:
        return urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        return ""


def _from_another_origin() -> bool:
    site, origin = request.headers.get("Sec-Fetch-Site"), request.origin
    if site is None:
        return origin is not None and origin.partition("://")[2] != request.host
    follows_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    return site not in ("same-origin", "none") and not follows_link


def _offered_key() -> str:
    credentials = request.authorization
    if credentials is None:
        return ""
    if credentials.type == "basic":
        return credentials.password or credentials.username or ""
    if credentials.type != "bearer":
        return ""
    # Not `credentials.token`: Werkzeug reads a key with "=" inside it as a list of parameters.
    return request.headers["Authorization"].partition(" ")[2].strip()


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
