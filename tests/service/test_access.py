import json
import socket
import subprocess

import pytest
import trustme

from tests.support.client import Client
from tests.support.cluster import PASSWORD, clustered
from tests.support.jobs import quick_job
from tests.support.processes import ORDIMAP, environment

KEY, OTHER_KEY = "first=key", "second-key"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """With keys, on a Redis that wants TLS and a password."""
    folder = tmp_path_factory.mktemp("tls")
    certificate, own = folder / "authority.pem", folder / "redis.pem"
    authority = trustme.CA()
    authority.cert_pem.write_to_path(certificate)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(own)
    tls = ["--port", 0, "--tls-port", "{port}", "--tls-auth-clients", "no"]
    tls += ["--tls-cert-file", own, "--tls-key-file", own]
    url = f"rediss://{{login}}127.0.0.1:{{port}}?ssl_ca_certs={certificate}"
    keys = {"api_keys": f"{KEY}, {OTHER_KEY}", "tenants": "lab=old,lab=new"}
    with clustered(1, tls, url, log_level="debug", **keys) as cluster:
        yield cluster


def job_routes(job_id):
    path = f"/v1/jobs/{job_id}"
    reads = [("GET", path), ("GET", f"{path}/coordinates.csv"), ("GET", f"{path}/report")]
    return [*reads, ("POST", f"{path}/scree"), ("POST", f"{path}/cancel"), ("DELETE", path)]


@pytest.mark.parametrize("key", [None, "wrong", KEY[:-1], "é"])
def test_every_job_route_needs_a_key(guarded, key):
    job_id = guarded.run(quick_job())["id"]
    for verb, path in [("GET", "/v1/jobs"), ("POST", "/v1/jobs"), *job_routes(job_id)]:
        response = Client(guarded.url, key).request(verb, path)
        assert response.status_code == 401
        assert response.headers["WWW-Authenticate"].startswith("Basic")
        assert ("does not know that API key" in response.json()["detail"]) == bool(key)


def test_a_browser_can_give_the_key_as_a_password(guarded):
    job_id = guarded.start(quick_job())
    assert Client(guarded.url).get(f"/v1/jobs/{job_id}", auth=("anything", KEY)).ok


def test_a_failed_login_is_a_page_that_asks_again(guarded):
    response = Client(guarded.url).get("/", auth=("me", "wrong"), headers={"Accept": "text/html"})
    assert (response.status_code, response.headers["WWW-Authenticate"][:5]) == (401, "Basic")
    assert "give your API key as the password" in response.text


def test_a_tenants_new_key_opens_the_jobs_of_its_old_one(guarded):
    job_id = Client(guarded.url, "old").start(quick_job())
    assert Client(guarded.url, "new").job(job_id)["id"] == job_id
    assert guarded.get(f"/v1/jobs/{job_id}").status_code == 404


def test_a_key_sees_only_its_own_jobs_and_idempotency_keys(guarded):
    other, same = Client(guarded.url, OTHER_KEY), {"Idempotency-Key": "same"}
    mine = guarded.run(quick_job(), headers=same)["id"]
    theirs = other.run(quick_job(seed=1), headers=same)["id"]
    assert [job["id"] for job in other.get("/v1/jobs").json()["jobs"]] == [theirs]
    assert {other.request(verb, path).status_code for verb, path in job_routes(mine)} == {404}
    assert guarded.job(mine)["status"] == "succeeded"


def test_logs_are_json_with_the_job_id_and_no_secret_or_data(guarded):
    job = guarded.run({"data": {"triplets": [["private", "b", "c"], ["b", "private", "c"]]}})
    guarded.submit({"private": 1}, private="private")
    with socket.create_connection(("127.0.0.1", int(guarded.url.rpartition(":")[2]))) as raw:
        raw.sendall(b"private\r\n\r\n")
        assert b"400" in raw.recv(99)

    logs = guarded.api.log + guarded.workers[0].log
    entries = list(map(json.loads, logs.splitlines()))
    assert {"job accepted", "job started"} <= {
        entry["message"] for entry in entries if entry.get("job") == job["id"]
    }
    assert not [secret for secret in (KEY, PASSWORD[:6], "private") if secret in logs]
    assert KEY not in str(guarded.redis.keys())


@pytest.mark.parametrize("command", ["api", "serve"])
def test_listening_beyond_loopback_needs_keys(command, tmp_path):
    outcome = subprocess.run(
        [ORDIMAP, command, "--host", "0.0.0.0", "--port", "0"],
        env=environment(redis_url=f"unix://{tmp_path}/none", api_keys=" , "),
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert outcome.returncode == 1
    assert "ORDIMAP_ALLOW_ANONYMOUS" in outcome.stderr


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
        {"Host": "localhost.elsewhere.example", "Sec-Fetch-Site": "same-origin"},
    ],
)
def test_a_page_from_another_origin_can_neither_submit_read_nor_cancel(service, headers):
    job_id = service.run(quick_job())["id"]
    assert service.submit(quick_job(), headers=headers).status_code == 403
    for verb, path in job_routes(job_id):
        assert service.request(verb, path, headers=headers).status_code == 403


def test_our_own_pages_and_links_from_elsewhere_are_let_in(service):
    job_id = service.start(quick_job(), headers={"Origin": service.url})
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert service.get(f"/v1/jobs/{job_id}", headers=link).ok
    assert service.post(f"/v1/jobs/{job_id}/cancel", headers=link).status_code == 403
