"""Saved rules as documents, renamings, and backups, on the page."""

import json
import zipfile
from pathlib import Path

from helpers import write
from playwright.sync_api import expect
from screen import Screen

OURS = """\
# Agreed in March.
extends = "noah"
description = "Ours, as we argued it."

[[aim]]
thief = "Stinky Pete"
victim = "ogre"
outcome = "knocked_out"
at_least = 5
"""


def upload_our_rule(screen):
    screen.press("Workshop")
    screen.unfold("Save and play")
    screen.page.get_by_label("Upload a rule file").set_input_files(write("Ours.toml", OURS))
    expect(screen.text("Saved Ours.")).to_be_visible()


def downloaded(screen, button):
    with screen.page.expect_download() as download:
        screen.press(button)
    download.value.save_as(path := Path("downloads", download.value.suggested_filename))
    return path


def test_a_rule_is_opened_changed_and_saved_with_all_that_was_in_it(screen):
    upload_our_rule(screen)
    screen.press("Open Ours")
    screen.says("meets 1 of 1 aim")
    screen.page.get_by_role("slider", name="Called shot").fill("-3")
    screen.press("Save Ours")
    expect(screen.find("button", "Put back the last")).to_be_visible()
    screen.unfold("Curves, and posting")
    file = downloaded(screen, "Download rule")
    assert file.name == "Ours.toml"
    assert set(OURS.splitlines()) | {"called_shot = -3"} <= set(file.read_text().splitlines())
    screen.box("A name for your rule").fill("Ours, again")
    screen.press("Save as")
    expect(screen.page.locator("#saved-rules li")).to_have_count(2)


def test_another_tab_follows_the_new_name_of_a_rule_and_of_a_creature(screen):
    upload_our_rule(screen)
    other = screen.another_tab("#v=3&thief=Stinky+Pete&victim=Gribble;+helmet&rules=Ours")
    other.says("to knock out Gribble.")
    screen.box("The name of Ours").fill("Theirs")
    screen.press("Rename Ours")
    expect(other.find("combobox", "Rules")).to_have_value("Theirs")
    screen.press("Cast")
    screen.press("Edit Gribble")
    expect(screen.text("Editing Gribble")).to_be_visible()
    screen.box("Name").fill("Oswin")
    screen.press("Replace Gribble")
    expect(other.box("Victim")).to_have_value("Oswin; helmet")
    screen.press("Remove Stinky Pete")
    expect(screen.page.locator("#cast .answer")).to_contain_text('the rule "Theirs"')


def test_an_import_names_whom_it_replaced_and_can_be_undone(screen):
    screen.press("Cast")
    screen.tick("Replace same names")
    sheet = write("party.csv", "Name,Class\nBob,F9\nAnn,T2\n")
    screen.page.get_by_label("Upload text").set_input_files(sheet)
    expect(screen.text("It replaced Bob.")).to_be_visible()
    screen.press("Undo the import")
    screen.says("The import was undone.")
    expect(screen.page.locator("#members")).to_contain_text("F1; hp 4")
    expect(screen.page.locator("#members li")).to_have_count(4)


def test_an_edit_offers_the_thac0_of_the_new_level(screen):
    screen.press("Cast")
    screen.box("Name").fill("Ann")
    screen.box("Stat line or pasted block").fill("F2; THAC0 19; hp 9")
    screen.press("Save")
    screen.press("Edit Ann")
    expect(screen.text("Editing Ann")).to_be_visible()
    screen.box("Stat line or pasted block").fill("F7; THAC0 19; hp 9")
    screen.press("Save")
    screen.press("Use THAC0 14")
    expect(screen.page.locator("#members")).to_contain_text("THAC0 14")


def test_a_backup_brings_the_cast_the_rules_and_the_evening_to_a_new_phone(screen, browser, site):
    screen.knock_out(rounds=7)
    upload_our_rule(screen)
    screen.press("Cast")
    backup = downloaded(screen, "Back up")
    expect(screen.text("The last backup was on")).to_be_visible()
    assert zipfile.ZipFile(backup).read("rules/Ours.toml").decode() == OURS
    with browser.new_context(service_workers="block") as context:
        phone = Screen(context, site, screen.trouble, "#view=cast")
        phone.page.get_by_label("Restore from a backup").set_input_files(backup)
        phone.says("Restored: 5 added")
        phone.press("Blows")
        phone.choose("Rules", "Ours")
        expect(phone.sleepers).to_contain_text("7 rounds")


def test_a_long_evening_is_summed_up_and_its_sleeper_keeps_his_rounds(screen):
    screen.knock_out(rounds=7)
    events = json.loads(screen.page.evaluate("localStorage['footpad-evening']"))
    passed = [{"type": "passed", "unit": "combat round", "count": 1}] * 600
    events += [event | {"id": str(number)} for number, event in enumerate(passed, 1)]
    screen.page.evaluate("text => localStorage['footpad-evening'] = text", json.dumps(events))
    screen.press("Next round")
    expect(screen.sleepers).to_contain_text("6 rounds")
    assert len(json.loads(screen.page.evaluate("localStorage['footpad-evening']"))) < 310
