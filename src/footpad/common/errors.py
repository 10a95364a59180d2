"""The one error that Footpad raises, and the checks that most often raise it."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from footpad.common.text import fold, listed, printable, quoted


class FootpadError(ValueError):
    """Bad input. The message names the value and the fix, and is safe to print."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message.strip()))


@contextmanager
def within(place: str) -> Iterator[None]:
    """Any error in the block says where it was."""
    try:
        yield
    except FootpadError as error:
        raise FootpadError(f"{place}: {error}") from None


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a mistyping of."""
    from difflib import get_close_matches

    by_key = {fold(choice): choice for choice in choices}
    key = fold(word[:100])
    found = get_close_matches(key, by_key, n=1, cutoff=cutoff)
    return by_key[found[0]] if found else None


def unknown(kind: str, word: object, choices: Collection[str], advice: str = "") -> FootpadError:
    """The error for a name that is not among `choices`."""
    key = fold(str(word))
    guess = (
        nearest(str(word), choices, 0.75)
        or next((choice for choice in choices if len(key) > 2 and key in fold(choice)), None)
        or nearest(str(word), choices)
    )
    if guess:
        advice = f'Did you mean "{guess}"?'
    elif not advice and choices:
        advice = f"Choose {listed(choices, 'or')}."
    return FootpadError(f"Unknown {kind} {quoted(word)}. {advice}".strip())


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise FootpadError(
            f"{name} cannot be {quoted(value)}. Give a whole number from {least:,} to {most:,}."
        )
    return value
