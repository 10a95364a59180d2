"""The addresses, logs and plays of earlier releases. The files in `formats/` never change."""

import json
import re

import pytest
from helpers import ROOT, run
from playwright.sync_api import expect

FORMATS = ROOT / "tests/formats"
CORRECTED = {
    # A thief with no named armor now wears leather.
    "83.3% to make it; 13' on average.": "72.2% to make it; 12' on average.",
    # A failed Move Silently is now followed by a surprise roll, and a save takes no time.
    "60.4% to succeed, 22.5% with no alarm.": "60.4% to succeed, 30.3% with no alarm.",
}


def stored(release):
    return json.loads((FORMATS / f"page-{release}.json").read_text("utf-8"))


def with_storage(screen, items, address=""):
    screen.page.evaluate("items => Object.assign(localStorage, items)", items)
    return screen.another_tab(address)


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("#victim=F2&helmet=helmet&rules=noah", "0% to knock out F2"),
        ("#rolls=15,3,9&dice_for=mug", "KNOCKED OUT: ogre went down for 9 rounds"),
        ("#view=acrobatics&feat=fall&feet=40&who=T5%3B+hp+30", "100% to survive"),
        ("#v=3&victim=F2%3B+drunk+as+3+lords", "% to knock out F2"),
    ],
)
def test_a_bookmark_opens_and_logs_nothing(screen, address, words):
    screen.page.goto(screen.link + address)
    screen.says(words)
    expect(screen.log).to_have_count(0)


@pytest.mark.parametrize("release", [2, 3, 4])
def test_the_addresses_of_a_release_open(screen, release):
    run("restore", FORMATS / "backup-1.zip")
    for each in stored(release)["addresses"]:
        screen.page.goto(screen.link + each["address"])
        screen.page.reload()
        shows = CORRECTED.get(each["shows"], each["shows"])
        # A plan's headline has been reworded since.
        for words in re.split(r" to finish(?: clean)?[,.] ?", shows):
            expect(screen.page.locator("main")).to_contain_text(words)


def test_the_log_of_the_second_release_opens(screen):
    tab = with_storage(screen, stored(2)["evening"]["localStorage"])
    expect(tab.clock).to_contain_text(re.compile("Round 2.*F2 wakes in 7 rounds"))
    expect(tab.log.first).to_contain_text("KNOCKED OUT: F2 went down for 9 rounds.")


def test_the_evening_and_the_play_of_the_third_release_open(screen):
    tab = with_storage(screen, stored(3)["localStorage"], stored(3)["playing"]["address"])
    expect(tab.clock).to_contain_text(re.compile("F2 wakes in 2 rounds.*Bob wakes in 9 rounds"))
    tab.says("Stage 2. Open locks: 1d100, needs 50 or less")
    tab.shows("From here: 50% to succeed, 40% with no alarm.")
