"""A CSV body, whatever it holds, as `Given`."""

from service.readers.csv_cells import Sheet, invalid_file
from service.readers.csv_layout import find_layout
from service.readers.csv_matrix import read_csv_matrix
from service.readers.csv_rows import read_rows
from service.readers.csv_table import read_csv_table
from service.readers.given import Given
from worker.model.arrays import Json

_OWN_PARAMETERS = {
    "a list of judgements": ("columns", "subject", "weight", "trial"),
    "a matrix": ("row_labels",),
    "a table": ("columns", "row_labels", "transpose", "missing"),
}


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
