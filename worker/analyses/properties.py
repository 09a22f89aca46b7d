"""Outside variables regressed on the map."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import scipy.linalg

from worker.analyses.findings import Findings
from worker.catalog.analyses.meaning import PropertiesOptions
from worker.catalog.analyses.spec import Inquiry
from worker.model.arrays import Floats, Ints, Json
from worker.model.errors import Notice, Problem
from worker.model.monitor import Monitor
from worker.model.wording import counted, shown
from worker.solvers.axes import standard_frame

Share = Callable[[Ints], Floats]
"""R² after each of several reorderings of the property, given as rows."""

_CELLS_PER_BATCH = 2**18
_ITEMS_PER_AXIS = 10
_MOST_AXES = 10


def analyse(inquiry: Inquiry[PropertiesOptions], monitor: Monitor) -> Findings:
    options, columns = inquiry.options, inquiry.work.properties or {}
    points = inquiry.map.coordinates
    # Enough axes explain anything, so a map of unasked width is cut to what its items can bear.
    bearable = min(max(len(points) // _ITEMS_PER_AXIS, 2), _MOST_AXES)
    points = points[:, : options.dimensions or inquiry.requested.dimensions or bearable]
    if options.rotate_to is not None:
        found = _examine(options.rotate_to, columns[options.rotate_to], points, 0, 0, monitor)
        if found["r_squared"] is None:
            detail = "That property has no direction on the map to rotate to."
            raise Problem("analysis_not_applicable", detail, pointer="/rotate_to")
        points = _turned_to(points, found["direction"])
    replicates = options.replicates
    examined = monitor.map(
        lambda name: _examine(name, columns[name], points, replicates, options.seed, monitor),
        columns,
        "permuting",
    )
    notices = []
    if flat := [entry["name"] for entry in examined if entry["r_squared"] is None]:
        message = f"These properties have too few distinct values to relate: {', '.join(flat)}."
        notices.append(Notice("constant_property", message))
    fields = {"labels": inquiry.map.labels, "coordinates": points, "properties": examined}
    axes = f"the first {counted(points.shape[1], 'dimension')}"
    procedure = (
        f"We related each property to {axes} of the map, by regression for numbers and by "
        f"centroids for groups, and tested its R² by {replicates:,} permutations."
    )
    resolved = replace(options, dimensions=points.shape[1])
    return Findings(fields, [_closest(examined, axes)], procedure, notices, resolved)


def _closest(examined: list[Json], axes: str) -> str:
    best = max(examined, key=lambda entry: entry["r_squared"] or 0.0)
    if best["r_squared"] is None:
        return "No property could be related to the map."
    return (
        f"Of the properties, {shown(best['name'])} follows {axes} of the map most closely "
        f"(R² = {best['r_squared']:.3g}, p = {best['p_value']:.3g} by permutation)."
    )


def _examine(
    name: str, values: list, points: Floats, replicates: int, seed: int, monitor: Monitor
) -> Json:
    known = np.array([value is not None for value in values])
    present, points = np.array([value for value in values if value is not None]), points[known]
    entry: Json = {"name": name, "values": values, "r_squared": None, "p_value": None}
    if len(present) < 3 or (present == present[0]).all() or not np.ptp(points, axis=0).any():
        return entry
    fitted, share = (_groups if present.dtype.kind == "U" else _gradient)(present, points)
    order = np.arange(len(present))
    r_squared = min(float(share(order[None])[0]), 1.0)
    random, as_good, tried = np.random.default_rng(seed), 1, 1
    while tried <= replicates and not monitor.expired:
        count = min(max(_CELLS_PER_BATCH // len(order), 1), replicates + 1 - tried)
        shares = share(random.permuted(np.tile(order, (count, 1)), axis=1))
        as_good, tried = as_good + int((shares >= r_squared - 1e-12).sum()), tried + count
    return entry | fitted | {"r_squared": r_squared, "p_value": as_good / tried}


def _gradient(values: Floats, points: Floats) -> tuple[Json, Share]:
    values = values / np.abs(values).max()
    values, centred = values - values.mean(), _unit(points - points.mean(axis=0))
    basis, slopes = scipy.linalg.orth(centred), np.linalg.lstsq(centred, values)[0]
    return (
        {"direction": _unit(slopes)},
        lambda orders: ((values[orders] @ basis) ** 2).sum(axis=1) / (values @ values),
    )


def _groups(values: np.ndarray, points: Floats) -> tuple[Json, Share]:
    names, group_of, sizes = np.unique(values, return_inverse=True, return_counts=True)
    by_group, starts = np.argsort(group_of, kind="stable"), np.cumsum(sizes) - sizes
    centroids = np.add.reduceat(points[by_group], starts) / sizes[:, None]
    centred = _unit(points - points.mean(axis=0))

    def share(orders: Ints) -> Floats:
        sums = (np.add.reduceat(axis[orders[:, by_group]], starts, axis=1) for axis in centred.T)
        return np.sum([total**2 @ (1 / sizes) for total in sums], axis=0)

    groups = [{"name": str(n), "centroid": c} for n, c in zip(names, centroids, strict=True)]
    return {"groups": groups}, share


def _unit(array: Floats) -> Floats:
    return array / (np.linalg.norm(array) or 1.0)


def _turned_to(points: Floats, direction: Floats) -> Floats:
    """The direction as the first axis, and the principal axes of what is left after it."""
    rest = points @ scipy.linalg.null_space(direction[None])
    if rest.size:
        rest = rest @ standard_frame(rest - rest.mean(axis=0))
    return np.column_stack([points @ direction, rest])
