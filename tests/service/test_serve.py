import re
import shlex
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.jobs import endless_job, quick_job
from tests.support.processes import ORDIMAP, environment, is_alive, serving, wait_until
from tests.support.programs import program


def test_serve_restarts_its_parts_keeps_jobs_and_leaves_no_process():
    with serving() as service:
        ended = service.run(quick_job())
        family = service.server.family()
        for part in service.server.process.children():
            part.kill()
        wait_until(lambda: service.server.log.count("API listening") == 2)
        service.session.close()
        wait_until(lambda: service.get("/readyz").ok)
        unfinished = service.start(endless_job())
        wait_until(lambda: service.job(unfinished)["status"] == "running")

        family += service.server.family()
        assert service.stop(signal.SIGINT) == 0
        assert not any(map(is_alive, family))

        service.server.start()
        service.connect()
        assert service.job(ended["id"]) == ended
        assert wait_until(lambda: service.job(unfinished)["attempts"]) == 1

        family = service.server.family()
        assert service.stop(signal.SIGTERM) == 0
        assert not any(map(is_alive, family))


def test_a_deleted_job_soon_leaves_the_data_folder(service):
    def is_on_disk():
        files = Path(service.server.command[-1]).glob("redis/appendonlydir/*")
        with suppress(FileNotFoundError):
            return any(b"a private label" in file.read_bytes() for file in files)
        return True

    job = service.run({"data": {"triplets": [["a private label", "dog", "trout"]]}})
    assert is_on_disk()
    service.delete(f"/v1/jobs/{job['id']}")
    assert wait_until(lambda: not is_on_disk(), 60)


def test_the_line_that_serve_prints_makes_a_map(service):
    words = shlex.split(re.search("curl (.*)", service.server.log)[1])
    answer = subprocess.run(
        [program("curl"), *words, "--noproxy", "*"], capture_output=True, text=True
    )
    assert '"status":"succeeded"' in answer.stdout


def test_a_second_serve_on_the_same_folder_is_refused(service):
    second = subprocess.run(
        service.server.command, env=environment(), capture_output=True, text=True, timeout=30
    )
    assert second.returncode == 1
    assert "Another `ordimap serve`" in second.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [("tenants", "secret"), ("max_rows", "secret"), ("redis_url", "redis://:secret/x@localhost")],
)
def test_a_wrong_setting_is_named_but_not_quoted(name, value):
    outcome = subprocess.run(
        [ORDIMAP, "worker"], env=environment(**{name: value}), capture_output=True, text=True
    )
    assert outcome.returncode == 1
    assert f"ORDIMAP_{name.upper()}" in outcome.stderr
    assert "secret" not in outcome.stderr
