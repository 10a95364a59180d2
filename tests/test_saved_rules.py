"""House rules that are saved under a name."""

import re
import shutil
from pathlib import Path

import pytest
from helpers import EXAMPLE_RULES, ROOT, answer, error, posted, run, write

import footpad
from footpad.campaign.saved_rules import SavedRules
from footpad.rules.loading import SHIPPED, load_rules
from footpad.rules.writing import rule_file

RULE = b'# Ours\nextends = "noah"\nattack.called_shot = -8\n'


def test_a_saved_rule_is_an_ordinary_file_that_every_command_finds_by_name():
    SavedRules("party.toml").save("Our rule", RULE, replace=False)
    assert Path("party-rules/Our rule.toml").read_bytes() == RULE
    cast = ["--cast", "party.toml"]
    assert answer("mug", "T5", "orc", "--rules", "our-rule", *cast)["rules"] == "Our rule"
    assert answer("compare", "--rules", "Our rule", *cast)["rows"][0]["rules"] == "Our rule"
    assert answer("rules", "list", *cast)["rules"][-1]["name"] == "Our rule"
    write("job.toml", 'rules = "Our rule"\n[[stage]]\naction = "fall"\nwho = "T5"\nfeet = 9')
    for line in ("rules show", "rules check", "rules diff noah", "armor --rules"):
        run(*line.split(), "Our rule", *cast)
    run("plan", "job.toml", *cast)
    assert "Unknown rule set" in error("mug", "T5", "orc", "--rules", "Our rule")


def test_a_file_of_that_name_wins_and_may_extend_a_saved_rule():
    SavedRules().save("ours", RULE, replace=False)
    run("rules", "new", "more.toml", "--extends", "ours")
    assert answer("rules", "show", "more")["settings"]["attack.called_shot"] == -8
    write("ours.toml", "attack.called_shot = -1")
    assert answer("rules", "show", "ours")["settings"]["attack.called_shot"] == -1


@pytest.mark.parametrize(
    "name", ["", "../up", "a/b", "a\\b", ".hidden", "C:x", "NUL", "x" * 61, "Noah", "Noah's rule"]
)
def test_a_name_is_never_a_path_nor_one_of_footpads(name):
    with pytest.raises(footpad.FootpadError):
        SavedRules().save(name, RULE, replace=True)
    assert not Path("cast-rules").exists()


@pytest.mark.parametrize("text", ['extends = "base.toml"', 'extends = "base"', "attack.bonsu = 1"])
def test_a_file_with_a_path_or_a_mistake_is_not_saved(text):
    write("base.toml", "save.bonus = 1")
    with pytest.raises(footpad.FootpadError, match="ours: "):
        SavedRules().save("ours", text.encode(), replace=False)
    assert SavedRules().names() == []


def test_no_rule_takes_anothers_place_unasked():
    saved = SavedRules()
    for name in ("One", "Two"):
        saved.save(name, RULE, replace=False)
    for overwrite in (
        lambda: saved.save("one", b"", replace=False),
        lambda: saved.rename("Two", "ONE"),
    ):
        with pytest.raises(footpad.FootpadError, match="already"):
            overwrite()
    saved.rename("one", "ONE")
    saved.rename("Two", "Two")
    assert saved.names() == ["ONE", "Two"]
    saved.remove("one")
    assert saved.names() == ["Two"]


def test_one_spoilt_rule_spoils_no_other():
    SavedRules().save("Good", RULE, replace=False)
    write("cast-rules/Bad.toml", "attack.bonus = ")
    assert [each["name"] for each in answer("rules", "list")["rules"]][len(SHIPPED) :] == ["Good"]
    assert "Bad is not valid TOML" in run("rules", "list").stdout


@pytest.mark.parametrize("source", [*SHIPPED, *EXAMPLE_RULES, ROOT / "tests/formats/rules-1.toml"])
def test_any_rule_set_is_written_as_a_file_that_says_the_same(source):
    rules = load_rules(source).changed({"attack.bonus": 3, "acrobatics.hide.tightrope": 0})
    again = load_rules(write("again.toml", rule_file(rules)))
    assert (again.usual, again.whens, again.aims) == (rules.usual, rules.whens, rules.aims)
    assert again.cell("tightrope", "hide") == 0


def test_signs_tell_names_apart():
    for name, bonus in (("Sap +2", 2), ("Sap -2", -2)):
        SavedRules().save(name, f"attack.bonus = {bonus}".encode(), replace=False)
    found = [
        answer("rules", "show", name)["settings"]["attack.bonus"] for name in ("sap+2", "SAP -2")
    ]
    assert found == [2, -2]
    SavedRules().remove("Sap +2")
    assert "Unknown rule set" in error("rules", "show", "Sap +2")


def test_a_rule_may_extend_a_saved_one_but_not_in_a_circle():
    saved = SavedRules()
    saved.save("Base", RULE, replace=False)
    saved.save("More", b'extends = "base"\nattack.bonus = 1', replace=False)
    attack = saved.find("More").usual.attack
    assert (attack.called_shot, attack.bonus) == (-8, 1)
    with pytest.raises(footpad.FootpadError, match='circle: "Base" extends "More" extends "Base"'):
        saved.save("Base", b'extends = "More"', replace=True)
    assert saved.data("Base") == RULE


OURS = """\
# Agreed on the night of the dragon.
description = "Ours."
source = "Our table"
extends = "noah"
"shock.tie" = "passes"

[attack]
called_shot = -6  # Harsher.

[[when]]
helmet = true
attack.bonus = 2

# The gate.
[[aim]]
thief = "Wren"
victim = "the gate guard; hp 4"
outcome = "knocked_out"
at_least = 40

# The boss.
[[aim]]
thief = "Wren; club"
victim = "F15"
outcome = "knocked_out"
at_most = 5
"""
BOSS = {"thief": "Wren; club", "victim": "F15", "outcome": "knocked_out", "at_most": 5}


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_saving_edits_the_file_in_place(encoding, line_end):
    Path("cast-rules").mkdir()
    path = Path(write("cast-rules/Ours.toml", OURS.replace("\n", line_end), encoding))
    settings = {"attack.called_shot": "-8", "shock.tie": "fails", "damage.dice": "1d3"}
    posted("page/rules/save", rules="Ours", settings=settings, version=SavedRules().version("Ours"))
    edited = OURS.replace("-6", "-8").replace('"passes"', '"fails"') + '\n[damage]\ndice = "1d3"\n'
    assert path.read_bytes() == edited.replace("\n", line_end).encode()


def test_aims_are_dropped_and_added_with_no_comment_lost_and_save_as_makes_another():
    SavedRules().save("Ours", OURS.encode(), replace=False)
    new = BOSS | {"victim": "ogre"}
    posted("page/rules/save", rules="Ours", aims=[BOSS, new], name="Mine")
    text = SavedRules().text("Mine")
    assert re.findall("#.*", text) == re.findall("#.*", OURS)
    assert answer("rules", "show", "Mine")["aims"] == [BOSS, new]
    assert SavedRules().text("Ours") == OURS
    assert posted("page/workshop", rules="Mine")["file_name"] == "Mine.toml"


@pytest.mark.parametrize(
    "text",
    [
        "attack.bonus = 1\nsave.bonus = 2\nattack.surprise = 1",
        "attack = { bonus = 1 }\naim = []",
        "[attack]\n# called_shot = 0\n[[when]]\nhelmet = true\nsave.bonus = 1\n[save]\nbonus = 2",
        "acrobatics.hide.tightrope = 0",
        "",
    ],
)
def test_however_a_file_is_laid_out_it_says_what_was_saved(text):
    SavedRules().save("Ours", text.encode(), replace=False)
    settings = {"attack.called_shot": -3, "attack.bonus": 5, "knockout.tests": "shock+save"}
    settings |= {"acrobatics.hide.running_high": -1, "save.naturals": True}
    wanted = SavedRules().find("Ours").changed(settings)
    posted("page/rules/save", rules="Ours", settings=settings, aims=[BOSS], replace=True)
    again = SavedRules().find("Ours")
    assert (again.values, again.whens, len(again.aims)) == (wanted.values, wanted.whens, 1)


def test_a_new_name_is_followed_and_a_removal_says_what_still_names_it():
    for name in ("Wren", "Gate guard", "Gate guard captain"):
        run("cast", "add", name, "T3")
    SavedRules().save("Ours", OURS.replace("F15", "gate guard captain").encode(), replace=False)
    SavedRules().save("More", b'extends = "ours"  # Built on it.\n', replace=False)
    run("cast", "rename", "wren", "Wren Underbough")
    assert 'also in the rule "Ours"' in run("cast", "rename", "gate guard", "Bob").stdout
    posted("page/rules/rename", name="Ours", to="Base")
    renamed = OURS.replace("Wren", "Wren Underbough").replace("the gate guard", "the Bob")
    assert SavedRules().text("Base") == renamed.replace("F15", "gate guard captain")
    assert SavedRules().text("More") == 'extends = "Base"  # Built on it.\n'
    assert answer("cast", "remove", "bob")["warnings"] == ['Bob is still named by the rule "Base".']
    assert (
        posted("page/rules/remove", name="Base")["note"]
        == 'Base is still named by the rule "More".'
    )


def test_the_folder_of_the_second_release_opens_whole():
    shutil.copytree(ROOT / "tests/formats/saved-rules-1", "cast-rules")
    found = {each["name"]: each for each in answer("rules", "list")["rules"][len(SHIPPED) :]}
    assert {name: len(each["aims"]) for name, each in found.items()} == {
        "Sap +2": 3,
        "gentle-noah": 3,
    }
    assert answer("rules", "show", "sap 2")["settings"]["attack.bonus"] == 6


AIM = '[[aim]]\nthief = "Ann"\nvictim = "orc"\noutcome = "knocked_out"\nat_least = 5\n'


@pytest.fixture
def child_rule():
    run("cast", "add", "Ann", "T7; club")
    SavedRules().save("Base", b"save.bonus = 6", replace=False)
    SavedRules().save("Ours", f'extends = "Base"\nattack.bonus = 1\n{AIM}'.encode(), replace=False)


@pytest.mark.usefixtures("child_rule")
def test_a_downloaded_rule_gives_the_same_odds_on_another_machine():
    write("sent.toml", posted("page/workshop", rules="Ours")["file"])
    here = answer("mug", "T5", "orc", "--rules", "Ours", "--odds")["odds"]
    there = answer("mug", "T5", "orc", "--rules", "sent.toml", "--odds", "--cast", "other.toml")
    assert there["odds"] == here
    assert "Ann" in run("rules", "check", "sent.toml", "--cast", "other.toml").stdout


@pytest.mark.usefixtures("child_rule")
def test_a_downloaded_plan_gives_the_same_odds_on_another_machine():
    draft = {"who": "Ann", "rules": "Ours", "stage": [{"action": "mug", "victim": "orc"}]}
    write("sent.toml", posted("page/plans/download", data=draft)["text"])
    here = answer("mug", "Ann", "orc", "--rules", "Ours", "--odds")["odds"]["knocked_out"]
    assert answer("plan", "sent.toml", "--odds", "--cast", "other.toml")["chance"] == here
