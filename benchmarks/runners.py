"""Running one fit, by Ordimap over HTTP or by a peer in a process of its own. Linux only."""

import json
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from ordimap import Request

_HERE = Path(__file__).resolve().parent
_CBLEARN_PYTHON = _HERE.parent / ".peers" / "cblearn" / "bin" / "python"


@dataclass
class Run:
    seconds: float
    peak_mib: float
    coordinates: np.ndarray
    result: dict | None = None


def timed(work, *arguments, **keywords):
    """The seconds until a call of the client holds its decoded result, and that result."""
    began = time.perf_counter()
    result = work(*arguments, **keywords)
    return time.perf_counter() - began, result


def timed_post(service, body, media_type="application/json", **query):
    """The same for a fit whose request is already encoded."""
    return timed(service.python.fit, Request([body], media_type), **query)


def ordimap(service, request):
    """The median of up to nine runs in two seconds, and the largest process's peak memory."""
    body, times = json.dumps(request, separators=(",", ":")).encode(), []
    processes = [Path("/proc") / str(member.pid) for member in service.server.family()]
    for process in processes:
        (process / "clear_refs").write_text("5")
    while len(times) < 9 and sum(times) < 2:
        seconds, result = timed_post(service, body)
        times.append(seconds)
        result.job.delete()
    family = service.server.family()
    peak = max(_peak_mib(Path(f"/proc/{member.pid}/status").read_text()) for member in family)
    return Run(float(np.median(times)), peak, result.coordinates, result.to_json())


def python_peer(peer, given, **settings):
    python = _CBLEARN_PYTHON if peer == "cblearn" else sys.executable
    with TemporaryDirectory() as folder:
        np.save(Path(folder) / "input.npy", given)
        script = _HERE / "peers" / "run_python.py"
        return _peer([python, "-W", "ignore", script, folder, peer, json.dumps(settings)], folder)


def vegan(given, distance):
    with TemporaryDirectory() as folder:
        np.savetxt(Path(folder) / "input.txt", given, fmt="%.17g")
        return _peer(["Rscript", _HERE / "peers" / "run_vegan.R", folder, distance], folder)


def _peer(command, folder):
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return Run(float(printed.split()[0]), _peak_mib(printed), np.loadtxt(Path(folder) / "map.txt"))


def _peak_mib(status):
    found = re.search(r"VmHWM:\s*(\d+)", status)
    return int(found[1]) / 1024 if found else 0.0
