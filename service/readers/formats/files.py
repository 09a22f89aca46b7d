"""Any file as a sheet of cells. Its first bytes tell its format, since browsers and scripts
call a workbook CSV, and CSV a workbook."""

from service.readers.formats.foreign import refuse_foreign
from service.readers.formats.parquet import parquet_as_text
from service.readers.formats.text import Sheet, invalid_file
from service.readers.formats.workbook import workbook_as_text
from service.readers.record import Record
from worker.model.arrays import Json
from worker.model.limits import Limits

NPY = b"\x93NUMPY"
_AS_TEXT = {
    b"PK\x03\x04": workbook_as_text,
    b"\xd0\xcf\x11\xe0": workbook_as_text,
    b"PAR1\x15": parquet_as_text,
}


def open_sheet(body: bytes, settings: Json, limits: Limits) -> Sheet:
    refuse_foreign(body)
    record = Record()
    as_text = next((read for mark, read in _AS_TEXT.items() if body.startswith(mark)), None)
    if "sheet" in settings and as_text is not workbook_as_text:
        raise invalid_file("The file is no workbook, so `sheet` does not apply.")
    if as_text is None:
        return Sheet(body, settings, limits, record)
    written = {"charset": "utf-8", "delimiter": "comma"}
    return Sheet(as_text(body, settings, limits, record), settings | written, limits, record)
