"""The media types that a request may have. Quick to import, for the command line."""

from dataclasses import dataclass
from pathlib import PurePath


@dataclass(frozen=True)
class Media:
    name: str
    """Of its format."""
    suffixes: tuple[str, ...] = ()

    @property
    def is_text(self) -> bool:
        return self.name in ("json", "text")


MEDIA_TYPES = {
    "application/json": Media("json", (".json",)),
    "text/csv": Media("text", (".csv",)),
    "text/tab-separated-values": Media("text", (".tsv", ".tab", ".shared")),
    "text/plain": Media("text", (".txt", ".phy", ".dist", ".genome")),
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": Media(
        "workbook", (".xlsx",)
    ),
    "application/vnd.ms-excel": Media("workbook", (".xls",)),
    "application/vnd.oasis.opendocument.spreadsheet": Media("workbook", (".ods",)),
    "application/vnd.apache.parquet": Media("parquet", (".parquet",)),
    "application/x-npy": Media("npy", (".npy",)),
    "application/octet-stream": Media("unnamed"),
    "multipart/form-data": Media("multipart"),
}
FILE_TYPES = tuple(name for name, media in MEDIA_TYPES.items() if media.name != "json")


def media_type_of(filename: str) -> str:
    suffix = PurePath(filename).suffix.lower()
    types = (name for name, media in MEDIA_TYPES.items() if suffix in media.suffixes)
    return next(types, "text/csv")
