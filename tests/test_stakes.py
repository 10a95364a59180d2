"""What a heist puts at stake: damage, capture, the cost of each obstacle, and a plan's people."""

import tomllib
from fractions import Fraction

import pytest
import tomlkit
from helpers import EXAMPLES, answer, posted, run, write

import footpad
from footpad.campaign.saved_plans import SavedPlans

WREN = "Wren: halfling T6; hp 10; leather; OL 60; MS 75"
JORY = "Jory: human T4; hp 15; leather; OL 30; MS 40"
BRAND = "Brand: human F4; hp 26; chain mail"
EVEN = {"action": "roll", "chance": "50%"}
LOCK = {"action": "check", "skill": "open locks"}


def plan(*stages, **top):
    data = {"people": [WREN, JORY, BRAND], "who": "Wren", **top, "stage": list(stages)}
    return footpad.plan(write("job.toml", tomlkit.dumps(data)))


def text_of(job):
    return " ".join(str(job).split())


def test_wounds_add_up_to_a_death():
    bite = EVEN | {"damage": 6, "on_fail": "go on"}
    assert plan(bite).losses.dead == 0
    assert plan(bite, bite).losses.dead == Fraction(1, 4)


def test_damage_is_rolled_after_the_try_and_its_noise_after_that():
    job = plan(EVEN | {"damage": "2d6", "noise": "1 in 6"})
    assert [step.name for step in job.roll([90, 3, 6]).steps] == ["roll", "damage", "noise"]
    assert job.roll([90, 10]).ending == "dead"


def test_a_refused_try_does_no_damage():
    assert plan(LOCK | {"who": "Brand", "damage": "death", "on_fail": "go on"}).losses.dead == 0


def test_the_headline_and_a_table_say_who_is_lost():
    flight = EVEN | {"who": ["Wren", "Jory"], "on_fail": "leave behind"}
    job = plan(EVEN | {"noise": "100%", "damage": "death", "prize": True}, getaway=[flight])
    assert "50% that Wren dies, 37.5% that someone is caught." in text_of(job)
    assert "Dies Is caught Wren 50% 25% Jory 0% 25%" in text_of(job)


def test_a_group_sneaks_as_its_loudest_member_who_is_present():
    sneak = {"action": "sneak", "who": ["Wren", "Brand"]}
    assert plan(sneak).chance == footpad.sneak(BRAND).success()
    assert [step.name for step in plan(sneak).roll([1]).steps] == ["surprise"]
    brand_stays = {"action": "roll", "chance": "0%", "who": "Brand", "on_fail": "leave behind"}
    assert plan(brand_stays, sneak).chance == footpad.sneak(WREN).success()


def test_a_halfling_is_only_naturally_quiet_among_his_own():
    clumsy = "Pip: halfling F1; hp 5; leather"
    with_a_human = plan({"action": "sneak", "who": [clumsy, "Jory"]})
    assert with_a_human.chance == Fraction(3, 10)
    assert plan({"action": "sneak", "who": [clumsy, "Wren"]}).chance == Fraction(7, 10)


def test_dice_may_have_a_unit():
    job = plan({"action": "wait", "takes": "1d6 turns"}, deadline=35)
    assert job.chance == Fraction(1, 2)
    assert job.roll([4]).rounds == 40


def test_a_saving_throw_takes_no_time():
    assert plan({"action": "save", "versus": "poison"}).roll([20]).rounds == 0


def test_a_groups_fall_is_passed_if_anyone_survives():
    fall = {"action": "fall", "feet": 20, "who": ["Wren", "Jory"]}
    assert plan(fall, on_death="go on").chance == 1


def test_the_night_ends_when_nobody_is_left_for_the_current_list():
    fatal = EVEN | {"damage": "death", "on_fail": "go on"}
    job = plan(fatal, on_death="go on", getaway=[EVEN | {"who": "Jory"}])
    assert job.endings["dead"] == Fraction(1, 2)


def test_the_costliest_obstacle_need_not_be_the_likeliest_to_end_the_night():
    wall = {"name": "The wall", "action": "roll", "chance": "95%"}
    dogs = {"name": "The dogs", **EVEN, "on_fail": "alarm"}
    job = plan(wall, dogs, LOCK | {"modifier": 30}, getaway=[{"action": "wait"}], deadline=10)
    lines = str(job).partition("What costs most\n")[2].splitlines()
    assert lines[0].strip() == "Without the dogs: 77% to succeed"
    assert lines[1].strip() == "Without stage 3 (Open Locks at +30%): 47.5% to succeed"
    assert lines[2].strip() == "Without the deadline: 42.8% to succeed"


@pytest.mark.parametrize(("skill", "who"), [("open locks", "Wren"), ("bend bars", "Brand")])
def test_a_second_try_that_the_books_forbid_gets_a_note(skill, who):
    stage = {"action": "check", "skill": skill, "who": who}
    assert f"Stage 1: {who} tries the same" in " ".join(plan(stage | {"otherwise": [{}]}).warnings)
    assert not plan(stage | {"otherwise": [{"who": "Jory"}]}).warnings


def test_an_assumption_about_several_people_is_said_once():
    text = text_of(footpad.plan(EXAMPLES / "party-job.toml"))
    assert text.count("does not know Tumbling") == 1
    assert "Each of Wren, Jory and Brand: does not know Tumbling" in text


def test_a_plans_own_person_comes_before_the_cast_and_may_be_changed_for_a_stage():
    run("cast", "add", "Wren", "T1; OL 5")
    assert plan(LOCK).chance == Fraction(60, 100)
    assert plan(LOCK | {"who": "Wren; OL 70"}).chance == Fraction(70, 100)


def test_a_person_from_the_cast_keeps_the_plans_changes_under_any_of_his_names():
    run("cast", "add", "Pip Underbough", "T1; OL 5")
    assert plan(LOCK, people=["pip; OL 40"], who="pip").chance == Fraction(40, 100)


def test_a_renaming_leaves_a_plans_own_person_alone():
    run("cast", "add", "Wren", "T1")
    run("cast", "add", "Pip", "T1")
    stage = 'action = "wait"\nwho = ["Wren", "Pip"]\n'
    text = f'people = ["{WREN}", "Pip; leather"]\n[[stage]]\n{stage}'
    SavedPlans().save("job", text.encode(), replace=False)
    run("cast", "rename", "Wren", "Lark")
    run("cast", "rename", "Pip", "Pippin")
    assert SavedPlans().text("job") == text.replace("Pip", "Pippin")


def test_a_download_still_describes_each_person_once():
    run("cast", "add", "Pip Underbough", "T1; OL 5")
    data = {"people": ["pip; OL 40"], "stage": [LOCK | {"who": "pip"}]}
    text = posted("page/plans/download", data=data)["text"]
    assert tomllib.loads(text)["stage"][0]["who"] == "Pip Underbough"
    assert answer("plan", write("job.toml", text), "--cast", "empty.toml")["chance"] == "2/5"


def test_the_page_lists_a_person_whom_an_older_plan_spells_out_in_each_stage():
    old = {"who": WREN, "stage": [LOCK | {"who": [WREN, JORY]}]}
    SavedPlans().save("job", tomlkit.dumps(old).encode(), replace=False)
    opened = posted("page/plans/open", name="job")["data"]
    assert (opened["people"], opened["who"]) == ([WREN], "Wren")
    assert opened["stage"][0]["who"] == ["Wren", JORY]


def test_the_route_takes_the_new_keys():
    stage = EVEN | {"who": ["Wren", "Jory"], "damage": "death", "on_fail": "leave behind"}
    reply = posted("api/plan", people=[WREN, JORY], stage=[stage], on_death="go on", odds=True)
    assert (reply["losses"]["dead"], reply["chance"]) == ("3/4", "3/4")
    assert reply["stages"][0]["without"] == {"chance": "1", "clean": "1"}
