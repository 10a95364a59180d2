"""Keeping a thief from level to level, and his player's card."""

import re

import pytest
from helpers import answer, error, posted, run, write

import footpad

KEPT = {
    "kit": "burglar",
    "points": {"open_locks": 15},
    "typical_skills": True,
    "boots_of_elvenkind": True,
    "ring_of_feather_falling": True,
    "note": "owes the guild; 40 gp: AC 2",
}
PIECES = "kit burglar; typical skills; OL +15; boots of elvenkind; ring of feather falling"
NOTE = 'note "owes the guild; 40 gp: AC 2"'
WREN = f"Wren: halfling T6; Dex 18; leather; {PIECES}; {NOTE}"


def kept(stated):
    assert "ac" not in stated
    return {key: stated.get(key) for key in KEPT}


@pytest.mark.parametrize(
    "text",
    [
        WREN,
        f"a halfling burglar 6, {NOTE}; with boots of elvenkind; {PIECES}",
        WREN.replace('note "', "note \u201c").replace('2"', "2\u201d"),
        f"Name: Wren\nClass: Thief 6\n{NOTE}\nHP: 22\n" + PIECES.replace("; ", "\n"),
        f"Wren\nT6; hp 22; MV 6; AL N\n{PIECES}; {NOTE}",
    ],
)
def test_a_phrase_and_a_block(text):
    shown = answer("show", text)
    assert (kept(shown["stated"]), shown["warnings"]) == (KEPT, [])


def test_a_row_is_saved_and_comes_back_from_an_export():
    header = "Name,Class,Kit,OL,Gear,Other,Note"
    row = 'Wren,T6,burglar,+15,"boots of elvenkind, ring of feather falling",typical skills,'
    run("cast", "import", write("party.csv", f"{header}\n{row}{KEPT['note']}\n"))
    assert kept(answer("show", "wren")["stated"]) == KEPT
    run("cast", "export", "out.csv")
    again = answer("cast", "import", "out.csv", "--cast", "other.toml")
    assert kept(again["creatures"][0]["stated"]) == KEPT


@pytest.mark.parametrize("line", ["Climb Walls: +5%", "Racial adjustments\nCW +5", "Dex 18, CW +5"])
def test_a_sheets_own_adjustments_are_no_points(line):
    assert "points" not in answer("show", f"Name: Wren\nClass: Thief 6\n{line}\nHP: 22")["stated"]


@pytest.mark.parametrize("piece", ["carrying boots of elvenkind", "boots of elvenkind (not worn)"])
def test_an_item_that_may_not_be_worn_is_asked_about(piece):
    assert f'does not understand "{piece}"' in error("check", f"T5; MS 50; {piece}", "MS")


def test_level_by_level():
    run("cast", "add", "Wren", 'T6; leather; OL 55; boots of elvenkind; note "new"')
    for change, score in [("T7; OL +15", 70), ("OL +10", 80), ("OL 60", 60)]:
        run("cast", "add", "Wren", f"Wren; {change}", "--replace")
        assert answer("check", "Wren", "locks")["score"] == score
    assert answer("show", 'Wren; note "old"')["stated"]["note"] == "old"
    bare = answer("show", 'Wren; note ""; without boots of elvenkind')["stated"]
    assert (bare.get("note"), bare["boots_of_elvenkind"]) == (None, False)


def test_a_score_that_is_saved_below_its_limit_takes_a_modifier_and_moves_back():
    run("cast", "add", "Wren", "T6; leather; MS 55")
    run("cast", "add", "Wren", "Wren; plate mail", "--replace")
    assert answer("check", "Wren", "MS", "--modifier", 20)["chance"] == "1/100"
    assert answer("check", "Wren; leather", "MS")["score"] == 55


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (["check", "T5", "locks", "--surface", "rope"], "--surface is only for climb walls"),
        (["check", "T5", "climb", "--victim", "orc"], "--victim is only for pick pockets"),
        (["check", "T5", "climb", "--surface", "ice"], 'Did you mean "icy"'),
        (["check", "T5", "disram"], 'Did you mean "disarm"'),
        (["check", "T5; kit burgler", "climb"], 'Did you mean "burglar"'),
        (["check", "T5; OL +301", "locks"], "from 1 to 300"),
        (["save", "T5", "poisson"], 'Did you mean "poison"'),
        (["show", f'T5; note "{"x" * 501}"'], "limit of 500"),
    ],
)
def test_bad_input(line, words):
    assert words in error(*line)


def test_a_save_is_a_call_a_route_and_a_stage():
    who = "halfling T6; Con 14"
    assert (
        footpad.save(who, "poison").success()
        == footpad.plan([{"action": "save", "who": who, "versus": "poison"}]).chance
    )
    assert posted("api/save", who=who, versus="poison", odds=True)["chance"] == "13/20"


@pytest.mark.parametrize("rules", ["handbook", "noah"])
def test_a_cards_figures_are_those_of_the_rulings(rules):
    options = ("--rules", rules, "--set", "skills.kits=true")
    card = answer("card", WREN, *options)
    for column in card["armors"]:
        scores = answer("skills", WREN, "--armor", column["armor"], *options)["skills"]
        assert column["skills"] == scores
    assert [each["armor"] for each in card["armors"]][:2] == ["leather", "none"]
    orc = next(each for each in card["victims"] if each["victim"] == "orc")
    assert orc["knock_out"] == answer("mug", WREN, "orc", *options)["chance"]
    assert orc["backstab"] == answer("backstab", WREN, "orc")["chance"]
    assert card["backstab"] == {"weapon": "dagger", "multiplier": 3}
    assert card["jumps"]["running-broad"]["most"] == 18
    assert card["saves"] == {
        "poison": 10,
        "paralyzation": 12,
        "death": 12,
        "petrification": 11,
        "wand": 10,
        "breath": 15,
        "spell": 11,
    }


@pytest.mark.parametrize(
    "who", [WREN, "T1; bronze plate; soap", "B9; elven chain", "F3; proficiencies none", "ogre"]
)
def test_a_card_fits_and_holds_no_hints(who):
    text = run("card", who).stdout
    assert max(map(len, text.splitlines())) <= 80
    assert text.count("Climb walls") == 1
    assert not re.search(r"--[a-z]|`|change with|skills\.kits", text + footpad.card(who).markdown())


def test_the_card_of_a_thief_with_a_long_name_does_not_repeat_it_in_each_assumption():
    name = "Wren Underbough of the Lower Docks and Alleys"
    long, short = (run("card", f'"{each}": T5').stdout for each in (name, "Wren"))
    assert long.partition("Assumed")[2] == short.partition("Assumed")[2] != ""
