"""A creature's thief skills, each as the parts that add up to its score."""

from footpad.books import thieving
from footpad.creatures.creature import Creature
from footpad.dice.steps import Modifier, Modifiers, modifiers, total_of


def is_untrained(who: Creature) -> bool:
    return not who.thief_level and "bard" not in who.class_names


def walks_silently(who: Creature, skill: str) -> bool:
    """Dungeon Master Guide, appendix 3: boots of elvenkind are silent 95% of the time at worst."""
    return skill == "move_silently" and bool(who.stated.boots_of_elvenkind)


def is_a_ranger_skill(who: Creature, skill: str) -> bool:
    return "ranger" in who.class_names and not who.thief_level and skill in thieving.RANGER


def _is_cloaked(who: Creature, skill: str) -> bool:
    return skill == "hide_in_shadows" and bool(who.stated.cloak_of_elvenkind)


def _has_own_score(who: Creature, skill: str) -> bool:
    by_class = who.thief_level or skill in (thieving.ANYONE if is_untrained(who) else thieving.BARD)
    return bool(by_class) or skill in who.stated.skills or is_a_ranger_skill(who, skill)


def is_too_heavily_armored(who: Creature, skill: str) -> bool:
    """Player's Handbook, chapter 3: a ranger cannot sneak or hide in heavy armor."""
    if not is_a_ranger_skill(who, skill):
        return False
    return who.defense.armor.value.name not in thieving.THIEF_ARMORS


def has_score(who: Creature, skill: str) -> bool:
    if walks_silently(who, skill) or _is_cloaked(who, skill):
        return True
    return _has_own_score(who, skill) and not is_too_heavily_armored(who, skill)


def book_parts(who: Creature, skill: str) -> Modifiers:
    """Return the parts of a skill's score by the book. A class that lacks it uses a thief's."""
    race = who.race.value
    if is_untrained(who) and skill in thieving.ANYONE:
        return thieving.untrained_parts(skill, race, who.defense.armor.value.name)
    dexterity, column = who.dexterity.value, who.defense.column
    if is_a_ranger_skill(who, skill):
        return thieving.ranger_parts(skill, who.stated.classes["ranger"], race, dexterity, column)
    if "bard" in who.class_names and not who.thief_level and skill in thieving.BARD:
        return thieving.bard_parts(skill, race, dexterity, column)
    return thieving.thief_parts(skill, race, dexterity, column)


def sheet_parts(who: Creature, skill: str) -> Modifiers:
    return who.moved.get(skill) or (Modifier(who.stated.skills[skill], "on the sheet"),)


def kit_part(who: Creature, skill: str) -> int:
    """Return the kit's adjustment from the optional Table 4. A stated score already includes it."""
    counts = who.thief_level and skill not in who.stated.skills and not walks_silently(who, skill)
    return thieving.kit_part(skill, who.stated.kit) if counts else 0


def has_spread_points(who: Creature) -> bool:
    """Whether his skill points are taken to be spread evenly.

    They are, unless the user says `no points` or is spending them by hand.
    """
    stated = who.stated
    if stated.typical_skills is not None:
        return stated.typical_skills
    return stated.points.keys() <= stated.skills.keys()


def even_share(who: Creature, skill: str) -> int:
    if who.thief_level:
        return thieving.thief_share(who.thief_level)
    bard_level = who.stated.classes.get("bard")
    return thieving.bard_share(bard_level) if bard_level and skill in thieving.BARD else 0


def skill_parts(who: Creature, skill: str, *, kits: bool) -> Modifiers:
    if walks_silently(who, skill):
        return (Modifier(95, "in boots of elvenkind"),)
    if not _has_own_score(who, skill):
        return ()
    points = modifiers((who.stated.points.get(skill, 0), "points"))
    if skill in who.stated.skills:
        return sheet_parts(who, skill) + points
    share = even_share(who, skill) if has_spread_points(who) else 0
    kit = kit_part(who, skill) if kits else 0
    more = modifiers((kit, f"{who.stated.kit} kit"), (share, "typical points"))
    return book_parts(who, skill) + more + points


def within_limits(who: Creature, skill: str, total: int) -> int:
    least, most = thieving.RANGER_LIMITS if is_a_ranger_skill(who, skill) else thieving.LIMITS
    return min(max(total, least), most)


def adjustments(
    who: Creature, skill: str, parts: Modifiers, changes: Modifiers = (), *, in_nature: bool = False
) -> Modifiers:
    """Return what takes a skill from its `parts` to the number that is rolled against.

    That is the `changes` for the occasion, then a ranger's halving, the limits, and a cloak.
    """
    if walks_silently(who, skill):
        return ()
    found = changes if _has_own_score(who, skill) else ()

    def bring_to(score: int, reason: str) -> Modifiers:
        return found + modifiers((score - total(), reason))

    def total() -> int:
        return int(total_of(parts + found))

    if is_a_ranger_skill(who, skill) and not in_nature:  # Player's Handbook, chapter 3.
        found = bring_to(total() // 2, "for half, outside natural surroundings")
    if _has_own_score(who, skill):
        held = within_limits(who, skill, total())
        found = bring_to(held, f"for the limit of {held}")
    if _is_cloaked(who, skill):  # Dungeon Master Guide, appendix 3.
        found = bring_to(max(total(), 95 if in_nature else 90), "for a cloak of elvenkind")
    return found


def skill_score(who: Creature, skill: str, parts: Modifiers, *, in_nature: bool = False) -> int:
    return int(total_of(parts + adjustments(who, skill, parts, in_nature=in_nature)))
