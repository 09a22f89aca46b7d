from contextlib import ExitStack

import pytest

from tests.support.replicas import Server


@pytest.fixture(scope="package")
def running_server(tmp_path_factory):
    with ExitStack() as stack:
        server = Server(tmp_path_factory.mktemp("redis"), stack)
        server.redis.config_set("appendonly", "no")
        yield server


@pytest.fixture
def server(running_server):
    """An empty Redis at its defaults, with no worker."""
    running_server.redis.config_set("maxmemory", 0)
    running_server.redis.config_set("maxmemory-policy", "noeviction")
    running_server.redis.flushall()
    return running_server
