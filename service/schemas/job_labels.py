"""A job's `name` and `metadata`, which come in the query or the body of any request for a job."""

from collections.abc import Mapping
from typing import Any

import msgspec
from marshmallow import Schema, ValidationError, fields
from werkzeug.datastructures import MultiDict

from service.schemas.jobs import job_label_fields
from service.schemas.loading import load_query
from worker.model.arrays import Json

_METADATA = job_label_fields()["metadata"]


class _MetadataText(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return _METADATA.deserialize(msgspec.json.decode(value, type=dict[str, str]))
        except msgspec.DecodeError:
            raise ValidationError('Give a JSON object of strings, such as {"run": "2"}.') from None


class LabelQuery(Schema):
    name = job_label_fields()["name"]
    metadata = _MetadataText(
        metadata={"description": 'Strings of your own as a JSON object, such as {"run": "2"}.'}
    )


_QUERY = LabelQuery()


def split_labels(query: Mapping[str, str]) -> tuple[Json, Mapping[str, str]]:
    """The labels that a query gives, and the rest of it."""
    given = {name: query[name] for name in _QUERY.fields if name in query}
    if not given:
        return {}, query
    rest = MultiDict(query)
    for name in given:
        del rest[name]
    return load_query(_QUERY, given), rest
