"""The parts of a thief's skill scores."""

from footpad.books.acrobatics import heavier_than_leather
from footpad.books.table import keyed
from footpad.dice.steps import Modifiers, modifiers
from footpad.text import in_words

LIMITS = (1, 95)  # Of a score, after all adjustments: Complete Thief's Handbook, chapter 5.
# Player's Handbook, Table 65, and Dungeon Master Guide, Table 83.
ANYONE = {"climb_walls": 40, "detect_noise": 15}
# Player's Handbook, Table 33.
BARD = {"climb_walls": 50, "detect_noise": 20, "pick_pockets": 10, "read_languages": 5}
# Complete Bard's Handbook, Table 9: a bard's own adjustments for ring or chain mail.
BARD_IN_MAIL = {"climb_walls": -25, "detect_noise": -10, "pick_pockets": -25}
# Player's Handbook, Table 66.
SURFACES = {"rope": 55, "handholds": 40, "tree": 40, "sloping": 25}
SURFACES |= {"rough": 0, "smooth": 0, "very smooth": 0, "wet": -25, "icy": -40}
# Player's Handbook, Table 18. A ranger's scores run from 0 to 99.
RANGER, RANGER_LIMITS = ("hide_in_shadows", "move_silently"), (0, 99)
# Player's Handbook, chapter 3. A ranger can sneak and hide only in these, too.
THIEF_ARMORS = ("none", "leather", "padded", "studded leather", "elven chain")

# Each skill and its abbreviation on a sheet.
SKILLS = {
    "pick_pockets": "PP",
    "open_locks": "OL",
    "find_remove_traps": "FRT",
    "move_silently": "MS",
    "hide_in_shadows": "HS",
    "detect_noise": "DN",
    "climb_walls": "CW",
    "read_languages": "RL",
}
# Complete Thief's Handbook, chapter 3.
KITS = (
    *("acrobat", "adventurer", "assassin", "bandit", "beggar", "bounty hunter", "buccaneer"),
    *("burglar", "cutpurse", "fence", "investigator", "scout", "smuggler", "spy", "swashbuckler"),
    *("swindler", "thug", "troubleshooter"),
)


def skill_title(skill: str) -> str:
    return in_words(skill).replace("find remove", "find/remove").title().replace(" In ", " in ")


def armor_part(skill: str, column: str) -> int:
    return int(keyed("thief-skills-armor")[column][skill])


def has_race_row(race: str) -> bool:
    """Whether Table 27 has this race. Half-orcs are missing, and get no adjustments."""
    return race in keyed("thief-skills-race")


def _race_part(skill: str, race: str) -> tuple[int, str]:
    return int(keyed("thief-skills-race")[race][skill]) if has_race_row(race) else 0, race


def _dexterity_part(skill: str, dexterity: int, *, keeps_bonus: bool) -> tuple[int, str]:
    """Complete Thief's Handbook: in heavy armor a bonus is lost, and a penalty stays."""
    # The table runs from 9 to 19. A score beyond it takes the nearest row.
    row = min(max(dexterity, 9), 19)
    adjustment = int(keyed("thief-skills-dexterity")[str(row)][skill])
    if not keeps_bonus:
        adjustment = min(adjustment, 0)
    return adjustment, f"Dex {dexterity}"


def thief_parts(skill: str, race: str, dexterity: int, column: str) -> Modifiers:
    """Return the parts of a thief's score: Player's Handbook, Tables 26 to 28."""
    return modifiers(
        (int(keyed("thief-skills-base")[skill]["base_percent"]), "base"),
        _race_part(skill, race),
        _dexterity_part(skill, dexterity, keeps_bonus=not heavier_than_leather(column)),
        (armor_part(skill, column), in_words(column)),
    )


def bard_parts(skill: str, race: str, dexterity: int, column: str) -> Modifiers:
    """Return the parts of a bard's score, which is adjusted as a thief's is, except in mail."""
    for_armor = armor_part(skill, column)
    if column == "ring_or_chain":
        for_armor = BARD_IN_MAIL.get(skill, 0)
    return modifiers(
        (BARD[skill], "for a bard"),
        _race_part(skill, race),
        _dexterity_part(skill, dexterity, keeps_bonus=not heavier_than_leather(column)),
        (for_armor, in_words(column)),
    )


def ranger_parts(skill: str, level: int, race: str, dexterity: int, column: str) -> Modifiers:
    """Return the parts of a ranger's score. His Dexterity counts in studded leather too."""
    rows = keyed("ranger-skills")
    base = int(rows[str(min(level, len(rows)))][skill])
    keeps_bonus = column == "studded_or_padded" or not heavier_than_leather(column)
    return modifiers(
        (base, f"for a ranger of level {level}"),
        _race_part(skill, race),
        _dexterity_part(skill, dexterity, keeps_bonus=keeps_bonus),
        (armor_part(skill, column), in_words(column)),
    )


def untrained_parts(skill: str, race: str, armor: str) -> Modifiers:
    """Return the parts of a non-thief's score.

    Dexterity never counts, and armor only for a climb.
    """
    burden = int(keyed("climbing-armor")[armor]["percent"]) if skill == "climb_walls" else 0
    return modifiers((ANYONE[skill], "for anyone"), _race_part(skill, race), (burden, armor))


def kit_part(skill: str, kit: str | None) -> int:
    return int(keyed("thief-skills-kit").get(kit or "", {}).get(skill, 0))


def points_earned(thief_level: int) -> int:
    """Player's Handbook, chapter 3: 60 at the first level, and 30 at each after it."""
    return 30 + 30 * thief_level


def thief_share(level: int) -> int:
    """The points that a thief has on each skill if he spreads them evenly."""
    return points_earned(level) // len(SKILLS)


def bard_share(level: int) -> int:
    """Player's Handbook, chapter 3: a bard has 20 points, and 15 at each later level."""
    return (5 + 15 * level) // len(BARD)


def parts_text(parts: Modifiers) -> str:
    return ", ".join(f"{int(part.value):+} {part.reason}" for part in parts).lstrip("+") or "0 base"
