"""A list of proficiencies. Any may be listed; three of them change a ruling."""

import re

from footpad.common.text import fold, is_slip
from footpad.creatures.stated import MAX_SLOTS, Facts

# Each that matters, by the start of its name.
_ACROBATICS = {"jump": "jumping", "tumbl": "tumbling", "tightrope": "tightrope walking"}
_NO_NAME = r"$|none$|nil$|slots?\b"
_MAX_LENGTH = 40


def _feats_in(item: str) -> list[str]:
    return [feat for start, feat in _ACROBATICS.items() if start in fold(item)]


def proficiencies(text: str) -> Facts:
    """What a list states. One with no name in it states nothing, unless it says `none`."""
    names: list[str] = []
    for item in re.sub(r"\([^()]{0,60}\)", "", text.lower()).split(","):
        words = re.findall(r"[^\W\d_]+(?:[-'/][^\W\d_]+)*", item[:_MAX_LENGTH])
        names += _feats_in(item) or [" ".join(words)]
    listed = tuple(name for name in dict.fromkeys(names) if not re.match(_NO_NAME, name))
    return {"proficiencies": listed} | slots(text) if listed or {"none", "nil"} & {*names} else {}


def slots(text: str) -> Facts:
    """The slots spent on each feat in a list: `tumbling (2 slots)`, `jumping x2`."""
    found: Facts = {}
    for item in re.split(r"[,\n]| and ", text.lower()):
        feats = _feats_in(item)
        count = re.search(r"\b(\d\d?)[ -]?slots?\b|\b(?:x ?|slots?:? )(\d\d?)\b", item, re.ASCII)
        if count and len(feats) == 1 and 1 < (spent := int(count[1] or count[2])) <= MAX_SLOTS:
            found[f"slots.{feats[0]}"] = spent
    return found


def feat_meant(name: str) -> str | None:
    """The acrobatic proficiency of which this is a misspelling."""
    first = name.partition(" ")[0]
    return next((f for f in _ACROBATICS.values() if is_slip(first, f.partition(" ")[0])), None)
