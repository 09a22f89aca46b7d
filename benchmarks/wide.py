"""Every method and analysis through JSON, CSV and the command line, at two sizes.

    python -m benchmarks.wide [--seed N] [PATTERN]

Items have string labels, comparisons have weights and subjects, and `pairs` miss a tenth of their
cells. Times are in milliseconds, with the solver's own share in brackets.
"""

import argparse
import json
import re
import secrets
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.spatial.distance import pdist

from benchmarks import data
from benchmarks.runners import timed, timed_post
from benchmarks.tables import heading, row
from service.pages.examples import as_csv
from tests.support.processes import ORDIMAP, serving

METHODS = {
    "triplets": ("auto", "gnmds", "indscal", "feature_mapping"),
    "pairs": ("shepard_kruskal", "metric", "isomap", "gnmds", "feature_mapping"),
    "table": ("shepard_kruskal", "classical", "constant_shift"),
    "matrices": ("replicated", "indscal", "probabilistic"),
}
ANALYSES = {
    ("triplets", "auto"): (
        "cross_validation",
        "scree",
        "stability",
        "bootstrap",
        "permutation",
        "suggest",
    ),
    ("triplets", "gnmds"): ("cross_validation", "stability", "bootstrap", "permutation"),
    ("table", "shepard_kruskal"): ("scree", "stability", "bootstrap", "permutation"),
    ("matrices", "indscal"): ("scree", "stability", "bootstrap", "permutation"),
}


def study(random, form, scale):
    """The data as JSON, the same as CSV with its query, and the labels. Scale multiplies rows."""
    items = round({"triplets": 50, "matrices": 20}.get(form, 100) * scale**0.5)
    names = np.array([f"item {number}" for number in range(items)])
    if form == "table":
        table = data.community(random, items).tolist()
        given = {
            "table": table,
            "labels": names.tolist(),
            "distance": "braycurtis",
            "transform": ["none"],
        }
        header = ["", *(f"species {number}" for number in range(len(table[0])))]
        text = as_csv([header, *([name, *cells] for name, cells in zip(names, table, strict=True))])
        return given, text, {"distance": "braycurtis", "transform": "none"}, names
    if form == "triplets":
        rows = names[data.triplets(random, items, 10_000 * scale)]
        columns = {
            "weights": random.integers(1, 4, len(rows)),
            "subjects": np.arange(len(rows)) // 500,
        }
        header, key = ["anchor", "near", "far", "weight", "subject"], "triplets"
        rows = rows.tolist()
    else:
        subjects = 10 if form == "matrices" else 1
        points, pairs = (
            random.normal(size=(items, 3)),
            names[np.transpose(np.triu_indices(items, 1))],
        )
        values = np.concatenate(
            [pdist(points * random.uniform(0.5, 1.5, 3)) for _ in range(subjects)]
        )
        values = np.abs(values + 0.2 * random.normal(size=len(values))).round(4)
        kept = np.flatnonzero(random.random(len(values)) < 0.9)
        rows = [[*pairs[cell % len(pairs)].tolist(), values[cell]] for cell in kept]
        columns = {"subjects": kept // len(pairs)} if subjects > 1 else {"weights": 1 + kept % 3}
        header, key = ["a", "b", "dissimilarity", next(iter(columns))[:-1]], "pairs"
    given = {key: rows} | {name: column.tolist() for name, column in columns.items()}
    lines = ([*cells, *rest] for cells, *rest in zip(rows, *columns.values(), strict=True))
    return given, as_csv([header, *lines]), {}, names


def shown(seconds, result):
    unfinished = "" if result.get("converged", True) else " not converged"
    return f"{1000 * seconds:.0f} ({1000 * result['seconds']:.0f}){unfinished}"


def post(service, request):
    seconds, result = timed_post(service, json.dumps(request).encode())
    return shown(seconds, result.to_json()), result


def command_line(request):
    with TemporaryDirectory() as folder:
        given, output = Path(folder) / "request.json", Path(folder) / "result.json"
        given.write_text(json.dumps(request))
        began = time.perf_counter()
        subprocess.run([ORDIMAP, "fit", given, "--output", output], check=True, capture_output=True)
        return shown(time.perf_counter() - began, json.loads(output.read_text()))


def time_method(service, random, form, method, scale):
    given, text, query, names = study(random, form, scale)
    by_csv = "no CSV form"
    if method == "feature_mapping":
        given |= {
            "labels": names.tolist(),
            "features": random.normal(size=(len(names), 20)).tolist(),
        }
    else:
        seconds, result = timed_post(
            service, text.encode(), media_type="text/csv", method=method, **query
        )
        by_csv = shown(seconds, result.to_json())
    request = {"method": method, "data": given}
    by_json, fit = post(service, request)
    narrow, wide = (
        post(service, request | {"options": {"dimensions": axes}})[0] for axes in (1, 10)
    )
    row(f"{method}, {form} × {scale}", by_json, by_csv, command_line(request), narrow, wide)

    if (form, method) in ANALYSES:
        numbers = dict(zip(names.tolist(), random.normal(size=len(names)), strict=True))
        bodies = {name: {} for name in ("score", *ANALYSES[form, method])}
        bodies |= {"properties": {"properties": {"x": numbers}}, "align": {"job": fit}}
        bodies |= {} if form == "table" else {"extend": {"data": given}}
        for name, body in bodies.items():
            seconds, result = timed(fit.analyze, name, **body)
            row(f"… {name}", shown(seconds, result.to_json()), *[""] * 4)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="of 'form method scale'")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    arguments = parser.parse_args()
    print(f"Seed {arguments.seed}\n")
    heading("Work", "JSON", "CSV", "Command line", "1-D", "10-D")
    with serving() as service:
        for scale in (1, 10):
            for form, methods in METHODS.items():
                for method in methods:
                    if re.search(arguments.pattern, f"{form} {method} {scale}"):
                        time_method(
                            service, np.random.default_rng(arguments.seed), form, method, scale
                        )


if __name__ == "__main__":
    main()
