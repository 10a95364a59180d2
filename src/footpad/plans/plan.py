"""A plan: actions that are each tried once, in order, until one fails. Nothing carries over."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import prod
from typing import Any, Self

from msgspec import Struct, structs

from footpad.actions.action import Action, Ruling
from footpad.actions.ruling import BaseRuling, Reason, Rollable
from footpad.actions.what_ifs import MAX_WHAT_IFS, CheckedGuess, WhatIf
from footpad.books.gear import every_armor
from footpad.common.caching import cached
from footpad.common.errors import FootpadError, within
from footpad.common.messages import Message
from footpad.creatures.changes import in_armor, with_piece
from footpad.creatures.creature import Creature
from footpad.dice.play import Ask, Die, Play
from footpad.dice.steps import Amount, Check

MAX_STAGES = 200


class Stage(Struct, frozen=True):
    """An action, with the `name` that the plan gives it, if any."""

    action: Action[Any]
    name: str = ""

    @property
    def chance(self) -> Fraction:
        return self.action.success() or Fraction()

    def but(self, **changes: Creature) -> "Stage":
        return Stage(self.action.but(**changes), self.name) if changes else self


def check_length(stages: Sequence[object]) -> None:
    if not stages:
        raise FootpadError(
            "The plan has no stage.", remedy="Start each with a line of its own, [[stage]]."
        )
    if len(stages) > MAX_STAGES:
        raise FootpadError(
            f"{len(stages):,} stages is past a plan's limit of {MAX_STAGES}.",
            remedy="Split the plan.",
        )


class Plan(Rollable["PlanRuling"]):
    """`notes` are warnings about the whole."""

    def __init__(
        self,
        stages: Sequence[Stage],
        actor: Creature | None = None,
        name: str = "",
        notes: tuple[Message, ...] = (),
    ) -> None:
        self.stages, self.name, self._notes = tuple(stages), name, notes
        self._actions = [stage.action for stage in stages]
        self.actor = actor or self._actions[0].actor
        self.reasons = _by_stage([action.reasons for action in self._actions])
        self.waived = _by_stage([action.waived for action in self._actions])
        self.creatures = tuple(who for action in self._actions for who in action.creatures)

    def __repr__(self) -> str:
        return f"<Plan: {self.name or self.actor.name}, {len(self.stages)} stages>"

    @property
    def title(self) -> str:
        wearing = f"{self.actor.name} in {self.actor.defense.wearing}"
        return f"{self.name}: {wearing}" if self.name else wearing

    @cached
    def chance(self) -> Fraction:
        return prod((stage.chance for stage in self.stages), start=Fraction(1))

    def success(self) -> Fraction | None:
        return self.chance if self.allowed else None

    def odds(self) -> dict[str, Fraction]:
        return {"made": self.chance, "failed": 1 - self.chance}

    @property
    def weakest(self) -> int:
        """The number of the first refused stage, or else of the least likely one."""
        strengths = [(stage.action.allowed, stage.chance) for stage in self.stages]
        return strengths.index(min(strengths)) + 1

    def is_actor(self, other: Creature) -> bool:
        """`Wren; club` is Wren, but one T5 is not another with other numbers."""
        name = self.actor.stated.name
        return other.stated.name == name if name else other.line == self.actor.line

    def each_armor(self) -> dict[str, Self]:
        """A stage for which the actor changes armor stays as it is."""
        usual = self.actor.defense.armor.value

        def dressed(stage: Stage, armor: str) -> Stage:
            actor = stage.action.actor
            if not self.is_actor(actor) or actor.defense.armor.value != usual:
                return stage
            return Stage(stage.action.in_armor(armor), stage.name)

        return {
            name: type(self)([dressed(s, name) for s in self.stages], in_armor(self.actor, name))
            for name in (armor.name for armor in every_armor())
        }

    @cached
    def checked_guesses(self) -> list[CheckedGuess]:
        return [guess for action in self._actions for guess in action.checked_guesses]

    @cached
    def what_ifs(self) -> tuple[WhatIf, ...]:
        """The stages' strongest what-ifs, each with the chance of the whole plan."""
        found: dict[str, tuple[Creature, WhatIf]] = {}
        for stage in self.stages:
            for each in stage.action.what_ifs:
                if each.words not in found or each.shift > found[each.words][1].shift:
                    found[each.words] = stage.action.roles[each.who], each
        strongest = sorted(found.values(), key=lambda pair: -pair[1].shift)[:MAX_WHAT_IFS]
        whole = [self._if_added(who, each) for who, each in strongest]
        return tuple(each for each in whole if each.shift)

    def _if_added(self, who: Creature, what_if: WhatIf) -> WhatIf:
        """The piece is added to that creature in every stage."""
        changed = with_piece(who, what_if.piece)
        other = Plan(
            [
                stage.but(
                    **{r: changed for r, c in stage.action.roles.items() if c.line == who.line}
                )
                for stage in self.stages
            ]
        )
        shift = abs(other.chance - self.chance) + (other.allowed != self.allowed)
        return structs.replace(what_if, allowed=other.allowed, chance=other.success(), shift=shift)

    @cached
    def notes(self) -> tuple[Message, ...]:
        """The stages' notes, without repeats. A setting is unused only if no stage reads it."""
        unread = [warning for who in self.creatures for warning in who.named_notes]
        actions = self._actions
        unused = [action.unused_settings() for action in actions]
        read = {
            key
            for action, keys in zip(actions, unused, strict=True)
            for key in action.rules.just_set
            if key not in keys
        }
        notes: dict[Message, Message] = {}
        for number, (action, keys) in enumerate(zip(actions, unused, strict=True), 1):
            for text in (*(keys[key] for key in keys if key not in read), *action.own_notes()):
                notes.setdefault(text, _in_stage(number, text))
        return (*dict.fromkeys(unread), *self._notes, *notes.values())

    def played(self, given: Sequence[int], die: Die | None, ask: Ask | None) -> "PlanRuling":
        if not self.allowed:
            return self.unrolled()
        rulings, left = [], tuple(given)
        for number, stage in enumerate(self.stages, 1):
            asking = ask and partial(_ask_in_stage, ask, number)
            with within(f"Stage {number}"):
                played = stage.action.played(left, die, asking).played
            left = played.unused
            rulings.append(Ruling(stage.action, structs.replace(played, unused=())))
            if not rulings[-1].succeeded:
                break
        return PlanRuling(self, rulings, left)

    def unrolled(self, unused: tuple[int, ...] = ()) -> "PlanRuling":
        return PlanRuling(self, [], unused)


def _by_stage(reasons: list[tuple[Reason, ...]]) -> tuple[Reason, ...]:
    return tuple(
        structs.replace(reason, message=_in_stage(number, Message("refusal", reason.message)))
        for number, some in enumerate(reasons, 1)
        for reason in some
    )


def _in_stage(number: int, message: Message) -> Message:
    return Message(message.kind, f"Stage {number}: ", Message("in_file", message))


def _ask_in_stage(ask: Ask, number: int, step: Check | Amount) -> int | None:
    return ask(structs.replace(step, name=f"stage {number}, {step.name}"))


class PlanRuling(BaseRuling):
    """A plan and how its dice fell: a ruling for each stage that was reached."""

    def __init__(self, plan: Plan, rulings: list[Ruling], unused: tuple[int, ...]) -> None:
        self.plan, self.rulings = plan, tuple(rulings)
        succeeded = rulings[-1].succeeded if rulings else None
        outcome = {True: "made", False: "failed", None: None}[succeeded]
        rolls = tuple(roll for ruling in rulings for roll in ruling.steps)
        waiting = rulings[-1].played.waiting if rulings else None
        super().__init__(plan, Play(rolls, outcome, {}, unused, waiting), succeeded)
