"""What stands before a creature's numbers: `Ogre:`, `Oda, 8th-level ranger:`, `Stinky Pete:`.

A title is a name first. It only fills in what the rest leaves unsaid, and it is never an error.
"""

import re
from contextlib import suppress

from footpad.creatures.names import tidy_name
from footpad.creatures.stated import Facts
from footpad.errors import FootpadError
from footpad.reading.typed.head import Head, head_of
from footpad.reading.typed.kinds import has_rank, holding, is_nickname, kind_facts
from footpad.reading.typed.pieces import Notes, Part, has, is_understood, parts
from footpad.reading.typed.terms import terms
from footpad.reading.vocabulary.roles import JOBS, NOUNS, Role
from footpad.reading.vocabulary.words import vocabulary


def split_title(text: str) -> tuple[str, str]:
    """Split `Name: the rest`, unless the colon is a label's, as in `Dex: 17` but not `Dex: T9`."""
    match = re.match(r"\s*+([^:\n]{1,200}):", text) if ":" in text else None
    if not match or ";" in re.sub(r"\x1b[\[\]][\d;]*", "", match[1]):
        return "", text
    title = " ".join(match[1].split())
    opening = f"{title}: {' '.join(text[match.end() : match.end() + 60].split())}".rstrip()
    colon = next(term for term in terms(opening.partition(";")[0]) if term.end > len(title))
    is_alone = colon.start == len(title) or (colon.role is Role.PROBLEM and colon.start == 0)
    is_zero_level = opening[len(title) :].startswith(": 0")
    return (title, text[match.end() :]) if is_alone or is_zero_level else ("", text)


def name_in(title: str) -> str:
    """The title up to a comma or bracket after which it says what he is, or how many."""
    aside = re.search(r"[,(\[]|\b\d\d?\w\w[- ]level", title)
    if aside and aside.start():
        said = [term for part in parts(title[aside.start() :]) for term in part.terms]
        is_count = all(term.role is Role.NUMBER for term in said)
        if is_count or has(said, Role.RANK, Role.NATURE, Role.STAT):
            title = title[: aside.start()]
    return tidy_name(title)


def _heads(title: str) -> list[tuple[Part, Head]]:
    """The name and each aside: `Hrodo (7th-level chief), male human`."""
    each = [
        Part(part.piece, some, []) for part in parts(title) for some in (part.main, *part.asides)
    ]
    return [(part, head_of(part)) for part in each if part.main]


def title_facts(title: str) -> Facts:
    """All that a title says but his kind."""
    notes = Notes()
    for index, (part, head) in enumerate(_heads(title)):
        # In `Ola Hammer` or `Tiny`, a word that could be gear or a size is only a name.
        is_name = index == 0 and not has(head.rest[:1], Role.WITH)
        if not is_name and is_understood(part.main) and not has(part.main, *NOUNS):
            notes.take(part.main)
            continue
        notes.take([term for term in head.who if term.role in (Role.RANK, Role.NATURE, Role.STAT)])
        if not is_name and is_understood(head.rest):
            notes.take(head.rest)
    notes.facts.pop("length", None)
    return notes.facts


def title_kind(title: str, facts: Facts) -> Facts:
    """The kind that a title names, for a creature of whom the rest states these `facts`."""
    # The Monstrous Manual's headings are turned about: `Giant, Hill`.
    general, _, particular = title.partition(",")
    turned = vocabulary().get(f"{particular} {general}") if particular else None
    if turned and turned.role is Role.KIND:
        return turned.facts
    for _, head in _heads(title):
        nouns = [t for t in head.who if t.role in NOUNS and not is_nickname(t, facts)]
        if "hd" not in facts and has_rank(facts):  # A job adds nothing to a class.
            nouns = [noun for noun in nouns if noun.role not in JOBS]
        with suppress(FootpadError):
            if found := kind_facts(holding(nouns, head, facts), facts, title):
                return found
    return {}
