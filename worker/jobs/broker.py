"""Celery's part: waking a worker.

A message says only "run the next job of this queue". The job record is the truth, so a duplicate
message is harmless and the sweep replaces a lost one.
"""

import logging
import ssl
from urllib.parse import quote

from celery import Celery
from kombu.exceptions import KombuError
from redis import RedisError
from redis.connection import SSLConnection, parse_url

from worker.jobs.database import TIMEOUT_SECONDS
from worker.jobs.record import Queue
from worker.model.arrays import Json

TASK = "ordimap.run_next"

log = logging.getLogger(__name__)


def message_list(queue: Queue) -> str:
    return f"ordimap:queue:{queue}"


def celery_app(redis_url: str) -> Celery:
    app = Celery("ordimap", set_as_current=False, fixups=[])
    app.conf.update(
        **_address(redis_url),
        accept_content=["json"],
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        broker_transport_options={
            # With it, Celery crashes when Redis restarts under a running task.
            "ack_emulation": False,
            "priority_steps": [0],
            "socket_timeout": TIMEOUT_SECONDS,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "max_retries": 0,
        },
    )
    return app


def announce(app: Celery, queue: Queue) -> bool:
    """Returns whether the message was sent."""
    try:
        app.send_task(TASK, [queue], queue=message_list(queue), ignore_result=True)
    except (KombuError, RedisError, OSError):
        log.warning("could not announce a job")
        return False
    return True


def _address(redis_url: str) -> Json:
    """The server that redis-py reads from the URL, in Celery's terms.

    Given the URL itself, Celery would not know `unix://`, nor verify a `rediss://` certificate.
    """
    parts: Json = dict(parse_url(redis_url))
    user, password = (quote(parts.get(name, ""), safe="") for name in ("username", "password"))
    login = f"{user}:{password}@" if user or password else ""
    database = parts.get("db", 0)
    if "path" in parts:
        return {"broker_url": f"redis+socket://{login}{parts['path']}?virtual_host={database}"}
    host = parts.get("host", "localhost")
    host = f"[{host}]" if ":" in host else host
    address: Json = {"broker_url": f"redis://{login}{host}:{parts.get('port', 6379)}/{database}"}
    if parts.get("connection_class") is SSLConnection:
        given = {name: value for name, value in parts.items() if name.startswith("ssl_")}
        address["broker_use_ssl"] = {"ssl_cert_reqs": ssl.CERT_REQUIRED, **given}
    return address
