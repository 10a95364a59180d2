"""One row for each fact that a creature can state, in the order of a stat line.

Stat lines are written and read back from these rows, and a spreadsheet's columns are made from
them. A label's spellings hold in typed phrases, pasted blocks and column headers alike.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from msgspec import Struct

from footpad.books.classes import GROUPS, MOST_LEVELS
from footpad.books.gear import MOST_PLUS
from footpad.books.table import keyed
from footpad.books.thieving import SKILLS
from footpad.creatures import values
from footpad.creatures.stated import Facts
from footpad.creatures.values import Found, Reader, whole, within
from footpad.measures import feet_and_inches
from footpad.text import spoken


class Field(Struct, frozen=True):
    """A fact is written as its `label`, if it has one, and then its value.

    `spellings` are the label's others, separated by `|`. `example` is a value, for messages.
    `column` is its heading in an export; a field with none goes under "Other".
    """

    key: str
    label: str
    read: Reader
    write: Callable[[Any], str] = str
    spellings: str = ""
    example: str = ""
    column: str = ""

    def piece(self, value: Any) -> str:
        return f"{self.label} {self.write(value)}".lstrip()

    @property
    def sample(self) -> str:
        return f"{self.label} {self.example}".lstrip()

    def facts_at(self, text: str, position: int) -> tuple[Facts, int] | None:
        """What the value that starts here states, and where it ends."""
        if not (found := self.read(text, position)):
            return None
        value, end = found
        if self.key == "hd" and value == "0":
            return {"zero_level": True}, end
        facts = {} if value is None else {self.key: value}
        # Monstrous Manual: a second figure in brackets is the AC without armor.
        if self.key == "ac" and (second := values.at(r" ?[(\[](-?\d{1,2})[)\]]", text, end)):
            end = second.end()
            if value <= int(second[1]) <= 10:
                facts["natural_ac"] = int(second[1])
        return facts, end


FEATS = ("jumping", "tightrope walking", "tumbling")  # The proficiencies that change a ruling.
MOST_SLOTS = 20
_PLUSES = {f"{plus:+}" if plus else "" for plus in range(-MOST_PLUS, MOST_PLUS + 1)}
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


def class_list(classes: dict[str, int]) -> str:
    return "/".join(f"{_class_mark(name)}{level}" for name, level in classes.items())


def _class_mark(name: str) -> str:
    return _CLASS_LETTERS.get(name, f"{name} ")


def _read_classes(text: str, position: int) -> Found:
    names = {_class_mark(name): name for name in GROUPS}
    classes = {}
    for each in text[position:].split("/"):
        match = re.fullmatch(r"(\D+)([0-9]{1,3})", each)
        if not match or match[1] not in names:
            return None
        classes[names[match[1]]] = within(int(match[2]), 1, MOST_LEVELS)
    return classes, len(text)


def _choice(
    key: str, choices: Callable[[], Iterable[Any]], write: Callable[[Any], str], column: str = ""
) -> Field:
    """A fact with no label: each of its values is a piece by itself."""
    by_piece = cache(lambda: {write(value): value for value in choices()})

    def read(text: str, position: int) -> Found:
        value = by_piece().get(text[position:])
        return None if value is None else (value, len(text))

    return Field(key, "", read, write, column=column)


def _either(key: str, yes: str, no: str) -> Field:
    return _choice(key, lambda: (True, False), lambda value: yes if value else no)


def _gear(table: str) -> Reader:
    """A name from the table, with any plus."""

    def read(text: str, position: int) -> Found:
        gear = "none" if text == "no armor" else text[position:].removeprefix("weapon ")
        name, _, plus = gear.rpartition(" ") if gear[-1:].isdigit() else (gear, "", "")
        is_known = name in keyed(table) and plus in _PLUSES and not (name == "none" and plus)
        return (gear, len(text)) if is_known else None

    return read


def _armor_piece(armor: str) -> str:
    return "no armor" if armor == "none" else armor


# Alone, these words are armor or ordinary gear. As weapons they are written `weapon torch`.
SELDOM_WEAPONS = ("chain", "lantern", "torch", "mug", "chair", "sack of coins")


def _weapon_piece(weapon: str) -> str:
    return f"weapon {weapon}" if weapon.startswith(SELDOM_WEAPONS) else weapon


def _read_proficiencies(text: str, position: int) -> Found:
    return () if text[position:] == "none" else tuple(text[position:].split(", ")), len(text)


def _score(key: str, spellings: str, read: Reader | None = None, column: str = "") -> Field:
    """An ability score."""
    return Field(
        key, key[:3].title(), read or whole(1, 25), str, f"{key}|{spellings}", "14", column
    )


def _protection(thing: str) -> Field:
    name, spellings = f"{thing} of protection", f"{thing} of prot|{thing} protection|{thing}"
    return Field(name.replace(" ", "_"), name, values.protection, "{:+}".format, spellings, "+1")


SKILL_SPELLINGS = {
    "pick_pockets": "pick pocket|pickpocketing",
    "open_locks": "open lock|pick locks",
    "find_remove_traps": "find traps|find and remove traps|remove traps|FT|FART",
    "move_silently": "move silent",
    "hide_in_shadows": "hide shadows|HiS",
    "detect_noise": "hear noise|HN",
    "climb_walls": "climb wall|climb",
    "read_languages": "read language",
}

_ROWS = (
    _choice("kind", lambda: [*keyed("bestiary"), *keyed("creature-names")], str),
    _choice("race", lambda: keyed("race-heights"), str, column="Race"),
    _either("female", "female", "male"),
    Field("classes", "", _read_classes, class_list, example="F3/T3", column="Class"),
    _choice("zero_level", lambda: [True], lambda _: "0-level"),
    Field("hd", "HD", values.hit_dice, str, "hit dice|hit die", "4+1", column="HD"),
    Field(
        "hp",
        "hp",
        values.hit_points,
        spellings="hps|hit points|hit point|hit pts|hits|htk|max hp|hp max|max hit points|"
        "maximum hit points|total hp|hp total|total hit points",
        example="9",
        column="hp",
    ),
    Field("ac", "AC", values.armor_class, str, "armor class|armour class", "5", column="AC"),
    Field(
        "natural_ac",
        "natural AC",
        values.armor_class,
        spellings="natural armor class|natural armour class",
        example="7",
    ),
    Field("head_ac", "head AC", values.armor_class, example="6"),
    Field(
        "thac0",
        "THAC0",
        whole(-80, 30),
        spellings="THACO|THAC\u00d8|base THAC0|base THACO|THAC0 base|THACO base",
        example="17",
        column="THAC0",
    ),
    Field("save", "save", whole(1, 20), spellings="saves|saving throw", example="12"),
    Field(
        "saves.petrification",
        "petrification",
        whole(1, 20),
        spellings="save vs petrification|petrify|petrifaction|petr|pet/poly|petr/poly",
        example="12",
    ),
    Field(
        "saves.paralyzation",
        "paralyzation",
        whole(1, 20),
        spellings="save vs paralyzation|paralysation|paralysis|paralyze|PPDM|PPD|para/poison/death",
        example="13",
    ),
    Field("shock", "shock", whole(1, 100), spellings="system shock|sys shock|SS", example="80"),
    Field("size", "SZ", values.size, spellings="size", example="M"),
    Field("height_ft", "height", values.height, feet_and_inches, "ht|hgt", "5 ft 10"),
    _score("strength", "stg", values.strength, column="Str"),
    _score("dexterity", "dx", column="Dex"),
    _score("constitution", "const", column="Con"),
    _score("intelligence", "intel", values.intelligence),
    _score("wisdom", "wisd"),
    _score("charisma", "chr"),
    Field("armor", "", _gear("armor"), _armor_piece, column="Armor"),
    _either("shield", "shield", "no shield"),
    Field("shield_plus", "shield", values.plus, "{:+}".format),
    _either("helmet", "helmet", "no helmet"),
    Field(
        "bracers_ac",
        "bracers of defense",
        values.bracers,
        "AC {}".format,
        spellings="bracers|bracers of defence|bracers of def|brac",
        example="AC 6",
    ),
    _protection("ring"),
    _protection("cloak"),
    Field("weapons", "", _gear("weapons"), _weapon_piece),
    Field(
        "proficiencies",
        "proficiencies",
        _read_proficiencies,
        lambda all_: ", ".join(all_) or "none",
    ),
    *(Field(f"slots.{feat}", f"{feat} slots", whole(1, MOST_SLOTS), example="2") for feat in FEATS),
    *(
        Field(
            f"skills.{skill}",
            letters,
            whole(0, 200),
            spellings=f"{spoken(skill)}|{SKILL_SPELLINGS[skill]}",
            example="45",
        )
        for skill, letters in SKILLS.items()
    ),
    _either("undead", "undead", "not undead"),
    _either("humanoid", "humanoid", "not humanoid"),
)
FIELDS = {field.key: field for field in _ROWS}
# These labels may stand after their numbers, as in `4 HD`.
MAY_FOLLOW = {"hd", "hp", "ac", "thac0", "saves.petrification", "saves.paralyzation"}
MAY_FOLLOW |= {"strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"}


def labels() -> dict[str, Field]:
    """Every spelling of a label that a number or a size follows."""
    return {
        spelling: field
        for field in _ROWS
        if field.label and field.example
        for spelling in (field.label, *field.spellings.split("|"))
        if spelling
    }
