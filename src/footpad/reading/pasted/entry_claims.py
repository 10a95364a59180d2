"""What each entry of a block claims, and the words with no label after it."""

import re
from collections.abc import Iterator

from footpad.reading.certainty import NO_VALUE
from footpad.reading.claims import Claim, claims_from, unread
from footpad.reading.labelled import defense_claims, labelled_claims, loose_claims
from footpad.reading.pasted.entries import Block, LabelledSpan
from footpad.reading.scanning import match_at, skip
from footpad.reading.vocabulary import LabelKind

_SEPARATOR = r"\)?\.?(?: ?\([^()\n]{0,20}\)(?=:))?[ \t]?(?:[:=]+[\s|]{0,4}|[ \t|]{0,3}(?:- )?)"
_SEPARATOR_IN_A_LINE = r"\.?[ \t]?[:=]*[ \t|]{0,3}(?:- )?"
# As far as the next piece, but past the commas of `3,000` and `6, Fl 15`.
_ONE_VALUE = r"(?:\([^()]{0,80}\)|,(?= ?\d| ?(?:Fl|F1\s|Sw|Br|Cl|Jp|Wb)\s?\d)|[^,;\n\t|])*"
_EXTENTS: dict[str, str] = {
    LabelKind.NAME: r"[^\n\t;:|]{1,100}?(?=$|[\n\t;|]| [a-z/]{2,20} ?:)",
    LabelKind.CLASS: r"(?:,(?= ?[A-Z][a-z]{3})|[^,;\n\t|:])*",
    **dict.fromkeys((LabelKind.RACE, LabelKind.SEX, LabelKind.LEVEL), _ONE_VALUE),
}
_LISTS = (LabelKind.SHIELD, LabelKind.HELMET, LabelKind.ARMOR, LabelKind.WEAPONS, LabelKind.GEAR)
# A blank value is reported only for these fields.
_WORTH_A_WARNING = ("ac", "hd", "hp", "thac0", "size", "strength", "dexterity", "constitution")

# The claims of an entry, and where in its text they end.
SpanClaims = tuple[list[Claim], int]


def entry_claims(block: Block) -> Iterator[Claim]:
    stops = [*(entry.start for entry in block.entries[1:]), len(block.text)]
    for entry, stop in zip(block.entries, stops, strict=False):
        text, end = block.text[entry.start : max(stop, entry.end)], entry.end - entry.start
        if entry.label.is_stat:
            claims, end = _stat(entry, text, end)
        elif entry.label.holds in (LabelKind.PROSE, LabelKind.DEFENSES, LabelKind.PROFICIENCIES):
            claims, end = _prose(entry, text[: block.end_of_prose(entry.end) - entry.start], end)
        else:
            claims, end = _value(entry, text, end)
        yield from claims
        yield from loose_claims(text[end:])


def _stat(entry: LabelledSpan, text: str, end: int) -> SpanClaims:
    facts = entry.facts
    if facts is None:  # What follows, as in `Hit Dice: Drone: 1`, is still this label's.
        end = skip(r"\W{0,3}[^;,\n\t]*(?:\n\w+: ?\d+(?=\n|$))*", text, end)
        facts = {entry.label.holds: NO_VALUE} if entry.label.holds in _WORTH_A_WARNING else {}
    return claims_from(facts, entry.rank, text[:end]), end


def _prose(entry: LabelledSpan, text: str, end: int) -> SpanClaims:
    if entry.label.holds is LabelKind.DEFENSES:
        return defense_claims(text[end:], entry.rank), len(text)
    is_a_count = match_at(r":? ?\d+ [a-z]+ ", text, end)  # `Proficiencies: 4 slots to start`
    if entry.label.holds is LabelKind.PROSE or is_a_count:
        return [], len(text)
    # A number in a column of its own belongs to the proficiency before it.
    listed = re.sub(r"[\t|](?= ?\d\d?[ \t|]*(?:\n|$))", " ", text[end:])
    listed = re.sub(r"[\n\t|]", ",", listed).strip(" :=,.")
    return labelled_claims(LabelKind.PROFICIENCIES, listed, entry.rank, text), len(text)


def _value(entry: LabelledSpan, text: str, label_end: int) -> SpanClaims:
    holds = entry.label.holds
    start = skip(_SEPARATOR, text, label_end)
    if holds in (LabelKind.SECTION, LabelKind.COMPANION):
        return [], start
    if holds in _LISTS:
        start = skip(_SEPARATOR_IN_A_LINE, text, label_end)
        end = skip(r"(?:(?!\. )[^;\n\t|])*", text, start)
    else:
        end = skip(_EXTENTS.get(holds, _ONE_VALUE), text, start)
    value, source = text[start:end], text[:end]
    if holds in _LISTS or holds in _EXTENTS:
        return labelled_claims(holds, value, entry.rank, source), end
    if holds is LabelKind.ATTACKS:
        claims = loose_claims(re.sub(r"[()]| or |\bby\b", ";", value))
        return [claim for claim in claims if claim.topic == "weapons"], end
    if holds is LabelKind.LOOKALIKE:
        return [unread(source.strip(), entry.rank)], end
    return [], end
