"""What each part of a block claims. Which claims to believe is for `settling` to say."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from footpad.creatures.bestiary import traits
from footpad.creatures.stated import Facts
from footpad.reading.pasted.entries import Block, Entry, Standing
from footpad.reading.typed.pieces import Notes, parts
from footpad.reading.typed.terms import terms
from footpad.reading.typed.titles import title_facts
from footpad.reading.values import classes as ranks
from footpad.reading.values.numbers import UnclearError, at, past
from footpad.reading.values.proficiencies import proficiencies, slots
from footpad.reading.vocabulary.labels import Holds
from footpad.reading.vocabulary.lexicon import WORD
from footpad.reading.vocabulary.roles import Role

_SEPARATOR = r"\)?\.?(?: ?\([^()\n]{0,20}\)(?=:))?[ \t]?(?:[:=]+[\s|]{0,4}|[ \t|]{0,3}(?:- )?)"
# As far as the next piece, but past the commas of `3,000` and `6, Fl 15`.
_ONE_VALUE = r"(?:\([^()]{0,80}\)|,(?= ?\d| ?(?:Fl|F1\s|Sw|Br|Cl|Jp|Wb)\s?\d)|[^,;\n\t|])*"
_SUBRACES = {"drow": "elf", "duergar": "dwarf", "svirfneblin": "gnome"}


class Claim(Struct, frozen=True):
    """A fact and the `source` text that states it; or, with a `cause`, why that text states none.

    Two keys are no fields: `unread` is for text that was not understood, `edition` for a label
    from a later one.
    """

    key: str
    value: Any
    standing: Standing
    source: str
    cause: str = ""


def claims_of(block: Block) -> Iterator[Claim]:
    """Those of each entry, and of the text after it."""
    stops = [*(entry.start for entry in block.entries[1:]), len(block.text)]
    for entry, stop in zip(block.entries, stops, strict=False):
        text = block.text[entry.start : max(stop, entry.end)]
        end = entry.end - entry.start
        if entry.label.holds in (Holds.PROSE, Holds.PROFICIENCIES):
            claims, end = _long_value(
                entry, text[: block.end_of_prose(entry.end) - entry.start], end
            )
        else:
            claims, end = _READERS.get(entry.label.holds, _unused)(entry, text, end)
        yield from claims
        yield from loose_claims(text[end:])


def claims_from(facts: Facts, standing: Standing, source: str) -> list[Claim]:
    return [Claim(key, value, standing, source.strip()) for key, value in facts.items()]


def loose_claims(text: str) -> Iterator[Claim]:
    """Text with no label is read as a DM's pieces are: each whole, or not at all."""
    # After `or 5` comes the gear of some other AC.
    text = re.sub(r"(?<=\S) or -?\d[^;\n]*", "", text)
    for piece in re.split(r"[;\n\t|]|(?<=[a-z)]{3})\. |^[ :.]+", text):
        if not any(map(str.isalnum, piece)):
            continue
        notes = Notes()
        notes.read_parts(parts(re.sub(r" -\d\d?$", "", piece.strip(" -#>"))))  # `brigandine -4`
        notes.facts.pop("length", None)  # A bare `50'` is seldom a height here.
        yield from claims_from(notes.facts, Standing.IN_PASSING, piece)
        yield from (Claim("unread", each, Standing.IN_PASSING, each) for each in notes.left_out)
        for problem in notes.problems:
            key = "classes" if ranks.class_at(problem.text, 0) else "unread"
            yield Claim(
                key, None, Standing.IN_PASSING, problem.text, problem.facts.get("cause", "")
            )


# Each reader is given an entry, its text as far as the next one, and where its label ends there.
# It returns the claims, and where the text that it has dealt with ends.
Read = tuple[list[Claim], int]


def _stat(entry: Entry, text: str, end: int) -> Read:
    key = entry.label.key
    if not entry.value:  # What follows, as in `Hit Dice: Drone: 1`, is still this label's.
        end = past(r"\W{0,3}[^;,\n\t]*(?:\n\w+: ?\d+(?=\n|$))*", text, end)
        cause = "it gives no value that can be read"
        return [Claim(key, None, entry.standing, text[:end].strip(), cause)], end
    if entry.value.cause:
        return [Claim(key, None, entry.standing, text[:end].strip(), entry.value.cause)], end
    return claims_from(entry.value.facts, entry.standing, text[:end]), end


def _value(text: str, label_end: int, pattern: str = _ONE_VALUE) -> tuple[str, int]:
    start = past(_SEPARATOR, text, label_end)
    end = past(pattern, text, start)
    return text[start:end].strip(), end


def _unused(entry: Entry, text: str, end: int) -> Read:
    if entry.label.holds in (Holds.PIECES, Holds.COMPANION):
        return [], past(_SEPARATOR, text, end)
    _, end = _value(text, end)
    key = {Holds.LOOKALIKE: "unread", Holds.LATER_EDITION: "edition"}.get(entry.label.holds)
    return claims_from({key: text[:end].strip()} if key else {}, entry.standing, text[:end]), end


def _name(entry: Entry, text: str, end: int) -> Read:
    """As far as the end of the cell, or another `Label:` in it."""
    name, end = _value(text, end, r"[^\n\t;:|]{1,100}?(?=$|[\n\t;|]| [a-z/]{2,20} ?:)")
    return claims_from({"name": name} if name else {}, entry.standing, text[:end]), end


def _race(entry: Entry, text: str, end: int) -> Read:
    """Unknown words are passed over here: `Standard half-elf`, `Dwarf (Sundered)`."""
    value, end = _value(text, end)
    facts = title_facts(value)
    said = list(terms(" ".join(value.split())))
    races = [term.facts["race"] for term in said if "race" in term.facts]
    kinds = [term.facts["kind"] for term in said if term.role is Role.KIND]
    if kinds and kinds[0] in _SUBRACES:
        facts["race"] = _SUBRACES[kinds[0]]
    elif races:
        facts["race"] = races[0]
    elif (len(kinds) == 1 and "not humanoid" not in traits(kinds[0])) or len(said) == len(
        kinds
    ) == 1:
        facts["kind"] = kinds[0]
    return claims_from(facts, entry.standing, text[:end]), end


def _class(entry: Entry, text: str, end: int) -> Read:
    """Unknown words are passed over here too: `Specialty priest of Tyr`."""
    value, end = _value(text, end, r"(?:,(?= ?[A-Z][a-z]{3})|[^,;\n\t|:])*")
    value = re.sub(r" ?\([A-Za-z]+ [^()\d]*\)", "", " ".join(value.split()))  # `(Priest of Tyr)`
    value = re.sub(r"(?i)^(?=\d\S{0,12} (?!le?v))", "level ", value)  # `5th Fighter`
    notes, position = Notes(), 0
    try:
        for word in re.finditer(r"\w+", value):
            if word.start() < position:
                continue
            may_be_class = word.start() == 0 or ranks.class_word_at(value, word.start())
            found = ranks.levels(value, word.start()) or (
                ranks.classes(value, word.start()) if may_be_class else None
            )
            if found:
                notes.state(found[0])
                position = found[1]
    except UnclearError as cause:
        return [Claim("classes", None, entry.standing, text[:end], str(cause))], end
    races = {key: each for key, each in title_facts(value).items() if key in ("race", "female")}
    claims = claims_from(notes.facts, entry.standing, text[:end])
    if value and not notes.facts:
        claims.append(Claim("unread", text[:end], entry.standing, text[:end]))
    return claims + claims_from(races, Standing.IN_PASSING, text[:end]), end


def _level(entry: Entry, text: str, end: int) -> Read:
    """`3/4`, `6(4)`, or a level's title and then its number: `Cutpurse (3rd)`."""
    start = past(r"\)?\.?[ \t]?[:=]*[\s|]{0,4}(?:- )?", text, end)
    title = at(r"[a-z ]{3,24}\((?=\d\d?(?:st|nd|rd|th)?\))", text, start)
    found = ranks.level_value(text, title.end() if title else start)
    if not found or (not title and WORD.match(text, start) and at(" [a-z]", text, found[1])):
        return [], _value(text, end)[1]
    notes = Notes()
    notes.state(found[0])
    return claims_from(notes.facts, entry.standing, text[: found[1]]), found[1]


def _attacks(entry: Entry, text: str, end: int) -> Read:
    value, end = _value(text, end)
    said = loose_claims(re.sub(r"[()]| or |\bby\b", ";", value))
    return [claim for claim in said if claim.key == "weapons"], end


def _long_value(entry: Entry, text: str, end: int) -> Read:
    is_a_count = at(r":? ?\d+ [a-z]+ ", text, end)  # `Proficiencies: 4 slots to start`
    if entry.label.holds is Holds.PROSE or is_a_count:
        return [], len(text)
    listed = proficiencies(text[end:])
    facts = {"proficiencies": listed} if listed or at(r"\W*(?:none|nil)\b", text, end) else {}
    return claims_from(facts | slots(text[end:]), entry.standing, text), len(text)


_READERS = {
    Holds.STAT: _stat,
    Holds.NAME: _name,
    Holds.RACE: _race,
    Holds.CLASS: _class,
    Holds.LEVEL: _level,
    Holds.ATTACKS: _attacks,
}
