"""Look-ups by class, level and Hit Dice: THAC0, saving throws and hit points."""

import re
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from footpad.books.table import covers, keyed, table

MAX_LEVELS = 100

# The last three are not in the 2nd Edition core books, but are common in the modules used with it.
GROUPS = {
    "fighter": "warrior",
    "paladin": "warrior",
    "ranger": "warrior",
    "cleric": "priest",
    "druid": "priest",
    "priest": "priest",
    "mage": "wizard",
    "illusionist": "wizard",
    "thief": "rogue",
    "bard": "rogue",
    "barbarian": "warrior",
    "cavalier": "warrior",
    "monk": "priest",
}
CLASSES_WITH_THIEF_SKILLS = frozenset({"thief", "bard", "ranger"})

SAVES = {
    "paralyzation": "paralyzation_poison_death",
    "wand": "rod_staff_wand",
    "petrification": "petrification_polymorph",
    "breath": "breath_weapon",
    "spell": "spell",
}


class HitPoints(NamedTuple):
    least: Fraction
    mean: Fraction
    most: Fraction


# Dungeon Master Guide: 1d6.
ZERO_LEVEL_HIT_POINTS = HitPoints(Fraction(1), Fraction(7, 2), Fraction(6))


class HitDice(Struct, frozen=True):
    dice: Fraction
    bonus: int

    @property
    def level(self) -> int:
        """The number of whole Hit Dice. 1-1 counts as 0."""
        return 0 if self.dice == 1 and self.bonus < 0 else int(self.dice)

    @property
    def saving_level(self) -> int:
        """Dungeon Master Guide: a level more for every 4 bonus hit points or part of 4."""
        return self.level + ceil(max(self.bonus, 0) / 4) if self.level else 0

    @property
    def thac0(self) -> int:
        """Dungeon Master Guide: a bonus of 3 or more hit points counts as another Hit Die."""
        level = self.level + 1 if self.bonus >= 3 else self.level
        row = str(min(level, 16)) if self.level else "1/2"
        return int(keyed("thac0-by-hit-dice")[row]["thac0"])

    @property
    def hit_points(self) -> HitPoints:
        least, most = Fraction(ceil(self.dice) + self.bonus), self.dice * 8 + self.bonus
        return HitPoints(least, (least + most) / 2, most)


def hit_dice(text: str) -> HitDice:
    """Read the stored form: `4`, `4+1`, `1-1` or `1/2`."""
    dice, *bonus = re.split(r"(?=[+-])", text)
    return HitDice(Fraction(dice), int(bonus[0]) if bonus else 0)


def thac0(name: str, level: int) -> int:
    row = keyed("class-groups")[GROUPS[name]]
    return 20 - int(row["thac0_points"]) * ((level - 1) // int(row["thac0_per_levels"]))


def saving_throw(group: str, level: int, against: str) -> int:
    rows = table("saving-throws")
    return next(int(r[SAVES[against]]) for r in rows if r["group"] == group and covers(r, level))


def hit_points(name: str, level: int, per_die: int) -> HitPoints:
    """Player's Handbook, chapters 1 and 3: Constitution adjusts each die, to at least 1."""
    row = keyed("class-hit-dice")[GROUPS[name]]
    rolled = min(level, int(row["last_rolled_level"]))
    later = (level - rolled) * int(row["hp_per_later_level"])
    faces = [max(face + per_die, 1) for face in range(1, int(row["hit_die"]) + 1)]
    per_roll = Fraction(faces[0]), Fraction(sum(faces), len(faces)), Fraction(faces[-1])
    return HitPoints(*(rolled * each + later for each in per_roll))


def backstab_multiplier(thief_level: int) -> int:
    """Return the damage multiplier for a thief level, or 1 for level 0."""
    rows = table("backstab-multiplier")
    return next((int(row["multiplier"]) for row in rows if covers(row, thief_level)), 1)
