"""From a table to dissimilarities."""

from itertools import compress

import numpy as np

from worker.model.arrays import Floats, Ints, Mask
from worker.model.data import Table
from worker.model.errors import Problem
from worker.model.monitor import Monitor
from worker.model.wording import listed
from worker.solvers.distances import RowDistances, transformed
from worker.solvers.stress.ordered import condensed_pairs

_CHUNK = 1 << 16
_NEEDS = {
    "braycurtis": "some value above 0 and none below",
    "jaccard": "some value above 0 and none below",
    "cosine": "some value other than 0",
    "correlation": "values that are not all equal",
}


def table_distances(
    table: Table, pairs: Ints | None, monitor: Monitor, known_rows: int | None = None
) -> Floats:
    """The distances of these pairs, or of all in condensed order."""
    rows = table.values
    for name in table.transforms:
        rows = transformed(rows, name, known_rows or len(rows))
        cause = f"The transform `{name}` is undefined for a negative value or an empty row"
        _refuse(table, ~np.isfinite(np.abs(rows).max(axis=1)), cause)
    distances_of = RowDistances(rows, table.distance)
    cause = f"`{table.distance}` needs {_NEEDS.get(table.distance)} in each row, after transforms"
    _refuse(table, distances_of.undefined, cause)

    count = table.item_count
    values = np.empty(count * (count - 1) // 2 if pairs is None else len(pairs))

    def fill(start: int) -> None:
        end = min(start + _CHUNK, len(values))
        chunk = condensed_pairs(count, np.arange(start, end)) if pairs is None else pairs[start:end]
        values[start:end] = distances_of(chunk)

    monitor.part(0.0, 0.0).map(fill, range(0, len(values), _CHUNK), "computing distances")
    return values


def _refuse(table: Table, rows: Mask, cause: str) -> None:
    if rows.any():
        names = listed(list(compress(table.labels, rows)))
        detail = f"{cause}: see {names}. Remove such rows, or choose another."
        raise Problem("undefined_distance", detail, pointer=f"/data/table/{rows.argmax()}")
