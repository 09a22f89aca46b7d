"""The scalar settings of the data, from which the schemas and the command line are built."""

from service.readers.given import DELIMITERS, FORMS, LARGEST_NUMBER
from worker.model.data import DISTANCES, TRANSFORMS
from worker.model.options import Rule

SETTINGS = {
    "selected": Rule(
        int, "Of each ranking only this many are ranked; they beat the rest.", 1, 100_000
    ),
    "diagonal": Rule(bool, "Whether a triangle includes its diagonal."),
    "symmetrize": Rule(
        str, "How to make an asymmetric matrix symmetric.", choices=("mean", "upper", "lower")
    ),
    "max_similarity": Rule(
        float, "The similarity of identical items.", -LARGEST_NUMBER, LARGEST_NUMBER
    ),
    "distance": Rule(str, "The distance between a table's rows.", choices=DISTANCES),
    "transform": Rule(str, "Applied to a table, in order.", choices=TRANSFORMS, many=True),
}
CSV_SETTINGS = {
    "kind": Rule(str, "What the file holds, where its header does not tell.", choices=FORMS),
    "columns": Rule(
        str,
        "The columns to read, by name or number from 1, in the order of the `kind`'s own header; "
        "or that header's names for the file's columns, from left to right.",
        many=True,
    ),
    "subject": Rule(str, "The column of subjects, if it is not called `subject`."),
    "weight": Rule(str, "The column of weights, if it is not called `weight`."),
    "trial": Rule(str, "The column of trials, if it is not called `trial`."),
    "header": Rule(bool, "Whether the first row names the columns."),
    "row_labels": Rule(bool, "Whether the first column of a matrix or table names the rows."),
    "transpose": Rule(bool, "The table's items are its columns, as in a QIIME export."),
    "missing": Rule(float, "What a table's empty and NA cells stand for."),
    "delimiter": Rule(str, "What separates the cells.", choices=tuple(DELIMITERS)),
    "decimal": Rule(str, "The decimal mark.", choices=("point", "comma")),
    "charset": Rule(str, "The file's encoding, if it is not UTF-8 and has no byte-order mark."),
}
