"""Claims: the candidate values that a parser finds in a text. The resolver chooses among them."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from footpad.creatures.creature import Condition
from footpad.creatures.stated import Facts
from footpad.reading.certainty import Question, Rank, Unclear
from footpad.reading.values.classes import Classes
from footpad.reading.vocabulary import Term


class Claim(Struct, frozen=True):
    """A value, how far it is trusted, and the `source` words that it came from."""

    value: object
    rank: Rank
    source: str

    @property
    def topic(self) -> "Topic":
        """What the claim is about. Claims with the same topic compete with each other."""
        return type(self)


# The key of a field of the stat line, such as "hp", or else a type of claim.
Topic = str | type[Claim]
ByTopic = dict[Topic, list[Claim]]
ClaimT = TypeVar("ClaimT", bound=Claim)


class Fact(Claim, frozen=True):
    """A value for the name or one of `FIELDS`, of the type that `Stated` declares for it."""

    value: Any
    field: str

    @property
    def topic(self) -> Topic:
        return self.field


class Unusable(Claim, frozen=True):
    """A value that was given but cannot be used, such as `hp 2-12`."""

    value: Unclear
    about: Topic

    @property
    def topic(self) -> Topic:
        return self.about


class ClassLevels(Claim, frozen=True):
    """Classes, levels or both. The resolver pairs them, and makes a `Fact` of them."""

    value: Classes

    @property
    def topic(self) -> Topic:
        return "classes"


class Unread(Claim, frozen=True):
    """Words that were not used, with a question if they may have been meant to count."""

    value: Question | None


class Noun(Claim, frozen=True):
    """A word that may give the creature's kind, such as `ogre` or `guard`."""

    value: Term


class UnknownWords(Claim, frozen=True):
    """Unknown words in place of a noun.

    They `stand_alone` if they are a whole piece, as in `Bob; F3`. They `may_describe` him if they
    look less like a name, as in `invisible F3`.
    """

    value: tuple[str, ...]
    stand_alone: bool
    may_describe: bool


class Length(Claim, frozen=True):
    """A bare length in feet, such as `9'`, which may or may not be a height."""

    value: float


class Percentile(Claim, frozen=True):
    """An exceptional Strength, such as "18/76", from a column of its own."""

    value: str


class RearAc(Claim, frozen=True):
    """A sheet's rear AC. It is only used to check the other figures."""

    value: str


class ItemStrength(Claim, frozen=True):
    """The Strength that a magical item gives."""

    value: str


class ExtraProficiencies(Claim, frozen=True):
    """Proficiencies that are named outside a list, and so say nothing of the others."""

    value: tuple[str, ...]


class State(Claim, frozen=True):
    """That the creature is asleep, held or unconscious just now, or else awake."""

    value: Condition


class Aware(Claim, frozen=True):
    """That the creature is alert. This belongs to the scene, so the resolver refuses it."""


class Clothes(Claim, frozen=True):
    """Robes and the like, which suggest that the creature wears no armor."""


class DualClass(Claim, frozen=True):
    """That the character is dual-classed. Footpad does not model that."""


# How the vocabulary and the parsers of values name a claim that is not a `Fact`.
_TYPES: dict[str, type[Claim]] = {
    "unread": Unread,
    "length": Length,
    "percentile": Percentile,
    "rear_ac": RearAc,
    "item_strength": ItemStrength,
    "more_proficiencies": ExtraProficiencies,
    "condition": State,
    "aware": Aware,
    "clothes": Clothes,
    "dual_class": DualClass,
}


def claim_from(name: str, value: object, rank: Rank, source: str) -> Claim:
    """Return the claim for a parsed value: "hp" and 9 give a `Fact`, "length" and 9 a `Length`."""
    match value:
        case Unclear():
            return Unusable(value, rank, source, about=_TYPES.get(name, name))
        case Classes():
            return ClassLevels(value, rank, source)
    if name in _TYPES:
        return _TYPES[name](value, rank, source)
    return Fact(value, rank, source, field=name)


def claims_from(facts: Facts, rank: Rank, source: str) -> list[Claim]:
    return [claim_from(name, value, rank, source.strip()) for name, value in facts.items()]


def unread(source: str, rank: Rank = Rank.OTHER, why: Unclear | None = None) -> Claim:
    """Return the claim for words that were not used, with the reason if there is one to give."""
    if why:
        return Unusable(why, rank, source, about=Unread)
    return Unread(None, rank, source)


def of_type(claims: Iterable[Claim], claim_type: type[ClaimT]) -> list[ClaimT]:
    return [claim for claim in claims if isinstance(claim, claim_type)]


def usable(claims: Iterable[Claim]) -> list[Claim]:
    return [claim for claim in claims if not isinstance(claim, Unusable)]


def facts_about(claims: Iterable[Claim], field: str) -> list[Fact]:
    return [fact for fact in of_type(claims, Fact) if fact.field == field]


def without_halves(claims: Iterable[Claim]) -> list[Claim]:
    """Leave out the claims that give a class with no level, or a level with no class."""
    return [claim for claim in claims if not isinstance(claim, ClassLevels) or claim.value.is_whole]


def grouped_by_topic(claims: Iterable[Claim]) -> ByTopic:
    """Group the claims, keeping the order of the text."""
    groups: ByTopic = {}
    for claim in claims:
        groups.setdefault(claim.topic, []).append(claim)
    return groups


def highest_ranked(claims: Sequence[ClaimT]) -> list[ClaimT]:
    highest = max([claim.rank for claim in claims], default=None)
    return [claim for claim in claims if claim.rank is highest]


def first_conflict(claims: list[Claim]) -> Claim | None:
    """Return the first claim that contradicts an earlier one."""
    clear = usable(claims)
    return next((claim for claim in clear if claim.value != clear[0].value), None)
