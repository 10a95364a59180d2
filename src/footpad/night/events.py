"""What can happen in a night. The night's file is a list of these events."""

from secrets import token_hex
from typing import Annotated

from msgspec import Meta, Struct, field

from footpad.night.rulings import Count, Id, LoggedRuling, LongText, Stored, Words
from footpad.plans.reading import MAX_BYTES, MAX_STAGES

MAX_DICE = 2000  # In one event.
JsonText = Annotated[str, Meta(max_length=MAX_BYTES)]


def new_id() -> str:
    return token_hex(6)


class BaseEvent(Struct, tag=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: Id = field(default_factory=new_id)


# Rulings outside the plan. A ruling's id is that of the event that made it.


class RulingMade(BaseEvent):
    ruling: LoggedRuling


class RulingCorrected(BaseEvent):
    ruling_id: Id
    ruling: LoggedRuling


class RulingRemoved(BaseEvent):
    ruling_id: Id


class RulingTookNoTime(BaseEvent):
    ruling_id: Id


# Dice, the clock and the people.


class ThrownDie(Stored):
    """A die, and the id of the roll that it answers. With None, the DM went on without one.

    A roll that is not the plan's is for a patrol, or for the time that a ruling took.
    """

    roll_id: Words
    rolled: Count | None
    is_given: bool = True
    is_the_plans: bool = True


class DiceThrown(BaseEvent):
    dice: Annotated[list[ThrownDie], Meta(min_length=1, max_length=MAX_DICE)]


class Waited(BaseEvent):
    """Some `rounds` passed. The DM asked for the `rest` too, but something stopped the wait."""

    rounds: Count
    rest: Count = 0


class AlarmSet(BaseEvent):
    is_up: bool


class SleeperTiedUp(BaseEvent):
    sleeper_id: Id


class SleeperWoken(BaseEvent):
    sleeper_id: Id


class Healed(BaseEvent):
    """With no `hit_points`, he is healed completely."""

    actor: LongText
    hit_points: Count | None = None


class DeadlineSet(BaseEvent):
    """Tonight's own deadline, as it was typed and as a round on the clock."""

    text: Words
    round: Count | None


class PatrolSet(BaseEvent):
    """Tonight's own patrol, as the DM gave it and with nothing saved named. "" is none."""

    draft: JsonText
    data: JsonText


# The plan.


class StoredPlan(Stored):
    """A plan in play, with an id for each stage, those of the getaway last.

    `draft` is the plan as the DM gave it. In `data`, saved creatures and rules have been replaced
    by their text, so that a later change to them cannot alter what has happened.
    """

    draft: JsonText
    data: JsonText
    stage_ids: Annotated[list[Id], Meta(max_length=MAX_STAGES)]


class PlanBegun(BaseEvent):
    plan: StoredPlan
    stage_id: Id


class PlanChanged(BaseEvent):
    """The party goes on from the start of a stage, or with None from the try that they are at."""

    plan: StoredPlan
    stage_id: Id | None = None


class PlanPutAway(BaseEvent):
    pass


class StageDeclared(BaseEvent):
    """A stage is made or failed with no roll. It takes its time, and the dice that follow."""

    stage_id: Id
    is_made: bool


class StageEnded(BaseEvent):
    """A stage is over at once, with no time and no dice. It was skipped if `passed` is None."""

    stage_id: Id
    passed: bool | None = None


class WentToStage(BaseEvent):
    stage_id: Id


class WentBackToTheJob(BaseEvent):
    pass


Amendment = RulingCorrected | RulingRemoved | RulingTookNoTime
PlanEvent = (
    PlanBegun
    | PlanChanged
    | PlanPutAway
    | StageDeclared
    | StageEnded
    | WentToStage
    | WentBackToTheJob
)
Event = (
    RulingMade
    | Amendment
    | DiceThrown
    | Waited
    | AlarmSet
    | SleeperTiedUp
    | SleeperWoken
    | Healed
    | DeadlineSet
    | PatrolSet
    | PlanEvent
)
