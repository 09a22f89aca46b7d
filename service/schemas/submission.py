"""A request for a map."""

import json

from marshmallow import Schema, fields

from service.schemas.data import DataQuery, DataSchema
from service.schemas.fields import option_fields, rule_field
from service.schemas.jobs import job_label_fields
from service.schemas.results import DataOutline, ResultWarning
from worker.model.arrays import Json
from worker.model.catalog import METHOD_RULE
from worker.model.options import Options

CSV_TYPES = ("text/csv", "text/tab-separated-values")


def _options(query: bool = False) -> Json:
    """Generated clients send every `default`, and a method refuses an option that it lacks."""
    declared = option_fields(Options, query=query)
    for field in declared.values():
        if "default" in field.metadata:
            default = json.dumps(field.metadata.pop("default"))
            field.metadata["description"] += f" Default: {default}."
    return declared


class OptionsSchema(Schema):
    """Each method takes `dimensions`, `seed`, `time_limit` and `keep`, and some of the rest."""

    class Meta:
        include = _options()


class FitRequest(Schema):
    method = rule_field(METHOD_RULE, metadata={"default": "auto"})
    data = fields.Nested(DataSchema, required=True)
    options = fields.Nested(OptionsSchema)

    class Meta:
        include = job_label_fields()


class CsvQuery(DataQuery):
    """Everything but the data of a request with a file. Beside JSON, it overrides the body."""

    method = rule_field(METHOD_RULE, metadata={"default": "auto"})

    class Meta:
        include = _options(query=True)


class Corner(Schema):
    """The first rows as they will be mapped."""

    columns = fields.List(fields.String(), required=True)
    rows = fields.List(
        fields.List(fields.Raw(metadata={"type": ["string", "number"]})), required=True
    )


class Preview(Schema):
    """How a request's data are read."""

    method = fields.String(required=True, metadata={"description": "As requested."})
    data = fields.Nested(DataOutline, required=True)
    items = fields.Integer(required=True)
    labels = fields.List(
        fields.Raw(metadata={"type": ["string", "integer"]}),
        required=True,
        metadata={"description": "The first 20."},
    )
    corner = fields.Nested(Corner, required=True)
    warnings = fields.List(fields.Nested(ResultWarning), required=True)
