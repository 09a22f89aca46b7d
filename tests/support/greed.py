"""Requests and clients that ask much of the API, and ways to see what they cost it."""

import re
import socket
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from worker.model.encoding import encode_json

MIB = 2**20


def triplets(count, items=50_000, seed=0):
    """A request's bytes: about 20 for each triplet."""
    random = np.random.default_rng(seed)
    steps = random.integers(1, items // 2, size=(count, 3))
    steps[:, 0] = random.integers(items, size=count)
    data = {"triplets": steps.cumsum(axis=1) % items}
    return encode_json({"method": "likelihood", "data": data})


def sorting(items):
    """A few bytes an item, which become a dissimilarity for every pair."""
    return {"data": {"groupings": [[list(range(start, items, 2)) for start in (0, 1)]]}}


def ranking(items):
    """A few bytes an item, which become a triplet for every pair."""
    return {"method": "likelihood", "data": {"rankings": [list(range(items))]}}


def wide_map(items, dimensions):
    """A quick job whose result takes about 20 bytes a coordinate."""
    table = np.random.default_rng(0).integers(10, size=(items, dimensions)).tolist()
    data = {"table": table, "distance": "euclidean"}
    return {"method": "classical", "data": data, "options": {"dimensions": dimensions}}


def stall(url, sent):
    """A connection that has sent these bytes, and does no more."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", int(url.rpartition(":")[2])))
    connection.sendall(sent)
    return connection


def request_head(line, key=None, length=0):
    headers = ["Host: 127.0.0.1", "Content-Type: application/json", f"Content-Length: {length}"]
    headers += [f"Authorization: Bearer {key}"] if key else []
    return "\r\n".join([f"{line} HTTP/1.1", *headers, "", ""]).encode()


def api_process(cluster):
    (process,) = cluster.api.process.children()
    return process


def helper_process(cluster):
    """None between one helper and the next."""
    (keeper,) = api_process(cluster).children()
    return next(iter(keeper.children()), None)


def resident_bytes(process):
    """Of a process and its descendants, with the pages that they share counted once. Linux only."""
    total = 0
    for member in (process, *process.children(recursive=True)):
        with suppress(OSError, TypeError, psutil.NoSuchProcess):
            rollup = Path(f"/proc/{member.pid}/smaps_rollup").read_text()
            total += 1024 * int(re.search(r"Pss:\s*(\d+)", rollup)[1])
    return total
