from typing import Any

from marshmallow import Schema, fields

from worker.catalog.methods.result import FIT_RESULT  # noqa: F401


def described(text: str, **more: Any) -> dict[str, Any]:
    return {"metadata": {"description": text}, **more}


def label(**more: Any) -> fields.Raw:
    return fields.Raw(metadata={"type": ["string", "integer"]}, **more)


def numbers(text: str, **more: Any) -> fields.List:
    return fields.List(fields.Float(allow_none=True), **described(text, **more))


def matrix(text: str, **more: Any) -> fields.List:
    return fields.List(fields.List(fields.Float()), **described(text, **more))


class ResultWarning(Schema):
    code = fields.String(required=True)
    message = fields.String(required=True)
    items = fields.List(label(), required=True)


class Sent(Schema):
    form = fields.String(required=True)
    count = fields.Integer(required=True)
    text = fields.String(required=True)


class Step(Schema):
    code = fields.String(required=True)
    text = fields.String(required=True)


class SetAside(Schema):
    what = fields.String(required=True)
    reason = fields.String(required=True)
    count = fields.Integer(required=True)
    names = fields.List(label(), required=True)


class DataOutline(Schema):
    form = fields.String(
        required=True, metadata={"enum": ["comparisons", "dissimilarities", "table"]}
    )
    rows = fields.Integer(**described("Comparisons, dissimilarities or table rows.", required=True))
    subjects = fields.Integer(required=True)
    sent = fields.Nested(Sent, allow_none=True)
    columns = fields.List(fields.String())
    steps = fields.List(fields.Nested(Step))
    set_aside = fields.List(fields.Nested(SetAside))
    distance = fields.String()
    transform = fields.List(fields.String())
