"""Building a heist by tapping, and playing it wherever the players go."""

import re
import tomllib

import pytest
from helpers import EXAMPLES, answer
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
    screen.unfold("Time, noise and more", editor)
    screen.write("Chance of noise", "1 in 6")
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
    screen.says(str(footpad.plan("Job")).splitlines()[0])
    saved = SavedPlans().tables("Job")
    assert {"deadline", "patrol", "on_death", "getaway"} < saved.keys()
    assert [sorted(each) for each in saved["stage"]] == [
        ["action", "height", "on_fail", "otherwise", "passes", "skill", "who"],
        ["on_fail", "together"],
        ["action", "chance", "name", "noise", "prize"],
    ]
    sent = screen.downloaded("Download plan")
    assert answer("plan", sent, "--cast", "other.toml")["chance"] == answer("plan", "Job")["chance"]


def test_a_plan_keeps_its_own_people(screen):
    SavedPlans().save("Job", LOCK.encode(), replace=False)
    screen.page.reload()
    screen.press("Plan")
    screen.press("Open Job")
    screen.press("Feats")
    screen.box("Thief").fill("Bob")
    screen.tick("Saving throw")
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


@pytest.mark.on_the_site_too
@pytest.mark.parametrize("name", ["burglary", "heist", "party-job"])
def test_an_example_is_played_and_left_in_every_way(screen, name):
    job = footpad.plan(EXAMPLES / f"{name}.toml")
    prospects = screen.page.locator(".prospects")
    at_the_start = f"From here: {str(job).splitlines()[0]}"
    screen.knock_out(16)
    open_example(screen, job.name)
    screen.press("Play")
    screen.press("Play in a new night")
    expect(prospects).to_have_text(at_the_start)
    for departure in ("Made", "Failed", "Skip", "Next round", "Raise the alarm", "Roll the stage"):
        screen.press(departure)
        expect(screen.log).not_to_have_count(0)
        screen.press("Undo the last event")
        expect(screen.log).to_have_count(0)
        expect(prospects).to_have_text(at_the_start)
    screen.press("Blows")
    screen.press("Again, with new dice") if screen.text("Not logged").count() else None
    screen.knock_out(2)
    screen.press("Plan")
    expect(prospects).not_to_have_text(at_the_start)
    screen.press("Tie up ogre")
    screen.write("Rounds to wait", 2)
    screen.shows("ogre wakes, tied up.")
    screen.find("combobox", "Go to another stage").select_option("2")
    screen.says("Stage 3.")
    stage(screen, 3)
    screen.choose("What is tried", "Plain chance")
    screen.says("Stage 3. Roll: 1d6")
    screen.press("Stop playing")
    screen.says("% to succeed")
    screen.page.reload()
    screen.wait_to_start()
    screen.press("Resume")
    screen.says("Stage 3. Roll: 1d6")
    screen.box("The next roll").focus()
    screen.type_dice(1)
    while not re.match("MADE|FAILED", screen.headline.inner_text()):
        screen.settle()
        screen.page.locator(".verdict").get_by_role(
            "button", name=re.compile("^Roll")
        ).evaluate_all("all => all[0]?.click()")
    screen.press("Copy the account")
    screen.shows("Copied")
    assert "Round 0. KNOCKED OUT: ogre" in screen.clipboard()


def test_every_view_and_tab_is_told_when_a_sleeper_wakes(screen):
    screen.knock_out(3)
    screen.press("Feats")
    screen.choose("Skill", "open locks")
    screen.enter_dice(1)
    screen.shows("How long did this take?")
    other = screen.another_tab("#v=4&view=workshop")
    other.write("The night's next roll", 4)
    for tab in (other, screen):
        expect(tab.page.locator(".answer")).to_contain_text("ogre wakes.")
    screen.unfold("A deadline and a patrol for tonight")
    screen.tick("A patrol")
    screen.press("Cancel the alarm")
    screen.write("Rounds to wait", 5)
    expect(other.page.locator(".answer")).to_contain_text("A patrol is due.")
