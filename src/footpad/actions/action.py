"""What every action shares: refusals and waivers, exact odds, and a roll."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, Literal, Self

from msgspec import Struct, structs

from footpad.actions import what_ifs
from footpad.actions.request import CREATURE, RequestT, fields_of, read_request
from footpad.actions.rolling import Rollable
from footpad.books.gear import every_armor
from footpad.common.caching import cached
from footpad.common.messages import Message, SettingName, Text
from footpad.creatures.changes import in_armor
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess
from footpad.dice.odds import chances, outcome
from footpad.dice.play import Ask, Die, Play, Roll, play
from footpad.dice.steps import End, Facts, Number, Step
from footpad.output.result import Result
from footpad.reading import Saved
from footpad.rules.ruleset import RuleSet


class Reason(Struct, frozen=True):
    """Why an attempt is refused. `code` is for programs, and for `--allow`.

    The DM can waive any refusal but one that comes from a missing number.
    """

    code: str
    message: Text
    can_be_waived: bool = True

    @property
    def text(self) -> str:
        return str(self.message)


class Outcome(Struct, frozen=True):
    """Its tone for the one who tries, and what it did to `{name}`.

    The words are in the past tense, which suits "Guards" as well as "Gribble".
    """

    tone: Literal["good", "bad", "grave"]
    words: str


SLAIN = Outcome("grave", "{name} died")
DYING = Outcome("grave", "{name} went down, losing 1 hp a round until tended")


def slain_or_dying(hit_points_left: Number, death_at: int) -> str:
    """PHB, chapter 9: death at 0 hit points, or by the optional rule at -10."""
    return "slain" if hit_points_left <= death_at else "dying"


class Attempt(Result, Generic[RequestT]):
    """Something asked of a creature, with what the answer rests on.

    A subclass declares its `name` and what it `takes`; its docstring is the command's help.
    """

    name: ClassVar[str]
    request_type: type[RequestT]
    uses_rules: ClassVar[bool] = True
    settings_read: ClassVar[tuple[str, ...]] = ()

    def __init__(self, request: RequestT, rules: RuleSet) -> None:
        self.request, self.rules = request, rules
        found = list(self.refusals())
        allow = getattr(request, "allow", ())
        self.waived = tuple([each for each in found if each.code in allow and each.can_be_waived])
        self.reasons = tuple([each for each in found if each not in self.waived])

    @classmethod
    def of(cls, given: Mapping[str, Any], rules: RuleSet, saved: Saved) -> Self:
        """From the user's own words. Whatever is wrong with them is an error now, not later."""
        attempt = cls(read_request(cls.request_type, given, saved), rules)
        attempt.answer()
        return attempt

    def but(self, **changes: Any) -> Self:
        """The same attempt, with some of the request changed."""
        return type(self)(structs.replace(self.request, **changes), self.rules)

    def refusals(self) -> Iterable[Reason]:
        return ()

    @property
    def allowed(self) -> bool:
        return not self.reasons

    @cached
    def roles(self) -> dict[str, Creature]:
        """Everyone in it, by field. The one whom the outcome befalls comes last."""
        names = [field.name for field in fields_of(self.request_type) if field.option is CREATURE]
        return {name: getattr(self.request, name) for name in names}

    @property
    def creatures(self) -> tuple[Creature, ...]:
        return tuple(self.roles.values())

    @property
    def title(self) -> str:
        raise NotImplementedError

    def answer(self) -> Hashable:
        """All that it comes to, to be compared with that of another attempt."""
        raise NotImplementedError

    def success(self) -> Fraction | None:
        """The chance of its goal; None if it is refused or takes no dice."""
        return None

    def own_guesses(self) -> list[Guess]:
        """Guesses that no creature's figure carries."""
        return []

    def reminders(self) -> Iterator[Text]:
        """What the DM should know of an attempt that is allowed."""
        return iter(())

    def reads(self, setting: str) -> bool:
        return setting in self.settings_read

    def unused_settings(self) -> dict[str, Message]:
        """A warning for each setting that the user gave and that does nothing here, by its key."""
        keys = [key for key in self.rules.just_set if not self.reads(key)]
        why = f" has no effect on a {self.name}."
        return {key: Message("unused", SettingName(key), why) for key in keys}

    @cached
    def checked_guesses(self) -> list[what_ifs.CheckedGuess]:
        return what_ifs.check_guesses(self)

    @property
    def assumptions(self) -> tuple[str, ...]:
        return tuple(str(each.assumption.message) for each in self.checked_guesses)

    @property
    def what_ifs(self) -> tuple[what_ifs.WhatIf, ...]:
        return what_ifs.strongest(self.checked_guesses)

    @cached
    def notes(self) -> tuple[Message, ...]:
        unread = [note for who in self.creatures for note in who.named_notes]
        return (*unread, *self.unused_settings().values(), *self.own_notes())

    def own_notes(self) -> list[Message]:
        if not self.allowed:
            return []
        return what_ifs.unused_options(self) + [Message("reminder", r) for r in self.reminders()]

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, self.notes))


class Measure(Struct, frozen=True):
    """The fact by which an action's results differ, such as the `feet` of a jump."""

    fact: str
    title: str
    unit: str


class Action(Attempt[RequestT], Rollable["Ruling"]):
    """An attempt that takes dice. It succeeds if it ends in one of its `goals`.

    `facts` are those of a ruling that its JSON gives. `wearer` is the field of the creature whose
    armor `--each-armor` changes: the one who acts.
    """

    goals: ClassVar[tuple[str, ...]]
    facts: ClassVar[tuple[str, ...]] = ()
    measure: ClassVar[Measure | None] = None
    wearer: ClassVar[str]

    def outcomes(self) -> dict[str, Outcome]:
        """Those that can arise."""
        raise NotImplementedError

    def steps(self) -> Step:
        raise NotImplementedError

    @property
    def task(self) -> str:
        """What is tried, without who tries it, for a list of stages."""
        raise NotImplementedError

    @property
    def actor(self) -> Creature:
        return self.roles[self.wearer]

    @property
    def armor_matters(self) -> bool:
        return True

    @property
    def aim(self) -> str:
        """What counts as success, in the words that follow "56% to"."""
        raise NotImplementedError

    def shortfall(self, facts: Facts) -> str:
        """Why one of its `goals`, reached with these facts, is still no success."""
        return ""

    def details(self) -> dict[str, Any]:
        """Anything more for its JSON."""
        return {}

    def outlasts(self) -> dict[str, Fraction]:
        """If success lasts for a time, the chance that it outlasts each of a few."""
        return {}

    @cached
    def first(self) -> Step | None:
        """The root of its steps, or None if it is refused."""
        return None if self.reasons else self.steps()

    @cached
    def _odds(self) -> dict[str, Fraction]:
        return chances(self.first, outcome, self.outcomes()) if self.first else {}

    def odds(self) -> dict[str, Fraction]:
        """The exact chance of every outcome, zeros included. A refusal has none."""
        return self._odds.copy()

    def success(self) -> Fraction | None:
        return sum((self._odds[goal] for goal in self.goals), Fraction()) if self.allowed else None

    def answer(self) -> Hashable:
        def result(end: End) -> Hashable:
            return end.outcome, *(end.facts.get(fact) for fact in self.facts)

        ends = chances(self.first, result) if self.first else {}
        codes = tuple(reason.code for reason in self.reasons)
        return codes, frozenset(ends.items()), self.success()

    def spread(self, fact: str) -> dict[Fraction, Fraction]:
        """The chance of each value of a fact, from the lowest up."""
        if not self.first:
            return {}
        return dict(sorted(chances(self.first, lambda end: Fraction(end.facts[fact])).items()))

    def each_armor(self) -> dict[str, Self]:
        """The same in each armor, by its name."""
        return {
            armor.name: self.but(**{self.wearer: in_armor(self.actor, armor.name)})
            for armor in every_armor()
        }

    def played(self, given: Sequence[int], die: Die | None, ask: Ask | None) -> "Ruling":
        return Ruling(self, play(self.first, given, die, ask) if self.first else None)

    def unplayed(self, unused: tuple[int, ...]) -> "Ruling":
        return Ruling(self, Play((), None, {}, unused))


class Ruling(Result):
    """An action and how its dice fell. With no dice rolled, `outcome` is None."""

    def __init__(self, action: Action[Any], played: Play | None = None) -> None:
        self.action = action
        self.played = played or Play((), None, {})
        facts = self.played.facts
        self.allowed = action.allowed
        self.reasons = action.reasons
        self.waived = action.waived
        self.outcome = self.played.outcome
        self.steps: tuple[Roll, ...] = tuple(r for r in self.played.rolls if r.step.dice.count)
        self.damage = _whole(facts.get("damage"))
        self.lasting_damage = _whole(facts.get("lasting_damage"))
        self.duration = _whole(facts.get("duration"))
        self.duration_unit = str(facts["duration_unit"]) if "duration_unit" in facts else None
        self.feet = Fraction(facts["feet"]) if "feet" in facts else None

    @property
    def succeeded(self) -> bool | None:
        """Whether it reached the action's goal. None while there are dice to roll."""
        if self.outcome is None or self.played.waiting:
            return None
        return self.outcome in self.action.goals and not self.action.shortfall(self.played.facts)

    def __repr__(self) -> str:
        return f"<Ruling: {self.action.title}: {self.outcome if self.allowed else 'refused'}>"

    @property
    def assumptions(self) -> tuple[str, ...]:
        return self.action.assumptions

    @property
    def what_ifs(self) -> tuple[what_ifs.WhatIf, ...]:
        return self.action.what_ifs

    @property
    def notes(self) -> tuple[Message, ...]:
        return (*self.played.notes, *self.action.notes)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, self.notes))


def _whole(fact: Number | str | None) -> int | None:
    return None if fact is None else int(fact)
