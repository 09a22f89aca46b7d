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


def test_a_job_keeps_its_name_and_metadata_and_is_found_by_them(service):
    def found(**filters):
        return [job["id"] for job in service.get("/v1/jobs", params=filters).json()["jobs"]]

    labels = {"name": "Zebra <finches> 1", "metadata": {"run": "é"}}
    first = service.run(quick_job() | labels)
    second = service.run("0,1,2\n1,0,2\n2,2,0", name="zebra 2", metadata="{}")
    child = service.run({"name": "ZEBRA 3"}, f"/v1/jobs/{first['id']}/score", metadata='{"a":"b"}')
    assert {key: first[key] for key in labels} == labels
    assert (first["method_used"], first["items"]) == ("shepard_kruskal", 10)
    assert (child["name"], child["metadata"], child["is_map"]) == ("ZEBRA 3", {"a": "b"}, False)
    assert found(name="zebra") == [child["id"], second["id"], first["id"]]
    assert found(name="zebra", maps="true") == [second["id"], first["id"]]
    assert found(parent=first["id"], status="succeeded") == [child["id"]]
    assert found(name="zebra", status="failed") == []


@pytest.mark.parametrize(
    ("in_body", "in_query", "pointer"),
    [
        ({"name": "x" * 201}, {}, "/name"),
        ({"metadata": dict.fromkeys("abcdefghijklmnopq", "")}, {}, "/metadata"),
        ({}, {"metadata": '{"run": 2}'}, "/query/metadata"),
    ],
)
def test_labels_that_are_too_long_or_not_text_are_refused(service, in_body, in_query, pointer):
    assert service.problem(quick_job() | in_body, **in_query)["errors"][0]["pointer"] == pointer


def test_a_name_is_read_in_the_encoding_of_its_body(service):
    body = json.dumps(quick_job() | {"name": "café"}, ensure_ascii=False).encode("cp1252")
    assert service.submit(body, headers=JSON, charset="windows-1252").json()["name"] == "café"


def test_a_preview_shows_what_a_job_would_read_or_its_refusal_and_stores_nothing(service):
    before = service.get("/v1/jobs?limit=1").json()["jobs"][:1]
    preview = service.submit(quick_job(), "/v1/previews", name="pilot")
    bad = {"data": {"triplets": [[1, 2]]}}
    assert service.problem(bad, "/v1/previews") == service.problem(bad)
    after = service.get("/v1/jobs?limit=1").json()["jobs"]
    assert [job["id"] for job in after] == [job["id"] for job in before]
    assert preview.status_code == 200
    assert preview.json()["data"] == service.result(quick_job())["data"]


def test_a_multipart_body_is_the_same_request_under_a_new_boundary(service):
    parts = {
        "request": ("request.json", '{"name": "in parts"}'),
        "file": ("m.csv", "0,1,2\n1,0,2\n2,2,0"),
    }
    key = {"Idempotency-Key": "boundaries"}
    first, second = (service.post("/v1/jobs", files=parts, headers=key).json() for _ in range(2))
    assert (first["id"], first["name"]) == (second["id"], "in parts")
    other = parts | {"file": ("m.csv", "0,1,3\n1,0,2\n3,2,0")}
    refusal = service.post("/v1/jobs", files=other, headers=key).json()
    assert refusal["code"] == "idempotency_key_reused"


@pytest.mark.parametrize("length", ["17", "5", "40", "9" * 30, "-3", "²"])
def test_a_part_is_read_whole_whatever_length_it_states(service, length):
    file = ("m.csv", "0,1,2\n1,0,2\n2,2,0", "text/csv", {"Content-Length": length})
    assert service.post("/v1/previews", files={"file": file}).json()["data"]["rows"] == 3


def test_a_report_comes_as_one_file_on_request(service):
    path = f"/v1/jobs/{service.run(quick_job())['id']}/report"
    response = service.get(path, params={"standalone": "true"})
    assert response.headers["Content-Disposition"].startswith("attachment")
    assert "/assets/" not in response.text
    assert "/assets/" in service.get(path, params={"utm_source": "mail"}).text


def test_a_browser_gets_a_refusal_as_a_page_with_a_way_home(service):
    response = service.get("/v1/jobs/none/report", headers={"Accept": "text/html,*/*;q=0.8"})
    assert (response.status_code, response.headers["Content-Type"][:9]) == (404, "text/html")
    assert "There is no such job" in response.text
    assert '<a id="home" href="../../../">' in response.text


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


def test_an_analysis_is_no_parent_itself_and_goes_with_its_parent(service):
    parent = service.run(quick_job())["id"]
    path, key = f"/v1/jobs/{parent}/score", {"Idempotency-Key": parent}
    job = service.run({}, path, headers=key)
    assert (job["status"], job["analysis"], job["parent"]) == ("succeeded", "score", parent)
    assert service.start({}, path, headers=key) == job["id"]
    assert service.problem({}, f"/v1/jobs/{job['id']}/score")["code"] == "analysis_not_applicable"
    service.delete(f"/v1/jobs/{parent}")
    assert service.get(f"/v1/jobs/{job['id']}").status_code == 404
    assert service.problem({}, path, headers=key)["code"] == "not_found"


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
