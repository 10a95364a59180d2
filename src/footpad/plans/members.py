"""One person's part in a try: his dice, and what they do to him and to the night."""

from functools import partial
from math import ceil
from typing import Any, Literal

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions.action import Action
from footpad.actions.blow import Blow
from footpad.actions.mugging import rounds_out
from footpad.actions.sneaking import SneakInLoudCompany
from footpad.creatures.creature import Creature
from footpad.dice.notation import Dice
from footpad.dice.steps import (
    Amount,
    End,
    Facts,
    Number,
    Step,
    after_all_rolls,
    first_end,
    modifiers,
)
from footpad.plans.plain import Chance
from footpad.plans.throws import Duration, MixedThrow, Throw
from footpad.plans.wounds import UNHURT, Wounds
from footpad.text import normalize

NOBODY = ""  # The actor of a plain roll or a wait, in a plan that names no `who`.
Damage = Dice | Literal["death"]
_COMBAT_ROUNDS_IN_A_ROUND = 5  # Combat & Tactics, chapter 1.


def actor_key(who: Creature) -> str:
    """Two tries have the same actor if they give the same name, or with no name the same line."""
    name = who.stated.name
    if name:
        return normalize(name) or name
    return who.line


def in_ordinary_rounds(count: int, unit: str) -> int:
    if unit == "combat rounds":
        return ceil(count / _COMBAT_ROUNDS_IN_A_ROUND)
    return count


def with_hit_points_lost(who: Creature, lost: int) -> Creature:
    """Return the creature with fewer hit points. He always has at least one."""
    stated = structs.replace(who.stated, hp=max(who.hit_points.value - lost, 1))
    return Creature(stated, who.notes, condition=who.condition, moved=who.moved)


class TryResult(Struct, frozen=True, cache_hash=True):
    """What came of one person's dice."""

    passed: bool
    takes: Duration | None = None  # None if he did not try.
    was_noticed: bool = False
    sleep: int = 0  # The rounds for which his victim is out.
    wounds: Wounds | None = None  # All that he has now, or None if they are as they were.
    died: bool = False


class Member(Struct, frozen=True, dict=True, eq=False):
    """One person's part in a try.

    `takes` replaces the action's own time. If his victim `wakes`, the victim raises the alarm.
    He takes the `damage` if he fails, and `damage_if_made` if he does not.
    """

    action: Action[Any]
    actor: str
    takes: Duration | None = None
    wakes: bool = False
    noise: Chance | None = None
    damage: Damage | None = None
    damage_if_made: Damage | None = None

    @cached_property
    def is_a_blow(self) -> bool:
        return isinstance(self.action, Blow)

    @cached_property
    def is_allowed(self) -> bool:
        return self.action.allowed

    @property
    def usual_time(self) -> Duration:
        return self.takes or Duration(self.action.takes)

    @cached_property
    def in_loud_company(self) -> "Member":
        """The same sneak, beside someone who is not as quiet as an elf."""
        sneak = SneakInLoudCompany(self.action.request, self.action.rules)
        return structs.replace(self, action=sneak)

    # His dice.

    def wounded_action(self, lost: int) -> Action[Any]:
        """Return the action as he tries it after losing these hit points."""
        if not (lost and self.most_damage):
            return self.action
        return self.action.with_actor(with_hit_points_lost(self.action.actor, lost))

    def throw(self, wounds: Wounds) -> Throw:
        """Return the action's own dice, followed by those for the try's damage."""
        if wounds == UNHURT or not self.most_damage:
            return self._unhurt_throw
        if wounds not in self._throws:
            self._throws[wounds] = self._wounded_throw(wounds)
        return self._throws[wounds]

    @cached_property
    def _throws(self) -> dict[Wounds, Throw]:
        return {}

    @cached_property
    def _unhurt_throw(self) -> Throw:
        return self._throw_of(self.action, 0)

    def _wounded_throw(self, wounds: Wounds) -> Throw:
        if len(wounds.ways) == 1:
            return self._throw_of(self.wounded_action(wounds.most), wounds.most)
        return MixedThrow([(self.throw(Wounds.exactly(lost)), ways) for lost, ways in wounds.ways])

    def _throw_of(self, action: Action[Any], lost: int) -> Throw:
        steps = action.first or End("failed")
        if self.damage or self.damage_if_made:
            steps = after_all_rolls(steps, self._damage_after)
        return Throw(steps, partial(self.result, lost=lost))

    def _damage_after(self, end: End) -> Step | None:
        if self._is_killed_by_the_action(end):
            return None
        is_made = self.action.succeeds(end.outcome, end.facts)
        return _damage_roll(self.damage_if_made if is_made else self.damage)

    def declared_throw(self, lost: int, *, is_made: bool) -> Throw:
        """Return the dice that follow when the DM declares a result, such as a victim's sleep."""
        if (lost, is_made) not in self._declared_throws:
            self._declared_throws[lost, is_made] = self._throw_as_declared(lost, is_made=is_made)
        return self._declared_throws[lost, is_made]

    @cached_property
    def _declared_throws(self) -> dict[tuple[int, bool], Throw]:
        return {}

    def _throw_as_declared(self, lost: int, *, is_made: bool) -> Throw:
        action = self.action
        success = action.first and first_end(action.first, action.goals)
        success = success or End(action.goals[0])
        if is_made:
            facts = {key: value for key, value in success.facts.items() if key != "damage"}
            end, damage = structs.replace(success, facts=facts), self.damage_if_made
        else:
            time = {"rounds_taken": success.facts.get("rounds_taken", 0)}
            end, damage = End("failed", time), self.damage
        steps = after_all_rolls(end, lambda _: _damage_roll(damage))
        return Throw(steps, partial(self.result, lost=lost))

    # What they mean.

    def result(self, end: End, lost: int = 0) -> TryResult:
        """Read the end of his dice. He had already `lost` some hit points."""
        damage = self._damage_taken(end.facts)
        died = self._is_killed_by_the_action(end) or "is_killed" in end.facts
        if damage and lost + damage >= self.action.actor.hit_points.value:
            died = True
        return TryResult(
            passed=self.action.succeeds(end.outcome, end.facts) and not died,
            takes=self._time_taken(end.facts),
            was_noticed=end.facts.get("mishap") == "noticed",
            sleep=_sleep_in(end.facts),
            wounds=Wounds.exactly(lost + damage) if lost or damage else None,
            died=died,
        )

    def _is_killed_by_the_action(self, end: End) -> bool:
        # A blow's outcome and its damage are the victim's.
        return not self.is_a_blow and end.outcome in ("slain", "dying")

    def _damage_taken(self, facts: Facts) -> int:
        from_a_fall = 0 if self.is_a_blow else facts.get("damage", 0)
        return int(from_a_fall) + int(facts.get("damage_of_the_try", 0))

    def _time_taken(self, facts: Facts) -> Duration:
        if facts.get("rounds_taken") and not self.takes:
            return Duration.of_rounds(int(facts["rounds_taken"]))
        return self.usual_time

    @cached_property
    def _possible_results(self) -> list[TryResult]:
        return list(self._unhurt_throw.results[0]) if self.is_allowed else []

    @cached_property
    def most_damage(self) -> int:
        return max((each.wounds.most for each in self._possible_results if each.wounds), default=0)

    @cached_property
    def can_be_hurt(self) -> bool:
        return any(result.wounds or result.died for result in self._possible_results)

    @cached_property
    def most_rounds(self) -> int:
        times = [result.takes for result in self._possible_results if result.takes]
        return max(time.most_rounds for time in (self.usual_time, *times))


def _damage_roll(damage: Damage | None) -> Step | None:
    if damage is None:
        return None
    if damage == "death":
        return End("", {"is_killed": 1})

    def taken(rolled: int, total: Number) -> End:
        return End("", {"damage_of_the_try": total})

    return Amount("damage", damage, modifiers((damage.bonus, "hp")), "hp", taken, least=0)


def _sleep_in(facts: Facts) -> int:
    if "duration_unit" not in facts:
        return 0
    return in_ordinary_rounds(rounds_out(facts), str(facts["duration_unit"]))
