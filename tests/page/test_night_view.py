"""The night on the page, when the DM changes course."""

import re

import pytest
from helpers import EXAMPLES
from playwright.sync_api import expect

import footpad
from footpad.plans.words import figures

NIGHT_DIE = "The night's next roll"


def play_example(screen, title):
    screen.press("Plan")
    screen.press(title)
    screen.says("% to succeed")
    screen.press("Play")


def tap_stage(screen, number):
    screen.press(re.compile(rf"(^|here ?){number}\. "))


@pytest.mark.on_the_site_too
def test_a_plan_is_played_and_left_in_every_way(screen):
    job = footpad.plan(EXAMPLES / "party-job.toml")
    prospects = screen.page.locator(".prospects")
    at_the_start = f"From here: {figures(job.chance, job.clean)}."
    screen.knock_out(16)
    play_example(screen, job.name)
    screen.press("Play in a new night")
    for departure in ("Made", "Failed", "Skip", "Next round", "Roll the stage"):
        screen.press(departure)
        screen.press(re.compile("^Undo (?!the start)"))
        expect(screen.find("button", "Undo the start of the plan")).to_be_visible()
        expect(prospects).to_have_text(at_the_start)

    tap_stage(screen, 3)
    screen.press("Go here")
    screen.says("Stage 3. Attack")
    screen.type_dice(15)
    screen.says("Stage 3. Save")
    screen.press("Change the plan")
    tap_stage(screen, 1)
    screen.press("Remove this stage")
    screen.page.reload()
    screen.wait_to_start()
    screen.press("Go on with this plan")
    screen.says("Stage 2. Save")
    screen.type_dice(1, 9)
    expect(screen.clock).to_contain_text("tall acolyte wakes in 9 rounds")

    while not re.match("MADE|FAILED", screen.headline.inner_text()):
        screen.settle()
        rolls = screen.page.locator(".answer").get_by_role("button", name=re.compile("^Roll|Go on"))
        rolls.evaluate_all("all => all[0]?.click()")
    screen.press("Copy the account")
    screen.shows("Copied")
    assert "KNOCKED OUT: tall acolyte" in screen.clipboard()
    screen.press("Back to the plan")
    screen.says("% to succeed")


@pytest.mark.on_the_site_too
def test_three_guards_are_told_apart(screen):
    screen.box("Victim").fill("guard")
    for rounds in (16, 9, 12):
        screen.knock_out(rounds)
        screen.press("Again, with new dice")
    screen.open_tonight()
    screen.press("Tie up guard 2")
    screen.press(re.compile("^Correct: .* 16 rounds"))
    screen.write("attack", 1)
    screen.press("Confirm")
    expect(screen.clock).to_contain_text("guard 2, tied up, wakes in 8 rounds; guard 3 wakes in 12")
    screen.open_tonight()
    screen.press("Rule on a blow at guard 3")
    screen.shows("is still knocked out")
    screen.tick("Backstab")
    screen.press("Roll")
    screen.says("SLAIN")
    expect(screen.clock).not_to_contain_text("guard 3")


@pytest.mark.on_the_site_too
def test_a_deadline_survives_a_tap_on_the_patrol_and_a_wait_stops_for_it(screen):
    screen.open_tonight()
    screen.unfold("A deadline and a patrol for tonight")
    screen.box("Deadline").fill("1 hour")
    screen.tick("A patrol")
    screen.shows("Every 10 rounds")
    screen.shows("The deadline is round 60.")
    screen.write("Rounds to wait", 24)
    for rest in (14, 4):
        screen.write(NIGHT_DIE, 6)
        screen.press(f"Wait {rest} more")
    expect(screen.clock).to_contain_text("Round 24")


@pytest.mark.on_the_site_too
def test_wounds_count_against_hit_points_that_are_a_chip_until_they_are_healed(screen):
    screen.press("Feats")
    screen.choose("What is tried", "Fall")
    screen.write("Hit points", 18, screen.facts("Who"))
    screen.enter_dice(15)
    screen.press("Again, with new dice")
    screen.shows("has lost 15 hp tonight, and has 3 left")
    screen.enter_dice(8)
    screen.says("SLAIN")
    screen.press("Again, with new dice")
    screen.open_tonight()
    screen.press("Heal Pwill")
    screen.says("99.5% to survive")


@pytest.mark.on_the_site_too
def test_a_time_die_is_typed_with_no_click_and_can_be_taken_back(screen):
    screen.press("Feats")
    screen.choose("Skill", "open locks")
    screen.enter_dice(1)
    screen.shows("How long did that take?")
    screen.type_dice(4)
    screen.shows("It took 4 rounds.")
    screen.press("No time")
    expect(screen.clock).to_contain_text("Round 0")


def test_a_cancelled_alarm_offers_the_way_back(screen):
    play_example(screen, "The notary's house")
    screen.says("Stage 1")
    screen.type_dice(1, 100, 10, 2)
    screen.says("Getaway 1")
    screen.open_tonight()
    screen.press("Cancel the alarm")
    screen.press("Go back to the job")
    screen.says("Stage 3. Open locks")


def test_a_die_that_is_typed_with_the_network_cut_is_kept(screen):
    play_example(screen, "The notary's house")
    screen.says("Stage 1")
    screen.connect(offline=True)
    screen.type_dice(1)
    screen.shows("Typed: 1")
    screen.connect()
    screen.says("Stage 2")
    expect(screen.page.get_by_text("not answering")).to_have_count(0)


def test_every_view_and_tab_is_told_when_a_sleeper_wakes(screen):
    screen.knock_out(3)
    screen.press("Feats")
    screen.choose("Skill", "open locks")
    screen.enter_dice(1)
    screen.shows("How long did that take?")
    other = screen.another_tab("#v=5&view=workshop")
    other.write(NIGHT_DIE, 4)
    for tab in (other, screen):
        expect(tab.page.locator(".answer")).to_contain_text("Ogre wakes.")
