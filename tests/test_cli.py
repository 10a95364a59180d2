import os
import re
import subprocess
import sys

import pytest
from helpers import FOOTPAD, answer, error, run

from footpad.cli import footpad as command

NOAH = (
    "mug",
    "Stinky Pete: F3/T3; Str 16; warhammer",
    "Gribble: dwarf C5; Con 14; hp 25",
    "--rules",
    "noah",
)


def process(*args, **env):
    return subprocess.run(
        [*FOOTPAD, *args], capture_output=True, check=True, env=os.environ | env
    ).stdout


def test_the_json_that_other_programs_rely_on():
    ruling = answer(*NOAH, "--rolls", "12,2,00,17")
    assert ruling["odds"] == {
        "miss": "7/20",
        "awake": "273/1000",
        "knocked_out": "377/1000",
        "slain": "0",
    }
    assert ruling["steps"][0] == {
        **{
            "name": "attack",
            "dice": "1d20",
            "rolled": 12,
            "given": True,
            "target": 8,
            "passed": True,
        },
        "modifiers": [
            {"value": 4, "reason": "from behind"},
            {"value": -4, "reason": "called shot"},
        ],
    }
    assert (ruling["steps"][1]["total"], ruling["steps"][2]["rolled"]) == (4, 100)
    facts = ("allowed", "outcome", "damage", "lasting_damage", "duration", "duration_unit")
    assert [ruling[key] for key in facts] == [True, "knocked_out", 4, 4, 17, "rounds"]
    assert [answer(*NOAH, "--odds")[key] for key in ("outcome", "steps")] == [None, []]
    refused = answer(*NOAH, "--aware")
    assert (refused["allowed"], refused["odds"], refused["reasons"][0]["code"]) == (
        False,
        {},
        "aware",
    )


def test_the_verdict_comes_first_then_rolls_odds_and_assumptions():
    text = run(*NOAH, "--rolls", "12,2,52", "--explain").stdout
    assert text.startswith("KNOCKED OUT: Gribble went down for ")
    places = [
        text.index(part)
        for part in ("needs below 48", "rolled by Footpad", "Odds before", "Assumed")
    ]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("save T5 poison --rolls 3", 6),
        ("check T5;leather hide --rolls 3", 6),
        ("check T5;leather locks --rolls 99", 7),
        ("mug T5;club guard --rules noah --rolls 15,2,90,12", 12),
        ("mug T9 guard --sneak --rolls 5,15,3,9", 12),
    ],
)
def test_a_verdict_is_short(line, most):
    lines = run(*line.split()).stdout.splitlines()
    assert len(lines) <= most
    assert "The chance of this was" in lines[1]
    assert sum(each.startswith("Assumed") for each in lines) <= 2


def test_a_short_verdict_keeps_what_was_left_out_waived_or_unused():
    text = run("mug", "T9; soap", "zombie", "--allow", "undead", "--rolls", "1,7").stdout
    assert all(words in text for words in ("soap", "Waived", "not used: 7"))


def test_a_short_verdict_does_not_list_the_figures_that_followed_a_change():
    run("cast", "add", "pete", "T3; leather; MS 55")
    jump = ("jump", "pete; chain mail", "running-broad", "--rolls", 9)
    assert "MS 55" not in run(*jump).stdout
    assert '"MS 55" on the sheet becomes "MS 15"' in run(*jump, "--explain").stdout


def test_odds_show_the_shock_target_for_each_damage():
    targets = re.findall(r"(\d) hp: needs below (\d+)", run(*NOAH, "--odds").stdout)
    assert targets == [("3", "58"), ("4", "48"), ("5", "38"), ("6", "28")]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("mug F3 zombie", "NOT ALLOWED F3 mugs zombie (sap, handbook) Why It takes a thief level"),
        ("jump T5;hide running-broad --need 12 --each-armor", "hide (worn) 16.7% 9' on average"),
        ("fall T5;hp30;Dex17;tumbling 20 --odds", "100% to survive; 3.8 damage on average."),
        ("armor elfin chain", "To hide it takes ordinary clothes."),
        ("rules list", "kerry Slight real damage"),
        ("cast list", "gnoll, goblin"),
    ],
)
def test_sheets(line, shown):
    assert shown in " ".join(run(*line.split()).stdout.split())


def test_ask_prompts_for_each_die_again_after_a_slip_and_enter_rolls():
    result = run(*NOAH, "--rolls", "12", "--ask", "--json", stdin="9\n2\n52\n\n")
    assert "gives 1 to 4" in result.stderr
    assert "Shock: 1d100, needs below 48" in result.stderr
    assert result.stdout.count('"given": true') == 3
    assert result.stdout.count('"given": false') == 1


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("mug", "T9", "ogre", "--rolls", "21"), "1 to 20"),
        (("mug", "T9", "ogre", "--rolls", "x"), '"x"'),
        (("mug", "T9", "ogre", "--weapon", "warhamer"), "warhammer"),
        (("mug", "T9", "ogre", "--weapon", "club +99"), "limit"),
        (("mug", "T9", "ogre", "--rules", "noha"), '"noah"'),
        (("mug", "T9", "ogre", "--set", "per_point=5"), "per_point"),
        (("mug", "T9", "ogre", "--set", "shock.tie"), "name and a value"),
        (("mug", "T9", "ogre", "--in-reach", "--out-of-reach"), "Choose one"),
        (("mgu",), '"mug"'),
    ],
)
def test_bad_input_gets_one_plain_message(args, message):
    said = error(*args)
    assert message in said
    assert said.count("\n") == 1


def test_names_cannot_steer_the_terminal():
    name = "[red]Bob\x1bc\x07\u202e"
    run("cast", "add", name, "T9")
    for result in (
        run("mug", f"{name}: T9", "ogre"),
        run("cast", "list"),
        run("compare", "--thief", name),
    ):
        assert "[red]Bob\\x1bc\\x07\\u202e" in result.stdout
    assert "\x1b" not in error("mug", "T9", "\x1b[2Jorge")


def test_a_pipe_gets_plain_text_on_any_code_page():
    for encoding in ("cp437", "cp1252"):
        text = process("mug", "李: T9", "ogre", "--odds", PYTHONIOENCODING=encoding)
        assert text.isascii()
        assert b"\x1b" not in text
        assert b"? mugs ogre" in text


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "colored"), [("", True), ("1", False)])
def test_a_terminal_gets_color_unless_told_not_to(no_color, colored):
    ours, theirs = os.openpty()
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([*FOOTPAD, "mug", "T9", "ogre"], stdout=theirs, env=env, check=True)
    assert (b"\x1b[" in os.read(ours, 4096)) == colored
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("name", ["", *command.list_commands(None)])
def test_help_shows_examples(name):
    assert "Example" in run(*name.split(), "--help").stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("mu", "mug"),
        ("mug T9 og", "ogre"),
        ("mug T9 ogre --rules no", "noah"),
        ("mug a b --weapon war", "warhammer"),
    ],
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": f"footpad {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert f"plain,{offered}" in process(_FOOTPAD_COMPLETE="bash_complete", **words).decode().split(
        "\n"
    )


def test_a_ruling_imports_nothing_heavy():
    script = "import sys, footpad.cli as cli; cli.footpad(['mug', 'T9', 'ogre'], standalone_mode=0)"
    script += "; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"rich", "tomlkit", "starlette", "matplotlib", "filelock"} & set(loaded)
