"""What users stored with a released Footpad still opens. The files in `formats/` never change."""

import shutil

from helpers import ROOT, answer, write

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
    assert answer("show", "Pete")["name"] == "Peter"
    for _ in range(3):
        answer("undo")
    lines = {each["name"]: each["line"] for each in answer("cast", "list")["creatures"]}
    assert lines == {"Pete": "F3/T3; Str 16", "Bob": "F1"}
