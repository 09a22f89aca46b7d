"""What `ordimap fit` shows and writes."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

import click

from service.pages.wording import counted
from service.schemas.export import coordinates_csv
from worker.model.arrays import Json
from worker.model.errors import Problem
from worker.model.monitor import Progress

_STEPS = 200
_ITEMS_SHOWN = 12
_AXES_SHOWN = 5
_FIGURES = {
    "violation_rate": ("Violation rate", "{:.2%}"),
    "held_out_violation_rate": ("On held-out rows", "{:.2%}"),
    "stress": ("Stress", "{:.6f}"),
    "lambda": ("Lambda", "{:.4g}"),
    "objective": ("Objective", "{:.7g}"),
    "gap": ("Duality gap", "{:.1e}"),
    "shift": ("Shift", "{:.7g}"),
    "rank": ("Rank", "{}"),
}


@contextmanager
def progress_bar() -> Iterator[Progress]:
    hidden, lock = not sys.stderr.isatty(), Lock()
    with click.progressbar(
        length=_STEPS,
        file=sys.stderr,
        hidden=hidden,
        show_eta=False,
        item_show_func=lambda s: s,
        update_min_steps=0,
    ) as bar:

        def show(fraction: float, stage: str) -> None:
            with lock:
                bar.update(int(_STEPS * fraction) - bar.pos, _printable(stage))  # type: ignore[arg-type]

        yield show
        show(1, "done")


def summary(result: Json, output: Path | None) -> str:
    labels, points = result["labels"], result["coordinates"]
    size = f"{counted(len(labels), 'item')} in {counted(len(points[0]), 'dimension')}"
    lines = [
        f"{result['method']}: {size}, "
        f"{result['seconds']:.2f} s{'' if result['converged'] else ', not converged'}"
    ]
    figures = {
        title: form.format(result[name])
        for name, (title, form) in _FIGURES.items()
        if result.get(name) is not None
    }
    shares = result["variance_explained"]
    figures["Variance by axis"] = ", ".join(f"{share or 0:.0%}" for share in shares[:_AXES_SHOWN])
    misfits = [misfit or 0 for misfit in result["item_misfit"]]
    worst = sorted(range(len(labels)), key=lambda item: -misfits[item])[:3]
    figures["Worst fitting"] = ", ".join(str(labels[item]) for item in worst if misfits[item])
    lines += [f"  {title:<18}{value}" for title, value in figures.items() if value]
    lines += [f"Warning ({notice['code']}): {notice['message']}" for notice in result["warnings"]]
    if output is None:
        lines += ["", *_first_rows(labels, points), "", "--output FILE writes the whole map."]
    return "\n".join(map(_printable, lines))


def write_result(result: Json, output: Path) -> None:
    suffix = output.suffix.lower()
    if suffix == ".html":
        from service.pages.report import standalone_report

        text = standalone_report(result)
    else:
        text = coordinates_csv(result) if suffix == ".csv" else json.dumps(result) + "\n"
    try:
        with click.open_file(str(output), "wb") as file:
            file.write(text.encode())
    except OSError as error:
        raise click.FileError(str(output), error.strerror) from None


def explain(problem: Problem) -> str:
    text = _printable(f"{problem.detail} ({problem.code})")
    if parameter := re.search(r"`([a-z_]+)=(\w+)`", problem.detail):
        name, value = parameter[1].replace("_", "-"), parameter[2]
        flag = {"true": f"--{name}", "false": f"--no-{name}"}.get(value, f"--{name} {value}")
        text += f"\nHere a parameter is a flag: {parameter[0]} is {flag}."
    return text


def _first_rows(labels: list[object], points: list[list[float]]) -> list[str]:
    names = [str(label)[:30] for label in labels[:_ITEMS_SHOWN]]
    rows = [
        f"  {name:<{max(map(len, names))}}" + "".join(f" {x:>10.4g}" for x in point[:_AXES_SHOWN])
        for name, point in zip(names, points, strict=False)
    ]
    return rows + [f"  … and {len(labels) - len(names):,} more"] * (len(labels) > len(names))


def _printable(text: str) -> str:
    """A label must not be able to send commands to the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "\ufffd", text)
