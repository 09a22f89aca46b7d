"""The one place where every form becomes comparisons, dissimilarities or a table."""

from collections.abc import Callable
from dataclasses import replace

from service.readers.comparisons import read_comparisons
from service.readers.given import COMPARISON_FORMS, MATRIX_FORMS, Given
from service.readers.matrices import read_matrices, read_matrix
from service.readers.pairs import read_groupings, read_pairs
from service.readers.tables import check_cells, read_table
from worker.model.data import Data, Table

_READERS: dict[str, Callable[[Given], Data]] = {
    **dict.fromkeys(COMPARISON_FORMS, read_comparisons),
    **dict.fromkeys(MATRIX_FORMS, read_matrix),
    "matrices": read_matrices,
    "pairs": read_pairs,
    "groupings": read_groupings,
    "table": read_table,
}
_APPLIES_TO = {
    "weights": tuple(form for form in _READERS if form != "table"),
    "subjects": (*COMPARISON_FORMS, "pairs", "groupings", "matrices"),
    "trials": (*COMPARISON_FORMS, "pairs"),
    "selected": ("rankings",),
    "diagonal": (*MATRIX_FORMS, "matrices"),
    "symmetrize": (*MATRIX_FORMS, "matrices"),
    "max_similarity": ("similarities",),
    "distance": ("table",),
    "transform": ("table",),
}


def interpret(given: Given) -> Data:
    """The data over all their labels, used or not, and connected or not."""
    for key, forms in _APPLIES_TO.items():
        applies = given.form in forms or (key == "max_similarity" and given.pairs_are_similarities)
        value = getattr(given, key)
        if not applies and (len(value) if key == "transform" else value is not None):
            detail = f"`{key}` does not apply to `{given.form}`, only to {', '.join(forms)}."
            raise given.invalid(detail, key)
    data = _READERS[given.form](given)
    if not isinstance(data, Table) and not len(data):
        raise given.invalid(
            f"`{given.form}` holds nothing to map. Missing values, catch trials and rows of "
            "weight 0 do not count."
        )
    if given.features is not None:
        if len(given.features) != data.item_count or not given.features.size:
            detail = f"`features` needs a row of numbers for each of the {data.item_count:,} items."
            raise given.invalid(detail, "features")
        check_cells(given, given.features, data.labels, "features")
    sent_labels = given.labels if given.lines is None else None
    notices = given.notices + data.notices
    return replace(data, features=given.features, notices=notices, sent_labels=sent_labels)
