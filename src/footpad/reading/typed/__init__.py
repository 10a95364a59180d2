"""The parser for what a DM types: `T9`, `ogre sentry`, `a fifth level dwarven cleric in chain`.

A phrase is a title, a head and pieces, any of which may be missing:

    Old Tom: the drunk gate guard in chain; hp 5, no helmet
    title    head                 pieces

`terms` cuts each into terms, by the forms that it lists and by the vocabulary. `pieces` uses a
piece only if every term of it is understood.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import structs

from footpad.reading.certainty import Rank, Unclear
from footpad.reading.claims import Claim, Fact, Noun, UnknownWords, Unusable
from footpad.reading.typed.head import Head, head_of
from footpad.reading.typed.pieces import PiecePart, Pieces, has, meanings_of, parts
from footpad.reading.typed.titles import name_in, title_claims
from footpad.reading.values.scores import scores_spelled_out
from footpad.reading.vocabulary import LISTS, NOUNS, Role, two_kinds

_NO_HEAD = Head("", [], [], [])


def phrase_claims(title: str, text: str) -> list[Claim]:
    """Return the claims of a phrase: "Tom" and "guard; hp 5" give a name, a noun and a fact."""
    first, *others = map(parts, scores_spelled_out(text).split(";"))
    found = Pieces(Rank.TYPED)
    head = _read_after_a_name(found, first) if title else _read_opening(found, first)
    for piece in others:
        found.read_piece(piece)
    _ask_about_a_number(found, head)

    claims = [*title_claims(title), *found.claims]
    name = name_in(title) or head.name or _numbered_kit(head)
    if name:
        claims.append(Fact(name, Rank.NAME, name, field="name"))
    has_a_noun = any(claim.topic is Noun for claim in found.claims)
    if head.strange or (head.name and not has_a_noun):
        claims.append(_unknown_words(head, stand_alone=len(first) == 1 and bool(others)))
    return claims


def _unknown_words(head: Head, *, stand_alone: bool) -> UnknownWords:
    words = tuple(term.text for term in head.strange[:3])
    source = head.name or " ".join(words)
    return UnknownWords(words, Rank.TYPED, source, stand_alone, _may_describe(head))


@lru_cache(maxsize=2048)  # The creatures of a file repeat their pieces.
def change_claims(text: str) -> list[Claim]:
    """The claims of the pieces that follow a saved name or a pasted block."""
    found = Pieces(Rank.TYPED, is_someone=True)
    for piece in scores_spelled_out(text).split(";"):
        found.read_piece(parts(piece))
    return found.claims


def _read_opening(found: Pieces, some: Sequence[PiecePart]) -> Head:
    """Read the first piece. After a bare name, the head may follow a comma or a bracket."""
    if not some:
        return _NO_HEAD
    head = head_of(some[0])
    _take_head(found, some[0], head)
    # The 6 of `orcs (6)` is only a count.
    asides = [each for each in some[0].asides if any(t.role is not Role.NUMBER for t in each)]
    others = [*(PiecePart(some[0].piece, each, []) for each in asides), *some[1:]]
    if not head.name or any(term.facts for term in head.who):
        found.read_parts(others)
        return head
    second = _read_after_a_name(found, others)
    return structs.replace(second, name=head.name) if second.who else head


def _read_after_a_name(found: Pieces, some: Sequence[PiecePart]) -> Head:
    """Read the piece after a name.

    Unknown words in it are a remark, as in `Bob: hates orcs; F3`.
    """
    head = head_of(some[0]) if some else _NO_HEAD
    is_a_remark = (head.strange or head.unclear) and not any(term.is_beast for term in head.who)
    if is_a_remark or not has(head.who, *NOUNS, Role.RANK, Role.NATURE):
        found.read_parts(some)
        return _NO_HEAD
    _take_head(found, some[0], head)
    found.read_asides(some[0])
    found.read_parts(some[1:])
    return head


def _take_head(found: Pieces, part: PiecePart, head: Head) -> None:
    if both := _two_creatures(head):
        found.claims.append(Unusable(Unclear(two_kinds(*both)), found.rank, str(part), about=Noun))
    found.take(head.who, head.name)
    if head.who and not head.name and not any(term.facts for term in head.who):
        found.pass_over(part.text(head.who))
    if head.unclear:
        found.ask(head.unclear, meanings_of(head.unclear))
    found.read_parts([PiecePart(part.piece, head.rest, [])])


def _may_describe(head: Head) -> bool:
    """Whether an unknown word is as likely to describe him as to name him: `invisible T5`."""
    is_in_lower_case = any(term.text.islower() for term in head.strange)
    return is_in_lower_case and has(head.who, *NOUNS, Role.RANK, Role.NATURE, Role.STAT)


def _numbered_kit(head: Head) -> str:
    """Return `thug 3` from a head that ends so. It is a level, or else the third of a group."""
    words = [term.text.lower() for term in head.who[-2:]]
    is_one = len(words) == 2 and words[0] in LISTS["not_only_kits"] and words[1].isdigit()
    return " ".join(term.text for term in head.who[-2:]) if is_one else ""


def _ask_about_a_number(found: Pieces, head: Head) -> None:
    has_a_level = any(claim.topic in ("classes", "hd") for claim in found.claims)
    words = _numbered_kit(head)
    if words and not has_a_level:
        found.ask(words, (f"level {head.who[-1].text}",))


def _two_creatures(head: Head) -> list[str]:
    """Return the two nouns of a head that names two creatures, such as `orc and goblin`."""
    races = {term.facts["race"]: term.text for term in head.who if "race" in term.facts}
    if len(races) > 1:
        return list(races.values())[:2]
    who = [term.text for term in head.who if term.role in (*NOUNS, Role.NATURE)]
    others = [term.text for term in head.rest if term.role in (Role.KIND, Role.JOB)]
    is_a_list = who and others and head.rest[0].text.lower() in ("and", "or", "&")
    return [who[-1], others[0]] if is_a_list else []
