"""A fitted map, as a recipe returns it and an analysis receives it."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from worker.model.arrays import Floats, Json, Label
from worker.model.errors import Notice
from worker.model.options import Options


@dataclass(frozen=True, kw_only=True, eq=False)
class Embedding:
    labels: list[Label]
    coordinates: Floats
    """(items, axes), centred, ordered and signed."""
    options: Options
    """With every chosen value filled in."""
    converged: bool = True
    iterations: int = 0
    notices: tuple[Notice, ...] = ()
    details: Json = field(default_factory=dict)
    """The method's own result fields, which may be arrays. `rank` and `variance_explained`
    here replace those that the coordinates would give."""

    @classmethod
    def from_result(cls, result: Json) -> Self:
        return cls(
            labels=result["labels"],
            coordinates=np.array(result["coordinates"], dtype=float),
            options=Options.from_json(result["options"]),
            details=result,
        )
