"""The history of changes, and undo."""

from pathlib import Path

import pytest
from helpers import answer, error, posted, run, write

from footpad.campaign.backups import stored_files
from footpad.campaign.saved_rules import SavedRules


def cast():
    return {each["name"]: each["line"] for each in answer("cast", "list")["creatures"]}


def summaries():
    return [each["summary"] for each in answer("history")["changes"]]


def test_each_undo_takes_back_one_more_change():
    states = [cast()]
    for line in (
        ["add", "Ann", "T3"],
        ["add", "Ann", "T4", "--replace"],
        ["import", write("new.txt", "Bo: F1\nCy: F2\nAnn: T9"), "--replace"],
        ["rename", "Bo", "BO"],
        ["remove", "Cy"],
    ):
        run("cast", *line)
        states.append(cast())
    assert summaries() == [
        "Removed Cy.",
        "Renamed Bo to BO.",
        "Added Bo and Cy. Changed Ann.",
        "Changed Ann.",
        "Added Ann.",
    ]
    for expected in reversed(states[:-1]):
        run("undo")
        assert cast() == expected
    assert "nothing to undo" in error("undo")


def test_two_removed_rules_both_come_back():
    for name in ("One", "Two"):
        SavedRules().save(name, f"# {name}\r\nsave.bonus = 1\r\n".encode(), replace=False)
    saved = stored_files(None)
    for name in ("One", "Two"):
        posted("page/rules/remove", name=name)
    run("undo")
    run("undo")
    assert stored_files(None) == saved


def test_an_earlier_change_can_be_taken_back_alone_and_so_can_an_undo():
    write("cast.toml", '[creatures]\nAnn = "T3"  # Owes money.\n')
    run("cast", "remove", "Ann")
    run("cast", "add", "Bo", "F1")
    run("undo", 1)
    assert cast() == {"Bo": "F1", "Ann": "T3"}
    assert "# Owes money." in Path("cast.toml").read_text()
    run("undo", 3)
    assert cast() == {"Bo": "F1"}


def test_the_last_hundred_changes_can_all_be_undone():
    for number in range(110):
        posted("api/cast/add", name="Ann", creature=f"T3; hp {number + 1}", replace=True)
    for _ in range(100):
        run("undo")
    assert cast() == {"Ann": "T3; hp 10"}


def test_a_restore_can_be_undone():
    run("cast", "add", "Ann", "T3")
    run("backup", "b.zip")
    run("cast", "add", "Ann", "T9", "--replace")
    run("restore", "b.zip", "--replace")
    run("undo")
    assert cast() == {"Ann": "T9"}


def edit_by_hand(old, new):
    write("cast.toml", Path("cast.toml").read_text().replace(old, new))


def test_an_undo_stops_at_an_edit_by_hand_and_force_keeps_it_in_the_history():
    run("cast", "add", "pete", "T3")
    run("cast", "add", "pete", "T4", "--replace")
    edit_by_hand("T4", "T7")
    message = error("undo")
    assert 'was left as "T4", and is now "T7"' in message
    assert "`footpad undo 2 --force`" in message
    assert cast() == {"pete": "T7"}
    run("undo", "--force")
    assert cast() == {"pete": "T3"}
    run("undo", 3)
    assert cast() == {"pete": "T7"}


def test_undoing_a_removal_does_not_replace_a_namesake():
    run("cast", "add", "Cook", "F1")
    run("cast", "remove", "Cook")
    run("cast", "add", "Cook", "T9")
    assert 'There is now another Cook: "T9"' in error("undo", 2)
    assert cast() == {"Cook": "T9"}


def test_undoing_the_first_of_two_renamings_does_not_double_him():
    run("cast", "add", "Ann", "T3")
    run("cast", "rename", "Ann", "Bea")
    run("cast", "rename", "Bea", "Cy")
    assert "Bea has since been removed or renamed" in error("undo", 2)
    assert cast() == {"Cy": "T3"}


def test_undoing_a_renaming_keeps_an_aim_that_was_added_since():
    aim = '[[aim]]\nthief = "Ann"\nvictim = "orc"\noutcome = "miss"\nat_most = 5\n'
    run("cast", "add", "Ann", "T3")
    SavedRules().save("Ours", aim.encode(), replace=False)
    run("cast", "rename", "Ann", "Bea")
    SavedRules().save("Ours", (SavedRules().text("Ours") * 2).encode(), replace=True)
    assert 'The rule "Ours" has been changed since' in error("undo", 3)
    assert len(SavedRules().find("Ours").aims) == 2


def test_undoing_a_renaming_keeps_his_place_and_comment():
    write("cast.toml", '[creatures]\nAnn = "T3"  # Owes money.\nBo = "F1"\n')
    run("cast", "rename", "Ann", "Bea")
    run("undo")
    assert Path("cast.toml").read_text().endswith('Ann = "T3"  # Owes money.\nBo = "F1"\n')
    assert 'now called "Ann"' in error("show", "Bea")


def test_an_undo_that_was_undone_is_not_shown_as_undone():
    run("cast", "add", "Ann", "T3")
    run("undo")
    run("undo", 2)
    assert [each["undone"] for each in answer("history")["changes"]] == [False, True, False]
    run("undo")
    assert cast() == {}


def test_an_undo_that_changes_nothing_says_so_and_the_next_goes_further_back():
    run("cast", "add", "Ann", "T3")
    run("cast", "add", "Bo", "F1")
    edit_by_hand('Bo = "F1"', "")
    assert run("undo").stdout.startswith("Nothing was left to undo")
    run("undo")
    assert cast() == {}


@pytest.mark.parametrize(("text", "why"), [("{", "damaged"), ('{"format": 9}', "newer Footpad")])
def test_a_record_that_cannot_be_read_is_named_and_is_not_skipped(text, why):
    run("cast", "add", "Ann", "T3")
    run("cast", "add", "Bo", "F1")
    write("cast-history/000002.json", text)
    assert why in answer("history")["warnings"][0]
    assert "Change 2 cannot be undone" in error("undo")
    run("undo", 1)
    assert cast() == {"Bo": "F1"}


def test_each_change_says_what_undoing_it_would_do():
    for line in (["add", "Ann", "T3"], ["add", "Ann", "T4", "--replace"], ["rename", "Ann", "Bo"]):
        run("cast", *line)
    run("cast", "remove", "Bo")
    assert [each["undo"] for each in answer("history")["changes"]] == [
        *("Bring back Bo", "Rename back to Ann", "Change back Ann", "Remove Ann"),
    ]
