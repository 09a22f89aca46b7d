import gzip
import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
from flask import Flask

from service.uploads import Uploads
from tests.support.client import JSON, Client
from tests.support.cluster import busy_solver, clustered
from tests.support.jobs import endless_job, matrix_job, quick_job
from tests.support.processes import wait_until
from worker.model.limits import Limits

MIB = 2**20


@pytest.fixture(scope="module")
def cramped():
    with clustered(
        workers=0,
        api_processes=1,
        max_waiting=2,
        max_backlog=3,
        max_body_bytes=20 * MIB,
        retention_seconds=1,
        lease_seconds=2,
        grace_seconds=0.5,
        small_job_seconds=60,
    ) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def worker(cramped):
    return cramped.add_worker(job_memory_bytes=600 * MIB)


def test_refused_bodies_leave_nothing_in_redis(cramped):
    large, zipped = b" " * (20 * MIB + 1), JSON | {"Content-Encoding": "gzip"}
    refusals = [
        cramped.submit(large, headers=JSON),
        cramped.post("/v1/jobs", data=iter([large]), headers=JSON),
        cramped.submit(gzip.compress(large, 1), headers=zipped),
        cramped.submit(b'{"data": {"triplets": ' + b"[" * 100_000, headers=JSON),
    ]
    assert [response.status_code for response in refusals] == [413, 413, 413, 422]
    assert cramped.job_keys() == []


def test_large_uploads_take_turns_and_small_ones_pass():
    app, uploads = Flask(__name__), Uploads(Limits())

    @contextmanager
    def upload(size):
        with app.test_request_context(method="POST", data=b"{}"), uploads.body(size) as body:
            yield body

    def read(size):
        with upload(size) as body:
            return body

    with ThreadPoolExecutor() as pool:
        with upload(500 * MIB):
            large, small = pool.submit(read, 2 * MIB), pool.submit(read, 0)
            assert small.result(10) == b"{}"
            with pytest.raises(TimeoutError):
                large.result(0.2)
        assert large.result(10) == b"{}"


def test_a_body_that_is_cut_short_makes_no_job(cramped):
    body = json.dumps(quick_job()).encode()
    connection = http.client.HTTPConnection(cramped.url.removeprefix("http://"))
    connection.request("POST", "/v1/jobs", body, JSON | {"Content-Length": len(body) + 1})
    connection.sock.shutdown(1)
    assert connection.getresponse().status == 400
    connection.close()
    assert cramped.job_keys() == []


def test_long_polls_beyond_the_cap_return_at_once_and_polls_reuse_connections(cramped):
    path = f"/v1/jobs/{cramped.start(quick_job())}"
    with ThreadPoolExecutor() as pool:
        wait = {"Prefer": "wait=60"}
        waiters = [pool.submit(Client(cramped.url).get, path, headers=wait) for _ in range(2)]
        wait_until(lambda: cramped.redis.info()["blocked_clients"] == 2)
        assert cramped.get(path, headers=wait, timeout=10).json()["status"] == "queued"
        connections = cramped.redis.info()["total_connections_received"]
        assert all(cramped.get(path).ok for _ in range(200))
        assert cramped.redis.info()["total_connections_received"] == connections
        cramped.delete(path)
        assert [waiter.result(10).status_code for waiter in waiters] == [404, 404]


def test_a_full_service_refuses_new_jobs_and_finishes_accepted_ones(cramped, request):
    accepted = [cramped.start(quick_job(), headers={"Idempotency-Key": key}) for key in "abc"]
    refused = cramped.submit(quick_job())
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "2")

    cramped.redis.delete("ordimap:queue:small")
    cramped.redis.config_set("maxmemory", 100_000)
    assert cramped.problem(quick_job())["code"] == "store_full"
    assert cramped.start(quick_job(), headers={"Idempotency-Key": "a"}) == accepted[0]
    request.getfixturevalue("worker")
    assert [cramped.job(job_id, wait=30)["status"] for job_id in accepted] == ["succeeded"] * 3
    cramped.redis.config_set("maxmemory", 0)


def test_a_job_that_exhausts_its_memory_fails_at_once_and_alone(cramped, worker):
    table = [[row % 97, row % 89, row] for row in range(9000)]
    job = cramped.run({"method": "isomap", "data": {"table": table, "distance": "euclidean"}})
    assert (job["error"]["code"], job["attempts"]) == ("out_of_memory", 1)
    assert cramped.result(quick_job())["converged"]


def test_a_solver_that_ignores_its_time_limit_is_killed(cramped, worker):
    job_id = cramped.start(endless_job(time_limit=1))
    solver = busy_solver(worker)
    solver.suspend()
    assert cramped.job(job_id, wait=30)["error"]["code"] == "time_limit_exceeded"
    assert not psutil.wait_procs([solver], 10)[1]


def test_a_short_job_that_makes_way_does_not_wait_behind_a_long_one(cramped, worker):
    def displaced(body):
        job_id = cramped.start(body)
        wait_until(lambda: cramped.events(job_id))
        assert cramped.result(quick_job())["converged"]
        return job_id

    long_job = displaced(endless_job())
    try:
        short_job = displaced(endless_job(time_limit=2))
        wait_until(lambda: cramped.events(short_job)[1:])
        assert cramped.events(short_job) == ["job started", "job succeeded"]
        assert cramped.job(long_job)["status"] == "running"
    finally:
        cramped.delete(f"/v1/jobs/{long_job}")


def test_ended_jobs_expire_whole(cramped, worker):
    job = cramped.run(matrix_job(1100, starts=1), headers={"Idempotency-Key": "d"})
    assert cramped.redis.hlen(f"ordimap:job:{job['id']}:input") == 2
    assert len(job["result"]["coordinates"]) == 1100
    assert wait_until(lambda: cramped.job_keys() == [], 10)
    assert cramped.get(f"/v1/jobs/{job['id']}").status_code == 404
