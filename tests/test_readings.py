"""A ruling is about the creature that was meant, and says who that was."""

import re
import subprocess
import sys

import pytest
from helpers import answer, run

import footpad

OGRE = "Ogre: AC 5; MV 9; HD 4+1; hp 21; #AT 1; Dmg 1-10"


def top(*args):
    """The lines of a ruling before its first blank one."""
    return run(*args).stdout.partition("\n\n")[0].split("\n")


def test_a_phrase_is_read_back_under_the_verdict_with_what_was_left_out():
    assert top("mug", "ninth level thief", "ogre sentry; red beard", "--odds") == [
        "56% to knock out ogre sentry.",
        "T9 mugs ogre sentry (sap, handbook)",
        "Read as: T9",
        "ogre sentry, read as: ogre (HD 4+1)",
        'ogre sentry: Left out "red beard".',
    ]
    assert run("mug", "T9", "ogre; red beard").stdout.count("red beard") == 1


@pytest.mark.parametrize(
    "command",
    [
        ("mug", "halfling T4", "ogre sentry"),
        ("fall", "ogre sentry", "30", "--each-armor"),
        ("tumble", "ogre sentry"),
        ("skills", "ogre sentry"),
        ("compare", "--victim", "ogre sentry"),
    ],
)
def test_every_kind_of_answer_says_who_was_meant(command):
    assert "ogre sentry, read as: ogre (HD 4+1)" in top(*command)


@pytest.mark.parametrize("text", ["ogre", "Bo: dwarf C5; Con 14", "pete", "pete; helmet"])
def test_a_saved_name_or_a_stat_line_is_not_said_again(text):
    run("cast", "add", "pete", "third level fighter")
    assert answer("mug", "T9", text)["read_as"] == []


def test_reworded_changes_to_a_saved_name_are_read_back():
    run("cast", "add", "pete", "F3; helmet")
    assert answer("mug", "T9", "pete; helmet off")["read_as"] == ["pete, read as: F3; no helmet"]


def test_a_long_sheet_is_read_back_in_one_line():
    scores = "Str 16 Dex 14 Con 15 Int 10 Wis 8 Cha 11"
    sheet = f"Hild\nFighter 6\n{scores}\nHP 47\nPlate mail, shield, helmet\nTHAC0 15"
    (line,) = answer("mug", "T9", sheet)["read_as"]
    assert line.startswith("Hild, read as: F6; hp 47;")
    assert line.endswith("helmet; ...")
    assert len(line) <= 80


def test_a_block_takes_what_it_lacks_from_its_kind_as_assumptions():
    shown = answer("show", OGRE)
    assert [shown["derived"][key] for key in ("size", "height_ft", "head_ac")] == ["L", 9, 5]
    assert sum("like any ogre" in each for each in shown["assumptions"]) == 3
    assert answer("show", f"{OGRE}; height 7'")["derived"]["height_ft"] == 7
    assert not any("like any" in each for each in answer("show", "ogre")["assumptions"])


@pytest.mark.parametrize(
    ("name", "code", "cure"),
    [("Ghoul", "undead", "not undead"), ("Wolves (3)", "not_humanoid", "humanoid")],
)
def test_a_pasted_monster_is_refused_by_its_name_unless_it_says_otherwise(name, code, cure):
    block = f"{name}: AC 6; MV 9; HD 2"
    ruling = answer("mug", "T9", block)
    assert [reason["code"] for reason in ruling["reasons"]] == [code]
    assert any(f"; {cure}" in each for each in ruling["assumptions"])
    assert answer("mug", "T9", f"{block}; {cure}")["allowed"]


@pytest.mark.parametrize(("text", "nature"), [("guard dog", "not humanoid"), ("ghoul", "undead")])
def test_show_says_what_a_kind_is(text, nature):
    assert re.findall(r"(?m)^  Nature +(.*)", run("show", text).stdout) == [nature]


def test_a_half_orc_has_no_thief_adjustments_and_is_told_so():
    half_orc = footpad.skills("half-orc T1")
    assert half_orc.skills == footpad.skills("human T1").skills
    assert any("no half-orc adjustments" in each for each in half_orc.assumptions)


def test_an_improvised_weapon_does_its_damage():
    blow = footpad.mug("T5; torch; rock", "ogre", rules="noah")
    assert blow.roll([20, 2]).steps[1].dice == "1d2"


def test_a_far_name_gets_no_suggestion():
    with pytest.raises(footpad.FootpadError) as raised:
        footpad.creature("gnarl")
    assert "Did you mean" not in str(raised.value)
    assert footpad.creature(str(raised.value).split("`")[-2]).stated.hd == "2"


def test_a_typed_ruling_loads_nothing_that_only_blocks_and_files_need():
    script = (
        "import sys, footpad.cli.actions, footpad;"
        "footpad.mug('third level thief', 'the ogre sentry; red beard').roll();"
        "sys.exit(bool({'footpad.reading.pasted', 'chardet', 'markdown_it'} & {*sys.modules}))"
    )
    assert subprocess.call([sys.executable, "-c", script]) == 0
