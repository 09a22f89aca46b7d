"""The progress bar."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_FORMAT = "{percentage:3.0f}%|{bar}| {elapsed} {desc}"
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def is_watched() -> bool:
    """Whether standard error is a terminal or a notebook, rather than a log."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def printable(text: str) -> str:
    """Text from a file or a service must not be able to send commands to the terminal."""
    return _CONTROL_CHARACTERS.sub("\ufffd", text)


@contextmanager
def progress_bar(visible: bool) -> Iterator[Callable[[float, str], None]]:
    """Gives what takes the share done and the stage. The bar appears at its first call."""
    bar: Any = None

    def show(share: float, stage: str) -> None:
        nonlocal bar
        if not visible:
            return
        if bar is None:
            from tqdm import tqdm

            bar = tqdm(total=1, bar_format=_FORMAT, leave=False)
        bar.n = share
        bar.set_description_str(printable(stage))

    try:
        yield show
    finally:
        if bar is not None:
            bar.close()
