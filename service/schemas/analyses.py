"""The request and result schemas of each analysis."""

from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, fields

from service.schemas import analysis_results as results
from service.schemas.data import (
    DataQuery,
    DataSchema,
)
from service.schemas.fields import Undecoded, option_fields
from worker.model.analyses import ANALYSES, AnalysisOptions
from worker.model.arrays import Json

_LABELS = {"type": "array", "items": {"type": ["string", "integer"]}}
_ROWS = {"type": "array", "items": {"type": "array", "items": {"type": "number"}}}
_VALUES = {"type": "object", "additionalProperties": {"type": ["number", "string", "null"]}}


class MapInput(Schema):
    labels = Undecoded(_LABELS, "The items.", required=True)
    coordinates = Undecoded(_ROWS, "A row per label.", required=True)


@dataclass(frozen=True)
class Entry:
    summary: str
    request: type[Schema]
    query: type[Schema] | None
    """Beside a CSV body, where the analysis takes one."""
    result: type[Schema]


def _entry(name: str, summary: str, result: type[Schema], **inputs: Any) -> Entry:
    title = name.title().replace("_", "")

    def options(query: bool) -> Json:
        declared = option_fields(AnalysisOptions, query=query)
        return {option: declared[option] for option in ANALYSES[name].options}

    request = Schema.from_dict(inputs | options(False), name=f"{title}Request")
    takes_csv = "data" in inputs or "properties" in inputs
    query = DataQuery.from_dict(options(True), name=f"{title}Query") if takes_csv else None
    return Entry(summary, request, query, result)


ANALYSIS_SCHEMAS = {
    name: _entry(name, summary, result, **inputs)
    for name, summary, result, inputs in (
        (
            "score",
            "How well this map, or another, agrees with data",
            results.ScoreResult,
            {"data": fields.Nested(DataSchema), "map": fields.Nested(MapInput)},
        ),
        ("cross_validation", "Error and rank along lambda", results.CrossValidationResult, {}),
        ("scree", "How many dimensions the data support", results.ScreeResult, {}),
        ("stability", "How far the map moves without each item", results.StabilityResult, {}),
        ("bootstrap", "A 95% region for each item", results.BootstrapResult, {}),
        ("permutation", "Whether the fit is better than chance", results.PermutationResult, {}),
        (
            "properties",
            "How outside variables lie on the map",
            results.PropertiesResult,
            {
                "properties": Undecoded(
                    {"type": "object", "additionalProperties": _VALUES},
                    "{name: {label: value}}. Numbers give a direction, text gives groups.",
                    required=True,
                )
            },
        ),
        (
            "align",
            "This map moved onto another, given as `job` or `map`",
            results.AlignResult,
            {"job": fields.String(), "map": fields.Nested(MapInput)},
        ),
        (
            "place",
            "New items on the map, from `data` or from `labels` and `features`",
            results.PlaceResult,
            {
                "data": fields.Nested(DataSchema),
                "labels": Undecoded(_LABELS, "The new items."),
                "features": Undecoded(_ROWS, "A row per label."),
            },
        ),
        (
            "extend",
            "The map of the old data and more, in the old map's frame",
            results.ExtendResult,
            {"data": fields.Nested(DataSchema, required=True)},
        ),
        ("suggest", "The most informative questions to ask next", results.SuggestResult, {}),
    )
}
