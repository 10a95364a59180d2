"""The parts of a thief's skill scores."""

from footpad.books.table import keyed
from footpad.common.text import spoken
from footpad.dice.steps import Modifiers, modifiers

LOWEST, MAX_SCORE = 1, 95
UNSKILLED_CLIMB = 40  # Player's Handbook, Table 65.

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
    return spoken(skill).replace("find ", "find/").title().replace(" In ", " in ")


def armor_part(skill: str, column: str) -> int:
    return int(keyed("thief-skills-armor")[column][skill])


def has_race_row(race: str) -> bool:
    """The Player's Handbook has no half-orcs, who are taken to have no adjustments."""
    return race in keyed("thief-skills-race")


def book_parts(skill: str, race: str, dexterity: int, column: str) -> Modifiers:
    # The Dexterity table runs from 9 to 19; a score beyond it takes the nearest row.
    nimble = int(keyed("thief-skills-dexterity")[str(min(max(dexterity, 9), 19))][skill])
    if column not in ("no_armor", "leather"):
        nimble = min(nimble, 0)  # Complete Thief's Handbook: bonuses are lost, penalties stay.
    return modifiers(
        (int(keyed("thief-skills-base")[skill]["base_percent"]), "base"),
        (int(keyed("thief-skills-race")[race][skill]) if has_race_row(race) else 0, race),
        (nimble, f"Dex {dexterity}"),
        (armor_part(skill, column), spoken(column)),
    )


def points_earned(thief_level: int) -> int:
    """Player's Handbook, chapter 3: 60 at the first level, and 30 at each after it."""
    return 30 + 30 * thief_level


def score(parts: Modifiers) -> int:
    return min(max(int(sum(part.value for part in parts)), LOWEST), MAX_SCORE)


def parts_text(parts: Modifiers) -> str:
    return ", ".join(f"{int(part.value):+} {part.reason}" for part in parts).lstrip("+") or "0 base"
