"""What stands before a creature's numbers: `Ogre:`, `Oda, 8th-level ranger:`, `Stinky Pete:`.

A title is a name first. It only fills in what the rest leaves unsaid, and it is never an error.
"""

import re

from footpad.reading.claims import Claim, Rank, Unclear
from footpad.reading.typed.head import head_of
from footpad.reading.typed.pieces import (
    PiecePart,
    Pieces,
    has,
    is_understood,
    mentions_a_fact,
    parts,
)
from footpad.reading.typed.terms import terms
from footpad.reading.vocabulary import NOUNS, Role, Term, states_something, words

_IN_A_NAME = (Role.RANK, Role.NATURE, Role.STAT)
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
        said = [term for part in parts(title[aside.start() :]) for term in part.terms]
        is_count = all(term.role is Role.NUMBER for term in said)
        if is_count or has(said, Role.RANK, Role.NATURE, Role.STAT):
            title = title[: aside.start()]
    return title.strip()


def title_claims(title: str, *, is_under_a_name: bool = False) -> list[Claim]:
    """The claims of a name and of each aside: `Hrodo (7th-level chief), male human`."""
    claims = []
    # The Monstrous Manual reverses its headings, as in `Giant, Hill`.
    general, _, particular = title.partition(",")
    turned = words().get(f"{particular} {general}") if particular else None
    if turned and turned.role is Role.KIND:
        claims.append(Claim("noun", Term(turned.role, title, turned.facts), Rank.NAME, ""))
    each = [
        PiecePart(p.piece, some, []) for p in parts(title) for some in (p.main, *p.asides) if some
    ]
    for index, part in enumerate(each):
        head = head_of(part)
        is_a_remark = (index or is_under_a_name) and not is_understood(part.main)
        if is_a_remark and mentions_a_fact(str(part)):  # `Bob (serves an ogre)`
            claims.append(Claim("unread", None, Rank.OTHER, str(part)))
        elif head.unclear:  # `Orc Slayer`
            unused = " ".join(filter(states_something, str(part).split())) or head.unclear
            claims.append(Claim("unread", _PART_OF_A_NAME, Rank.OTHER, unused))
        if is_a_remark or head.unclear:
            continue
        nouns = [term for term in head.who if term.role in NOUNS]
        claims += [Claim("noun", noun, Rank.NAME, str(part)) for noun in nouns]
        # A `Sleeping guard` is asleep. `Sleeping Bear` and `Sleeping Tom` are only called so.
        is_plain = any(not (noun.is_beast or noun.is_qualified) for noun in nouns)
        said = [t for t in head.who if t.role in _IN_A_NAME or (is_plain and t.role is Role.STATE)]
        # In `Ola Hammer` or `Tiny`, a word that could be gear or a size is only a name.
        is_name = index == 0 and not has(head.rest[:1], Role.WITH)
        if not is_name and is_understood(head.rest):
            said = [*said, *head.rest] if nouns or head.strange else part.main
        elif has(head.rest, Role.NATURE) and has(said, Role.NATURE):  # `elf or half-elf`
            claims.append(Claim("unread", None, Rank.OTHER, part.text(head.rest)))
        found = Pieces(Rank.NAME if is_name else Rank.OTHER)
        found.take(said)
        claims += [c for c in found.claims if c.is_clear and c.field not in ("length", "noun")]
    return claims
