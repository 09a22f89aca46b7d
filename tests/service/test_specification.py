import subprocess
import sys
from itertools import permutations
from pathlib import Path

from tests.support.processes import ORDIMAP

SPECIFICATION = Path(__file__).parents[2] / "openapi.yaml"


def test_the_specification_is_not_stale(service):
    served = service.get("/openapi.yaml").content
    assert served == SPECIFICATION.read_bytes(), "run `python -m service.openapi`"


def test_generated_requests_get_only_the_specified_answers(service, tmp_path):
    rows = [[a, b, c] for a, b, c in permutations(range(6), 3) if abs(a - b) < abs(a - c)]
    parent = service.run({"method": "gnmds", "data": {"triplets": rows}, "options": {"lambda": 1}})
    # Random ids would never get past the 404.
    (tmp_path / "schemathesis.toml").write_text(
        f'[[operations]]\ninclude-tag = "analyses"\nparameters = {{ id = "{parent["id"]}" }}\n'
    )
    run = subprocess.run(
        [
            Path(ORDIMAP).with_name("schemathesis"),
            *("run", SPECIFICATION, "--url", service.url),
            # A request can fit the schema and still be refused: no schema can say "connected".
            *("--exclude-checks", "positive_data_acceptance"),
            *("--seed", "1", "--max-examples", "10", "--phases", "examples,fuzzing"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    made = [
        job
        for job in service.get("/v1/jobs?limit=200").json()["jobs"]
        if job["created_at"] > parent["created_at"]
    ]
    for job in made:
        service.delete(f"/v1/jobs/{job['id']}")
    assert run.returncode == 0, run.stdout
    assert made
    assert [job for job in made if job.get("error", {}).get("status") == 500] == []


def test_the_api_loads_no_solver():
    code = "import sys, service.cli.api; print({'numba', 'cvxpy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
