"""What each column of a table holds, by its header and by the headers around it."""

import re
from functools import lru_cache

from msgspec import Struct, structs

from footpad.creatures.stated import FIELDS
from footpad.reading.rows.grids import Row
from footpad.reading.values.numbers import labels
from footpad.reading.vocabulary.lexicon import plain_text
from footpad.text import fold

# Beside the keys of `FIELDS`, a column may hold these.
NAME = "name"
FREE = "free"  # What the creature is, as a phrase, a stat line or a block.
PIECES = "pieces"  # Any pieces of a stat line, among remarks.
GEAR = "gear"  # Belongings, of which only arms and armor count.
LEVELS = "levels"
PERCENTILE = "percentile"  # The 76 of Strength 18/76.
REAR_AC = "rear_ac"

FLAGS = ("helmet", "shield", "undead", "humanoid")
EXPORTED = {key: field.column for key, field in FIELDS.items() if field.column}
EXPORT_HEADERS = ["Name", *EXPORTED.values(), "Other"]

_HEADERS = {
    spelling: field
    for field, spellings in {
        NAME: "name charactername character npcname npc pc creature creaturename monster "
        "monstername who fullname charname pcname names npcs pcs characters monsters creatures",
        FREE: "stats statline statblock kind bestiary",
        PIECES: "other",
        GEAR: "gear equipment items inventory possessions magicitems",
        "kind": "type",
        "race": "race species",
        "female": "sex gender",
        "classes": "class classes classlevel classandlevel classlevels classlvl profession "
        "raceclass raceandclass classrace",
        LEVELS: "level levels lvl lv lev experiencelevel",
        "ac": "final",
        "armor": "armor armour armorworn armortype armourworn armourtype",
        "weapons": "weapon weapons mainweapon",
        "proficiencies": "proficiencies proficiency nonweaponproficiencies nonweaponprofs nwp "
        "nwps profs",
        "helmet": "helm",
        PERCENTILE: "exceptional percentile",
    }.items()
    for spelling in spellings.split()
}
_HEADERS |= {flag: flag for flag in FLAGS}
_HEADERS |= {fold(spelling): key for spelling, key in labels().items()}

# Words that say which of several values a column holds, each with its rank.
_CURRENT = dict.fromkeys(("cur", "curr", "current", "now", "left", "remaining", "final"), 0)
_PLAIN = dict.fromkeys(("score", "value", "front", "normal"), 1)
_MOST = dict.fromkeys(("max", "maximum", "total", "full"), 2)
_RANKS = _CURRENT | _PLAIN | _MOST
_REAR = {"rear", "back", "behind"}
_PERCENT = {"%", "pct", "percent", "percentile", "exceptional", "ex", "exc"}
_QUALIFIERS = {*_RANKS, *_REAR, *_PERCENT}
_NOT_THE_STAT = {"temp", "temporary", "lost", "adj", "mod", "bonus", "shieldless", "surprised"}
# Under these, a column such as AC or Name tells of the ability or the weapon, not of its owner.
_OWNERS = ("strength", "dexterity", "constitution", "weapons")
_SAVE = re.compile(r"^(?:sav|ppd|para|pois|death|rsw|rod|wand|bw|br|spell|petr|poly)")
_COINS = ("cp", "sp", "ep", "gp")
_LONGEST_HEADER = 60


class Column(Struct, frozen=True):
    """`field` is None if it is of no use. Of two with one field, the lower `rank` is used.

    One that `has_shares` gives its percentages as 0.45, and so 100% as 1.
    """

    header: str
    field: str | None = None
    rank: int = 1
    has_shares: bool = False


@lru_cache(maxsize=4096)
def meaning(header: str) -> Column:
    if len(header) > _LONGEST_HEADER:
        return Column(header)
    text = plain_text(header).lower()
    words = set(re.findall(r"[a-z]+|%", text))
    bare = re.sub(r"[(\[].*|^sav(?:e|es|ing throws?)\b(?: vs?\b)?(?=.*[a-z])", "", text)
    kept = [word for word in re.findall(r"\w+", bare) if word not in _QUALIFIERS]
    field = _HEADERS.get(fold(text)) or _HEADERS.get(fold("".join(kept)))
    if not field and kept[1:] and kept[-1] in "123":  # Class 1, Class 2
        field = _HEADERS.get("".join(kept[:-1]))
        field = field if field in ("classes", LEVELS, "weapons") else None
    if not field or words & _NOT_THE_STAT:
        return Column(header)
    if field == "strength" and words & _PERCENT:
        return Column(header, PERCENTILE)
    if field == "ac" and words & _REAR and not words & {"front", "normal"}:
        return Column(header, REAR_AC)
    ranks = [_RANKS[word] for word in words & _RANKS.keys()]
    if field == "ac" and "total" in words:
        ranks = [0]
    return Column(header, field, min(ranks, default=1 if bare == text else 2))


def _under(group: str, label: str) -> Column:
    """A label below the heading of a group: Cur below HP, or Str below Abilities."""
    if not group or not label or fold(group) == fold(label):
        return meaning(label or group)
    if (both := meaning(f"{group} {label}")).field:
        return both
    owner = meaning(group).field
    if owner in _OWNERS:
        is_its_name = owner == "weapons" and meaning(label).field == NAME
        is_its_own = meaning(label).field == "shock"
        if not is_its_own:
            return Column(f"{group} {label}", "weapons" if is_its_name else None)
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
        if _is_a_qualifier(label) and not meaning(group).field:  # HP, Max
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
    skills = sum(str(each.field).startswith("skills.") for each in beside)
    saves = sum(bool(_SAVE.match(fold(each))) for each in (group, *(c.header for c in beside)))
    if key == "ft":
        return column if skills else Column(column.header)
    save = "saves.petrification" if key in ("pp", "pet", "poly") else "saves.paralyzation"
    if saves > skills and all(each.field != save for each in columns.values()):
        return structs.replace(column, field=save)
    is_a_coin = not skills and any(fold(each.header) in _COINS for each in beside)
    return Column(column.header) if is_a_coin else column


def chosen(columns: dict[int, Column]) -> dict[int, Column]:
    """Of the columns for one field, only the best are used. But Max HP can fill a blank HP."""
    best: dict[str | None, int] = {}
    for column in columns.values():
        best[column.field] = min(best.get(column.field, column.rank), column.rank)
    columns = {
        index: column
        if column.rank == best[column.field] or column.field == "hp"
        else Column(column.header)
        for index, column in columns.items()
    }
    names = [index for index, column in columns.items() if column.field == NAME]
    name = min(names, key=lambda index: "name" not in fold(columns[index].header), default=None)
    for index in names:  # Beside "Name", a "Monster" column says what it is.
        if index != name:
            is_a_kind = fold(columns[index].header).startswith(("monster", "creature"))
            columns[index] = Column(columns[index].header, FREE if is_a_kind else None)
    return columns
