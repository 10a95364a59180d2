"""A list of proficiencies. Any may be listed; three of them change a ruling."""

import re

from footpad.creatures.stated import MAX_SLOTS, PROFICIENCY_SCORES, Facts
from footpad.text import is_typo, normalize

# Each that matters, by the start of its name.
_ACROBATICS = {"jump": "jumping", "tumbl": "tumbling", "tightrope": "tightrope walking"}
_NO_NAME = r"$|none$|nil$|slots?\b"
_SLOTS = re.compile(r"\b(\d\d?)[ -]?slots?\b|\b(?:x ?|slots?:? )(\d\d?)\b", re.ASCII)
_MAX_LENGTH = 40


def _feats_in(item: str) -> list[str]:
    return [feat for start, feat in _ACROBATICS.items() if start in normalize(item)]


def proficiencies(text: str) -> Facts:
    """Return the facts in a list of proficiencies. An empty list must say `none`."""
    names: list[str] = []
    for item in re.sub(r"\([^()]{0,60}\)", "", text.lower()).split(","):
        words = re.findall(r"[^\W\d_]+(?:[-'/][^\W\d_]+)*", item[:_MAX_LENGTH])
        names += _feats_in(item) or [" ".join(words)]
    listed = tuple(name for name in dict.fromkeys(names) if not re.match(_NO_NAME, name))
    if not (listed or {"none", "nil"} & {*names}):
        return {}
    return {"proficiencies": listed} | feat_numbers(text)


def feat_numbers(text: str) -> Facts:
    """Return the slots and the score of each feat in a list: `jumping x2, tumbling 16`."""
    found: Facts = {}
    for item in re.split(r"[,\n](?![^()]{0,30}\))| and ", text.lower()):
        feats = _feats_in(item)
        if len(feats) != 1:
            continue
        count = _SLOTS.search(item)
        if count and 1 < (spent := int(count[1] or count[2])) <= MAX_SLOTS:
            found[f"slots.{feats[0]}"] = spent
        # A signed number is an adjustment, and a percentage is some other book's skill.
        numbers = re.findall(r"(?<![-+\d])[0-9]{1,9}(?![\d%])", _SLOTS.sub("", item))
        scores = [int(number) for number in numbers if int(number) in PROFICIENCY_SCORES]
        if len(scores) == 1:
            found[f"proficiency_scores.{feats[0]}"] = scores[0]
    return found


def feat_meant(name: str) -> str | None:
    """The acrobatic proficiency of which this is a misspelling."""
    first = name.partition(" ")[0]
    return next((f for f in _ACROBATICS.values() if is_typo(first, f.partition(" ")[0])), None)
