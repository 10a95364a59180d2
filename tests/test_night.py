"""The night at the table, through the page's routes: one clock, wherever the players go."""

import pytest
from helpers import posted, ruled, run
from night_client import Client

from footpad.plans import playthrough

MUG = {"action": "mug", "victim": "guard", "wakes": "alarm"}
LOCK = {"action": "check", "skill": "open locks"}
SNEAK = {"action": "check", "skill": "move silently"}
WREN = "Wren: T9; hp 18; OL 60"
PLAN = {"who": WREN, "stage": [MUG, LOCK, LOCK | {"takes": 1}]}


@pytest.fixture
def night():
    return Client()


# Sleepers.


def test_a_correction_leaves_the_right_guard_tied_up(night):
    first = night.sap(rounds=16)
    night.sap(rounds=3)
    night.sap(rounds=9)
    night.give("TieUp", sleeper_id=night.id_of("guard 2"))
    night.rule("mug", "T9", "guard", dice=[1], corrects=first)
    assert night.sleepers == ["guard 2, tied up, wakes in 2 rounds", "guard 3 wakes in 9 rounds"]
    night.wait(3)
    assert (night.now["is_alarmed"], night.sleepers) == (False, ["guard 3 wakes in 6 rounds"])


def test_a_corrected_sleeper_keeps_his_label_and_his_bonds(night):
    night.sap()
    second = night.sap()
    night.give("TieUp", sleeper_id=second)
    night.sap(rounds=9, corrects=second)
    assert night.sleepers[1] == "guard 2, tied up, wakes in 9 rounds"


def test_a_sleeper_who_is_slain_does_not_wake(night):
    night.sap("Odo: F1")
    night.rule("backstab", "T9", "Odo: F1", dice=[])
    night.wait(20)
    assert (night.sleepers, night.now["is_alarmed"]) == ([], False)


def test_a_sleeper_who_is_sapped_again_is_one_sleeper(night):
    night.sap("Odo: F1", rounds=2)
    night.rule("mug", "T9", "Odo: F1", dice=[1, 9])
    assert night.sleepers == ["Odo wakes in 9 rounds"]


def test_the_dm_picks_among_sleepers_of_one_name(night):
    night.sap()
    second = night.sap()
    reply = ruled("backstab", "T9", "guard")
    choices = [each["text"] for each in reply["who_it_could_be"]]
    assert choices == ["Another guard", "Guard, asleep", "Guard 2, asleep"]
    assert reply["sleeper"] == ""
    night.rule("backstab", "T9", "guard", dice=[], sleeper=second)
    assert night.sleepers == ["guard wakes in 4 rounds"]


def test_a_plans_sleeper_shares_the_labels(night):
    night.sap(rounds=16)
    night.play(PLAN)
    night.throw(15, 1, 6)
    night.sap(rounds=9)
    assert [each["label"] for each in night.now["sleepers"]] == ["guard", "guard 2", "guard 3"]


# Time.


def test_a_wait_stops_at_each_patrol_and_offers_the_rest(night):
    night.give("ChangePatrol", changes={"evade": {"action": "roll", "chance": "50%"}})
    night.wait(24)
    assert (night.now["status"], night.prompt) == ("Round 10", "Patrol: 1d6, needs 1 or less")
    night.throw(1, 20)
    night.wait(night.now["rest_of_the_wait"])
    night.throw(6)
    night.wait(night.now["rest_of_the_wait"])
    assert (night.now["status"], night.now["rest_of_the_wait"]) == ("Round 24", 0)
    assert "Round 10. The patrol comes by, and they evade it." in night.account


def test_the_patrols_before_a_sleeper_wakes_are_rolled_and_his_waking_is_dated(night):
    night.sap(rounds=12)
    night.give("ChangePatrol")
    night.wait(30)
    night.throw(6)
    night.wait(night.now["rest_of_the_wait"])
    assert night.now["news"] == ["Guard wakes.", "A sleeper calls out: ALARM!"]
    assert night.account[-2] == "Round 13. Guard wakes."


def test_a_rulings_time_passes_a_patrol_in_its_own_round(night):
    night.give("ChangePatrol", changes={"every": "3"})
    night.rule("check", "T9", dice=[1], skill="open locks")
    night.throw(7)
    assert night.now["status"] == "Round 3"
    night.throw(6, 6)
    assert (night.now["status"], night.prompt) == ("Round 7", None)


def test_a_die_that_is_owed_comes_first(night):
    night.play(PLAN)
    night.rule("check", "T9", dice=[1], skill="open locks")
    assert night.attempt("DeclareStage", is_made=True) == "First say how long the last ruling took."
    night.give("LetNoTimePass", roll_id=night.now["prompt"]["roll_id"])
    assert (night.now["status"], night.prompt[:15]) == ("Round 0", "Stage 1. Attack")


def test_a_save_takes_no_time_and_any_other_ruling_can_be_made_to(night):
    for _ in range(3):
        night.rule("save", "T9", dice=[10], versus="poison")
    sap = night.sap()
    assert (night.now["status"], night.now["log"][0]["took"]) == ("Round 1", "1 round")
    night.give("TakeNoTime", ruling_id=sap)
    assert (night.now["status"], night.sleepers) == ("Round 0", ["guard wakes in 6 rounds"])


def test_a_deadline_counts_from_when_it_begins(night):
    night.wait(100)
    night.give("SetDeadline", time="1 hour")
    assert night.now["watch_words"] == ["The deadline is round 160."]
    night.play({"deadline": 5, "stage": [{"action": "wait", "takes": "1d10"}]})
    assert night.prospects == "From here: 50% to succeed."
    night.throw(5)
    night.wait(1)
    assert night.now["play"]["headline"] == "MADE: away clean, after 5 rounds."
    assert night.now["watch_words"] == ["The deadline is round 160."]


def test_a_patrol_leaves_the_deadline_alone(night):
    night.give("SetDeadline", time="20")
    night.give("ChangePatrol")
    night.give("ChangePatrol", changes={"chance": "2 in 6"})
    assert (night.now["deadline"], night.now["patrol"]) == ("20", {"every": 10, "chance": "2 in 6"})


# A plan in play.


def test_rounds_that_pass_outside_the_plan_count_in_it(night):
    night.play(PLAN)
    night.throw(15, 1, 6)
    night.wait(3)
    night.throw(10, 2, 10)
    assert night.now["news"] == ["Guard wakes.", "A sleeper calls out: ALARM!"]
    assert night.now["play"]["headline"] == "MADE: away with the alarm ringing, after 7 rounds."


def test_made_asks_for_the_dice_that_follow_a_success(night):
    night.play(PLAN)
    night.give("DeclareStage", is_made=True)
    assert night.prompt == "Stage 1. Duration: 2d8"
    night.throw(6)
    assert (night.now["status"], night.sleepers) == ("Round 1", ["guard wakes in 6 rounds"])


def test_failed_takes_the_stages_time_and_skip_takes_none(night):
    night.play({"who": WREN, "stage": [LOCK, LOCK | {"on_fail": "go on"}, LOCK]})
    night.give("SkipStage")
    night.give("DeclareStage", is_made=False)
    night.throw(4)
    assert (night.now["status"], night.prompt[:7]) == ("Round 4", "Stage 3")


def test_skipping_a_stage_forgets_no_sleeper(night):
    night.play(PLAN | {"stage": [MUG, LOCK, LOCK | {"takes": 9}]})
    night.throw(15, 1, 6)
    night.give("SkipStage")
    assert night.prospects == "From here: 60% to succeed, 0% with no alarm."
    night.give("TieUp", sleeper_id=night.id_of("guard"))
    assert night.prospects == "From here: 60% to succeed."


def test_the_alarm_fails_no_blow_until_the_dm_goes_on(night):
    night.play(PLAN | {"getaway": [SNEAK]})
    before = night.prompt, night.prospects
    night.give("SetAlarm", is_up=True)
    assert night.prompt == "Stage 1. The alarm is up, so this blow will fail."
    night.give("SetAlarm", is_up=False)
    assert (night.prompt, night.prospects) == before
    assert [entry["kind"] for entry in night.now["log"]] == ["command", "command"]


def test_the_alarm_throws_away_no_dice(night):
    night.play(PLAN)
    night.throw(15)
    night.give("SetAlarm", is_up=True)
    night.throw(1, 6)
    assert night.sleepers == ["guard wakes in 6 rounds"]


def test_they_can_go_back_from_a_getaway_whose_alarm_is_cancelled(night):
    night.play({"who": WREN, "stage": [SNEAK | {"on_fail": "alarm"}, LOCK], "getaway": [SNEAK]})
    night.throw(100)
    assert not night.now["play"]["can_go_back_to_the_job"]
    night.give("SetAlarm", is_up=False)
    assert night.prompt.startswith("Getaway 1")
    night.give("GoBackToTheJob")
    assert night.prompt.startswith("Stage 2. Open locks")


def test_a_modifier_on_one_of_two_equal_stages_does_not_move_the_party(night):
    night.play({"who": WREN, "stage": [SNEAK, LOCK | {"takes": 1}, SNEAK]})
    night.throw(1, 1)
    assert night.change_plan(lambda stages: [*stages[:2], stages[2] | {"modifier": 10}]) == ""
    assert night.prompt.startswith("Stage 3.")


def test_a_renaming_does_not_let_a_failed_lock_be_rolled_again(night):
    forced = LOCK | {"takes": 1, "otherwise": [{"action": "roll", "chance": "1 in 6"}]}
    night.play({"who": WREN, "stage": [forced | {"then": "go to B"}, SNEAK | {"name": "B"}]})
    night.throw(99)
    night.change_plan(lambda stages: [stages[0] | {"then": "go to C"}, stages[1] | {"name": "C"}])
    assert night.prompt == "Stage 1. Roll: 1d6, needs 1 or less"


def test_a_change_of_plan_loses_no_die_and_asks_where_to_go_on_from(night):
    night.play(PLAN)
    night.throw(15)
    night.change_plan(lambda stages: [SNEAK, *stages])
    assert night.prompt.startswith("Stage 2. Save")
    assert "Choose where they go on from" in night.change_plan(lambda stages: stages[2:])
    assert "Unknown action" in night.change_plan(lambda stages: [*stages, {"action": "nonsense"}])
    last = night.now["play"]["draft"]["data"]["stage"][-1]["id"]
    night.change_plan(lambda stages: stages[2:], stage_id=last)
    assert night.prompt.startswith("Stage 2. Open locks")


def test_one_tabs_change_of_plan_does_not_discard_anothers(night):
    night.play(PLAN)
    old_version = night.now["play"]["version_id"]
    Client().change_plan(lambda stages: [*stages, SNEAK])
    refusal = night.look().change_plan(lambda stages: stages, version_id=old_version)
    assert "changed elsewhere" in refusal


def test_a_change_to_the_cast_alters_no_verdict(night):
    run("cast", "add", "Wren", "T9; OL 60")
    night.play({"who": "Wren", "stage": [LOCK | {"takes": 1}]})
    night.throw(50)
    run("cast", "add", "Wren", "T9; OL 10", "--replace")
    assert Client().now["log"] == night.now["log"]


def test_a_ruling_can_name_the_people_of_the_plan_in_play(night):
    night.play({"people": [WREN], "who": "Wren", "stage": [LOCK]})
    assert ruled("check", "Wren", skill="open locks")["chance"] == "3/5"
    assert "Wren" in posted("page/creature", card={"text": "wr"})["offered"]


def test_a_correction_that_changes_the_plans_course_names_the_dice_that_it_leaves_unused(night):
    sap = night.sap(rounds=16)
    night.wait(3)
    night.play(PLAN)
    night.throw(15, 1)
    night.sap(rounds=2, corrects=sap)
    assert night.now["unused_dice"].endswith("these dice: 15 and 1.")


def test_a_plan_is_found_to_be_too_large_only_once(night, monkeypatch):
    solve, calls = playthrough.solve, []

    def with_a_low_limit(*arguments, **keywords):
        calls.append(arguments)
        return solve(*arguments, **keywords, limit=1)

    monkeypatch.setattr(playthrough, "solve", with_a_low_limit)
    night.play(PLAN | {"name": "Too large"})
    night.throw(15, 1)
    assert (night.prospects, len(calls)) == ("This plan is too large for exact odds.", 1)


# Wounds.


def test_wounds_count_in_the_next_ruling_and_in_the_plan_until_they_are_healed(night):
    night.play(PLAN | {"stage": [{"action": "fall", "feet": 10}]})
    night.rule("fall", WREN, dice=[15], feet="30")
    assert night.prospects == "From here: 33.3% to succeed."
    reply = ruled("fall", ("Wren", {"hp": "18"}), dice=[8], feet="20")
    assert reply["sheet"]["headline"].startswith("SLAIN")
    assert "Wren: has lost 15 hp tonight, and has 3 left." in reply["sheet"]["readings"]
    night.give("Heal", actor="wren", hit_points="10")
    assert [each["text"] for each in night.now["wounds"]] == ["Wren has lost 5 hp"]
    night.give("Heal", actor="wren")
    assert night.prospects == "From here: 100% to succeed."


def test_a_fall_is_corrected_against_the_wounds_that_came_before_it(night):
    fall = night.rule("fall", WREN, dice=[15], feet="30")
    night.rule("fall", WREN, dice=[14], feet="30", corrects=fall)
    assert [each["text"] for each in night.now["wounds"]] == ["Wren has lost 14 hp"]


def test_someone_with_no_name_is_not_taken_for_the_last_one(night):
    night.rule("fall", "T9; hp 18", dice=[15], feet="30")
    assert night.now["wounds"] == []


# Corrections, undo, and two devices.


def test_a_correction_takes_the_place_of_its_ruling(night):
    sap = night.sap()
    night.wait(2)
    night.sap(rounds=9, corrects=sap)
    assert (len(night.now["log"]), night.sleepers) == (2, ["guard wakes in 7 rounds"])
    night.give("RemoveRuling", ruling_id=sap)
    assert (night.now["status"], night.sleepers) == ("Round 2", [])


def test_a_correction_may_end_in_a_refusal(night):
    sap = night.sap()
    night.rule("mug", "F9", "guard", dice=[], corrects=sap)
    assert (night.account, night.sleepers) == (["Round 0. NOT ALLOWED"], [])


def test_undo_says_what_it_will_take_back(night):
    night.sap()
    night.wait(2)
    assert night.now["last_event"] == "the wait of 2 rounds"
    night.give("Undo")
    assert night.now["last_event"] == '"KNOCKED OUT: guard went down for 6 rounds"'


def test_a_die_from_a_device_that_is_behind_falls_to_no_other_roll(night):
    night.play(PLAN)
    night.throw(15, 1, 6)
    other = Client()
    night.give("Undo")
    night.wait(1)
    refusal = other.attempt("EnterDie", roll_id=other.now["prompt"]["roll_id"], typed="12")
    assert "changed on another tab or device" in refusal
    assert other.look().prompt == "Stage 1. Duration: 2d8"
