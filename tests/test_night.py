"""The night at the table, through the page's routes: one clock, wherever the players go."""

import json
import random
import shutil
from collections import Counter
from pathlib import Path

import pytest
import slow_heist
from helpers import ROOT, answer, error, posted, ruled, run
from random_heists import random_plan

from footpad.plans import events
from footpad.plans.evening import Evening

MUG = {"action": "mug", "victim": "guard", "wakes": "alarm"}
LOCK = {"action": "check", "skill": "open locks"}
PLAN = {"who": "Wren: T9; hp 12; OL 60", "stage": [MUG, LOCK, LOCK | {"takes": 1}]}


class Night:
    def __init__(self):
        self.send("")

    def send(self, route, **body):
        reply = posted(f"page/night/{route}".rstrip("/"), **body)
        assert "error" not in reply, reply
        self.now = reply

    def add(self, kind, **fields):
        self.send("add", event={"type": kind, **fields})

    def rule(self, name, action, *cards, dice, **options):
        self.add("ruled", id=name, verdict=ruled(action, *cards, dice=dice, **options)["verdict"])

    def throw(self, *dice):
        for die in dice:
            self.send("roll", seen=self.now["count"], typed=str(die))

    def play(self, tables, start=0):
        self.send("play", draft={"tables": tables}, start=start)

    def undo(self):
        self.send("undo", seen=self.now["count"], keep=self.now["count"] - 1)

    @property
    def sleepers(self):
        return [each["text"] for each in self.now["sleepers"]]

    @property
    def prospects(self):
        return self.now["play"]["prospects"]


@pytest.fixture
def night():
    return Night()


def test_rounds_that_pass_outside_the_plan_count_in_it(night):
    night.play(PLAN)
    night.throw(15, 1, 6)
    night.add("waited", rounds=3)
    night.throw(10, 2, 10)
    assert night.now["news"] == ["guard wakes.", "A sleeper calls out: ALARM!"]
    assert night.now["play"]["headline"] == "MADE: away with the alarm ringing, after 7 rounds."


def test_skipping_a_stage_forgets_no_sleeper(night):
    night.play(PLAN | {"stage": [MUG, LOCK, LOCK | {"takes": 9}]})
    night.throw(15, 1, 6)
    night.add("declared", what="skip")
    assert night.prospects == "From here: 60% to succeed, 0% with no alarm."
    night.add("tended", index=0, name="guard", how="tie up")
    assert night.prospects == "From here: 60% to succeed."


def test_a_ruling_with_no_plan_takes_its_time(night):
    night.rule("sap", "mug", "T9", "guard", dice=[15, 1, 6])
    night.rule("lock", "check", "T9", dice=[1], skill="open locks")
    assert night.now["prompt"]["text"] == "Time: 1d10"
    night.throw(4)
    assert (night.now["status"], night.sleepers) == ("Round 5", ["guard wakes in 2 rounds"])
    night.undo()
    night.send("roll", seen=night.now["count"], no_time=True)
    assert (night.now["status"], night.now["prompt"]) == ("Round 1", None)
    night.add("amended", id="sap", how="timeless")
    assert (night.now["status"], night.sleepers) == ("Round 0", ["guard wakes in 6 rounds"])


def test_the_evening_has_its_own_patrol_and_deadline(night):
    night.send(
        "watch", tables={"deadline": "2 turns", "patrol": {"every": "10", "chance": "1 in 6"}}
    )
    night.add("waited", rounds=21)
    assert night.now["news"] == ["Time is up: the deadline was round 20."]
    assert night.now["prompt"]["about"] == "A patrol is due."
    night.throw(2, 1)
    assert (night.now["news"], night.now["prompt"]) == (["The patrol finds them: ALARM!"], None)


def test_a_fall_outside_the_plan_wounds_its_actor(night):
    night.play(PLAN | {"stage": [{"action": "fall", "feet": 10}]})
    night.rule("fall", "fall", PLAN["who"], dice=[9], feet="20")
    assert night.now["wounds"] == ["Wren has lost 9 hp"]
    assert night.prospects == "From here: 33.3% to succeed."
    offer = ruled("fall", PLAN["who"], feet="10")["weightiest"]
    assert offer["text"] == "Wren has lost 9 hp tonight. With 3 hp: 33.3%."


def test_a_correction_takes_the_place_of_its_ruling(night):
    night.rule("sap", "mug", "T9", "guard", dice=[15, 1, 6])
    night.add("waited", rounds=2)
    night.rule("sap", "mug", "T9", "guard", dice=[15, 1, 9])
    assert (len(night.now["log"]), night.sleepers) == (2, ["guard wakes in 7 rounds"])
    night.add("amended", id="sap", how="removed")
    assert (night.now["status"], night.sleepers) == ("Round 2", [])


def test_the_stages_to_come_can_be_edited_and_no_die_is_lost(night):
    night.play(PLAN)
    night.throw(15)
    night.play(PLAN | {"stage": [{"action": "wait"}, MUG, LOCK | {"takes": 0}]}, start=None)
    assert night.now["prompt"]["text"].startswith("Stage 2. Save")
    night.throw(1, 6)
    night.play(PLAN | {"stage": [{"action": "wait"}, MUG, {"action": "nonsense"}]}, start=None)
    assert night.now["play"]["is_behind_its_draft"]
    assert night.prospects == "From here: 60% to succeed."
    night.play(PLAN | {"stage": [{"action": "wait"}, MUG]}, start=None)
    assert night.now["play"]["headline"].startswith("MADE: away clean")


def test_a_change_to_the_cast_alters_no_verdict(night):
    run("cast", "add", "Wren", "T9; OL 60")
    night.play({"who": "Wren", "stage": [LOCK | {"takes": 1}]})
    night.throw(50)
    run("cast", "add", "Wren", "T9; OL 10", "--replace")
    assert Night().now["log"] == night.now["log"]


def test_a_tab_that_is_behind_changes_nothing(night):
    night.add("waited", rounds=1)
    assert "moved on elsewhere" in posted("page/night/undo", seen=0, keep=0)["error"]


def test_a_new_night_keeps_the_old_and_a_backup_holds_it(night):
    night.rule("sap", "mug", "T9", "guard", dice=[15, 1, 6])
    run("backup", "all.zip")
    before = night.now
    night.send("new")
    assert night.now["count"] == 0
    assert run("undo").stdout.startswith("Undid: Put away a night of 1 round: KNOCKED OUT")
    assert Night().now == before
    night.send("new")
    assert answer("restore", "all.zip")["added"] == ["the night"]
    assert Night().now == before
    assert before["account"] == "Round 0. KNOCKED OUT: guard went down for 6 rounds."


def test_a_damaged_night_names_the_way_out():
    Path("cast-night.json").write_text("{")
    assert "Start a new night" in posted("page/night")["error"]
    assert posted("page/night/new")["count"] == 0


def test_a_night_of_format_1_opens():
    shutil.copy(ROOT / "tests/formats/night-1.json", "cast-night.json")
    night = Night()
    assert (night.now["status"], night.sleepers) == (
        "Round 5",
        ["guard, tied up, wakes in 4 rounds"],
    )
    assert night.prospects == "From here: 60% to succeed."


def test_an_old_log_displaces_no_night_that_is_under_way(night):
    old = json.loads((ROOT / "tests/formats/page-3.json").read_text())["localStorage"]
    stored = {key: json.loads(old[f"footpad-{key}"]) for key in ("evening", "heist")}
    night.add("waited", rounds=1)
    night.send("adopt", stored=stored)
    assert night.now["status"] == "Round 1"
    assert "Another night has been played since" in error("undo")
    run("undo", "--force")
    assert Night().sleepers == ["F2 wakes in 2 rounds", "Bob wakes in 9 rounds"]


def test_undo_stops_before_it_replaces_a_night_that_has_been_played_since(night):
    night.add("waited", rounds=3)
    night.send("new")
    night.add("waited", rounds=1)
    assert "Another night has been played since" in error("undo")
    assert Night().now["status"] == "Round 1"


def departure(pick, night, stages):
    sleeper = night.sleepers[0].name if night.sleepers else ""
    verdict = events.Verdict("", "", "", actor="wren", actor_name="Wren", takes="1")
    verdict.damage, verdict.sleep = pick([(2, 0), (0, 3)])
    verdict.victim, verdict.raises_alarm = "cook", True
    return pick(
        [
            events.Waited(pick([1, 3])),
            *map(events.Declared, ("skip", "made", "failed", "alarm", "no alarm")),
            events.Went(pick(range(stages))),
            events.Tended(0, sleeper, pick(["tie up", "wake"])),
            events.Ruled(str(pick(range(10**9))), verdict),
        ]
    )


def as_in_the_model(night):
    return slow_heist.Night(
        night.clock,
        bool(night.alarm),
        tuple(sorted(each.rounds for each in night.sleepers if each.raises_alarm)),
        tuple(
            (actor, lost)
            for actor, lost in tuple((name, lost.most) for name, lost in night.wounds)
            if lost
        ),
        night.dead,
        night.has_prize,
    )


@pytest.mark.parametrize("seed", range(107, 127))
def test_after_random_departures_the_odds_are_those_of_the_slow_model(seed):
    tables, rng = random_plan(seed), random.Random(seed)
    model, past = slow_heist.Model(tables), [events.Planned({}, tables, 0)]
    for _ in range(25):
        evening = Evening(past)
        table, night = evening.table, evening.table.night
        at, is_interrupted = night.at, night.patrols_due or night.owed
        if not (night.ending or at.attempt or at.turn or table.played.rolls or is_interrupted):
            expected = model.endings(at.stage, as_in_the_model(night))
            assert +Counter(table.forecast().endings) == expected
        if table.waiting and rng.random() < 0.6:
            rolled = table.waiting.dice.roll(lambda sides: rng.randint(1, sides))
            past.append(events.Threw([events.ThrownDie(evening.asked, rolled)]))
        else:
            past.append(departure(rng.choice, night, len(model.stages)))
