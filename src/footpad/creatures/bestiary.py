"""The kinds of creature that Footpad knows: most with their numbers, some by name alone."""

from fractions import Fraction
from functools import cache
from typing import TypeVar

from msgspec import Struct

from footpad.books.table import keyed, spellings
from footpad.creatures.figure import Figure
from footpad.creatures.stated import Stated

Value = TypeVar("Value")


class Kind(Struct, frozen=True):
    """One entry of the bestiary. With no Hit Dice it is 0-level."""

    name: str
    race: str | None  # That of which it is a subrace.
    hd: str | None
    ac: int
    natural_ac: int
    natural_ac_is_stated: bool
    size: str
    height: Fraction | None
    armor: str | None
    note: str


@cache
def find_kind(name: str | None) -> Kind | None:
    """None for a kind that has no numbers here."""
    row = keyed("bestiary").get(name or "")
    if not row:
        return None
    return Kind(
        name=row["creature"],
        race=row["race"] or None,
        hd=row["hd"] or None,
        ac=int(row["ac"]),
        natural_ac=int(row["natural_ac"]),
        natural_ac_is_stated=row["natural_stated"] == "1",
        size=row["size"],
        height=Fraction(row["height_ft"]) if row["height_ft"] else None,
        armor=row["armor"] or None,
        note=row["note"],
    )


@cache
def traits(name: str | None) -> frozenset[str]:
    """What is true of the whole kind, such as `undead`, `not humanoid`, `person` or `shield`."""
    if not name:
        return frozenset()
    if row := keyed("bestiary").get(name):
        return frozenset(row["has"].split("|"))
    return frozenset([keyed("creature-names")[name]["nature"]])


def from_bestiary(stated: Stated, value: Value, words: str, *instead: str) -> Figure[Value]:
    """For a creature with Hit Dice of its own, such as a pasted one, the entry is only a guess."""
    if stated.hd:
        return Figure(value, f"{words}, like any {stated.kind}", instead)
    return Figure(value, "bestiary")


def kind_names() -> list[str]:
    """The kinds for which the bestiary has numbers."""
    return list(keyed("bestiary"))


def kind_spellings() -> dict[str, str]:
    return spellings("bestiary") | spellings("creature-names")
