"""The Workshop: from an argument to a rule in play."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import EXAMPLES, answer, write
from playwright.sync_api import expect

pytestmark = pytest.mark.both_widths


@pytest.fixture
def bench(screen):
    screen.press("Workshop")
    screen.says("Your rule meets 0 of 3 aims.")
    return screen


def aims(bench):
    return bench.page.locator("#aim-results li")


def chart_row(bench, name):
    return bench.page.locator("#chart tr", has=bench.find("rowheader", name)).last


def slide(bench, name, value):
    bench.page.get_by_role("slider", name=name).fill(str(value))


def add_aim(bench, victim):
    bench.find("combobox", "Victim").fill(victim)
    bench.press("Add aim")


def saved_file(bench, name):
    with bench.page.expect_download() as download:
        bench.press(name)
    return Path(download.value.path())


def test_ones_own_creatures_have_the_odds_that_they_have_anywhere(bench):
    guard = answer("mug", "T5; club", "guard", "--rules", "noah", "--odds")["odds"]["knocked_out"]
    assert guard == "299/3000"
    expect(chart_row(bench, "guard")).to_contain_text("10%")
    bench.unfold("Thieves and victims")
    bench.press("Add Stinky Pete", bench.page.locator("#thieves"))
    bench.box("Another victim").fill("grib")
    bench.press("Add Gribble", bench.page.locator("#victims"))
    expect(chart_row(bench, "Gribble")).to_contain_text("37.7%")
    expect(bench.text(re.compile("dwarf; C5; Con 14.*system shock 88.*22 hp"))).to_be_visible()
    bench.unfold("side by side")
    expect(bench.find("heading", "Stinky Pete on Gribble")).to_be_visible()
    bench.press("Drop ogre")
    expect(chart_row(bench, "ogre")).to_have_count(0)


def test_a_thief_who_is_refused_or_half_understood_says_why(bench):
    bench.unfold("Thieves and victims")
    bench.box("Another thief").fill("F3; zork")
    bench.press("Add thief")
    expect(bench.text('Left out "zork"')).to_be_visible()
    expect(chart_row(bench, "ogre")).to_contain_text("It takes a thief level")
    bench.box("Another thief").fill("xyzzy")
    bench.press("Add thief")
    expect(bench.text('Unknown creature "xyzzy"')).to_be_visible()


def test_the_search_finds_the_guides_rule_and_one_tap_applies_it(bench):
    bench.unfold("Find a rule")
    bench.press("Search")
    expect(bench.text("These meet every aim with the fewest changes.")).to_be_visible()
    bench.press("Apply damage lasting percent 25, knockout tests shock+save")
    bench.says("meets 3 of 3 aims")


def test_a_long_search_shows_progress_and_can_be_stopped(bench):
    bench.unfold("Add an aim")
    add_aim(bench, "skeleton")
    bench.unfold("Find a rule")
    for name in ("Attack: bonus", "Attack: called shot", "Attack: surprise"):
        bench.tick(name)
    bench.press("Search")
    expect(bench.text(re.compile(r"Tried \d+ of \d{6}"))).to_be_visible()
    bench.press("Stop")
    bench.settle()
    expect(bench.text("Stopped.")).to_be_visible()


def test_a_saved_rule_is_in_every_menu_and_gives_the_same_odds(bench):
    other = bench.another_tab()
    slide(bench, "Called shot", -8)
    expect(chart_row(bench, "ogre")).to_contain_text("6.6%")
    bench.unfold("Save and play")
    bench.box("A name for your rule").fill("Our rule")
    bench.press("Save rule")
    other.choose("Rules", "Our rule")
    other.box("Thief").fill("T5; club")
    other.says("6.6% to knock out ogre.")
    downloaded = saved_file(bench, "Download rule")
    names = [downloaded, "our rule"] if bench.has_files else [downloaded]
    for name in names:
        assert answer("mug", "T5; club", "ogre", "--rules", name, "--odds")["chance"] == "33/500"
    bench.press("Play it")
    expect(bench.text("(club, Our rule)")).to_be_visible()


def test_a_rule_file_is_uploaded_renamed_removed_and_put_back(bench):
    bench.unfold("Save and play")
    upload = bench.page.get_by_label("Upload a rule file")
    upload.set_input_files(write("theirs.toml", f'extends = "{EXAMPLES / "gentle-noah.toml"}"'))
    expect(bench.text("A saved rule cannot extend")).to_be_visible()
    gentle = 'extends = "noah"\ndamage.lasting_percent = 25\nknockout.tests = ["shock", "save"]'
    upload.set_input_files(write("gentle-noah.toml", gentle))
    expect(bench.text("Saved gentle-noah.")).to_be_visible()
    expect(upload).to_have_value("")
    upload.set_input_files("gentle-noah.toml")
    bench.press("Replace it")
    expect(bench.text("Saved gentle-noah.")).to_be_visible()
    bench.choose("Start from", "gentle-noah")
    bench.box("The name of gentle-noah").fill("Gentle")
    bench.press("Rename gentle-noah")
    expect(bench.find("combobox", "Start from")).to_have_value("Gentle")
    bench.says("meets 3 of 3 aims")
    bench.press("Remove Gentle")
    expect(bench.page.locator("#base option", has_text="Gentle")).to_have_count(0)
    bench.press("Put it back")
    expect(bench.page.locator("#base option", has_text="Gentle")).to_have_count(1)


def test_curves_and_what_is_posted_can_be_checked(bench):
    bench.unfold("Curves, and posting")
    assert "Str 10" in "".join(
        ElementTree.parse(saved_file(bench, "Save chart")).getroot().itertext()
    )
    slide(bench, "Called shot", -6)
    bench.choose("Draw lines over", "the victim's hit points")
    expect(bench.page.locator("#curves svg")).to_have_count(6)
    chart = " ".join(ElementTree.parse(saved_file(bench, "Save chart")).getroot().itertext())
    bench.press("Copy table")
    expect(bench.find("button", "Copied")).to_be_visible()
    for posted in (chart, bench.clipboard()):
        for words in ("Str 10", "hp 70; Con 14", "called shot -6", "the victim's hit points"):
            assert words in posted


def test_an_aim_whose_creature_has_gone_is_flagged_and_can_be_dropped(bench):
    slide(bench, "Called shot", -8)
    bench.unfold("Add an aim")
    add_aim(bench, "Gribble")
    expect(aims(bench)).to_have_count(4)
    bench.press("Cast")
    bench.press("Edit Gribble")
    expect(bench.text("Editing Gribble")).to_be_visible()
    bench.box("Name").fill("Oswin")
    bench.press("Replace Gribble")
    bench.says("Saved Oswin.")
    bench.press("Workshop")
    expect(aims(bench).last).to_contain_text('Unknown creature "Gribble"')
    bench.press(re.compile("Drop the aim: .*Gribble"))
    bench.says("of 3 aims")
    expect(bench.page.get_by_role("slider", name="Called shot")).to_have_value("-8")


def test_a_mistyped_aim_is_refused_beside_its_form_and_a_double_tap_adds_one(bench):
    bench.unfold("Add an aim")
    add_aim(bench, "orge")
    expect(bench.page.locator("#new-aim").get_by_text('Did you mean "ogre"')).to_be_in_viewport()
    bench.page.reload()
    bench.says("of 3 aims")
    bench.unfold("Add an aim")
    bench.double_tap("Add aim")
    expect(aims(bench)).to_have_count(4)


def test_the_starting_aim_counts_the_dying(bench):
    bench.unfold(re.compile("^Damage"))
    slide(bench, "Death at", -10)
    expect(bench.text("Noah's rule, changed")).to_be_visible()
    expect(aims(bench).nth(1)).to_have_text(re.compile(r"missed.*slain or dying .*it is 36\.7%"))


def test_the_aims_stay_in_view_and_a_fresh_start_can_be_undone(bench):
    slide(bench, "Size factor", 3)
    bench.page.get_by_role("slider", name="Size factor").scroll_into_view_if_needed()
    expect(aims(bench).last).to_be_in_viewport(ratio=0.99)
    bench.choose("Start from", "Kerry's rule")
    expect(bench.page.get_by_role("slider", name="Size factor")).to_have_count(0)
    bench.press("Undo")
    expect(bench.page.get_by_role("slider", name="Size factor")).to_have_value("3")
