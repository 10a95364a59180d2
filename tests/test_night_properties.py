"""Random commands from two clients, and what must hold of the night after each."""

import random
from collections import Counter

import pytest
import slow_heist
from night_client import Client
from random_heists import WREN, random_plan

from footpad.campaign.night import read_night
from footpad.night.commands import Night
from footpad.plans.state import Progress

AMENDMENTS = ("Undo", "RemoveRuling", "TakeNoTime")


def stored():
    return read_night(None).night


def random_ruling(client, pick, **more):
    rulings = [
        lambda: client.ruling("mug", "T9", "guard", dice=[pick([1, 15]), 1, pick([2, 9])], **more),
        lambda: client.ruling("fall", WREN, dice=[pick([1, 3])], feet="10", **more),
        lambda: client.ruling("check", "T9", dice=[50], skill="open locks", **more),
    ]
    return pick(rulings)()


def random_command(client, rng):
    now, pick = client.now, rng.choice
    if now["prompt"] and rng.random() < (0.9 if now["prompt"]["is_owed"] else 0.4):
        return "RollDice", {"roll_id": now["prompt"]["roll_id"], "whole_stage": rng.random() < 0.2}
    sleeper = pick([each["id"] for each in now["sleepers"]] or [""])
    ruling = pick([each["cause"] for each in now["log"] if each["ruling"]] or ["none"])
    commands = [
        lambda: ("PassTime", {"time": str(pick([1, 3, 8]))}),
        lambda: ("SetAlarm", {"is_up": not now["is_alarmed"]}),
        lambda: ("DeclareStage", {"is_made": pick([True, False])}),
        lambda: (pick(["SkipStage", "Undo", "GoBackToTheJob"]), {}),
        lambda: ("GoToStage", {"stage_id": pick([*now["play"]["rows"]])}),
        lambda: (pick(["TieUp", "Wake"]), {"sleeper_id": sleeper}),
        lambda: ("Heal", {"actor": "wren"}),
        lambda: ("LogRuling", random_ruling(client, pick)),
        lambda: ("LogRuling", random_ruling(client, pick)),
        lambda: ("LogRuling", random_ruling(client, pick, corrects=ruling)),
        lambda: ("LogRuling", client.ruling("backstab", "T9", "guard", dice=[], sleeper=sleeper)),
        lambda: (pick(["RemoveRuling", "TakeNoTime"]), {"ruling_id": ruling}),
    ]
    return pick(commands)()


def log_of(night):
    return [(each.round, each.title, each.outcome) for each in night.now.play.log]


def situation(night):
    return night.now.state, night.now.awaited and night.now.awaited.id


def check_the_log(before, after, *, is_an_amendment):
    rounds = [each.round for each in after.now.play.log]
    assert rounds == sorted(rounds)
    if is_an_amendment:
        return
    assert log_of(after)[: len(log_of(before))] == log_of(before)
    if before.now.state.ending:
        assert after.now.play.verdict == before.now.play.verdict


def check_the_new_entries(before, after, kind, fields):
    outcomes = [outcome for _, _, outcome in log_of(after)[len(log_of(before)) :]]
    if "A sleeper calls out: ALARM!" in outcomes:
        assert any(each.endswith(" wakes.") for each in outcomes)  # Not ", tied up.".
    if after.now.state.ending == "clean" and not before.now.state.ending:
        assert not after.now.state.alarm
    if kind == "LogRuling" and fields["question"]["sleeper"]:
        assert after.now.sleeper(fields["question"]["sleeper"]) is None  # He was slain.


def check_what_changes_nothing(night):
    if night.now.awaited and night.now.awaited.is_owed:
        return
    if not night.now.state.alarm:
        copy = Night(night.events)
        copy.set_alarm(is_up=True)
        copy.set_alarm(is_up=False)
        assert situation(copy) == situation(night)
    at_once, one_by_one = Night(night.events), Night(night.events)
    at_once.wait(7)
    for _ in range(7 - at_once.rest_of_the_wait):
        one_by_one.wait(1)
    assert situation(at_once) == situation(one_by_one)
    at_once.undo()
    assert (situation(at_once), log_of(at_once)) == (situation(night), log_of(night))


def check_a_renaming(client):
    def renamed(stages):
        return [stage | {"name": f"{stage['name']}!"} for stage in stages]

    before = situation(stored())
    if client.change_plan(renamed) == "":
        assert situation(stored()) == before
        client.give("Undo")


def check_the_odds(night, data):
    state, at = night.now.state, night.now.state.at
    if state.ending or at != Progress(at.stage):
        return  # The model starts only from the start of a stage.
    if night.now.awaited.is_owed or night.now.play.played.rolls:
        return
    model = slow_heist.Model(data)
    as_in_the_model = slow_heist.Night(
        state.clock,
        bool(state.alarm),
        tuple(sorted(each.rounds for each in state.sleepers if each.raises_alarm)),
        tuple((actor, wounds.most) for actor, wounds in state.wounds),
        state.dead,
        state.has_prize,
        state.left_behind,
        state.caught,
    )
    assert +Counter(night.now.forecast().endings) == model.endings(at.stage, as_in_the_model)


@pytest.mark.parametrize("seed", range(100, 123))
def test_whatever_two_clients_do_the_night_stays_true(seed):
    rng, data = random.Random(seed), random_plan(seed)
    random.seed(seed)  # For the dice that Footpad rolls.
    Client().play(data)
    clients, revisions = [Client(), Client()], set()
    for _ in range(30):
        client, before = rng.choice(clients), stored()
        if rng.random() < 0.8:
            client.look()
        is_behind = client.now["revision"] != read_night(None).revision
        kind, fields = random_command(client, rng)
        if kind == "Undo" and len(before.events) == 1:
            continue
        if client.attempt(kind, **fields):
            assert stored() is before
            continue
        assert not is_behind
        assert client.now["revision"] not in revisions
        revisions.add(client.now["revision"])
        assert client.now == Client().now  # A replay gives what the command gave.

        after = stored()
        is_an_amendment = kind in AMENDMENTS or fields.get("is_a_correction", False)
        check_the_log(before, after, is_an_amendment=is_an_amendment)
        if not is_an_amendment:
            check_the_new_entries(before, after, kind, fields)
        check_what_changes_nothing(after)
        check_the_odds(after, data)
        check_a_renaming(client)
