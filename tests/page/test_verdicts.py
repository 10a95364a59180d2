"""A verdict is final, and no die is lost or falls to the wrong roll."""

import re

import pytest
from playwright.sync_api import expect


def test_setting_up_the_next_guard_leaves_the_first_asleep(screen):
    screen.box("Victim").fill("guard; chain mail")
    screen.enter_dice(6, 2, 8)
    screen.shows("Logged")
    screen.tick("Helmet", screen.facts("Victim"))
    screen.says("70% to knock out guard.")
    expect(screen.log).to_have_text(["KNOCKED OUT: guard went down for 8 rounds."])
    expect(screen.clock).to_contain_text("guard wakes in 8 rounds")


def test_correct_shows_both_verdicts_and_changes_the_log_only_on_confirm(screen):
    screen.box("Victim").fill("F3")
    screen.enter_dice(10, 19, 4)
    screen.shows("Logged")
    for ending, logged in (("Cancel", "KNOCKED OUT: F3"), ("Confirm", "AWAKE: F4")):
        screen.press("Correct")
        screen.box("Victim").fill("F4")
        screen.says("AWAKE: F4")
        screen.shows("It was: KNOCKED OUT: F3")
        expect(screen.log).to_contain_text(["KNOCKED OUT: F3"])
        screen.press(ending)
        screen.says(logged)
        expect(screen.log).to_contain_text([logged])
    expect(screen.clock).not_to_contain_text("wakes")


def test_a_die_is_corrected_from_the_log_after_moving_on(screen):
    screen.knock_out(5)
    screen.press("Feats")
    screen.press("Next round")
    screen.open_tonight()
    screen.press(re.compile("Correct: KNOCKED"))
    screen.box("duration").fill("9")
    screen.press("Confirm")
    expect(screen.clock).to_contain_text("ogre wakes in 8 rounds")
    screen.says("to move silently")


def test_a_cancelled_correction_puts_the_rule_set_back(screen):
    screen.knock_out()
    screen.unfold("Options and rules")
    screen.choose("Rules", "Noah's rule")
    screen.open_tonight()
    screen.press(re.compile("Correct: KNOCKED"))
    screen.press("Cancel")
    expect(screen.find("combobox", "Rules")).to_have_value("noah")


def test_a_correction_that_is_refused_can_be_confirmed(screen):
    screen.knock_out()
    screen.press("Correct")
    screen.box("Victim").fill("zombie")
    screen.says("NOT ALLOWED")
    screen.press("Confirm")
    expect(screen.log).to_have_text(["NOT ALLOWED"])


def test_a_ruling_that_was_removed_can_be_logged_again(screen):
    screen.knock_out()
    screen.open_tonight()
    screen.press(re.compile("Remove: KNOCKED"))
    screen.press("Log it")
    expect(screen.log).to_have_count(1)


def test_dice_half_entered_in_blows_outlast_a_roll_in_feats(screen):
    screen.enter_dice(20)
    screen.says("Save")
    screen.press("Feats")
    screen.press("Roll")
    screen.shows("Logged")
    screen.press("Blows")
    screen.shows("So far: 20")


def test_an_edited_bookmark_a_reload_and_back_log_nothing_twice(screen):
    screen.box("Victim").fill("guard")
    screen.knock_out()
    address = screen.page.url
    screen.page.reload()
    screen.says("KNOCKED OUT: guard")
    screen.page.goto(address.replace("victim=guard", "victim=orc"))
    screen.says("% to knock out orc")
    screen.page.go_back()
    screen.says("KNOCKED OUT: guard")
    screen.type_dice(7)
    screen.settle()
    expect(screen.log).to_have_count(1)


def test_enter_keeps_the_focus_and_surplus_dice_are_named(screen):
    screen.press("Enter dice")
    screen.page.keyboard.type("20")
    screen.press("Enter")
    expect(screen.box("Your next roll")).to_be_focused()
    screen.says("Save")
    screen.connect(delay=400)
    screen.type_dice(1, 5, 13)
    screen.says("for 5 rounds")
    screen.shows('Not used: "13"')
    expect(screen.log).to_have_count(1)


def test_no_die_that_follows_a_wrong_one_falls_to_another_roll(screen):
    screen.connect(delay=300)
    screen.enter_dice(25, 3)
    screen.shows(re.compile('cannot be "25".*Not used: "3"'))
    screen.type_dice(20, 2)
    screen.says("Duration")
    screen.press("Take back")
    screen.says("Save")


def test_take_back_drops_one_die_even_before_the_others_are_answered(screen):
    screen.press("Enter dice")
    screen.says("Attack")
    screen.connect(delay=600)
    screen.type_dice(20, 2)
    screen.find("button", "Take back").dispatch_event("click")
    screen.connect()
    screen.says("Save")
    screen.shows("So far: 20")


def test_a_change_halfway_keeps_the_dice_and_logs_nothing_unasked(screen):
    screen.box("Victim").fill("guard; chain mail")
    screen.enter_dice(6)
    screen.says("Save")
    screen.tick("Helmet", screen.facts("Victim"))
    screen.says("MISS")
    expect(screen.log).to_have_count(0)
    screen.press("Log it")
    expect(screen.log).to_have_count(1)


def test_a_double_tap_on_roll_is_one_ruling_even_if_the_dm_moves_on(screen):
    screen.double_tap("Roll")
    expect(screen.log).to_have_count(1)
    screen.press("Again, with new dice")
    screen.says("56%")
    screen.connect(delay=400)
    screen.press("Roll")
    screen.box("Victim").fill("orc")
    screen.says("to knock out orc")
    expect(screen.log).to_have_count(2)


def test_what_is_done_while_the_server_is_down_is_kept(screen):
    card = screen.facts("Victim")
    screen.connect(offline=True)
    screen.tick("Helmet", card)
    screen.write("Hit points", 7, card)
    screen.enter_dice(20, 1, 5)
    screen.shows("not answering")
    screen.shows("So far: 20, 1, 5")
    screen.connect()
    screen.shows("Logged")
    expect(card).to_contain_text("ogre; hp 7; helmet")
    expect(screen.page.get_by_text("not answering")).to_have_count(0)


@pytest.mark.desktop
def test_the_handbooks_example_by_keyboard_alone(screen):
    while screen.page.evaluate("document.activeElement.textContent") != "Enter dice":
        screen.page.keyboard.press("Tab")
    screen.page.keyboard.press("Enter")
    screen.type_dice(15, 19)
    screen.says("AWAKE")
    expect(screen.headline).to_be_focused()
