"""The commands that the page can give the night. Each is one small thing that the DM has done."""

import json
import random
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct

from footpad.night.commands import Night
from footpad.night.events import StoredPlan
from footpad.night.rulings import Id, LongText, NamedDie, RulingQuestion, Words
from footpad.web.page.plan_drafts import PlanDraft, as_in_a_file, read_draft, stage_ids
from footpad.web.page.portable import portable_plan
from footpad.web.page.verdicts import logged_ruling
from footpad.web.setup import Setup

_USUAL_PATROL = {"every": 10, "chance": "1 in 6"}


class BaseCommand(Struct, tag=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    def give(self, night: Night, setup: Setup) -> None:
        raise NotImplementedError


class Undo(BaseCommand):
    back_to: Id | None = None

    def give(self, night: Night, setup: Setup) -> None:
        night.undo(self.back_to)


# Rulings outside the plan.


class LogRuling(BaseCommand):
    """With `is_a_correction`, it takes the place of the ruling that has this id."""

    ruling_id: Id
    question: RulingQuestion
    dice: Annotated[list[NamedDie], Meta(max_length=500)]
    is_a_correction: bool = False

    def give(self, night: Night, setup: Setup) -> None:
        ruling = logged_ruling(setup, night, self.ruling_id, self.question, self.dice)
        if self.is_a_correction:
            night.correct_ruling(self.ruling_id, ruling)
        else:
            night.log_ruling(self.ruling_id, ruling)


class RemoveRuling(BaseCommand):
    ruling_id: Id

    def give(self, night: Night, setup: Setup) -> None:
        night.remove_ruling(self.ruling_id)


class TakeNoTime(BaseCommand):
    ruling_id: Id

    def give(self, night: Night, setup: Setup) -> None:
        night.take_no_time(self.ruling_id)


# Dice.


class EnterDie(BaseCommand):
    roll_id: Words
    typed: Words

    def give(self, night: Night, setup: Setup) -> None:
        night.enter_die(self.roll_id, self.typed)


class RollDice(BaseCommand):
    roll_id: Words
    whole_stage: bool = False

    def give(self, night: Night, setup: Setup) -> None:
        night.roll(self.roll_id, partial(random.randint, 1), whole_stage=self.whole_stage)


class LetNoTimePass(BaseCommand):
    roll_id: Words

    def give(self, night: Night, setup: Setup) -> None:
        night.let_no_time_pass(self.roll_id)


# The clock, the alarm and the people.


class PassTime(BaseCommand):
    time: Words

    def give(self, night: Night, setup: Setup) -> None:
        night.wait(self.time)


class SetAlarm(BaseCommand):
    is_up: bool

    def give(self, night: Night, setup: Setup) -> None:
        night.set_alarm(is_up=self.is_up)


class TieUp(BaseCommand):
    sleeper_id: Id

    def give(self, night: Night, setup: Setup) -> None:
        night.tie_up(self.sleeper_id)


class Wake(BaseCommand):
    sleeper_id: Id

    def give(self, night: Night, setup: Setup) -> None:
        night.wake(self.sleeper_id)


class Heal(BaseCommand):
    actor: LongText
    hit_points: Words = ""

    def give(self, night: Night, setup: Setup) -> None:
        night.heal(self.actor, self.hit_points)


class SetDeadline(BaseCommand):
    time: Words

    def give(self, night: Night, setup: Setup) -> None:
        night.set_deadline(self.time)


class ChangePatrol(BaseCommand):
    """Start tonight's patrol, or change some of its keys. None removes a key."""

    changes: dict[Id, Any] = {}

    def give(self, night: Night, setup: Setup) -> None:
        patrol = json.loads(night.now.patrol_draft) if night.now.patrol_draft else _USUAL_PATROL
        patrol = as_in_a_file(patrol | self.changes)
        night.set_patrol(json.dumps(patrol), json.dumps(portable_plan(setup, {"patrol": patrol})))


class RemovePatrol(BaseCommand):
    def give(self, night: Night, setup: Setup) -> None:
        night.set_patrol("", "")


# The plan.


def stored_plan(setup: Setup, draft: PlanDraft) -> StoredPlan:
    read_draft(setup, draft.data)  # Raise now, in the DM's own terms.
    data = as_in_a_file(draft.data)
    as_given = {"data": data, "opened": draft.opened, "version": draft.version}
    ids = stage_ids(draft.data)
    return StoredPlan(json.dumps(as_given), json.dumps(portable_plan(setup, data)), ids)


class BeginPlan(BaseCommand):
    """With no `stage_id`, the plan is played from its start."""

    draft: PlanDraft
    stage_id: Id | None = None

    def give(self, night: Night, setup: Setup) -> None:
        plan = stored_plan(setup, self.draft)
        night.begin_plan(plan, self.stage_id or plan.stage_ids[0])


class ChangePlan(BaseCommand):
    version_id: Id
    draft: PlanDraft
    stage_id: Id | None = None

    def give(self, night: Night, setup: Setup) -> None:
        night.change_plan(self.version_id, stored_plan(setup, self.draft), self.stage_id)


class PutPlanAway(BaseCommand):
    def give(self, night: Night, setup: Setup) -> None:
        night.put_the_plan_away()


class DeclareStage(BaseCommand):
    is_made: bool

    def give(self, night: Night, setup: Setup) -> None:
        night.declare_stage(is_made=self.is_made)


class SkipStage(BaseCommand):
    def give(self, night: Night, setup: Setup) -> None:
        night.skip_stage()


class GoToStage(BaseCommand):
    stage_id: Id

    def give(self, night: Night, setup: Setup) -> None:
        night.go_to(self.stage_id)


class GoBackToTheJob(BaseCommand):
    def give(self, night: Night, setup: Setup) -> None:
        night.go_back_to_the_job()


Command = (
    Undo
    | LogRuling
    | RemoveRuling
    | TakeNoTime
    | EnterDie
    | RollDice
    | LetNoTimePass
    | PassTime
    | SetAlarm
    | TieUp
    | Wake
    | Heal
    | SetDeadline
    | ChangePatrol
    | RemovePatrol
    | BeginPlan
    | ChangePlan
    | PutPlanAway
    | DeclareStage
    | SkipStage
    | GoToStage
    | GoBackToTheJob
)
