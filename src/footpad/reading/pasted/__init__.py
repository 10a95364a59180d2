"""The parser for a pasted stat block or character sheet.

`cleaning` and `layouts` simplify the text. `entries` finds its labels, and `entry_claims` reads
their values. Text with no label is read like a typed phrase.
"""

import re

from msgspec import structs

from footpad.reading.claims import (
    Claim,
    Fields,
    Question,
    Rank,
    Unclear,
    by_field,
    first_conflict,
    highest_ranked,
)
from footpad.reading.pasted.cleaning import cleaned
from footpad.reading.pasted.ends import heading_claims, split_off_changes, split_off_unknown_labels
from footpad.reading.pasted.entries import COLUMNS, Block
from footpad.reading.pasted.entry_claims import entry_claims
from footpad.reading.pasted.layouts import laid_out
from footpad.reading.typed.titles import title_claims
from footpad.reading.vocabulary import LabelKind

_ONCE_EACH = ("ac", "hd", "hp", "thac0", "size", "classes", "strength", "dexterity", "name")
_FIRST_IS_USUAL = ("ac", "thac0")  # Blocks give the everyday figure first, then the special ones.


def block_claims(text: str) -> list[Claim]:
    text, at_the_end = split_off_changes(cleaned(text))
    text, of_others = split_off_unknown_labels(laid_out(text))
    block = Block(text)
    heading, claims = heading_claims(block.heading), list(entry_claims(block))
    if names := highest_ranked([claim for claim in claims if claim.field == "name"]):
        # A Name label overrides the heading, and that name may suggest a kind.
        heading = [*title_claims(names[0].value), *(c for c in heading if c.field != "noun")]
    changes = [claim for claim in at_the_end if claim.rank is Rank.TYPED]
    claims = heading + claims + [claim for claim in at_the_end if claim.rank is not Rank.TYPED]
    fields = by_field(claims)
    is_a_later_edition = any(
        entry.label.holds is LabelKind.LATER_EDITION for entry in block.entries
    )
    doubted = [_in_context(claim, fields, is_a_later_edition) for claim in claims]
    refusals = [*_several_creatures(fields, by_field(changes)), *_level_alone([*claims, *changes])]
    return [*refusals, *doubted, *of_others, *changes]


def _in_context(claim: Claim, fields: Fields, is_a_later_edition: bool) -> Claim:
    """Return the claim, demoted or marked as unread if the rest of the block casts doubt on it."""
    field = claim.field
    if field == "ac" and is_a_later_edition:
        why = Unclear("the block is from an edition whose AC counts upward")
        return structs.replace(claim, value=why)
    if field in _FIRST_IS_USUAL:
        is_first = claim is next(each for each in fields[field] if each.rank is claim.rank)
        return claim if is_first else structs.replace(claim, rank=min(claim.rank, Rank.OTHER))
    is_of_no_use = (
        # With no other thief skill, PP is as likely platinum pieces.
        (field == "skills.pick_pockets" and "pp" in claim.source.lower() and _skills(fields) == 1)
        # A sheet's `Hit Dice: d6` says nothing new.
        or (field == "hd" and not claim.is_clear and _has_a_class(fields))
    )
    return Claim("unread", None, claim.rank, claim.source) if is_of_no_use else claim


def _level_alone(claims: list[Claim]) -> list[Claim]:
    """Ask about `1st level Troll Witch`, if the block gives no other level to rule with."""
    if any(claim.field in ("classes", "hd") for claim in claims):
        return []
    return [
        Claim("unread", Question(claim.source), Rank.TYPED, claim.source)
        for claim in claims
        if claim.field == "unread" and re.match(r"(?i)\d+\w\w[ -]level", claim.source)
    ]


def _skills(fields: Fields) -> int:
    return sum(field.startswith("skills.") for field in fields)


def _has_a_class(fields: Fields) -> bool:
    return any(getattr(claim.value, "names", True) for claim in fields.get("classes", [])[:9])


def _several_creatures(fields: Fields, added: Fields) -> list[Claim]:
    """Return a claim that refuses the block, if it seems to describe more than one creature."""
    whole = [c for c in fields.get("classes", ()) if not c.is_clear or c.value.is_whole]
    each = {
        f: highest_ranked(whole if f == "classes" else fields[f]) for f in _ONCE_EACH if f in fields
    }
    each = {field: some for field, some in each.items() if some and some[0].rank > Rank.NAME}
    in_columns = [some[0] for some in each.values() if some[0].value is COLUMNS]
    again = [claim for some in each.values() if (claim := first_conflict(some))]
    changed = [
        field
        for field in each.keys() & added
        if each[field][0].is_clear and each[field][0].value != added[field][-1].value
    ]
    is_another = len(again) > 1 and any(claim.field not in _FIRST_IS_USUAL for claim in again)
    if len(in_columns) > 1 or any(re.search(r"\d{4}", claim.source) for claim in in_columns):
        source = in_columns[0].source
        why = "the block has several creatures in columns. Keep one's values, or type a stat line"
    elif is_another or (again and len(changed) > 1):
        source = again[0].source
        why = (
            "it comes a second time, so the text seems to hold more than one creature. "
            "Give one at a time, or import the file into the cast"
        )
    else:
        return []
    return [Claim("unread", Unclear(why), Rank.TYPED, source)]
