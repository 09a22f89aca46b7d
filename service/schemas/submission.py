"""A request for a map."""

from marshmallow import Schema, fields

from service.schemas.data import DataQuery, DataSchema
from service.schemas.fields import option_fields, rule_field
from worker.model.catalog import METHOD_RULE
from worker.model.options import Options

CSV_TYPES = ("text/csv", "text/tab-separated-values")


class OptionsSchema(Schema):
    """Each method takes `dimensions`, `seed`, `time_limit` and `keep`, and some of the rest."""

    class Meta:
        include = option_fields(Options)


class FitRequest(Schema):
    method = rule_field(METHOD_RULE, metadata={"default": "auto"})
    data = fields.Nested(DataSchema, required=True)
    options = fields.Nested(OptionsSchema)


class CsvQuery(DataQuery):
    """Everything but the data of a CSV request. Beside JSON, it overrides the body."""

    method = rule_field(METHOD_RULE, metadata={"default": "auto"})

    class Meta:
        include = option_fields(Options, query=True)
