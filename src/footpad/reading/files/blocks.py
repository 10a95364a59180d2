"""Cut a text of several stat blocks into one text for each.

Blank lines settle little, since some blocks have them and some lists do not. A new block has begun
at a ruled line, at `Name: stats`, at stats after a `Name: stats` paragraph, or when a fact that a
creature has only once comes again.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from footpad.reading.pasted import survey
from footpad.reading.pasted.entries import Standing
from footpad.reading.pasted.misprints import mended
from footpad.reading.typed.pieces import Notes, parts
from footpad.reading.typed.titles import split_title
from footpad.reading.vocabulary.labels import lexicon

_ONCE_EACH = {"ac", "hd", "hp", "classes", "class_names", "strength", "name", "zero_level"}
_OPENINGS = ("climate", "frequency")  # The first rows of a Monstrous Manual table.
# Al and Con are labels too, but no label other than a save is followed by a class and level.
_SHORT_NAME = r"(?!Sv)[A-Z][a-z]{1,2}: ?[FPRCDMITB]\d\d?\b"
_LONGEST_LINE = 4000  # No more than this of one line is needed to see what it states.
_LONGEST_TITLE = 60


class _Line(Struct, frozen=True):
    """`fields` are those of its facts that a creature has once. A title has no facts or labels."""

    text: str
    fields: set[str] = set()
    is_named: bool = False
    is_title: bool = False
    is_rule: bool = False


@lru_cache(maxsize=1024)  # Blocks repeat their lines.
def _survey(text: str) -> _Line:
    bare = text.strip()
    if re.fullmatch(r"([-=_*~] ?){3,}", bare):
        return _Line("", is_rule=True)
    if not bare or re.match(r"#(?![#A]| ?AT\b| ?of\b)|//", bare):  # A comment; but not `#AT 1`.
        return _Line("")
    title, body = split_title(bare[:_LONGEST_LINE])
    is_named = (
        bool(title) and not lexicon().get(title.rpartition(" ")[2]) and not lexicon().get(title)
    )
    is_named |= bool(re.match(_SHORT_NAME, bare))
    heading, claims = survey(mended(f"; {body}" if is_named else bare[:_LONGEST_LINE]))
    stated = [c for c in claims if c.standing is not Standing.IN_BRACKETS and c.key != "unread"]
    fields = {claim.key for claim in stated if not claim.cause} & _ONCE_EACH
    fields |= {word for word in _OPENINGS if bare.lower().startswith(word)}
    if is_named and _names_a_kind(body):
        fields.add("kind")
    is_title = (
        heading.titles == [bare.strip(" ,.#=>-[(:")] and not fields and len(bare) <= _LONGEST_TITLE
    )
    return _Line(text, fields, is_named and bool(fields), is_title)


def _names_a_kind(text: str) -> bool:
    notes = Notes()
    notes.read_parts(parts(text.partition(";")[0]))
    return any(noun.facts for noun in notes.nouns)


def split_blocks(texts: list[str], starts: set[int]) -> Iterator[tuple[int, str]]:
    """Each block, with the number of its first line. One begins at each of the `starts`."""
    lines = [_survey(text) for text in texts]
    start, named, closed = 0, False, False
    seen: dict[str, int] = {}
    for number, line in enumerate(lines):
        repeated = [
            at for field, at in seen.items() if field in line.fields or (closed and line.fields)
        ]
        cut = None
        if number in starts or (seen and (line.is_rule or line.is_named)):
            cut = number
        elif repeated:
            cut = _start_of_next(lines, max(repeated), number)
        if cut is not None:
            yield from _block(lines, start, cut)
            start, named, closed = cut, False, False
            seen = {field: at for field, at in seen.items() if at >= cut}
        seen |= dict.fromkeys(line.fields, number)
        named |= line.is_named
        closed |= named and not line.text
    yield from _block(lines, start, len(lines))


def _start_of_next(lines: list[_Line], after: int, repeat: int) -> int:
    """Where the block that repeats a fact at line `repeat` began: at its title, if it has one."""
    backwards = range(repeat, after, -1)
    openings = [number for number in backwards if not lines[number - 1].text and lines[number].text]
    if titled := [number for number in openings if lines[number].is_title]:
        return titled[0]
    if lines[repeat - 1].is_title:
        return repeat - 1
    return openings[0] if openings else repeat


def _block(lines: list[_Line], start: int, end: int) -> Iterator[tuple[int, str]]:
    filled = [number for number in range(start, end) if lines[number].text]
    first = next((number for number in filled if not lines[number].is_title), None)
    is_prose = not any(lines[n].fields or re.search(r"[\d:;]", lines[n].text) for n in filled)
    if first is None or is_prose:
        return
    if not lines[first].is_named:
        # Its own title is the last paragraph of titles; any before that head the whole list.
        titles = [number for number in filled if number < first]
        first = next(
            (n for n in reversed(titles) if n == 0 or not lines[n - 1].text),
            titles[0] if titles else first,
        )
    yield first + 1, "\n".join(line.text for line in lines[first:end]).strip()
