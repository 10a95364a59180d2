"""The page as the manual shows it. Set FOOTPAD_SCREENSHOTS=1 to replace the manual's pictures."""

import os
import re

import pytest
from helpers import EXAMPLES, ROOT, run
from playwright.sync_api import expect


def photograph(screen, name):
    if os.environ.get("FOOTPAD_SCREENSHOTS"):
        screen.page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
        screen.settle()
        screen.page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


def sap_the_gate_guard(screen):
    run("cast", "import", EXAMPLES / "party.csv", EXAMPLES / "garrison.txt", "--replace")
    screen.page.reload()
    screen.write("Thief", "Wren Underbough")
    screen.write("Victim", "Gate guard")
    screen.enter_dice(11, 6, 7)
    expect(screen.clock).to_contain_text("Gate guard wakes in 7 rounds")


def test_the_first_evening(screen):
    sap_the_gate_guard(screen)
    photograph(screen, "knock-out")
    screen.press("Feats")
    screen.choose("What is tried", "Jump")
    screen.write("Who", "Stinky Pete; chain mail")
    screen.write("Feet needed", 8)
    screen.enter_dice(10)
    screen.says("MADE: Stinky Pete made it, at 8'.")
    expect(screen.clock).to_contain_text("wakes in 6 rounds")
    screen.choose("What is tried", "Skill roll")
    screen.choose("Skill", "open locks")
    screen.write("Who", "Wren Underbough")
    screen.enter_dice(15)
    screen.says("MADE")
    screen.write("The night's next roll", 8)
    expect(screen.clock).to_contain_text("Alarm")
    photograph(screen, "guard-wakes")
    screen.open_tonight()
    screen.press("Undo the roll of 8")
    screen.press(re.compile('^Undo "MADE: Wren'))
    screen.press("Tie up Gate guard")
    expect(screen.clock).to_contain_text("Gate guard, tied up, wakes in 6 rounds")
    expect(screen.clock).not_to_contain_text("Alarm")


def test_an_example_heist_is_opened_and_played(screen):
    screen.press("Plan")
    screen.press("The moneylender's strongroom")
    screen.says("58.2% to succeed")
    photograph(screen, "heist")
    screen.press("Play")
    expect(screen.box("The night's next roll")).to_be_focused()
    screen.type_dice(95, 30, 12, 4, 9)
    screen.shows("porter wakes in 9 rounds")
    screen.shows("From here: 9.5% to succeed")
    photograph(screen, "playing")
    screen.open_tonight()
    screen.press("Tie up porter")
    screen.shows("From here: 67.5% to succeed")


@pytest.mark.desktop
def test_a_verdict_on_a_laptop(screen):
    sap_the_gate_guard(screen)
    expect(screen.text("11 on 1d20, needs 4 or more")).to_be_in_viewport()
    photograph(screen, "desktop")
