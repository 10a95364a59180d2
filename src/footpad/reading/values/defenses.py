"""How a stat line or a block says which weapons can hurt a creature."""

import re

from footpad.creatures.stated import ANY_WEAPON, WEAPONS_NEEDED
from footpad.reading.claims import ParsedFacts

_KIND = (
    r"(?:\+ ?\d{1,2}|silver(?:ed)?|(?:cold[- ](?:wrought |forged )?)?iron|magic(?:al)?|enchanted)"
)
_BETTER = r"(?: or (?:better|greater|higher|more))?"
_ONE_KIND = rf"(?:an? )?{_KIND}{_BETTER}"
_KINDS = rf"{_ONE_KIND}(?:(?: weapons?)?(?:,? (?:or|and) |, |/| ){_ONE_KIND}){{0,4}}"
_WEAPONS = rf"{_KINDS} weapons?{_BETTER}"
_HURT = "(?:hit|harmed|struck|hurt|damaged|wounded)"
_FORMS = (
    rf"(?:can )?(?:only (?:be )?{_HURT}|(?:be )?{_HURT} only) (?:by|with) (?:{_WEAPONS}|{_KINDS})",
    rf"(?:needs?|requires?) {_WEAPONS}(?: to (?:be )?{_HURT})?",
    rf"{_WEAPONS}(?: (?:is |are )?(?:needed|required))? to (?:be )?{_HURT}",
    rf"{_KINDS} (?:(?:needed|required) to (?:be )?{_HURT}|to be {_HURT})",
    rf"\+\d or better to {_HURT}",
    r"immune to (?:normal|non-? ?magic(?:al)?) weapons",
    rf"{_HURT} by (?:any weapons?|normal weapons)",
)
WEAPON_NEEDED = re.compile(rf"(?i)(?<![\w+])(?:{'|'.join(_FORMS)})\b")


def weapon_needed(match: re.Match[str] | None) -> ParsedFacts:
    """Return the fact that a match of `WEAPON_NEEDED` states, and where it ends."""
    if not match:
        return None
    words = match[0].lower()
    if "silver" in words or "iron" in words:
        needed = "silver" if "silver" in words else "cold iron"
    elif plus := re.search(r"\+ ?(\d+)", words):
        needed = f"+{int(plus[1])}"
    else:
        needed = ANY_WEAPON if re.search("by (any|normal)", words) else "+1"
    return ({"hit_only_by": needed}, match.end()) if needed in WEAPONS_NEEDED else None
