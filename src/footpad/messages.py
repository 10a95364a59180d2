"""What Footpad tells a user, as data. Each front end words it in its own terms."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from footpad.text import printable

Kind = Literal[
    "error",
    "refusal",
    "waived",
    "reading",  # How a creature or a file was read, and what was left out.
    "assumption",
    "unused",  # An option, a setting or a roll that changed nothing.
    "reminder",
    # The rest are parts of another message.
    "whose",  # The name that opens an assumption.
    "remedy",
    "hint",  # A remedy that only works in a terminal.
    "in_file",  # Its options are the keys of a file.
]


class OptionName(Struct, frozen=True):
    """`--to-hit` in a terminal, `to_hit=` in Python, "Add to the attack" on the page."""

    key: str
    value: str = ""
    is_argument: bool = False


class SettingName(Struct, frozen=True):
    key: str


class Message:
    """`str()` words it with flags, as JSON does. It is no Struct, so that JSON gets it worded."""

    def __init__(self, kind: Kind, *parts: "Part") -> None:
        self.kind, self.parts = kind, parts

    def __str__(self) -> str:
        return FLAGS.word(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.parts)

    def at(self, place: str) -> "Message":
        return Message(self.kind, f"{place}: ", self)


Text = str | Message
Part = Text | OptionName | SettingName


def hint(*parts: Part) -> Message:
    return Message("hint", *parts)


def remedy(*parts: Part) -> Message:
    return Message("remedy", *parts)


def together(notes: Iterable[Message]) -> Message:
    """One after another, each with a space after it."""
    return Message("reading", *(Message(note.kind, note, " ") for note in notes))


class Terms(Struct, frozen=True):
    """What a front end calls an option and a setting, and the kinds of message that it `omits`."""

    option: Callable[[OptionName], str]
    setting: Callable[[str], str] = str
    omits: tuple[Kind, ...] = ()
    in_file: "Terms | None" = None

    def word(self, part: Part) -> str:
        return printable(self._joined(part).strip())

    def _joined(self, part: Part) -> str:
        if isinstance(part, str):
            return part
        if isinstance(part, OptionName):
            return self.option(part)
        if isinstance(part, SettingName):
            return self.setting(part.key)
        if part.kind in self.omits:
            return ""
        terms = self.in_file if self.in_file and part.kind == "in_file" else self
        return "".join(map(terms._joined, part.parts))


def flag_of(option: OptionName) -> str:
    if option.is_argument:
        return option.key.upper()
    return f"--{option.key.replace('_', '-')} {option.value}".rstrip()


KEYS = Terms(lambda option: f'{option.key} = "{option.value}"' if option.value else option.key)
FLAGS = Terms(flag_of)
TERMINAL = Terms(flag_of, in_file=KEYS)
PYTHON = Terms(lambda option: f"{option.key}=", in_file=KEYS)
