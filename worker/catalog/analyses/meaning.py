"""The analyses that say what a map means."""

from dataclasses import dataclass

from worker.catalog.analyses.spec import AnalysisSpec, Input, Inquiry, require
from worker.catalog.fields import POINTS, array, figure, numbers, optional, record, text
from worker.model.analyses import AnalysisOptions, dimensions_option, replicates_option
from worker.model.options import option
from worker.model.wording import listed, shown


@dataclass(frozen=True)
class PropertiesOptions(AnalysisOptions):
    rotate_to: str | None = option(str, None, "The property to turn the first axis to.")
    dimensions: int | None = dimensions_option()
    replicates: int = replicates_option(999)


def _check_rotation(inquiry: Inquiry[PropertiesOptions]) -> None:
    name, properties = inquiry.options.rotate_to, inquiry.work.properties or {}
    if name is None:
        return
    numeric = [key for key, values in properties.items() if float in map(type, values)]
    detail = f"{shown(name)} is not among the numeric properties: {listed(numeric)}."
    require(name in numeric, detail, "/rotate_to")
    detail = "This map's axes are part of its model, so it cannot be rotated."
    require(inquiry.map.can_turn, detail, "/rotate_to")


_PROPERTY = record(
    name=text(),
    values=array({"type": ["number", "string", "null"]}, "Per label; null if missing."),
    direction=optional(numbers("For numbers: the unit vector along which they grow fastest.")),
    groups=optional(array(record(name=text(), centroid=numbers()), "For text.")),
    r_squared=figure("The share of variance that map and property have in common."),
    p_value=figure("By permutation."),
)
PROPERTIES = AnalysisSpec(
    name="properties",
    title="Properties",
    question="What explains it?",
    module="worker.analyses.properties",
    options=PropertiesOptions,
    inputs=(Input.PROPERTIES,),
    check_inputs=_check_rotation,
    fields={**POINTS, "properties": array(_PROPERTY)},
    view="arrows",
    example={
        "properties": {"legs": {"cat": 4, "dog": 4, "cow": 4, "hen": 2, "duck": 2, "trout": 0}}
    },
    numbers_returned=lambda inquiry: 2 * sum(map(len, (inquiry.work.properties or {}).values())),
)

SPECS = (PROPERTIES,)
