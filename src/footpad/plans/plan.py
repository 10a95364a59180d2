"""A plan as the library returns it: its odds, what they rest on, and a ruling on it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Self

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions.action import Action
from footpad.actions.ruling import MAX_WHAT_IFS, BaseRuling, CheckedGuess, Reason, Rollable, WhatIf
from footpad.creatures.changes import in_armor, with_piece
from footpad.creatures.creature import Creature
from footpad.dice.play import Ask, Die, Play
from footpad.errors import bad_value, error_context, one_of
from footpad.messages import Message, OptionName
from footpad.output.sheet import Sheet
from footpad.plans import json_report, report
from footpad.plans.heist import NOBODY, Heist, Member, Stage, actor_key
from footpad.plans.night import SUCCESSES, Ending, Night, Progress
from footpad.plans.solver import MAX_WORK, Forecast, Pause, TooManyStatesError, solve
from footpad.plans.table import Table
from footpad.text import as_number


class StageOdds(Struct, frozen=True):
    """A stage as the library shows it: its own `action`, and the `chance` of all its tries."""

    action: Action[Any]
    name: str
    chance: Fraction


class Plan(Rollable["PlanRuling"]):
    """A heist, begun at the stage with the index `start`, with all quiet."""

    def __init__(
        self,
        heist: Heist,
        actor: Creature | None = None,
        name: str = "",
        notes: tuple[Message, ...] = (),
        start: int = 0,
        pause: Pause = lambda: None,
    ) -> None:
        self.heist, self.name, self._notes, self.start = heist, name, notes, start
        self.pause = pause
        self._places: dict[Action[Any], str] = {}  # Each action, and where it first occurs.
        for place, member in heist.members(start):
            self._places.setdefault(member.action, place)
        everyone = [member for _, member in heist.members()]
        self._actor = actor or min(everyone, key=lambda each: each.actor == NOBODY).action.actor
        self.reasons = _placed(
            [
                (heist.label(index), reason)
                for index in self.blocked
                for member in heist.stages[index].members
                for reason in member.action.reasons
            ]
        )
        self.waived = _placed([(p, r) for p, m in heist.members(start) for r in m.action.waived])

    @property
    def actor(self) -> Creature:
        return self._actor

    @property
    def creatures(self) -> tuple[Creature, ...]:
        return tuple(who for action in self._places for who in action.creatures)

    def __repr__(self) -> str:
        return f"<Plan: {self.name or self.actor.name}, {self.heist.job_stages} stages>"

    @property
    def title(self) -> str:
        wearing = f"{self.actor.name} in {self.actor.defense.wearing}"
        begun = f", from stage {self.start + 1}" if self.start else ""
        return (f"{self.name}: {wearing}" if self.name else wearing) + begun

    @cached_property
    def blocked(self) -> list[int]:
        """The refused stages that no route avoids."""
        stages, found = self.heist.stages, []
        furthest = self.start  # The furthest stage that an earlier one leads to.
        reachable = {self.start}
        for index in range(self.start, self.heist.job_stages):
            stage = stages[index]
            if stage.is_refused and furthest == index:
                found.append(index)
            if index in reachable:
                onward = {len(stages) if stage.then is None else stage.then, stage.detour or 0}
                reachable |= onward
                furthest = max(furthest, *onward)
        return found

    def starting_at(self, stage: int | str) -> Self:
        """Return the same plan from a stage's number or name."""
        names = [each.name for each in self.heist.stages[: self.heist.job_stages]]
        number = as_number(stage)
        if isinstance(number, str) and any(names):
            named = one_of("stage", stage, [*filter(None, names)], "Give its number or name.")
            number = names.index(named) + 1
        if type(number) is not int or not 1 <= number <= len(names):
            raise bad_value(OptionName("from"), stage, f"Give a stage from 1 to {len(names)}.")
        return type(self)(self.heist, self.actor, self.name, self._notes, number - 1, self.pause)

    # The odds.

    @cached_property
    def forecast(self) -> Forecast:
        return solve(self.heist, Night(Progress(self.start)), self.pause)

    @cached_property
    def endings(self) -> dict[Ending, Fraction]:
        """The chance of each of the seven ways in which the night can end."""
        return self.forecast.endings

    @property
    def chance(self) -> Fraction:
        """The chance to get away with the prize."""
        return self.endings["clean"] + self.endings["noisy"]

    @property
    def clean(self) -> Fraction:
        """The chance to get away with the prize, and with no alarm."""
        return self.endings["clean"]

    def success(self) -> Fraction | None:
        return self.chance if self.allowed else None

    def odds(self) -> dict[str, Fraction]:
        return {"made": self.chance, "failed": 1 - self.chance}

    @cached_property
    def stage_chances(self) -> list[Fraction]:
        """The chance that each stage, the getaway's included, is passed when it is taken alone."""

        @cache
        def alone(stage: Stage) -> Fraction:
            heist = Heist((stage,), survivors_go_on=self.heist.survivors_go_on)
            endings = solve(heist, Night(Progress(0)), self.pause).endings
            return endings["clean"] + endings["noisy"]

        return [alone(Stage(stage.tries)) for stage in self.heist.stages]

    @cached_property
    def stages(self) -> tuple[StageOdds, ...]:
        job = zip(self.heist.stages[: self.heist.job_stages], self.stage_chances, strict=False)
        return tuple(StageOdds(s.members[0].action, s.name, chance) for s, chance in job)

    @cached_property
    def weakest(self) -> int:
        """The number of the first stage that blocks the plan, or else of the least likely one."""
        indexes = self.blocked[:1] or range(self.start, self.heist.job_stages)
        return min(indexes, key=self.stage_chances.__getitem__) + 1

    @cached_property
    def usual_rounds(self) -> tuple[int, int, int] | None:
        """The quartiles of the rounds that a successful night takes, if they can be worked out."""
        if not self.chance:
            return None
        start, limit = Night(Progress(self.start)), MAX_WORK // 3
        try:
            lengths = solve(self.heist, start, self.pause, keeps_clock=True, limit=limit).lengths
        except TooManyStatesError:
            return None
        so_far, quartiles = Fraction(), list[int]()
        for (ending, rounds), chance in sorted(lengths.items(), key=lambda each: each[0][1]):
            so_far += chance if ending in SUCCESSES else 0
            quartiles += [rounds] * (int(4 * so_far / self.chance) - len(quartiles))
        return quartiles[0], quartiles[1], quartiles[2]

    # The same plan with a change.

    def changed(
        self, change: Callable[[Member], Action[Any]], actor: Creature | None = None
    ) -> Self:
        @cache
        def again(member: Member) -> Member:
            action = change(member)
            return member if action is member.action else structs.replace(member, action=action)

        heist = self.heist.changed(again)
        return type(self)(heist, actor or self.actor, start=self.start, pause=self.pause)

    def _in_armor(self, armor: str) -> Self:
        """A try for which the actor changes armor stays as it is."""
        usual, dressed = self.actor.defense.armor.value, cache(lambda who: in_armor(who, armor))

        def change(member: Member) -> Action[Any]:
            action, who = member.action, member.action.actor
            is_as_usual = member.actor == actor_key(self.actor) and who.defense.armor.value == usual
            if not is_as_usual or action.why_armor_is_unused():
                return action
            return action.with_actor(dressed(who))

        return self.changed(change, dressed(self.actor))

    def with_piece(self, who: Creature, piece: str) -> Self:
        """Return the plan with the piece added to that creature in every try."""
        changed = with_piece(who, piece)

        def change(member: Member) -> Action[Any]:
            action = member.action
            roles = {role: changed for role, each in action.roles.items() if each.line == who.line}
            return action.replace(**roles) if roles else action

        return self.changed(change)

    @property
    def spare_solves(self) -> int:
        """How many changed plans there is time to solve, for the advice or for the what-ifs."""
        return MAX_WORK // 3 // self.forecast.work

    # What it rests on.

    @cached_property
    def checked_guesses(self) -> list[CheckedGuess]:
        return [guess for action in self._places for guess in action.checked_guesses]

    @cached_property
    def weighed(self) -> list[tuple[Creature, WhatIf]]:
        """The tries' strongest what-ifs, each with its creature and the whole plan's chance."""
        found: dict[str, tuple[Creature, WhatIf]] = {}
        for action in self._places:
            for each in action.what_ifs:
                if each.words not in found or each.shift > found[each.words][1].shift:
                    found[each.words] = action.roles[each.who], each
        strongest = sorted(found.values(), key=lambda pair: -pair[1].shift)
        count = min(MAX_WHAT_IFS, self.spare_solves)
        whole = [(who, self._if_added(who, each)) for who, each in strongest[:count]]
        return [(who, each) for who, each in whole if each.shift]

    @property
    def what_ifs(self) -> tuple[WhatIf, ...]:
        return tuple(each for _, each in self.weighed)

    def _if_added(self, who: Creature, what_if: WhatIf) -> WhatIf:
        other = self.with_piece(who, what_if.piece)
        shift = abs(other.chance - self.chance) + (other.allowed != self.allowed)
        return structs.replace(what_if, allowed=other.allowed, chance=other.success(), shift=shift)

    @cached_property
    def notes(self) -> tuple[Message, ...]:
        """The tries' notes, without repeats. A setting is unused only if no try reads it."""
        unread = [warning for who in self.creatures for warning in who.named_notes]
        unused = {action: action.unused_settings() for action in self._places}
        read = {key for a, keys in unused.items() for key in a.rules.just_set if key not in keys}
        notes: dict[Message, Message] = {}
        for action, keys in unused.items():
            for text in (*(keys[key] for key in keys if key not in read), *action.own_notes()):
                notes.setdefault(text, _at(self._places[action], text))
        blocked = [self.heist.label(index) for index in self.blocked]
        refused = (
            _at(place, Message("refusal", f"{member.action.task} is refused. ", reason.message))
            for place, member in self.heist.members(self.start)
            if place not in blocked
            for reason in member.action.reasons
        )
        return (*dict.fromkeys(unread), *self._notes, *dict.fromkeys(refused), *notes.values())

    # The dice.

    def table(self) -> Table:
        """Return this plan at its start, ready to be played."""
        table = Table(self.heist)
        table.begin(self.heist, self.start)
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


def _at(place: str, message: Message) -> Message:
    return Message(message.kind, f"{place.capitalize()}: ", Message("in_file", message))


def _placed(reasons: list[tuple[str, Reason]]) -> tuple[Reason, ...]:
    found = (structs.replace(r, message=_at(p, Message("refusal", r.message))) for p, r in reasons)
    return tuple(dict.fromkeys(found))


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

    def as_sheet(self) -> Sheet:
        return report.plan_sheet(self)

    def as_data(self) -> object:
        return json_report.plan_json(self)
