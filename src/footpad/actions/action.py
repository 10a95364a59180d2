"""An attempt that takes dice: its outcomes, its exact odds, and a ruling on it."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar, Self

from msgspec import structs
from propcache.api import cached_property

from footpad.actions import json_report, report
from footpad.actions.attempt import Attempt
from footpad.actions.outcomes import Measure, Outcome
from footpad.actions.request import RequestT
from footpad.actions.ruling import BaseRuling, Rolling, Rolls
from footpad.books.table import keyed
from footpad.creatures.changes import changed
from footpad.creatures.creature import Creature
from footpad.creatures.stated import Stated
from footpad.dice.notation import Dice
from footpad.dice.odds import chances, outcome
from footpad.dice.play import Ask, Die, Play, play
from footpad.dice.report import needed_lines, question, roll_lines
from footpad.dice.steps import End, Facts, Number, Step
from footpad.measures import percent
from footpad.messages import Text
from footpad.output.result import Merged, json_number
from footpad.output.sheet import Bar, Line, Section, Sheet
from footpad.text import in_words


class Action(Attempt[RequestT]):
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

    @cached_property
    def in_armor(self) -> Callable[[str], Self]:
        """A function that returns this in another armor. Several reports ask, so it is cached."""
        return cache(lambda armor: self.with_actor(changed(self.actor, Stated(armor=armor))))

    def each_armor(self) -> dict[str, Self]:
        """Return this same attempt with the actor in each armor, by the armor's name."""
        return {name: self.in_armor(name) for name in keyed("armor")}

    def with_actor(self, who: Creature) -> Self:
        """Return the same action, attempted by this creature."""
        return self.replace(**{next(iter(self.roles)): who})

    # The dice.

    def played(self, given: Sequence[int], die: Die | None, ask: Ask | None) -> "Ruling":
        return Ruling(self, play(self.first, given, die, ask)) if self.first else self.unrolled()

    def unrolled(self, unused: tuple[int, ...] = ()) -> "Ruling":
        return Ruling(self, Play((), None, {}, unused))

    def rule(self, rolling: Rolling) -> "Ruling":
        return rolling.make_ruling(self.played, self.unrolled)

    def roll(
        self, rolls: Rolls = (), seed: int | None = None, *, explain: bool = False
    ) -> "Ruling":
        """Rule on it, with the players' own `rolls` first and Footpad's for the rest."""
        return self.rule(Rolling(rolls, seed, explain=explain))

    def follow(self, rolls: Rolls) -> "Ruling":
        """Return the ruling as far as these rolls take it, without rolling any more."""
        return self.rule(Rolling(rolls, waits=True))

    def as_sheet(self) -> Sheet:
        return self.unrolled().as_sheet()

    def as_data(self) -> object:
        return self.unrolled().as_data()

    # Parts of its sheet.

    @property
    def average_in_words(self) -> str:
        return report.average_in_words(self.average(), self.measure)

    @property
    def odds_headline(self) -> str:
        parts = filter(None, (self.headline(), self.average_in_words))
        return f"{'; '.join(parts)}."

    def odds_sections(self, title: str) -> list[Section]:
        odds, outcomes = self.odds(), self.outcomes()
        goals_first = sorted(odds, key=lambda name: name not in self.goals)
        possible = [name for name in goals_first if odds[name]]
        bars = [Bar.of(in_words(name), odds[name], tone=outcomes[name].tone) for name in possible]
        sections = [Section(title, bars=bars, kind="odds")]
        if self.mishap:
            risk = Bar.of(self.mishap, self.mishap_chance(), tone="grave")
            sections.append(Section("Made or not", bars=[risk], kind="odds"))
        return sections

    def each_armor_section(self) -> Section:
        results = {
            armor: (other.success() or Fraction(), other.average_in_words)
            for armor, other in self.each_armor().items()
        }
        return Section(
            f"The chance to {self.aim} in each armor",
            bars=report.armor_bars(self.actor, results),
            notes=[*filter(None, [self.why_armor_is_unused()])],
            kind="chart",
        )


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

    @property
    def what_next(self) -> str:
        return self.action.what_next(self) if self.succeeded is False else ""

    @property
    def what_happened(self) -> str:
        words = self.action.outcomes()[str(self.outcome)].words
        name = self.action.subject.name
        return words.format(name=name) + self.action.extent(self.played.facts)

    @property
    def verdict(self) -> str:
        name = str(self.outcome)
        title = self.action.outcomes()[name].title or in_words(name)
        return f"{title.upper()}: {self.what_happened}."

    @property
    def lines(self) -> list[Line]:
        """A line for each roll, and then any advice."""
        lines = roll_lines(self.played.rolls)
        if self.what_next:
            lines.append(Line("What next", self.what_next))
        return lines

    def as_sheet(self) -> Sheet:
        action = self.action
        if action.first is None:
            return structs.replace(report.refusal_sheet(action), closing=action.alternative())
        if self.shows_each_armor:
            armored = action.in_armor("studded leather")
            chart = action.each_armor_section()
            return report.each_armor_sheet(action, armored, action.odds_headline, chart)
        if self.outcome or self.played.waiting:
            return self._played_sheet()
        return self._odds_sheet(action.first)

    def _odds_sheet(self, first: Step) -> Sheet:
        action = self.action
        sections = [
            Section(lines=needed_lines(first), kind="rolls"),
            *action.odds_sections("Odds"),
            *action.sections(),
            report.spread_section(action.spread(), action.measure),
        ]
        notes = self.played.notes
        sheet = report.explained_sheet(action, action.odds_headline, sections, notes=notes)
        return structs.replace(sheet, closing=action.alternative())

    def _played_sheet(self) -> Sheet:
        action, notes = self.action, self.played.notes
        rolls = Section(lines=self.lines, kind="rolls")
        sections = [rolls, *action.odds_sections("Odds before the dice")]
        if self.played.waiting:
            headline = question(self.played.waiting)
            if self.outcome:
                headline = f"{in_words(self.outcome).capitalize()}. {headline}"
            return report.explained_sheet(action, headline, sections, notes=notes)

        tone = action.outcomes()[str(self.outcome)].tone
        if self.mishap or action.shortfall(self.played.facts):
            tone = "bad"
        sheet = report.explained_sheet(action, self.verdict, sections, tone, notes)
        sheet = structs.replace(sheet, subtitle=f"{sheet.subtitle}. {action.chance_in_words(self)}")
        return sheet if self.is_explained else report.brief(sheet, self, [rolls])

    def as_data(self) -> object:
        action = self.action
        common = json_report.ruling_json(self, action.odds(), action.success())
        if self.shows_each_armor:
            common.each_armor = [
                json_report.ArmorOddsJson(armor, other.success() or Fraction(), other.odds())
                for armor, other in action.each_armor().items()
                if other.allowed
            ]
        return Merged(
            json_report.explained_json(action, self.played.notes),
            common,
            json_report.ActionJson(action.rules.name, self._mishap_json(), self.what_next or None),
            {fact: json_number(self.played.facts.get(fact)) for fact in action.facts},
            action.details(),
            action.measure and json_report.spread_json(action.spread()),
        )

    def _mishap_json(self) -> json_report.MishapJson | None:
        if not self.action.mishap:
            return None
        happened = None if self.succeeded is None else bool(self.mishap)
        return json_report.MishapJson(self.action.mishap, self.action.mishap_chance(), happened)


def _whole(fact: Number | str | None) -> int | None:
    return None if fact is None else int(fact)
