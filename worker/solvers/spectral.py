"""The spectral engine: a map from the leading eigenvectors of doubly centred squared distances."""

import ctypes
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numba.extending import get_cython_function_address
from scipy import linalg

from worker.model.arrays import Floats, Ints
from worker.model.monitor import Monitor
from worker.solvers.compiled import kernel

NEGLIGIBLE = 1e-10
"""An eigenvalue under this share of the matrix's size is rounding error."""
_DENSE_ITEMS = 200
_SPARE_COLUMNS = 4
_MAX_BLOCKS = 50
_RESIDUAL = 1e-9
_BAND_ROWS = 512
# SciPy's Python wrapper of this factorisation holds the GIL throughout; ctypes lets go of it.
_DSYTRF = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 8)(
    get_cython_function_address("scipy.linalg.cython_lapack", "dsytrf")
)


class Eigenpairs(NamedTuple):
    values: Floats
    """Descending."""
    vectors: Floats
    converged: bool = True

    def coordinates(self, floor: float = 0.0) -> Floats:
        """Axes whose eigenvalue is not above `floor` are zeros."""
        return self.vectors * np.sqrt(np.where(self.values > floor, self.values, 0.0))


@kernel
def _scatter(pairs: Ints, values: Floats, matrix: Floats) -> None:
    for pair in range(len(pairs)):
        first, second = pairs[pair, 0], pairs[pair, 1]
        matrix[first, second] = matrix[second, first] = values[pair]


def square_matrix(item_count: int, pairs: Ints, values: Floats) -> Floats:
    matrix = np.zeros((item_count, item_count))
    _scatter(pairs, values, matrix)
    return matrix


def to_gram(squares: Floats) -> Floats:
    """Turn a symmetric matrix of squared distances into −½VΔV, in place."""
    means = squares.mean(axis=1)
    means -= means.mean() / 2
    squares -= means
    squares -= means[:, None]
    squares *= -0.5
    return squares


def add_to_squares(gram: Floats, shift: float) -> None:
    """Change the Gram matrix as if every squared distance had grown by `shift`: add ½·shift·V."""
    gram -= shift / 2 / len(gram)
    gram.flat[:: len(gram) + 1] += shift / 2


def rounding_floor(gram: Floats) -> float:
    return NEGLIGIBLE * float(np.linalg.norm(gram))


def block_lanczos(
    multiply: Callable[[Floats], Floats], size: int, count: int, tolerance: float, monitor: Monitor
) -> Eigenpairs:
    """The largest eigenpairs of a symmetric operator.

    A block costs little more than one vector, and cannot miss a repeated eigenvalue.
    """
    width = min(count + _SPARE_COLUMNS, size)
    limit = width * min(_MAX_BLOCKS, size // width)
    basis, images = np.empty((2, limit, size))
    projection = np.zeros((limit, limit))
    block: Floats = np.random.default_rng(0).standard_normal((size, width))
    for end in range(width, limit + 1, width):
        new, known = slice(end - width, end), basis[: end - width]
        for _ in range(2):
            block = np.linalg.qr(block - known.T @ (known @ block))[0]
        basis[new] = block.T
        block = multiply(block)
        images[new] = block.T
        projection[new, :end] = images[new] @ basis[:end].T
        values, rotation = np.linalg.eigh(projection[:end, :end])
        leading, rotation = values[::-1][:count], rotation[:, ::-1][:, :count]
        vectors = basis[:end].T @ rotation
        residual = np.linalg.norm(images[:end].T @ rotation - vectors * leading)
        converged = bool(residual <= tolerance * np.abs(values).max())
        if converged or monitor.expired:
            break
    return Eigenpairs(leading, vectors, converged)


def leading_eigenpairs(matrix: Floats, count: int, monitor: Monitor) -> Eigenpairs:
    size = len(matrix)

    def multiply(block: Floats) -> Floats:
        bands = np.array_split(matrix, -(-size // _BAND_ROWS))
        return np.vstack(monitor.map(lambda band: band @ block, bands))

    if size > max(_DENSE_ITEMS, 30 * count):
        found = block_lanczos(multiply, size, count, _RESIDUAL, monitor)
        if found.converged or monitor.expired:
            return found
    if size > 8 * count:
        values, vectors = linalg.eigh(matrix, subset_by_index=(size - count, size - 1))
        # LAPACK may come back short where the subset cuts through equal eigenvalues.
        if len(values) == count:
            return Eigenpairs(values[::-1], vectors[:, ::-1])
    values, vectors = np.linalg.eigh(matrix)
    return Eigenpairs(values[::-1][:count], vectors[:, ::-1][:, :count])


def count_above(matrix: Floats, floor: float) -> int:
    """How many eigenvalues exceed `floor`, by Sylvester's law of inertia. Destroys the matrix."""
    matrix.flat[:: len(matrix) + 1] -= floor
    work = np.empty(int(linalg.lapack.dsytrf_lwork(len(matrix), lower=True)[0]))
    size, room, status = np.array([[len(matrix)], [len(work)], [0]], dtype=np.intc)
    factor, pivots = np.ascontiguousarray(matrix, dtype=float), np.empty(len(matrix), np.intc)
    _DSYTRF(
        b"L", *(array.ctypes.data for array in (size, factor, size, pivots, work, room, status))
    )
    # A 2 × 2 pivot, marked by two negative entries, has one eigenvalue of each sign.
    return int((factor.diagonal()[pivots > 0] > 0).sum() + (pivots < 0).sum() // 2)


def lingoes_shift(gram: Floats, monitor: Monitor) -> float:
    """The least constant that makes the distances Euclidean when added to their squares."""
    deficit = float(leading_eigenpairs(-gram, 1, monitor).values[0])
    return 2 * deficit if deficit > rounding_floor(gram) else 0.0


def cailliez_constant(distances: Floats, monitor: Monitor) -> float:
    """The least constant that makes the distances Euclidean when added to them.

    The Gram matrix is quadratic in the constant. Moving to where its lowest eigenvector's form
    vanishes converges quadratically from below, with no eigenproblem of twice the size.
    """
    of_squares, of_distances = to_gram(distances**2), to_gram(distances.copy())
    constant = 0.0
    while True:
        gram = of_squares + 2 * constant * of_distances
        add_to_squares(gram, constant**2)
        lowest = leading_eigenpairs(-gram, 1, monitor)
        deficit, vector = lowest.values[0], lowest.vectors[:, 0]
        if deficit <= 1e-2 * rounding_floor(gram) or monitor.expired:
            return constant
        slope = 2 * vector @ of_distances @ vector + constant
        constant += float(np.sqrt(slope**2 + 2 * deficit) - slope)


def gower_places(points: Floats, mean_squares: Floats, new_squares: Floats) -> Floats:
    """Where new items belong, from their squared distances to the items of a spectral map.

    `mean_squares` is each old item's mean squared distance to the old items, itself included.
    """
    centre = points.mean(axis=0)
    inverse = np.linalg.pinv(points - centre, rcond=NEGLIGIBLE)
    return centre + (mean_squares - new_squares) @ inverse.T / 2
