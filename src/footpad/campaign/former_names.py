"""The names that saved creatures used to have.

A bookmark or a plan file may still use one. It then gets a question, and never another creature.
"""

from collections.abc import Callable

from msgspec import Struct

from footpad.campaign.cast_file import NameKey, name_key
from footpad.creatures.bestiary import kind_spellings
from footpad.text import normalize

MAX_FORMER_NAMES = 1000  # Past this, the earliest are forgotten.


class FormerName(Struct, frozen=True):
    """A name that was changed to `became`. If it was removed instead, he had this `line`."""

    name: str
    became: str = ""
    line: str = ""


def is_in_the_bestiary(name: str) -> bool:
    key = normalize(name)
    return any(key == normalize(spelling) for spelling in kind_spellings())


class FormerNames:
    """The two tables of a cast file, `renamed` and `removed`."""

    def __init__(self, renamed: dict[str, str], removed: dict[str, str]) -> None:
        every = [FormerName(name, became=new) for name, new in renamed.items()]
        every += [FormerName(name, line=line) for name, line in removed.items()]
        self._by_key: dict[NameKey, FormerName] = {name_key(each.name): each for each in every}

    def tables(self) -> dict[str, dict[str, str]]:
        latest = list(self._by_key.values())[-MAX_FORMER_NAMES:]
        return {
            "renamed": {each.name: each.became for each in latest if each.became},
            "removed": {each.name: each.line for each in latest if not each.became},
        }

    def find(self, name: str) -> FormerName | None:
        """Find a former name, by the same loose spelling that once found the creature."""
        if not self._by_key:
            return None
        key = name_key(name)
        alike = (each for other, each in self._by_key.items() if other[0] == key[0])
        found = self._by_key.get(key) or next(alike, None)
        # A word of the bestiary goes back to the bestiary.
        return found if found and not is_in_the_bestiary(name) else None

    def last_of(self, former: FormerName, is_in_use: Callable[[str], object]) -> FormerName:
        """Follow a creature through any later renamings, and perhaps a removal."""
        seen = {former}
        while former.became and not is_in_use(former.became):
            later = self._by_key.get(name_key(former.became))
            if not later or later in seen:
                break
            former = later
            seen.add(later)
        return former

    def add(self, former: FormerName) -> None:
        self._by_key[name_key(former.name)] = former

    def add_missing(self, other: "FormerNames") -> None:
        self._by_key = other._by_key | self._by_key

    def free(self, name: str, *, is_the_same_creature: bool) -> None:
        """Forget a name that is in use again.

        If it is now another creature's, the names that led to it lead on to what became of it.
        """
        key = name_key(name)
        freed = self._by_key.pop(key, None)
        if not freed or is_the_same_creature:
            return
        for earlier in list(self._by_key.values()):
            if earlier.became and name_key(earlier.became) == key:
                self.add(FormerName(earlier.name, freed.became, freed.line))
