"""Names as integer codes, handled in blocks because the codes may fill much of the memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from worker.model.arrays import Ints, Label, Mask

_BLOCK = 2**16


@dataclass(frozen=True, eq=False)
class Ids:
    """Names, each held once. Some of `names` may be unused."""

    codes: Ints
    """int32 positions in `names`, of any shape."""
    names: Sequence[Label]

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, chosen: Ints | Mask) -> Self:
        return type(self)(self.codes[chosen], self.names)

    def used(self) -> Ints:
        """The codes that occur, in order."""
        seen = np.zeros(len(self.names), dtype=bool)
        flat = self.codes.reshape(-1)
        for start in range(0, len(flat), _BLOCK):
            seen[flat[start : start + _BLOCK].astype(np.intp)] = True
            if len(seen) <= _BLOCK and seen.all():
                break
        return np.flatnonzero(seen)

    def sorted(self, in_place: bool = False) -> Self:
        """The same ids over the names that occur, sorted."""
        used = self.used()
        if not isinstance(self.names, range):
            used = np.array(sorted(used.tolist(), key=self.names.__getitem__), dtype=np.intp)
        positions = np.zeros(len(self.names), dtype=np.int32)
        positions[used] = np.arange(len(used))
        names = [self.names[code] for code in used.tolist()]
        return type(self)(recode(self.codes, positions, in_place), names)


def recode(codes: Ints, positions: Ints, in_place: bool = False) -> Ints:
    """`positions[codes]`, without NumPy's 64-bit copy of all the codes."""
    if np.array_equal(positions, np.arange(len(positions), dtype=np.int32)):
        return codes
    recoded = codes if in_place else np.empty(codes.shape, dtype=np.int32)
    for start in range(0, len(codes), _BLOCK):
        recoded[start : start + _BLOCK] = positions.take(codes[start : start + _BLOCK])
    return recoded


def compress_in_place(rows: Ints, keep: Mask) -> Ints:
    """`rows[keep]`, in the memory of `rows`."""
    kept = 0
    for start in range(0, len(rows), _BLOCK):
        block = rows[start : start + _BLOCK].compress(keep[start : start + _BLOCK], axis=0)
        rows[kept : kept + len(block)] = block
        kept += len(block)
    return rows[:kept]


def dense_codes(keys: Ints) -> Ints:
    return np.unique(keys, return_inverse=True)[1].astype(np.int32)
