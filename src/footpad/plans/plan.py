"""A plan: a night's job, as stages that are tried in order."""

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
from footpad.errors import bad_value, one_of
from footpad.messages import Message, OptionName
from footpad.output.sheet import Sheet
from footpad.plans import report
from footpad.plans.chances import Shares, shares
from footpad.plans.playing import Playing
from footpad.plans.stages import ALARM, Position, Stage
from footpad.text import as_number


class StageOdds(Struct, frozen=True):
    """A stage as the library shows it: its own `action`, and the `chance` of all its tries."""

    action: Action[Any]
    name: str
    chance: Fraction


class Plan(Rollable["PlanRuling"]):
    """It begins at the stage in place `start`, with all quiet. `notes` are about the whole."""

    def __init__(
        self,
        parts: Sequence[Stage],
        actor: Creature | None = None,
        name: str = "",
        notes: tuple[Message, ...] = (),
        start: int = 0,
    ) -> None:
        self.parts, self.name, self._notes, self.start = tuple(parts), name, notes, start
        self.numbered = list(enumerate(self.parts, 1))[start:]
        self._actions: dict[Action[Any], int] = {}  # Each with the first stage that it is in.
        for number, stage in self.numbered:
            for each in stage.tries:
                self._actions.setdefault(each.action, number)
        self._actor = actor or self.parts[0].tries[0].action.actor
        self.reasons = self._by_stage(lambda stage, action: action.reasons * stage.is_refused)
        self.waived = self._by_stage(lambda stage, action: action.waived)
        self.tell: Callable[[Playing], None] = lambda playing: None

    @property
    def actor(self) -> Creature:
        return self._actor

    @property
    def creatures(self) -> tuple[Creature, ...]:
        return tuple(who for action in self._actions for who in action.creatures)

    def __repr__(self) -> str:
        return f"<Plan: {self.name or self.actor.name}, {len(self.parts)} stages>"

    def _by_stage(
        self, reasons: Callable[[Stage, Action[Any]], tuple[Reason, ...]]
    ) -> tuple[Reason, ...]:
        found = (
            structs.replace(reason, message=_in_stage(number, Message("refusal", reason.message)))
            for number, stage in self.numbered
            for each in stage.tries
            for reason in reasons(stage, each.action)
        )
        return tuple(dict.fromkeys(found))

    @property
    def title(self) -> str:
        wearing = f"{self.actor.name} in {self.actor.defense.wearing}"
        begun = f", from stage {self.start + 1}" if self.start else ""
        return (f"{self.name}: {wearing}" if self.name else wearing) + begun

    def starting_at(self, stage: int | str) -> Self:
        """The same plan from a stage's number or name, with no alarm and nobody watched."""
        number, names = as_number(stage), [each.name for each in self.parts]
        if isinstance(number, str) and any(names):
            named = one_of("stage", stage, [*filter(None, names)], "Give its number or name.")
            number = names.index(named) + 1
        if type(number) is not int or not 1 <= number <= len(names):
            raise bad_value(OptionName("from"), stage, f"Give a stage from 1 to {len(names)}.")
        return type(self)(self.parts, self.actor, self.name, self._notes, number - 1)

    # The odds.

    @cached_property
    def shares(self) -> list[Shares]:
        return shares(self.parts, Position(self.start))

    @cached_property
    def chance(self) -> Fraction:
        return self.shares[-1].exact(self.shares[-1].going)

    @cached_property
    def clean(self) -> Fraction:
        """The chance to finish with no alarm."""
        return self.shares[-1].exact(self.shares[-1].clean)

    def success(self) -> Fraction | None:
        return self.chance if self.allowed else None

    def odds(self) -> dict[str, Fraction]:
        return {"made": self.chance, "failed": 1 - self.chance}

    @cached_property
    def stages(self) -> tuple[StageOdds, ...]:
        alone = [(stage, shares([stage], Position())[0]) for stage in self.parts]
        return tuple(StageOdds(s.tries[0].action, s.name, of.exact(of.passed)) for s, of in alone)

    @cached_property
    def weakest(self) -> int:
        """The number of the first refused stage, or else of the least likely one."""
        return min((not s.is_refused, self.stages[n - 1].chance, n) for n, s in self.numbered)[2]

    # The same plan with a change.

    def is_actor(self, other: Creature) -> bool:
        """`Wren; club` is Wren, but one T5 is not another with other numbers."""
        name = self.actor.stated.name
        return other.stated.name == name if name else other.line == self.actor.line

    def changed(
        self, change: Callable[[Action[Any]], Action[Any]], actor: Creature | None = None
    ) -> Self:
        again = cache(lambda each: each.replace(change(each.action)))
        parts = [structs.replace(s, tries=tuple(map(again, s.tries))) for s in self.parts]
        return type(self)(parts, actor or self.actor, start=self.start)

    def _in_armor(self, armor: str) -> Self:
        """A try for which the actor changes armor stays as it is."""
        usual, dressed = self.actor.defense.armor.value, cache(lambda who: in_armor(who, armor))

        def change(action: Action[Any]) -> Action[Any]:
            who = action.actor
            is_as_usual = self.is_actor(who) and who.defense.armor.value == usual
            if not is_as_usual or action.why_armor_is_unused():
                return action
            return action.replace(**{next(iter(action.roles)): dressed(who)})

        return self.changed(change, dressed(self.actor))

    def with_piece(self, who: Creature, piece: str) -> Self:
        """The piece is added to that creature in every try."""
        changed = with_piece(who, piece)

        def change(action: Action[Any]) -> Action[Any]:
            roles = {role: changed for role, each in action.roles.items() if each.line == who.line}
            return action.replace(**roles) if roles else action

        return self.changed(change)

    # What it rests on.

    @cached_property
    def checked_guesses(self) -> list[CheckedGuess]:
        return [guess for action in self._actions for guess in action.checked_guesses]

    @cached_property
    def what_ifs(self) -> tuple[WhatIf, ...]:
        """The tries' strongest what-ifs, each with the chance of the whole plan."""
        found: dict[str, tuple[Creature, WhatIf]] = {}
        for action in self._actions:
            for each in action.what_ifs:
                if each.words not in found or each.shift > found[each.words][1].shift:
                    found[each.words] = action.roles[each.who], each
        strongest = sorted(found.values(), key=lambda pair: -pair[1].shift)[:MAX_WHAT_IFS]
        whole = [self._if_added(who, each) for who, each in strongest]
        return tuple(each for each in whole if each.shift)

    def _if_added(self, who: Creature, what_if: WhatIf) -> WhatIf:
        other = self.with_piece(who, what_if.piece)
        shift = abs(other.chance - self.chance) + (other.allowed != self.allowed)
        return structs.replace(what_if, allowed=other.allowed, chance=other.success(), shift=shift)

    @cached_property
    def notes(self) -> tuple[Message, ...]:
        """The tries' notes, without repeats. A setting is unused only if no try reads it."""
        unread = [warning for who in self.creatures for warning in who.named_notes]
        unused = {action: action.unused_settings() for action in self._actions}
        read = {key for a, keys in unused.items() for key in a.rules.just_set if key not in keys}
        notes: dict[Message, Message] = {}
        for action, keys in unused.items():
            for text in (*(keys[key] for key in keys if key not in read), *action.own_notes()):
                notes.setdefault(text, _in_stage(self._actions[action], text))
        refused = (
            _in_stage(
                number, Message("refusal", f"{each.action.task} is refused. ", reason.message)
            )
            for number, stage in self.numbered
            if not stage.is_refused
            for each in stage.tries
            for reason in each.action.reasons
        )
        return (*dict.fromkeys(unread), *self._notes, *dict.fromkeys(refused), *notes.values())

    # The dice.

    def played(self, given: Sequence[int], die: Die | None, ask: Ask | None) -> "PlanRuling":
        if not self.allowed:
            return self.unrolled()
        playing = Playing(self.parts, given)
        playing.tell = self.tell
        playing.run(self.start, die, ask)
        return PlanRuling(self, playing)

    def unrolled(self, unused: tuple[int, ...] = ()) -> "PlanRuling":
        return PlanRuling(self, Playing(self.parts, unused))


def _in_stage(number: int, message: Message) -> Message:
    return Message(message.kind, f"Stage {number}: ", Message("in_file", message))


class PlanRuling(BaseRuling):
    """A plan and how its dice fell. `rulings` has the last try of each stage that was reached."""

    def __init__(self, plan: Plan, playing: Playing) -> None:
        self.plan, self.playing, self.turns = plan, playing, playing.turns
        last = {turn.stage: turn.ruling or turn.tried.action.unrolled() for turn in self.turns}
        self.rulings = tuple(last.values())
        self.alarm = playing.quiet == ALARM if self.turns else None
        rolls = tuple(roll for turn in self.turns for roll in turn.rolls if roll.step.dice.count)
        played = Play(rolls, playing.outcome, {}, playing.unused, playing.waiting)
        super().__init__(plan, played, playing.outcome == "made" if playing.outcome else None)

    def as_sheet(self) -> Sheet:
        return report.plan_sheet(self)

    def as_data(self) -> object:
        return report.plan_json(self)
