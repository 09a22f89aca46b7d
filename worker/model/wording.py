"""Users' values inside messages."""

from collections.abc import Sequence


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    text = str(value).encode(errors="replace").decode()
    text = text if len(text) <= 60 else f"{text[:60]}…"
    return f'"{text}"' if isinstance(value, str) else text


def listed(values: Sequence[object], most: int = 8) -> str:
    more = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(shown, values[:most])) + more
