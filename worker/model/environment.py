"""Reading a class's fields from environment variables."""

import os
import re
from typing import Annotated, TypeVar

import msgspec

Fields = TypeVar("Fields")
Count = Annotated[int, msgspec.Meta(gt=0)]
Seconds = Annotated[float, msgspec.Meta(gt=0)]


def read_environment(cls: type[Fields], prefix: str) -> Fields:
    """An empty variable counts as unset. A `ValueError` names the variable but not its value."""
    given = {name: os.environ.get(prefix + name.upper()) for name in cls.__annotations__}
    try:
        return msgspec.convert({k: v for k, v in given.items() if v}, cls, strict=False)
    except msgspec.ValidationError as error:
        message = re.sub(r"\$\.(\w+)", lambda field: prefix + field[1].upper(), str(error))
        raise ValueError(message) from None
