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

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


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
    Path("docs/images").mkdir(parents=True)
    for line, shown in re.findall(
        r"(?ms)^\$ (.*?[^\\])\n(.*?)(?=^\$ |\Z)", blocks(page, "console")
    ):
        printed = output(line)
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=name_of)
def test_python(page):
    examples = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted
    assert not results.failed


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@each_page
def test_links(page):
    links = re.findall(r"""(?:\]\(|src=")([^)"#:]*)#?([\w-]*)[)"]""", page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), (path, anchor)
