"""How a fact is written in a stat line, and read back. `stated.py` declares each fact with one."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from msgspec import Struct

from footpad.books.classes import GROUPS, MAX_LEVELS
from footpad.books.gear import MAX_PLUS, split_metal
from footpad.books.table import keyed
from footpad.measures import feet

MAX_HEIGHT = 1000  # feet
# Alone, these words are armor or ordinary gear. As weapons they are written `weapon torch`.
SELDOM_WEAPONS = ("chain", "lantern", "torch", "mug", "chair", "sack of coins")
_PLUSES = {f"{plus:+}" if plus else "" for plus in range(-MAX_PLUS, MAX_PLUS + 1)}
_CLASS_LETTERS = {
    "fighter": "F",
    "paladin": "P",
    "ranger": "R",
    "cleric": "C",
    "druid": "D",
    "priest": "Pr",
    "mage": "M",
    "illusionist": "I",
    "thief": "T",
    "bard": "B",
}


class FactField(Struct, frozen=True):
    """A fact is written as its `label`, if it has one, and then its value.

    `parse` undoes `write`. Given any other text, it returns None or raises `ValueError`.
    A field with an `example` of its value is read after its label, or after any of the label's
    other `spellings`, which are separated by commas. A whole number must be within its `limits`.
    `column` is its heading in an export; a field with none goes under "Other".
    If it `is_worn`, it is an item that he has or lacks, and `spellings` are its other names.
    """

    label: str
    parse: Callable[[str], Any]
    write: Callable[[Any], str] = str
    spellings: str = ""
    example: str = ""
    limits: range | None = None
    column: str = ""
    is_worn: bool = False

    def piece(self, value: Any) -> str:
        return f"{self.label} {self.write(value)}".lstrip()

    @property
    def sample(self) -> str:
        return f"{self.label} {self.example}".lstrip()

    def value_of(self, text: str) -> Any:
        """Return the value for which this is the exact written form, or None."""
        try:
            value = self.parse(text)
        except ValueError:
            return None
        is_allowed = value is not None and (self.limits is None or value in self.limits)
        return value if is_allowed and self.write(value) == text else None


def number(
    label: str, least: int, most: int, example: str, spellings: str = "", column: str = ""
) -> FactField:
    return FactField(label, int, str, spellings, example, range(least, most + 1), column)


def plus(label: str, least: int, example: str = "", spellings: str = "") -> FactField:
    return FactField(label, int, "{:+}".format, spellings, example, range(least, MAX_PLUS + 1))


def one_of(
    choices: Callable[[], Iterable[Any]], write: Callable[[Any], str] = str, column: str = ""
) -> FactField:
    """Declare a fact with no label, whose values are pieces by themselves, such as `dwarf`."""
    by_piece = cache(lambda: {write(value): value for value in choices()})
    return FactField("", lambda text: by_piece().get(text), write, column=column)


def either(yes: str, no: str) -> FactField:
    return one_of(lambda: (True, False), lambda value: yes if value else no)


def matching(pattern: str) -> Callable[[str], str | None]:
    return lambda text: text if re.fullmatch(pattern, text) else None


def class_list(classes: dict[str, int]) -> str:
    return "/".join(f"{_class_mark(name)}{level}" for name, level in classes.items())


def _class_mark(name: str) -> str:
    return _CLASS_LETTERS.get(name, f"{name} ")


def parse_classes(text: str) -> dict[str, int] | None:
    names = {_class_mark(name): name for name in GROUPS}
    classes = {}
    for each in text.split("/"):
        match = re.fullmatch(r"(\D+)([0-9]{1,3})", each)
        if not match or match[1] not in names or not 1 <= int(match[2]) <= MAX_LEVELS:
            return None
        classes[names[match[1]]] = int(match[2])
    return classes


def parse_hit_dice(text: str) -> str | None:
    match = re.fullmatch(r"(1/[248]|[1-9][0-9]?|100)([+-][1-9][0-9]{0,2})?", text)
    is_a_range = match and "-" in text and int(match[1]) + int(match[2]) < 0  # `3-8`
    return text if match and not is_a_range else None


def parse_height(text: str) -> float | None:
    """Return a height in feet, rounded to a hundredth of an inch."""
    height = feet("A height", text, MAX_HEIGHT)
    return round(height * 1200) / 1200 if height * 12 >= 1 else None


def _parse_gear(table: str, gear: str) -> str | None:
    """Return the text if it is a name from the table with an optional plus, or else None."""
    name, _, plus = gear.rpartition(" ") if gear[-1:].isdigit() else (gear, "", "")
    is_known = name in keyed(table) and plus in _PLUSES and not (name == "none" and plus)
    return gear if is_known else None


def parse_armor(text: str) -> str | None:
    return _parse_gear("armor", "none" if text == "no armor" else text)


def write_armor(armor: str) -> str:
    return "no armor" if armor == "none" else armor


def parse_weapon(text: str) -> str | None:
    metal, name = split_metal(text.removeprefix("weapon "))
    weapon = _parse_gear("weapons", name)
    return weapon and f"{metal} {weapon}".lstrip()


def write_weapon(weapon: str) -> str:
    return f"weapon {weapon}" if weapon.startswith(SELDOM_WEAPONS) else weapon


def parse_list(text: str) -> tuple[str, ...]:
    return () if text == "none" else tuple(text.split(", "))


def write_list(items: tuple[str, ...]) -> str:
    return ", ".join(items) or "none"
