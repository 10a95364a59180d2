"""What stands before a creature's numbers: `Ogre:`, `Oda, 8th-level ranger:`, `Stinky Pete:`.

A title is a name first. It only fills in what the rest leaves unsaid, and it is never an error.
"""

import re
from collections.abc import Iterator

from footpad.reading.certainty import Rank, Unclear
from footpad.reading.claims import Claim, Length, Noun, Unusable, unread
from footpad.reading.typed.head import Head, head_of
from footpad.reading.typed.pieces import (
    PiecePart,
    Pieces,
    Terms,
    has,
    is_plural,
    is_understood,
    mentions_a_fact,
    parts,
)
from footpad.reading.typed.terms import terms
from footpad.reading.vocabulary import NOUNS, Role, Term, states_something, words

_PART_OF_A_NAME = Unclear("it is part of a name, and may not be what he is")


def split_title(text: str) -> tuple[str, str]:
    """Split `Name: the rest`, unless the colon is a label's, as in `Dex: 17` but not `Dex: T9`."""
    match = re.match(r"\s*+([^:\n]{1,200}):", text) if ":" in text else None
    if not match or ";" in match[1]:
        return "", text
    title = " ".join(match[1].split())
    opening = f"{title}: {' '.join(text[match.end() : match.end() + 60].split())}".rstrip()
    colon = next(term for term in terms(opening.partition(";")[0]) if term.end > len(title))
    is_no_value = any(isinstance(value, Unclear) for value in colon.facts.values())
    is_alone = colon.start == len(title) or (is_no_value and colon.start == 0)
    is_zero_level = opening[len(title) :].startswith(": 0")
    return (title, text[match.end() :]) if is_alone or is_zero_level else ("", text)


def name_in(title: str) -> str:
    """Return the name in a title, without any aside that gives a class, race or count."""
    aside = re.search(r"[,(\[]|\b\d\d?\w\w[- ]level", title)
    if aside and aside.start():
        after = [term for part in parts(title[aside.start() :]) for term in part.terms]
        if _is_a_count(after) or has(after, Role.RANK, Role.NATURE, Role.STAT):
            title = title[: aside.start()]
    return title.strip()


def title_claims(title: str, *, is_under_a_name: bool = False) -> list[Claim]:
    """Return the claims of a name and its asides.

    `Hrodo (F7), male human` gives a class, a sex and a race.
    """
    claims = _reversed_heading(title)
    title_parts = list(_name_and_asides(title))
    for index, part in enumerate(title_parts):
        is_first = index == 0
        # After one creature's name, a number may be his level, so it is reported as left out.
        if not is_first and _is_a_count(part.main) and _names_a_group(title_parts[0]):
            continue
        may_be_a_remark = is_under_a_name or not is_first
        if may_be_a_remark and not is_understood(part.main):
            claims += _remark_claims(part)
        else:
            claims += _part_claims(part, is_first=is_first)
    return claims


def _is_a_count(some: Terms) -> bool:
    """Whether an aside only says how many there are, as in `Guards (4)`."""
    return all(term.role is Role.NUMBER for term in some)


def _names_a_group(name: PiecePart) -> bool:
    last = name.main[-1]
    return last.role in (*NOUNS, Role.NATURE) and is_plural(last.text)


def _reversed_heading(title: str) -> list[Claim]:
    """Return the kind in a heading that the Monstrous Manual reverses, such as `Giant, Hill`."""
    general, _, particular = title.partition(",")
    word = words().get(f"{particular} {general}") if particular else None
    if word and word.role is Role.KIND:
        return [Noun(Term(word.role, title, word.facts), Rank.NAME, "")]
    return []


def _name_and_asides(title: str) -> Iterator[PiecePart]:
    for part in parts(title):
        for some in filter(None, (part.main, *part.asides)):
            yield PiecePart(part.piece, some, [])


def _remark_claims(part: PiecePart) -> list[Claim]:
    """Report a remark if it seems to state something, as in `Bob (serves an ogre)`."""
    if mentions_a_fact(str(part)):
        return [unread(str(part))]
    head = head_of(part)
    return [_unclear_name(part, head)] if head.unclear else []


def _unclear_name(part: PiecePart, head: Head) -> Claim:
    """Report the words of a name such as `Orc Slayer` that may or may not say what he is."""
    stating = " ".join(filter(states_something, str(part).split()))
    return unread(stating or head.unclear, why=_PART_OF_A_NAME)


def _part_claims(part: PiecePart, *, is_first: bool) -> list[Claim]:
    head = head_of(part)
    if head.unclear:
        return [_unclear_name(part, head)]
    nouns = [term for term in head.who if term.role in NOUNS]
    claims: list[Claim] = [Noun(noun, Rank.NAME, str(part)) for noun in nouns]

    stating = _terms_that_count_in_a_name(head, nouns)
    # In `Ola Hammer` or `Tiny`, a word that could be gear or a size is only a name.
    is_a_name = is_first and not has(head.rest[:1], Role.WITH)
    if not is_a_name and is_understood(head.rest):
        stating = [*stating, *head.rest] if nouns or head.strange else part.main
    elif has(head.rest, Role.NATURE) and has(stating, Role.NATURE):  # `elf or half-elf`
        claims.append(unread(part.text(head.rest)))

    found = Pieces(Rank.NAME if is_a_name else Rank.OTHER)
    found.take(stating)
    facts = [claim for claim in found.claims if not isinstance(claim, Unusable | Length | Noun)]
    return claims + facts


def _terms_that_count_in_a_name(head: Head, nouns: list[Term]) -> list[Term]:
    roles = [Role.RANK, Role.NATURE, Role.STAT]
    # A `Sleeping guard` is asleep. `Sleeping Bear` and `Sleeping Tom` are only called so.
    if any(not (noun.is_beast or noun.is_qualified) for noun in nouns):
        roles.append(Role.STATE)
    return [term for term in head.who if term.role in roles]
