"""Cut a text of several stat blocks into one text for each."""

import re
from collections.abc import Iterator

from footpad.creatures.reader.heading import split_name
from footpad.creatures.reader.scan import scan, scan_as_pasted
from footpad.creatures.reader.tokens import clean

_ONCE_EACH = {"ac", "hd", "hp", "classes", "class_names", "strength", "name", "kind", "zero_level"}
_LONGEST_LINE = 4000  # No more than this of one line is needed to see what it states.
_LONGEST_TITLE = 60


def split_blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each block, with the number of its first line.

    Blank lines settle nothing, since some blocks have them and some lists do not. A new block has
    begun at a ruled line, at `Name: stats`, or when a fact that a creature has once comes again.
    """
    lines = [
        re.sub(r"^\s*(?:#(?!AT|\s*AT\b|APP| ?of\b).*|//.*)", _heading, line)
        for line in text.split("\n")
    ]
    start = 0
    seen: dict[str, int] = {}
    titles: list[int] = []
    for number, line in enumerate(lines):
        fields, is_titled, has_labels = _survey(line)
        cut = None
        if re.fullmatch(r"\s*([-=_*~] ?){3,}\s*", line):
            lines[number], cut = "", number if seen else None
        elif is_titled and seen:
            cut = number
        elif repeated := [seen[field] for field in fields if field in seen]:
            cut = _start_of_next(lines, titles, max(repeated), number)
        if cut is not None:
            yield from _block(lines, start, cut)
            start, seen = cut, {field: at for field, at in seen.items() if at >= cut}
        seen |= dict.fromkeys(fields, number)
        if (
            not has_labels
            and 0 < len(line.strip()) <= _LONGEST_TITLE
            and ":" not in line.strip()[:-1]
        ):
            titles.append(number)
    yield from _block(lines, start, len(lines))


def _heading(line: re.Match[str]) -> str:
    """A Markdown heading may be a name; a comment is nothing."""
    return line[0].lstrip("# ") if line[0].lstrip().startswith("##") else ""


def _survey(line: str) -> tuple[set[str], bool, bool]:
    """The facts that a line states, whether it opens with a name, and whether it has any label."""
    name, body = split_name(line[:_LONGEST_LINE])
    found = (scan if name else scan_as_pasted)(clean(body))
    facts = [
        fact for fact in found.facts if fact.doubt < 2 and not re.search(r"AC ?:? ?\+", fact.source)
    ]
    fields = {fact.field for fact in facts} & _ONCE_EACH
    fields |= {line.strip()[:4].lower()} if "opening" in found.marks else set()
    has_labels = bool(found.facts) or found.first_label is not None
    return fields, bool(name and fields), has_labels


def _start_of_next(lines: list[str], titles: list[int], after: int, repeat: int) -> int:
    """Where the block that repeats a fact at line `repeat` began: at its title, if it has one."""
    candidates = [number for number in titles[-20:] if number > after]
    opening = [number for number in candidates if not lines[number - 1].strip()]
    if opening or (candidates and candidates[-1] == repeat - 1):
        return (opening or candidates)[-1]
    return next((n + 1 for n in range(repeat - 1, after, -1) if not lines[n].strip()), repeat)


def _block(lines: list[str], start: int, end: int) -> Iterator[tuple[int, str]]:
    first = next((number for number in range(start, end) if lines[number].strip()), None)
    if first is None:
        return
    # A title for the whole list stands before a line that has a name of its own.
    for number in range(first + 1, min(first + 6, end)):
        if _survey(lines[number])[1] and not any(_survey(line)[2] for line in lines[first:number]):
            first = number
            break
    yield first + 1, "\n".join(lines[first:end]).strip()
