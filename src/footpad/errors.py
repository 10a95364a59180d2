"""The one error that Footpad raises, and the checks that most often raise it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from footpad.messages import PYTHON, Message, MessagePart, OptionName, SettingName, Text
from footpad.text import listed, normalize, quoted

Name = str | OptionName | SettingName
ResultT = TypeVar("ResultT")


class FootpadError(ValueError):
    """Bad input.

    `field` and `value` identify the bad argument, if there is one, and `remedy` says how to fix it.
    `choices` are whole values that would work in its place. `str()` gives the full message in
    Python's terms, and other front ends format `message` in their own.
    """

    def __init__(
        self,
        message: MessagePart,
        *more: MessagePart,
        remedy: Text = "",
        field: str = "",
        value: object = None,
        choices: Sequence[str] = (),
    ) -> None:
        self.choices = tuple(choices)
        self.field, self.value, self.remedy = field or None, value, PYTHON.word(remedy)
        self.set_message(Message("error", message, *more, " ", remedy))

    def set_message(self, message: Message) -> None:
        self.message, self.args = message, (PYTHON.word(message),)


@contextmanager
def error_context(place: str, *, is_in_file: bool = False) -> Iterator[None]:
    """Prefix the message of any error in the block with the place where it arose."""
    try:
        yield
    except FootpadError as error:
        error.set_message(Message("in_file" if is_in_file else "error", error.message).at(place))
        raise


def result_or_error(work: Callable[..., ResultT], *arguments: object) -> ResultT | Message:
    """Return the function's result, or its error's message, so that the caller can carry on."""
    try:
        return work(*arguments)
    except FootpadError as error:
        return error.message


def bad_value(name: Name, value: object, remedy: Text) -> FootpadError:
    field = name if isinstance(name, str) else name.key
    words = " is missing." if value is None or value == "" else f" cannot be {quoted(value)}."
    return FootpadError(name, words, remedy=remedy, field=field, value=value)


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the choice that `word` is most likely a misspelling of."""
    from difflib import get_close_matches

    by_key = {normalize(choice): choice for choice in choices}
    key = normalize(word[:100])
    found = get_close_matches(key, by_key, n=1, cutoff=cutoff)
    return by_key[found[0]] if found else None


def unknown(kind: str, word: object, choices: Collection[str], remedy: Text = "") -> FootpadError:
    """Return the error for a name that is not among `choices`, with a suggestion."""
    key = normalize(str(word))
    guess = (
        nearest(str(word), choices, 0.75)
        or next((choice for choice in choices if len(key) > 2 and key in normalize(choice)), None)
        or nearest(str(word), choices)
    )
    if guess:
        remedy = f'Did you mean "{guess}"?'
    elif not remedy and choices:
        remedy = f"Choose {listed(choices, 'or')}."
    return FootpadError(f"Unknown {kind} {quoted(word)}.", remedy=remedy, field=kind, value=word)


def one_of(kind: str, word: object, choices: Collection[str], remedy: Text = "") -> str:
    """Return the choice that matches `word`, ignoring case and spacing, or raise."""
    key = normalize(str(word))
    if found := next((each for each in choices if normalize(each) == key), None):
        return found
    raise unknown(kind, word, choices, remedy)


def check_count(count: int, things: str, limit: int, remedy: str = "", whose: str = "the") -> None:
    if count > limit:
        problem = f"{count:,} {things} is past {whose} limit of {limit:,}."
        raise FootpadError(problem, remedy=remedy, field=things, value=count)


def whole_number(name: Name, value: object, least: int, most: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise bad_value(name, value, f"Give a whole number from {least:,} to {most:,}.")
    return value
