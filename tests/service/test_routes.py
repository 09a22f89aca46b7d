import csv
import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import numpy as np
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import JSON, Client
from tests.support.jobs import endless_job, quick_job, without_timing
from tests.support.processes import wait_until


def test_a_job_is_accepted_and_polled_to_its_result(service):
    accepted = service.submit(quick_job())
    assert (accepted.status_code, accepted.headers["Retry-After"]) == (202, "1")
    assert accepted.json()["expires_at"] is None

    job = service.get(accepted.headers["Location"], headers={"Prefer": "wait=30"}).json()
    assert (job["status"], job["attempts"], job["progress"]) == ("succeeded", 1, 1)
    assert np.shape(job["result"]["coordinates"]) == (10, 2)
    times = [job[f"{event}_at"] for event in ("created", "started", "finished", "expires")]
    created, started, finished, expires = map(datetime.fromisoformat, times)
    assert created <= started <= finished == expires - timedelta(days=7)


def test_a_job_that_ends_within_the_wait_is_answered_with_201(service):
    response = service.submit(quick_job(), headers={"Prefer": "respond-async, wait=9999"})
    assert (response.status_code, response.json()["status"]) == (201, "succeeded")


def test_gzipped_and_chunked_bodies_give_the_same_result(service):
    body, waiting = json.dumps(quick_job()).encode(), JSON | {"Prefer": "wait=30"}
    zipped = service.submit(gzip.compress(body), headers=waiting | {"Content-Encoding": "gzip"})
    chunked = service.post("/v1/jobs", data=iter([body[:9], body[9:]]), headers=waiting)
    expected = without_timing(service.result(quick_job()))
    assert without_timing(zipped.json()["result"]) == expected
    assert without_timing(chunked.json()["result"]) == expected


def test_a_running_job_shows_progress_and_can_be_canceled(service):
    job_id = service.start(endless_job())
    running = wait_until(lambda: (job := service.job(job_id))["progress"] > 0 and job)
    assert (running["status"], running["finished_at"]) == ("running", None)
    assert running["stage"]
    assert service.get(f"/v1/jobs/{job_id}/coordinates.csv").status_code == 409

    with ThreadPoolExecutor() as pool:
        waiter = pool.submit(Client(service.url).job, job_id, wait=60)
        assert service.post(f"/v1/jobs/{job_id}/cancel").json()["status"] == "canceled"
        assert waiter.result(10)["status"] == "canceled"


def test_canceling_an_ended_job_changes_nothing(service):
    job = service.run(quick_job())
    assert service.post(f"/v1/jobs/{job['id']}/cancel").json() == job


def test_jobs_are_listed_newest_first_in_pages(service):
    ids = [service.run(quick_job(seed))["id"] for seed in range(5)]
    service.delete(f"/v1/jobs/{ids.pop(2)}")
    first = service.get("/v1/jobs?limit=2").json()
    second = service.get("/v1/jobs", params={"limit": 2, "cursor": first["next_cursor"]}).json()
    listed = first["jobs"] + second["jobs"]
    assert [job["id"] for job in listed] == ids[::-1]
    assert not any("result" in job for job in listed)


def test_the_coordinates_come_as_csv(service):
    job = service.run(quick_job())
    _, *rows = csv.reader(service.get(f"/v1/jobs/{job['id']}/coordinates.csv").text.splitlines())
    assert [list(map(float, row[1:])) for row in rows] == job["result"]["coordinates"]


def test_an_idempotency_key_gives_one_job_for_as_long_as_that_exists(service):
    def send(body, **query):
        return Client(service.url).submit(body, headers={"Idempotency-Key": "a:b *"}, **query)

    with ThreadPoolExecutor(8) as pool:
        (job_id,) = {response.json()["id"] for response in pool.map(send, [quick_job()] * 8)}
    assert send(quick_job()).json()["id"] == job_id
    for other in (send(quick_job(seed=1)), send(quick_job(), seed=1)):
        assert (other.status_code, other.json()["code"]) == (422, "idempotency_key_reused")

    service.delete(f"/v1/jobs/{job_id}")
    assert send(quick_job(seed=1)).json()["id"] != job_id


def test_an_analysis_outlives_its_parent_and_is_no_parent_itself(service):
    parent = service.run(quick_job())["id"]
    path, key = f"/v1/jobs/{parent}/score", {"Idempotency-Key": parent}
    child = service.start({}, path, headers=key)
    service.delete(f"/v1/jobs/{parent}")
    job = service.job(child, wait=30)
    assert (job["status"], job["analysis"], job["parent"]) == ("succeeded", "score", parent)
    assert service.start({}, path, headers=key) == child
    assert service.problem({}, path)["code"] == "not_found"
    assert service.problem({}, f"/v1/jobs/{child}/score")["code"] == "analysis_not_applicable"


@pytest.mark.parametrize(
    ("verb", "path", "arguments", "status"),
    [
        ("GET", "/v1/jobs/none", {}, 404),
        ("POST", "/v1/jobs/none/cancel", {}, 404),
        ("DELETE", "/v1/jobs/none", {}, 404),
        ("GET", "/nowhere", {}, 404),
        ("PUT", "/v1/jobs", {}, 405),
        ("GET", "/v1/jobs?cursor=x", {}, 422),
        ("POST", "/v1/jobs", {"data": {"a": "form"}}, 415),
        ("POST", "/v1/jobs", {"data": "{", "headers": JSON}, 400),
        ("POST", "/v1/jobs", {"json": {"data": {"triplets": [[1, 2]]}}}, 422),
    ],
)
def test_errors_are_problem_documents(service, verb, path, arguments, status):
    response = service.request(verb, path, **arguments)
    assert response.status_code == response.json()["status"] == status
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.json()["errors"][0]["detail"]


def test_metrics_count_each_job_once_whichever_process_answers(service):
    def readings():
        families = text_string_to_metric_families(Client(service.url).get("/metrics").text)
        return np.array(
            [
                sum(
                    sample.value
                    for sample in family.samples
                    if not sample.name.endswith(("bucket", "sum"))
                )
                for family in families
                if family.name.endswith(("ended", "failures", "waiting_seconds", "solving_seconds"))
            ]
        )

    before = readings()
    service.result(quick_job())
    cycle = {"method": "gnmds", "data": {"triplets": [[0, 1, 2], [2, 0, 1], [1, 2, 0]]}}
    assert service.run(cycle)["error"]["code"]
    for _ in range(5):
        assert (readings() - before).tolist() == [2, 1, 2, 2]


def test_the_api_browser_needs_no_other_host(service):
    assert "http" not in service.get("/docs").text
    assert "validatorUrl: null" in service.get("/docs/docs.js").text
    assert service.get("/docs/swagger-ui-bundle.js").ok
