"""The campaign's switches, which are saved with the cast."""

import pytest
from helpers import answer, error, posted, ruled, run, write

FALL = ["fall", "T5; hp 3", 10, "--rolls", 5]
NOTE = "By this campaign's switch, death comes at -10 hp."


@pytest.fixture(autouse=True)
def death_at_minus_ten():
    posted("page/cast/switch", key="damage.death_at", value="-10")


def test_it_holds_on_the_command_line_the_routes_and_the_page_and_says_so():
    assert answer(*FALL)["outcome"] == "dying"
    assert NOTE in run(*FALL).stdout
    assert posted("api/fall", who="T5; hp 3", feet=10, rolls=[5])["outcome"] == "dying"
    assert ruled("fall", "T5; hp 3", feet="10", dice=[5])["sheet"]["headline"].startswith("DYING")


def test_a_ruling_that_it_does_not_change_says_nothing():
    assert "switch" not in run("mug", "T5", "orc").stdout


def test_it_overrides_a_rule_set_and_its_special_cases():
    write("ours.toml", 'extends = "noah"\n[[when]]\nhelmet = false\ndamage.death_at = -1')
    ruling = answer("mug", "T5; club", "F1; hp 1", "--rules", "ours.toml", "--rolls", "20,6")
    assert ruling["outcome"] == "dying"


def test_set_and_a_plans_own_settings_override_it():
    ruling = answer(*FALL, "--set", "damage.death_at=0")
    assert (ruling["outcome"], ruling["warnings"]) == ("slain", [])
    plan = 'who = "T5; hp 3"\n[[stage]]\naction = "fall"\nfeet = 10\n'
    assert "dying" in answer("plan", write("a.toml", plan), "--odds")["stages"][0]["odds"]
    plan += "settings.damage.death_at = 0"
    assert "dying" not in answer("plan", write("b.toml", plan), "--odds")["stages"][0]["odds"]


def test_compare_judges_a_rule_set_by_itself():
    rows = answer("compare", "--rules", "noah", "--victim", "F1; hp 1")["rows"]
    assert rows[0]["odds"]["slain"] != "0"


def test_it_is_in_backups_and_in_the_history(monkeypatch):
    run("backup", "b.zip")
    run("undo")
    assert answer(*FALL)["outcome"] == "slain"
    monkeypatch.setenv("FOOTPAD_CAST", "other.toml")
    run("cast", "add", "Ann", "T3")
    assert answer("restore", "b.zip")["added"] == ['the switch "Death comes at"']
    assert answer(*FALL)["outcome"] == "dying"


def test_it_can_be_written_by_hand_and_a_mistake_is_named():
    write("cast.toml", "[switches]\ndamage.death_at = -10\n[creatures]\n")
    posted("page/cast/switch", key="skills.kits", value="true")
    assert answer(*FALL)["outcome"] == "dying"
    write("cast.toml", "[switches]\nsave.bonus = 1")
    assert 'cast.toml: switches: Unknown switch "save.bonus"' in error(*FALL)


def test_what_is_shared_carries_the_switches_and_no_private_note():
    run("cast", "add", "Ann", 'T3; note "the traitor"')
    stage = {"action": "mug", "victim": 'orc; note "a traitor too"'}
    shared = posted("page/share", cards=[{"text": "Ann"}], plan={"who": "Ann", "stage": [stage]})
    assert shared["switches"]["damage.death_at"] == "-10"
    assert shared["plan"]["settings"] == {"damage.death_at": "-10"}
    assert "traitor" not in str(shared)
