"""The kinds of creature that Footpad knows: most with their numbers, some by name alone."""

from fractions import Fraction
from functools import cache
from typing import TypeVar

from msgspec import Struct

from footpad.books.table import keyed, spellings
from footpad.creatures.figure import Figure
from footpad.creatures.stated import Stated

ValueT = TypeVar("ValueT")


class Kind(Struct, frozen=True):
    """One entry of the bestiary. If `hd` is None, the creature is 0-level."""

    name: str
    race: str | None  # The parent race, if this is a subrace.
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
    """Return the bestiary's entry, or None for a kind that is known only by name."""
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
    """Return the traits of a kind, such as `undead`, `not humanoid`, `person` or `shield`."""
    if not name:
        return frozenset()
    if row := keyed("bestiary").get(name):
        return frozenset(row["has"].split("|"))
    return frozenset([keyed("creature-names")[name]["nature"]])


def from_bestiary(stated: Stated, value: ValueT, words: str, *instead: str) -> Figure[ValueT]:
    """Return a figure from the bestiary.

    It is an assumption if the creature has its own Hit Dice.
    """
    if stated.hd:
        return Figure(value, f"{words}, like any {stated.kind}", instead)
    return Figure(value, "bestiary")


def kind_names() -> list[str]:
    """The kinds for which the bestiary has numbers."""
    return list(keyed("bestiary"))


def kind_spellings() -> dict[str, str]:
    return spellings("bestiary") | spellings("creature-names")
