"""What a user said about a creature, and nothing else."""

from typing import Any

from msgspec import Struct, field, structs, to_builtins

from footpad.books.gear import with_plus
from footpad.books.thieving import SKILLS
from footpad.measures import feet_and_inches


class Stated(Struct, frozen=True, omit_defaults=True):
    """None or empty means that nothing was said. `kind` is an entry of the bestiary."""

    name: str | None = None
    kind: str | None = None
    race: str | None = None
    classes: dict[str, int] = {}
    zero_level: bool | None = None
    hd: str | None = None
    hp: int | None = None
    ac: int | None = None
    natural_ac: int | None = None
    head_ac: int | None = None
    thac0: int | None = None
    save: int | None = None
    saves: dict[str, int] = {}
    shock: int | None = None
    size: str | None = None
    height_ft: float | None = None
    strength: str | None = field(default=None, name="str")
    dexterity: int | None = field(default=None, name="dex")
    constitution: int | None = field(default=None, name="con")
    intelligence: int | None = field(default=None, name="int")
    wisdom: int | None = field(default=None, name="wis")
    charisma: int | None = field(default=None, name="cha")
    armor: str | None = None
    shield: bool | None = None
    shield_plus: int | None = None
    helmet: bool | None = None
    bracers_ac: int | None = None
    ring_of_protection: int | None = None
    cloak_of_protection: int | None = None
    weapons: tuple[str, ...] = ()
    proficiencies: tuple[str, ...] | None = None
    skills: dict[str, int] = {}
    undead: bool | None = None
    humanoid: bool | None = None

    def as_dict(self) -> dict[str, Any]:
        """The stated facts, under their JSON names."""
        facts: dict[str, Any] = to_builtins(self)
        return facts


def given(stated: Stated) -> dict[str, Any]:
    """The stated facts, under their Python names."""
    return {
        key: value
        for key, value in structs.asdict(stated).items()
        if value is not None and (value or key not in ("classes", "saves", "skills", "weapons"))
    }


_LETTERS = {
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
_LABELS = {
    "hd": "HD ",
    "hp": "hp ",
    "ac": "AC ",
    "natural_ac": "natural AC ",
    "head_ac": "head AC ",
    "thac0": "THAC0 ",
    "save": "save ",
    "shock": "shock ",
    "size": "SZ ",
    "strength": "Str ",
    "dexterity": "Dex ",
    "constitution": "Con ",
    "intelligence": "Int ",
    "wisdom": "Wis ",
    "charisma": "Cha ",
    "bracers_ac": "bracers of defense AC ",
}


def class_list(classes: dict[str, int]) -> str:
    return "/".join(f"{_LETTERS.get(name, name + ' ')}{level}" for name, level in classes.items())


def pieces(stated: Stated) -> dict[str, str]:
    """Each stated fact but the name, as it is written in a stat line."""
    facts = given(stated)
    facts.pop("name", None)
    facts.pop("shield_plus", None)
    return {key: _piece(stated, key, value) for key, value in facts.items()}


def _piece(stated: Stated, key: str, value: Any) -> str:
    match key:
        case "classes":
            return class_list(value)
        case "zero_level":
            return "0-level"
        case "height_ft":
            return f"height {feet_and_inches(value)}"
        case "saves":
            return "; ".join(f"{against} {number}" for against, number in value.items())
        case "skills":
            return "; ".join(f"{SKILLS[skill]} {score}" for skill, score in value.items())
        case "armor":
            return "no armor" if value == "none" else str(value)
        case "shield" | "helmet" if not value:
            return f"no {key}"
        case "shield":
            return with_plus(key, stated.shield_plus or 0)
        case "helmet" | "undead" | "humanoid":
            return key if value else f"not {key}"
        case "ring_of_protection" | "cloak_of_protection":
            return f"{key.replace('_', ' ')} {value:+}"
        case "weapons":  # A bare "chain" is the armor.
            return "; ".join(f"weapon {w}" if w.startswith("chain") else w for w in value)
        case "proficiencies":
            return f"proficiencies {', '.join(value) or 'none'}"
    return f"{_LABELS.get(key, '')}{value}"


def stat_line(stated: Stated, *, named: bool = True) -> str:
    """One line that reads back as the same facts."""
    line = "; ".join(pieces(stated).values())
    if not (named and stated.name):
        return line
    return f'"{stated.name.replace(chr(34), chr(34) * 2)}": {line}'
