"""House rules that are saved under a name."""

from pathlib import Path

import pytest
from helpers import EXAMPLE_RULES, ROOT, answer, error, run, write

import footpad
from footpad.rules.loading import SHIPPED, load_rules
from footpad.rules.saved_rules import SavedRules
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
    shelf = SavedRules()
    for name in ("One", "Two"):
        shelf.save(name, RULE, replace=False)
    for overwrite in (
        lambda: shelf.save("one", b"", replace=False),
        lambda: shelf.rename("Two", "ONE"),
    ):
        with pytest.raises(footpad.FootpadError, match="already"):
            overwrite()
    shelf.rename("one", "ONE")
    shelf.rename("Two", "Two")
    assert shelf.names() == ["ONE", "Two"]
    assert shelf.remove("one") == ("ONE", RULE)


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
