"""What each column of a table holds, by its header and by the headers around it."""

import re
from functools import lru_cache

from msgspec import Struct, structs

from footpad.creatures.stated import AMBIGUOUS_SAVES
from footpad.reading.certainty import Rank
from footpad.reading.rows.grids import GridRow
from footpad.reading.scanning import plain_text
from footpad.reading.vocabulary import LISTS, Label, LabelKind, headers, meanings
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
    """Return what a header names: "Max HP" gives the hit points, with a lower rank."""
    if len(header) > _MAX_HEADER_LENGTH:
        return Column(header)
    text = plain_text(header).lower()
    words = set(re.findall(r"[a-z]+|%", text))
    # Take off a remark in brackets, or the opening of "Save vs. Spell".
    bare = re.sub(r"[(\[].*|^sav(?:e|es|ing throws?)\b(?: vs?\b)?(?=.*[a-z])", "", text)
    label = headers().get(text) or _label_without_qualifiers(bare)
    if not label or words.intersection(LISTS["not_the_stat"]):
        return Column(header)
    if label.holds == "strength" and words & _PERCENT:
        return Column(header, LabelKind.PERCENTILE)
    if label.holds == "ac" and words & _REAR and not words & {"front", "normal"}:
        return Column(header, LabelKind.REAR_AC)
    return Column(header, label.holds, _rank(label, words, has_a_remark=bare != text))


def _label_without_qualifiers(text: str) -> Label | None:
    words = [word for word in re.findall(r"\w+", text) if word not in _QUALIFIERS]
    label = headers().get("".join(words))
    if label or len(words) < 2 or words[-1] not in "123":
        return label
    numbered = headers().get("".join(words[:-1]))  # Class 1, Class 2
    return numbered if numbered and numbered.holds in _NUMBERED else None


def _rank(label: Label, words: set[str], *, has_a_remark: bool) -> Rank:
    if label.rank is not Rank.LABELLED:
        return label.rank
    ranks = [_RANKS[word] for word in words & _RANKS.keys()]
    if ranks:
        return max(ranks)
    return Rank.OTHER if has_a_remark else Rank.LABELLED  # As in `HP (rolled)`.


def _under(group: str, label: str) -> Column:
    """Return the column for a label under a group's heading, such as Cur under HP."""
    if not group or not label or normalize(group) == normalize(label):
        return meaning(label or group)
    both = meaning(f"{group} {label}")
    if both.holds:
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


def _text_at(row: GridRow, index: int) -> str:
    cell = row.get(index)
    return cell if isinstance(cell, str) else ""


def columns_of(upper: GridRow, lower: GridRow) -> dict[int, Column]:
    """The columns under a header. If it has only one row, `upper` is empty."""
    columns: dict[int, Column] = {}
    groups: dict[int, tuple[str, str]] = {}
    group = before = ""
    for index in sorted(upper.keys() | lower.keys()):
        above, label = _text_at(upper, index), _text_at(lower, index)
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
    unused = Column(column.header)
    key = normalize(label)
    beside = [columns[each] for each in (index - 1, index + 1) if each in columns]

    if column.holds in AMBIGUOUS_SAVES:
        is_a_save = key.startswith("save") or _count_saves(group, beside)
        return column if is_a_save else unused
    if key == "ft":  # Find traps, or feet.
        return column if _count_skills(beside) else unused
    if key not in _SHORT_SAVES:
        return column

    save = f"saves.{_SHORT_SAVES[key]}"
    is_taken = any(each.holds == save for each in columns.values())
    headers_here = {normalize(each.header) for each in (column, *beside)}
    # Side by side, BW and SP are breath weapon and spell.
    is_in_a_pair = key in ("bw", "sp") and {"bw", "sp"} <= headers_here
    if not is_taken and (is_in_a_pair or _count_saves(group, beside) > _count_skills(beside)):
        return structs.replace(column, holds=save)
    is_beside_coins = any(normalize(each.header) in LISTS["coins"] for each in beside)
    return unused if is_beside_coins and not _count_skills(beside) else column


def _count_skills(columns: list[Column]) -> int:
    return sum(str(column.holds).startswith("skills.") for column in columns)


def _count_saves(group: str, columns: list[Column]) -> int:
    texts = [group, *(column.header for column in columns)]
    return sum(bool(_SAVE.match(normalize(text))) for text in texts)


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
