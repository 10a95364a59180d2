"""Every setting of a rule set: its type, its limits, its meaning and its default.

Validation, the JSON Schema, the starter file and the page's controls are all made from this.
The defaults are the Complete Thief's Handbook's rule.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from footpad.books import acrobatics

Bonus = Annotated[int, Meta(ge=-30, le=30)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Rate = Annotated[float, Meta(ge=0, le=100)]
SignedRate = Annotated[float, Meta(ge=-100, le=100)]
Off = Literal["none"]
# Each knock-out test has a section of settings here, and its roll in `actions/knockout.py`.
TestName = Literal["save", "shock", "stun", "chance", "constitution", "threshold"]
TESTS: tuple[str, ...] = get_args(TestName)
Unit = Literal["rounds", "combat rounds", "minutes", "turns", "hours"]


def _about(text: str, *, needs_damage: bool = False) -> Meta:
    """Describe a setting. One that `needs_damage` has no effect under a rule with no damage."""
    return Meta(description=text, extra={"needs_damage": needs_damage})


class SettingsSection(Struct, frozen=True):
    def borrows(self) -> tuple[str, ...]:
        """The settings of other sections that this one reads whenever it is in use."""
        return ()


class Requires(SettingsSection, frozen=True):
    thief: Annotated[bool, _about("The attacker must have thief levels.")] = True
    weapon: Annotated[Literal["blunt", "melee"], _about("The melee weapons that will do.")] = (
        "blunt"
    )
    unaware: Annotated[bool, _about("The victim must be unaware or helpless.")] = True
    humanoid: Annotated[bool, _about("The victim must be humanoid.")] = True
    living: Annotated[bool, _about("The victim must not be undead.")] = True
    bare_head: Annotated[bool, _about("A helmet forbids the attempt.")] = False
    small_needs_reach: Annotated[
        bool, _about("A size T or S attacker needs a perch against size H or G.")
    ] = False
    max_height_ratio: Annotated[
        Annotated[float, Meta(ge=0.1, le=100)] | Off,
        _about("The most times the attacker's height that the victim may be."),
    ] = 2
    max_sizes_larger: Annotated[
        Annotated[int, Meta(ge=0, le=5)] | Off,
        _about("The most sizes that the victim may be above the attacker."),
    ] = "none"
    max_size: Annotated[Literal["T", "S", "M", "L", "H", "G"], _about("The largest victim.")] = "G"
    max_level: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | Off, _about("The highest level of victim.")
    ] = "none"


class SneakSettings(SettingsSection, frozen=True):
    failure: Annotated[
        Literal["surprise", "heard"],
        _about("Someone who does not move silently is heard, or may still surprise the victim."),
    ] = "surprise"


class SkillSettings(SettingsSection, frozen=True):
    kits: Annotated[
        bool, _about("A thief's kit adjusts the skills, by the Handbook's Table 4.")
    ] = False


class Attack(SettingsSection, frozen=True, cache_hash=True):
    bonus: Annotated[Bonus, _about("Added to the attack roll for striking from behind.")] = 4
    called_shot: Annotated[Bonus, _about("Added to the attack roll for aiming at the head.")] = 0
    surprise: Annotated[Bonus, _about("Added to the attack roll for surprise.")] = 0
    armor_class: Annotated[
        Literal["head", "rear", "normal"], _about("Which of the victim's ACs is attacked.")
    ] = "head"
    natural_armor: Annotated[bool, _about("A monster's skin protects its bare head.")] = True
    strength: Annotated[bool, _about("Strength adjusts the attack roll.")] = True
    weapon_plus: Annotated[bool, _about("The weapon's plus adjusts the attack roll.")] = True


class Damage(SettingsSection, frozen=True):
    dice: Annotated[str, _about('What a hit does: "none", "weapon", or dice such as "1d3".')] = (
        "none"
    )
    strength: Annotated[bool, _about("Strength adjusts the damage.", needs_damage=True)] = True
    weapon_plus: Annotated[
        bool, _about("The weapon's plus adjusts the damage.", needs_damage=True)
    ] = True
    backstab: Annotated[
        bool,
        _about("The tests and the duration count a backstab's damage.", needs_damage=True),
    ] = False
    lasting_percent: Annotated[
        Percent, _about("How much of the damage lasts; the rest is temporary.", needs_damage=True)
    ] = 100
    death_at: Annotated[
        int,
        Meta(ge=-100, le=0),
        _about(
            "The hit points at which a victim dies. Between 0 and this, he is dying.",
            needs_damage=True,
        ),
    ] = 0

    @property
    def is_temporary(self) -> bool:
        return self.dice != "none" and self.lasting_percent < 100


class Knockout(SettingsSection, frozen=True):
    tests: Annotated[
        tuple[TestName, ...],
        Meta(max_length=len(TESTS)),
        _about("The tests after a hit, in order. A knock-out needs the attacker to win them all."),
    ] = ("save",)
    natural_20: Annotated[bool, _about("An attack roll of 20 knocks out with no test.")] = False


class SaveSettings(SettingsSection, frozen=True):
    against: Annotated[
        Literal["petrification", "paralyzation", "wand", "breath", "spell"],
        _about("The victim's saving throw."),
    ] = "petrification"
    bonus: Annotated[Bonus, _about("Added to the victim's saving throw.")] = 0
    level_gap: Annotated[
        Literal["both", "victim", "attacker", "none"],
        _about("Who can gain from the difference in their levels."),
    ] = "both"
    per_point: Annotated[
        Rate, _about("Taken off the saving throw for each point of damage.", needs_damage=True)
    ] = 0
    naturals: Annotated[bool, _about("A natural 20 always saves, and a 1 always fails.")] = False


class Shock(SettingsSection, frozen=True):
    per_point: Annotated[
        Rate, _about("Taken off system shock for each point of damage.", needs_damage=True)
    ] = 10
    size_factor: Annotated[
        float,
        Meta(ge=1, le=10),
        _about(
            "Multiplies the loss per point for each size band that the victim is smaller.",
            needs_damage=True,
        ),
    ] = 2
    counts: Annotated[
        Literal["total", "dice"],
        _about("The damage that counts: all, or the weapon's dice alone.", needs_damage=True),
    ] = "total"
    tie: Annotated[
        Literal["fails", "passes"],
        _about("What happens when a system shock roll equals its target."),
    ] = "fails"


class Stun(SettingsSection, frozen=True):
    dice: Annotated[
        str, _about('"weapon", or dice. After the multiplier, they must reach the hit points left.')
    ] = "weapon"
    multiplier_bonus: Annotated[
        int, Meta(ge=0, le=20), _about("Added to the backstab multiplier for that roll.")
    ] = 0

    def borrows(self) -> tuple[str, ...]:
        return "damage.strength", "damage.weapon_plus"


class ChanceSettings(SettingsSection, frozen=True):
    base: Annotated[Percent, _about("The attacker's chance before level and damage.")] = 0
    per_point: Annotated[
        Rate, _about("Added to the chance for each point of damage.", needs_damage=True)
    ] = 5
    per_level: Annotated[Rate, _about("Added to the chance for each of the attacker's levels.")] = 0
    per_victim_level: Annotated[
        Rate, _about("Taken off the chance for each of the victim's levels.")
    ] = 0
    backstab: Annotated[bool, _about("Multiply the part for level by the backstab multiplier.")] = (
        False
    )
    at_most: Annotated[Percent, _about("The highest that the chance can be.")] = 100


class Constitution(SettingsSection, frozen=True):
    bonus: Annotated[Bonus, _about("Added to the victim's Constitution for the check.")] = 0
    per_point: Annotated[
        Rate, _about("Taken off that Constitution for each point of damage.", needs_damage=True)
    ] = 0


class Threshold(SettingsSection, frozen=True):
    percent: Annotated[
        int,
        Meta(ge=0, le=1000),
        _about("The victim drops if the damage is at least this percentage.", needs_damage=True),
    ] = 50
    of: Annotated[
        Literal["hit points", "constitution"],
        _about("What the threshold is a percentage of.", needs_damage=True),
    ] = "hit points"


class DurationSettings(SettingsSection, frozen=True):
    dice: Annotated[str, _about('How long a knock-out lasts: dice such as "2d8".')] = "2d8"
    unit: Annotated[Unit, _about("The unit of that time.")] = "rounds"
    failed_shock_unit: Annotated[
        Literal[Unit, Off], _about("A different unit to use after a failed system shock roll.")
    ] = "none"
    per_level: Annotated[
        int, Meta(ge=0, le=100), _about("Added to that time for each of the attacker's levels.")
    ] = 0
    per_point: Annotated[
        SignedRate, _about("Added to that time for each point of damage.", needs_damage=True)
    ] = 0
    per_constitution: Annotated[
        SignedRate, _about("Added to that time for each point of the victim's Constitution.")
    ] = 0

    def borrows(self) -> tuple[str, ...]:
        return () if self.failed_shock_unit == "none" else ("shock.tie",)


class VaultSettings(SettingsSection, frozen=True):
    armor_penalty: Annotated[
        Literal["check", "feet"], _about("What the pole vault row of Table 37 is taken from.")
    ] = "check"


class ClimbSettings(SettingsSection, frozen=True):
    first_failure: Annotated[
        Literal["stuck", "falls"],
        _about("A climber who fails the first check cannot start, or falls from part of the way."),
    ] = "stuck"


class Settings(Struct, frozen=True, cache_hash=True):
    requires: Requires
    sneak: SneakSettings
    attack: Attack
    damage: Damage
    knockout: Knockout
    save: SaveSettings
    shock: Shock
    stun: Stun
    chance: ChanceSettings
    constitution: Constitution
    threshold: Threshold
    duration: DurationSettings
    vault: VaultSettings
    climb: ClimbSettings
    skills: SkillSettings

    @property
    def can_knock_out(self) -> bool:
        """Whether a knock-out is possible, by the tests, a natural 20 or temporary damage."""
        return bool(self.knockout.tests) or self.knockout.natural_20 or self.damage.is_temporary


SECTIONS: dict[str, Any] = Settings.__annotations__
CellValue = Annotated[float, Meta(ge=-100, le=100)]
CheckCell = Annotated[int, Meta(ge=-100, le=100)]


@cache
def types() -> dict[str, Any]:
    """Each setting's type, by its dotted name."""
    return {
        f"{section}.{name}": kind
        for section, struct in SECTIONS.items()
        for name, kind in struct.__annotations__.items()
    }


@cache
def cell_types() -> dict[str, Any]:
    """The cells of Table 37, which are settings too: `acrobatics.COLUMN.ROW`."""
    return {
        f"acrobatics.{column}.{row}": CellValue if row in acrobatics.JUMP_ROWS else CheckCell
        for column in acrobatics.columns()
        for row in acrobatics.rows()
    }


def meaning(key: str) -> str:
    return str(types()[key].__metadata__[-1].description)


def needs_damage(key: str) -> bool:
    return bool(types()[key].__metadata__[-1].extra["needs_damage"])


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    """Convert dotted names to nested tables."""
    tables: dict[str, Any] = {}
    for key, value in values.items():
        *path, name = key.split(".")
        table = tables
        for part in path:
            table = table.setdefault(part, {})
        table[name] = value
    return tables


def build(values: Mapping[str, Any]) -> Settings:
    """Settings from values that have been checked."""
    tables = nested(values)
    return Settings(**{name: struct(**tables.get(name, {})) for name, struct in SECTIONS.items()})


def value_of(settings: Settings, key: str) -> Any:
    section, name = key.split(".")
    return getattr(getattr(settings, section), name)


@lru_cache(maxsize=1024)
def exact(number: float) -> Fraction:
    """Return a setting as the exact decimal that was written, so that 0.1 is one tenth."""
    return Fraction(str(number))
