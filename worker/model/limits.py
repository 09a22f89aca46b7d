"""How large a request may be. `ORDIMAP_MAX_<NAME>` overrides each limit."""

import os
from dataclasses import dataclass, fields
from typing import Self


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 512 * 2**20
    rows: int = 10_000_000
    items: int = 100_000
    dense_items: int = 10_000
    """Items where all n² dissimilarities are needed."""
    seconds: int = 3600
    label_length: int = 256
    nesting: int = 8

    @classmethod
    def from_environment(cls) -> Self:
        variables = {field.name: f"ORDIMAP_MAX_{field.name.upper()}" for field in fields(cls)}
        return cls(
            **{name: int(os.environ[key]) for name, key in variables.items() if key in os.environ}
        )
