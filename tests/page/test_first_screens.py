"""What each view shows without scrolling, on a laptop and on a small phone."""

import re

import pytest
from playwright.sync_api import expect

SIZES = {"laptop": {"width": 1366, "height": 700}, "phone": {"width": 360, "height": 640}}


@pytest.fixture(params=SIZES)
def sized(request, screen):
    screen.page.set_viewport_size(SIZES[request.param])
    return screen


def has_one_main_action(screen):
    expect(screen.page.locator("button.primary:visible")).to_have_count(1)


def test_blows_has_the_thief_and_the_victim_side_by_side_under_the_answer(sized):
    sized.write("Victim", "guard")
    sized.says("to knock out guard")
    thief, victim = sized.box("Thief"), sized.box("Victim")
    helmet = sized.card("Victim").get_by_label("Helmet")
    sized.is_in_view(sized.headline, thief, victim, helmet)
    assert thief.bounding_box()["y"] == victim.bounding_box()["y"]
    expect(sized.box("Cha")).to_be_hidden()
    has_one_main_action(sized)


def test_feats_has_who_what_and_the_answer(sized):
    sized.press("Feats")
    sized.says("to move silently")
    what = [sized.find("combobox", name) for name in ("What is tried", "Skill")]
    sized.is_in_view(sized.headline, sized.box("Who"), sized.box("Modifier"), *what)
    has_one_main_action(sized)


def test_a_stage_has_its_name_and_one_chance_and_a_new_one_opens_in_view(sized):
    sized.press("Plan")
    sized.press("The temple reliquary")
    sized.says("% to succeed")
    rows = sized.find("list", "The stages").get_by_role("button")
    sized.is_in_view(rows.first, rows.nth(3))
    assert {text.count("%") for text in rows.all_inner_texts()} == {1}
    has_one_main_action(sized)
    sized.press("Add a stage")
    sized.settle()
    sized.is_in_view(sized.find("combobox", "What is tried"), sized.find("combobox", "Skill"))


def test_the_workshop_opens_on_the_two_rules(sized):
    sized.press("Workshop")
    heads = [sized.find("columnheader", name) for name in ("Thief's Handbook", "Noah's rule")]
    sized.is_in_view(*heads, sized.find("button", "Change Noah's rule"))
    expect(sized.page.get_by_text("aims")).to_have_count(0)
    has_one_main_action(sized)


def test_the_cast_is_there_with_add_and_import(sized):
    sized.press("Cast")
    sized.says("5 in the cast")
    buttons = sized.find("button", "Add"), sized.page.get_by_label("Import", exact=True)
    sized.is_in_view(*buttons, sized.text("Stinky Pete"), sized.text("Tom"))
    has_one_main_action(sized)


def test_tonight_is_one_line_and_a_patrol_pins_at_most_a_third_of_the_screen(sized):
    sized.knock_out(16)
    assert sized.find("region", "Tonight").bounding_box()["height"] <= 45
    sized.open_tonight()
    sized.unfold("A deadline and a patrol for tonight")
    sized.tick("A patrol")
    sized.write("Rounds to wait", 20)
    for view in ("Feats", "Blows", "Plan", "Cast"):
        sized.press(view)
        sized.shows("A patrol is due.")
        pinned = sized.page.locator(".pinned")
        assert pinned.bounding_box()["height"] <= sized.page.viewport_size["height"] / 3
        assert pinned.evaluate("it => it.scrollHeight <= it.clientHeight")


def test_a_creatures_box_grows_with_its_text(screen):
    screen.box("Victim").fill("Guard: F3; hp 14; chain mail; shield; helmet; long sword")
    assert screen.box("Victim").evaluate("it => it.scrollHeight <= it.clientHeight + 2")


def test_the_players_card_fits_a_phone_in_a_wide_font(screen):
    screen.page.evaluate("document.body.style.fontFamily = 'monospace'")
    screen.press("Feats")
    screen.choose("What is tried", "Player's card")
    screen.says("Pwill")
    assert screen.fits()


def test_a_long_notice_can_be_closed(screen):
    screen.press("Cast")
    screen.press("Add")
    screen.box("Name").fill("Odo")
    screen.box("Stat line or pasted block").fill("nothing that could be a creature")
    screen.press("Save")
    screen.press("Close")
    expect(screen.page.get_by_text(re.compile("^Not saved"))).to_have_count(0)
