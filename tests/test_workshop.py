import csv
import io
import re
import sys
from fractions import Fraction
from itertools import islice, product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import EXAMPLES, answer, error, run, write

import footpad
from footpad.rules.loading import SHIPPED, load_rules
from footpad.rules.settings import types
from footpad.workshop import tuning
from footpad.workshop.curves import curves_of, varied_number

AIMED = EXAMPLES / "noahs-aim.toml"


def test_rows_come_in_order_and_equal_single_muggings():
    """Rows share cached steps; a fresh mugging, of freshly read creatures, shares none."""
    thieves = ["T1", "T2", "T9", "halfling T9", "F5/T9; Str 17", "F5"]
    victims = ["F1; hp 4", "F1; hp 30", "F1; hp 30; Con 18; helmet", "F9; hp 30", "ogre"]
    weapons, shots = ["sap", "club +1"], [-4, -8]
    rows = footpad.compare(
        thieves=thieves,
        victims=victims,
        weapons=weapons,
        rules=SHIPPED,
        vary={"attack.bonus": shots},
    )
    for row, (thief, victim, weapon, rules, bonus) in zip(
        rows, product(thieves, victims, weapons, SHIPPED, shots), strict=True
    ):
        alone = footpad.mug(
            thief, victim, weapon=weapon, rules=rules, settings={"attack.bonus": bonus}
        )
        assert (row.rules, row.weapon, row.settings) == (rules, weapon, {"attack.bonus": bonus})
        assert (row.allowed, row.odds()) == (alone.allowed, alone.odds())


def test_with_no_arguments_all_six_fit_one_screen():
    lines = run("compare").stdout.splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert any(
        re.fullmatch(r" +helmeted guard +54% +0% +refused +refused .*", line) for line in lines
    )
    assert len(answer("compare")["rows"]) == 6 * 7


def test_labels_too_wide_for_the_screen_head_groups_of_rows():
    thieves = ("--thief", "T1", "--thief", "Wren Underbough the Bold: T6")
    text = run("compare", *thieves, "--weapon", "sap", "--weapon", "morning star", "--full").stdout
    assert "\nWren Underbough the Bold, villain\n" in text
    assert re.search(r"morning star +combat-and-tactics +[\d.]+%", text)


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("attack.called_shot=-4..-8:2", [-4, -6, -8]),
        ("shock.per_point=5,7..8:0.5", [5, 7, 7.5, 8]),
        ("thief.level=1-3", [1, 2, 3]),
        ("damage.dice=1d2,weapon", ["1d2", "weapon"]),
        ("knockout.tests=shock,shock+save", [["shock"], ["shock", "save"]]),
    ],
)
def test_lists_and_ranges(vary, values):
    rows = answer("compare", "--victim", "F3", "--rules", "noah", "--vary", vary)["rows"]
    assert [row["settings"][vary.partition("=")[0]] for row in rows] == values


def test_a_varied_level_sets_a_stated_thac0_aside():
    rows = footpad.compare(
        thieves=["T1; THAC0 20"], victims=["ogre"], rules="handbook", vary={"level": [9]}
    )
    assert next(iter(rows)).odds()["knocked_out"] == Fraction(14, 25)


def test_rule_sets_left_out_are_those_where_the_setting_matters():
    assert {row.rules for row in footpad.compare(vary={"shock.per_point": "5,10"})} == {
        "noah",
        "noah-revised",
    }


def test_one_varied_setting_can_bring_another_into_play():
    assert (
        len(
            footpad.compare(
                rules=["handbook"], vary={"damage.dice": "none,1d6", "damage.death_at": "0,-10"}
            )
        )
        == 28
    )


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("--vary", "shock.per_piont=5"), "shock.per_point"),
        (("--rules", "handbook", "--vary", "shock.per_point=5,10"), "no effect under handbook"),
        (("--rules", "kerry", "--vary", "attack.natural_armor=true,false"), "no effect"),
        (
            ("--rules", "fighters-handbook", "--helpless", "--vary", "chance.per_point=1,2"),
            "[[when]]",
        ),
        (("--vary", "duration.dice=1d6,2d6"), "no effect"),
        (("--vary", "vault.armor_penalty=feet,check"), "no effect"),
        (("--vary", "thief.level=0..3"), "from 1 to 100"),
        (("--vary", "attack.bonus=1..999999999"), "10,000 values"),
        (("--vary", "attack.bonus=1..4:0"), "step of 0"),
        (
            (
                "--vary",
                "attack.bonus=-30..30",
                "--vary",
                "level=1..100",
                "--vary",
                "attack.called_shot=-30..30",
            ),
            "5,000,000",
        ),
        (("--vary", "attack.bonus=-30..30", "--vary", "level=1..100"), "--csv"),
        (("--chart", "a.gif"), ".svg"),
        (("--csv", "--markdown"), "Choose one"),
    ],
)
def test_bad_input(args, message):
    assert message in error("compare", *args)


def test_rows_are_made_only_as_they_are_read():
    vary = {"attack.bonus": "-30..30", "attack.called_shot": "-30..30", "thief.level": "1..100"}
    rows = footpad.compare(rules=["noah"], vary=vary)
    assert len(rows) > 2_000_000
    assert [row.settings["thief.level"] for row in islice(rows, 2)] == [1, 2]


NASTY = ("--victim", "=1|<b>$x$: F1", "--victim", "zombie", "--rules", "noah", "--rules", "kerry")


def test_csv_is_exact_marks_refusals_and_keeps_text_as_text():
    first, _, refused, _ = csv.DictReader(io.StringIO(run("compare", *NASTY, "--csv").stdout))
    assert (first["victim"], first["miss"], first["miss_exact"]) == (
        "'=1|<b>$x$",
        "0.35",
        "7 in 20",
    )
    assert (refused["allowed"], refused["knocked_out"]) == ("false", "refused")


def test_markdown_keeps_text_as_text():
    assert (
        "| =1\\|&lt;b&gt;\\$x\\$ | club | noah | 35% |"
        in run("compare", *NASTY, "--markdown").stdout
    )


def test_charts_are_labelled_and_keep_text_as_text():
    run("compare", *NASTY, "--chart", "a.svg")
    words = {text.strip() for text in ElementTree.parse("a.svg").getroot().itertext()}
    assert {"=1|<b>$x$", "refused", "knocked out", "kerry"} <= words
    run(
        "compare",
        "--victim",
        "ogre",
        "--rules",
        "noah",
        "--vary",
        "level=1..20",
        "--chart",
        "a.png",
    )
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_without_the_extra_a_chart_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "[charts]" in error("compare", "--chart", "a.svg")


def test_check_says_which_aims_hold():
    missed = answer("rules", "check", AIMED, status=1)["aims"]
    assert [(aim["chance"], aim["met"]) for aim in missed] == [
        ("253/3000", False),
        ("11/30", False),
        ("33/125", False),
    ]
    assert answer("rules", "check", EXAMPLES / "gentle-noah.toml")["met"]


def test_tune_puts_the_smallest_change_first_and_its_lines_can_be_pasted():
    aim = '[[aim]]\nthief = "T1; club"\nvictim = "F1; hp 9"\noutcome = "miss"\nat_least = 55\n'
    file = write("ours.toml", f'extends = "noah"\n{aim}')
    vary = ("--vary", "attack.called_shot=-10..0", "--vary", "shock.per_point=5,10")
    tuned = answer("tune", file, *vary)
    assert (tuned["tried"], tuned["meeting"]) == (22, 10)
    assert [each["settings"] for each in tuned["best"][:2]] == [
        {"attack.called_shot": n} for n in (-6, -7)
    ]
    pasted = run("tune", file, *vary).stdout.partition("there:\n")[2]
    run("rules", "check", write(file, Path(file).read_text() + pasted))


def test_tune_shows_the_nearest_when_none_will_do():
    found = answer("tune", AIMED, "--vary", "attack.called_shot=-4,-6,-8", status=1)
    assert (found["tried"], found["meeting"]) == (3, 0)
    shots = [each["settings"].get("attack.called_shot") for each in found["best"]]
    assert shots == [-8, -6, None]
    assert "no [[aim]]" in error("tune", "noah", "--vary", "attack.bonus=1,2")


def test_a_backstab_stands_beside_the_rule_sets():
    line = ["compare", "--backstab", "--thief", "T5", "--victim", "orc", "--rules", "noah"]
    rows = answer(*line, "--vary", "attack.called_shot=-4,-6", "--vary", "level=1,5")["rows"]
    assert [row["rules"] for row in rows] == ["noah"] * 4 + ["backstab"] * 2
    assert [row["settings"] for row in rows[4:]] == [{"thief.level": 1}, {"thief.level": 5}]
    assert rows[5]["odds"] == answer("backstab", "T5", "orc", "--odds")["odds"]


def test_only_a_backstab_adds_a_column_for_the_hurt():
    line = ["compare", "--victim", "orc", "--rules", "noah", "--vary", "shock.per_point=5", "--csv"]
    assert "hurt" not in run(*line).stdout
    mugging, backstab = csv.DictReader(run(*line, "--backstab").stdout.splitlines())
    assert (mugging["hurt_exact"], backstab["hurt_exact"]) == ("0 in 1", "7 in 60")
    assert (mugging["shock.per_point"], backstab["shock.per_point"]) == ("5", "")


def test_a_weapon_that_differs_by_rule_heads_its_column():
    shown = run("compare", "--thief", "T5", "--rules", "noah", "--backstab").stdout
    assert re.search(r"noah, +backstab,\n  Knocked out +sap +dagger\n  commoner  ", shown)


@pytest.mark.parametrize(
    ("victim", "key", "value", "same"),
    [
        ("F2; hp 9", "victim.level", 7, "F7; hp 9"),
        ("F2/M3", "victim.level", 5, "F5/M5"),
        ("F2; save 3", "victim.level", 0, "0-level"),
        ("0-level", "victim.level", 3, "F3"),
        ("ogre", "victim.level", 6, "ogre; HD 6"),
        ("F2; shock 99", "victim.con", 5, "F2; Con 5"),
        ("F2; hp 9", "victim.hp", 2, "F2; hp 2"),
    ],
)
def test_the_victims_numbers_can_be_varied(victim, key, value, same):
    rules = ["handbook", "noah"]
    rows = footpad.compare(thieves="T5; club", victims=victim, rules=rules, vary={key: [value]})
    assert [row.odds() for row in rows] == [
        footpad.mug("T5; club", same, rules=each).odds() for each in rules
    ]


def test_a_number_that_cannot_be_varied_is_named():
    assert '"victim.con"' in error("compare", "--vary", "victim.cons=3")
    assert "from 1 to 25" in error("compare", "--vary", "victim.con=26")


def test_a_comparison_can_sneak():
    line = ["--victim", "orc", "--thief", "T5; MS 40", "--rules", "noah", "--sneak"]
    rows = answer("compare", *line, "--vary", "sneak.failure=heard,surprise")["rows"]
    assert [row["odds"]["heard"] for row in rows] == ["3/5", "21/50"]
    assert "heard_exact" in run("compare", *line, "--csv").stdout
    assert "nobody sneaks" in error("compare", "--vary", "sneak.failure=heard,surprise")


def test_what_is_posted_states_all_that_is_needed_to_check_it():
    line = ["compare", "--thief", "F3/T3; Str 16", "--victim", "Bo: F2; Con 14", "--helpless"]
    line += ["--rules", EXAMPLES / "helmets-help.toml", "--set", "save.bonus=1"]
    table = run(*line, "--markdown", "--chart", "bars.svg").stdout
    chart = " ".join(" ".join(ElementTree.parse("bars.svg").getroot().itertext()).split())
    for posted in (table, chart):
        for words in ("Str 16", "Con 14", "11 hp", "save bonus 1", "save bonus 3", "is helpless"):
            assert words in posted


def test_a_varied_number_is_drawn_as_lines():
    varied = {"thief.level": range(1, 41), "attack.called_shot": [-4, -8]}
    comparison = footpad.compare(victims=["orc", "skeleton"], rules="noah", vary=varied)
    curves = curves_of(comparison, varied_number(comparison))
    assert curves.values == [*range(1, 41)]
    easy, hard = curves.panels["orc"]
    assert (easy.label, hard.label) == ("called shot -4", "called shot -8")
    assert (
        easy.knocked_out[0] == float(footpad.mug("T1; club", "orc", rules="noah").success()) * 100
    )
    assert curves.panels["skeleton"][0].knocked_out == [None] * 40
    run("compare", "--rules", "noah", "--backstab", "--vary", "level=1..40", "--chart", "lines.svg")
    assert "the thief's level" in Path("lines.svg").read_text("utf-8")


def test_the_search_tries_the_fewest_changes_first():
    rules, keys = load_rules("noah"), ["shock.per_point", "shock.tie", "attack.bonus"]
    search = tuning.Search(rules, tuning.usual_values(rules, keys), None)
    tried = list(search.candidates())
    assert len(tried) == len({str(each) for each in tried}) == search.total
    assert [len(each) for each in tried] == sorted(map(len, tried))


@pytest.mark.parametrize("key", types())
def test_every_setting_has_values_to_try(key):
    assert len(tuning.round_values(key)) > 1


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ([], "Say what to try, as in --vary shock.per_point=5..20."),
        (["victim.hp=1,2"], "victim.hp is not a setting of the rule."),
        (["save.bonus=1,2"], "save.bonus has no effect under"),
        (["shock.per_point=0..100:0.01"], "Give 1 to 10,000 values."),
        (["shock.per_point=1..100:0.01", "attack.bonus=0..30"], "306,931 trials is past the limit"),
    ],
)
def test_a_pointless_search_is_refused_at_once(vary, message):
    assert message in error("tune", EXAMPLES / "noahs-aim.toml", *(f"--vary={v}" for v in vary))


def test_a_multi_class_with_no_thief_level_has_none_to_vary():
    said = error("compare", "--thief", "F3/M3", "--vary", "thief.level=1..2")
    assert said == "Error: thief.level cannot vary for F3/M3, who has no thief level.\n"


def test_a_table_whose_columns_are_all_alike_says_so():
    def warns(values):
        table = footpad.compare(
            victims="ogre", rules="handbook", vary={"requires.max_level": values}
        )
        return "What is varied makes no difference" in str(table)

    assert [warns("9,20"), warns("3,20"), warns(9)] == [True, False, False]
