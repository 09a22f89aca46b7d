"""The `data` object of a request, and the query parameters that stand for it beside CSV."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validates_schema

from service.readers.given import FORMS
from service.schemas.data_settings import CSV_SETTINGS, SETTINGS
from service.schemas.fields import Undecoded, rule_field, rule_fields
from worker.model.arrays import Json
from worker.model.data import TRANSFORMS

_MOST_TRANSFORMS = 8


def _array(items: Json, length: int | None = None, least: int = 1) -> Json:
    size = {"minItems": length, "maxItems": length} if length else {"minItems": least}
    return {"type": "array", "items": items, **size}


_ID = {"type": ["string", "integer"]}
_CELL = {"type": ["number", "null"]}
_MATRIX = _array({"anyOf": [_array(_CELL, least=0), _CELL]})
_ROWS = _array(_array({"type": "number"}))
_PAIR = _array({"type": ["string", "number", "null"]}, 3) | {"prefixItems": [_ID, _ID, _CELL]}
_SHAPES = "Square, one triangle, or flat in SciPy's condensed order. null is missing."
_ARRAYS = {
    "triplets": Undecoded(_array(_array(_ID, 3)), "[anchor, near, far]"),
    "quadruplets": Undecoded(_array(_array(_ID, 4)), "[i, j, k, l]: d(i, j) < d(k, l)"),
    "choices": Undecoded(_array(_array(_ID, 4)), "[anchor, left, right, chosen]"),
    "odd_one_out": Undecoded(_array(_array(_ID, 3)), "[a, b, odd]"),
    "rankings": Undecoded(_array(_array(_ID, least=3)), "[anchor, first, second, …]"),
    "dissimilarities": Undecoded(_MATRIX, _SHAPES),
    "similarities": Undecoded(_MATRIX, _SHAPES),
    "pairs": Undecoded(_array(_PAIR), "[a, b, dissimilarity]"),
    "groupings": Undecoded(
        _array(_array(_array(_ID, least=0), least=0)), "For each subject, groups of items."
    ),
    "matrices": Undecoded(_array(_MATRIX), "A matrix of dissimilarities for each subject."),
    "table": Undecoded(_ROWS, "Each item's features or counts. Needs `distance`."),
    "labels": Undecoded(
        _array({"type": "string"}), "The items' names. An integer id is a position here, from 0."
    ),
    "weights": Undecoded(_MATRIX, "One per row or matrix; for a single matrix, of its shape."),
    "subjects": Undecoded(_array(_ID), "Who gave each row or matrix."),
    "trials": Undecoded(_array(_ID), "Rows that come from one answer share a trial."),
    "features": Undecoded(_ROWS, "A row of measurements per item, for `feature_mapping`."),
}


class _Transform(fields.Raw):
    """One transform or a list of them."""

    _list = rule_field(SETTINGS["transform"])

    def __init__(self) -> None:
        one = {"type": "string", "enum": list(TRANSFORMS)}
        shapes = [one, _array(one, least=0) | {"maxItems": _MOST_TRANSFORMS}]
        super().__init__(metadata={"anyOf": shapes, "description": SETTINGS["transform"].help})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[str]:
        steps = self._list.deserialize([value] if isinstance(value, str) else value)
        if len(steps) > _MOST_TRANSFORMS:
            raise ValidationError(f"At most {_MOST_TRANSFORMS} transforms.")
        return steps


class DataSchema(Schema):
    """Exactly one form of data, and what goes with it."""

    class Meta:
        include = _ARRAYS | rule_fields(SETTINGS) | {"transform": _Transform()}

    @validates_schema
    def _one_form(self, data: Json, **kwargs: Any) -> None:
        if sum(form in data for form in FORMS) != 1:
            raise ValidationError(f"Give exactly one of {', '.join(FORMS)}.")


class DataQuery(Schema):
    """What goes with a CSV body."""

    class Meta:
        include = rule_fields(SETTINGS | CSV_SETTINGS, query=True)
