"""Creatures that ordinary weapons cannot hurt (Dungeon Master Guide, chapter 9)."""

import re

from msgspec import Struct, structs

from footpad.books.gear import MAX_PLUS, METALS, Weapon
from footpad.books.table import BookRow, keyed
from footpad.creatures.stated import ANY_WEAPON, Stated
from footpad.text import listed


class Immunity(Struct, frozen=True):
    """A weapon needs at least this `plus`, or must be of one of these `metals`."""

    plus: int = 0
    metals: tuple[str, ...] = ()
    half_damage_below_plus: int = 0
    half_damage_unless_blunt: bool = False

    def __str__(self) -> str:
        magic = f"a +{self.plus} or better weapon"
        if self.metals and self.plus == 1:
            magic = "a magical weapon"
        return listed([*self.metals, magic], "or")

    def stops(self, weapon: Weapon) -> bool:
        return max(weapon.plus, 0) < self.plus and weapon.metal not in self.metals

    def halves(self, weapon: Weapon) -> bool:
        if self.half_damage_unless_blunt and not weapon.blunt:
            return True
        return max(weapon.plus, 0) < self.half_damage_below_plus


def immunity_of(stated: Stated, *, is_character: bool) -> Immunity:
    """Return what the Monstrous Manual gives for his kind, changed by what was stated."""
    immunity = Immunity()
    row = None if is_character else _row_for(stated)
    if row and stated.hit_only_by != ANY_WEAPON:
        immunity = _from_the_book(row)
    if stated.hit_only_by and stated.hit_only_by != ANY_WEAPON:
        immunity = _needing(immunity, stated.hit_only_by)
    if stated.half_damage_unless_blunt:
        immunity = structs.replace(immunity, half_damage_unless_blunt=True)
    return immunity


def _from_the_book(row: BookRow) -> Immunity:
    below = row["half_damage_below_plus"]
    return Immunity(
        plus=int(row["plus"]),
        metals=(row["or_metal"],) if row["or_metal"] else (),
        half_damage_below_plus=MAX_PLUS + 1 if below == "any" else int(below or 0),
        half_damage_unless_blunt=bool(row["half_damage_unless_blunt"]),
    )


def _needing(immunity: Immunity, needed: str) -> Immunity:
    """Return the immunity with a stated need, such as "+2", "silver" or "cold iron or +2"."""
    choices = needed.split(" or ")
    metals = tuple(choice for choice in choices if choice in METALS)
    pluses = [int(choice) for choice in choices if choice not in METALS]
    return structs.replace(immunity, plus=max(pluses, default=1), metals=metals)


def _row_for(stated: Stated) -> BookRow | None:
    """Find his kind in the table. One that the bestiary lacks is known by the end of his name."""
    table = keyed("weapons-needed")
    if stated.kind and (stated.kind in table or not stated.undead):
        return table.get(stated.kind)
    name = " ".join(re.findall(r"[a-z]{2,}", (stated.name or "").lower())).removesuffix("s")
    return next((row for kind, row in table.items() if f" {name}".endswith(f" {kind}")), None)
