"""Each action's form, made from its declaration."""

from typing import Any, Literal

from msgspec import Struct

from footpad.actions.action import Action
from footpad.actions.attempt import Attempt
from footpad.actions.request import CREATURE, Field
from footpad.text import in_words

_UNITS = {"FEET": ", feet", "INCHES": ", inches", "LB": ", lb"}
ControlKind = Literal["text", "flag", "flags", "choice"]
_KINDS: dict[str, ControlKind] = {"flag": "flag", "list": "flags"}


class Choice(Struct, omit_defaults=True):
    """A house rule's `mark` tells it from another of the same name, on another server."""

    value: str
    text: str
    about: str = ""
    mark: str = ""


class Control(Struct):
    """A box, ticks or a menu, with its `value`: in a form, the one that it starts with.

    The value of some ticks is their words, with commas.
    """

    key: str
    label: str
    kind: ControlKind
    value: str
    placeholder: str = ""
    choices: list[Choice] = []
    about: str = ""
    limits: tuple[int, int] | None = None
    excludes: str = ""
    goes_with: tuple[str, ...] = ()
    only_with: tuple[str, str] | None = None


class Form(Struct):
    """`roles` are the fields of its creatures. The first is the thief's."""

    name: str
    label: str
    roles: list[str]
    takes_dice: bool
    takes_waivers: bool
    controls: list[Control]


def _control(field: Field) -> Control:
    option = field.option
    label = option.label or in_words(field.name).capitalize() + _UNITS.get(option.metavar or "", "")
    choices = [Choice(word, word.replace("-", " ")) for word in option.words()]
    kind = _KINDS.get(option.form, "choice" if choices else "text")
    if kind == "choice" and not field.is_argument:
        choices.insert(0, Choice("", option.placeholder))
    return Control(
        key=field.name,
        label=label,
        kind=kind,
        value=option.example or (choices[0].value if kind == "choice" else ""),
        placeholder=option.placeholder,
        choices=choices,
        about=option.about,
        limits=option.limits,
        excludes=option.excludes,
        goes_with=option.goes_with,
        only_with=option.only_with,
    )


def form_of(kind: type[Attempt[Any]]) -> Form:
    """A waiver is a button beside its refusal, and a skill's points are on the card."""
    fields = [f for f in kind.fields if f.option is not CREATURE and f.name != "allow"]
    return Form(
        name=kind.name,
        label=kind.label or kind.name.capitalize(),
        roles=[f.name for f in kind.fields if f.option is CREATURE],
        takes_dice=issubclass(kind, Action),
        takes_waivers=any(f.name == "allow" for f in kind.fields),
        controls=[*(_control(f) for f in fields if f.option.form != "pairs")],
    )
