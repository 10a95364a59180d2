"""A creature's own name."""

import re

from footpad.common.errors import FootpadError
from footpad.common.text import printable, quoted

MAX_NAME_LENGTH = 100


def tidy_name(text: str) -> str:
    name = printable(" ".join(text.split()))
    if len(name) > MAX_NAME_LENGTH:
        raise FootpadError(
            f"The name {quoted(name)} is past the limit of {MAX_NAME_LENGTH} characters."
        )
    return name


def in_quotes(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def split_quoted(text: str) -> tuple[str | None, str]:
    """Split `"Name": the rest`. Any name can go in quotes, where it says nothing but itself."""
    match = '"' in text and re.match(r'\s*"((?:[^"\n]|""){1,400})" ?:', text)
    if not match:
        return None, text
    return tidy_name(match[1].replace('""', '"')), text[match.end() :]
