import csv
import gzip
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

from service.cli.main import main
from tests.support.processes import ORDIMAP

MATRIX = ",a,b,c,=d\na,0\nb,3,0\nc,4,5,0\n=d,5,4,3,0\n"


@pytest.fixture
def matrix(tmp_path):
    path = tmp_path / "matrix.csv"
    path.write_text(MATRIX)
    return path


def fit(*arguments, **keywords):
    return CliRunner().invoke(main, ["fit", *map(str, arguments)], **keywords)


def test_here_and_on_a_service_give_the_result_of_the_api(service, matrix):
    expected = service.result(MATRIX, method="classical", dimensions=3)
    for place in [], ["--url", service.url]:
        run = fit(matrix, "--method", "classical", "--dimensions", 3, "-o", "-", *place)
        assert json.loads(run.stdout) | {"seconds": 0} == expected | {"seconds": 0}
        assert "classical: 4 items in 3 dimensions" in run.stderr


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("anchor,near,far\na,b,c\na,b\n", {}),
        (MATRIX, {"dimensions": "two"}),
        ("anchor,near,far\na,b,c\n", {"method": "gnmds", "lambda": "1000"}),
    ],
    ids=["bad row", "bad option", "failed job"],
)
def test_errors_are_those_of_the_api(service, text, query):
    flags = [f"--{name}={value}" for name, value in query.items()]
    for place in [], ["--url", service.url]:
        run = fit("-", *flags, *place, input=text)
        assert run.exit_code == 1
        assert service.problem(text, **query)["detail"] in run.stderr


def test_flags_override_a_gzipped_json_request(tmp_path):
    request = {"method": "classical", "data": {"dissimilarities": [3, 4, 5]}}
    path = tmp_path / "request.json.gz"
    path.write_bytes(gzip.compress(json.dumps(request).encode()))
    assert fit(path, "--dimensions", 1).stdout.startswith("classical: 3 items in 1 dimension")


def test_the_output_is_of_the_type_that_its_name_says(matrix, tmp_path):
    for name in "map.json", "map.csv", "map.html":
        assert fit(matrix, "--method", "classical", "-o", tmp_path / name).exit_code == 0
    result = json.loads((tmp_path / "map.json").read_text())
    *_, (label, *point) = csv.reader((tmp_path / "map.csv").read_text().splitlines())
    assert (label, list(map(float, point))) == ("'=d", result["coordinates"][3])
    assert "<html" in (tmp_path / "map.html").read_text()[:200]


@pytest.mark.parametrize("name", ["matrix.csv", "map.xlsx", "absent/map.csv"])
def test_an_output_that_would_lose_data_is_refused_first(matrix, name):
    assert fit(matrix, "-o", matrix.parent / name).exit_code == 2
    assert matrix.read_text() == MATRIX


def test_a_label_cannot_command_the_terminal():
    run = fit("-", "--method", "classical", input=MATRIX.replace("=d", "\x1b[2Jd"), color=True)
    assert "[2Jd" in run.stdout
    assert "\x1b" not in run.stdout


def test_a_terminal_shows_a_progress_bar_and_a_pipe_does_not(service, matrix):
    screen, terminal = pty.openpty()
    command = [ORDIMAP, "fit", matrix, "--url", service.url]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    os.close(terminal)
    shown = b""
    with suppress(OSError), open(screen, "rb", buffering=0) as stream:
        while chunk := stream.read(1000):
            shown += chunk
    assert b"100%" in shown
    assert fit(matrix, "--url", service.url).stderr == ""


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", ORDIMAP, "fit", "--help"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--max-similarity" in run.stdout
    loaded = {line.split()[-1] for line in run.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numba", "scipy", "pyarrow", "flask", "marshmallow"}
