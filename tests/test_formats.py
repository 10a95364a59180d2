"""What users stored with a released Footpad still opens. The files in `formats/` never change."""

import shutil
from pathlib import Path

from helpers import ROOT, answer, error, write

FORMATS = ROOT / "tests/formats"


def test_a_backup_of_format_1_restores_whole():
    assert answer("restore", FORMATS / "backup-1.zip")["added"] == [
        *("Stinky Pete", "Wren Underbough", "Gribble", "Bob", "Knife"),
        *('the rule "Harsh"', 'the plan "Every fallback"', 'the plan "The vault"', "the night"),
    ]
    assert answer("rules", "show", "harsh")["settings"]["attack.called_shot"] == -8
    assert answer("plan", "the vault", "--odds")["chance"] == "4/5"


def test_the_folder_of_saved_plans_opens():
    shutil.copytree(FORMATS / "saved-plans-1", "cast-plans")
    stages = answer("plan", "every fallback", "--odds")["stages"]
    assert [stage["on_fail"] for stage in stages] == ["alarm", "stop", "go on", "stop"]
    assert [len(stage["otherwise"]) for stage in stages] == [0, 2, 0, 1]
    assert [stage["takes"] for stage in stages] == ["1", "1d4", "1", "2"]
    assert stages[0]["wakes"] == "alarm"


def test_what_was_stored_with_a_wrong_meaning_gets_the_right_one():
    answer("restore", FORMATS / "backup-1.zip")
    stated = answer("show", "knife")["stated"]
    assert (stated["classes"], stated["kit"]) == ({"thief": 5}, "assassin")
    assert answer("plan", "every fallback", "--odds")["stages"][3]["odds"]["made"] == "1/4"


def test_a_rule_for_assassins_applies_to_a_thief_with_that_kit():
    write("ours.toml", '[[when]]\nclass = "assassin"\nattack.bonus = 9')
    rulings = (answer("mug", who, "ogre", "--rules", "ours.toml") for who in ("assassin 5", "T5"))
    assert [ruling["steps"][0]["target"] for ruling in rulings] == [4, 9]


def test_a_cast_line_with_no_typical_skills_has_no_points():
    write("cast.toml", '[creatures]\nAl = "T9; leather; no typical skills"')
    assert answer("skills", "al")["skills"]["move_silently"] == 10


def test_a_history_of_format_1_is_undone():
    shutil.copytree(FORMATS / "history-1", ".", dirs_exist_ok=True)
    assert 'now called "Peter"' in error("show", "Pete")
    assert "Pete has since been removed or renamed" in error("undo", 3)
    for _ in range(3):
        answer("undo")
    lines = {each["name"]: each["line"] for each in answer("cast", "list")["creatures"]}
    assert lines == {"Pete": "F3/T3; Str 16", "Bob": "F1"}


def test_the_old_list_of_former_names_moves_into_the_cast_file_and_its_backups():
    shutil.copytree(FORMATS / "history-1", ".", dirs_exist_ok=True)
    answer("backup", "b.zip")
    answer("cast", "add", "Ann", "T3")
    assert not Path("cast-former-names.json").exists()
    answer("restore", "b.zip", "--cast", "other.toml")
    for cast in ("cast.toml", "other.toml"):
        assert 'now called "Peter"' in error("show", "Pete", "--cast", cast)
        assert "was removed" in error("show", "Bob", "--cast", cast)


def test_a_change_that_was_interrupted_under_history_1_overwrites_nothing():
    shutil.copytree(FORMATS / "interrupted-1", ".", dirs_exist_ok=True)
    write("cast.toml", Path("cast.toml").read_text().replace("T4", "T7"))
    assert "was interrupted" in error("history")
    assert answer("show", "Ann")["stated"]["classes"] == {"thief": 7}
    answer("undo")
    assert answer("show", "Ann")["stated"]["classes"] == {"thief": 3}


def test_a_backup_with_checksums_and_a_night_restores_whole():
    assert answer("restore", FORMATS / "backup-1-with-checksums.zip")["added"] == [
        *("Wren", "Porter", "the night", 'the rule "Harsh"', 'the plan "Party job"'),
    ]


def test_a_plan_with_a_party_a_clock_and_a_getaway_opens():
    plan = answer("plan", FORMATS / "plan-1-with-a-party.toml", "--odds")
    assert plan["allowed"]
    assert plan["getaway"]
    assert plan["stages"][0]["together"]


def test_a_cast_of_format_2_opens():
    shutil.copy(FORMATS / "cast-2.toml", "cast.toml")
    assert answer("fall", "Peter", 10, "--rolls", 6)["outcome"] == "dying"
    assert 'now called "Peter"' in error("show", "Pete")
    assert "F1; hp 4" in error("show", "Bob")
