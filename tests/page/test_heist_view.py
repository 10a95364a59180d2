"""Building a heist by tapping, and playing it wherever the players go."""

import re
import tomllib

from helpers import answer, run
from playwright.sync_api import expect

import footpad
from footpad.campaign.saved_plans import SavedPlans

LOCK = """who = "Wren Underbough"
[[stage]]
action = "check"
skill = "open locks"
modifier = 10
otherwise = [{ skill = "find traps" }, {}]
"""


def stage(screen, number):
    screen.press(re.compile(rf"(^|here ?){number}\. "))
    return screen.page.locator(".stage-editor")


def open_example(screen, title):
    screen.press("Plan")
    screen.press(title)
    screen.says("% to succeed")


def test_a_heist_is_built_by_tapping(screen):
    screen.press("Plan")
    screen.press("Add a stage")
    editor = screen.page.locator(".stage-editor")
    screen.choose("Skill", "climb walls")
    screen.write("Height, feet", 30)
    screen.press("Add a person")
    screen.press("Stinky Pete", screen.card("Person 2"))
    screen.choose("It is passed if", "anyone makes it")
    screen.press("Add a fallback")
    screen.press("Add a stage")
    screen.choose("What is tried", "Several things at once")
    screen.choose("What is tried", "Knock out", screen.card("Part 1"))
    screen.tick("When he wakes, he raises the alarm")
    screen.press("Stinky Pete", screen.card("Who"))
    screen.choose("If it fails", "the alarm goes up")
    screen.press("Add a stage")
    screen.choose("What is tried", "Plain chance")
    screen.unfold("Damage, time and noise", editor)
    screen.write("Chance of noise", "1 in 6")
    screen.write("Damage if failed", "2d6")
    screen.write("Takes", "1d2 turns")
    screen.unfold("Name, route and prize")
    screen.tick("Passing it wins the prize")
    screen.press("Add to the getaway")
    screen.choose("What is tried", "Fall")
    stage(screen, 1)
    screen.choose("If it fails", "go to Stage 3")
    screen.press("Done")
    screen.unfold("Deadline and patrol")
    screen.write("Deadline", "2 turns")
    screen.tick("A patrol")
    screen.tick("They can evade it")
    screen.unfold("Title, deaths and rules")
    screen.tick("If someone dies, the others go on")
    screen.unfold("Save, open and download")
    screen.box("A name for your plan").fill("Job")
    screen.press("Save plan")
    screen.shows("Saved Job.")
    screen.says(footpad.plan("Job").as_sheet().headline)
    saved = SavedPlans().tables("Job")
    assert {"deadline", "patrol", "on_death", "getaway"} < saved.keys()
    assert [sorted(each) for each in saved["stage"]] == [
        ["action", "height", "on_fail", "otherwise", "passes", "skill", "who"],
        ["on_fail", "together"],
        ["action", "chance", "damage", "name", "noise", "prize", "takes"],
    ]
    sent = screen.downloaded("Download plan")
    assert answer("plan", sent, "--cast", "other.toml")["chance"] == answer("plan", "Job")["chance"]


def test_a_plan_keeps_its_own_people(screen):
    SavedPlans().save("Job", LOCK.encode(), replace=False)
    screen.page.reload()
    screen.press("Plan")
    screen.press("Open Job")
    screen.press("Feats")
    screen.box("Who").fill("Bob")
    screen.choose("What is tried", "Saving throw")
    screen.press("Add to plan")
    screen.press("See the plan")
    screen.unfold("Save, open and download")
    screen.press("Save changes to Job")
    screen.shows("Saved Job.")
    saved = SavedPlans().tables("Job")
    assert (saved["who"], saved["stage"][1]["who"]) == ("Wren Underbough", "Bob")


def test_a_fallback_has_no_hidden_keys_and_a_broken_plan_is_not_saved(screen):
    SavedPlans().save("Job", LOCK.encode(), replace=False)
    screen.page.reload()
    screen.press("Plan")
    screen.press("Open Job")
    stage(screen, 1)
    screen.write("Modifier", "", screen.card("Fallback 2"))
    screen.choose("What is tried", "Fall")
    screen.says("% to succeed")
    screen.unfold("Save, open and download")
    screen.press("Save changes to Job")
    screen.shows("Saved Job.")
    good = SavedPlans().text("Job")
    assert tomllib.loads(good)["stage"][0]["otherwise"] == [
        {"action": "check", "skill": "find traps", "modifier": 10},
        {"action": "check", "skill": "open locks"},
    ]
    screen.write("Feet fallen", "")
    screen.press("Save changes to Job")
    screen.shows("Not saved.")
    assert SavedPlans().text("Job") == good


def test_an_armor_bar_gives_its_figure_and_can_be_taken_back(screen):
    screen.box("Thief").fill("Lia: T6; CW 90; MS 70")
    screen.press("Feats")
    screen.press("Add to plan")
    screen.press("Plan")
    screen.unfold("The whole job in each armor")
    screen.shows("chain mail")
    bar = screen.page.locator("tr", has=screen.find("button", "chain mail"))
    figure = bar.locator(".figure").inner_text()
    screen.press("chain mail")
    screen.says(f"{figure} to succeed")
    screen.press("no armor")
    screen.says("80% to succeed")


def test_a_person_is_changed_once_for_every_stage(screen):
    open_example(screen, "The temple reliquary")
    screen.unfold("Who: Wren, Jory, Brand")
    screen.write("Jory", "Jorund: T5; hp 90")
    screen.shows("Who: Wren, Jorund, Brand")
    screen.says("% to succeed")
    expect(screen.headline).not_to_contain_text("dies")


def test_a_jump_to_a_stage_that_is_removed_leads_to_the_next(screen):
    open_example(screen, "The moneylender's strongroom")
    stage(screen, 3)
    screen.press("Remove this stage")
    screen.says("% to succeed")
    stage(screen, 1)
    expect(screen.find("combobox", "If it fails")).to_have_value("go to The stairs")


def test_a_former_name_in_a_plan_is_a_button(screen):
    screen.box("Thief").fill("Stinky Pete")
    screen.says("% to knock out")
    screen.press("Add to plan")
    run("cast", "rename", "Stinky Pete", "Odo")
    screen.press("Plan")
    screen.press("Odo", screen.page.locator(".cautions"))
    screen.says("% to succeed")
