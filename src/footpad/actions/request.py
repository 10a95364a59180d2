"""What is asked of an action: a Struct whose fields are named, described and bounded.

Each field is annotated with an `Option`. The command, the route and the library's checks are all
made from those.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from inspect import get_annotations
from typing import Annotated, Any, TypeVar

from msgspec import NODEFAULT, Struct

from footpad.common.errors import FootpadError, unknown, whole_number
from footpad.common.measures import feet, plain_marks
from footpad.common.text import fold, quoted
from footpad.creatures.creature import Creature
from footpad.reading import Saved
from footpad.reading.finding import find_creature

Length = str | int | float


class Option(Struct, frozen=True):
    """How one field is given: as a `given` type, which `read` checks and makes into its value.

    `read` is told the option's name for its messages. `words` are for completing it in a shell. A
    field with no default is an argument. An option that `warn_if_unused` gets a warning if it is.
    """

    about: str
    given: Any = str
    read: Callable[[str, Any], Any] = lambda name, value: value
    metavar: str | None = None
    words: Callable[[], Iterable[str]] = tuple
    warn_if_unused: bool = False


CREATURE = Option("A name from the cast or bestiary, a stat line or a phrase.")
Who = Annotated[Creature, CREATURE]


def flag(about: str, *, warn_if_unused: bool = False) -> Option:
    return Option(about, bool, lambda name, value: bool(value), warn_if_unused=warn_if_unused)


def number(about: str, least: int, most: int, *, warn_if_unused: bool = True) -> Option:
    def read(name: str, value: Any) -> int:
        return whole_number(name, value, least, most)

    return Option(about, int, read, "N", warn_if_unused=warn_if_unused)


def percentage(about: str, most: int) -> Option:
    def read(name: str, value: Any) -> int:
        typed = re.fullmatch(r"([+-]?[0-9]{1,9}) ?%?", plain_marks(str(value)).strip())
        return whole_number(name, int(typed[1]) if typed else value, -most, most)

    return Option(about, int | str, read, "N", warn_if_unused=True)


def length(about: str, most: int, unit: str = "FEET") -> Option:
    def read(name: str, value: Any) -> Any:
        return feet(name, value, most, bare_inches=unit == "INCHES")

    return Option(about, Length, read, unit)


# Every reason for which an attempt can be refused.
CODES = (
    *("not_a_thief", "cannot_sneak", "weapon", "aware", "not_humanoid", "undead", "helmet"),
    *("out_of_reach", "too_tall", "too_large", "too_tough", "no_proficiency", "pole_length"),
    "no_score",
)


def read_codes(name: str, given: Any) -> frozenset[str]:
    if not isinstance(given, Iterable):
        raise FootpadError(f'{name} cannot be {quoted(given)}. Give codes, such as "too_tall".')
    words = [
        word
        for each in ([given] if isinstance(given, str) else given)
        for word in str(each).split(",")
    ]
    by_key = {fold(code): code for code in CODES}
    for word in words:
        if fold(word) not in by_key:
            raise unknown("reason", word, CODES)
    return frozenset(by_key[fold(word)] for word in words)


Allow = Annotated[
    frozenset[str],
    Option(
        "Waive the refusal with this code. Repeat it for more.",
        list[str] | str,
        read_codes,
        "CODE",
        lambda: CODES,
        warn_if_unused=True,
    ),
]


class Request(Struct, frozen=True):
    pass


class Field(Struct, frozen=True):
    name: str
    option: Option
    default: Any

    @property
    def is_argument(self) -> bool:
        return self.default is NODEFAULT

    @property
    def flag(self) -> str:
        """Its name on the command line, and so in messages."""
        return self.name.upper() if self.is_argument else f"--{self.name.replace('_', '-')}"


RequestT = TypeVar("RequestT", bound=Request)


def fields_of(kind: type[Request]) -> tuple[Field, ...]:
    names, defaults = kind.__struct_fields__, kind.__struct_defaults__
    hints = {name: hint for base in kind.__mro__ for name, hint in get_annotations(base).items()}
    padded = (NODEFAULT,) * (len(names) - len(defaults)) + defaults
    return tuple(
        Field(name, hints[name].__metadata__[0], default)
        for name, default in zip(names, padded, strict=True)
    )


def read_request(kind: type[RequestT], given: Mapping[str, Any], saved: Saved) -> RequestT:
    """None, like a missing key, leaves a field at its default."""
    values = {}
    for field in fields_of(kind):
        value = given.get(field.name)
        if field.option is CREATURE:
            who = values[field.name] = find_creature(given[field.name], saved)
            if field.name != "victim":
                who.require_able()
        elif value is not None or field.is_argument:
            values[field.name] = field.option.read(field.flag, value)
    return kind(**values)
