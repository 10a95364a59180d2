"""The roles that words play in a phrase."""

from enum import Enum, auto

from msgspec import Struct

from footpad.creatures.bestiary import traits
from footpad.text import quoted


class Role(Enum):
    STAT = auto()  # hp 9, 6' tall, no helmet, tumbling
    RANK = auto()  # T5, fighter, third level
    NATURE = auto()  # dwarf, female, undead
    KIND = auto()  # ogre, wolf
    JOB = auto()  # guard: a kind, unless it follows one
    TRADE = auto()  # innkeeper: a job that has another's numbers
    CALLING = auto()  # warrior, lookout: says nothing of his numbers
    LEADER = auto()  # chief, whelp: not an ordinary one of his kind
    GEAR = auto()  # chain mail, club +1
    BELONGING = auto()  # backpack, 12 gp: understood, and of no use
    DESCRIPTION = auto()  # drunk, rusty, palace
    NUMBER = auto()  # two, x2, #3
    ARTICLE = auto()  # a, the
    FILLER = auto()  # is, his, lawful
    WITH = auto()  # What follows is something that he has.
    ELSEWHERE = auto()  # What follows is about something else: at, of, who.
    MARK = auto()  # A comma or a bracket.
    UNKNOWN = auto()


NOUNS = (Role.KIND, Role.JOB, Role.TRADE, Role.CALLING, Role.LEADER)
JOBS = (Role.JOB, Role.TRADE)
THINGS = (Role.GEAR, Role.BELONGING)


class Noun(Struct, frozen=True):
    """A word for what he is. Unknown words stand beside one that `is_qualified`: `cave troll`."""

    word: str
    role: Role
    kind: str | None
    is_qualified: bool = False

    @property
    def is_beast(self) -> bool:
        return "not humanoid" in traits(self.kind)


class Unknown(Struct, frozen=True):
    """A name where a noun should be. It `stands_alone` in `Bob; F3`, as a saved name would."""

    words: tuple[str, ...]
    stands_alone: bool


def two_kinds(first: object, second: object) -> str:
    return (
        f"that is two kinds of creature at once, {quoted(first)} and {quoted(second)}. "
        f'Give one, as in "{first}", or its own numbers, as in "HD 3; AC 6; SZ M"'
    )
