"""What each column of a table holds, by its header and by the headers around it."""

import re
from functools import lru_cache

from msgspec import Struct, structs

from footpad.creatures.stated import AMBIGUOUS_SAVES
from footpad.reading.claims import Rank
from footpad.reading.rows.grids import GridRow
from footpad.reading.scanning import plain_text
from footpad.reading.vocabulary import LISTS, LabelKind, headers, meanings
from footpad.text import normalize

FLAGS = ("helmet", "shield", "undead", "humanoid")
_RANKS = {word: Rank[rank.upper()] for word, rank in meanings("header_ranks").items()}
_REAR, _PERCENT = set(LISTS["rear"]), set(LISTS["percent"])
_QUALIFIERS = {*_RANKS, *_REAR, *_PERCENT}
# Under these groups, a column such as AC or Name describes the ability or weapon.
_OWNERS = ("strength", "dexterity", "constitution", LabelKind.WEAPONS)
_SAVE = re.compile(r"^(?:sav|ppd|para|pois|death|rsw|rod|wand|bw|br|spell|petr|poly)")
# These headers are saving throws only among other saving throws.
_SHORT_SAVES = dict.fromkeys(("pp", "pet", "poly"), "petrification")
_SHORT_SAVES |= dict.fromkeys(("death", "poison", "para"), "paralyzation")
_SHORT_SAVES |= {"bw": "breath", "sp": "spell"}
_NUMBERED = (LabelKind.CLASS, LabelKind.LEVEL, LabelKind.WEAPONS)
_MAX_HEADER_LENGTH = 60


class Column(Struct, frozen=True):
    """A column. `holds` is its field or `LabelKind`, or None if the column is not used.

    If it `has_shares`, it gives percentages as fractions, such as 0.45.
    """

    header: str
    holds: str | None = None
    rank: Rank = Rank.LABELLED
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
        return Column(header, LabelKind.PERCENTILE)
    if label.holds == "ac" and words & _REAR and not words & {"front", "normal"}:
        return Column(header, LabelKind.REAR_AC)
    ranks = [_RANKS[word] for word in words & _RANKS.keys()]
    if label.rank is not Rank.LABELLED or not (ranks or bare != text):
        return Column(header, label.holds, label.rank)
    return Column(header, label.holds, max(ranks, default=Rank.OTHER))  # As in `HP (rolled)`.


def _under(group: str, label: str) -> Column:
    """Return the column for a label under a group's heading, such as Cur under HP."""
    if not group or not label or normalize(group) == normalize(label):
        return meaning(label or group)
    if (both := meaning(f"{group} {label}")).holds:
        return both
    owner = meaning(group).holds
    if owner in _OWNERS:
        is_its_name = owner == LabelKind.WEAPONS and meaning(label).holds == LabelKind.NAME
        is_its_own = meaning(label).holds == "shock"
        if not is_its_own:
            return Column(f"{group} {label}", LabelKind.WEAPONS if is_its_name else None)
    return meaning(label)


def _is_a_qualifier(label: str) -> bool:
    words = re.findall(r"[a-z]+|%", label.lower())
    return bool(words) and all(word in _QUALIFIERS for word in words)


def columns_of(upper: GridRow, lower: GridRow) -> dict[int, Column]:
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
    """Decide a header such as PP (a skill, a save or coins) from the columns beside it."""
    column = columns[index]
    key = normalize(label)
    is_ambiguous = column.holds in AMBIGUOUS_SAVES
    if not is_ambiguous and key not in ("ft", *_SHORT_SAVES):
        return column
    beside = [columns[each] for each in (index - 1, index + 1) if each in columns]
    skills = sum(str(each.holds).startswith("skills.") for each in beside)
    saves = sum(bool(_SAVE.match(normalize(each))) for each in (group, *(c.header for c in beside)))
    if is_ambiguous:
        return column if saves or key.startswith("save") else Column(column.header)
    if key == "ft":
        return column if skills else Column(column.header)
    if key in ("bw", "sp") and {"bw", "sp"} <= {normalize(c.header) for c in (column, *beside)}:
        saves, skills = 1, 0  # Side by side, these are breath weapon and spell.
    save = f"saves.{_SHORT_SAVES[key]}"
    if saves > skills and all(each.holds != save for each in columns.values()):
        return structs.replace(column, holds=save)
    is_a_coin = not skills and any(normalize(each.header) in LISTS["coins"] for each in beside)
    return Column(column.header) if is_a_coin else column


def with_one_name(columns: dict[int, Column]) -> dict[int, Column]:
    names = [index for index, column in columns.items() if column.holds == LabelKind.NAME]
    name = max(
        names, key=lambda i: (columns[i].rank, "name" in normalize(columns[i].header)), default=0
    )
    for index in names:  # Beside "Name", a "Monster" column says what it is.
        if index != name:
            is_a_kind = normalize(columns[index].header).startswith(("monster", "creature"))
            columns[index] = Column(
                columns[index].header, LabelKind.CREATURE if is_a_kind else None
            )
    return columns
