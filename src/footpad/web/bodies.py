"""The bodies of requests. Their fields are the command line's options, with underscores."""

from typing import Annotated, Any, Literal

from msgspec import NODEFAULT, Meta, Struct, defstruct, field

from footpad.actions.action import Action
from footpad.actions.attempt import Attempt
from footpad.actions.request import Field

Names = Annotated[list[str], Meta(max_length=200)]


class Body(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class BodyWithRules(Body, kw_only=True):
    rules: str | None = None
    settings: dict[str, Any] | None = None


class RolledBody(BodyWithRules, kw_only=True):
    """With `ask`, nothing is rolled: the answer says which die is needed next."""

    rolls: list[int] | str | None = None
    seed: int | None = None
    odds: bool = False
    ask: bool = False
    each_armor: bool = False


def _type_of(each: Field) -> Any:
    if each.option.form == "creature":
        return str if each.is_argument else str | None
    return bool | None if each.option.form == "flag" else Any


def body_for(kind: type[Attempt[Any]], *more: tuple[str, Any, Any]) -> type:
    """Return the body type for an action. The action's own request validates the values."""
    base = RolledBody if issubclass(kind, Action) else BodyWithRules
    fields = [
        (each.name, _type_of(each), NODEFAULT if each.is_argument else None) for each in kind.fields
    ]
    return defstruct(kind.name.title(), [*fields, *more], bases=(base,), kw_only=True)


class PlanBody(RolledBody, kw_only=True):
    """The keys of a plan file. The list may be called `stages`, as it is in the answer."""

    format: Literal[1] = 1
    name: str | None = None
    who: str | None = None
    thief: str | None = None
    people: list[str] | None = None
    deadline: int | str | None = None
    patrol: dict[str, Any] | None = None
    on_death: str | None = None
    getaway: list[dict[str, Any]] | None = None
    stage: list[dict[str, Any]] = []
    stages: list[dict[str, Any]] = []
    allow: list[str] | str = []
    start: int | str | None = field(default=None, name="from")


class Show(Body, kw_only=True):
    creature: str


class Compare(Body, kw_only=True):
    thieves: Names = []
    victims: Names = []
    weapons: Names = []
    rules: Names = []
    vary: Annotated[dict[str, str | list[Any]], Meta(max_length=10)] = {}
    settings: dict[str, Any] | None = None
    backstab: bool = False
    aware: bool = False
    helpless: bool = False
    in_reach: bool = False
    sneak: bool = False


class AddBody(Body, kw_only=True):
    name: str
    creature: str
    replace: bool = False
    renames: str = ""


class Remove(Body, kw_only=True):
    name: str


class Upload(Struct):
    name: str
    data: bytes
    replace: bool
    encoding: str | None
