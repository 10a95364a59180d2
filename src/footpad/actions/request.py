"""The arguments of an action, as a struct whose fields are named, described and bounded.

Each field is annotated with an `Option`. The command, the route, the form and the Python function
are all made from those.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, Literal, TypeVar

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


IS_SET = "true"  # In `only_with`, the value of a flag that is set.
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
    *("no_score", "no_proficiency", "pole_length", "too_sheer", "too_heavy"),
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
    """The base class of every action's arguments."""

    may_be_helpless: ClassVar[str] = "victim"  # The one creature that does not have to act.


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
        if value is None and not field.is_argument:
            continue
        try:
            values[field.name] = _read_field(kind, field, value, saved)
            _check_only_with(field, values)
        except FootpadError as error:
            error.field, error.value = field.name, value
            raise
    return kind(**values)


def _read_field(kind: type[Request], field: Field, value: Any, saved: SavedCreatures | None) -> Any:
    if field.option.form != "creature":
        return field.option.read(field.in_messages, value)
    who = find_creature(value, saved)
    if field.name != kind.may_be_helpless:
        who.require_able()
    return who


def _check_only_with(field: Field, values: Mapping[str, Any]) -> None:
    """Raise if the field is given without the value that it requires of an earlier field."""
    if not (field.option.only_with and values[field.name]):
        return
    key, needed = field.option.only_with
    if normalize(str(values.get(key))) == normalize(needed):
        return
    if needed == IS_SET:
        raise FootpadError(field.in_messages, " is only for use with ", OptionName(key), ".")
    purpose = needed.replace("-", " ")
    raise FootpadError(field.in_messages, f" is only for {purpose}.", remedy="Leave it out.")
