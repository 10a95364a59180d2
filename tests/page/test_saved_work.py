"""Saved creatures, rules and plans: whole drafts, stale saves, and one history."""

import re

from helpers import EXAMPLES, answer, run, write
from playwright.sync_api import expect

from footpad.campaign.cast import Cast
from footpad.campaign.saved_rules import SavedRules

AIM = '[[aim]]\nthief = "T1"\nvictim = "orc"\noutcome = "miss"\nat_most = 50\n'


def open_rule(screen, name):
    screen.press("Workshop")
    screen.press("Change Noah's rule")
    screen.choose("Start from", name)
    screen.unfold("Save and open")


def add_aim(screen, percent):
    screen.unfold("Aims")
    screen.write("Percent of the time", percent)
    screen.press("Add aim")
    screen.shows("Added:")


def test_a_rule_starts_with_its_own_aims_and_a_stale_save_is_refused(screen):
    SavedRules().save("Ours", AIM.encode(), replace=False)
    SavedRules().save("Bare", b"save.bonus = 1", replace=False)
    first, second = screen.another_tab(), screen.another_tab()
    open_rule(first, "Noah's rule")
    add_aim(first, 11)
    first.choose("Start from", "Bare")
    first.says("Bare.")
    first.choose("Start from", "the two rules side by side")
    for tab, percent in ((first, 22), (second, 33)):
        open_rule(tab, "Ours")
        tab.says("of 1 aim.")
        add_aim(tab, percent)
    first.press("Save changes to Ours")
    first.shows("Saved Ours.")
    second.press("Save changes to Ours")
    second.shows("changed elsewhere")
    assert [aim.get("at_least") for aim in answer("rules", "show", "Ours")["aims"]] == [None, 22]
    second.press("Open the other version")
    second.shows("at least 22%")


def test_a_rule_is_tuned_saved_and_played(screen):
    screen.press("Workshop")
    screen.press("Change Noah's rule")
    screen.unfold("Aims")
    screen.press(re.compile("^Use Noah's"))
    screen.says("0 of 3 aims")
    assert screen.page.get_by_role("slider").count() <= 4
    screen.unfold("Find a rule")
    screen.press("Search")
    screen.press(re.compile("^Apply"))
    screen.says("3 of 3 aims")
    screen.unfold("Curves, and posting")
    screen.find("combobox", "Draw lines over").select_option(index=1)
    expect(screen.page.get_by_role("img").first).to_be_visible()
    assert "knocked out" in screen.downloaded("Save chart").read_text()
    screen.unfold("Save and open")
    screen.box("A name for your rule").fill("Sap v1.5")
    screen.press("Save rule")
    screen.press("Play Sap v1.5")
    screen.says(run("mug", "T9; club", "ogre", "--rules", "Sap v1.5", "--odds").stdout[:20])


def test_two_removed_rules_both_come_back_after_a_reload(screen):
    screen.press("Workshop")
    screen.unfold("Your saved rules")
    for name in ("gentle-noah", "hard-knocks"):
        screen.upload("Upload a rule file", EXAMPLES / f"{name}.toml")
        screen.press(f"Remove {name}")
        screen.shows(f"Removed {name}")
    screen.page.reload()
    screen.unfold("Your saved rules")
    screen.unfold("History")
    for name in ("gentle-noah", "hard-knocks"):
        screen.press(f'Bring back the rule "{name}"')
        expect(screen.find("button", f"Open {name}")).to_be_visible()


def test_another_window_follows_an_edit_a_renaming_and_a_removal(screen):
    run("cast", "add", "Guard", "F1; hp 5")
    run("cast", "add", "Guard (helmet)", "F3; plate mail; helmet")
    screen.box("Victim").fill("Guard (helmet)")
    screen.says("57% to knock out Guard (helmet)")
    other = screen.another_tab("#v=4&view=cast")
    other.member("Rename", "Guard (helmet)")
    other.write("Name", "Odo")
    other.shows("Renamed Guard (helmet) to Odo.")
    other.says("7 in the cast")
    screen.shows('is now called "Odo"')
    screen.press("Odo")
    screen.says("57% to knock out Odo")
    other.member("Edit", "Odo")
    other.box("Stat line or pasted block").fill("F3")
    other.press("Save")
    screen.says("90.3% to knock out Odo")
    other.member("Remove", "Odo")
    screen.shows("was removed from the cast")


def test_a_stale_edit_of_a_creature_is_refused(screen):
    screen.press("Cast")
    screen.member("Edit", "Bob")
    run("cast", "add", "Bob", "F9", "--replace")
    screen.box("Stat line or pasted block").fill("F2")
    screen.press("Save")
    screen.press("Edit the other version")
    expect(screen.box("Stat line or pasted block")).to_have_value("F9")


def test_an_import_is_undone_and_a_backup_put_in_upload_is_restored(screen):
    screen.knock_out()
    screen.press("Cast")
    screen.unfold("Back up and restore")
    screen.shows("No backup has been made here")
    backup = screen.downloaded("Back up")
    screen.shows("The last backup was")
    screen.upload("Import", EXAMPLES / "party.csv")
    screen.press("Undo")
    screen.shows("Undid")
    screen.member("Remove", "Bob")
    screen.says("4 in the cast")
    screen.upload("Import", backup.rename(backup.with_suffix(".zip")))
    screen.shows("Added: Bob")


def test_undo_takes_back_its_own_change_and_not_another_tabs(screen):
    other = screen.another_tab()
    for tab, name in ((screen, "Bob"), (other, "Gribble")):
        tab.press("Cast")
        tab.member("Remove", name)
        tab.shows(f"Removed {name}")
    screen.press("Undo")
    screen.shows("Undid")
    assert {"Bob", "Gribble"} & set(Cast().names()) == {"Bob"}


def test_a_save_that_changes_nothing_offers_no_undo(screen):
    screen.press("Cast")
    screen.member("Edit", "Bob")
    screen.press("Save")
    screen.shows("Saved Bob")
    expect(screen.find("button", "Undo")).to_be_hidden()


def test_a_shared_address_gives_the_same_odds_with_nothing_saved(screen):
    SavedRules().save("Ours", b'extends = "noah"\nattack.called_shot = -8', replace=False)
    screen.page.reload()
    screen.press("Stinky Pete", screen.card("Thief"))
    screen.box("Victim").fill("Gribble")
    screen.unfold("Options and rules")
    screen.choose("Rules", "Ours")
    screen.says("26.1% to knock out Gribble.")
    screen.press("Add to plan")
    open_rule(screen, "Ours")
    addresses = {}
    for view, words in (("Blows", "26.1% to"), ("Plan", "26.1% to"), ("Workshop", "Ours.")):
        screen.press(view)
        screen.says(words)
        screen.press("Share")
        expect(screen.box("The address to share")).to_be_visible()
        addresses[screen.clipboard()] = words
        screen.press("Close")
    run("cast", "remove", "Gribble")
    SavedRules().remove("Ours")
    for address, words in addresses.items():
        screen.page.goto(address)
        screen.says(words)
    expect(screen.find("combobox", "Start from")).to_contain_text("Ours (shared)")
    assert '"' not in screen.page.locator(".paired").inner_text()


def test_a_bookmark_says_when_its_rule_has_changed(screen):
    SavedRules().save("Ours", b"save.bonus = 1", replace=False)
    screen.page.reload()
    screen.unfold("Options and rules")
    screen.choose("Rules", "Ours")
    SavedRules().save("Ours", b"save.bonus = 5", replace=True)
    screen.page.reload()
    screen.shows('"Ours" has changed since')


def test_several_uploads_each_have_their_result_and_an_undo_asks_before_it_overwrites(screen):
    screen.press("Cast")
    files = [write("one.txt", "Ann: T3"), write("two.txt", "Nothing here")]
    screen.upload("Import", files)
    screen.shows("one.txt: Imported 1 creature.")
    screen.shows("Nothing was imported from two.txt")
    run("cast", "add", "Ann", "T9", "--replace")
    screen.press("Undo: one.txt")
    screen.shows('is now "T9"')
    screen.press("Undo it anyway")
    screen.shows("Undid: Added Ann.")


def test_a_switch_is_saved_for_the_next_visit(screen):
    screen.unfold("Options and rules")
    screen.choose("Death comes at", "-10 hp")
    screen.settle()
    assert Cast().switches == {"damage.death_at": "-10"}


def test_play_in_the_workshop_uses_the_changes_that_are_not_saved(screen):
    SavedRules().save("Ours", b'extends = "noah"', replace=False)
    screen.page.reload()
    open_rule(screen, "Ours")
    screen.find("slider", "Attack: called shot").fill("-8")
    screen.says("Ours, changed.")
    screen.press("Play Ours")
    odds = run("mug", "T9; club", "ogre", "--rules=noah", "--set=attack.called_shot=-8", "--odds")
    screen.says(odds.stdout[:20])


def test_a_sixth_thief_is_flagged_and_can_be_dropped(screen):
    open_rule(screen, "Noah's rule")
    screen.unfold("Thieves and victims")
    for level in (1, 2, 3, 4, 6):
        screen.write("Another thief", f"T{level}")
        screen.shows(f"T{level} (sap)" if level < 6 else "compares 5 at most")
    screen.press("Drop T6")
    screen.says("Noah's rule.")


def test_the_undo_beside_a_notice_goes_at_the_next_change(screen):
    open_rule(screen, "Noah's rule")
    screen.press("Reset")
    expect(screen.find("button", "Undo")).to_be_visible()
    screen.find("slider", "Attack: called shot").fill("-8")
    expect(screen.find("button", "Undo")).to_be_hidden()


def test_a_search_that_is_left_by_going_back_can_be_started_again(screen):
    open_rule(screen, "Noah's rule")
    add_aim(screen, 99)
    screen.unfold("Find a rule")
    screen.connect(delay=500)
    screen.press("Search")
    screen.page.go_back()
    screen.page.wait_for_timeout(1500)
    screen.page.go_forward()
    expect(screen.find("button", "Search")).to_be_visible()
