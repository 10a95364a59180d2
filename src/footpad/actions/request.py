"""The arguments of an action, as a struct whose fields are named, described and bounded.

Each field is annotated with an `Option`. The command, the route, the form and the Python function
are all made from those.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from inspect import get_annotations
from typing import Annotated, Any, Literal, TypeVar

from msgspec import NODEFAULT, Struct

from footpad.creatures.creature import Creature
from footpad.errors import FootpadError, bad_value, one_of, whole_number
from footpad.measures import feet
from footpad.messages import OptionName
from footpad.reading import SavedCreatures
from footpad.reading.finding import find_creature
from footpad.text import normalize


class Option(Struct, frozen=True):
    """The declaration of one field of a request.

    `read` validates the user's value and converts it. `words` returns its choices, for completion
    and menus. `label` and `example` are its title and first value on the page. The page clears it
    when the flag that it `excludes` is set, or when a creature or field that it `goes_with`
    changes. `only_with` names an earlier field and the value that this one requires of it.
    """

    about: str
    read: Callable[[OptionName, Any], Any]
    form: Literal["value", "creature", "number", "flag", "list", "pairs"] = "value"
    metavar: str | None = None
    words: Callable[[], Iterable[str]] = tuple
    label: str = ""
    warn_if_unused: bool = False
    limits: tuple[int, int] | None = None
    example: str = ""
    placeholder: str = ""
    excludes: str = ""
    goes_with: tuple[str, ...] = ()
    only_with: tuple[str, str] | None = None


CREATURE = Option("A name, a stat line or a phrase.", lambda name, value: value, "creature")
Who = Annotated[Creature, CREATURE]


def flag(about: str, goes_with: tuple[str, ...] = ("actor",), **more: Any) -> Option:
    return Option(about, lambda name, value: bool(value), "flag", goes_with=goes_with, **more)


def number(about: str, least: int, most: int, **more: Any) -> Option:
    read = partial(whole_number, least=least, most=most)
    more.setdefault("warn_if_unused", True)
    return Option(about, read, "number", "N", limits=(least, most), **more)


def length(about: str, most: int, unit: str = "FEET", **more: Any) -> Option:
    read = partial(feet, most=most, bare_inches=unit == "INCHES")
    return Option(about, read, metavar=unit, limits=(0, most), **more)


# The code of every refusal that an action can give. `--allow` takes these.
CODES = (
    *("not_a_thief", "cannot_sneak", "weapon", "aware", "not_humanoid", "immune", "out_of_reach"),
    *("undead", "helmet", "too_tall", "too_large", "too_tough"),
    *("no_score", "no_proficiency", "pole_length", "too_sheer"),
)


def read_words(name: OptionName, given: Any, noun: str, known: Collection[str]) -> frozenset[str]:
    """Return the `known` words that were given, as a list or as text with commas."""
    if not isinstance(given, Iterable):
        raise bad_value(name, given, f'Give words, such as "{min(known)}".')
    texts = [given] if isinstance(given, str) else map(str, given)
    return frozenset(one_of(noun, word, known) for text in texts for word in text.split(","))


def read_codes(name: OptionName, given: Any) -> frozenset[str]:
    return read_words(name, given, "reason", CODES)


Allow = Annotated[
    frozenset[str],
    Option(
        "Waive the refusal with this code. Repeat it for more.",
        read_codes,
        "list",
        "CODE",
        lambda: CODES,
        "Allow it anyway",
        warn_if_unused=True,
        goes_with=("actor", "victim"),
    ),
]


class Request(Struct, frozen=True):
    pass


class Field(Struct, frozen=True):
    """A field of a request. One with no default is a positional argument."""

    name: str
    option: Option
    default: Any

    @property
    def is_argument(self) -> bool:
        return self.default is NODEFAULT

    @property
    def in_messages(self) -> OptionName:
        return OptionName(self.name, is_argument=self.is_argument)


RequestT = TypeVar("RequestT", bound=Request)


def fields_of(kind: type[Request]) -> tuple[Field, ...]:
    names, defaults = kind.__struct_fields__, kind.__struct_defaults__
    hints = {name: hint for base in kind.__mro__ for name, hint in get_annotations(base).items()}
    padded = (NODEFAULT,) * (len(names) - len(defaults)) + defaults
    return tuple(
        Field(name, hints[name].__metadata__[0], default)
        for name, default in zip(names, padded, strict=True)
    )


def read_request(
    kind: type[RequestT], given: Mapping[str, Any], saved: SavedCreatures | None
) -> RequestT:
    """Validate the user's values. A value that is None or missing takes the field's default."""
    values: dict[str, Any] = {}
    for field in fields_of(kind):
        value = given.get(field.name)
        try:
            if field.option.form == "creature" and (value is not None or field.is_argument):
                who = values[field.name] = find_creature(given[field.name], saved)
                if field.name != "victim":
                    who.require_able()
            elif value is not None or field.is_argument:
                values[field.name] = field.option.read(field.in_messages, value)
            if field.option.only_with and values.get(field.name):
                key, word = field.option.only_with
                if normalize(values[key]) != normalize(word):
                    said = f" is only for {word.replace('-', ' ')}."
                    raise FootpadError(field.in_messages, said, remedy="Leave it out.")
        except FootpadError as error:
            error.field, error.value = field.name, value
            raise
    return kind(**values)
