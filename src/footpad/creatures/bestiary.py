"""Everyday victims, by name."""

from fractions import Fraction
from functools import cache

from msgspec import Struct

from footpad.books.table import keyed, spellings
from footpad.text import fold


class Kind(Struct, frozen=True):
    """One entry. With no Hit Dice it is a 0-level human."""

    name: str
    hd: str | None
    ac: int
    natural_ac: int
    natural_ac_is_stated: bool
    size: str
    height: Fraction | None
    armor: str | None
    has: frozenset[str]
    note: str


@cache
def find_kind(name: str) -> Kind:
    row = keyed("bestiary")[name]
    return Kind(
        name=name,
        hd=row["hd"] or None,
        ac=int(row["ac"]),
        natural_ac=int(row["natural_ac"]),
        natural_ac_is_stated=row["natural_stated"] == "1",
        size=row["size"],
        height=Fraction(row["height_ft"]) if row["height_ft"] else None,
        armor=row["armor"] or None,
        has=frozenset(row["has"].split("|")),
        note=row["note"],
    )


def kind_names() -> list[str]:
    return list(keyed("bestiary"))


def kind_spellings() -> dict[str, str]:
    return spellings("bestiary")


def kind_called(text: str) -> str | None:
    return next((name for word, name in kind_spellings().items() if fold(word) == fold(text)), None)
