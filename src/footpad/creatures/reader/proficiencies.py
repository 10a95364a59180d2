"""A list of proficiencies. Any may be listed; three of them change a ruling."""

import re

from footpad.creatures.reader.facts import Fact
from footpad.errors import FootpadError, nearest
from footpad.text import fold, quoted

# Each that matters, by the start of its name.
_ACROBATICS = {"jump": "jumping", "tumbl": "tumbling", "tightrope": "tightrope walking"}
_LONGEST = 40


def read_proficiencies(lists: list[Fact]) -> tuple[str, ...] | None:
    """The last typed list, or all the pasted ones together. A heading with no list says nothing."""
    typed = [fact for fact in lists if fact.typed]
    text = re.sub(r"\([^()]{0,60}\)", "", ",".join(fact.value for fact in typed[-1:] or lists))
    names: list[str] = []
    for item in re.split(r"[,\n\t|]", text.lower()):
        name = " ".join(re.findall(r"[^\W\d_]+(?:[-'/][^\W\d_]+)*", item[:_LONGEST]))
        feats = [feat for start, feat in _ACROBATICS.items() if start in fold(item)]
        if (
            typed
            and not feats
            and (meant := nearest(name, [*_ACROBATICS.values(), "tightrope"], 0.8))
        ):
            raise FootpadError(f'Unknown proficiency {quoted(name)}. Did you mean "{meant}"?')
        names += feats or [name]
    if not any(names):
        return None
    return tuple(name for name in dict.fromkeys(names) if name not in ("", "none", "nil"))
