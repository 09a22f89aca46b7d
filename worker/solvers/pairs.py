"""The two passes over a pair table that every engine makes.

A pair table is a uint32 array of shape (pairs, 2); unsigned, so that kernels skip the check for
negative indices. Each kernel is unrolled for the usual numbers of axes.
"""

from worker.model.arrays import Floats, Ints
from worker.solvers.compiled import inlined, kernel


@inlined
def _squared_distances(points: Floats, pairs: Ints, squares: Floats, axes: int) -> None:
    for pair in range(len(pairs)):
        first, second = pairs[pair, 0], pairs[pair, 1]
        total = 0.0
        for axis in range(axes):
            total += (points[first, axis] - points[second, axis]) ** 2
        squares[pair] = total


@kernel
def squared_distances(points: Floats, pairs: Ints, squares: Floats) -> None:
    """Fill `squares` with each pair's squared Euclidean distance."""
    axes = points.shape[1]
    if axes == 2:
        _squared_distances(points, pairs, squares, 2)
    elif axes == 3:
        _squared_distances(points, pairs, squares, 3)
    else:
        _squared_distances(points, pairs, squares, axes)


@inlined
def _add_laplacian_product(
    points: Floats, pairs: Ints, coefficients: Floats, product: Floats, axes: int
) -> None:
    for pair in range(len(pairs)):
        first, second, coefficient = pairs[pair, 0], pairs[pair, 1], coefficients[pair]
        for axis in range(axes):
            pull = coefficient * (points[first, axis] - points[second, axis])
            product[first, axis] += pull
            product[second, axis] -= pull


@kernel
def add_laplacian_product(
    points: Floats, pairs: Ints, coefficients: Floats, product: Floats
) -> None:
    """Add L·points to `product`, where L is the graph Laplacian with a coefficient per pair.

    That is half the gradient of Σ coefficient·d².
    """
    axes = points.shape[1]
    if axes == 2:
        _add_laplacian_product(points, pairs, coefficients, product, 2)
    elif axes == 3:
        _add_laplacian_product(points, pairs, coefficients, product, 3)
    else:
        _add_laplacian_product(points, pairs, coefficients, product, axes)
