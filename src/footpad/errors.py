"""The one error that Footpad raises, and the checks that most often raise it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from footpad.messages import PYTHON, Message, OptionName, Part, SettingName, Text
from footpad.text import fold, listed, quoted

Name = str | OptionName | SettingName
ResultT = TypeVar("ResultT")


class FootpadError(ValueError):
    """Bad input: the `field` that is wrong and its `value`, where there is one, and the `remedy`.

    `choices` are whole values that would work in its place, where Footpad can offer any.
    `str()` says it all in Python's terms, and is safe to print. Other front ends word `message`.
    """

    def __init__(
        self,
        message: Part,
        *more: Part,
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
def within(place: str, *, is_in_file: bool = False) -> Iterator[None]:
    """Any error in the block says where it was."""
    try:
        yield
    except FootpadError as error:
        error.set_message(Message("in_file" if is_in_file else "error", error.message).at(place))
        raise


def or_error(work: Callable[..., ResultT], *arguments: object) -> ResultT | Message:
    """For one of several things, whose error must not spoil the others."""
    try:
        return work(*arguments)
    except FootpadError as error:
        return error.message


def bad_value(name: Name, value: object, remedy: Text) -> FootpadError:
    field = name if isinstance(name, str) else name.key
    words = f" cannot be {quoted(value)}."
    return FootpadError(name, words, remedy=remedy, field=field, value=value)


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a mistyping of."""
    from difflib import get_close_matches

    by_key = {fold(choice): choice for choice in choices}
    key = fold(word[:100])
    found = get_close_matches(key, by_key, n=1, cutoff=cutoff)
    return by_key[found[0]] if found else None


def unknown(kind: str, word: object, choices: Collection[str], remedy: Text = "") -> FootpadError:
    """The error for a name that is not among `choices`."""
    key = fold(str(word))
    guess = (
        nearest(str(word), choices, 0.75)
        or next((choice for choice in choices if len(key) > 2 and key in fold(choice)), None)
        or nearest(str(word), choices)
    )
    if guess:
        remedy = f'Did you mean "{guess}"?'
    elif not remedy and choices:
        remedy = f"Choose {listed(choices, 'or')}."
    return FootpadError(f"Unknown {kind} {quoted(word)}.", remedy=remedy, field=kind, value=word)


def one_of(kind: str, word: object, choices: Collection[str], remedy: Text = "") -> str:
    """The choice that `word` is, whatever its case and spacing."""
    key = fold(str(word))
    if found := next((each for each in choices if fold(each) == key), None):
        return found
    raise unknown(kind, word, choices, remedy)


def check_count(count: int, things: str, limit: int, remedy: str = "", whose: str = "the") -> None:
    if count > limit:
        said = f"{count:,} {things} is past {whose} limit of {limit:,}."
        raise FootpadError(said, remedy=remedy, field=things, value=count)


def whole_number(name: Name, value: object, least: int, most: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise bad_value(name, value, f"Give a whole number from {least:,} to {most:,}.")
    return value
