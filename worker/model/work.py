"""What a job is asked to do."""

from dataclasses import dataclass, field

from worker.model.arrays import Json
from worker.model.data import Data
from worker.model.options import Options


@dataclass(frozen=True, kw_only=True, eq=False)
class Fit:
    method: str
    """As requested, so it may be `auto`."""
    options: Options
    """As requested. The result holds the resolved ones."""
    data: Data


@dataclass(frozen=True, kw_only=True, eq=False)
class Analysis:
    """A question about a finished map. It carries all it needs, so it outlives its parent."""

    name: str
    fit: Fit
    """The parent's request; for `extend`, with the new data joined to the old."""
    result: Json
    """The parent's result."""
    settings: Json = field(default_factory=dict)
    """The validated body apart from `data`: JSON values and arrays."""
    data: Data | None = None


Work = Fit | Analysis
