"""Every form of comparison becomes rows that say: this pair is nearer than that one."""

from dataclasses import replace

import numpy as np

from service.readers.given import Given, first
from service.readers.ids import compress_in_place, dense_codes
from service.readers.naming import item_positions, row_columns, trial_codes
from worker.model.arrays import Ints, Label, Mask
from worker.model.data import Comparisons
from worker.model.errors import Notice
from worker.model.hashing import scrambled
from worker.model.limits import check_limit
from worker.model.wording import shown


def read_comparisons(given: Given) -> Comparisons:
    cells, labels = item_positions(given)
    answers = len(cells if given.lengths is None else given.lengths)
    columns = row_columns(given, answers)
    trials = trial_codes(given, columns.get("subjects"))
    rows = cells
    answer_of: Ints | None = None
    # Answers to one question share a trial, so that no fold is tested on what it was taught.
    if given.form == "choices":
        rows = _resolve_choices(given, cells, labels)
    elif given.form == "odd_one_out":
        check_limit(2 * answers, given.limits.rows, "comparisons", given.pointer(given.form))
        rows = cells[:, [0, 1, 2, 1, 0, 2]].reshape(-1, 3)
        answer_of = np.repeat(np.arange(answers, dtype=np.int32), 2)
        if trials is None:
            trials = dense_codes(scrambled(cells).sum(axis=1))
    elif given.form == "rankings":
        rows, answer_of, questions = _expand_rankings(given, cells, labels)
        if trials is None:
            trials = dense_codes(questions)

    data = Comparisons(labels=labels, rows=rows, trials=trials, **columns)
    if answer_of is not None:
        data = _with_rows(data, rows, answers, answer_of)
    keep = ~_is_catch_trial(data)
    if not keep.all():
        caught = np.flatnonzero(~keep) if answer_of is None else np.unique(answer_of[~keep])
        data = replace(data, notices=(_catch_notice(given, caught),))
    if data.weights is not None:
        keep &= data.weights > 0
    return data if keep.all() else _with_rows(data, compress_in_place(rows, keep), len(keep), keep)


def _with_rows(data: Comparisons, rows: Ints, count: int, source: Ints | Mask) -> Comparisons:
    """These rows, with the weights, subjects and trials of their `source` among `count` rows."""
    columns = replace(data, rows=np.empty(count, dtype=np.int8)).take(source)
    return replace(columns, rows=rows)


def _resolve_choices(given: Given, cells: Ints, labels: list[Label]) -> Ints:
    anchor, left, right, chosen = cells.T
    if (row := first((chosen != left) & (chosen != right))) is not None:
        names = [shown(labels[column[row]]) for column in (chosen, left, right)]
        raise given.invalid_row(row, "chooses {}, but offers {} and {}.".format(*names))
    return np.column_stack([anchor, chosen, np.where(chosen == left, right, left)])


def _expand_rankings(given: Given, cells: Ints, labels: list[Label]) -> tuple[Ints, Ints, Ints]:
    """The implied triplets, the ranking behind each, and a key for each ranking's question."""
    assert given.lengths is not None
    if (row := first(given.lengths < 3)) is not None:
        raise given.invalid_row(row, "needs an anchor and at least two items to rank.")
    offered = given.lengths - 1
    if given.selected and (row := first(offered < given.selected)) is not None:
        raise given.invalid_row(row, f"has fewer items than the {given.selected} `selected`.")
    ranked = np.minimum(offered, given.selected or offered)
    implied = ranked * offered - ranked * (ranked + 1) // 2
    advice = "A ranking of n items implies n(n − 1)/2; with `selected`, fewer."
    check_limit(implied.sum(), given.limits.rows, "comparisons", given.pointer(given.form), advice)

    starts = np.cumsum(given.lengths) - given.lengths
    triplets, answer_of = [np.empty((0, 3), np.int32)], [np.empty(0, np.int32)]
    questions = np.empty(len(starts), np.uint64)
    for size in np.unique(offered).tolist():
        answers = np.flatnonzero(offered == size).astype(np.int32)
        block = cells[starts[answers, None] + np.arange(size + 1)]
        ordered = np.sort(block[:, 1:])
        if (repeat := first(ordered[:, 1:] == ordered[:, :-1])) is not None:
            row, cell = divmod(repeat, size - 1)
            name = shown(labels[ordered[row, cell]])
            raise given.invalid_row(int(answers[row]), f"ranks {name} twice.")
        near, far = np.triu_indices(ranked[answers[0]], 1, size)
        pattern = np.column_stack([np.zeros_like(near), near + 1, far + 1])
        triplets.append(block[:, pattern.ravel()].reshape(-1, 3))
        answer_of.append(np.repeat(answers, len(near)))
        questions[answers] = scrambled(ordered).sum(axis=1) + scrambled(~block[:, 0])
    return np.concatenate(triplets), np.concatenate(answer_of), questions


def _is_catch_trial(data: Comparisons) -> Mask:
    if data.rows.shape[1] == 3:
        anchor, near, far = data.rows.T
        return (anchor == near) | (anchor == far) | (near == far)
    a, b, c, d = data.rows.T
    return (a == b) | (c == d) | ((a == c) & (b == d)) | ((a == d) & (b == c))


def _catch_notice(given: Given, rows: Ints) -> Notice:
    place = f"row {rows[0]}, from 0" if given.lines is None else f"line {given.lines[rows[0]]}"
    message = (
        f"Catch trials, which compare an item or a pair with itself, were set aside and are left "
        f"out of the rates: {len(rows):,} (the first is {place})."
    )
    return Notice("catch_trials", message)
