"""Passes over a complete matrix in SciPy's condensed order, which need no square and no sort.

Row i holds the pairs of item i with each later item, so every pass reads memory in order.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np

from worker.model.arrays import Floats, Ints, Mask
from worker.model.monitor import Monitor
from worker.solvers.compiled import inlined, kernel

Outcome = TypeVar("Outcome")

# A pass over fewer pairs takes less time than handing it to another thread.
_PAIRS_PER_BAND = 400_000
# Each band has sums of its own, which are added up afterwards.
_MOST_BANDS = 8
# Four rows of this many columns fit the first cache.
_TILE = 512
# A square of this side is read along its rows and written down its columns within the cache.
_MIRROR_TILE = 32


@inlined
def row_of(values: np.ndarray, count: int, item: int) -> np.ndarray:
    """The values of `item` with the items after it."""
    start = item * (2 * count - item - 1) // 2
    return values[start : start + count - item - 1]


def in_bands(count: int, run: Callable[[int, int], Outcome], monitor: Monitor) -> list[Outcome]:
    """`run(first row, end row)` on bands of equal area, whose number depends on the size alone."""
    bands = min(2 ** int(np.log2(max(count * count / 2 / _PAIRS_PER_BAND, 1))), _MOST_BANDS)
    ends = [round(count * (1 - (1 - band / bands) ** 0.5)) for band in range(bands + 1)]
    return monitor.map(lambda band: run(ends[band], ends[band + 1]), range(bands))


def squares_product(values: Floats, scale: float, block: Floats, monitor: Monitor) -> Floats:
    """`block`·S, for `block` (vectors, items) and S the square matrix of (scale·values)²."""
    block = np.ascontiguousarray(block)

    def of_band(first: int, end: int) -> Floats:
        product = np.zeros_like(block)
        _add_squares_product(values, scale, first, end, block, np.empty((4, _TILE)), product)
        return product

    return np.sum(in_bands(block.shape[1], of_band, monitor), axis=0)


def squares_sums(values: Floats, scale: float, count: int) -> tuple[Floats, float]:
    """Of that matrix S, the sum of each row (items,), and the sum of all squared entries."""
    totals = np.zeros(count)
    return totals, _add_squares(values, scale, totals)


def distance_products(values: Floats, scale: float, points: Floats, monitor: Monitor) -> Floats:
    """Σ d², Σ d·δ and Σ δ², for δ = scale·values and the distances d of `points` (axes, items)."""
    of_band = partial(_products, values, scale, np.ascontiguousarray(points))
    return np.sum(in_bands(points.shape[1], of_band, monitor), axis=0)


def among(values: Floats, count: int, items: Ints) -> Floats:
    """The condensed matrix of these ascending items."""
    chosen = np.empty(len(items) * (len(items) - 1) // 2)
    _gather(values, count, items.astype(np.int64), chosen)
    return chosen


def nearest_values(values: Floats, count: int) -> Floats:
    """(items,): the least value of each item's pairs."""
    least = np.full(count, np.inf)
    _lower_to_nearest(values, least)
    return least


def within_reach(values: Floats, reach: Floats) -> Ints:
    """The positions of the pairs whose value is within the `reach` (items,) of either item."""
    near = np.empty(len(values), dtype=bool)
    _mark_within(values, reach, near)
    return np.flatnonzero(near)


@kernel
def mirror(square: np.ndarray) -> None:
    """Copy the upper triangle to the lower."""
    count = len(square)
    for top in range(0, count, _MIRROR_TILE):
        for left in range(0, top + 1, _MIRROR_TILE):
            for row in range(np.uint64(top), np.uint64(min(top + _MIRROR_TILE, count))):
                for column in range(
                    np.uint64(left), np.uint64(min(left + _MIRROR_TILE, int(np.int64(row))))
                ):
                    square[row, column] = square[column, row]


@kernel
def _add_squares_product(
    values: Floats, scale: float, first: int, end: int, block: Floats, tile: Floats, product: Floats
) -> None:
    """Four rows go together, so that each load of the block serves eight multiplications."""
    count = block.shape[1]
    for top in range(first, end, 4):
        last = min(top + 4, end) - 1
        second, third = min(top + 1, last), min(top + 2, last)
        for left in range(top + 1, count, _TILE):
            width = min(_TILE, count - left)
            for offset in range(4):
                item, squares = top + offset, tile[offset]
                skipped = min(max(item + 1 - left, 0), width) if item <= last else width
                for column in range(skipped):
                    squares[column] = 0.0
                if skipped < width:
                    cells = row_of(values, count, item)[left + skipped - item - 1 :]
                    squares = squares[skipped:width]
                    for column in range(len(squares)):
                        squares[column] = (scale * cells[column]) ** 2
            for vector in range(len(block)):
                x, y = block[vector], product[vector]
                xs, ys = x[left : left + width], y[left : left + width]
                x0, x1, x2, x3 = x[top], x[second], x[third], x[last]
                y0 = y1 = y2 = y3 = 0.0
                for column in range(len(xs)):
                    s0, s1 = tile[0, column], tile[1, column]
                    s2, s3, other = tile[2, column], tile[3, column], xs[column]
                    ys[column] += s0 * x0 + s1 * x1 + s2 * x2 + s3 * x3
                    y0 += s0 * other
                    y1 += s1 * other
                    y2 += s2 * other
                    y3 += s3 * other
                y[top] += y0
                y[second] += y1
                y[third] += y2
                y[last] += y3


@kernel
def _add_squares(values: Floats, scale: float, totals: Floats) -> float:
    fourth_powers = 0.0
    for item in range(len(totals)):
        cells, later, total = row_of(values, len(totals), item), totals[item + 1 :], 0.0
        for other in range(len(cells)):
            square = (scale * cells[other]) ** 2
            later[other] += square
            total += square
            fourth_powers += square * square
        totals[item] += total
    return 2 * fourth_powers


@kernel
def _gather(values: Floats, count: int, items: Ints, chosen: Floats) -> None:
    for place in range(len(items)):
        cells, kept = row_of(values, count, items[place]), row_of(chosen, len(items), place)
        later, skipped = items[place + 1 :], items[place] + 1
        for other in range(len(kept)):
            kept[other] = cells[np.uint64(later[other] - skipped)]


@kernel
def _lower_to_nearest(values: Floats, least: Floats) -> None:
    for item in range(len(least)):
        cells, later = row_of(values, len(least), item), least[item + 1 :]
        # Floats that are not negative order like their bits, whose least SIMD can find.
        own = np.float64(least[item]).view(np.int64)
        for other in range(len(cells)):
            value = np.float64(abs(cells[other]))
            own = min(own, value.view(np.int64))
            later[other] = value if value < later[other] else later[other]
        least[item] = np.int64(own).view(np.float64)


@kernel
def _mark_within(values: Floats, reach: Floats, near: Mask) -> None:
    for item in range(len(reach)):
        cells, marks = row_of(values, len(reach), item), row_of(near, len(reach), item)
        own, later = reach[item], reach[item + 1 :]
        for other in range(len(cells)):
            marks[other] = (cells[other] <= own) | (cells[other] <= later[other])


@kernel
def fill_squares(points: Floats, item: int, squares: Floats) -> None:
    """The squared distances from an item to those after it."""
    for axis in range(len(points)):
        own, later = points[axis, item], points[axis, item + 1 :]
        for other in range(len(squares)):
            squares[other] = (own - later[other]) ** 2 + (squares[other] if axis else 0.0)


@kernel
def _products(
    values: Floats, scale: float, points: Floats, first: int, end: int
) -> tuple[float, float, float]:
    scratch, size, cross, total = np.empty(points.shape[1]), 0.0, 0.0, 0.0
    for item in range(first, end):
        row = row_of(values, len(scratch), item)
        squares = scratch[: len(row)]
        fill_squares(points, item, squares)
        for other in range(len(row)):
            value = scale * row[other]
            size += squares[other]
            cross += np.sqrt(squares[other]) * value
            total += value * value
    return size, cross, total
