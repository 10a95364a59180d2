"""The examples in the README and the manual are true.

In a `console` block each `$ footpad ...` or `$ cat ...` is run, and must print what follows it;
`...` stands for anything. `pycon` blocks are doctests. Each page starts with an empty cast.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import EXAMPLES, ROOT

from footpad.cli import footpad as command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return "".join(re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text("utf-8")))


def output(line):
    program, *args = shlex.split(line.replace("\\\n", ""))
    if program == "cat":
        return Path(*args).read_text("utf-8")
    result = CliRunner().invoke(command, args, catch_exceptions=False, prog_name=program)
    assert result.exit_code < 2 or result.output.startswith("Error: "), result.output
    return result.output


@each_page
def test_commands(page):
    shutil.copytree(EXAMPLES, "examples")
    Path("docs").mkdir()
    for line, shown in re.findall(
        r"(?ms)^\$ (.*?[^\\])\n(.*?)(?=^\$ |\Z)", blocks(page, "console")
    ):
        printed = output(line)
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python(page):
    examples = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted
    assert not results.failed


@each_page
def test_links(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
