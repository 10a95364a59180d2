"""What a ruling says that it rests on: what-ifs, assumptions, waivers and unused flags."""

from fractions import Fraction

import pytest
from helpers import answer, error, run

import footpad


def what_ifs(*args):
    return [(each["who"], each["piece"], each["chance"]) for each in answer(*args)["what_ifs"]]


def printed(*args):
    return " ".join(run(*args).stdout.split())


def test_a_guess_that_decides_is_a_what_if():
    text = printed("mug", "T9", "guard", "--sneak", "--odds")
    assert "What if T9 with no points spent on Move Silently: 35.2%" in text
    assert what_ifs("mug", "T9", "guard", "--sneak")[0] == ("thief", "no points", "703/2000")
    assert ("who", "MS 84", "21/25") in what_ifs("check", "T9; leather", "move silently")


def test_an_armor_class_from_the_bestiary_is_not_called_no_armor():
    assert "the usual AC 7, no armor named" in printed("mug", "T5", "guard; helmet", "--odds")
    assert "peasant: no armor" in printed("mug", "T5", "peasant; helmet", "--odds")


def test_a_guess_that_changes_nothing_is_kept_but_not_printed():
    line = ("mug", "T9", "guard", "--odds")
    assert any("tall" in each for each in answer(*line)["assumptions"])
    assert "tall" not in printed(*line)


@pytest.mark.parametrize(
    ("victim", "rules", "pieces"),
    [
        ("F2", "handbook", {"elf", "height 5'2\"", "leather"}),
        ("F2", "noah", {"halfling", "leather", "hp 6", "Con 8"}),
        ("F2; chain mail", "handbook", {"elf", "height 5'2\"", "helmet"}),
        ("HD 3; AC 4", "handbook", {"SZ S", "height 4'1\"", "leather", "undead", "natural AC 10"}),
        ("F3; AC 6 (8)", "handbook", {"elf", "height 5'2\"", "leather", "helmet", "natural AC 10"}),
    ],
)
def test_a_figure_is_an_assumption_only_if_the_rule_reads_it(victim, rules, pieces):
    guesses = [
        each.assumption for each in footpad.mug("T5; club", victim, rules=rules).checked_guesses
    ]
    assert {each.piece for each in guesses if each.role == "victim"} == pieces


def test_a_shift_of_five_points_is_weighty_and_less_is_not():
    line = ("mug", "T9; Str 10; height 6'")
    assert what_ifs(*line, "F1; leather", "--to-hit", -4) == [("victim", "helmet", "13/20")]
    assert what_ifs(*line, "F1; leather", "--to-hit", -1) == [("victim", "helmet", "4/5")]
    assert what_ifs(*line, "F1; leather", "--to-hit", 1) == [("victim", "helmet", "9/10")]
    assert what_ifs(*line, "F5; leather", "--to-hit", 1) == []


def test_what_would_change_whether_it_is_allowed_comes_first():
    found = answer("mug", "T5", "HD 3; AC 2")["what_ifs"]
    assert found[0] == {"who": "victim", "piece": "undead", "allowed": False, "chance": None}
    assert "HD 3 if undead: not allowed" in printed("mug", "T5", "HD 3; AC 2", "--explain")
    assert "tall: allowed, " in printed("mug", "halfling T5", "F1; height 7'")


def test_the_strongest_alternative_to_each_guess_comes_before_the_second_to_any():
    pieces = [piece for _, piece, _ in what_ifs("mug", "T5; club", "F1", "--rules", "noah")]
    assert pieces == ["hp 7", "Con 8", "hp 3"]


@pytest.mark.parametrize(
    "line",
    [
        ("mug", "T5; club", "guard", "--rules", "noah"),
        ("mug", "T9", "HD 3; AC 4"),
        ("mug", "T9", "guard", "--sneak"),
        ("mug", "T5; club", "F3", "--rules", "kerry"),
        ("fall", "T5", "40"),
        ("vault", "T5; hide"),
        ("tightrope", "T5"),
    ],
    ids=" ".join,
)
def test_adding_a_what_ifs_piece_gives_just_that_answer(line):
    found = answer(*line)["what_ifs"]
    assert 1 <= len(found) <= 3
    for what_if in found:
        changed = list(line)
        changed[2 if what_if["who"] == "victim" else 1] += f"; {what_if['piece']}"
        ruling = answer(*changed, "--odds")
        goals = ("knocked_out", "made", "unhurt", "hurt")
        chance = sum(Fraction(ruling["odds"].get(goal, 0)) for goal in goals)
        assert (ruling["allowed"], chance) == (what_if["allowed"], Fraction(what_if["chance"] or 0))


def test_a_refusal_that_an_alternative_would_bring_counts_as_no_chance():
    (what_if, *_) = footpad.mug("T5", "HD 3; AC 2").what_ifs
    assert what_if.shift == 1 + footpad.mug("T5", "HD 3; AC 2").odds()["knocked_out"]


def test_each_refusal_says_how_to_waive_it_and_a_ruling_says_what_was():
    assert "--allow undead" in printed("mug", "T9", "skeleton")
    assert "Waived: The victim is undead." in printed("mug", "T9", "skeleton", "--allow", "undead")
    assert "--allow cannot_sneak" not in printed("mug", "F9", "orc", "--sneak")
    assert "too_tall" in error("mug", "T9", "ogre", "--allow", "to_tall")


@pytest.mark.parametrize("codes", ["weapon,Too Tall", ["too-tall", "weapon"]])
def test_codes_can_be_given_loosely(codes):
    assert footpad.mug("halfling T5", "ogre", weapon="dagger", allow=codes).allowed


@pytest.mark.parametrize(
    ("flags", "is_unused"),
    [
        (["--in-reach"], True),
        (["--in-reach", "--rules", "noah"], False),
        (["--save-bonus", "2", "--rules", "noah"], True),
        (["--save-bonus", "2"], False),
        (["--to-hit", "2", "--helpless"], True),
        (["--allow", "helmet"], True),
        (["--allow", "aware", "--aware"], False),
    ],
)
def test_a_flag_that_does_nothing_says_so(flags, is_unused):
    warnings = answer("mug", "T9", "ogre", "--odds", *flags)["warnings"]
    assert any(each.startswith(f"{flags[0]} has no effect") for each in warnings) == is_unused


@pytest.mark.parametrize(
    ("words", "guessed", "stated"),
    [
        ("knows jumping", ["vault", "T5"], ["vault", "T5; proficiencies jumping"]),
        ("pole is 12 ft", ["vault", "T5"], ["vault", "T5", "--pole", "12"]),
        (
            "leather armor (",
            ["jump", "T20", "standing-broad"],
            ["jump", "T20; hide", "standing-broad"],
        ),
        ("no points", ["mug", "T5", "F3", "--sneak"], ["mug", "T5", "F3"]),
        ("adjustments", ["skills", "half-orc T5"], ["skills", "elf T5"]),
        (
            "a sap for",
            ["mug", "T5", "F3", "--rules", "noah"],
            ["mug", "T5; sap", "F3", "--rules", "noah"],
        ),
    ],
)
def test_a_guess_is_printed_only_where_it_was_made(words, guessed, stated):
    assert (
        words in printed(*guessed, *["--odds"] * (guessed[0] != "skills")).partition("Assumed")[2]
    )
    assert words not in printed(*stated).partition("Assumed")[2]


@pytest.mark.parametrize(
    ("line", "unlikely"),
    [
        (["check", "T5", "open locks"], "chain mail"),
        (["check", "T5", "open locks"], "Dex 8"),
        (["check", "M5", "climb"], "chain mail"),
        (["fall", "unconscious T5; hp 9", "30"], "Tumbling"),
    ],
)
def test_an_unlikely_alternative_is_not_offered(line, unlikely):
    assert unlikely not in printed(*line, "--odds") + printed(*line, "--seed", 1)


@pytest.mark.parametrize(
    ("line", "caveat"),
    [
        (["backstab", "T13; long sword", "vampire; hit by any weapon"], "spare the undead"),
        (["save", "C5; Wis 18", "spell"], "If it attacks the mind, add +4 for Wis 18."),
        (["save", "T5; Dex 5", "breath"], "If it can be dodged, add -2 for Dex 5."),
        (["sneak", "T5", "--victim", "ettin"], "surprised only on a 1"),
    ],
)
def test_a_note_that_qualifies_a_verdict_is_never_cut(line, caveat):
    assert caveat in printed(*line, "--seed", 1)


def test_after_a_fall_it_says_what_each_chance_is_of():
    climb = ["check", "T5; hp 18; CW 50", "climb", "--height", 150, "--rolls", "1,99,10"]
    text = printed(*climb, "--surface", "rough")
    assert "The chance of a fall was 25%, and of a fatal one 25%." in text
