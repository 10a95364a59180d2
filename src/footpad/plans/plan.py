"""A plan as the library returns it: its odds, what they rest on, and a ruling on it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Self

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions import report as action_report
from footpad.actions.action import Action
from footpad.actions.json_report import base_json
from footpad.actions.ruling import MAX_WHAT_IFS, BaseRuling, CheckedGuess, Rollable, WhatIf
from footpad.creatures.changes import in_armor
from footpad.creatures.creature import Creature
from footpad.dice.play import Ask, Die, Play
from footpad.errors import bad_value, error_context, one_of
from footpad.messages import Message, OptionName
from footpad.output.result import Merged
from footpad.output.sheet import Section, Sheet
from footpad.plans import notes, play_words, report
from footpad.plans.changes import heist_in_armor, heist_with_piece
from footpad.plans.forecast import Forecast, Losses
from footpad.plans.heist import Heist
from footpad.plans.json_report import plan_json
from footpad.plans.members import NOBODY
from footpad.plans.obstacles import Obstacle, without_each
from footpad.plans.odds import PlanOdds
from footpad.plans.state import SUCCESSES, Ending
from footpad.plans.table import Table
from footpad.text import as_number


class StageOdds(Struct, frozen=True):
    """A stage as the library shows it: its own `action`, and the `chance` of all its tries."""

    action: Action[Any]
    name: str
    chance: Fraction


class Plan(Rollable["PlanRuling"]):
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

    def _in_armor(self, armor: str) -> Self:
        heist = heist_in_armor(self.heist, self.actor, armor)
        return type(self)(self.figures.of(heist), in_armor(self.actor, armor))

    # What it rests on.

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

    def table(self) -> Table:
        """Return this plan at its start, ready to be played."""
        table = Table(self.heist)
        table.begin(self.heist, self.figures.start)
        return table

    def played(self, given: Sequence[int], die: Die | None, ask: Ask | None) -> "PlanRuling":
        if not self.allowed:
            return self.unrolled()
        table, left = self.table(), list(given)
        while (step := table.waiting) and (at := table.night.at):
            rolled = left.pop(0) if left else ask(step) if ask else None
            with error_context(self.heist.label(at.stage).capitalize()):
                if rolled is not None:
                    table.add_die(rolled, is_given=True)
                elif die:
                    table.add_die(step.dice.roll(die), is_given=False)
                else:
                    break
        return PlanRuling(self, table, tuple(left))

    def unrolled(self, unused: tuple[int, ...] = ()) -> "PlanRuling":
        return PlanRuling(self, None, unused)


def _first_actor(heist: Heist) -> Creature:
    members = [member for _, member in heist.members()]
    named = [member for member in members if member.actor != NOBODY]
    return (named or members)[0].action.actor


class PlanRuling(BaseRuling):
    """A plan and how its dice fell. `rulings` has the last try of each stage that was reached."""

    def __init__(self, plan: Plan, table: Table | None, unused: tuple[int, ...] = ()) -> None:
        self.plan, self.table = plan, table
        self.entries = [*table.log, *filter(None, [table.current])] if table else []
        last = {
            entry.at.stage: entry.ruling or entry.member.action.unrolled()
            for entry in self.entries
            if entry.at and entry.member
        }
        self.rulings = tuple(last.values())
        self.alarm = bool(table.night.alarm) if table else None
        self.ending = table.night.ending if table else None
        self.rounds = table.night.clock if table else None
        succeeded = self.ending in SUCCESSES if self.ending else None
        outcome = None if succeeded is None else "made" if succeeded else "failed"
        rolls = (*table.rolls, *table.played.rolls) if table else ()
        waiting = table.waiting if table else None
        super().__init__(plan, Play(rolls, outcome, {}, unused, waiting), succeeded)

    def as_data(self) -> object:
        plan = self.plan
        rulings = {(e.at.stage, e.at.attempt, e.at.turn): e.ruling for e in self.entries if e.at}
        night = self.table.night if self.table else None
        own = plan_json(plan.name, plan.figures, plan.without_each_obstacle, night, rulings)
        return Merged(own, base_json(self))

    def as_sheet(self) -> Sheet:
        if self.allowed and self.shows_each_armor:
            sheet = self._each_armor_sheet()
        elif self.table:
            sheet = self._played_sheet(self.table)
        else:
            sheet = self._odds_sheet()
        return structs.replace(sheet, assumptions=notes.each_said_once(sheet.assumptions))

    def _each_armor_sheet(self) -> Sheet:
        plan = self.plan
        forecasts = {armor: other.figures.forecast for armor, other in plan.each_armor().items()}
        chart = report.each_armor_section(plan.actor, forecasts)
        return action_report.each_armor_sheet(plan, report.headline(plan.figures), chart)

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

    def _played_sheet(self, table: Table) -> Sheet:
        plan = self.plan
        story = [play_words.entry_section(entry) for entry in self.entries]
        if self.ending:
            headline, tone = play_words.ending_words(table)
        else:
            headline, tone = play_words.prompt(table), "plain"
            story.append(Section(notes=[play_words.from_here(table, plan.figures.pause)]))
        odds = report.endings_section(plan.endings, "Odds before the dice")
        sections = [*story, odds, report.stages_section(plan.figures)]
        sheet = action_report.explained_sheet(plan, headline, sections, tone, self.played.notes)
        if self.ending:
            chance = action_report.chance_in_words(plan.endings[self.ending])
            sheet = structs.replace(sheet, subtitle=f"{sheet.subtitle}. {chance}")
        if self.is_explained:
            return sheet
        return action_report.brief(sheet, self, story, with_chances=False)
