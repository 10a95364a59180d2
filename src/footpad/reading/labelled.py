"""Parsers for the text after a label in a block, or under a header in a table."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import structs

from footpad.creatures.stated import WORN_ITEMS
from footpad.reading.claims import Claim, Rank, Unclear, UnclearError, claims_from
from footpad.reading.scanning import match_at, skip
from footpad.reading.typed.pieces import Pieces, parts, typo_hint
from footpad.reading.typed.titles import title_claims
from footpad.reading.values import classes
from footpad.reading.values.defenses import defenses_in
from footpad.reading.values.numbers import read_plus
from footpad.reading.values.proficiencies import proficiencies
from footpad.reading.vocabulary import LISTS, LabelKind, Role, gear_names

_ARMS = {"weapons", "shield", "shield_plus", "helmet", "headgear"}
_WORN = _ARMS | {"armor", "bracers_ac", "ring_of_protection", "cloak_of_protection"}
_WORN |= {*WORN_ITEMS, "item_strength", "clothes", "unread"}
_NOT_HIS_CLASS = re.compile(
    rf"(?i)\b(?:{'|'.join(sorted(LISTS['not_his_class']))})(?:-\w+(?: \d+)?| [^,;/()]+)"
)

# A parser takes a value, its rank and its source text.
LabelParser = Callable[[str, Rank, str], list[Claim]]


def labelled_claims(holds: str, text: str, rank: Rank, source: str) -> list[Claim]:
    """Return the claims in a labelled value. Text that states nothing is claimed as unread."""
    text = " ".join(text.split())
    claims = READERS[holds](text, rank, source.strip()) if text else []
    if text and not claims and text.lower() not in LISTS["no"]:
        return [Claim("unread", typo_hint(text), rank, source.strip())]
    return claims


def loose_claims(text: str, rank: Rank = Rank.OTHER) -> list[Claim]:
    """Return the claims in text with no label, reading each piece whole or not at all."""
    if not any(map(str.isalnum, text)):
        return []
    # In `AC 9 or 5 (leather)`, the gear belongs to the second AC.
    text = re.sub(r"(?<=\S) or -?\d[^;\n]*", "", text)
    pieces = re.split(r"[;\n\t|]|(?<=[a-z)]{3})\. |^[ :.]+", text)
    return [claim for piece in pieces for claim in _loose_piece(piece, rank)]


@lru_cache(maxsize=2048)  # The creatures of a file repeat their pieces.
def _loose_piece(piece: str, rank: Rank) -> list[Claim]:
    found = Pieces(rank)
    if any(map(str.isalnum, piece)):
        found.read_parts(parts(re.sub(r" -\d\d?$", "", piece.strip(" -#>"))))  # `brigandine -4`
    # A noun here does not give his kind, and a bare `50'` is seldom his height.
    return [
        Claim("unread", None, rank, claim.source or claim.value.text)
        if claim.field in ("noun", "length")
        else claim
        for claim in found.claims
    ]


def defense_claims(text: str, rank: Rank) -> list[Claim]:
    """Of a creature's special defenses, only those against weapons change a ruling."""
    understood, others = defenses_in(" ".join(text.split()))
    claims = [claim for facts, words in understood for claim in claims_from(facts, rank, words)]
    why = Unclear("Footpad does not apply this defense")
    return claims + [Claim("unread", why, rank, words) for words in others]


def _name(text: str, rank: Rank, source: str) -> list[Claim]:
    return [Claim("name", text, rank, source)]


def _race(text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse a race, skipping unknown words as in `Standard half-elf`."""
    return [
        claim if claim.field == "unread" else Claim(claim.field, claim.value, rank, source)
        for claim in title_claims(text)
    ]


def _sex(text: str, rank: Rank, source: str) -> list[Claim]:
    female = {"f": True, "female": True, "m": False, "male": False}.get(text.lower())
    if female is None:
        return loose_claims(text)
    return [Claim("female", female, rank, source)]


def _class(text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse a class, as in `5th Fighter`, or a kind in its place, as in `Ogre`."""
    unread = [Claim("unread", None, rank, each) for each in _NOT_HIS_CLASS.findall(text)]
    # `(Priest of Tyr)` adds no class.
    text = re.sub(r"(?i) ?\((?:[a-z]+ [^()\d]*)?\)", "", _NOT_HIS_CLASS.sub("", text))
    found = (
        classes.level_value(text, 0) if match_at(r"\d\S{0,12}(?: (?!le?v)|$)", text, 0) else None
    )
    said = [found] if found else []
    try:
        for word in re.finditer(r"\w+", text):
            start = word.start()
            if not said or start >= said[-1][1]:
                may_be_class = start == 0 or classes.class_word_at(text, start)
                found = classes.levels(text, start) or (
                    classes.classes(text, start) if may_be_class else None
                )
                said += [found] if found else []
    except UnclearError as cause:
        return [Claim("classes", Unclear(str(cause)), rank, source)]
    claims = [Claim("classes", value, rank, source) for value, _ in said]
    has_a_class = any(value.names for value, _ in said)
    others = [c for c in _race(text, rank, source) if c.field != "classes"]
    return claims + unread + [c for c in others if c.field != "noun" or not has_a_class]


def _level(text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse a level: `3/4`, `6(4)`, or a title and a number, as in `Cutpurse (3rd)`."""
    start = skip(r"[a-z ]{3,24}\((?=\d\d?(?:st|nd|rd|th)?\))", text, 0)
    found = classes.level_value(text, start)
    if not found or (text[start].isalpha() and match_at(" [a-z]", text, found[1])):  # `one of many`
        return []
    return [Claim("classes", found[0], rank, source), *loose_claims(text[found[1] :])]


def _proficiencies(text: str, rank: Rank, source: str) -> list[Claim]:
    return claims_from(proficiencies(text), rank, source)


def _flag(field: str, text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse `yes`, a ticked box, or a description such as `great helm`, `large` or `+1`."""
    if text.lower() in LISTS["yes"] or text.lower() in LISTS["no"]:
        return [Claim(field, text.lower() in LISTS["yes"], rank, source)]
    claims = loose_claims(text, rank)
    if any(claim.field == field for claim in claims):
        return [claim for claim in claims if claim.field != "size"]
    described, plus = read_plus(text)
    said = [term for part in parts(described) for term in part.terms]
    if field not in _ARMS or any(term.role is not Role.DESCRIPTION for term in said):
        return []
    if plus < 0:
        return [Claim(field, Unclear("that may be what it takes off the AC"), rank, source)]
    magic = {"shield_plus": plus} if plus and field == "shield" else {}
    return claims_from({field: True} | magic, rank, source)


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;](?![^()]{0,200}\))", text)]


def _worn(text: str, rank: Rank, *also: str) -> list[Claim]:
    """Return the weapons and armor in a list. Anything else in it is claimed as unread."""
    return [
        claim
        if claim.field in {*_WORN, *also}
        else structs.replace(claim, field="unread", value=None)
        for claim in loose_claims(text, rank)
    ]


def _armor(text: str, rank: Rank, source: str) -> list[Claim]:
    first, *rest = re.split(r"[,;/]| and | & | with | ?\+ ?(?=[^\d ])", text, maxsplit=1)
    if armor := "none" if text.lower() in LISTS["no"] else gear_names("armor").get(first):
        return [Claim("armor", armor, rank, first), *_worn("".join(rest), rank)]
    return _worn(text, rank, "ac")


def _weapons(text: str, rank: Rank, source: str) -> list[Claim]:
    claims = []
    for item in [] if text.lower() in LISTS["no"] else _items(text):
        weapon = gear_names("weapons").get(item) if item.replace(" ", "").isalpha() else None
        claims += [Claim("weapons", (weapon,), rank, item)] if weapon else _worn(item, Rank.OTHER)
    return claims


def _gear(text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse a list of gear. A bare `chain` counts as armor only when weapons are beside it."""
    claims = [] if text.lower() in LISTS["no"] else _worn(text, rank)
    has_two_armors = len({claim.value for claim in claims if claim.field == "armor"}) > 1
    for index, claim in enumerate(claims):
        if claim.field == "armor" and claim.source.lower() in LISTS["not_always_armor"]:
            beside = claims[max(index - 1, 0) : index] + claims[index + 1 : index + 2]
            if has_two_armors or any(each.field not in _ARMS for each in beside):
                why = Unclear(f'if it is armor, write "{claim.source} armor"')
                claims[index] = structs.replace(claim, field="unread", value=why)
    return claims


READERS: dict[str, LabelParser] = {
    LabelKind.NAME: _name,
    LabelKind.RACE: _race,
    LabelKind.SEX: _sex,
    LabelKind.CLASS: _class,
    LabelKind.LEVEL: _level,
    LabelKind.PROFICIENCIES: _proficiencies,
    **{field: partial(_flag, field) for field in ("shield", "helmet", "undead", "humanoid")},
    LabelKind.ARMOR: _armor,
    LabelKind.WEAPONS: _weapons,
    LabelKind.GEAR: _gear,
}
