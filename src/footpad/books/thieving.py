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
# Player's Handbook, Table 66.
SURFACES = {"rope": 55, "handholds": 40, "tree": 40, "sloping": 25}
SURFACES |= {"rough": 0, "smooth": 0, "very smooth": 0, "wet": -25, "icy": -40}
# Player's Handbook, Table 18. A ranger's scores run from 0 to 99.
RANGER, RANGER_LIMITS = ("hide_in_shadows", "move_silently"), (0, 99)
# Player's Handbook, chapter 3.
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


def thief_base(skill: str) -> tuple[int, str]:
    return int(keyed("thief-skills-base")[skill]["base_percent"]), "base"


def ranger_base(skill: str, level: int) -> tuple[int, str]:
    rows = keyed("ranger-skills")
    return int(rows[str(min(level, len(rows)))][skill]), f"for a ranger of level {level}"


def trained_parts(
    skill: str, base: tuple[int, str], race: str, dexterity: int, column: str
) -> Modifiers:
    # The Dexterity table runs from 9 to 19; a score beyond it takes the nearest row.
    nimble = int(keyed("thief-skills-dexterity")[str(min(max(dexterity, 9), 19))][skill])
    if heavier_than_leather(column):
        nimble = min(nimble, 0)  # Complete Thief's Handbook: bonuses are lost, penalties stay.
    return modifiers(
        base,
        _race_part(skill, race),
        (nimble, f"Dex {dexterity}"),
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
