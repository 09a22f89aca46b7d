import gzip
import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress

import numpy as np
import pytest

from tests.support.client import JSON, Client
from tests.support.cluster import clustered
from tests.support.greed import (
    MIB,
    api_process,
    helper_process,
    ranking,
    request_head,
    sorting,
    stall,
    triplets,
    wide_map,
)
from tests.support.jobs import quick_job
from tests.support.processes import is_alive, wait_until

ZIPPED = JSON | {"Content-Encoding": "gzip"}
KEY, OTHER_KEY = "greedy", "modest"
STALL_SECONDS = 2


@pytest.fixture(scope="module")
def cluster():
    with clustered(
        workers=0,
        api_keys=f"{KEY},{OTHER_KEY}",
        api_processes=1,
        max_waiting=2,
        max_body_bytes=20 * MIB,
        stall_seconds=STALL_SECONDS,
    ) as running:
        assert running.get("/healthz").ok
        yield running


@pytest.fixture
def cramped(cluster):
    """One API process and no worker, so that accepted jobs stay queued until the test ends."""
    yield cluster
    for client in (cluster, Client(cluster.url, OTHER_KEY)):
        for job in client.get("/v1/jobs").json()["jobs"]:
            client.delete(f"/v1/jobs/{job['id']}")


@pytest.fixture(scope="module")
def large():
    return triplets(60_000, items=2000)


def connections(cluster):
    return [each for each in api_process(cluster).net_connections("tcp") if each.raddr]


def test_refused_bodies_make_no_job(cramped):
    oversized = b" " * (20 * MIB + 1)
    refusals = [
        cramped.submit(oversized, headers=JSON),
        cramped.post("/v1/jobs", data=iter([oversized]), headers=JSON),
        cramped.submit(gzip.compress(oversized, 1), headers=ZIPPED),
        cramped.submit(b'{"data": {"triplets": ' + b"[" * 1_000_000, headers=JSON),
    ]
    assert [response.status_code for response in refusals] == [413, 413, 413, 422]
    assert [response.json()["status"] for response in refusals] == [413, 413, 413, 422]
    assert cramped.get("/v1/jobs").json()["jobs"] == []


def test_a_body_that_is_cut_short_makes_no_job(cramped):
    body = json.dumps(quick_job()).encode()
    connection = http.client.HTTPConnection(cramped.url.removeprefix("http://"))
    headers = JSON | {"Content-Length": len(body) + 1, "Authorization": f"Bearer {KEY}"}
    connection.request("POST", "/v1/jobs", body, headers)
    connection.sock.shutdown(1)
    assert connection.getresponse().status == 400
    connection.close()
    assert cramped.get("/v1/jobs").json()["jobs"] == []


def test_heavy_requests_wait_for_the_helper_and_light_ones_pass(cramped, large):
    def send(body, headers):
        return Client(cramped.url, KEY).submit(body, headers=headers).status_code

    heavy = [(large, JSON)] * 3 + [(gzip.compress(large), ZIPPED)]
    heavy += [(expanding(1500), JSON) for expanding in (sorting, ranking)]
    helper = wait_until(lambda: helper_process(cramped))
    with ThreadPoolExecutor(len(heavy)) as pool:
        helper.suspend()
        try:
            sent = [pool.submit(send, *request) for request in heavy]
            assert send(gzip.compress(json.dumps(quick_job()).encode()), ZIPPED) == 202
            with pytest.raises(TimeoutError):
                next(as_completed(sent, 1))
        finally:
            helper.resume()
        assert [request.result() for request in sent] == [202] * len(heavy)


def test_a_helper_that_dies_is_replaced_and_honours_idempotency_keys(cramped, large):
    def send():
        return Client(cramped.url, KEY).submit(large, headers=JSON | {"Idempotency-Key": "a"})

    helper = wait_until(lambda: helper_process(cramped))
    helper.kill()
    wait_until(lambda: not is_alive(helper))
    assert send().json()["id"] == send().json()["id"]


def test_a_large_result_and_its_exports_come_whole(service):
    job = service.run(wide_map(300, 250))
    path, coordinates = f"/v1/jobs/{job['id']}", job["result"]["coordinates"]
    assert np.shape(coordinates) == (300, 250)
    assert len(service.get(path).content) > MIB
    table = service.get(f"{path}/coordinates.csv").text.splitlines()[1:]
    assert [list(map(float, row.split(",")[1:])) for row in table] == coordinates
    report = service.get(f"{path}/report")
    assert report.text.rstrip().endswith("</html>")
    assert "script-src" in report.headers["Content-Security-Policy"]
    service.delete(path)


def test_long_polls_beyond_the_cap_return_at_once_but_for_another_tenant(cramped):
    other, wait = Client(cramped.url, OTHER_KEY), {"Prefer": "wait=60"}
    path, other_path = (f"/v1/jobs/{client.start(quick_job())}" for client in (cramped, other))
    with ThreadPoolExecutor(3) as pool:
        polls = [pool.submit(Client(cramped.url, KEY).get, path, headers=wait) for _ in range(3)]
        assert next(as_completed(polls, 20)).result().json()["status"] == "queued"
        assert other.get(other_path, headers={"Prefer": "wait=1"}).elapsed.total_seconds() > 0.9
        cramped.delete(path)
        assert sorted(poll.result(20).status_code for poll in polls) == [200, 404, 404]


def test_polls_reuse_connections(cramped):
    path = f"/v1/jobs/{cramped.start(quick_job())}"
    before = cramped.redis.info()["total_connections_received"]
    assert all(cramped.get(path).ok for _ in range(50))
    assert cramped.redis.info()["total_connections_received"] == before


def test_clients_that_stall_are_cut_off_while_others_are_served(cramped):
    beginnings = [
        b"",
        b"GET /healthz HT",
        request_head("POST /v1/jobs", KEY, length=1000) + b"{",
    ] * 105 + [request_head("GET /assets/plotly.min.js") * 3] * 10
    with ExitStack() as stack:
        stalled = [stack.enter_context(stall(cramped.url, sent)) for sent in beginnings]
        ports = {connection.getsockname()[1] for connection in stalled}
        assert Client(cramped.url).get("/healthz", timeout=20).ok
        assert Client(cramped.url, OTHER_KEY).start(quick_job())
        wait_until(lambda: not ports & {each.raddr.port for each in connections(cramped)})


def test_a_client_that_trickles_is_cut_off_and_a_slow_one_is_served(cramped):
    body = json.dumps(quick_job()).encode().ljust(16_000)

    def answer(piece):
        with stall(cramped.url, request_head("POST /v1/jobs", KEY, len(body))) as connection:
            with suppress(OSError):
                for start in range(0, len(body), piece)[:16]:
                    time.sleep(STALL_SECONDS / 10)
                    connection.sendall(body[start : start + piece])
            connection.setblocking(piece > 1)
            return connection.recv(12)

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(answer, [1, 1000])) == [b"HTTP/1.1 400", b"HTTP/1.1 202"]


def test_the_helper_ends_with_its_api_process(cramped):
    process = api_process(cramped)
    family = process.children(recursive=True)
    process.kill()
    wait_until(lambda: not any(map(is_alive, family)))
    assert len(family) == 2
    cramped.session.close()
    assert cramped.get("/healthz").ok
