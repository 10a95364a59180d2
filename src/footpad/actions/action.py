"""An attempt that takes dice: its outcomes, its exact odds, and a ruling on it."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct
from propcache.api import cached_property

from footpad.actions import json_report, report
from footpad.actions.attempt import Attempt
from footpad.actions.request import RequestT
from footpad.actions.ruling import BaseRuling, Rollable
from footpad.creatures.changes import in_armor
from footpad.creatures.creature import Creature
from footpad.dice.notation import Dice
from footpad.dice.odds import chances, outcome
from footpad.dice.play import Ask, Die, Play, play
from footpad.dice.steps import End, Facts, Number, Step
from footpad.measures import percent
from footpad.messages import Text
from footpad.output.sheet import Sheet


class Outcome(Struct, frozen=True):
    """How an outcome is shown: its tone for the actor, and a sentence with `{name}` in it.

    The sentence is in the past tense, so that it suits a plural name as well as a singular one.
    A `title` replaces the outcome's name at the head of a verdict.
    """

    tone: Literal["good", "bad", "grave"]
    words: str
    title: str = ""


DYING = Outcome("grave", "{name} went down, losing 1 hp a round until tended")


def slain(who: Creature) -> Outcome:
    """Return how the outcome `slain` is shown. Monstrous Manual: some creatures do not die so."""
    if who.has_trait("regenerates"):
        words = "{name} went down, and will regenerate unless fire or acid is used"
        return Outcome("grave", words, title="down")
    if who.has_trait("turns to gas"):
        return Outcome("grave", "{name} turned to gas, and is not destroyed", title="driven off")
    return Outcome("grave", "{name} died")


def slain_or_dying(hit_points_left: Number, death_at: int) -> str:
    """PHB, chapter 9: death at 0 hit points, or by the optional rule at -10."""
    return "slain" if hit_points_left <= death_at else "dying"


class Measure(Struct, frozen=True):
    """The quantity in which an action's results differ, such as the `feet` of a jump."""

    fact: str
    title: str
    unit: str


class Action(Rollable["Ruling"], Attempt[RequestT]):
    """An attempt that is decided by dice.

    It succeeds if its outcome is one of `goals`. `facts` names the results that its JSON includes.
    """

    goals: ClassVar[tuple[str, ...]] = ("made",)
    facts: ClassVar[tuple[str, ...]] = ()
    measure: ClassVar[Measure | None] = None

    # Methods that a subclass defines or overrides.

    def steps(self) -> Step:
        raise NotImplementedError

    def outcomes(self) -> dict[str, Outcome]:
        """Return the outcomes that can arise, by name."""
        raise NotImplementedError

    @property
    def task(self) -> str:
        """A description of the action without the actor's name, for a plan's list of stages."""
        raise NotImplementedError

    @property
    def title(self) -> str:
        return f"{self.actor.name}: {self.task} in {self.actor.defense.wearing}"

    @property
    def aim(self) -> str:
        """What counts as success, as the words that follow "56% to"."""
        return "make it"

    def headline(self) -> str:
        return f"{percent(self.success() or Fraction())} to {self.aim}"

    def shortfall(self, facts: Facts) -> str:
        """Return why an outcome in `goals` is not a success with these facts, or "" if it is."""
        return ""

    def extent(self, facts: Facts) -> str:
        """Return words to append to an outcome's sentence, such as the damage done."""
        damage = facts.get("damage")
        lasting = facts.get("lasting_damage", damage)
        if not damage:
            return ""
        return f" ({damage} damage{'' if lasting == damage else f', {lasting} lasting'})"

    def chance_in_words(self, ruling: "Ruling") -> str:
        """Return a sentence on how likely this verdict was before the dice."""
        return report.chance_in_words(self.odds()[str(ruling.outcome)])

    def why_armor_is_unused(self) -> Text:
        return ""

    @property
    def subject(self) -> Creature:
        """The creature that the outcome's sentence is about."""
        return self.creatures[-1]

    @property
    def mishap(self) -> str:
        """The name of a side effect that a roll can have, such as "sprung", or ""."""
        return ""

    @property
    def takes(self) -> Dice:
        """The number of rounds that the action takes."""
        return Dice(0, 1, 1)

    def time_taken(self, played: Play) -> Dice:
        """Return the rounds that this ruling took, outside a plan."""
        rounds = played.facts.get("rounds_taken")
        return Dice(0, 1, int(rounds)) if rounds else self.takes

    def what_next(self, ruling: "Ruling") -> str:
        """Return advice after a failure: how long it took, and whether it may be tried again."""
        return ""

    def alternative(self) -> str:
        """Return a line on what else the actor could do in the same scene, or ""."""
        return ""

    # Results that are derived from those methods.

    @cached_property
    def actor(self) -> Creature:
        return self.creatures[0]

    @cached_property
    def first(self) -> Step | None:
        """The first of its steps, or None if the action is refused."""
        return None if self.reasons else self.steps()

    @cached_property
    def _odds(self) -> dict[str, Fraction]:
        return chances(self.first, outcome, self.outcomes()) if self.first else {}

    def odds(self) -> dict[str, Fraction]:
        """Return the exact chance of every outcome, zeros included. It is empty for a refusal."""
        return self._odds.copy()

    def success(self) -> Fraction | None:
        return sum((self._odds[goal] for goal in self.goals), Fraction()) if self.allowed else None

    def succeeds(self, outcome: str | None, facts: Facts) -> bool:
        return outcome in self.goals and not self.shortfall(facts)

    def mishap_chance(self) -> Fraction:
        if not (self.first and self.mishap):
            return Fraction()
        return chances(self.first, lambda end: "mishap" in end.facts, [True])[True]

    def answer(self) -> Hashable:
        def result(end: End) -> Hashable:
            return end.outcome, *(end.facts.get(fact) for fact in self.facts)

        ends = chances(self.first, result) if self.first else {}
        codes = tuple(reason.code for reason in self.reasons)
        return codes, frozenset(ends.items()), self.success()

    def spread(self) -> dict[Fraction, Fraction]:
        """Return the chance of each value of its measure, in ascending order."""
        if not (self.first and self.measure):
            return {}
        fact = self.measure.fact
        return dict(sorted(chances(self.first, lambda end: Fraction(end.facts[fact])).items()))

    def average(self) -> Fraction:
        """Return the mean of its measure. A jump that ends in a fall counts as 0."""
        return sum(
            (value * chance for value, chance in self.spread().items() if value > 0), Fraction()
        )

    def _in_armor(self, armor: str) -> Self:
        return self.with_actor(in_armor(self.actor, armor))

    def with_actor(self, who: Creature) -> Self:
        """Return the same action, attempted by this creature."""
        return self.replace(**{next(iter(self.roles)): who})

    def played(self, given: Sequence[int], die: Die | None, ask: Ask | None) -> "Ruling":
        return Ruling(self, play(self.first, given, die, ask)) if self.first else self.unrolled()

    def unrolled(self, unused: tuple[int, ...] = ()) -> "Ruling":
        return Ruling(self, Play((), None, {}, unused))


class Ruling(BaseRuling):
    """An action and how its dice fell. `succeeded` is None while there are dice to roll."""

    def __init__(self, action: Action[Any], played: Play | None = None) -> None:
        played = played or Play((), None, {})
        facts, is_over = played.facts, played.outcome is not None and not played.waiting
        super().__init__(
            action, played, action.succeeds(played.outcome, facts) if is_over else None
        )
        self.action = action
        self.damage = _whole(facts.get("damage"))
        self.lasting_damage = _whole(facts.get("lasting_damage"))
        self.duration = _whole(facts.get("duration"))
        self.duration_unit = str(facts["duration_unit"]) if "duration_unit" in facts else None
        self.feet = Fraction(facts["feet"]) if "feet" in facts else None
        self.mishap = str(facts["mishap"]) if "mishap" in facts else None

    def as_sheet(self) -> Sheet:
        return report.ruling_sheet(self)

    def as_data(self) -> object:
        return json_report.ruling_json(self)

    @property
    def what_next(self) -> str:
        return self.action.what_next(self) if self.succeeded is False else ""

    @property
    def what_happened(self) -> str:
        words = self.action.outcomes()[str(self.outcome)].words
        name = self.action.subject.name
        return words.format(name=name) + self.action.extent(self.played.facts)


def _whole(fact: Number | str | None) -> int | None:
    return None if fact is None else int(fact)
