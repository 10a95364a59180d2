"""Table 37 cell by cell, and the Handbook's text on it rule by rule."""

from fractions import Fraction

import pytest
from helpers import answer, error, nonzero, run, write

import footpad

# The book's columns, each with every armor that it covers.
COLUMNS = (
    ("no armor", "bracers AC 6", "bracers of defense", "cloak of protection +1"),
    ("elfin chain", "elven chain"),
    ("studded leather", "padded"),
    ("hide",),
    ("ring mail", "chainmail"),
    ("brigandine", "splint mail"),
    ("scale mail", "banded mail"),
    ("plate mail", "bronze plate"),
    ("field plate", "full plate"),
)
TABLE = {
    "running-broad": (1, 0, -0.5, -3, -5, -7, -10, -15, -20),
    "running-high": (1, -0.5, -1, -2, -4, -8, -10, -20, -18),
    "standing-broad": (0.5, 0, -0.5, -2, -3, -4, -5, -7, -10),
    "standing-high": (0.25, 0, -0.5, -1, -2, -2.5, -2.5, -3, -3),
    "vault": (0, -1, -1, -3, -5, -8, -10, -12, -15),
    "tightrope": (0, -1, -1, -3, -5, -6, -8, -10, -12),
    "defensive": (4, 4, 3, 1, 2, 1, 0, 0, 0),
    "attack": (2, 2, 2, 0, 1, 1, 0, 0, 0),
    "falling": (0, -1, 0, -3, -5, -6, -8, -10, -12),
}


def cell(row, armor):
    """A cell of the table, as the public calls show it."""
    who = f"F4; Str 18; Dex 18; {armor}"
    if row in ("defensive", "attack"):
        tumble = footpad.tumble(who)
        return tumble.ac_bonus if row == "defensive" else tumble.attack_bonus
    if "-" in row:
        plain = footpad.jump("F4; leather", row).roll([2]).feet
        return footpad.jump(who, row).roll([2]).feet - plain
    feats = {
        "vault": footpad.vault(who),
        "tightrope": footpad.tightrope(who, width=12),
        "falling": footpad.fall(f"{who}; tumbling", 10),
    }
    steps = feats[row].roll([1]).steps
    return steps[0].target - 18 if steps else 0


@pytest.mark.parametrize("row", TABLE)
@pytest.mark.parametrize("column", range(9))
def test_every_cell(row, column):
    assert {cell(row, armor) for armor in COLUMNS[column]} == {TABLE[row][column]}


def test_leather_is_the_baseline_and_so_is_a_shield_without_armor():
    for armor in ("leather", "shield"):
        assert [cell(row, armor) for row in TABLE] == [0, 0, 0, 0, 0, 0, 4, 2, 0]


@pytest.mark.parametrize("who", ["M4", "C4", "HD 4", "T4"])
def test_the_table_is_for_any_class(who):
    assert footpad.jump(f"{who}; hide", "running-broad").roll([7]).feet == 7 + 4 - 3


def test_what_hides_each_armor():
    hidden = {each["armor"]: each["hidden_by"] for each in answer("armor")["armors"]}
    assert hidden.pop("elven chain") == "ordinary clothes"
    assert hidden.pop("leather") is hidden.pop("none") is None
    assert set(hidden.values()) == {"a full cloak"}


def test_jumps_follow_the_players_handbook():
    def feet(kind, rolls):
        return footpad.jump("T5; leather", kind).roll(rolls).feet

    assert [feet("running-broad", [12]), feet("running-high", [3])] == [17, 5.5]
    assert [feet("standing-broad", [6]), feet("standing-high", [])] == [8.5, 3]


def test_the_cap_by_height_comes_before_the_armor():
    assert footpad.jump("T20; height 3'; hide", "running-high").roll([3]).feet == 4.5 - 2
    assert footpad.jump("T20; height 3'; no armor", "running-broad").roll([12]).feet == 18 + 1


def test_below_zero_is_a_fall_but_zero_is_not():
    jump = footpad.jump("T5; scale mail", "running-broad", need="1'")
    assert [jump.roll([n]).outcome for n in (4, 5, 6)] == ["fell", "short", "made"]


def test_only_armor_bulkier_than_leather_needs_a_check_to_vault():
    assert [footpad.vault(f"T5; {a}").odds()["made"] for a in ("no armor", "leather")] == [1, 1]
    assert footpad.vault("T5; Str 12; padded").odds()["grounded"] == Fraction(9, 20)


def test_heavier_than_studded_cannot_rise_above_the_pole():
    def outcome(armor):
        return footpad.vault(f"T5; {armor}", height=14, extra=2).roll([1]).outcome

    assert [outcome(a) for a in ("elven chain", "studded", "hide", "ring mail")] == [
        "made",
        "made",
        "short",
        "short",
    ]


def test_a_vault_clears_the_pole_and_spans_half_as_much_again():
    sizes = ({"height": 12, "span": 18}, {"height": "12'1\""}, {"span": 18.5})
    assert [footpad.vault("T5", **size).roll().outcome for size in sizes] == [
        "made",
        "short",
        "short",
    ]


def test_the_vault_row_can_be_read_as_feet():
    vault = footpad.vault("T5; hide", height=10, settings={"vault.armor_penalty": "feet"})
    assert nonzero(vault.odds()) == {"grounded": Fraction(1, 2), "short": Fraction(1, 2)}


def test_extra_feet_can_win_back_what_the_armor_takes_up_to_the_pole():
    def outcome(height, extra):
        feet = {"vault.armor_penalty": "feet"}
        return (
            footpad.vault("T5; hide", height=height, extra=extra, settings=feet).roll([1]).outcome
        )

    assert [outcome(11, 2), outcome(12, 2), outcome(13, 9)] == ["made", "short", "short"]


def test_the_pole_is_4_to_10_feet_longer_than_the_vaulter_is_tall():
    allowed = [footpad.vault("T5; height 6'", pole=pole).allowed for pole in (9.9, 10, 16, 16.1)]
    assert allowed == [False, True, True, False]


def test_tightrope_checks():
    def targets(**more):
        return [
            step.target for step in footpad.tightrope("T5; Dex 15", **more).roll([1, 1, 1]).steps
        ]

    assert [targets(width=w) for w in (1, 1.5, 6, 7, 12, 13)] == [[5], [10], [10], [15], [15], []]
    assert [len(targets(length=n)) for n in (1, 60, 61, 180)] == [1, 1, 2, 3]
    assert [targets(width=12, rod=True, wind=n) for n in (0, 1, 4)] == [[15], [15], [13]]
    assert footpad.tightrope("T5; Dex 15", length=1000).odds()["made"] == Fraction(1, 4) ** 17


def test_the_rope_must_bear_the_walker():
    outcomes = [
        footpad.tightrope("T5", width=20, weight=w, holds=200).roll().outcome for w in (200, 201)
    ]
    assert outcomes == ["made", "gave_way"]
    assert "bear the walker" in footpad.tightrope("T5").warnings[0]


def test_the_conditions_of_tumbling():
    def bonuses(**more):
        tumble = footpad.tumble("T5", **more)
        return tumble.ac_bonus, tumble.attack_bonus

    assert [bonuses(lost_initiative=True), bonuses(attacking=True), bonuses(armed=True)] == [
        (0, 2),
        (0, 2),
        (4, 0),
    ]
    text = " ".join(run("tumble", "T5").stdout.split())
    assert "aimed at the tumbler" in text
    assert "encumbrance" in text


@pytest.mark.parametrize(
    ("height", "rolls", "damage"),
    [
        (9, [], 0),
        (10, [1], 0),
        (10, [20, 4], 4),
        (11, [1, 5], 2),
        (60, [1, 21], 10),
        (61, [21], 21),
        (999, [120], 120),
    ],
)
def test_falls(height, rolls, damage):
    ruling = footpad.fall("T5; Dex 25; hp 200; tumbling", height).roll(rolls)
    assert (ruling.damage, len(ruling.steps)) == (damage, len(rolls))


def test_a_missing_proficiency_refuses_a_feat_but_not_a_fall():
    who = "T5; hp 30; proficiencies swimming"
    tries = (
        footpad.jump(who, "running-broad"),
        footpad.vault(who),
        footpad.tightrope(who),
        footpad.tumble(who),
    )
    assert {each.reasons[0].code for each in tries} == {"no_proficiency"}
    assert footpad.fall(who, 30).roll([11]).damage == 11


def test_thief_skills_in_armor():
    def climb_and_move(line, **more):
        scores = footpad.skills(line, points={"MS": 60}, **more).skills
        return scores["climb_walls"], scores["move_silently"]

    assert climb_and_move("T5; Dex 13; leather") == (60, 70)
    assert climb_and_move("T5; Dex 18; leather") == (60, 80)
    assert climb_and_move("halfling T5; Dex 18; no armor") == (55, 95)
    assert climb_and_move("T5; Dex 18; elven chain") == (40, 60)  # The bonus is lost,
    assert climb_and_move("T5; Dex 9; elven chain") == (40, 40)  # and the penalty stays.
    assert climb_and_move("T5; Dex 18; leather", armor="full plate") == (1, 1)


def test_a_stated_score_moves_by_the_difference():
    sheet = "T5; Dex 18; studded leather; MS 55"
    scores = [
        footpad.skills(sheet, armor=a).skills["move_silently"] for a in (None, "leather", "chain")
    ]
    assert scores == [55, 85, 35]


def test_a_score_held_at_1_moves_back_to_that_on_the_sheet():
    run("cast", "add", "Wren", "halfling T6; Dex 18; leather; MS 75")
    assert footpad.skills("Wren; plate mail").skills["move_silently"] == 1
    assert footpad.skills("Wren; plate mail", armor="leather").skills["move_silently"] == 75


def test_a_house_rule_can_change_a_cell():
    rules = write("ours.toml", "[acrobatics.plate_mail]\nrunning_high = -1.5")
    assert footpad.jump("T4; plate mail", "running-high", rules=rules).roll([2]).feet == 2.5
    assert "-1'6\"" in run("armor", "--rules", rules).stdout


@pytest.mark.parametrize(
    "feat", [("jump", "running-broad", "--need", 12), ("vault",), ("tightrope",), ("fall", 40)]
)
def test_each_armor_gives_what_wearing_it_would(feat):
    name, *rest = feat
    rows = answer(name, "T5; Dex 17; hide", *rest, "--each-armor")["each_armor"]
    assert len(rows) == 16
    for row in rows[1:]:
        assert row["odds"] == answer(name, f"T5; Dex 17; {row['armor']}", *rest, "--odds")["odds"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("fall", "T5", "-10"), '"-10"'),
        (("fall", "T5", "1e99"), "100,000"),
        (("tightrope", "T5", "--length", "99999"), "10,000"),
        (("tightrope", "T5", "--width", "0"), "--width"),
        (("tightrope", "T5", "--weight", "200"), "--holds"),
        (("jump", "T5", "runing-broad"), "running-broad"),
        (("armor", "chian mail"), "chain mail"),
        (("skills", "T5", "--points", "move_silentli=5"), "move_silently"),
        (("skills", "T5", "--points", "MS=lots"), "lots"),
    ],
)
def test_bad_input(args, message):
    assert message in error(*args)


def test_the_cap_by_height_is_named_only_if_the_dice_can_pass_it():
    def is_named(level):
        return "at most 18' before" in str(footpad.jump(f"T{level}; height 3'", "running-broad"))

    assert (is_named(6), is_named(7)) == (False, True)


def test_scores_with_no_points_or_too_many():
    plain = footpad.skills("T1; Dex 13; leather; no points", armor="no armor", points={"MS": 0})
    assert (plain.skills["move_silently"], plain.skills["climb_walls"]) == (20, 70)
    assert [len(footpad.skills("T1", points={"MS": n}).warnings) for n in (60, 61)] == [0, 1]


@pytest.mark.parametrize(("armor", "is_said"), [("chain mail", True), ("studded leather", False)])
def test_height_that_is_granted_above_the_pole_is_lost_in_heavy_armor(armor, is_said):
    warnings = answer("vault", f"T5; {armor}", "--extra", "2", "--odds")["warnings"]
    assert (f"In {armor} nobody can rise above the pole." in warnings) is is_said


def test_nobody_is_shown_a_score_in_a_skill_that_he_lacks():
    skills = footpad.skills("F5; leather")
    assert str(skills).startswith("Climb walls 40%, detect noise 15%.")
    assert "Open locks" not in str(skills)
    assert skills.skills["open_locks"] == 0
