"""A name that a creature no longer has gets a question, and one word of a name finds him."""

import pytest
from helpers import answer, error, posted, run, write

import footpad
from footpad.campaign.saved_plans import SavedPlans
from footpad.campaign.saved_rules import SavedRules


def offered(text):
    with pytest.raises(footpad.FootpadError) as asked:
        footpad.creature(text)
    return asked.value.choices


@pytest.fixture(autouse=True)
def pete():
    run("cast", "add", "Pete", "T3; leather")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("pete", "Paul"),
        ("pete; chain mail", "Paul; chain mail"),
        ("the sleeping Pete", "the sleeping Paul"),
        ("Second: pete in chain", "Second: Paul in chain"),
    ],
)
def test_a_former_name_offers_the_latest_one(text, line):
    run("cast", "rename", "Pete", "Peter")
    run("cast", "rename", "Peter", "Paul")
    assert offered(text) == (line,)
    assert footpad.creature(line).stated.classes == {"thief": 3}


def test_a_removed_name_offers_the_line_that_he_had():
    run("cast", "remove", "Pete")
    assert offered("Pete; hp 4") == ('"Pete": T3; leather; hp 4',)
    assert '`"Pete": T3; leather`' in error("mug", "Pete", "orc")


def test_a_name_with_its_own_stats_or_saved_anew_is_free():
    run("cast", "rename", "Pete", "Peter")
    assert footpad.creature("Pete: F9").stated.classes == {"fighter": 9}
    run("cast", "add", "Pete", "M1")
    assert footpad.creature("Pete").stated.classes == {"mage": 1}


def test_an_earlier_name_never_leads_to_a_new_namesake():
    run("cast", "rename", "Pete", "Peter")
    run("cast", "remove", "Peter")
    run("cast", "add", "Peter", "M1")
    assert offered("Pete") == ('"Pete": T3; leather',)


def test_bringing_back_a_renamed_creature_keeps_his_old_name():
    run("cast", "rename", "Pete", "Peter")
    run("cast", "remove", "Peter")
    run("undo")
    assert offered("Pete") == ("Peter",)


@pytest.mark.parametrize("other_lines", [[], ["Ann"]])
def test_a_backup_keeps_former_names(other_lines, monkeypatch):
    run("cast", "rename", "Pete", "Peter")
    run("backup", "b.zip")
    monkeypatch.setenv("FOOTPAD_CAST", "other.toml")
    for name in other_lines:
        run("cast", "add", name, "F1")
    run("restore", "b.zip")
    assert offered("Pete") == ("Peter",)


def test_a_word_of_the_bestiary_goes_back_to_the_bestiary():
    run("cast", "add", "Guard", "F9")
    assert "means the bestiary's guard again" in run("cast", "rename", "Guard", "Vimes").stdout
    assert footpad.creature("guard").level == 0


def test_saved_plans_and_rules_are_rewritten_even_where_one_word_named_him():
    run("cast", "add", "Wren Underbough", "T6")
    aim = '[[aim]]\nthief = "Wren Underbough"\nvictim = "orc"\noutcome = "miss"\nat_most = 5'
    SavedRules().save("Ours", aim.encode(), replace=False)
    SavedPlans().save("Job", b'who = "wren; hp 4"\n[[stage]]\naction = "wait"', replace=False)
    run("cast", "rename", "Wren Underbough", "Lark")
    assert SavedRules().find("Ours").aims[0].thief == "Lark"
    assert SavedPlans().tables("Job")["who"] == "Lark; hp 4"


def test_a_renamed_rule_is_unknown_by_its_former_name():
    SavedRules().save("Sap v1.5", b"save.bonus = 4", replace=False)
    SavedRules().rename("Sap v1.5", "Ours")
    assert "Sap v1.5" in error("rules", "show", "Sap v1.5")


def test_the_workshop_offers_the_new_name_and_its_stock_victims_are_not_saved_ones():
    run("cast", "add", "guard", "F9; full plate")
    run("cast", "rename", "Pete", "Peter")
    aims = [{"thief": "Pete", "victim": "orc", "outcome": "miss", "at_most": 5}]
    reply = posted("page/workshop", rules="noah", thieves=["Pete"], aims=aims)
    assert reply["thieves"][0]["offered"] == reply["results"][0]["offered"] == ["Peter"]
    assert "F9" not in str(reply["victims"])


def test_one_word_finds_a_saved_name_if_it_means_nothing_else():
    for name in ("Wren Underbough", "Gate guard", "Jory Hill", "Jory Dale"):
        run("cast", "add", name, "F7")
    assert footpad.creature("wren; hp 4").name == "Wren Underbough"
    assert footpad.creature("guard").level == 0
    assert 'could be "Jory Hill" or "Jory Dale"' in error("show", "jory")
    assert "Wren Underbough" in error("cast", "add", "wren", "wren; F8", "--replace")


def test_a_word_that_is_a_former_name_finds_only_the_one_who_had_it():
    run("cast", "rename", "Pete", "Stinky Pete")
    assert answer("show", "pete")["name"] == "Stinky Pete"
    run("cast", "rename", "Stinky Pete", "Rose")
    run("cast", "add", "Pete the Younger", "F1")
    assert offered("pete") == ("Rose",)


def test_a_line_added_by_hand_is_a_creature_wherever_the_other_tables_stand():
    write("cast.toml", '[creatures]\nAnn = "T3"\n\n[renamed]\nAl = "Ann"\n')
    run("cast", "add", "Bo", "F1")
    run("cast", "remove", "Ann")
    assert [each["name"] for each in answer("cast", "list")["creatures"]] == ["Bo"]
    assert offered("Al") == ('"Al": T3',)
