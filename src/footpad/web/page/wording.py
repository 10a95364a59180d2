"""Messages in the page's words. The command line's flags, commands and keys mean nothing there."""

import re
from typing import Any

from msgspec import to_builtins

from footpad.common.text import spoken
from footpad.rules.settings import types

# The labels of those fields whose names do not say them.
_LABELS = {
    "helpless": "Asleep",
    "to_hit": "Add to the attack",
    "save_bonus": "Add to the save",
    "sneak": "Sneak up first",
    "rounds": "Must stay out",
    "need": "Feet needed",
    "extra": "Extra feet granted",
    "holds": "Rope holds",
    "wind": "Wind penalty",
    "feet": "Feet fallen",
    "allow": "Allow it anyway",
}
_KEY = f"(?:{'|'.join(map(re.escape, types()))})"
_REWORDED = {
    r" \(change with [^()]*\)$": "",
    r" To rule anyway: .*": "",
    r", or replace it \(--replace\)": "",
    r" ?[^.?`]*`footpad [^`]*`[^.]*\.": "",
    r"Under shock\.tie=\w+ it (\w+)\.": r"A house rule can say that it \1.",
    r'knockout\.tests does not list "(\w+)"': r"it has no \1 test",
    r'damage\.dice is "none"': "it does no damage",
    r"a \[\[when\]\]": "a special case",
    r"\[\[aim\]\]": "aim",
}


def label(field: str) -> str:
    return f'"{_LABELS.get(field) or spoken(field).capitalize()}"'


def plain(text: str) -> str:
    for pattern, words in _REWORDED.items():
        text = re.sub(pattern, words, text)
    text = re.sub(r"^FEET\b", label("feet"), text)
    text = re.sub(
        r"(?<![\w-])--([a-z]+(?:-[a-z]+)*)", lambda m: label(m[1].replace("-", "_")), text
    )
    return re.sub(
        rf"\b{_KEY}\b", lambda m: f'"{spoken(m[0]).replace(".", ": ").capitalize()}"', text
    )


def plainly(words: Any) -> Any:
    """Every text in a sheet, or in any part of one."""
    words = to_builtins(words)
    if isinstance(words, dict):
        return {key: plainly(each) for key, each in words.items()}
    if isinstance(words, list | tuple):
        return [plainly(each) for each in words]
    return plain(words) if isinstance(words, str) else words


def unreadable(field: str, wanted: str) -> str:
    """For a field of the wrong type, where msgspec says what it `wanted`."""
    if field in ("thieves", "victims", "aims", "stages"):
        return f"There are too many {field}. Drop one."
    if wanted.startswith("int"):
        return f"{label(field)} must be a whole number."
    return "This address holds something that cannot be read. Change it, or open Footpad afresh."
