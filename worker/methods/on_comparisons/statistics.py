"""How well a map agrees with comparisons."""

import numpy as np

from worker.model.arrays import Floats, Json, Mask
from worker.model.data import Comparisons
from worker.model.embedding import Embedding
from worker.model.errors import Notice
from worker.solvers.comparisons.rows import item_tallies, violated_rows


def violations(coordinates: Floats, data: Comparisons) -> Mask:
    """Per row, whether d(near) ≥ d(far)."""
    return violated_rows(np.ascontiguousarray(coordinates), np.ascontiguousarray(data.rows))


def describe(embedding: Embedding, data: Comparisons) -> tuple[Json, list[Notice]]:
    violated, weights = violations(embedding.coordinates, data), data.row_weights
    wrong, asked = item_tallies(np.ascontiguousarray(data.rows), weights, violated, data.item_count)
    statistics = {
        "violation_rate": min(float(weights @ violated / weights.sum()), 1.0),
        "item_misfit": wrong / np.where(asked > 0, asked, 1.0),
    }
    return statistics, []
