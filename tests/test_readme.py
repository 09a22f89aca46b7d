import json
import re
import subprocess
from pathlib import Path

import numpy as np


def test_the_readmes_curl_gives_the_answer_shown(service):
    readme = (Path(__file__).parents[1] / "README.md").read_text()
    command = re.search(r"```sh\n(curl .*?)```", readme, re.DOTALL)[1]
    shown = json.loads(re.search(r"```json\n(.*?)```", readme, re.DOTALL)[1])
    command = command.replace("http://127.0.0.1:8000", service.url)
    job = json.loads(subprocess.check_output(command, shell=True))
    result = job["result"] | {"coordinates": np.round(job["result"]["coordinates"], 3).tolist()}
    assert job["status"] == shown["status"]
    assert {name: result[name] for name in shown["result"]} == shown["result"]
