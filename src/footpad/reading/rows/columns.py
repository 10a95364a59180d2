"""What each column of a table holds, by its header and by the headers around it."""

import re
from functools import lru_cache

from msgspec import Struct, structs

from footpad.reading.claims import Rank
from footpad.reading.rows.grids import Row
from footpad.reading.scanning import plain_text
from footpad.reading.vocabulary import LISTS, Holds, headers, meanings
from footpad.text import fold

FLAGS = ("helmet", "shield", "undead", "humanoid")
_RANKS = {word: Rank[rank.upper()] for word, rank in meanings("header_ranks").items()}
_REAR, _PERCENT = set(LISTS["rear"]), set(LISTS["percent"])
_QUALIFIERS = {*_RANKS, *_REAR, *_PERCENT}
# Under these, a column such as AC or Name tells of the ability or the weapon, not of its owner.
_OWNERS = ("strength", "dexterity", "constitution", Holds.WEAPONS)
_SAVE = re.compile(r"^(?:sav|ppd|para|pois|death|rsw|rod|wand|bw|br|spell|petr|poly)")
_NUMBERED = (Holds.CLASS, Holds.LEVEL, Holds.WEAPONS)
_MAX_HEADER_LENGTH = 60


class Column(Struct, frozen=True):
    """It `holds` what a label does, or None if it is of no use.

    One that `has_shares` gives its percentages as 0.45, and so 100% as 1.
    """

    header: str
    holds: str | None = None
    rank: Rank = Rank.PLAIN
    has_shares: bool = False


@lru_cache(maxsize=4096)
def meaning(header: str) -> Column:
    if len(header) > _MAX_HEADER_LENGTH:
        return Column(header)
    text = plain_text(header).lower()
    words = set(re.findall(r"[a-z]+|%", text))
    bare = re.sub(r"[(\[].*|^sav(?:e|es|ing throws?)\b(?: vs?\b)?(?=.*[a-z])", "", text)
    kept = [word for word in re.findall(r"\w+", bare) if word not in _QUALIFIERS]
    label = headers().get(text) or headers().get("".join(kept))
    if not label and kept[1:] and kept[-1] in "123":  # Class 1, Class 2
        label = headers().get("".join(kept[:-1]))
        label = label if label and label.holds in _NUMBERED else None
    if not label or words.intersection(LISTS["not_the_stat"]):
        return Column(header)
    if label.holds == "strength" and words & _PERCENT:
        return Column(header, Holds.PERCENTILE)
    if label.holds == "ac" and words & _REAR and not words & {"front", "normal"}:
        return Column(header, Holds.REAR_AC)
    ranks = [_RANKS[word] for word in words & _RANKS.keys()]
    if label.rank is not Rank.PLAIN or not (ranks or bare != text):
        return Column(header, label.holds, label.rank)
    return Column(header, label.holds, max(ranks, default=Rank.OTHER))  # As in `HP (rolled)`.


def _under(group: str, label: str) -> Column:
    """A label below the heading of a group: Cur below HP, or Str below Abilities."""
    if not group or not label or fold(group) == fold(label):
        return meaning(label or group)
    if (both := meaning(f"{group} {label}")).holds:
        return both
    owner = meaning(group).holds
    if owner in _OWNERS:
        is_its_name = owner == Holds.WEAPONS and meaning(label).holds == Holds.NAME
        is_its_own = meaning(label).holds == "shock"
        if not is_its_own:
            return Column(f"{group} {label}", Holds.WEAPONS if is_its_name else None)
    return meaning(label)


def _is_a_qualifier(label: str) -> bool:
    words = re.findall(r"[a-z]+|%", label.lower())
    return bool(words) and all(word in _QUALIFIERS for word in words)


def columns_of(upper: Row, lower: Row) -> dict[int, Column]:
    """The columns under a header. If it has only one row, `upper` is empty."""
    columns: dict[int, Column] = {}
    groups: dict[int, tuple[str, str]] = {}
    group = before = ""
    for index in sorted(upper.keys() | lower.keys()):
        above, label = (
            cell if isinstance(cell := r.get(index), str) else "" for r in (upper, lower)
        )
        group = above or (group if index - 1 in lower else "")
        if _is_a_qualifier(label) and not meaning(group).holds:  # HP, Max
            columns[index] = _under(before, label)
        else:
            columns[index], before = _under(group, label), label or above
        groups[index] = group, label or above
    return {index: _among(columns, index, *groups[index]) for index in columns}


def _among(columns: dict[int, Column], index: int, group: str, label: str) -> Column:
    """PP is a thief skill, a saving throw or a coin. Only the columns beside it can tell."""
    column = columns[index]
    key = fold(label)
    if key not in ("pp", "ft", "pet", "poly", "death", "poison", "para"):
        return column
    beside = [columns[each] for each in (index - 1, index + 1) if each in columns]
    skills = sum(str(each.holds).startswith("skills.") for each in beside)
    saves = sum(bool(_SAVE.match(fold(each))) for each in (group, *(c.header for c in beside)))
    if key == "ft":
        return column if skills else Column(column.header)
    save = "saves.petrification" if key in ("pp", "pet", "poly") else "saves.paralyzation"
    if saves > skills and all(each.holds != save for each in columns.values()):
        return structs.replace(column, holds=save)
    is_a_coin = not skills and any(fold(each.header) in LISTS["coins"] for each in beside)
    return Column(column.header) if is_a_coin else column


def with_one_name(columns: dict[int, Column]) -> dict[int, Column]:
    names = [index for index, column in columns.items() if column.holds == Holds.NAME]
    name = max(names, key=lambda i: (columns[i].rank, "name" in fold(columns[i].header)), default=0)
    for index in names:  # Beside "Name", a "Monster" column says what it is.
        if index != name:
            is_a_kind = fold(columns[index].header).startswith(("monster", "creature"))
            columns[index] = Column(columns[index].header, Holds.CREATURE if is_a_kind else None)
    return columns
