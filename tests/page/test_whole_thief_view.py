"""Skill rolls, saves and the player's card, by tapping."""

import re

from playwright.sync_api import expect


def test_a_climb_a_pocket_and_a_needle(screen):
    screen.press("Feats")
    screen.press("Wren Underbough")
    screen.tick("Skill roll")
    screen.choose("Skill", "climb walls")
    screen.tick("handholds")
    screen.tick("wet")
    screen.says("60% to climb walls.")
    screen.choose("Skill", "pick pockets")
    expect(screen.page.get_by_label("wet", exact=True)).to_be_hidden()
    screen.write("Whose pocket", "Gribble")
    screen.says("30% to pick pockets; 16% to be noticed.")
    screen.enter_dice(**{"pick pockets": 85})
    screen.says("and Gribble NOTICED")
    expect(screen.text("It may be tried again.")).to_be_visible()
    screen.tick("Saving throw")
    screen.says("55% to save against poison.")


def test_a_thief_is_kept_on_his_card(screen):
    screen.write("Thief", "T6; Dex 15; leather")
    screen.press("Feats")
    screen.tick("Skill roll")
    screen.tick("Typical skills")
    screen.says("36% to move silently.")
    screen.write("Add skill points", "MS +10")
    screen.says("46% to move silently.")
    screen.choose("Kit", "acrobat")
    expect(screen.text("The acrobat kit would give Move Silently +5")).to_be_visible()
    screen.tick("Boots of elvenkind")
    screen.says("95% to move silently.")
    screen.write("Note", "owes; the guild")
    expect(screen.box("Thief")).to_have_value(re.compile('MS \\+10.*note "owes; the guild"$'))


def test_the_card_prints_on_one_sheet(screen):
    screen.press("Feats")
    screen.write("Thief", f'Wren Underbough; chain mail; note "{"owes the guild " * 33}"')
    screen.tick("Player's card")
    screen.says("Wren Underbough")
    expect(screen.find("button", "Print")).to_be_enabled()
    for paper in ("A4", "Letter"):
        pdf = screen.page.pdf(format=paper, margin=dict.fromkeys(("top", "bottom"), "20mm"))
        assert len(re.findall(rb"/Type ?/Page\b", pdf)) == 1
    screen.page.emulate_media(media="print")
    expect(screen.page.locator("nav")).to_be_hidden()
    expect(screen.page.locator("#paper")).to_contain_text("Knock out (sap)")
    screen.page.emulate_media(media="screen")
