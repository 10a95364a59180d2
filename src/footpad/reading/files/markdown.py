"""Markdown, as the plain text that it shows."""

import re

from footpad.reading.vocabulary import block_labels

_BULLET = r"^(?:\s*>)*\s*(?:[-*+\u2022\u25e6]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?(?=[^\d\s*-]|\*+\w)"
_EMPHASIS = r"(?<![\w*\\])(\*{1,3}|_{1,3}|`|~~)(?=[^\s*_])(.{1,300}?)(?<=[^\s\\])\1(?![\w*])"
_FRONT_MATTER = r"\A---\n(?:(?:[a-z_]+:| +-).*\n){1,50}---$"
_SECTION = (
    r"(?i)\b(?:stat\w*|abilit\w+|attributes|scores|combat|skills|sav\w+|gear|equipment|weapons|"
    r"spells|notes|description|background|proficiencies)\b"
)


def without_marks(text: str) -> str:
    """Emphasis and links, as the words that they show."""
    if not re.search(r"[*_`~\[\\<]", text):
        return text
    text = re.sub(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]", r"\1", text)
    text = re.sub(r"!?\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)", r"\1", text)
    text = re.sub(_EMPHASIS, r"\2", re.sub(_EMPHASIS, r"\2", text))
    return re.sub(r"\\([*_#|.\[\]+-])", r"\1", re.sub(r"(?i)<br ?/?>", ", ", text))


def without_front_matter(text: str) -> str:
    """Tags and the like are dropped. Stats that are kept there stay."""
    match = re.match(_FRONT_MATTER, text, re.MULTILINE)
    if not match or re.search(r"(?m)^(?:hp|hd|ac|class|level):", match[0]):
        return text
    return "\n" * match[0].count("\n") + text[match.end() :]


def _plain_line(line: str) -> str:
    if re.match(r"\s*(?:```|[+\u2500-\u257f][-=+\s\u2500-\u257f]*$)", line):  # A fence or a border.
        return ""
    line = re.sub(r"^(?: ?>)+ ?", "", re.sub(_BULLET, "", line))
    bold_name = r"^((\*\*|__)[^*_]{1,100}\2) ?(?:[\u2013\u2014,]|- )"
    return without_marks(re.sub(bold_name, r"\1:", line))


def plain_lines(lines: list[str], *, is_markdown: bool) -> tuple[list[str], set[int]]:
    """The lines without their marks, and which of them head another creature.

    Outside Markdown, one # opens a comment.
    """
    plain, starts = [], set()
    latest = with_stats = 0  # The depth of the last such heading, and of the last that had stats.
    for index, line in enumerate(lines):
        heading = re.match(r"(#{1,6}) +(.*)" if is_markdown else r"(#{2,6}) +(.*)", line)
        plain.append(_plain_line(heading[2] if heading else line))
        if heading and not (re.search(_SECTION, heading[2]) or block_labels().get(plain[-1])):
            if len(heading[1]) <= (with_stats or 6):
                starts.add(index)
                latest, with_stats = len(heading[1]), 0
        elif re.search(r"\d", line):
            with_stats = latest
    return plain, starts
