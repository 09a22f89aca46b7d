"""Whether a method can run with these options on these data."""

from collections.abc import Iterable

import numpy as np

from service.readers.given import first
from worker.model.catalog import METHODS, resolve_method
from worker.model.data import Comparisons, Data, Dissimilarities, Table
from worker.model.errors import Problem
from worker.model.limits import Limits, check_limit
from worker.model.options import Options
from worker.model.pair_order import condensed_positions, pair_at
from worker.model.wording import shown

FORM_NAMES = {Comparisons: "comparisons", Dissimilarities: "dissimilarities", Table: "a table"}
_PAD_WITH_ZEROS = ("gnmds", "constant_shift", "classical")
_EVERY_AXIS_UP_TO = 1000


def check_fit(
    method: str, options: Options, data: Data, limits: Limits, named: Iterable[str] = ()
) -> None:
    """Raise the `Problem` that rules this fit out. `named` are the options that the user gave."""
    name = resolve_method(method, data)
    title = f"`{name}`" if name == method else f"`{name}`, which `auto` means for these data,"
    _check_data(name, title, options, data)
    defaults = Options().to_json()
    changed = [key for key, value in options.to_json().items() if value != defaults[key]]
    _check_options(name, title, options, [*named, *changed])
    _check_sizes(name, title, options, data, limits)
    if METHODS[name].needs_all_pairs and isinstance(data, Dissimilarities):
        _check_complete(title, data)


def _unsuitable(detail: str, pointer: str = "/method") -> Problem:
    return Problem("unsuitable_method", detail, pointer=pointer)


def _invalid_option(option: str, detail: str) -> Problem:
    return Problem("invalid_request", detail, pointer=f"/options/{option}")


def _check_data(name: str, title: str, options: Options, data: Data) -> None:
    method = METHODS[name]
    if not isinstance(data, method.forms):
        others = ", ".join(key for key, other in METHODS.items() if isinstance(data, other.forms))
        raise _unsuitable(f"{title} cannot map {FORM_NAMES[type(data)]}. These can: {others}.")
    if data.item_count < 3:
        detail = f"A map needs at least 3 items, and these data tie {data.item_count} together."
        raise Problem("invalid_data", detail, pointer="/data")
    if method.needs_subjects and getattr(data, "subjects", None) is None:
        detail = "needs `matrices`, or rows with `subjects` (in CSV, a `subject` column)."
        raise _unsuitable(f"{title} {detail}", "/data/subjects")
    if method.needs_features and data.features is None:
        raise _unsuitable(f"{title} needs `features`, a row for each item.", "/data/features")
    if not isinstance(data, Dissimilarities):
        return
    if data.order_only and (method.needs_magnitudes or options.level in ("ratio", "interval")):
        detail = (
            "uses more than the order of the similarities, and their diagonal does not tell what "
            "identical items would score. Give that as `max_similarity`."
        )
        raise _unsuitable(f"{title} {detail}", "/data/max_similarity")


def _check_options(name: str, title: str, options: Options, named: list[str]) -> None:
    method, values = METHODS[name], options.to_json()
    for option in named:
        if option not in method.options:
            takers = ", ".join(key for key, other in METHODS.items() if option in other.options)
            detail = f"{title} has no option `{option}`. Remove it, or set `method` to: {takers}."
            raise _invalid_option(option, detail)
    for option, choices in method.narrowed.items():
        if values[option] not in (None, *choices):
            raise _invalid_option(option, f"For {title} `{option}` is {' or '.join(choices)}.")
    if options.anchors is not None and options.pairs_per_item is not None:
        raise _invalid_option("anchors", "Give `anchors` or `pairs_per_item`, not both.")


def _check_sizes(name: str, title: str, options: Options, data: Data, limits: Limits) -> None:
    count, dimensions = data.item_count, options.dimensions
    if (options.time_limit or 0) > limits.seconds:
        detail = f"`time_limit` may be at most {limits.seconds:,} seconds."
        raise Problem("limit_exceeded", detail, pointer="/options/time_limit")
    if dimensions is not None and dimensions >= count and name not in _PAD_WITH_ZEROS:
        detail = f"{count} items span at most {count - 1} dimensions. Lower `dimensions`."
        raise _invalid_option("dimensions", detail)
    coordinates = count * (dimensions or 0)
    check_limit(coordinates, limits.rows, "coordinates (items × dimensions)", "/options/dimensions")
    if name == "constant_shift" and dimensions is None and count > _EVERY_AXIS_UP_TO:
        detail = f"Above {_EVERY_AXIS_UP_TO:,} items {title} needs `dimensions`."
        raise _invalid_option("dimensions", detail)

    method = METHODS[name]
    samples_pairs = "pairs_per_item" in method.options
    if (
        method.needs_all_pairs
        or name == "isomap"
        or (isinstance(data, Table) and not samples_pairs)
    ):
        advice = f"{title} holds every pair; `shepard_kruskal` and `metric` take more items."
        check_limit(count, limits.dense_items, "items", "/data", advice)
    for option in ("anchors", "pairs_per_item"):
        pairs = count * min(getattr(options, option) or 0, count)
        check_limit(pairs, limits.dense_items**2 // 2, "pairs asked for", f"/options/{option}")


def _check_complete(title: str, data: Dissimilarities) -> None:
    if data.pairs is None:
        return
    count = data.item_count
    missing = np.ones(count * (count - 1) // 2, dtype=bool)
    missing[condensed_positions(data.pairs, count)] = False
    if (cell := first(missing)) is not None:
        names = ", ".join(shown(data.labels[item]) for item in pair_at(cell, count))
        detail = (
            f"{title} needs every dissimilarity, but the cell ({names}) is missing "
            f"({np.count_nonzero(missing):,} in all). `shepard_kruskal` and `metric` accept that."
        )
        raise Problem("missing_values", detail, pointer="/data")
