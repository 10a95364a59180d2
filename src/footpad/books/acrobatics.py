"""The Complete Thief's Handbook's Table 37, and the Player's Handbook's jumps."""

from fractions import Fraction

from msgspec import Struct

from footpad.books.table import keyed, table
from footpad.dice.notation import Dice


class JumpRule(Struct, frozen=True):
    """A jump's dice, feet per level, and limit as a multiple of height (PHB, chapter 5)."""

    dice: Dice
    per_level: Fraction
    heights: Fraction


JUMPS = {
    "running-broad": JumpRule(Dice(2, 6), Fraction(1), Fraction(6)),
    "running-high": JumpRule(Dice(1, 3), Fraction(1, 2), Fraction(3, 2)),
    "standing-broad": JumpRule(Dice(1, 6), Fraction(1, 2), Fraction(6)),
    "standing-high": JumpRule(Dice(0, 1, 3), Fraction(0), Fraction(3, 2)),
}
JUMP_ROWS = tuple(kind.replace("-", "_") for kind in JUMPS)


def rows() -> list[str]:
    return list(keyed("acrobatics-armor"))


def columns() -> list[str]:
    """Table 37's columns, from the lightest armor to the heaviest."""
    return list(table("acrobatics-armor")[0])[1:]


def printed_cell(row: str, column: str) -> Fraction:
    return Fraction(keyed("acrobatics-armor")[row][column])


def heavier_than_leather(column: str) -> bool:
    return column not in ("no_armor", "leather")


def heavier_than_studded(column: str) -> bool:
    return columns().index(column) > columns().index("studded_or_padded")


def hidden_by(column: str) -> str | None:
    """Return what is needed to hide the armor, or None if nothing is."""
    if not heavier_than_leather(column):
        return None
    return "ordinary clothes" if column == "elfin_chain" else "a full cloak"
