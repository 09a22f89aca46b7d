"""Whether an analysis can say anything about this map."""

import numpy as np

from service.intake.joining import require_same_form
from service.intake.known import numbered
from service.readers.connectivity import item_groups
from worker.model.analyses import axes_carry_meaning, resampling_unit
from worker.model.catalog import METHODS
from worker.model.data import Comparisons, Dissimilarities, Table
from worker.model.errors import Problem
from worker.model.options import Options
from worker.model.wording import listed, shown
from worker.model.work import Analysis

_FEWEST_SHARED = 3
_FEWEST_FOR_REFITS = 5


def check_analysis(work: Analysis) -> None:
    """Raise the `Problem` that rules it out."""
    if check := _CHECKS.get(work.name):
        check(work)


def _require(condition: object, detail: str, pointer: str = "") -> None:
    if not condition:
        raise Problem("analysis_not_applicable", detail, pointer=pointer)


def _score(work: Analysis) -> None:
    labels = work.rows.labels if work.rows else work.result["labels"]
    data = work.data or work.fit.data
    shared = set(labels) & set(data.labels)
    _require(len(shared) >= _FEWEST_SHARED, "The map and the data share fewer than three labels.")
    if isinstance(data, Table) and data.sent_labels is None and numbered(data.labels):
        detail = "This table is of another length than the map. Name its rows with `labels`."
        _require(len(data) == work.fit.data.item_count, detail, "/data")
    if isinstance(data, Dissimilarities) and data.order_only:
        detail = "This map's stress uses more than the order of the values. Give `max_similarity`."
        _require(work.result["options"].get("level") in (None, "ordinal"), detail, "/data")


def _cross_validation(work: Analysis) -> None:
    _require(
        isinstance(work.fit.data, Comparisons) and work.result["method"] in ("gnmds", "likelihood"),
        "`cross_validation` applies to `gnmds` and `likelihood` on comparisons. "
        "For held-out figures of other maps, use `scree`.",
    )


def _refits(work: Analysis) -> None:
    _require(
        work.fit.data.item_count >= _FEWEST_FOR_REFITS,
        f"`{work.name}` needs a map of at least {_FEWEST_FOR_REFITS} items.",
    )


def _bootstrap(work: Analysis) -> None:
    unit, method = resampling_unit(work.fit.data), work.result["method"]
    _require(
        unit,
        "`bootstrap` resamples subjects, answers or a table's columns, and these data have too "
        "few of any. For a single matrix, which `groupings` become, use `stability`.",
    )
    _require(
        unit != "answers" or not METHODS[method].needs_all_pairs,
        f"`{method}` needs every pair, and a resample of these answers would miss some. "
        "Fit with `metric`, or use `stability`.",
    )


def _permutation(work: Analysis) -> None:
    fits_anything = work.result["method"] in ("constant_shift", "gnmds")
    _require(
        isinstance(work.fit.data, Comparisons) or work.fit.options.dimensions or not fits_anything,
        f"With every axis, `{work.result['method']}` fits any matrix perfectly, so there is "
        "nothing to test. Fit it with `dimensions` first.",
    )


def _properties(work: Analysis) -> None:
    name, properties = work.options.rotate_to, work.properties or {}
    if name is None:
        return
    numeric = [key for key, values in properties.items() if float in map(type, values)]
    detail = f"{shown(name)} is not among the numeric properties: {listed(numeric)}."
    _require(name in numeric, detail, "/rotate_to")
    _require(
        not axes_carry_meaning(work.result["method"], Options.from_json(work.result["options"])),
        "This map's axes are part of its model, so it cannot be rotated.",
        "/rotate_to",
    )


def _align(work: Analysis) -> None:
    assert work.rows is not None
    shared, targets = work.rows.lookup(work.result["labels"])
    _require(shared.sum() >= _FEWEST_SHARED, "The two maps share fewer than three labels.")
    _require(np.ptp(targets, axis=0).any(), "The shared items all lie on one point of that map.")


def _place(work: Analysis) -> None:
    old, new = work.fit.data, work.data
    if work.result["method"] == "feature_mapping":
        detail = "A feature map places new items by their `labels` and `features`."
        _require(work.rows and work.rows.labels, detail)
        assert work.rows is not None
        width = len(work.result["feature_map"]["weights"])
        _require(work.rows.values.shape[1] == width, f"Each item needs {width} features.")
        return
    _require(new is not None, "Send `data` that tie the new items to those of the map.")
    assert new is not None
    _require(
        new.item_count > old.item_count, "The data mention no item that the map lacks.", "/data"
    )
    if not isinstance(new, Table):
        if not (isinstance(old, Table) and isinstance(new, Dissimilarities)):
            require_same_form(old, new)
        group_of = item_groups(new)
        adrift = np.flatnonzero(~np.isin(group_of, group_of[: old.item_count]))
        names = listed([new.labels[item] for item in adrift])
        _require(not len(adrift), f"No judged pair ties these items to the map: {names}.", "/data")


def _suggest(work: Analysis) -> None:
    _require(
        isinstance(work.fit.data, Comparisons),
        "`suggest` proposes triplets, so it applies to maps made from comparisons.",
    )


_CHECKS = {
    "score": _score,
    "cross_validation": _cross_validation,
    "scree": _refits,
    "stability": _refits,
    "bootstrap": _bootstrap,
    "permutation": _permutation,
    "properties": _properties,
    "align": _align,
    "place": _place,
    "suggest": _suggest,
}
