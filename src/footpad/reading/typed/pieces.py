"""A piece is used whole or left out whole: "afraid of undead" states nothing."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, zip_longest
from operator import attrgetter

from msgspec import Struct

from footpad.creatures.bestiary import traits
from footpad.creatures.stated import FEATS, Facts
from footpad.reading.typed.terms import terms
from footpad.reading.vocabulary.roles import NOUNS, THINGS, Role, Term

Terms = Sequence[Term]

_STRAYS = (Role.UNKNOWN, Role.ELSEWHERE, Role.NUMBER)
_LISTED = (*NOUNS, *THINGS, Role.NATURE)
_ADD_UP = ("weapons", "class_names", "levels", "more_proficiencies")
# What a fact does away with, beside an earlier value of its own.
_REPLACES = {
    "zero_level": ("classes", "hd"),
    "classes": ("zero_level",),
    "hd": ("zero_level",),
    "shield": ("shield_plus",),
    "proficiencies": ("more_proficiencies", *(f"slots.{feat}" for feat in FEATS)),
}
_MOST_OF_ONE = 200
_CARRYING = ("carries", "carrying", "holds", "holding")
_NOT_ALWAYS_ARMOR = ("chain", "hide", "plate", "scale", "mail")


class Part(Struct, frozen=True):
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
def parts(piece: str) -> tuple[Part, ...]:
    piece = " ".join(piece.split())
    found, depth = [Part(piece, [], [])], 0
    for term in terms(piece):
        if term.role is not Role.MARK:
            (found[-1].asides[-1] if depth else found[-1].main).append(term)
            continue
        depth = max(depth + (term.text in "([") - (term.text in ")]"), 0)
        if depth:
            found[-1].asides.append([])
        elif term.text == ",":
            found.append(Part(piece, [], []))
    return tuple(part for part in found if part.main or any(part.asides))


def has(some: Terms, *roles: Role) -> bool:
    return any(term.role in roles for term in some)


def is_beast(term: Term) -> bool:
    return "not humanoid" in traits(term.facts.get("kind"))


def _misfits(some: Terms) -> Iterator[Term]:
    """The terms that are unknown, or that do not say here what they would say alone."""
    link = ""  # The last word such as "with" or "carrying".
    for before, term, after in zip_longest([None, *some[:-1]], some, some[1:]):
        assert term
        follows = before.role if before else None
        names_a_thing = after is not None and after.role in THINGS and not after.text[0].isdigit()
        if term.role in _STRAYS:
            yield term
        elif term.role in (*NOUNS, Role.NATURE) and (link or names_a_thing or follows in THINGS):
            yield term  # `with an elf`, `ogre mask`, `clubs goblins`
        elif term.role is Role.RANK and link:
            yield term  # `with a thief`
        elif "length" in term.facts and (link or names_a_thing):
            yield term  # `10' chain`
        elif term.role is Role.BELONGING and follows is Role.GEAR and term.text[0].isalpha():
            yield term  # `sword belt`
        elif term.role is Role.BELONGING and link == "in" and has(some[:1], Role.GEAR):
            yield term  # `helmet in his pack`
        elif (
            link in _CARRYING and term.role is Role.GEAR and term.facts.keys() & {"helmet", "armor"}
        ):
            yield term  # It is not worn.
        elif follows is Role.DESCRIPTION and not link and term.text.lower() in _NOT_ALWAYS_ARMOR:
            yield term  # `gold chain`
        if term.role is Role.WITH and not (link and term.text == "and"):
            link = term.text.lower()


def is_understood(some: Terms) -> bool:
    return not some or next(_misfits(some), None) is None


class Notes(Struct):
    """What has been gathered so far. The `nouns` become a kind once all the rest is known."""

    facts: Facts = {}
    nouns: list[Term] = []
    left_out: list[str] = []
    problems: list[Term] = []

    def state(self, facts: Facts) -> None:
        """A later fact replaces an earlier one, but for the few that add up."""
        if facts.get("levels") == (0,):
            facts = {"zero_level": True}
        for key, value in facts.items():
            for outdated in _REPLACES.get(key, ()):
                self.facts.pop(outdated, None)
            if key in _ADD_UP:
                value = (*self.facts.get(key, ()), *value)[:_MOST_OF_ONE]
            if key == "weapons":
                value = tuple(dict.fromkeys(value))
            self.facts[key] = value

    def take(self, some: Terms) -> None:
        """Note what these terms state. They must be understood."""
        # `large` alone is a size, but a large guard is only large.
        describes = has(some, *NOUNS, *THINGS) or any("race" in term.facts for term in some)
        for term in some:
            if term.role is Role.PROBLEM:
                self.problems.append(term)
            elif term.role in NOUNS:
                self.nouns.append(term)
                self.state({key: each for key, each in term.facts.items() if key != "kind"})
            elif not (term.role is Role.DESCRIPTION and describes):
                self.state(term.facts)

    def read(self, part: Part, some: Terms) -> bool:
        """Take some of a part's terms or leave them out, and say whether they were understood."""
        owns_it = any(map(is_beast, some)) and (self.nouns or "classes" in self.facts)  # `F3; dog`
        if owns_it or not is_understood(some):
            self.left_out.append(part.text(some))
            return False
        self.take(some)
        if any(term.facts for term in some):
            self.left_out += [term.text for term in some if _is_unused(term)]
        elif has(some, Role.DESCRIPTION, *NOUNS) or any(map(_is_unused, some)):
            self.left_out.append(part.text(some))
        return True

    def read_parts(self, some: Sequence[Part]) -> None:
        remark: Part | None = None
        for part in some:
            if remark and _goes_on(remark, part):
                self.left_out.append(str(part))
            elif not _is_whole(part):
                self.left_out.append(str(part))
                remark = part
            else:
                remark = None
                self.read(part, part.main)
                self.read_asides(part)

    def read_piece(self, some: Sequence[Part]) -> None:
        """A piece after the first. A bare `sergeant`, or `thief` after a class, is a remark."""
        said = [term for part in some for term in part.terms]
        has_classes = "classes" in self.facts
        if len(said) == 1 and (
            said[0].role is Role.LEADER or (has_classes and "class_names" in said[0].facts)
        ):
            self.left_out.append(said[0].text)
        else:
            self.read_parts(some)

    def read_asides(self, part: Part) -> None:
        self.read_parts([Part(part.piece, each, []) for each in part.asides if each])


def _is_unused(term: Term) -> bool:
    return term.role is Role.BELONGING and term.text[0].isalpha()


def _is_whole(part: Part) -> bool:
    """A number stands whatever its brackets say; `helmet (not worn)` does not."""
    if not is_understood(part.main):
        return False
    is_worn = any(term.facts.keys() & {"helmet", "shield", "armor"} for term in part.main[-1:])
    return not is_worn or all(is_understood(each) or _has_number(each) for each in part.asides)


def _has_number(some: Terms) -> bool:
    return any(char.isdigit() for term in some for char in term.text)


def _goes_on(remark: Part, part: Part) -> bool:
    """Whether a part is more of the remark before it, as in `wants plate mail, shield`."""
    if not remark.main or (has(part.main, Role.STAT, Role.RANK) and _has_number(part.main)):
        return False
    first, last = remark.main[0], remark.main[-1]
    may_be_a_verb = first.role in (Role.UNKNOWN, Role.ELSEWHERE) and not first.text.endswith("ed")
    opens_a_list = may_be_a_verb and (last.role in _LISTED or ":" in str(remark))
    return opens_a_list or has(part.main, *NOUNS, Role.NATURE)
