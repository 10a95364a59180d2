"""The name at the top of a stat line or block, and what else a heading says."""

import re

from msgspec import structs

from footpad.creatures.reader.cursor import Cursor
from footpad.creatures.reader.facts import Fact, Scan
from footpad.creatures.reader.labels import Label, is_fence
from footpad.creatures.reader.scan import scan, scan_as_pasted
from footpad.creatures.reader.tokens import clean
from footpad.errors import FootpadError
from footpad.text import printable, quoted

LONGEST_NAME = 100
_RANKS = ("classes", "zero_level", "race", "kind")


def tidy_name(text: str) -> str:
    name = printable(" ".join(text.split()))
    if len(name) > LONGEST_NAME:
        raise FootpadError(
            f"The name {quoted(name)} is past the limit of {LONGEST_NAME} characters."
        )
    return name


def split_name(text: str) -> tuple[str | None, str]:
    """Split `Name: the rest`, unless the colon belongs to a label. Any name can go in quotes."""
    if ":" not in text:
        return None, text
    if match := re.match(r'\s*"((?:[^"\n]|""){1,400})" ?:', text):
        return match[1].replace('""', '"'), text[match.end() :]
    match = re.match(r"\s*+([^:\n]{1,200}):", text)
    if not match or ";" in re.sub(r"\x1b[\[\]][\d;]*", "", match[1]):
        return None, text
    rest = text[match.end() :]
    is_name = not _ends_in_a_label(clean(match[1]), clean(rest[:80]))
    return (match[1], rest) if is_name else (None, text)


def _ends_in_a_label(heading: str, rest: str) -> bool:
    """`Orc AC: 6` and `Alignment: good` do. `Al: T9` does not, though `AL` is a label."""
    for fact in scan_as_pasted(f"{heading}:{rest}").facts:
        has_label = fact.example or fact.field in ("name", "levels")
        is_rank = fact.field in ("classes", "zero_level") and ":" not in fact.source
        if fact.start < len(heading) and fact.is_clear and has_label and not is_rank:
            return not re.search(r"\([^()]*\)$", heading) or "(" not in heading[: fact.start]
    term, end = Cursor(heading).term_at(0)
    if not term or end < len(heading.rstrip(".")):
        return False
    if not isinstance(term, Label):
        return term.field in ("helmet", "shield", "undead", "humanoid")
    first = scan(rest.partition(";")[0]).facts[:1]
    opens_a_creature = bool(first) and first[0].start == 0 and first[0].field in _RANKS
    return not (opens_a_creature and (is_fence(term) or term.needs_value))


def heading_facts(heading: str, *, quoted: bool) -> tuple[str, list[Fact]]:
    """Split `Oda, 8th-level ranger`. A name alone says nothing: `Dwarf Slayer`, `Guard C3`."""
    aside = re.search(r"[,(]|\b\d\d?\w\w[- ]level|$", heading)
    if quoted or not aside or aside.start() == len(heading):
        return tidy_name(heading), []
    found = scan_as_pasted(clean(heading[aside.start() :])).facts
    facts = [
        structs.replace(fact, doubt=fact.doubt + 2, start=-1)
        for fact in found
        if fact.field in _RANKS or fact.example
    ]
    is_count = re.fullmatch(r"\(\d+\)? ?", heading[aside.start() :])
    name = heading[: aside.start()] if facts or is_count else ""
    return tidy_name(name.strip() or heading), facts


def leading_name(found: Scan) -> str | None:
    """The words that open a pasted block, before any label."""
    ranks = (
        fact.start
        for fact in found.facts
        if fact.field in ("classes", "hd", "zero_level") or (fact.field == "race" and fact.start)
    )
    end = min([*ranks, len(found.text) if found.first_label is None else found.first_label])
    line = re.split(
        r"[\n;(\[|\t]|, (?=(?:[Ll]awful|[Cc]haotic|[Nn]eutral|(?:fe)?male))",
        found.text[:end].lstrip("#|=>-\n\t "),
    )[0]
    name = line.strip(" ,.:-#=")
    if not name or len(name) > LONGEST_NAME or not any(map(str.isalpha, name)):
        return None
    line_end = found.text.find(name) + len(name)
    found.unread = [(max(start, line_end), end) for start, end in found.unread if end > line_end]
    return tidy_name(name)
