"""What users stored with a released Footpad still opens. The files in `formats/` never change."""

import shutil

from helpers import ROOT, answer

FORMATS = ROOT / "tests/formats"


def test_a_backup_of_format_1_restores_whole():
    assert answer("restore", FORMATS / "backup-1.zip")["added"] == [
        *("Stinky Pete", "Wren Underbough", "Gribble", "Bob", "Knife"),
        *('the rule "Harsh"', 'the plan "Every fallback"', 'the plan "The vault"'),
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
