"""Parsers for the text after a label in a block, or under a header in a table."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from msgspec import structs

from footpad.creatures.stated import WORN_ITEMS
from footpad.reading.certainty import Rank, Unclear, UnclearError
from footpad.reading.claims import (
    Claim,
    ClassLevels,
    Clothes,
    Fact,
    ItemStrength,
    Length,
    Noun,
    Unread,
    Unusable,
    claims_from,
    unread,
)
from footpad.reading.scanning import match_at, skip
from footpad.reading.typed.pieces import Pieces, parts, typo_hint
from footpad.reading.typed.titles import title_claims
from footpad.reading.values import classes
from footpad.reading.values.defenses import defenses_in
from footpad.reading.values.numbers import read_plus
from footpad.reading.values.proficiencies import proficiencies
from footpad.reading.vocabulary import LISTS, LabelKind, Role, gear_names

_ARMS = {"weapons", "shield", "shield_plus", "helmet", "headgear"}
_PROTECTION = {"armor", "bracers_ac", "ring_of_protection", "cloak_of_protection"}
_WORN = {*_ARMS, *_PROTECTION, *WORN_ITEMS, ItemStrength, Clothes, Unread}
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
        return [unread(source.strip(), rank, typo_hint(text))]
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
    return [_without_guessing(claim) for claim in found.claims]


def _without_guessing(claim: Claim) -> Claim:
    """A noun with no label does not give his kind, and a bare `50'` is seldom his height."""
    if isinstance(claim, Noun):
        return unread(claim.value.text, claim.rank)
    if claim.topic is Length:
        return unread(claim.source, claim.rank)
    return claim


def defense_claims(text: str, rank: Rank) -> list[Claim]:
    """Of a creature's special defenses, only those against weapons change a ruling."""
    understood, others = defenses_in(" ".join(text.split()))
    claims = [claim for facts, words in understood for claim in claims_from(facts, rank, words)]
    why = Unclear("Footpad does not apply this defense")
    return claims + [unread(words, rank, why) for words in others]


def _name(text: str, rank: Rank, source: str) -> list[Claim]:
    return [Fact(text, rank, source, field="name")]


def _race(text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse a race, skipping unknown words as in `Standard half-elf`."""
    return [
        claim if claim.topic is Unread else structs.replace(claim, rank=rank, source=source)
        for claim in title_claims(text)
    ]


def _sex(text: str, rank: Rank, source: str) -> list[Claim]:
    female = {"f": True, "female": True, "m": False, "male": False}.get(text.lower())
    if female is None:
        return loose_claims(text)
    return [Fact(female, rank, source, field="female")]


def _class(text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse a class, as in `5th Fighter`, or a kind in its place, as in `Ogre`."""
    not_his = [unread(words, rank) for words in _NOT_HIS_CLASS.findall(text)]
    # `(Priest of Tyr)` adds no class.
    text = re.sub(r"(?i) ?\((?:[a-z]+ [^()\d]*)?\)", "", _NOT_HIS_CLASS.sub("", text))
    try:
        found = list(_classes_in(text))
    except UnclearError as cause:
        return [Unusable(Unclear(str(cause)), rank, source, about="classes")]
    others = [claim for claim in _race(text, rank, source) if claim.topic != "classes"]
    if any(value.names for value in found):
        others = [claim for claim in others if claim.topic is not Noun]
    return [*(ClassLevels(value, rank, source) for value in found), *not_his, *others]


def _classes_in(text: str) -> Iterator[classes.Classes]:
    """Yield each run of classes or levels: `5th Fighter` gives a level, and then a class."""
    end = 0
    opens_with_a_level = match_at(r"\d\S{0,12}(?: (?!le?v)|$)", text, 0)
    found = classes.level_value(text, 0) if opens_with_a_level else None
    if found:
        value, end = found
        yield value
    for word in re.finditer(r"\w+", text):
        start = word.start()
        if start < end:
            continue
        found = classes.levels(text, start)
        if not found and (start == 0 or classes.class_word_at(text, start)):
            found = classes.classes(text, start)
        if found:
            value, end = found
            yield value


def _level(text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse a level: `3/4`, `6(4)`, or a title and a number, as in `Cutpurse (3rd)`."""
    start = skip(r"[a-z ]{3,24}\((?=\d\d?(?:st|nd|rd|th)?\))", text, 0)
    found = classes.level_value(text, start)
    if not found or (text[start].isalpha() and match_at(" [a-z]", text, found[1])):  # `one of many`
        return []
    return [ClassLevels(found[0], rank, source), *loose_claims(text[found[1] :])]


def _proficiencies(text: str, rank: Rank, source: str) -> list[Claim]:
    return claims_from(proficiencies(text), rank, source)


def _flag(field: str, text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse `yes`, a ticked box, or a description such as `great helm`, `large` or `+1`."""
    if text.lower() in LISTS["yes"] or text.lower() in LISTS["no"]:
        return [Fact(text.lower() in LISTS["yes"], rank, source, field)]
    claims = loose_claims(text, rank)
    if any(claim.topic == field for claim in claims):
        return [claim for claim in claims if claim.topic != "size"]
    described, plus = read_plus(text)
    terms = [term for part in parts(described) for term in part.terms]
    if field not in _ARMS or any(term.role is not Role.DESCRIPTION for term in terms):
        return []
    if plus < 0:
        return [Unusable(Unclear("that may be what it takes off the AC"), rank, source, field)]
    magic = {"shield_plus": plus} if plus and field == "shield" else {}
    return claims_from({field: True} | magic, rank, source)


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;](?![^()]{0,200}\))", text)]


def _worn(text: str, rank: Rank, *also: str) -> list[Claim]:
    """Return the weapons and armor in a list. Anything else in it is claimed as unread."""
    topics = {*_WORN, *also}
    return [
        claim if claim.topic in topics else unread(claim.source, claim.rank)
        for claim in loose_claims(text, rank)
    ]


def _armor(text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse an armor and what goes with it: `chain and shield`."""
    first, *rest = re.split(r"[,;/]| and | & | with | ?\+ ?(?=[^\d ])", text, maxsplit=1)
    armor = "none" if text.lower() in LISTS["no"] else gear_names("armor").get(first)
    if armor:
        return [Fact(armor, rank, first, field="armor"), *_worn("".join(rest), rank)]
    return _worn(text, rank, "ac")


def _weapons(text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse a list of weapons: `club, dagger +1`."""
    if text.lower() in LISTS["no"]:
        return []
    claims: list[Claim] = []
    for item in _items(text):
        weapon = gear_names("weapons").get(item) if item.replace(" ", "").isalpha() else None
        if weapon:
            claims.append(Fact((weapon,), rank, item, field="weapons"))
        else:
            claims += _worn(item, Rank.OTHER)
    return claims


def _gear(text: str, rank: Rank, source: str) -> list[Claim]:
    """Parse a list of gear. A bare `chain` counts as armor only when weapons are beside it."""
    if text.lower() in LISTS["no"]:
        return []
    claims = _worn(text, rank)
    has_two_armors = len({claim.value for claim in claims if claim.topic == "armor"}) > 1
    for index, claim in enumerate(claims):
        if claim.topic != "armor" or claim.source.lower() not in LISTS["not_always_armor"]:
            continue
        beside = claims[max(index - 1, 0) : index] + claims[index + 1 : index + 2]
        if has_two_armors or any(each.topic not in _ARMS for each in beside):
            why = Unclear(f'if it is armor, write "{claim.source} armor"')
            claims[index] = unread(claim.source, claim.rank, why)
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
