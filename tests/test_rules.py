import re
import tomllib
from pathlib import Path

import jsonschema
import pytest
from helpers import EXAMPLE_RULES, ROOT, answer, error, run, write

import footpad
from footpad.rules.checking import allowed
from footpad.rules.loading import SHIPPED, load_rules
from footpad.rules.settings import SECTIONS, TESTS, types, value_of
from footpad.workshop.rule_cards import topics

AIM = '[[aim]]\nthief = "T1"\nvictim = "F1"\noutcome = "miss"\n'
EVERYTHING = ROOT / "tests/formats/rules-1.toml"
RULE_FILES = [*EXAMPLE_RULES, *(ROOT / "src/footpad/rules/shipped").iterdir(), EVERYTHING]


def attack_target(**more):
    return footpad.mug("T1", "F1", **more).roll().steps[0].target


def test_a_file_extends_another_beside_it_and_set_comes_last(monkeypatch):
    Path("ours").mkdir()
    write("ours/base.toml", 'extends = "noah"\n[attack]\ncalled_shot = -6\nbonus = 3')
    write("ours/top.toml", 'extends = "base.toml"\nattack.called_shot = -8', "utf-16")
    assert attack_target(rules="ours/top.toml") == 15
    assert attack_target(rules="ours/top.toml", settings={"attack.bonus": "+5"}) == 13
    monkeypatch.setenv("FOOTPAD_RULES", "ours/base.toml")
    assert attack_target() == 13


def test_a_file_that_extends_nothing_starts_from_the_handbook():
    assert load_rules(write("empty.toml", "")).usual == load_rules("handbook").usual


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[shock]\nper_piont = 5", 'shock.per_piont". Did you mean "shock.per_point"'),
        ("called_shot = -6", "attack.called_shot"),
        ("[atack]\nbonus = 1", '"attack"'),
        ('extend = "noah"', '"extends"'),
        ('extends = "noha"', '"noah"'),
        ('extends = "bad.toml"', "loop"),
        ('extends = "gone.toml"', "gone.toml"),
        ("extends = “noah”", "curly"),
        ("format = 2", "newer"),
        ('shock.tie = "pases"', '"passes"'),
        ("attack.bonus = 1.5", "whole number from -30 to 30"),
        ("attack.bonus = true", "attack.bonus"),
        ("shock.per_point = nan", "shock.per_point"),
        ('duration.dice = "99d6"', "20d100"),
        ("attack = 3", "attack"),
        ("[when]\nhelmet = true", "[[when]]"),
        ("[[when]]\nhelmt = true\nsave.bonus = 1", '"helmet"'),
        ("[[when]]\nsave.bonus = 1", "condition"),
        ('[[when]]\nweapon = "clb"\nsave.bonus = 1', '"club"'),
        ('[[aim]]\nthief = "T1"', "[[aim]] 1"),
        ("acrobatics.hide.tightrope = 0.5", "whole number"),
        ('[[when]]\nhelmet = "yes"\nsave.bonus = 1', 'helmet cannot be "yes"'),
        ("[[when]]\nhelmet = true\nadd = 3", "Say what to add to"),
        ("[[when]]\nhelmet = true\nadd.save.naturals = 1", "not always a number"),
        ("[[when]]\nhelmet = true\nadd.save.bonus = 0.5", "a whole number from -60 to 60"),
        ("[[when]]\nhelmet = true\nadd.save.per_point = 101", "a number from -100 to 100"),
        ('[[when]]\nhelmet = true\nvault.armor_penalty = "feet"', "A feat cannot depend"),
        ("[[when]]\nhelmet = true\nsave.bonus = 1\n" * 101, "101 [[when]] entries is past"),
        (f"{AIM}at_leest = 5", 'Did you mean "at_least"?'),
        (f"{AIM}at_least = 50\nat_most = 5", "at_least is above at_most"),
        (f"{AIM}at_least = 101", "a percentage from 0 to 100"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 1_100_000, "1 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_broken_file_is_named_with_its_key(content, message):
    said = error("mug", "T1", "F1", "--rules", write("bad.toml", content))
    assert "bad.toml" in said
    assert message in said


def test_a_format_1_rule_file_opens_whole():
    shown, stored = answer("rules", "show", EVERYTHING), tomllib.loads(EVERYTHING.read_text())
    for section in stored.keys() & SECTIONS.keys():
        for name, value in stored[section].items():
            assert shown["settings"][f"{section}.{name}"] == value
    assert shown["settings"]["acrobatics.hide.running_broad"] == -2.5
    assert answer("rules", "check", EVERYTHING)["met"]


@pytest.mark.parametrize("key", types())
def test_the_card_changes_with_every_setting(key):
    rules = load_rules(EVERYTHING).changed({"knockout.tests": list(TESTS)})
    span, names = allowed(key)
    other = "1d12" if key.endswith("dice") else None
    other = other or next(
        v for v in (*(span or ())[::-1], *names) if v != value_of(rules.usual, key)
    )
    assert topics(rules.changed({key: other})) != topics(rules)


def test_the_card_as_markdown_keeps_text_as_text():
    card = run("rules", "show", write("a.toml", 'description = "<b>[x](y)*"'), "--markdown").stdout
    assert "&lt;b&gt;\\[x\\](y)\\*" in card
    assert "- **Duration:** 2d8 rounds." in card


def test_diff_is_in_words_and_in_odds():
    text = run(
        "rules", "diff", "noah", write("a.toml", 'extends = "noah"\nattack.called_shot = -8')
    ).stdout
    assert "-8 for the called shot" in " ".join(text.split())
    assert "Duration" not in text
    assert re.search(r"villain +31.2% +21.6%", text)
    assert answer("rules", "diff", "noah", "a.toml")["settings"] == {"attack.called_shot": [-4, -8]}


@pytest.mark.parametrize("name", SHIPPED)
def test_a_starter_file_changes_nothing_even_with_every_line_switched_on(name):
    run("rules", "new", "ours.toml", "--extends", name)
    assert "exists" in error("rules", "new", "ours.toml")
    whole = re.sub(r"(?m)^# (?=\S+ = |\[)", "", Path("ours.toml").read_text())
    for file in ("ours.toml", write("whole.toml", whole)):
        assert load_rules(file).usual == load_rules(name).usual


def test_check_warns_of_a_setting_that_can_never_matter():
    (warning,) = answer("rules", "check", write("a.toml", "shock.per_point = 5"))["warnings"]
    assert 'does not list "shock"' in warning


def test_the_schema_takes_every_good_file_and_no_mistyped_one():
    validator = jsonschema.Draft7Validator(answer("rules", "schema"))
    validator.check_schema(validator.schema)
    assert all(validator.is_valid(tomllib.loads(file.read_text())) for file in RULE_FILES)
    for bad in ({"shock": {"per_piont": 5}}, {"shock": {"tie": "no"}}, {"attack": {"bonus": 99}}):
        assert not validator.is_valid(bad)


def save_needed(rules, victim, *flags):
    steps = answer("mug", "T1", victim, "--rules", rules, "--rolls", "20,1", *flags)["steps"]
    return next(step["target"] for step in steps if step["name"] == "save")


@pytest.mark.parametrize(
    ("condition", "it", "another"),
    [
        ('race = ["Dwarf", "gnome"]', "dwarf F1", "elf F1"),
        ('race = "human"', "F1", "HD 1"),
        ('kind = "orc"', "orc", "HD 1"),
        ('size = "S"', "halfling F1", "F1"),
    ],
)
def test_a_when_can_ask_about_the_victim(condition, it, another):
    rules = write("a.toml", f"[[when]]\n{condition}\nsave.bonus = 4")
    assert (save_needed(rules, it), save_needed(rules, another)) == (11, 15)


TWO_WHENS = (
    "[[when]]\nhelpless = true\n{0}save.bonus = -4\n[[when]]\nhelmet = true\n{0}save.bonus = 3"
)


def test_whens_that_add_add_up():
    rules = write("a.toml", "save.bonus = 2\n" + TWO_WHENS.format("add."))
    assert save_needed(rules, "F1; helmet", "--helpless") == 15 - (2 - 4 + 3)
    assert answer("rules", "check", rules)["warnings"] == []


def test_a_later_when_replaces_an_earlier_and_check_says_so():
    rules = write("a.toml", TWO_WHENS.format(""))
    assert save_needed(rules, "F1; helmet", "--helpless") == 15 - 3
    (warning,) = answer("rules", "check", rules)["warnings"]
    assert "[[when]] 2 hides the save.bonus of [[when]] 1" in warning


def test_a_duration_has_no_effect_where_nobody_is_knocked_out():
    file = write("a.toml", 'knockout.tests = []\nduration.dice = "1d4"')
    said = "duration.dice has no effect under a: there is no knock-out."
    assert answer("rules", "check", file)["warnings"] == [said]


def test_the_card_says_which_changes_add_up():
    rules = load_rules(write("a.toml", "[[when]]\nhelmet = true\nadd.save.bonus = 3"))
    said = topics(rules)["When the victim wears a helmet"]["With others"]
    assert said == "The change to save.bonus adds to that of any other case."


def test_a_case_can_depend_on_either_level():
    cases = [('level = "0..2"', 1), ('level = "5.."', 2), ("thief_level = 3", 4)]
    text = "".join(f"[[when]]\n{when}\nadd.attack.bonus = {bonus}\n" for when, bonus in cases)
    rules = write("levels.toml", text)
    pairs = [("T1", "F2"), ("T1", "F3"), ("T1", "F20"), ("F9/T3", "F3")]
    rolls = [footpad.mug(*pair, rules=rules).roll([1]).steps[0] for pair in pairs]
    assert [roll.modifiers[0].value for roll in rolls] == [5, 4, 6, 8]
    card = run("rules", "show", rules).stdout
    assert "the victim's level is 0 to 2" in card
    assert "the victim's level is 5 or more" in card
    rows = footpad.compare(thieves=["T1", "T3"], victims=["F2", "F3"], rules=[rules])
    assert [row.odds() for row in rows] == [
        footpad.mug(thief, victim, rules=rules).odds()
        for thief in ("T1", "T3")
        for victim in ("F2", "F3")
    ]


@pytest.mark.parametrize("levels", ['"4..1"', '"low"', "-1", "true", "[1, 2]"])
def test_a_bad_range_of_levels_shows_a_good_one(levels):
    rules = write("levels.toml", f"[[when]]\nlevel = {levels}\nattack.bonus = 1\n")
    assert '"1..4"' in error("rules", "show", rules)
