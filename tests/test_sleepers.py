"""A victim whose own words say that he is asleep, held or tied up is helpless for that ruling."""

import pytest
from helpers import answer, error, run

import footpad


@pytest.mark.parametrize(
    ("sleeper", "awake"),
    [
        ("the sleeping ogre sentry", "ogre"),
        ("tied up prisoner, fighter 2", "prisoner, fighter 2"),
        ("passed out drunk sailor", "sailor"),
        ("Bo: AC 5; MV 9; F3; unconscious", "Bo: AC 5; MV 9; F3"),
        ("the sleeping gate guard in chain", "gate guard in chain"),
        ("gate guard; asleep", "gate guard"),
        ("snoozing orc", "orc"),
    ],
)
@pytest.mark.parametrize("action", ["mug", "backstab"])
def test_a_sleeper_is_ruled_on_as_with_the_flag_and_it_is_said(action, sleeper, awake):
    run("cast", "add", "gate guard", "F4; hp 20")
    ruling = answer(action, "T9", sleeper, "--odds")
    flagged = answer(action, "T9", awake, "--odds", "--helpless")
    assert ruling["odds"] == flagged["odds"] != answer(action, "T9", awake, "--odds")["odds"]
    assert ruling["what_ifs"] == flagged["what_ifs"]
    assert any("Helpless (" in each for each in ruling["warnings"])


@pytest.mark.parametrize(
    "text",
    [
        "guard; not asleep",
        "guard held at swordpoint",
        "merchant, held hostage",
        "sleepy guard",
        "Sleeping Bear: F3",
        "Sleeping Tom: F3",
    ],
)
def test_these_are_awake(text):
    assert footpad.mug("T9", text).odds()["miss"] > 0


def test_the_state_is_never_saved():
    assert "not saved" in answer("cast", "add", "Bo", "sleeping merchant")["warnings"][0]
    assert answer("mug", "T9", "Bo")["odds"]["miss"] != "0"


def test_a_sleepers_text_reads_back_as_a_sleeper():
    again = footpad.creature(str(footpad.creature("the sleeping ogre sentry")))
    assert (again.name, again.helpless) == ("ogre sentry", True)


@pytest.mark.parametrize("victims", [["guard", "sleeping guard"], ["sleeping guard", "guard"]])
def test_a_comparison_tells_the_sleeper_from_the_rest(victims):
    rows = list(
        footpad.compare(
            thieves=["T5"], victims=victims, rules=["noah"], vary={"attack.bonus": [0, 4]}
        )
    )
    assert {row.victim for row in rows} == {"guard", "guard; helpless"}
    for row in rows:
        alone = footpad.mug("T5", row.victim, rules="noah", settings=row.settings)
        assert row.odds() == alone.odds()


def test_only_a_victim_can_be_helpless_and_he_cannot_be_aware():
    assert "only be a victim" in error("mug", "sleeping guard", "T9")
    assert "only be a victim" in error("compare", "--thief", "T9; asleep")
    assert "both aware and helpless" in error("mug", "T9", "sleeping guard", "--aware")


def test_a_sleeper_may_notice_a_pickpocket_as_anyone_may_and_it_is_said():
    asleep, awake = (footpad.check("T5", "PP", victim=each) for each in ("F3; asleep", "F3"))
    assert asleep.as_dict()["mishap"] == awake.as_dict()["mishap"]
    said = "F3 is helpless, but has the usual chance to notice."
    assert said in asleep.warnings
    assert said not in awake.warnings
