"""How a stat line or a block says which weapons can hurt a creature."""

import re

from footpad.creatures.stated import ANY_WEAPON, WEAPONS_NEEDED, Facts
from footpad.reading.certainty import ParsedFacts

_MAGIC = r"(?:magic(?:al)?|enchanted)"
_BETTER = r"(?: or (?:better|greater|higher|more))?"
_PLUS = rf"(?:at least )?\+ ?\d{{1,2}}{_BETTER}(?: {_MAGIC})?"
_METAL = r"(?:silver(?:ed)?|(?:cold[- ](?:wrought |forged )?)?iron)"
_ONE_KIND = rf"(?:an? )?(?:{_PLUS}|{_METAL}|{_MAGIC})"
_KINDS = rf"{_ONE_KIND}(?:(?: weapons?)?(?:,? (?:or|and) |, |/){_ONE_KIND}){{0,4}}"
_OF_A_PLUS = rf"(?:of )?{_PLUS}(?: enchantment)?{_BETTER}"
_WEAPONS = rf"(?:{_KINDS} weapons?(?: {_OF_A_PLUS})?{_BETTER}|weapons? {_OF_A_PLUS})"
_HURT = "(?:hit|harmed|struck|hurt|damaged|wounded|injured|affected)"
_HURTS = "(?:hit|harm|strike|hurt|damage|wound|injure|affect)s?(?: (?:it|them|him|her))?"
_NORMAL_WEAPONS = r"(?:all )?(?:normal|ordinary|mundane|non-? ?magic(?:al)?) weapons?"

_NEEDS_A_WEAPON = (
    rf"(?:can )?(?:only (?:be )?{_HURT}|(?:be )?{_HURT} only) (?:by|with) (?:{_WEAPONS}|{_KINDS})",
    rf"only {_WEAPONS} (?:can |will |may )?{_HURTS}",
    rf"(?:needs?|requires?|takes) {_WEAPONS}(?: to (?:be )?{_HURT})?",
    rf"{_WEAPONS}(?: (?:is |are )?(?:needed|required))? to (?:(?:be )?{_HURT}|{_HURTS})",
    rf"{_WEAPONS} (?:is |are )?(?:needed|required)",
    rf"{_KINDS} (?:(?:needed|required) to (?:be )?{_HURT}|to be {_HURT})",
    rf"(?:{_METAL},? or )?\+\d or better to {_HURT}",
    rf"(?:immune|immunity|invulnerable|impervious) to {_NORMAL_WEAPONS}",
    rf"(?:(?:cannot be|can't be|not|never) |un){_HURT} by {_NORMAL_WEAPONS}",
    rf"{_NORMAL_WEAPONS} (?:(?:cannot|can't|do not) {_HURTS}|have no effect|do no damage)",
)
_EDGED = "(?:edged|slashing|cutting|bladed|type S)"
_POINTED = "(?:piercing|pointed|type P)"
_AND = "(?: weapons)?(?: and | or | & |/)"
_NOT_BLUNT = rf"(?:{_EDGED}{_AND}{_POINTED}|{_POINTED}{_AND}{_EDGED}|sharp|non-blunt) weapons"
_HALF = "(?:half|1/2) damage"
_TAKES_HALF = (
    rf"(?:takes? )?(?:only )?{_HALF} (?:from {_NOT_BLUNT}|unless blunt)",
    rf"{_NOT_BLUNT} (?:do|inflict|cause) (?:only )?{_HALF}",
)
_DEFENSE = re.compile(
    r"(?i)(?<![\w+])(?:"
    rf"(?P<needs>{'|'.join(_NEEDS_A_WEAPON)})"
    rf"|(?P<half>{'|'.join(_TAKES_HALF)})"
    rf"|{_HURT} by (?:any weapons?|normal weapons)"
    r")\b"
)
_ABOUT_WEAPONS = re.compile(
    r"(?i)\b(?:weapons?|damage|dmg|blows?|blunt|edged|piercing|slashing|silver|iron|backstabs?)\b"
)


def _facts(match: re.Match[str]) -> Facts | None:
    if match["half"]:
        return {"half_damage_unless_blunt": True}
    needed = _weapon_needed(match["needs"].lower()) if match["needs"] else ANY_WEAPON
    return {"hit_only_by": needed} if needed in WEAPONS_NEEDED else None


def _weapon_needed(words: str) -> str:
    """Return one of `WEAPONS_NEEDED`: "iron or +2 weapons to hit" gives "cold iron or +2"."""
    choices = []
    if "silver" in words:
        choices.append("silver")
    if "iron" in words:
        choices.append("cold iron")
    plus = min(map(int, re.findall(r"\+ ?(\d+)", words)), default=1)
    if plus != 1 or not choices:
        choices.append(f"+{plus}")
    return " or ".join(choices)


def defense_at(text: str, position: int) -> ParsedFacts:
    """Parse a defense such as `hit only by silver` or `+1 or better weapon to hit`."""
    match = _DEFENSE.match(text, position)
    facts = match and _facts(match)
    return (facts, match.end()) if match and facts else None


def defenses_in(text: str) -> tuple[list[tuple[Facts, str]], list[str]]:
    """Read a block's special defenses.

    Return each that was understood, with its words, and any others that mention weapons or damage.
    """
    understood = []
    rest = text
    for match in _DEFENSE.finditer(text):
        if facts := _facts(match):
            understood.append((facts, match[0]))
            rest = rest.replace(match[0], ";")
    clauses = [clause.strip(" :=") for clause in re.split(r"[;,]|\.(?: |$)", rest)]
    return understood, [clause for clause in clauses if _ABOUT_WEAPONS.search(clause)]
