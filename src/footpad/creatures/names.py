"""A creature's own name and its note: the two free texts of a stat line."""

import re

from footpad.errors import FootpadError
from footpad.text import printable, quoted

MAX_NAME_LENGTH, MAX_NOTE_LENGTH = 100, 500
_NOTE = re.compile(
    r"(?im)(?:^|[;,]|(?<=:)) ?note(?:"
    r'(?: ?:)? ?(?:"((?:[^"]|""){0,9999})"(?!")|\u201c([^\u201d]{0,9999})\u201d)'
    r"| ?: ?([^;\n\r]{1,500})(?=[;\n\r]|$))"
)


def _tidy(text: str, what: str, limit: int) -> str:
    tidied = printable(" ".join(text.split()))
    if len(tidied) > limit:
        raise FootpadError(f"The {what} {quoted(tidied)} is past the limit of {limit} characters.")
    return tidied


def tidy_name(text: str) -> str:
    return _tidy(text, "name", MAX_NAME_LENGTH)


def tidy_note(text: str) -> str:
    return _tidy(text, "note", MAX_NOTE_LENGTH)


def split_note(text: str) -> tuple[str | None, str]:
    """Return the last note in the text, as in `note "any words"`, and the text without notes."""
    found = list(_NOTE.finditer(text)) if "note" in text.lower() else []
    if not found:
        return None, text
    in_marks, *others = found[-1].groups("")
    note = tidy_note(in_marks.replace('""', '"') + "".join(others))
    return note, _NOTE.sub("", text).lstrip("; ")


def in_quotes(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def split_quoted(text: str) -> tuple[str | None, str]:
    """Split `"Name": the rest`. A quoted name is never read as facts."""
    match = '"' in text and re.match(r'\s*"((?:[^"\n]|""){1,400})" ?:', text)
    if not match:
        return None, text
    return tidy_name(match[1].replace('""', '"')), text[match.end() :]
