"""The history of changes, undo, and the names that creatures and rules used to have."""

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


@pytest.fixture
def two_guards():
    run("cast", "add", "Guard", "F1")
    run("cast", "add", "Guard (helmet)", "F6; plate mail; helmet")
    return answer("mug", "T5", "Guard (helmet)", "--odds")["chance"]


def test_a_former_name_finds_the_same_creature_and_a_saved_aim_follows(two_guards):
    aim = '[[aim]]\nthief = "T5"\nvictim = "Guard (helmet)"\noutcome = "miss"\nat_most = 5'
    SavedRules().save("Ours", aim.encode(), replace=False)
    run("cast", "rename", "Guard (helmet)", "Sentry")
    run("cast", "rename", "Sentry", "Sergeant")
    ruling = answer("mug", "T5", "Guard (helmet)", "--odds")
    assert ruling["chance"] == two_guards
    assert "was renamed" in ruling["warnings"][0]
    assert SavedRules().find("Ours").aims[0].victim == "Sergeant"


@pytest.mark.usefixtures("two_guards")
@pytest.mark.parametrize("name", ["Guard", "Guard (helmet)"])
def test_a_removed_name_is_never_read_as_another_creature_in_silence(name):
    run("cast", "remove", name)
    assert "was removed from the cast" in run("mug", "T5", name).stdout
    run("undo")
    assert "was removed" not in run("mug", "T5", name).stdout


def test_a_renamed_rule_is_found_by_its_former_name_and_a_name_may_have_a_full_stop():
    SavedRules().save("Sap v1.5", b"save.bonus = 4", replace=False)
    SavedRules().save("Sap v15", b"save.bonus = 1", replace=False)
    SavedRules().rename("Sap v1.5", "Ours")
    assert answer("rules", "show", "Sap v1.5")["settings"]["save.bonus"] == 4
