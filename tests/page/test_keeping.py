"""Nothing is lost or doubled."""

import json
import re

import pytest
from helpers import ROOT, run, serving, write
from playwright.sync_api import expect
from screen import Screen

LINE = "Stat line or pasted block"


def members(screen):
    """As they are stored: the list is read afresh each time that the view opens."""
    screen.press("Plan")
    screen.press("Cast")
    screen.says(" in the cast.")
    return dict(
        text.split("\n")[:2] for text in screen.page.locator("#members li div").all_inner_texts()
    )


def edit_bob(screen, line, name="Bob"):
    screen.press("Cast")
    screen.press("Edit Bob")
    expect(screen.text("Editing Bob")).to_be_visible()
    screen.box("Name").fill(name)
    screen.box(LINE).fill(line)


def test_two_tabs_share_one_log_and_their_sleepers_are_told_apart(screen):
    other = screen.another_tab()
    screen.knock_out(5)
    other.knock_out(3)
    for tab in (screen, other):
        expect(tab.sleepers).to_have_text(["ogre: 5 rounds left", "ogre (2): 3 rounds left"])


def test_rounds_pass_and_all_of_it_can_be_undone(screen):
    screen.knock_out(5)
    for _ in range(2):
        screen.press("Next round")
    expect(screen.text("Round 3")).to_be_in_viewport()
    screen.press("Skip to waking")
    expect(screen.text("3 rounds passed. ogre woke.")).to_be_visible()
    for act in (None, "Wake ogre", re.compile("^Remove: "), "Clear"):
        if act:
            screen.press(act)
        expect(screen.sleepers).to_have_count(0)
        screen.press("Undo")
        expect(screen.sleepers).to_have_text(["ogre: 3 rounds left"])
    screen.press("Undo")
    expect(screen.sleepers).to_have_text(["ogre: 4 rounds left"])
    expect(screen.text("Round 2")).to_be_visible()


def test_an_undo_keeps_what_another_tab_has_logged_since(screen):
    screen.knock_out(5)
    screen.press("Next round")
    screen.another_tab().knock_out(3)
    expect(screen.sleepers).to_have_count(2)
    screen.press("Undo")
    expect(screen.sleepers).to_have_text(["ogre: 5 rounds left", "ogre (2): 3 rounds left"])


def test_combat_rounds_are_counted_apart_from_minutes(screen):
    screen.knock_out(5)
    screen.write("Victim", "F3")
    screen.choose("Rules", "Combat & Tactics")
    expect(screen.text("(club, Combat & Tactics)")).to_be_visible()
    screen.enter_dice(attack=20, damage=3, knockout=1, duration=9)
    screen.press("Next combat round")
    expect(screen.sleepers).to_have_text(["ogre: 5 rounds left", "F3: 8 combat rounds left"])


def test_an_edit_in_one_tab_is_not_overwritten_from_another(screen):
    other = screen.another_tab()
    edit_bob(other, "F1; hp 9")
    edit_bob(screen, "F2; hp 4")
    screen.press("Save")
    screen.says("Saved Bob.")
    other.press("Save")
    expect(other.text('has been changed to "F2; hp 4"')).to_be_visible()
    assert members(screen)["Bob"] == "F2; hp 4"
    other.press("Edit Bob")
    expect(other.box(LINE)).to_have_value("F2; hp 4")


def test_a_renaming_in_one_tab_does_not_make_two(screen):
    other = screen.another_tab()
    edit_bob(other, "F1; hp 9")
    edit_bob(screen, "F1; hp 4", name="Robert")
    screen.press("Replace Bob")
    screen.says("Saved Robert.")
    other.press("Save")
    expect(other.text("has been removed or renamed")).to_be_visible()
    assert members(screen).keys() & {"Bob", "Robert"} == {"Robert"}


def test_an_edit_of_one_who_is_gone_overwrites_nobody(screen):
    edit_bob(screen, "F9", name="Gribble")
    screen.press("Remove Bob")
    screen.says("Removed Bob.")
    screen.press("Save")
    expect(screen.text("already in the cast")).to_be_visible()
    assert members(screen)["Gribble"] == "dwarf; C5; Con 14"


def test_an_edit_left_open_does_not_swallow_the_next_creature(screen):
    edit_bob(screen, "F1; hp 4")
    screen.press("Blows")
    screen.press("Cast")
    screen.box("Name").fill("Cy")
    screen.box(LINE).fill("T2")
    screen.press("Save as new")
    screen.says("Saved Cy.")
    assert {"Bob": "F1; hp 4", "Cy": "T2"}.items() <= members(screen).items()


@pytest.mark.desktop
def test_a_double_tap_removes_one_and_each_removal_can_be_undone(screen):
    screen.press("Cast")
    before = members(screen)
    screen.double_tap("Remove Stinky Pete")
    expect(screen.page.locator("#members li")).to_have_count(3)
    screen.press("Remove Bob")
    for name in ("Stinky Pete", "Bob"):
        screen.press(f"Undo the removal of {name}")
        screen.says(f"{name} is back.")
    assert members(screen) == before


def test_two_assumptions_and_a_bare_number_all_apply(screen):
    screen.choose("Rules", "Noah's rule")
    screen.box("Victim").fill("F2")
    screen.box(re.compile("^hp, for F2")).fill("9")
    screen.box(re.compile("^Con, for F2")).fill("Con 15")
    screen.page.keyboard.press("Enter")
    expect(screen.box("Victim")).to_have_value("F2; hp 9; Con 15")


def test_a_helmet_stays_on_while_typing_and_nothing_lingers_onto_the_next(screen):
    victim = screen.card("Victim")
    screen.tick("Helmet", victim)
    screen.tick("Asleep")
    screen.choose("Armor", "chain mail", victim)
    screen.box("Add to the save").fill("2")
    expect(screen.box("Victim")).to_have_value("ogre; helmet; chain mail")
    screen.box("Victim").press("End")
    screen.page.keyboard.type("; hp 9")
    expect(screen.box("Hit points", victim)).to_have_value("9")
    expect(screen.find("checkbox", "Asleep")).to_be_checked()
    screen.press("Gribble", victim)
    expect(victim.locator(".read")).to_have_text("Read as: dwarf; C5; Con 14")
    expect(screen.page.locator("#mug [type=checkbox]:checked")).to_have_count(0)
    expect(screen.box("Add to the save")).to_have_value("")


def test_the_skills_chart_starts_from_the_sheet_and_a_line_break_is_no_matter(screen):
    screen.press("Feats")
    screen.tick("All skills")
    screen.box("Thief").fill("Wren Underbough; plate mail")
    screen.unfold("Move silently in each armor")
    expect(screen.find("row", "leather 75%")).to_be_visible()
    screen.box("Thief").fill("Wren Underbough\n")
    screen.choose("Armor", "studded leather")
    expect(screen.card("Thief")).to_contain_text("halfling; T6; Dex 18; studded leather; MS 45")


def test_a_bookmark_keeps_its_rule_on_another_server_or_says_so(screen):
    def open_on(link, address):
        return Screen(screen.context, link, screen.trouble, address)

    screen.tick("Asleep")
    plain = "#" + screen.page.url.partition("#")[2]
    with serving("--rules", write("ours.toml", "save.bonus = 2")) as (_, link):
        open_on(link, plain).says("80% to knock out")
        ours = open_on(link, "")
        ours.tick("Asleep")
        ours.says("70% to knock out")
        address = "#" + ours.page.url.partition("#")[2]
    expect(screen.another_tab(address).text('"ours", which is not here')).to_be_visible()
    with serving("--rules", write("ours.toml", "save.bonus = 4")) as (_, link):
        expect(open_on(link, address).text("another version of ours")).to_be_visible()


# Users have these. They must never change.
BOOKMARKS = {
    "victim=guard%3B+chain+mail&helmet=helmet&rules=handbook": "70% to knock out guard.",
    "thief=T5&victim=F3&rolls=15%2C19&ask=1": "AWAKE: F3",
    "rolls=15%2C3&seed=1": "KNOCKED OUT: ogre went down for 5 rounds.",
    "view=acrobatics&armor=hide&need=9": "58.3% to make it",
    "view=acrobatics&feat=skills&armor=none&skill=6": "climb walls 70%",
    "view=workshop&settings=%7B%22attack.called_shot%22%3A%22-8%22%7D": "0 of 3 aims",
    "view=cast&name=Bob&creature=F2&editing=Bob": "4 in the cast.",
}


def test_the_bookmarks_of_the_first_release_open_and_log_nothing(screen):
    for address, headline in BOOKMARKS.items():
        screen.page.goto(f"{screen.link}#{address}")
        screen.says(headline)
    expect(screen.log).to_have_count(0)
    screen.page.goto(f"{screen.link}#victim=orc")
    screen.says("to knock out orc.")
    expect(screen.page.get_by_role("alert")).to_have_count(0)


def test_the_addresses_and_the_log_of_the_second_release_open(screen):
    released = json.loads((ROOT / "tests/formats/page-2.json").read_text())
    for each in released["addresses"]:
        screen.page.goto(screen.link + each["address"])
        expect(screen.page.locator(".answer:visible")).to_contain_text(each["shows"])
    expect(screen.log).to_have_count(0)
    stored = released["evening"]["localStorage"]
    screen.page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
    screen.page.goto(screen.link + released["addresses"][1]["address"])
    screen.page.reload()
    for words in released["evening"]["shows"]:
        expect(screen.text(words)).to_be_visible()
    screen.tick("Helmet", screen.card("Victim"))
    screen.says("% to knock out F2")
    expect(screen.sleepers).to_have_text(["F2: 7 rounds left"])


def test_the_addresses_the_evening_and_the_play_of_the_third_release_open(screen):
    released = json.loads((ROOT / "tests/formats/page-3.json").read_text())
    for each in released["addresses"]:
        if "saved" not in each["why"]:
            screen.page.goto(screen.link + each["address"])
            screen.says(each["shows"])
    stored = released["localStorage"]
    screen.page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
    screen.page.goto(screen.link + released["playing"]["address"])
    screen.page.reload()
    for words in released["playing"]["shows"]:
        expect(screen.text(words)).to_be_visible()
    expect(screen.sleepers).to_have_text(released["sleepers"])


def test_a_log_of_the_first_release_opens(screen):
    entry = {"headline": "KNOCKED OUT", "subtitle": "T9 mugs orc", "text": "all of it"}
    log = [entry | {"sleeper": {"name": "orc", "rounds": 2}}, entry]
    screen.page.evaluate("log => localStorage.setItem('footpad-log', log)", json.dumps(log))
    screen.page.reload()
    screen.knock_out(5)
    screen.press("Next round")
    expect(screen.sleepers).to_have_text(["orc: 1 round left", "ogre: 4 rounds left"])
    expect(screen.log).to_have_count(3)


def test_the_cast_is_the_command_lines(screen):
    run("cast", "add", "Zed", "F7")
    edit_bob(screen, "F2")
    screen.press("Save")
    screen.says("Saved Bob.")
    assert "F2" in run("show", "bob").stdout
    assert members(screen)["Zed"] == "F7"
