"""What a mugging knows of the attacker and of the moment."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from footpad.creatures.creature import Creature
from footpad.errors import FootpadError, whole_number
from footpad.rules.ruleset import RuleSet

MOST_ADJUSTMENT = 100


class Scene(Struct, frozen=True, cache_hash=True):
    """What the DM says of the moment. `in_reach` is None when he has not said."""

    aware: bool = False
    helpless: bool = False
    in_reach: bool | None = None
    to_hit: int = 0
    save_bonus: int = 0
    sneak: bool = False

    def __post_init__(self) -> None:
        if self.aware and self.helpless:
            raise FootpadError("The victim cannot be both aware and helpless. Choose one.")
        whole_number("--to-hit", self.to_hit, -MOST_ADJUSTMENT, MOST_ADJUSTMENT)
        whole_number("--save-bonus", self.save_bonus, -MOST_ADJUSTMENT, MOST_ADJUSTMENT)


class Attacker(Struct, frozen=True, cache_hash=True):
    """All that a rule reads of the attacker but his THAC0, so that attackers alike share work.

    The levels are 0 under a rule set that never asks for them.
    """

    classes: tuple[str, ...]
    weapons: tuple[str, ...]
    to_hit: int
    damage: int
    size: str
    height: Fraction
    can_sneak: bool
    level: int
    thief_level: int


@lru_cache(maxsize=256)
def attacker(thief: Creature, rules: RuleSet) -> Attacker:
    by_level = bool(rules.tests_used - {"shock"}) and thief.has_level
    return _one_of_a_kind(
        Attacker(
            tuple(thief.stated.classes),
            thief.stated.weapons,
            *thief.strength_adjustments,
            size=thief.size.value,
            height=thief.height.value,
            can_sneak=bool(thief.thief_level) or "move_silently" in thief.stated.skills,
            level=(thief.thief_level or thief.level) if by_level else 0,
            thief_level=thief.thief_level if by_level else 0,
        )
    )


@lru_cache(maxsize=256)
def _one_of_a_kind(found: Attacker) -> Attacker:
    """Equal attackers as one object, which a cache tells apart at a glance."""
    return found


def size_band(size: str) -> int:
    """Noah's three: small, medium and giant."""
    return 0 if size in "TS" else 1 if size == "M" else 2
