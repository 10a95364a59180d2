"""Each action's form, made from its declaration."""

from typing import Any, Literal

from msgspec import Struct

from footpad.actions.action import Action
from footpad.actions.attempt import Attempt
from footpad.actions.blow import Blow
from footpad.actions.request import CREATURE, Field
from footpad.text import in_words

_UNITS = {"FEET": ", feet", "INCHES": ", inches", "LB": ", lb"}
ControlKind = Literal["text", "flag", "flags", "choice", "creature"]
_KINDS: dict[str, ControlKind] = {"flag": "flag", "list": "flags", "creature": "creature"}


class Choice(Struct):
    value: str
    text: str


class Control(Struct):
    """A box, ticks or a menu, with its `value`: in a form, the one that it starts with.

    One that `is_required` is an argument of the action. `is_common` ones are shown unfolded.
    `keyboard` is the one that a phone should open for a box.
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
    is_required: bool = False
    is_common: bool = False
    keyboard: Literal["text", "numeric", "decimal"] = "text"


class Form(Struct):
    """`roles` are the fields of its creatures. The first is the thief's."""

    name: str
    label: str
    roles: list[str]
    takes_dice: bool
    takes_waivers: bool
    controls: list[Control]


def _control(action: type[Attempt[Any]], field: Field) -> Control:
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
        is_required=field.is_argument,
        is_common=field.is_argument or not issubclass(action, Blow),
        keyboard="decimal" if option.limits else "text",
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
        controls=[*(_control(kind, f) for f in fields if f.option.form != "pairs")],
    )
