"""How far to trust a map, in a few figures and sentences."""

import math
from collections.abc import Iterator

from service.pages.wording import counted, percent
from worker.model.arrays import Json

# With less of the variance in view, points that look close are often far apart.
_MOST_VARIANCE = 0.8
_ITEMS_PER_AXIS = 6


def takes_every_axis(result: Json) -> bool:
    if result["method"] == "constant_shift":
        return len(result["coordinates"][0]) >= result["rank"]
    return result["method"] == "gnmds" and result["options"]["dimensions"] is None


def key_figures(result: Json) -> list[tuple[str, str]]:
    figures = (
        ("stress", "stress", "{:.3f}".format),
        ("violation_rate", "violated", percent),
        ("held_out_violation_rate", "held out, violated", percent),
        ("held_out_stress", "held-out stress", "{:.3f}".format),
    )
    return [(show(result[key]), name) for key, name, show in figures if result.get(key) is not None]


def trust_sentences(result: Json) -> list[str]:
    fit = _on_comparisons if result["data"]["form"] == "comparisons" else _on_dissimilarities
    return [" ".join(part) for about in (fit, _search, _view) if (part := list(about(result)))]


def _on_comparisons(result: Json) -> Iterator[str]:
    rows = counted(result["data"]["rows"], "comparison")
    yield (
        f"The map contradicts {percent(result['violation_rate'])} of the {rows}; "
        "a random one would contradict half."
    )
    if (held_out := result.get("held_out_violation_rate")) is None:
        yield "It was fitted to these same answers, so expect it to do worse on new ones."
    else:
        yield f"On answers held out of the fit it is wrong {percent(held_out)} of the time."


def _on_dissimilarities(result: Json) -> Iterator[str]:
    if result["violation_rate"] is None:
        yield "All dissimilarities are equal, so the layout says nothing about the items."
        return
    yield (
        "Asked which of two pairs is more alike, the map disagrees with the data "
        f"{percent(result['violation_rate'])} of the time; a random one would half the time."
    )
    if result.get("stress") is not None:
        yield f"Its distances typically miss by {percent(result['stress'])} (the stress)."
    if takes_every_axis(result):
        yield "Given every axis, this method can fit any matrix, so that is no sign of structure."
    elif len(result["labels"]) < _ITEMS_PER_AXIS * len(result["coordinates"][0]):
        yield "So few items can fit well by chance; a permutation test tells whether they do."


def _search(result: Json) -> Iterator[str]:
    agreeing, starts = result.get("starts_agreeing"), result["options"].get("starts") or 0
    if not result["converged"]:
        yield "The optimiser stopped short of its tolerance, so a better map may exist."
    if result.get("gap") is not None:
        gap = max(math.ceil(result["gap"] * 1000), 1) / 1000
        yield f"The convex solution is proven to be within {gap:.1%} of its optimum."
    elif agreeing is not None and agreeing > 1:
        yield f"{agreeing:,} starts agreed on this map, so a much better one is unlikely."
    elif agreeing is not None:
        found = "reached this fit" if starts > 1 else "was made"
        yield f"Only one start {found}, so more starts may find a better map."


def _view(result: Json) -> Iterator[str]:
    axes = len(result["coordinates"][0])
    in_view = sum(share or 0 for share in result["variance_explained"][:2])
    if axes > 2 or in_view < _MOST_VARIANCE:
        which = "The first two axes carry" if axes > 1 else "The axis carries"
        yield f"{which} {in_view:.0%} of the variance."
        if in_view < _MOST_VARIANCE:
            yield "Items that look close here may be far apart."
    if axes > 2:
        yield f"The figures above are for all {axes} axes."
