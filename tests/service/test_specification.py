import subprocess
import sys
from pathlib import Path

from tests.support.processes import ORDIMAP

SPECIFICATION = Path(__file__).parents[2] / "openapi.yaml"
# Not that every request which fits the schema is accepted: no schema can say "connected".
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "use_after_free",
)


def test_the_specification_is_not_stale(service):
    served = service.get("/openapi.yaml").content
    assert served == SPECIFICATION.read_bytes(), "run `python -m service.openapi`"


def test_generated_requests_get_only_the_specified_answers(service, tmp_path):
    run = subprocess.run(
        [
            Path(ORDIMAP).with_name("schemathesis"),
            *("run", SPECIFICATION, "--url", service.url, "--checks", ",".join(CHECKS)),
            *("--seed", "1", "--max-examples", "10", "--phases", "examples,fuzzing"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout


def test_the_api_loads_no_solver():
    code = "import sys, service.cli.api; print({'numba', 'cvxpy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
