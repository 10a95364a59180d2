"""A piece is used whole or not at all, so that "afraid of undead" never makes him undead."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from operator import attrgetter

from msgspec import Struct

from footpad.creatures.fields import class_list
from footpad.creatures.stated import FIELDS, WORN_ITEMS
from footpad.reading.certainty import Question, Rank, Unclear
from footpad.reading.claims import (
    Claim,
    ClassLevels,
    Noun,
    Unread,
    Unusable,
    claims_from,
    of_type,
    unread,
)
from footpad.reading.scanning import WORD
from footpad.reading.typed.terms import BARE_HIT_DICE, terms
from footpad.reading.values.classes import Classes
from footpad.reading.values.scores import as_a_score
from footpad.reading.vocabulary import (
    LISTS,
    NOUNS,
    THINGS,
    Role,
    Term,
    likely_meaning,
    states_something,
    typo_matches,
)

Terms = Sequence[Term]

_MUST_BE_WORN = {"helmet", "armor", *WORN_ITEMS}
_NEED_A_VALUE = {f.label.lower(): key for key, f in FIELDS.items() if f.label and f.example}
del _NEED_A_VALUE["bracers of defense"], _NEED_A_VALUE["wand"]  # Alone, these are ordinary gear.
_MAX_SLIP_LENGTH = 60  # characters in a piece
_HARMLESS = (
    Role.DESCRIPTION,
    Role.BELONGING,
    Role.ARTICLE,
    Role.FILLER,
    Role.WITH,
    Role.ELSEWHERE,
    Role.MARK,
)

# The grammar of a piece, over the tags that `_tag` gives its terms.
_HAS = r"(?:(?:with |and )+(?:a )?(?:adjective |owner )*(?:(?:gear|worn|thing|stat) )*)"
_WEARS = r"(?:(?:with )?in (?:a )?(?:adjective )*(?:(?:gear|worn|stat) )+)"
_CARRIES = r"(?:(?:and )?carries (?:(?:a |and |adjective )*(?:gear|thing) )+(?!and ))"
_WHO = r"(?:a )?(?:owner )?(?:(?:adjective|noun|stat|rank|length) )*(?:nouns (?:stat )*)?"
_GEAR = r"(?:a )?(?:(?:adjective|gear|worn|stat|rank|length) )*(?<!length )(?:gear|worn) "
_BELONGING = r"(?:a )?(?:adjective |length )*(?:thing )+"
_PIECE = re.compile(
    rf"(?:{_WHO}|{_GEAR}(?:stat |rank |value )*|{_BELONGING}|value )(?:{_HAS}|{_WEARS}|{_CARRIES})*"
)
_MAX_TERMS = 40  # in a piece that is understood


class PiecePart(Struct, frozen=True):
    """What stands between two commas of a piece: its own terms, and those in its brackets."""

    piece: str
    main: list[Term]
    asides: list[list[Term]]

    def text(self, some: Terms) -> str:
        return self.piece[some[0].start : some[-1].end] if some else ""

    @property
    def terms(self) -> list[Term]:
        return sorted(chain(self.main, *self.asides), key=attrgetter("start"))

    def __str__(self) -> str:
        text = self.text(self.terms)
        return text + ")" * (text.count("(") - text.count(")"))


@lru_cache(maxsize=2048)  # The rows of a spreadsheet repeat their pieces.
def parts(piece: str) -> tuple[PiecePart, ...]:
    """Split a piece at its commas: `guard (F2), helmet` has two parts, the first with an aside."""
    piece = " ".join(piece.split())
    found = [PiecePart(piece, [], [])]
    depth = 0  # How many brackets are open.
    for term in terms(piece):
        if term.role is not Role.MARK:
            current = found[-1].asides[-1] if depth else found[-1].main
            current.append(term)
            continue
        if term.text in "([":
            depth += 1
        elif term.text in ")]":
            depth = max(depth - 1, 0)
        if depth:
            found[-1].asides.append([])
        elif term.text == ",":
            found.append(PiecePart(piece, [], []))
    return tuple(part for part in found if part.main or any(part.asides))


def has(some: Terms, *roles: Role) -> bool:
    return any(term.role in roles for term in some)


def is_plural(word: str) -> bool:
    return bool(re.search(r"[^su]s$", word.lower()))


def _tag(term: Term) -> str:
    """Return the term's part of speech in the grammar of a piece."""
    word = term.text.lower()
    if term.role in (*NOUNS, Role.NATURE):
        return "nouns" if is_plural(word) else "noun"
    match term.role:
        case Role.STAT | Role.STATE:
            return "length" if "length" in term.facts else "stat"
        case Role.GEAR:
            return "worn" if term.facts.keys() & _MUST_BE_WORN else "gear"
        case Role.BELONGING:
            return "value" if word[0].isdigit() else "thing"  # `1d6`, `10 gp`
        case Role.DESCRIPTION:
            return "owner" if word.endswith(("'s", "s'")) else "adjective"
        case Role.WITH if word in LISTS["carrying"]:
            return "carries"
        case Role.WITH:
            return word if word in ("in", "and") else "with"
    return {Role.RANK: "rank", Role.ARTICLE: "a"}.get(term.role, "unknown")


def is_understood(some: Terms) -> bool:
    tags = [_tag(term) for term in some if term.role is not Role.FILLER]
    return len(tags) <= _MAX_TERMS and bool(_PIECE.fullmatch("".join(f"{tag} " for tag in tags)))


def is_harmless(text: str) -> bool:
    """Whether a text is only description, place and ordinary gear: `at the gate`, `red beard`."""
    found_terms = list(terms(text))
    if any(term.facts or term.role not in _HARMLESS for term in found_terms):
        return False
    for term, following in pairwise(found_terms):
        # A `flask of oil` is ordinary gear, but a `cloak of the night` may be magical.
        if term.text.lower() == "of" and following.role is not Role.BELONGING:
            return False
    # `armor: yes` is made of small words, and describes nothing.
    return has(found_terms, Role.DESCRIPTION, Role.BELONGING)


def mentions_a_fact(text: str) -> bool:
    """Whether a name has a number or a word that states something, as `Orc Slayer` has."""
    if any(map(str.isdigit, text)) or any(map(states_something, WORD.findall(text))):
        return True
    return any(states_something(term.text) for term in terms(text))


def meanings_of(text: str) -> tuple[str, ...]:
    """Return a piece that unclear words may stand for: `helm of brilliance` gives `helm`."""
    if re.search(r"(?i)\b(?:no|not|never|without)\b|n't", text):
        return ()
    if re.fullmatch(BARE_HIT_DICE, text):
        return (f"HD {text}",)
    stating = (Role.STAT, Role.STATE, Role.RANK, Role.NATURE, Role.GEAR)
    known = [term for term in terms(text) if term.role in stating]
    meaning = likely_meaning(text)
    if meaning:
        known = [term for term in known if term.role is not Role.NATURE]  # `in human form`
    pieces = [" ".join(term.text for term in known), meaning]
    return ("; ".join(filter(None, pieces)),) if any(pieces) else ()


@lru_cache(maxsize=2048)
def typo_hint(piece: str) -> Unclear | None:
    """Return a suggestion if correcting one typo would make the piece understood."""
    if len(piece) > _MAX_SLIP_LENGTH:
        return None
    unknown = [term for part in parts(piece) for term in part.main if term.role is Role.UNKNOWN]
    for term in unknown[:2]:
        for meant in typo_matches(term.text):
            mended = parts(f"{piece[: term.start]}{meant}{piece[term.end :]}")
            is_whole = all(is_understood(part.main) for part in mended)
            found_terms = (each for part in mended for each in part.main if each.facts)
            if is_whole and any(each.start <= term.start < each.end for each in found_terms):
                return Unclear(f'it is not understood. Did you mean "{meant}"?')
    return None


class Pieces:
    """Collects the claims of typed pieces. With `is_someone`, a beast named later is not him."""

    def __init__(self, rank: Rank, *, is_someone: bool = False) -> None:
        self.claims: list[Claim] = []
        self.rank = rank
        self._is_someone = is_someone
        self._classes = Classes()

    def leave_out(self, text: str) -> None:
        """Record words that were not understood. Unless they are harmless, the DM is asked."""
        field = _NEED_A_VALUE.get(text.lower())
        if field and self.rank is Rank.TYPED:
            self.claims.append(Unusable(Unclear("it gives no value"), self.rank, text, about=field))
        elif hint := typo_hint(text):
            self.claims.append(unread(text, self.rank, hint))
        elif self.rank is Rank.TYPED and not is_harmless(text):
            self.ask(text, meanings_of(text))
        else:
            self.pass_over(text)

    def ask(self, text: str, meanings: tuple[str, ...] = ()) -> None:
        self.claims.append(Unread(Question(text, meanings), self.rank, text))

    def pass_over(self, text: str) -> None:
        """Record words that change no ruling."""
        self.claims.append(unread(text, self.rank))

    def take(self, some: Terms, called: str = "") -> None:
        """Claim what these terms state. They must be understood."""
        # `large` alone is a size, but a large guard is only large.
        describes = has(some, *NOUNS, *THINGS) or any("race" in term.facts for term in some)
        for term in some:
            if describes and term.role is Role.DESCRIPTION:
                continue
            if "length" in term.facts and has(some, Role.BELONGING):  # `10' pole`
                continue
            self._take_term(term, called)

    def _take_term(self, term: Term, called: str) -> None:
        score = as_a_score(term.text) if self._classes.is_whole else None
        if score:  # `F3 D17` may be a Dexterity or a druid.
            as_a_class = f"{class_list(self._classes.with_levels())}/{term.text}"
            self.ask(term.text, (score, as_a_class))
            return
        facts = term.facts
        if term.role in NOUNS:
            self.claims.append(Noun(term, self.rank, called))
            facts = {field: value for field, value in facts.items() if field != "kind"}
        claims = claims_from(facts, self.rank, term.text)
        self.claims += claims
        for claim in of_type(claims, ClassLevels):
            self._classes += claim.value
        if self._classes.is_whole or term.role in NOUNS:
            self._is_someone = True

    def read_piece(self, some: Sequence[PiecePart]) -> None:
        """Read a piece after the first. A bare `sergeant`, or `thief` after a class, is unclear."""
        words = [term for part in some for term in part.terms]
        if len(words) != 1:
            self.read_parts(some)
            return
        word, has_a_class = words[0], self._classes.is_whole
        if has_a_class and _is_a_bare_class(word):
            self.ask(word.text)
        elif word.role is Role.LEADER and has_a_class:
            self.pass_over(word.text)
        elif word.role is Role.LEADER:
            self.ask(word.text)
        else:
            self.read_parts(some)

    def read_parts(self, some: Sequence[PiecePart]) -> None:
        remark = None
        for part in some:
            if remark and _may_continue(remark, part):
                self.leave_out(str(part))
            elif has(part.main[:1], Role.STATE) and has(part.main[1:2], Role.ELSEWHERE):
                self.take(part.main[:1])  # `asleep at his post` is asleep, wherever that is.
                self.leave_out(part.text(part.main[1:]))
            elif not _is_whole(part) or self._is_about_another(part.main):
                self.leave_out(str(part))
                remark = part
            else:
                remark = None
                self._read(part)
                self.read_asides(part)

    def read_asides(self, part: PiecePart) -> None:
        for each in filter(None, part.asides):
            self.read_parts([PiecePart(part.piece, each, [])])

    def _is_about_another(self, some: Terms) -> bool:
        """Whether a piece seems to describe something else, as the dog does in `F3; dog`."""
        if self._is_someone and any(term.is_beast for term in some):
            return True
        return (
            self._classes.is_whole and has(some, Role.RANK) and has(some, *NOUNS, Role.DESCRIPTION)
        )

    def _read(self, part: PiecePart) -> None:
        some = part.main
        self.take(some)
        unused = [t.text for t in some if t.role is Role.BELONGING and t.text[0].isalpha()]
        if any(term.facts.keys() - {"length"} for term in some):
            for text in unused:
                self.pass_over(text)
        elif unused or has(some, Role.DESCRIPTION, *NOUNS):
            self.pass_over(part.text(some))


def _is_a_bare_class(term: Term) -> bool:
    classes = term.facts.get("classes")
    return isinstance(classes, Classes) and not (classes.levels or classes.kit)


def _is_whole(part: PiecePart) -> bool:
    """Whether a part can be used. Worn gear cannot if an unknown remark follows it in brackets."""
    is_worn = any(term.facts.keys() & {"shield", *_MUST_BE_WORN} for term in part.main[-1:])
    remarks = [each for each in part.asides if not (is_understood(each) or _has_number(each))]
    return is_understood(part.main) and not (is_worn and remarks)


def _has_number(some: Terms) -> bool:
    return any(char.isdigit() for term in some for char in term.text)


def _may_continue(remark: PiecePart, part: PiecePart) -> bool:
    """Whether a part may be more of the remark before it, as in `wants plate mail, shield`."""
    if has(part.main, Role.STAT, Role.RANK) and _has_number(part.main):
        return False
    ends_as_a_list = ":" in str(remark) or has(remark.main[-1:], *NOUNS, *THINGS, Role.NATURE)
    opens_a_list = ends_as_a_list and has(remark.main[:1], Role.UNKNOWN)
    return opens_a_list or has(part.main, *NOUNS, Role.NATURE)
