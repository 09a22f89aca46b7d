"""Fitting the finished map's model, or another, again."""

from dataclasses import replace
from itertools import compress
from typing import Any

from worker.catalog.analyses.spec import Inquiry
from worker.catalog.methods.spec import MethodSpec
from worker.methods.fitting import Fitting
from worker.model.arrays import Floats, Label, Mask
from worker.model.data import Data
from worker.model.embedding import Embedding
from worker.model.errors import Notice
from worker.model.monitor import Monitor
from worker.model.options import Options
from worker.model.wording import counted


def refit(
    inquiry: Inquiry, data: Data, start: Floats | None, monitor: Monitor, **changes: Any
) -> Fitting:
    """With the map's resolved options, going on from `start` if there is one."""
    options = replace(inquiry.map.options, **changes)
    warm = (
        None if start is None else Embedding(labels=data.labels, coordinates=start, options=options)
    )
    return Fitting.of(inquiry.method, data, options, monitor, warm)


def model_title(method: MethodSpec) -> str:
    """For the middle of a sentence, as in "the non-metric MDS model"."""
    title = method.title if method.title.isupper() else method.title[0].lower() + method.title[1:]
    return f"the {title}" if "model" in title else f"the {title} model"


def model_name(method: MethodSpec, options: Options) -> str:
    """Enough to tell one model of the same data from another."""
    parts = [
        f"in {counted(options.dimensions, 'dimension')}"
        if options.dimensions
        else "with every axis"
    ]
    if "kernel" in method.options:
        parts.append(f"with the {options.kernel} kernel")
    if "lambda" in method.options and options.lambda_ is not None:
        parts.append(f"at λ = {options.lambda_:.3g}")
    return f"{model_title(method)} {', '.join(parts)}"


def few_judgements(labels: list[Label], few: Mask, message: str) -> list[Notice]:
    return [Notice("few_judgements", message, tuple(compress(labels, few)))] if few.any() else []
