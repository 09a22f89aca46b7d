"""Judgements that were sent the wrong way round, as after swapped keys or columns.

Such data still get a map that predicts them, in many dimensions, and that has nothing to do with
the truth. But nearness is transitive: if a is near b, and b near c, then a is near c. So the
product of how near the three pairs of a triangle are is positive on average, and negative once
the judgements are reversed.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from service.readers.asking import answer, confirming, question
from worker.model.arrays import Floats, Ints
from worker.model.data import Comparisons, Data, Dissimilarities
from worker.model.pair_order import condensed_positions

# So many items show the direction, with rows enough to judge each of their pairs a few times.
_MOST_ITEMS, _ROWS_PER_PAIR, _MOST_ROWS = 100, 4, 200_000
# Of 52,740 simulated sets of points or of noise, two of noise came below this.
_STANDARD_ERRORS = -4.0
# Of taking each item's mean away, which gaps keep from being done at once.
_TURNS = 3


def check_direction(data: Data, settings: Mapping[str, Any], is_file: bool) -> None:
    if "direction" in settings.get("confirm", ()) or transitivity(data) > _STANDARD_ERRORS:
        return
    form = data.provenance.sent.form if data.provenance.sent else ""
    if isinstance(data, Comparisons):
        doubt = "what they call more alike is less alike, as if two keys or columns were swapped"
        turned = answer("Yes, turn every answer round", reverse=not settings.get("reverse"))
        remedies = [turned] * (form != "odd_one_out")
    else:
        other = "dissimilarities" if form == "similarities" else "similarities"
        doubt = f"they are `{other}`. If so, send them as such"
        remedies = [answer(f"Yes, they are {other}", kind=other)] * is_file
    raise question(
        f"These data look reversed: they make far more sense if {doubt}. Are they reversed?",
        *remedies,
        confirming("No, they are the right way round", settings, "direction"),
        pointer="" if is_file else "/data",
    )


def transitivity(data: Data) -> float:
    """In standard errors of noise. 0 for data that have no direction to mistake."""
    count = min(data.item_count, _MOST_ITEMS)
    if isinstance(data, Comparisons):
        wanted = min(_ROWS_PER_PAIR * max(data.item_count, _MOST_ITEMS) ** 2 // 2, _MOST_ROWS)
        i, j, k, m = (ends[:: 1 + len(data) // wanted] for ends in data.quadruplets)
        first, second = np.append(i, k), np.append(j, m)
        nearness = np.repeat([1.0, -1.0], len(i))
    elif isinstance(data, Dissimilarities) and data.sortings is None:
        first, second, values = _some_pairs(data, count)
        ascending = np.sort(values)
        nearness = -np.add(*(ascending.searchsorted(values, side) for side in ("left", "right")))
    else:
        return 0.0
    inside = (first < count) & (second < count)
    cells = first[inside] * count + second[inside]
    sums, judged = (
        (square := np.bincount(cells, amounts, count**2).reshape(count, count)) + square.T
        for amounts in (nearness[inside], None)
    )
    near = _beyond_items(sums / np.maximum(judged, 1), judged > 0) * np.sqrt(judged)
    spread = np.sqrt(6 * _triangles(near**2))
    return float(_triangles(near) / spread) if spread > 1e-9 else 0.0


def _some_pairs(data: Dissimilarities, count: int) -> tuple[Ints, Ints, Floats]:
    if data.pairs is None:
        pairs = np.column_stack(np.triu_indices(count, 1))
        return pairs[:, 0], pairs[:, 1], data.values[condensed_positions(pairs, data.item_count)]
    rows = np.flatnonzero(data.pairs[:, 1] < count)[:_MOST_ROWS]
    return data.pairs[rows, 0], data.pairs[rows, 1], data.values[rows]


def _beyond_items(near: Floats, known: np.ndarray) -> Floats:
    """Less what an item has with all others: one that is far from everything makes no triangle."""
    partners = np.maximum(known.sum(axis=1), 1)
    near = (near - near.sum() / partners.sum()) * known
    for _ in range(_TURNS):
        means = near.sum(axis=1) / partners
        near -= 0.9 * (means + means[:, None]) * known
    return near


def _triangles(square: Floats) -> float:
    return float(np.vdot(square @ square, square))
