"""Cut a text of several stat blocks into one text for each.

Blank lines settle little, since some blocks have them and some lists do not. A new block has begun
at a ruled line, at `Name: stats`, at stats after a `Name: stats` paragraph, or when a fact that a
creature has only once comes again.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct

from footpad.reading.certainty import Rank
from footpad.reading.claims import Claim, ClassLevels, Fact, Noun, facts_about, of_type
from footpad.reading.pasted.cleaning import cleaned
from footpad.reading.pasted.ends import heading_claims
from footpad.reading.pasted.entries import NAME_LIKE_A_LABEL, Block
from footpad.reading.pasted.entry_claims import entry_claims
from footpad.reading.pasted.layouts import laid_out, names_a_place
from footpad.reading.text import text_claims
from footpad.reading.vocabulary import block_labels

_ONCE_EACH = {"ac", "hd", "hp", "strength", "name"}
_OPENINGS = ("climate", "frequency")  # The first rows of a Monstrous Manual table.
_BORDER = r"(?:[+\u2500-\u257f][-=+\s\u2500-\u257f]*)?"
_COMMENT = r"#(?![#A]| ?AT\b| ?of\b)|//"  # But not `#AT 1`.
_MAX_LINE_LENGTH = 4000  # No more than this of one line is needed to see what it states.
_MAX_TITLE_LENGTH = 60


class _Line(Struct, frozen=True):
    """A classified line. `fields` are the facts in it that a creature can have only once."""

    text: str
    fields: set[str] = set()
    is_named: bool = False
    is_title: bool = False
    is_rule: bool = False


class _OpenBlock(Struct):
    """The block that is being read. `fields` gives the line on which each was last stated."""

    start: int
    fields: dict[str, int] = {}
    is_named: bool = False
    is_finished: bool = False  # A block that opens with `Name: stats` ends at a blank line.

    def add(self, line: _Line, number: int) -> None:
        self.fields |= dict.fromkeys(line.fields, number)
        if line.is_named:
            self.is_named = True
        if self.is_named and not line.text:
            self.is_finished = True

    def rest_from(self, start: int) -> "_OpenBlock":
        return _OpenBlock(start, {field: at for field, at in self.fields.items() if at >= start})


@lru_cache(maxsize=1024)  # Blocks repeat their lines.
def _classified(text: str) -> _Line:
    """Classify a line: `Bob: F3` is named, `AC 5` has one field, and `Orcs` may be a title."""
    bare = text.strip()
    if re.fullmatch(r"([-=_*~] ?){3,}", bare) or names_a_place(bare[:_MAX_TITLE_LENGTH]):
        return _Line("", is_rule=True)
    if re.fullmatch(_BORDER, bare) or re.match(_COMMENT, bare):
        return _Line("")

    line = bare[:_MAX_LINE_LENGTH]
    fields = _fields_after_a_name(line)
    if fields is not None:
        return _Line(text, fields, is_named=bool(fields))

    block = Block(laid_out(cleaned(line)))
    fields = _fields_in(block)
    fields |= {word for word in _OPENINGS if line.lower().startswith(word)}
    states_something = fields or block.entries or re.search(r"[;\t|]|:.", bare)
    return _Line(text, fields, is_title=not states_something and len(bare) <= _MAX_TITLE_LENGTH)


def _fields_after_a_name(line: str) -> set[str] | None:
    """Return the fields of a line such as `Bob: F3; hp 9`, or None if it opens with no name."""
    title = line.partition(":")[0] if ":" in line else ""
    if ";" in title:
        return None
    is_a_label = block_labels().get(title) or block_labels().get(title.rpartition(" ")[2])
    may_be_a_name = (title and not is_a_label) or NAME_LIKE_A_LABEL.match(line)
    if not may_be_a_name:
        return None
    claims = text_claims(line)
    if not facts_about(claims, "name"):
        return None
    claims = [claim for claim in claims if claim.rank > Rank.OTHER]
    fields = _once_each(claims)
    if any(noun.value.kind for noun in of_type(claims, Noun)):
        fields.add("kind")
    return fields


def _fields_in(block: Block) -> set[str]:
    entries = [claim for claim in entry_claims(block) if claim.rank is not Rank.OTHER]
    heading = [claim for claim in heading_claims(block.heading) if claim.topic != "name"]
    return _once_each(entries + heading)


def _once_each(claims: list[Claim]) -> set[str]:
    """Return the fields of these claims that a creature can have only once."""
    fields = {fact.field for fact in of_type(claims, Fact)} & _ONCE_EACH
    # A sheet may name his class in one place, and give it with the level in another.
    for claim in of_type(claims, ClassLevels):
        if claim.value.is_whole:
            fields.add("classes")
        elif claim.value.names:
            fields.add("class")
    return fields


def split_blocks(texts: list[str], starts: set[int]) -> Iterator[tuple[int, str]]:
    """Yield each block with the number of its first line. Each of `starts` begins a new one."""
    lines: list[_Line] = []
    block = _OpenBlock(start=0)
    for number, text in enumerate(texts):
        line = _classified(text)
        lines.append(line)
        cut = number if number in starts else _cut_before(lines, block)
        if cut is not None:
            is_only_a_heading = line.is_named and not block.fields
            if not is_only_a_heading:
                yield from _block(lines, block.start, cut)
            block = block.rest_from(cut)
        block.add(line, number)
    yield from _block(lines, block.start, len(lines))


def _cut_before(lines: list[_Line], block: _OpenBlock) -> int | None:
    """Return where a new block begins, if the last of the lines shows that one has."""
    number, line = len(lines) - 1, lines[-1]
    if line.is_named or (line.is_rule and block.fields):
        return number
    if block.is_finished and line.fields:
        clashes = list(block.fields.values())
    else:
        clashes = [block.fields[field] for field in line.fields & block.fields.keys()]
    return _start_of_next(lines, max(clashes), number) if clashes else None


def _start_of_next(lines: list[_Line], after: int, repeat: int) -> int:
    """Return the line on which the next block began, given that it repeats a fact at `repeat`."""
    backwards = range(repeat, after, -1)
    openings = [number for number in backwards if not lines[number - 1].text and lines[number].text]
    if titled := [number for number in openings if lines[number].is_title]:
        return titled[0]
    if lines[repeat - 1].is_title:
        return repeat - 1
    return openings[0] if openings else repeat


def _block(lines: list[_Line], start: int, end: int) -> Iterator[tuple[int, str]]:
    """Yield the block among these lines, unless they are only titles or prose."""
    filled = [number for number in range(start, end) if lines[number].text]
    if not any(_may_have_stats(lines[number]) for number in filled):
        return
    titles = list(takewhile(lambda number: lines[number].is_title, filled))
    if len(titles) == len(filled):
        return
    first = filled[len(titles)]
    if titles and not lines[first].is_named:
        first = _own_title(lines, titles)
    yield first + 1, "\n".join(line.text for line in lines[first:end]).strip()


def _may_have_stats(line: _Line) -> bool:
    return bool(line.fields or re.search(r"[\d:;]", line.text))


def _own_title(lines: list[_Line], titles: list[int]) -> int:
    """Return where the last paragraph of titles begins. Any before it head the whole list."""
    for number in reversed(titles):
        if number == 0 or not lines[number - 1].text:
            return number
    return titles[0]
