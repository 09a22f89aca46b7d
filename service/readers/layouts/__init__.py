"""A CSV body, whatever it holds, as `Given`."""

from service.readers.formats.text import Sheet, invalid_file
from service.readers.given import Given
from service.readers.layouts.headers import find_layout
from service.readers.layouts.matrix import read_csv_matrix
from service.readers.layouts.rows import read_rows
from service.readers.layouts.table import read_csv_table
from worker.model.arrays import Json

_OWN_PARAMETERS = {
    "a list of judgements": ("columns", "subject", "weight", "trial"),
    "a matrix": ("row_labels",),
    "a table": ("columns", "row_labels", "transpose", "missing"),
}


def read_file(body, settings, limits, known):
    from service.readers.formats.files import open_sheet

    sheet = open_sheet(body, settings, limits)
    given = read_csv_data(sheet, settings).with_settings(settings)
    given.record = sheet.record
    return given


def read_csv_data(sheet: Sheet, query: Json) -> Given:
    if query.get("kind", "table" if "distance" in query else None) == "table":
        _check_parameters("a table", query)
        return read_csv_table(sheet, query)
    if layout := find_layout(sheet.head(), query):
        _check_parameters("a list of judgements", query)
        return read_rows(sheet, layout, query)
    given = read_csv_matrix(sheet, query)
    _check_parameters("a matrix", query)
    return given


def _check_parameters(content: str, query: Json) -> None:
    for names in _OWN_PARAMETERS.values():
        for name in names:
            if name in query and name not in _OWN_PARAMETERS[content]:
                raise invalid_file(f"The file holds {content}, to which `{name}` does not apply.")
