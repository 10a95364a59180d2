"""Messages for the user, as data, so that each front end can name options in its own way."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from footpad.text import printable

MessageKind = Literal[
    "error",
    "refusal",
    "waived",
    "reading",  # How a creature or a file was read, and what was left out.
    "moved",  # A number on a sheet that followed a change, such as AC after new armor.
    "assumption",
    "unused",  # An option, a setting or a roll that changed nothing.
    "reminder",
    "caveat",  # A note that qualifies a verdict, and so is never left out.
    # The rest are parts of another message.
    "remedy",
    "hint",  # A remedy that only works in a terminal.
    "in_file",  # A message about a file, in which options are named by their keys.
]


class OptionName(Struct, frozen=True):
    """`--to-hit` in a terminal, `to_hit=` in Python, "Add to the attack" on the page."""

    key: str
    value: str = ""
    is_argument: bool = False


class SettingName(Struct, frozen=True):
    key: str


class Message:
    """A message made of parts. `str()` names options by their flags.

    It is not a Struct, so that the JSON encoder passes it to our hook to be turned into text.
    """

    def __init__(self, kind: MessageKind, *parts: "MessagePart") -> None:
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
MessagePart = Text | OptionName | SettingName


def caveat(*parts: MessagePart) -> Message:
    return Message("caveat", *parts)


def hint(*parts: MessagePart) -> Message:
    return Message("hint", *parts)


def remedy(*parts: MessagePart) -> Message:
    return Message("remedy", *parts)


def together(notes: Iterable[Message]) -> Message:
    """Join messages into one, with a space after each."""
    return Message("reading", *(Message(note.kind, note, " ") for note in notes))


class Wording(Struct, frozen=True):
    """How a front end names options and settings, and which kinds of message it omits."""

    option: Callable[[OptionName], str]
    setting: Callable[[str], str] = str
    omits: tuple[MessageKind, ...] = ()
    in_file: "Wording | None" = None

    def word(self, part: MessagePart) -> str:
        return printable(self._joined(part).strip())

    def _joined(self, part: MessagePart) -> str:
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


KEYS = Wording(lambda option: f'{option.key} = "{option.value}"' if option.value else option.key)
FLAGS = Wording(flag_of)
TERMINAL = Wording(flag_of, in_file=KEYS)
PYTHON = Wording(lambda option: f"{option.key}=", in_file=KEYS)
