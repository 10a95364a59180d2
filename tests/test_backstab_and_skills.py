"""What is said beside a backstab or a skill roll. Their numbers are in `rulings.toml`."""

from fractions import Fraction

import pytest
from helpers import answer, error, run

import footpad


@pytest.mark.parametrize(
    ("line", "last"),
    [
        ("mug T5;sap;longsword F1;hp7", "backstab (long sword): 63.8% to kill, with 7 hp to lose"),
        ("mug T5 F1;hp7 --weapon sap", "backstab (dagger): 42.5% to kill, with 7 hp to lose"),
        ("mug T5 F1;hp7 --weapon club", "backstab (club): 56.7% to kill, with 7 hp to lose"),
        ("mug T5 F1;hp7 --helpless", "backstab (dagger): 100% to kill"),
        (
            "mug T5 F1;hp7 --set damage.death_at=-10",
            "backstab (dagger): 0% to kill, 42.5% dying, with 7 hp to lose",
        ),
        ("mug T5 skeleton", "backstab (dagger): 35% to kill, with 4 hp assumed"),
        (
            "backstab T9 ogre --weapon dagger",
            "mugging (sap, handbook): 56% to knock out, 0% to kill",
        ),
    ],
)
def test_the_odds_end_with_the_other_blow(line, last):
    assert run(*line.split(), "--odds").stdout.splitlines()[-1] == f"Or a {last}."


@pytest.mark.parametrize("line", ["mug F5 orc", "backstab T9 zombie", "mug T1 F20"])
def test_the_other_blow_is_not_offered_if_it_has_no_chance(line):
    assert "Or a" not in run(*line.split(), "--odds").stdout


def test_once_the_dice_are_thrown_there_is_nothing_to_choose():
    assert footpad.mug("T9", "ogre").roll().as_sheet().closing == ""


def test_a_backstab_that_lacks_a_number_does_not_spoil_the_mugging():
    line = ["T5", "Bob: AC 10; save 12", "--set", "save.level_gap=none", "--odds"]
    assert "no class or Hit Dice" in error("backstab", *line)
    blow = footpad.mug(*line[:2], settings={"save.level_gap": "none"})
    assert (blow.odds()["knocked_out"], blow.as_sheet().closing) == (Fraction(17 * 11, 400), "")


def test_a_backstab_of_the_undead_has_a_reminder():
    assert "many tables" in footpad.backstab("T5", "zombie").warnings[0]
    assert footpad.backstab("T5", "orc").warnings == ()


@pytest.mark.parametrize(
    ("line", "is_unused"),
    [
        ("backstab T5 orc --set attack.bonus=2", True),
        ("backstab T5 orc --set damage.death_at=-10", False),
        ("backstab T5 orc --set sneak.failure=surprise", True),
        ("mug T5 orc --set sneak.failure=surprise", True),
        ("mug T5 orc --set sneak.failure=surprise --sneak", False),
        ("check T5 climb --set save.bonus=1", True),
        ("jump T5 running-broad --set damage.death_at=-10", True),
        ("jump T5 running-broad --set damage.death_at=-10 --drop 20", False),
    ],
)
def test_a_setting_that_does_nothing_is_named(line, is_unused):
    assert ("no effect" in str(answer(*line.split())["warnings"])) == is_unused


def test_rounds_make_a_guess_about_the_duration_matter():
    def is_printed(**more):
        settings = {"duration.failed_shock_unit": "hours"}
        return "Con" in str(footpad.mug("T9", "F1", settings=settings, **more))

    assert is_printed(rounds=20)
    assert not is_printed()


@pytest.mark.parametrize(
    "words", ["climb walls", "Climb-Walls", "climb_walls", "CW", "climb", "climbing"]
)
def test_a_skill_is_named_as_people_say_it(words):
    assert answer("check", "T5", *words.split())["skill"] == "climb_walls"


@pytest.mark.parametrize("modifier", ["-10", "-10%", "\u221210 %"])
def test_a_modifier_may_have_its_percent_sign(modifier):
    assert answer("check", "T5; OL 45", "OL", "--modifier", modifier)["chance"] == "7/20"


def test_a_backstab_is_not_taken_for_a_rule_set():
    assert "--backstab" in error("compare", "--rules", "backstab")


def test_a_guess_is_said_once_beside_each_armor():
    assert run("check", "T5; Dex 18", "hide", "--each-armor").stdout.count("an even share") == 1


def test_a_mistyped_skill_gets_the_nearest():
    assert '"find_remove_traps"' in error("check", "T5", "find/remov trap")


@pytest.mark.parametrize(
    ("line", "chances"),
    [
        (["check", "T5; leather; CW 80", "climb"], ["9/10", "4/5", "2/5"]),
        (
            ["mug", "T20; leather; MS 80", "F1", "--sneak", "--helpless"],
            ["97/100", "47/50", "41/50"],
        ),
    ],
)
def test_in_each_armor_a_stated_score_moves(line, chances):
    rows = {row["armor"]: row["success"] for row in answer(*line, "--each-armor")["each_armor"]}
    assert [rows[name] for name in ("none", "leather", "chain mail")] == chances


def test_without_a_sneak_the_thiefs_armor_is_said_not_to_matter():
    assert "only with --sneak" in run("backstab", "T5", "orc", "--each-armor").stdout


@pytest.mark.parametrize("feat", ["bend bars", "open doors", "strength"])
def test_a_large_monster_is_asked_for_its_strength(feat):
    assert "Str 19" in error("check", "hill giant", feat)


def test_a_scene_needs_a_sneak_and_a_quality_needs_a_lock():
    assert "only for use with --sneak" in error("mug", "T5", "orc", "--scene", "rain")
    assert "only for open locks" in error("check", "T5", "hide", "--lock", "poor")
    assert 'Did you mean "darkness"?' in error("sneak", "T5", "--scene", "dark")
