"""Weapons and armor."""

import re
from functools import lru_cache

from msgspec import Struct

from footpad.books.table import keyed, spellings
from footpad.dice.notation import Dice, parse_dice
from footpad.errors import FootpadError, unknown
from footpad.text import ascii_marks, normalize, quoted

MAX_PLUS = 10
METALS = ("silver", "cold iron")  # Those that hurt some creatures that steel cannot.


class Weapon(Struct, frozen=True, cache_hash=True):
    name: str
    plus: int
    size: str
    blunt: bool
    melee: bool
    damage: Dice
    damage_large: Dice
    metal: str = ""

    def __str__(self) -> str:
        return with_plus(f"{self.metal} {self.name}".lstrip(), self.plus)


class Armor(Struct, frozen=True):
    name: str
    plus: int
    ac: int
    column: str

    @property
    def includes_helmet(self) -> bool:
        """Player's Handbook, chapter 6: a suit of plate has its own helm."""
        return self.column in ("plate_mail", "plate_armor")

    @property
    def is_metal(self) -> bool:
        return self.name not in ("none", "leather", "padded", "studded leather", "hide")

    def __str__(self) -> str:
        return "no armor" if self.name == "none" else with_plus(self.name, self.plus)


def with_plus(name: str, plus: int) -> str:
    return f"{name} {plus:+}" if plus else name


def _find(kind: str, text: str, names: dict[str, str]) -> tuple[str, int]:
    """Return the name and the plus in `club +1` or `+1 club`."""
    plain = ascii_marks(text).strip()
    signed = re.search(r"^[+-] ?[0-9]{1,9}|[+-] ?[0-9]{1,9}$", plain)
    plus = int(signed[0].replace(" ", "")) if signed else 0
    if abs(plus) > MAX_PLUS:
        raise FootpadError(f"{quoted(text)} is past the limit of +{MAX_PLUS} or -{MAX_PLUS}.")
    word = plain.replace(signed[0], "", 1).strip() if signed else plain
    by_key = {normalize(spelling): name for spelling, name in names.items()}
    if normalize(word) not in by_key:
        examples = "sap, club or mace +1" if kind == "weapon" else "leather, chain mail or none"
        choices = [name for name in names if not name.endswith("armour")]
        raise unknown(kind, word, choices, f"Name one from the books, such as {examples}.")
    return by_key[normalize(word)], plus


def split_metal(weapon: str) -> tuple[str, str]:
    """Return the metal in a weapon's name, if any, and the name without it."""
    match = re.search(r"(?i)\b(?:(silver)(?:ed)?|cold[- ]iron) ", weapon)
    if not match:
        return "", weapon
    return "silver" if match[1] else "cold iron", weapon.replace(match[0], "", 1)


@lru_cache(maxsize=256)
def find_weapon(text: str) -> Weapon:
    metal, text = split_metal(text)
    name, plus = _find("weapon", text, spellings("weapons"))
    row = keyed("weapons")[name]
    damage, large = (parse_dice(row[column] or "0") for column in ("damage", "damage_large"))
    strikes = row["melee"] == "1" and bool(row["damage"])
    return Weapon(name, plus, row["size"], "B" in row["type"], strikes, damage, large, metal)


def melee_weapons() -> list[str]:
    """Return the names of the melee weapons, the blunt ones first."""
    weapons = [weapon for weapon in map(find_weapon, keyed("weapons")) if weapon.melee]
    return [weapon.name for weapon in sorted(weapons, key=lambda w: (not w.blunt, w.name))]


def armor_spellings() -> dict[str, str]:
    names = spellings("armor")
    names = {f"{word} armor": name for word, name in names.items() if name != "none"} | names
    return names | {word.replace("armor", "armour"): name for word, name in names.items()}


@lru_cache(maxsize=256)
def find_armor(text: str) -> Armor:
    # Table 37, note 1: bracers and cloaks count as no armor. "ring" means ring mail only here.
    names = armor_spellings() | dict.fromkeys(("bracers", "bracers of defense", "cloak"), "none")
    name, plus = _find("armor", text, names | {"ring": "ring mail"})
    row = keyed("armor")[name]
    return Armor(name, plus if name != "none" else 0, int(row["ac"]), row["column"])


def every_armor() -> list[Armor]:
    return [find_armor(name) for name in keyed("armor")]


def headgear_ac(headgear: str) -> int:
    """Return the AC that a kind of helmet gives to the head (Combat & Tactics)."""
    return int(keyed("helmets")[headgear]["ac"])
