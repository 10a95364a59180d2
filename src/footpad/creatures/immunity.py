"""Creatures that ordinary weapons cannot hurt (Dungeon Master Guide, chapter 9)."""

import re

from msgspec import Struct

from footpad.books.gear import MAX_PLUS, METALS, Weapon
from footpad.books.table import BookRow, keyed
from footpad.creatures.stated import ANY_WEAPON, Stated


class Immunity(Struct, frozen=True):
    """A weapon needs at least this `plus`, or must be of this `metal`."""

    plus: int = 0
    metal: str = ""
    half_damage_below_plus: int = 0

    def __str__(self) -> str:
        if self.metal:
            return f"{self.metal} or a magical weapon"
        return f"a +{self.plus} or better weapon"

    def stops(self, weapon: Weapon) -> bool:
        is_of_the_metal = bool(self.metal) and weapon.metal == self.metal
        return max(weapon.plus, 0) < self.plus and not is_of_the_metal

    def halves(self, weapon: Weapon) -> bool:
        return max(weapon.plus, 0) < self.half_damage_below_plus


def immunity_of(stated: Stated, *, is_character: bool) -> Immunity:
    """Return what was stated, or else what the Monstrous Manual gives for his kind."""
    needed, row = stated.hit_only_by, None if is_character else _row_for(stated)
    if needed == ANY_WEAPON:
        return Immunity()
    below = row["half_damage_below_plus"] if row else ""
    half = MAX_PLUS + 1 if below == "any" else int(below or 0)
    if needed:
        return Immunity(1, needed, half) if needed in METALS else Immunity(int(needed), "", half)
    return Immunity(int(row["plus"]), row["or_metal"], half) if row else Immunity()


def _row_for(stated: Stated) -> BookRow | None:
    """Find his kind in the table. One that the bestiary lacks is known by the end of his name."""
    table = keyed("weapons-needed")
    if stated.kind and (stated.kind in table or not stated.undead):
        return table.get(stated.kind)
    name = " ".join(re.findall(r"[a-z]{2,}", (stated.name or "").lower())).removesuffix("s")
    return next((row for kind, row in table.items() if f" {name}".endswith(f" {kind}")), None)
