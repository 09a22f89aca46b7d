"""The specifications as the pages' scripts need them, so that no script knows any by name."""

from collections.abc import Mapping

from worker.catalog.analyses.spec import AnalysisSpec, Input
from worker.catalog.methods import METHOD_NAMES, METHODS
from worker.model.arrays import Json
from worker.model.options import Rule

# `source` is the kind of field, as in static/report/form.js.
_INPUTS: dict[Input, Json] = {
    Input.DATA: {"title": "Other data", "help": "About the same items, in any form."},
    Input.MORE_DATA: {"title": "More data", "help": "In the same form as the map's own."},
    Input.NEW_ITEMS: {"title": "New items", "help": "Data that tie them to the map's items."},
    Input.MAP: {"title": "A map in a file", "help": "A row per item: its label, then its axes."},
    Input.JOB_MAP: {"source": "job", "title": "One of your maps"},
    Input.PROPERTIES: {"source": "columns"},
}


def described(rules: Mapping[str, Rule]) -> Json:
    """What a page needs to offer each setting as a field."""
    return {
        name: {
            "help": rule.help,
            "choices": ("true", "false") if rule.kind is bool else rule.choices,
            "many": rule.many,
        }
        for name, rule in rules.items()
    }


def methods_on_offer() -> Json:
    """By name. A method's options are those that it takes on any form of data."""
    forms = {name: [spec for spec in METHODS if spec.name == name] for name in METHOD_NAMES}
    return {
        name: {
            "title": specs[-1].title,
            "options": [option for spec in specs for option in spec.options],
            "needsFeatures": all(spec.needs_features for spec in specs),
        }
        for name, specs in forms.items()
    }


def analysis_on_offer(spec: AnalysisSpec) -> Json:
    return {
        "title": spec.title,
        "question": spec.question,
        "view": spec.view,
        "options": described(spec.options.rules()),
        "takes": [_input(kind, spec) for kind in spec.inputs],
        "readsProperties": reads_properties(spec),
    }


def reads_properties(spec: AnalysisSpec) -> bool:
    """Whether its result holds every column of a properties file, for the tests to choose from."""
    return spec.view == "arrows"


def _input(kind: Input, spec: AnalysisSpec) -> Json:
    """Any input with no entry of its own is a file."""
    field = {"source": "file", "title": f"A file of {kind.key}"} | _INPUTS.get(kind, {})
    if kind is Input.MAP and Input.DATA in spec.inputs:
        field["query"] = {"input": kind.key}
    return field
