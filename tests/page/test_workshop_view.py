"""The Workshop: from an argument to a rule in play."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import EXAMPLES, answer, write
from playwright.sync_api import expect

pytestmark = pytest.mark.desktop


@pytest.fixture
def workshop(screen):
    screen.write("Thief", "T5; club")
    screen.press("Workshop")
    screen.says("Your rule meets 0 of 3 aims.")
    return screen


def aims(workshop):
    return workshop.page.locator("#aim-results li")


def chart_row(workshop, name):
    return workshop.page.locator("#chart tr", has=workshop.find("rowheader", name)).last


def slide(workshop, name, value):
    workshop.page.get_by_role("slider", name=name).fill(str(value))


def add_aim(workshop, victim):
    workshop.find("combobox", "Victim").fill(victim)
    workshop.press("Add aim")


def saved_file(workshop, name):
    with workshop.page.expect_download() as download:
        workshop.press(name)
    return Path(download.value.path())


def test_ones_own_creatures_have_the_odds_that_they_have_anywhere(workshop):
    guard = answer("mug", "T5; club", "guard", "--rules", "noah", "--odds")["odds"]["knocked_out"]
    assert guard == "299/3000"
    expect(chart_row(workshop, "guard")).to_contain_text("10%")
    workshop.unfold("Thieves and victims")
    workshop.press("Add Stinky Pete", workshop.page.locator("#thieves"))
    workshop.box("Another victim").fill("grib")
    workshop.press("Add Gribble", workshop.page.locator("#victims"))
    expect(chart_row(workshop, "Gribble")).to_contain_text("37.7%")
    expect(workshop.text(re.compile("dwarf; C5; Con 14.*system shock 88.*22 hp"))).to_be_visible()
    workshop.unfold("side by side")
    expect(workshop.find("heading", "Stinky Pete on Gribble")).to_be_visible()
    workshop.press("Drop ogre")
    expect(chart_row(workshop, "ogre")).to_have_count(0)


def test_a_thief_who_is_refused_or_half_understood_says_why(workshop):
    workshop.unfold("Thieves and victims")
    workshop.box("Another thief").fill("F3; zork")
    workshop.press("Add thief")
    expect(workshop.text('Left out "zork"')).to_be_visible()
    expect(chart_row(workshop, "ogre")).to_contain_text("It takes a thief level")
    workshop.box("Another thief").fill("xyzzy")
    workshop.press("Add thief")
    expect(workshop.text('Unknown creature "xyzzy"')).to_be_visible()


def test_the_search_finds_the_guides_rule_and_one_tap_applies_it(workshop):
    workshop.unfold("Find a rule")
    workshop.press("Search")
    expect(workshop.text("These meet every aim with the fewest changes.")).to_be_visible()
    workshop.press("Apply damage lasting percent 25, knockout tests shock+save")
    workshop.says("meets 3 of 3 aims")


def test_a_long_search_shows_progress_and_can_be_stopped(workshop):
    workshop.unfold("Add an aim")
    add_aim(workshop, "skeleton")
    workshop.unfold("Find a rule")
    for name in ("Attack: bonus", "Attack: called shot", "Attack: surprise"):
        workshop.tick(name)
    workshop.press("Search")
    expect(workshop.text(re.compile(r"Tried \d+ of \d{6}"))).to_be_visible()
    workshop.press("Stop")
    workshop.settle()
    expect(workshop.text("Stopped.")).to_be_visible()


def test_a_saved_rule_is_in_every_menu_and_gives_the_same_odds(workshop):
    other = workshop.another_tab()
    slide(workshop, "Called shot", -8)
    expect(chart_row(workshop, "ogre")).to_contain_text("6.6%")
    workshop.unfold("Save and play")
    workshop.box("A name for your rule").fill("Our rule")
    workshop.press("Save rule")
    other.choose("Rules", "Our rule")
    other.box("Thief").fill("T5; club")
    other.says("6.6% to knock out ogre.")
    downloaded = saved_file(workshop, "Download rule")
    names = [downloaded, "our rule"] if workshop.has_files else [downloaded]
    for name in names:
        assert answer("mug", "T5; club", "ogre", "--rules", name, "--odds")["chance"] == "33/500"
    workshop.press("Play it")
    expect(workshop.text("(club, Our rule)")).to_be_visible()


def test_a_rule_file_is_uploaded_renamed_removed_and_put_back(workshop):
    workshop.unfold("Save and play")
    upload = workshop.page.get_by_label("Upload a rule file")
    upload.set_input_files(write("theirs.toml", f'extends = "{EXAMPLES / "gentle-noah.toml"}"'))
    expect(workshop.text("A saved rule cannot extend")).to_be_visible()
    gentle = 'extends = "noah"\ndamage.lasting_percent = 25\nknockout.tests = ["shock", "save"]'
    upload.set_input_files(write("gentle-noah.toml", gentle))
    expect(workshop.text("Saved gentle-noah.")).to_be_visible()
    expect(upload).to_have_value("")
    upload.set_input_files("gentle-noah.toml")
    workshop.press("Replace it")
    expect(workshop.text("Saved gentle-noah.")).to_be_visible()
    workshop.choose("Start from", "gentle-noah")
    workshop.box("The name of gentle-noah").fill("Gentle")
    workshop.press("Rename gentle-noah")
    expect(workshop.find("combobox", "Start from")).to_have_value("Gentle")
    workshop.says("meets 3 of 3 aims")
    workshop.press("Remove Gentle")
    expect(workshop.page.locator("#base option", has_text="Gentle")).to_have_count(0)
    workshop.press("Put it back")
    expect(workshop.page.locator("#base option", has_text="Gentle")).to_have_count(1)


def test_curves_and_what_is_posted_can_be_checked(workshop):
    workshop.unfold("Curves, and posting")
    assert "Str 10" in "".join(
        ElementTree.parse(saved_file(workshop, "Save chart")).getroot().itertext()
    )
    slide(workshop, "Called shot", -6)
    workshop.choose("Draw lines over", "the victim's hit points")
    expect(workshop.page.locator("#curves svg")).to_have_count(6)
    chart = " ".join(ElementTree.parse(saved_file(workshop, "Save chart")).getroot().itertext())
    workshop.press("Copy table")
    expect(workshop.find("button", "Copied")).to_be_visible()
    for posted in (chart, workshop.clipboard()):
        for words in ("Str 10", "hp 70; Con 14", "called shot -6", "the victim's hit points"):
            assert words in posted


def test_an_aim_follows_a_renaming_and_is_flagged_when_its_creature_has_gone(workshop):
    slide(workshop, "Called shot", -8)
    workshop.unfold("Add an aim")
    add_aim(workshop, "Gribble")
    expect(aims(workshop)).to_have_count(4)
    workshop.press("Cast")
    workshop.press("Edit Gribble")
    expect(workshop.text("Editing Gribble")).to_be_visible()
    workshop.box("Name").fill("Oswin")
    workshop.press("Replace Gribble")
    workshop.says("Saved Oswin.")
    workshop.press("Workshop")
    expect(aims(workshop).last).to_contain_text("on Oswin: knocked out at least 50%; it is 16.8%")
    workshop.press("Cast")
    workshop.press("Remove Oswin")
    workshop.says("Removed")
    workshop.press("Workshop")
    expect(aims(workshop).last).to_contain_text('Unknown creature "Oswin"')
    workshop.press(re.compile("Drop the aim: .*Oswin"))
    workshop.says("of 3 aims")
    expect(workshop.page.get_by_role("slider", name="Called shot")).to_have_value("-8")


def test_a_mistyped_aim_is_refused_beside_its_form_and_a_double_tap_adds_one(workshop):
    workshop.unfold("Add an aim")
    add_aim(workshop, "orge")
    expect(workshop.page.locator("#new-aim").get_by_text('Did you mean "ogre"')).to_be_in_viewport()
    workshop.page.reload()
    workshop.says("of 3 aims")
    workshop.unfold("Add an aim")
    workshop.double_tap("Add aim")
    expect(aims(workshop)).to_have_count(4)


def test_the_starting_aim_counts_the_dying(workshop):
    workshop.unfold(re.compile("^Damage"))
    slide(workshop, "Death at", -10)
    expect(workshop.text("Noah's rule, changed")).to_be_visible()
    expect(aims(workshop).nth(1)).to_have_text(re.compile(r"missed.*slain or dying .*it is 36\.7%"))


def test_the_aims_stay_in_view_and_a_fresh_start_can_be_undone(workshop):
    slide(workshop, "Size factor", 3)
    workshop.page.get_by_role("slider", name="Size factor").scroll_into_view_if_needed()
    expect(aims(workshop).last).to_be_in_viewport(ratio=0.99)
    workshop.choose("Start from", "Kerry's rule")
    expect(workshop.page.get_by_role("slider", name="Size factor")).to_have_count(0)
    workshop.press("Undo")
    expect(workshop.page.get_by_role("slider", name="Size factor")).to_have_value("3")
