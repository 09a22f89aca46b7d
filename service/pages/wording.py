"""Numbers as a report's sentences give them."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """Never rounds a few to none."""
    if share == 0:
        return "0%"
    return "under 0.1%" if share < 0.001 else f"{share:.1%}"
