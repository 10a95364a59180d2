"""The players' dice are final."""

import re

import pytest
from playwright.sync_api import expect


def test_two_quick_enters_are_one_die(screen):
    screen.enter_dice(attack=15)
    screen.page.keyboard.press("Enter")
    screen.settle()
    screen.says("Save: 1d20, needs 17 or more")


@pytest.mark.desktop
def test_one_more_enter_or_tap_after_the_last_die_changes_nothing(screen):
    screen.enter_dice(attack=15)
    screen.box(re.compile("Your save roll")).fill("19")
    point = screen.middle(screen.find("button", "Enter"))
    screen.press("Enter")
    screen.says("AWAKE")
    address = screen.page.url
    screen.page.keyboard.press("Enter")
    screen.page.wait_for_timeout(600)
    screen.tap_at(point)
    screen.settle()
    assert screen.page.url == address
    expect(screen.log).to_have_count(1)


def test_a_ruling_is_logged_though_the_dm_has_moved_on_before_its_answer(screen):
    screen.enter_dice(attack=20, save=1)
    screen.says("Knocked out. Duration: 2d8")
    screen.connect(delay=600)
    screen.type_die("duration", 5)
    screen.write("Victim", "orc")
    expect(screen.sleepers).to_have_text(["ogre: 5 rounds left"])


@pytest.mark.desktop
def test_a_double_tap_on_roll_is_one_ruling_that_a_reload_keeps(screen):
    screen.double_tap("Roll")
    expect(screen.log).to_have_count(1)
    verdict = screen.headline.inner_text()
    assert "seed" not in screen.page.url
    screen.page.reload()
    screen.says(verdict)
    expect(screen.log).to_have_count(1)


def test_going_back_to_correct_a_die_corrects_its_entry(screen):
    screen.knock_out(5)
    screen.page.go_back()
    screen.box(re.compile("Your duration roll")).fill("9")
    screen.page.keyboard.press("Enter")
    expect(screen.sleepers).to_have_text(["ogre: 9 rounds left"])
    expect(screen.log).to_have_count(1)
    screen.press(re.compile("^Remove: KNOCKED OUT"))
    expect(screen.sleepers).to_have_count(0)


def test_the_last_die_can_be_changed_and_the_entry_cancelled(screen):
    screen.enter_dice(attack=15, save=19)
    screen.says("AWAKE")
    screen.press("Change last die")
    screen.type_die("save", 3)
    screen.type_die("duration", 4)
    expect(screen.log).to_have_text([re.compile("KNOCKED OUT: ogre went down for 4 rounds")])
    screen.press("New ruling")
    screen.enter_dice(attack=15)
    screen.says("Save")
    screen.press("Cancel")
    screen.says("56%")
    expect(screen.log).to_have_count(1)


def test_each_die_may_be_typed_by_itself(screen):
    screen.press("Feats")
    screen.tick("Fall")
    screen.says("to survive")
    screen.enter_dice(tumble=20)
    for wrong in ("4 5", "4 5 7", "19", "4 five 6"):
        screen.type_die("damage", wrong)
        expect(screen.page.locator("#acrobatics .die input:invalid")).to_have_value(wrong)
        screen.box(re.compile("Your damage")).clear()
    for typed in ("4 5 6", "4+5+6", "4, 5, 6", "15"):
        screen.type_die("damage", typed)
        screen.says("(15 damage)")
        screen.press("Change last die")


def test_a_d100_may_be_typed_as_its_two_dice(screen):
    screen.press("Feats")
    screen.tick("Skill roll")
    screen.says("to move silently")
    screen.press("Enter dice")
    for typed, rolled in (("00", 100), ("60 0", 60), ("00 0", 100), ("00 7", 7)):
        screen.type_die("move silently", typed)
        expect(screen.text(f"Dice: {rolled}")).to_have_text(f"Dice: {rolled}")
        screen.press("Change last die")


def test_dice_that_are_typed_before_any_answer_are_used_in_order(screen):
    screen.connect(delay=500)
    screen.press("Enter dice")
    screen.page.keyboard.type("15\n3\n4 5\n7\n")
    screen.says("KNOCKED OUT: ogre went down for 9 rounds.")
    expect(screen.text(re.compile('not used: "7"|"7" was not used'))).to_be_visible()
    expect(screen.log).to_have_count(1)


def test_no_die_that_follows_a_wrong_one_falls_to_another_roll(screen):
    screen.connect(delay=500)
    screen.press("Enter dice")
    screen.page.keyboard.type("25\n3\n")
    expect(screen.text(re.compile('cannot be "25".*"3" was not used'))).to_be_visible()
    screen.says("Attack: 1d20")


def test_a_correction_counts_only_once_it_is_committed(screen):
    screen.write("Victim", "F2; hp 9")
    screen.choose("Rules", "Noah's rule")
    screen.enter_dice(attack=20, damage=4, shock=99, duration=12)
    screen.says("KNOCKED OUT")
    screen.box("Hit points", screen.card("Victim")).fill("1")
    screen.settle()
    expect(screen.log).to_have_text([re.compile("KNOCKED OUT")])
    screen.page.keyboard.type("5\n")
    expect(screen.box("Victim")).to_have_value("F2; hp 15")
    screen.box("Victim").fill("F2; hp 1")
    screen.settle()
    expect(screen.log).to_have_text([re.compile("KNOCKED OUT")])
    screen.page.keyboard.press("Tab")
    expect(screen.log).to_have_text([re.compile("SLAIN")])


def test_a_correction_or_a_visit_to_the_cast_keeps_the_dice(screen):
    screen.enter_dice(attack=15)
    screen.press(re.compile("^Change to dwarf"))
    screen.press("Cast")
    screen.press("Feats")
    screen.says("to make it")
    screen.press("Blows")
    screen.says("NOT ALLOWED")
    screen.press(re.compile("^Allow it anyway"))
    screen.says("Save: 1d20")
    expect(screen.text("15 on 1d20")).to_be_visible()


def test_a_kept_die_serves_only_the_roll_that_it_was_thrown_for(screen):
    screen.enter_dice(attack=15)
    screen.says("Save")
    screen.tick("Asleep")
    screen.settle()
    screen.says("Save: 1d20")
    screen.box(re.compile("Your save roll")).fill("19")
    screen.page.keyboard.press("Enter")
    expect(screen.text("Kept, but not needed now: attack 15.")).to_be_visible()


def test_a_correction_after_the_verdict_mends_its_entry_until_another_ruling_begins(screen):
    screen.box("Victim").fill("guard; chain mail")
    screen.says("95%")
    screen.enter_dice(attack=5, save=1, duration=5)
    screen.says("KNOCKED OUT")
    screen.press(re.compile("What if: guard with a helmet"))
    screen.says("MISS")
    expect(screen.log).to_have_text([re.compile("MISS")])
    screen.press("New ruling")
    screen.tick("Asleep")
    screen.says("100% to knock out")
    screen.page.go_back()
    screen.page.go_back()
    screen.page.go_back()
    screen.says("KNOCKED OUT")
    expect(screen.log).to_have_text([re.compile("MISS")])


def test_footpads_dice_are_marked_among_the_players(screen):
    screen.enter_dice(attack=20)
    screen.says("Save")
    screen.press("Roll the rest")
    expect(screen.log).to_have_count(1)
    screen.page.reload()
    expect(
        screen.text(re.compile(r"Save: .*rolled by Footpad|^\d+ on 1d20.*Footpad"))
    ).to_be_visible()


def test_a_roll_made_while_the_server_is_down_is_logged_when_it_is_back(screen):
    screen.connect(offline=True)
    screen.box("Victim").fill("F2; hp 9")
    screen.press("Roll")
    expect(screen.page.get_by_role("alert")).to_contain_text("not answering")
    expect(screen.box("Victim")).to_have_value("F2; hp 9")
    screen.connect()
    screen.press("Try again")
    expect(screen.log).to_have_text([re.compile("Pwill mugs F2")])


def test_a_request_that_hangs_is_pointed_out(screen):
    screen.connect(delay=2500)
    screen.box("Victim").fill("orc")
    expect(screen.text("may be out of date")).to_be_visible()
    screen.connect()
    screen.says("to knock out orc")
    expect(screen.page.locator("#waiting")).to_be_hidden()
