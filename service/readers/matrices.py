"""Square, triangular and condensed matrices become dissimilarities."""

import math
from dataclasses import replace

import numpy as np

from service.readers.given import LARGEST_NUMBER, Given, first
from service.readers.ids import Ids
from service.readers.naming import WEIGHTS, bad_weights, labels_for, row_columns
from service.readers.proximities import ROUNDING, as_dissimilarities, check_diagonal
from worker.model.arrays import Floats, Ints, Label
from worker.model.data import Dissimilarities
from worker.model.errors import Problem
from worker.model.limits import check_limit
from worker.model.pair_order import pair_at
from worker.model.wording import shown


def read_matrix(given: Given) -> Dissimilarities:
    count, cells, weights = _laid_out(given)
    labels = labels_for(given, count)
    similar = given.form == "similarities"
    if weights is not None:
        cells = _without_weightless(given, cells, weights, labels)
    _check_range(given, cells, labels, -LARGEST_NUMBER if similar else 0)
    values, diagonal = cells, cells[:0]
    if cells.ndim == 2:
        diagonal = cells.diagonal()
        values = _one_triangle(given, cells, labels)
        if weights is not None:
            sides = _sides(given, np.where(np.isnan(cells), np.nan, weights))
            weights = _mean_of_present(*sides)
    data = Dissimilarities(labels=labels, values=values, weights=weights)
    if (missing := np.isnan(values)).any():
        data = data.take(~missing)
    data = replace(data, notices=check_diagonal(given, diagonal, data.values, similar))
    return as_dissimilarities(given, data, diagonal, similar)


def read_matrices(given: Given) -> Dissimilarities:
    """One matrix per subject, as rows with `subjects`."""
    matrices = [read_matrix(replace(part, weights=None)) for part in given.parts]
    if not matrices:
        raise given.invalid("`matrices` is empty.")
    for index, matrix in enumerate(matrices):
        if matrix.item_count != matrices[0].item_count:
            complaint = f"has {matrix.item_count} items, but the first {matrices[0].item_count}."
            raise given.invalid_row(index, complaint)
    count = len(matrices)
    numbered = Ids(np.arange(count, dtype=np.int32), range(count))
    columns = row_columns(
        replace(given, subjects=numbered if given.subjects is None else given.subjects), count
    )
    matrix_of = np.repeat(np.arange(count), [len(matrix) for matrix in matrices])
    data = Dissimilarities(
        labels=matrices[0].labels,
        values=np.concatenate([matrix.values for matrix in matrices]),
        pairs=np.concatenate([matrix.listed_pairs() for matrix in matrices]),
        weights=None if given.weights is None else given.weights[matrix_of],
        subjects=columns["subjects"][matrix_of],
        subject_labels=columns["subject_labels"],
        notices=tuple({n.code: n for matrix in matrices for n in matrix.notices}.values()),
    )
    return data if data.weights is None else data.take(data.weights > 0)


def _laid_out(given: Given) -> tuple[int, Floats, Floats | None]:
    """The number of items, and the cells and their weights, both square or both condensed."""
    size, lengths = len(given.numbers), given.lengths
    if not size:
        raise given.invalid(f"`{given.form}` is empty.")
    if lengths is None:
        count = (1 + math.isqrt(1 + 8 * size)) // 2
        if count * (count - 1) // 2 != size:
            detail = f"A flat matrix of n items has n(n − 1)/2 numbers, and {size:,} fits no n."
            raise given.invalid(f"{detail} Send it as an array of rows.")
        return count, given.numbers, given.weights

    rows = len(lengths)
    steps = np.arange(rows)
    # A strict triangle shows by an empty row that it has no diagonal. The others may have one.
    shapes = {
        "square": np.full(rows, rows),
        "lower": steps + 1,
        "strictly lower": steps,
        "upper": rows - steps,
        "strictly upper": rows - 1 - steps,
    }
    shape = max(shapes, key=lambda name: np.count_nonzero(shapes[name] == lengths))
    if (row := first(shapes[shape] != lengths)) is not None:
        complaint = (
            f"has {lengths[row]} cells, not {shapes[shape][row]}. A matrix is square or one "
            "triangle, with null for a missing cell. Features or counts are a `table`."
        )
        raise given.invalid_row(row, complaint)
    if rows == 1 and given.numbers[0] != 0:
        shape = "lower"
    lower, in_doubt = shape.endswith("lower"), shape in ("lower", "upper")
    with_diagonal = _has_diagonal(given, lengths, lower) if in_doubt else shape == "square"
    count = rows + (in_doubt and not with_diagonal)
    check_limit(count, given.limits.dense_items, "items in the matrix", given.pointer(given.form))

    def square(cells: Floats) -> Floats:
        if shape == "square":
            return cells.reshape(count, count)
        triangle = np.tri(count, k=0 if with_diagonal else -1, dtype=bool)
        filled = np.full((count, count), np.nan)
        filled[triangle if lower else triangle.T] = cells
        return filled

    return count, square(given.numbers), None if given.weights is None else square(given.weights)


def _has_diagonal(given: Given, lengths: Ints, lower: bool) -> bool:
    if given.diagonal is not None:
        return given.diagonal
    if given.labels is not None:
        return len(given.labels) <= len(lengths)
    ends = np.cumsum(lengths)
    edge = given.numbers[ends - 1 if lower else ends - lengths]
    if given.form == "similarities":
        top = 1 if given.max_similarity is None else given.max_similarity
        if (edge == top).all() and np.count_nonzero(given.numbers >= top) == len(edge):
            return True
    elif (np.abs(edge) <= ROUNDING * np.fmax.reduce(given.numbers)).all():
        return True
    elif len(edge) == 1 or ((edge > 0).all() and np.ptp(edge) > 0):
        return False
    detail = (
        f"This triangle may be of {len(lengths)} items with their diagonal, or of "
        f"{len(lengths) + 1} without. Set `diagonal` to true or false, or give `labels`."
    )
    raise Problem("ambiguous_data", detail, pointer=given.pointer(given.form))


def _without_weightless(
    given: Given, cells: Floats, weights: Floats, labels: list[Label]
) -> Floats:
    """A cell of weight 0 is missing, whatever it holds."""
    off_diagonal = ~np.eye(len(cells), dtype=bool) if cells.ndim == 2 else True
    if (cell := first(bad_weights(weights) & ~np.isnan(cells) & off_diagonal)) is not None:
        detail = f"The weight of {_cell_name(cells, cell, labels)} must be {WEIGHTS}."
        raise given.invalid(detail, "weights")
    return np.where((weights == 0) & off_diagonal, np.nan, cells)


def _check_range(given: Given, cells: Floats, labels: list[Label], least: float) -> None:
    lowest, highest = np.fmin.reduce(cells, axis=None), np.fmax.reduce(cells, axis=None)
    least -= ROUNDING * abs(highest)
    if lowest < least or highest > LARGEST_NUMBER:
        cell = int(((cells < least) | (cells > LARGEST_NUMBER)).argmax())
        value = cells.flat[cell]
        advice = (
            f"No number may exceed {LARGEST_NUMBER:g} in size."
            if abs(value) > LARGEST_NUMBER
            else "A dissimilarity is 0 or more, and a missing one is null or an empty cell. "
            "Correlations are `similarities`."
        )
        raise given.invalid(f"The {_cell_name(cells, cell, labels)} holds {value:g}. {advice}")


def _one_triangle(given: Given, square: Floats, labels: list[Label]) -> Floats:
    upper, lower = _sides(given, square)
    if np.array_equal(upper, lower):
        return upper
    if given.symmetrize is None:
        largest = np.fmax.reduce(np.fmax(np.abs(upper), np.abs(lower)))
        if (cell := first(np.abs(upper - lower) > ROUNDING * largest)) is not None:
            row, column = pair_at(cell, len(labels))
            names = shown(labels[row]), shown(labels[column])
            detail = (
                "The matrix is not symmetric: the cell ({0}, {1}) holds {2:.12g}, but ({1}, {0}) "
                "holds {3:.12g}. Set `symmetrize` to mean, upper or lower."
            ).format(*names, upper[cell], lower[cell])
            pointer = given.pointer(given.form, row, column)
            raise Problem("asymmetric_matrix", detail, pointer=pointer)
    return _mean_of_present(upper, lower)


def _sides(given: Given, square: Floats) -> tuple[Floats, Floats]:
    """The two triangles in condensed order, or twice the one that `symmetrize` asks for."""
    above = ~np.tri(len(square), dtype=bool)
    if given.symmetrize in ("upper", "lower"):
        side = (square if given.symmetrize == "upper" else square.T)[above]
        return side, side
    return square[above], square.T[above]


def _mean_of_present(upper: Floats, lower: Floats) -> Floats:
    return (np.fmin(upper, lower) + np.fmax(upper, lower)) / 2


def _cell_name(cells: Floats, position: int, labels: list[Label]) -> str:
    row, column = (divmod if cells.ndim == 2 else pair_at)(position, len(labels))
    return f"cell ({shown(labels[row])}, {shown(labels[column])})"
