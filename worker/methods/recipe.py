"""What a method must provide."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from worker.model.arrays import Floats
from worker.model.embedding import Embedding
from worker.model.monitor import Monitor
from worker.model.options import Options


@dataclass(frozen=True)
class Recipe:
    fit: Callable[[Any, Options, Monitor, Embedding | None], Embedding]
    """(data, options, monitor, start). `start` is a map of the same items, in the same order, to
    go on from instead of searching afresh."""
    place: Callable[[Embedding, Any, Any, Monitor], Floats] | None = None
    """(map, its data, new data, monitor) to the new items' coordinates, the map held still.
    The new data's labels are the map's, then the new items'; a table has the rows of both."""
