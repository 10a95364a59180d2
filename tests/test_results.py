"""Every result as text, JSON and Markdown, in plain words."""

import gc
import html
import re
from xml.etree import ElementTree

import pytest
from helpers import answer, run, write
from markdown_it import MarkdownIt

import footpad
from footpad.actions.armor_tables import table_sheet
from footpad.output.markdown import escaped
from footpad.output.sheet import Section, Sheet, TextTable
from footpad.output.terminal import Layout
from footpad.rules.loading import SHIPPED, load_rules

CALLS = {
    "mug T9 ogre --odds": lambda: footpad.mug("T9", "ogre"),
    "mug T9 ogre --rolls 15,3,9": lambda: footpad.mug("T9", "ogre").roll([15, 3, 9]),
    "mug F3 zombie": lambda: footpad.mug("F3", "zombie").roll(),
    "backstab T9 ogre --odds": lambda: footpad.backstab("T9", "ogre"),
    "check T5 climb --rolls 90": lambda: footpad.check("T5", "climb").roll([90]),
    "jump T5 running-broad --odds": lambda: footpad.jump("T5", "running-broad"),
    "vault T5 --odds": lambda: footpad.vault("T5"),
    "tightrope T5 --odds": lambda: footpad.tightrope("T5"),
    "fall T5 30 --odds": lambda: footpad.fall("T5", 30),
    "tumble T5": lambda: footpad.tumble("T5"),
    "skills T5": lambda: footpad.skills("T5"),
    "compare": footpad.compare,
}
OTHERS = [
    *("show ogre", "armor", "armor hide", "cast list", "rules list", "rules diff noah kerry"),
    *(f"rules show {name}" for name in SHIPPED),
    *(f"mug T5 F3 --odds --rules {name}" for name in SHIPPED),
    "rules check ours.toml",
    "tune ours.toml --vary save.bonus=0,1",
]


@pytest.fixture(autouse=True)
def rule_file(cast_file):
    write("ours.toml", '[[aim]]\nthief = "T5"\nvictim = "orc"\noutcome = "miss"\nat_most = 90')


@pytest.mark.parametrize("line", CALLS)
def test_the_library_gives_what_the_command_prints(line):
    result, words = CALLS[line](), line.split()
    assert f"{result}\n" == run(*words).stdout
    assert result.as_dict() == answer(*words)
    assert f"{result.markdown()}\n" == run(*words, "--markdown").stdout


def test_in_markdown_the_closing_line_does_not_stand_under_the_assumptions():
    assert "\n\n---\n\nOr a backstab" in footpad.mug("T9", "guard; chain mail").markdown()


@pytest.mark.parametrize("line", OTHERS)
def test_every_other_command_takes_markdown(line):
    headline = run(*line.split()).stdout.splitlines()[0]
    assert run(*line.split(), "--markdown").stdout.splitlines()[0] == f"# {escaped(headline)}"


@pytest.mark.parametrize("line", [*CALLS, *OTHERS])
def test_nobody_is_called_he(line):
    text = run(*line.split()).stdout + run(line.split()[0], "--help").stdout
    assert re.findall(r"(?i)\b(?:he|him|his|himself)\b", text) == []


@pytest.mark.parametrize("width", [20, 30, 40, 60])
def test_a_narrow_terminal_crops_no_figure(width):
    def figures(text):
        return sorted(re.findall(r"[-+]\d+(?:'\d+\"|['\"])?", text))

    sheet = table_sheet(load_rules("handbook"))
    narrow = Layout(width).text(sheet)
    assert figures(narrow) == figures(Layout().text(sheet))
    assert max(map(len, narrow.splitlines())) <= max(width, 30)


def test_a_table_wraps_its_words_and_lines_up_wide_characters():
    table = TextTable(["Name", "To\nhit"], [["山田 太郎", "5%"], ["a guard at the gate", "100%"]])
    assert Layout(21).text(Sheet("", sections=[Section(table=table)])).split("\n") == [
        "                   To",
        "  Name            hit",
        "  山田 太郎        5%",
        "  a guard at     100%",
        "  the gate",
    ]


def test_jumps_leave_nothing_behind():
    def alive():
        for _ in range(20):
            footpad.jump("T5", "running-broad").roll()
        gc.collect()
        return len(gc.get_objects())

    assert alive() + 20 > alive()


@pytest.mark.parametrize(
    "name", ["1. Bob", "12) Bob", "- Bob", "+ Bob", "--- Bob", "> Bob", "# Bob"]
)
def test_a_name_starts_nothing_in_markdown(name):
    page = MarkdownIt().render(footpad.mug(f'"{name}": T9', "ogre").markdown())
    assert f"<p>{html.escape(name)} mugs ogre (sap, handbook)</p>" in page


def test_a_name_that_xml_forbids_leaves_a_chart_readable():
    run("compare", "--victim", "Bob\ufffe: F1", "--victim", "orc", "--chart", "odds.svg")
    assert "Bob\\ufffe" in "".join(ElementTree.parse("odds.svg").getroot().itertext())
