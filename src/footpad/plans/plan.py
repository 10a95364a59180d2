"""A plan as the library returns it: its odds, what they rest on, and a ruling on it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Self

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions import report as action_report
from footpad.actions.action import Action, Ruling
from footpad.actions.explanation import MAX_WHAT_IFS, CheckedGuess, WhatIf, assumption_texts
from footpad.actions.json_report import ArmorOddsJson, explained_json, ruling_json
from footpad.actions.ruling import BaseRuling, Rolling, Rolls
from footpad.books.table import keyed
from footpad.creatures.changes import changed
from footpad.creatures.creature import Creature
from footpad.creatures.stated import Stated
from footpad.dice.play import Ask, Die, Play
from footpad.errors import bad_value, error_context, one_of
from footpad.messages import Message, OptionName
from footpad.output.result import Merged, Result
from footpad.output.sheet import Section, Sheet
from footpad.plans import log, notes, report, words
from footpad.plans.changes import heist_in_armor, heist_with_piece
from footpad.plans.forecast import Forecast, Losses
from footpad.plans.heist import Heist
from footpad.plans.json_report import plan_json
from footpad.plans.members import NOBODY
from footpad.plans.obstacles import Obstacle, without_each
from footpad.plans.odds import PlanOdds
from footpad.plans.playthrough import Playthrough
from footpad.plans.state import SUCCESSES, Ending
from footpad.text import as_number


class StageOdds(Struct, frozen=True):
    """A stage as the library shows it: its own `action`, and the `chance` of all its tries."""

    action: Action[Any]
    name: str
    chance: Fraction


class Plan(Result):
    """A heist with its `figures`, its chief actor and its name."""

    def __init__(
        self,
        figures: PlanOdds,
        actor: Creature | None = None,
        name: str = "",
        own_notes: tuple[Message, ...] = (),
    ) -> None:
        self.figures = figures
        self.heist = figures.heist
        self.name = name
        self._actor = actor or _first_actor(self.heist)
        self._own_notes = own_notes

        members = list(self.heist.members(figures.start))
        self._first_places: dict[Action[Any], str] = {}
        for place, member in members:
            self._first_places.setdefault(member.action, place)
        self.reasons = notes.placed_reasons(
            (self.heist.label(index), reason)
            for index in figures.blocked
            for member in self.heist.stages[index].members
            for reason in member.action.reasons
        )
        self.waived = notes.placed_reasons(
            (place, reason) for place, member in members for reason in member.action.waived
        )

    def __repr__(self) -> str:
        return f"<Plan: {self.name or self.actor.name}, {self.heist.job_stages} stages>"

    @property
    def actor(self) -> Creature:
        return self._actor

    @property
    def creatures(self) -> tuple[Creature, ...]:
        return tuple(who for action in self._first_places for who in action.creatures)

    @property
    def title(self) -> str:
        title = f"{self.actor.name} in {self.actor.defense.wearing}"
        if self.figures.start:
            title += f", from stage {self.figures.start + 1}"
        return f"{self.name}: {title}" if self.name else title

    def starting_at(self, stage: int | str) -> Self:
        """Return the same plan from a stage's number or name."""
        names = [each.name for each in self.heist.stages[: self.heist.job_stages]]
        number = as_number(stage)
        if isinstance(number, str) and any(names):
            name = one_of("stage", stage, [*filter(None, names)], "Give its number or name.")
            number = names.index(name) + 1
        if type(number) is not int or not 1 <= number <= len(names):
            raise bad_value(OptionName("from"), stage, f"Give a stage from 1 to {len(names)}.")
        figures = PlanOdds(self.heist, number - 1, self.figures.pause)
        return type(self)(figures, self.actor, self.name, self._own_notes)

    # The odds.

    @property
    def endings(self) -> dict[Ending, Fraction]:
        """The chance of each of the seven ways in which the night can end."""
        return self.figures.forecast.endings

    @property
    def chance(self) -> Fraction:
        """The chance to get away with the prize."""
        return self.figures.forecast.chance

    @property
    def clean(self) -> Fraction:
        """The chance to get away with the prize, and with no alarm."""
        return self.figures.forecast.clean

    @property
    def losses(self) -> Losses:
        """The chance that anyone dies, and that anyone is caught, and the same for each person."""
        return self.figures.losses

    @property
    def weakest(self) -> int:
        """The number of the first stage that blocks the plan, or else of the least likely one."""
        return self.figures.weakest

    @cached_property
    def stages(self) -> tuple[StageOdds, ...]:
        job = self.heist.stages[: self.heist.job_stages]
        return tuple(
            StageOdds(stage.members[0].action, stage.name, self.figures.stage_chances[index])
            for index, stage in enumerate(job)
        )

    @cached_property
    def without_each_obstacle(self) -> dict[Obstacle, Forecast]:
        return without_each(self.figures)

    def success(self) -> Fraction | None:
        return self.chance if self.allowed else None

    def odds(self) -> dict[str, Fraction]:
        return {"made": self.chance, "failed": 1 - self.chance}

    @cached_property
    def in_armor(self) -> Callable[[str], Self]:
        """A function that returns this in another armor. Several reports ask, so it is cached."""
        return cache(self._in_armor)

    def each_armor(self) -> dict[str, Self]:
        """Return this same plan with the chief actor in each armor, by the armor's name."""
        return {name: self.in_armor(name) for name in keyed("armor")}

    def _in_armor(self, armor: str) -> Self:
        heist = heist_in_armor(self.heist, self.actor, armor)
        return type(self)(self.figures.of(heist), changed(self.actor, Stated(armor=armor)))

    # What it rests on.

    @property
    def allowed(self) -> bool:
        return not self.reasons

    @property
    def assumptions(self) -> tuple[str, ...]:
        return assumption_texts(self.checked_guesses)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, self.notes))

    @cached_property
    def checked_guesses(self) -> list[CheckedGuess]:
        return [guess for action in self._first_places for guess in action.checked_guesses]

    @cached_property
    def what_ifs_by_creature(self) -> list[tuple[Creature, WhatIf]]:
        """The tries' strongest what-ifs, each with its creature and the whole plan's chance."""
        candidates = [
            (action.roles[what_if.who], what_if)
            for action in self._first_places
            for what_if in action.what_ifs
        ]
        strongest: dict[str, tuple[Creature, WhatIf]] = {}
        for who, what_if in sorted(candidates, key=lambda pair: -pair[1].shift):
            strongest.setdefault(what_if.words, (who, what_if))
        chosen = list(strongest.values())[: min(MAX_WHAT_IFS, self.figures.spare_solves)]
        solved = [(who, self._for_the_whole_plan(who, what_if)) for who, what_if in chosen]
        return [(who, what_if) for who, what_if in solved if what_if.shift]

    @property
    def what_ifs(self) -> tuple[WhatIf, ...]:
        return tuple(what_if for _, what_if in self.what_ifs_by_creature)

    def _for_the_whole_plan(self, who: Creature, what_if: WhatIf) -> WhatIf:
        other = Plan(self.figures.of(heist_with_piece(self.heist, who, what_if.piece)))
        shift = abs(other.chance - self.chance)
        if other.allowed != self.allowed:
            shift += 1
        return structs.replace(what_if, allowed=other.allowed, chance=other.success(), shift=shift)

    @cached_property
    def notes(self) -> tuple[Message, ...]:
        every_note = (
            *(note for who in self.creatures for note in who.named_notes),
            *self._own_notes,
            *notes.refusal_notes(self.figures),
            *notes.retry_notes(self.figures),
            *notes.action_notes(self._first_places),
        )
        return tuple(dict.fromkeys(every_note))

    # The dice.

    def played(self, given: Sequence[int], die: Die | None, ask: Ask | None) -> "PlanRuling":
        if not self.allowed:
            return self.unrolled()
        play, unused = Playthrough(), list(given)
        play.begin(self.heist, self.figures.start)
        while step := play.waiting:
            if unused:
                rolled: int | None = unused.pop(0)
            else:
                rolled = ask(step) if ask else None
            with error_context(self.heist.label(play.state.progress.stage).capitalize()):
                if rolled is not None:
                    play.add_die(rolled, is_given=True)
                elif die:
                    play.add_die(step.dice.roll(die), is_given=False)
                else:
                    break
        return PlanRuling(self, play, tuple(unused))

    def unrolled(self, unused: tuple[int, ...] = ()) -> "PlanRuling":
        return PlanRuling(self, None, unused)

    def rule(self, rolling: Rolling) -> "PlanRuling":
        return rolling.make_ruling(self.played, self.unrolled)

    def roll(
        self, rolls: Rolls = (), seed: int | None = None, *, explain: bool = False
    ) -> "PlanRuling":
        """Rule on it, with the players' own `rolls` first and Footpad's for the rest."""
        return self.rule(Rolling(rolls, seed, explain=explain))

    def follow(self, rolls: Rolls) -> "PlanRuling":
        """Return the ruling as far as these rolls take it, without rolling any more."""
        return self.rule(Rolling(rolls, waits=True))

    def as_sheet(self) -> Sheet:
        return self.unrolled().as_sheet()

    def as_data(self) -> object:
        return self.unrolled().as_data()


def _first_actor(heist: Heist) -> Creature:
    members = [member for _, member in heist.members()]
    named = [member for member in members if member.actor != NOBODY]
    return (named or members)[0].action.actor


class PlanRuling(BaseRuling):
    """A plan and how its dice fell. `rulings` has the last try of each stage that was reached."""

    def __init__(self, plan: Plan, play: Playthrough | None, unused: tuple[int, ...] = ()) -> None:
        self.plan = plan
        self.playthrough = play
        self.alarm = bool(play.state.alarm) if play else None
        self.ending = play.state.ending if play else None
        self.rounds = play.state.clock if play else None
        if not play:
            self._entries = []
            super().__init__(plan, Play((), None, {}, unused), None)
            return

        current = play.current_entry
        self._entries = [*play.log, current] if current else play.log
        rolls = (*(roll for entry in play.log for roll in entry.rolls), *play.played.rolls)
        if self.ending is None:
            super().__init__(plan, Play(rolls, None, {}, unused, play.waiting), None)
        elif self.ending in SUCCESSES:
            super().__init__(plan, Play(rolls, "made", {}, unused), True)
        else:
            super().__init__(plan, Play(rolls, "failed", {}, unused), False)

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        last_in_each_stage = {}
        for entry in self._entries:
            if entry.place:
                stage, attempt, turn = entry.place
                action = self.plan.heist.stages[stage].tries[attempt].members[turn].action
                last_in_each_stage[stage] = entry.ruling or action.unrolled()
        return tuple(last_in_each_stage.values())

    def as_data(self) -> object:
        plan = self.plan
        rulings = {entry.place: entry.ruling for entry in self._entries if entry.place}
        night = self.playthrough.state if self.playthrough else None
        own = plan_json(plan.name, plan.figures, plan.without_each_obstacle, night, rulings)
        common = ruling_json(self, plan.odds(), plan.success())
        if self.shows_each_armor:
            common.each_armor = [
                ArmorOddsJson(armor, other.success() or Fraction(), other.odds(), other.clean)
                for armor, other in plan.each_armor().items()
            ]
        return Merged(own, explained_json(plan, self.played.notes), common)

    def as_sheet(self) -> Sheet:
        if self.allowed and self.shows_each_armor:
            sheet = self._each_armor_sheet()
        elif self.playthrough:
            sheet = self._played_sheet(self.playthrough)
        else:
            sheet = self._odds_sheet()
        return structs.replace(sheet, assumptions=notes.each_said_once(sheet.assumptions))

    def _each_armor_sheet(self) -> Sheet:
        plan = self.plan
        forecasts = {armor: other.figures.forecast for armor, other in plan.each_armor().items()}
        chart = report.each_armor_section(plan.actor, forecasts)
        armored = plan.in_armor("studded leather")
        return action_report.each_armor_sheet(plan, armored, report.headline(plan.figures), chart)

    def _odds_sheet(self) -> Sheet:
        plan, figures = self.plan, self.plan.figures
        if plan.allowed:
            sections = [
                report.endings_section(plan.endings),
                report.losses_section(plan.losses),
                report.obstacles_section(figures, plan.without_each_obstacle),
                report.advice_section(figures, plan.actor),
            ]
        else:
            why = [Message("in_file", each) for each in action_report.refusals(plan)]
            sections = [Section("Why", notes=why, kind="why")]
        sections = [section for section in sections if not section.is_empty]
        return action_report.explained_sheet(
            plan,
            report.headline(figures),
            [*sections, report.stages_section(figures)],
            "plain" if plan.allowed else "grave",
            self.played.notes,
        )

    def _played_sheet(self, play: Playthrough) -> Sheet:
        plan = self.plan
        story = log.story(self._entries)
        headline, tone = play.verdict or play.prompt, log.ending_tone(play.state)
        forecast = play.forecast(plan.figures.pause)
        if forecast:
            story.append(Section(notes=[words.from_here(forecast, is_alarmed=bool(self.alarm))]))
        odds = report.endings_section(plan.endings, "Odds before the dice")
        sections = [*story, odds, report.stages_section(plan.figures)]
        sheet = action_report.explained_sheet(plan, headline, sections, tone, self.played.notes)
        if self.ending:
            chance = action_report.chance_in_words(plan.endings[self.ending])
            sheet = structs.replace(sheet, subtitle=f"{sheet.subtitle}. {chance}")
        if self.is_explained:
            return sheet
        return action_report.brief(sheet, self, story, with_chances=False)
