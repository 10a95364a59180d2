"""Looking for a pattern at one place in a text."""

import re
from functools import cache


class UnclearError(Exception):
    """The text could mean more than one thing, or something that no creature has."""


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def at(pattern: str, text: str, position: int) -> re.Match[str] | None:
    """The pattern's match just there. At the end of a text, where most values end, nothing does."""
    return _compiled(pattern).match(text, position) if position < len(text) else None


def past(pattern: str, text: str, position: int) -> int:
    """The place after something that may or may not be there."""
    match = at(pattern, text, position)
    return match.end() if match else position


def within(number: int, least: int, most: int) -> int:
    if not least <= number <= most:
        raise UnclearError(f"it must be from {least} to {most}")
    return number
