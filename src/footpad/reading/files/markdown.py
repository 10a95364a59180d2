"""Markdown, as the lines of plain text that it shows."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from footpad.reading.vocabulary import block_labels

if TYPE_CHECKING:
    from markdown_it.token import Token

_MARKS = r"(?m)^[ \t]*(?:[-+>\u2022\u25e6]|\d+[.)]|#+)\s|[*_`~\[\\|]|<br"
# Syntax that note-taking programs add to Markdown, and its plain equivalent.
_EXTENSIONS = (
    (r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\[\]\n]{1,200})\]\]", r"\1"),  # A wiki link.
    (r"(?m)^([ \t>]{0,20})(?:[\u2022\u25e6]|[-*+] \[[ xX]\])", r"\1-"),  # A bullet or a task.
    (r"(?m)^([^a-zA-Z\n]{0,12}(\*\*|__)[^*_\n]{1,100}\2) ?(?:[\u2013\u2014,]|- )", r"\1:"),
)
_FRONT_MATTER = r"(?m)\A---\n(?:(?!(?:hp|hd|ac|class|level):)(?:[a-z_]+:| +-).*\n){1,50}---$"
_SECTION = (
    r"(?i)\b(?:stat\w*|abilit\w+|attributes|scores|combat|skills|sav\w+|gear|equipment|weapons|"
    r"spells|notes|description|background|proficiencies)\b"
)


def plain_lines(text: str, *, is_markdown: bool) -> tuple[list[str], set[int]]:
    """Return the plain lines, and the numbers of the headings that start a new creature."""
    text = re.sub(_FRONT_MATTER, lambda tags: "\n" * tags[0].count("\n"), text)
    if not re.search(_MARKS, text):
        return text.split("\n"), set()
    for pattern, meaning in _EXTENSIONS:
        text = re.sub(pattern, meaning, text)

    lines, tokens = text.split("\n"), _tokens(text)
    heading_depths: dict[int, int] = {}
    for opening, token in pairwise(tokens[:1] + tokens):
        if token.type == "inline" and opening.tag == "h1" and not is_markdown:
            continue  # In a plain text file, one # opens a comment.
        _remove_marks(lines, opening, token)
        if opening.type == "heading_open" and token.type == "inline" and token.map:
            heading_depths[token.map[0]] = int(opening.tag[1])
    return lines, _starts(lines, heading_depths)


def _tokens(text: str) -> list["Token"]:
    from markdown_it import MarkdownIt

    parser = MarkdownIt().enable(["table", "strikethrough"])
    # Indentation does not make a code block here, and a line of dashes separates two blocks.
    return parser.disable(["code", "lheading", "html_block"]).parse(text)


def _remove_marks(lines: list[str], opening: "Token", token: "Token") -> None:
    """Rewrite the lines of one token as plain text. `opening` is the token before it."""
    start, end = token.map or (0, 0)
    if token.type == "fence":
        lines[start] = ""
        if token.markup in lines[end - 1]:
            lines[end - 1] = ""
    elif token.type == "tr_open":
        lines[start] = "|"
    elif token.type == "inline" and opening.tag in ("th", "td"):
        lines[start] += _shown(token).replace("|", "/") + "|"
    elif token.type == "inline":
        for number, line in zip(range(start, end), _shown(token).split("\n"), strict=False):
            if lines[number].strip() != line:  # An unmarked line keeps its indentation.
                lines[number] = line


def _shown(inline: "Token") -> str:
    return "".join(
        "\n" if token.type.endswith("break") else re.sub(r"(?i)^<br ?/?>$", ", ", token.content)
        for token in inline.children or ()
    )


def _starts(lines: list[str], depths: dict[int, int]) -> set[int]:
    """The headings that start another creature."""
    starts = set()
    latest = with_stats = 0  # The depth of the last such heading, and of the last that had stats.
    for number, line in enumerate(lines):
        if number in depths and not (re.search(_SECTION, line) or block_labels().get(line)):
            if depths[number] <= (with_stats or 6):
                starts.add(number)
                latest, with_stats = depths[number], 0
        elif re.search(r"\d", line):
            with_stats = latest
    return starts
