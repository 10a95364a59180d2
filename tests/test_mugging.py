import re

import pytest
from helpers import run

import footpad
from footpad.actions.ruling import Rolling

PETE = "Stinky Pete: F3/T3; Str 16; warhammer"
GRIBBLE = "Gribble: dwarf C5; Con 14; hp 25"


def targets(ruling):
    return {step.name: step.target for step in ruling.steps}


def test_a_creature_of_exactly_four_dice_saves_by_the_table():
    assert targets(footpad.mug("T9", "HD 4; AC 5; SZ L").roll([15, 19]))["save"] == 19


@pytest.mark.parametrize(("tie", "outcome"), [("fails", "knocked_out"), ("passes", "awake")])
def test_a_tie_that_decides_is_remarked_on(tie, outcome):
    ruling = footpad.mug(PETE, GRIBBLE, rules="noah", settings={"shock.tie": tie}).roll([12, 2, 48])
    assert ruling.outcome == outcome
    assert "tied" in ruling.warnings[0]


def test_the_other_rules_examples():
    revised = footpad.mug("T5; club", "F3; Con 15; hp 20", rules="noah-revised").roll([15, 4, 43])
    assert (revised.outcome, len(revised.steps), revised.steps[2].target) == ("awake", 3, 50)
    kerry = footpad.mug("T5; club", "F3; hp 21", rules="kerry")
    assert [kerry.roll([15, 2, n]).outcome for n in (3, 4, 5)] == ["awake", "awake", "knocked_out"]
    sap = footpad.mug("F5; club", "F3; hp 30; Con 10", rules="fighters-handbook", aware=True)
    assert targets(sap.roll([19, 6, 42])) == {"attack": 14, "damage": None, "knockout": 30}
    assert [sap.roll([19, 6, 30, n]).duration_unit for n in (70, 71)] == ["minutes", "hours"]
    assert sap.roll([19, 6, 42]).lasting_damage == 1


def test_a_refusal_has_no_odds_and_no_outcome():
    refused = footpad.mug("F3", "zombie")
    assert (refused.allowed, refused.odds(), refused.roll().outcome) == (False, {}, None)


def test_the_weapon_is_the_one_named_else_the_first_that_will_do_else_a_sap():
    def dice(thief, **more):
        return footpad.mug(thief, "F9", rules="noah", helpless=True, **more).roll().steps[0].dice

    assert dice("T5; club", weapon="morning star") == "2d4"
    assert dice("T5; dagger; club; warhammer") == "1d6"
    assert dice("T5; dagger") == "1d2"
    assert "sap" in footpad.mug("T5; dagger", "F9").assumptions[0]


def test_rolls_are_given_then_rolled_and_spares_are_reported():
    blow = footpad.mug("T9", "ogre")
    assert [step.given for step in blow.roll([15], seed=1).steps][:2] == [True, False]
    assert "19, 4" in blow.roll([1, 19, 4]).warnings[0]
    rolled = [[step.rolled for step in blow.roll(seed=n).steps] for n in (1, 1, 2)]
    assert rolled[0] == rolled[1] != rolled[2]


def test_changing_the_odds_that_came_back_changes_nothing_else():
    blow = footpad.mug("T9", "ogre")
    blow.odds().clear()
    assert sum(blow.odds().values()) == 1


@pytest.mark.parametrize(
    "more",
    [
        {"to_hit": "2"},
        {"to_hit": 999},
        {"aware": True, "helpless": True},
        {"rules": 3},
        {"settings": "x"},
    ],
)
def test_bad_keywords(more):
    with pytest.raises(footpad.FootpadError):
        footpad.mug("T9", "ogre", **more)


def test_footpads_own_dice_show_every_face():
    blow = footpad.mug("T9", "ogre")
    assert {blow.roll(seed=n).steps[0].rolled for n in range(200)} == set(range(1, 21))


def test_a_ruling_carries_its_refusal_and_its_waivers():
    ruling = footpad.mug("F3", "zombie", allow="undead").roll()
    codes = [[each.code for each in some] for some in (ruling.reasons, ruling.waived)]
    assert (ruling.allowed, codes) == (False, [["not_a_thief"], ["undead"]])


def test_only_outcomes_that_can_arise_are_listed():
    def extras(action):
        return action.odds().keys() & {"heard", "dying"}

    lingering = {"damage.death_at": -10}
    assert not extras(footpad.mug("T9", "ogre", settings=lingering))
    assert not extras(footpad.mug("T9", "ogre", rules="noah")) | extras(footpad.fall("T9", 10))
    assert extras(footpad.mug("T9", "ogre", rules="noah", settings=lingering)) == {"dying"}
    assert extras(footpad.fall("T9", 10, settings=lingering)) == {"dying"}


def test_a_weapon_two_sizes_up_is_remarked_on():
    def is_too_large(thief):
        return "too large" in str(footpad.mug(thief, "goblin", weapon="quarterstaff").warnings)

    assert (is_too_large("halfling T5"), is_too_large("T5")) == (True, False)


def test_the_json_names_each_step():
    def names(action, rolls):
        return [step["name"] for step in action.roll(rolls).as_dict()["steps"]]

    blow = footpad.mug("T9; club", "F3; hp 30", rules="noah")
    assert names(blow, [20, 1, 100]) == ["attack", "damage", "shock", "duration"]
    assert names(footpad.fall("T5; tumbling", 20), [20]) == ["tumble", "damage"]
    assert names(footpad.jump("T5", "running-high"), []) == ["distance"]


def test_following_the_players_dice_rolls_nothing():
    blow = footpad.mug("T9", "ogre")
    assert [blow.follow(rolls).outcome for rolls in ("15", "15,17", "15,3")] == [
        *(None, "awake", "knocked_out")
    ]
    assert not footpad.mug("F9", "ogre").follow("15").steps
    assert "15" in blow.rule(Rolling("15", odds=True)).warnings[0]


def test_dice_that_are_asked_for_decide():
    blow = footpad.mug("T9", "ogre")
    ruling = blow.rule(Rolling(ask=lambda step: step.dice.highest))
    assert (ruling.outcome, [step.rolled for step in ruling.steps]) == ("awake", [20, 20])


def test_a_saved_name_is_looked_up():
    run("cast", "add", "Pwill", "T9")
    assert footpad.mug("Pwill", "ogre").odds() == footpad.mug("T9", "ogre").odds()


def test_the_rolls_are_listed_in_the_order_that_they_are_rolled():
    text = str(footpad.mug("T5", "guard", sneak=True, settings={"sneak.failure": "surprise"}))
    rolls = re.findall(r"(?m)^  ([A-Z][a-z]+)  ", text)
    assert rolls == ["Sneak", "Surprise", "Attack", "Save", "Duration"]
    assert "times over" not in text
    assert "3 times over" in str(footpad.tightrope("T5", length=150))


@pytest.mark.parametrize("state", ["asleep", "tied up", "out cold"])
def test_a_helpless_creatures_line_keeps_the_way_that_he_is_helpless(state):
    who = footpad.creature(f"Al: F2; {state}")
    assert (
        footpad.mug("T5", str(who), sneak=True).odds() == footpad.mug("T5", who, sneak=True).odds()
    )
