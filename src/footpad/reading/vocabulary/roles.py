"""A term is a word or a few that go together, with the role that they play in a phrase."""

from enum import Enum, auto

from msgspec import Struct

from footpad.creatures.stated import Facts
from footpad.reading.values.numbers import past
from footpad.text import quoted, sentence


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
    PROBLEM = auto()  # Con 40, asleep: understood, and cannot be used
    UNKNOWN = auto()


NOUNS = (Role.KIND, Role.JOB, Role.TRADE, Role.CALLING, Role.LEADER)
JOBS = (Role.JOB, Role.TRADE)
THINGS = (Role.GEAR, Role.BELONGING)


class Term(Struct, frozen=True):
    """The facts of a `Role.PROBLEM` are a `message` for the user, and perhaps its `cause`."""

    role: Role
    start: int
    end: int
    text: str
    facts: Facts


# What a form finds at a place in a text, if anything: a role, the facts, and where it ends.
Said = tuple[Role, Facts, int] | None


def cannot_use(source: str, cause: object, sample: str) -> str:
    return f'Cannot use {quoted(source)}: {sentence(str(cause))} Write it as in "{sample}".'


def problem(text: str, start: int, cause: object, sample: str) -> Said:
    """A value that cannot be used. It runs to the end of its piece."""
    end = past(r"(?:[^,;()]|,(?= ?\d))*", text, start)
    facts = {"message": cannot_use(text[start:end], cause, sample), "cause": str(cause)}
    return Role.PROBLEM, facts, end
