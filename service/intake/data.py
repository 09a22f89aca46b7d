"""A request's data, read into the form that the methods take."""

from dataclasses import replace

from service.intake.known import reindexed, with_earlier_labels
from service.readers.csv_cells import Sheet
from service.readers.csv_data import read_csv_data
from service.readers.csv_table import read_properties
from service.readers.forms import interpret
from service.readers.given import FORMS, Given
from service.readers.json_data import read_json_data
from service.schemas.data_settings import SETTINGS
from worker.model.arrays import Json
from worker.model.data import Data, Items
from worker.model.limits import Limits


def data_from_json(loaded: Json, limits: Limits, known: Items | None = None) -> Data:
    """The data that `DataSchema` loaded, over all their labels, connected or not.

    With the `known` data of an earlier job, over its labels and then the new ones.
    """
    form = next(form for form in FORMS if form in loaded)
    return _interpreted(read_json_data(form, loaded, _settings(loaded), limits), known)


def data_from_csv(body: bytes, query: Json, limits: Limits, known: Items | None = None) -> Data:
    """The same for a CSV body and what `DataQuery` loaded."""
    given = read_csv_data(_sheet(body, query, limits), query)
    return _interpreted(replace(given, **_settings(query)), known)


def properties_from_csv(body: bytes, query: Json, limits: Limits) -> Json:
    """{column: {label: number or text}}, without missing cells."""
    return read_properties(_sheet(body, query, limits), query)


def _sheet(body: bytes, query: Json, limits: Limits) -> Sheet:
    return Sheet(body, query.get("charset"), query.get("delimiter"), limits)


def _settings(loaded: Json) -> Json:
    return {name: loaded[name] for name in SETTINGS if name in loaded}


def _interpreted(given: Given, known: Items | None) -> Data:
    if known is None:
        return interpret(given)
    return reindexed(interpret(with_earlier_labels(given, known)), known, given.limits)
