"""A block of cells with labels across and down, without the title and blanks around it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from service.readers.formats.text import Lines, Sheet, invalid_file, trimmed
from service.readers.given import first
from service.readers.layouts.numbers import is_missing, looks_numeric, read_numbers
from worker.model.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class Grid:
    """Indexing by rows and columns gives a part of it."""

    file: Lines
    filled_in_file: Mask
    """Whether each of the file's cells holds anything."""
    rows: Ints
    columns: Ints
    delimiter: str

    @classmethod
    def read(cls, sheet: Sheet) -> Self:
        file = sheet.everything()
        filled = pc.not_equal(file.cells, "").to_numpy(zero_copy_only=False)
        rows = np.flatnonzero(np.logical_or.reduceat(filled, file.starts))
        if not len(rows):
            raise invalid_file("The file is empty.")
        grid = cls(file, filled, rows, np.arange(file.widths.max()), sheet.delimiter)
        grid = grid[grid._title_rows() :, :]
        return grid[:, np.flatnonzero(grid.filled.any(axis=0))]

    def __getitem__(self, part: tuple[slice | Ints | Mask, slice | Ints | Mask]) -> Self:
        return replace(self, rows=self.rows[part[0]], columns=self.columns[part[1]])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    @property
    def lines(self) -> Ints:
        return self.rows + 1

    @property
    def filled(self) -> Mask:
        return self.filled_in_file[self.file.positions(self.rows, self.columns)]

    def texts(self) -> list[str]:
        """Row by row."""
        cells = self._taken().to_pylist()
        # Quotes that are still there were hidden from the parser by a space.
        return [trimmed(f" {cell}") if self._spaced(cell) else cell for cell in cells]

    def numbers(self, decimal: str | None) -> Floats:
        def place(position: int) -> str:
            row, column = divmod(position, len(self.columns))
            return f"Line {self.lines[row]}, column {self.columns[column] + 1},"

        return read_numbers(self._taken(), decimal, self.delimiter, place).reshape(self.shape)

    @staticmethod
    def _spaced(cell: str) -> bool:
        return cell.startswith('"') and cell.count('"') == 2

    def _taken(self) -> pa.Array:
        return self.file.cells.take(self.file.positions(self.rows, self.columns).ravel())

    def _title_rows(self) -> int:
        """The rows above the first that spans the block, or that starts a bare triangle."""
        filled = self.filled
        extents = filled.shape[1] - filled[:, ::-1].argmax(axis=1)
        spanning = first(extents >= max(2, extents.max() - 1)) or 0
        rising = np.diff(extents) == 1
        if len(rising) < 2 or not rising[spanning:].all():
            return spanning
        top = spanning
        while top and rising[top - 1]:
            top -= 1
        # Above a triangle that has its diagonal, a lone word is a title and not the first label.
        edge = self.file.cells.take(self.file.starts[self.rows] + extents - 1)[top + 1 :]
        labelled = has_words(self[top + 1 :, :1].texts())
        return top + int(labelled and extents[top] == 1 and len(edge.unique()) == 1)


def has_words(cells: list[str]) -> bool:
    return not all(is_missing(cell) or looks_numeric(cell) for cell in cells)
