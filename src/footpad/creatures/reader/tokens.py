"""Pasted text made plain, and cut into words, numbers and marks."""

import re
from typing import NamedTuple

from footpad.measures import plain_marks

_ORDINALS = "zero first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_COLUMN_HEADS = {"str", "dex", "con", "int", "wis", "cha", "chr", "ac", "hd", "hp", "thaco", "mv"}
_UNSEEN = re.compile(r"[*\u00ad\u200b\u2020\ufeff]")  # Bold marks, footnotes, soft hyphens.
_SPACES = re.compile(r"(?:[^\S\n\t]|_)+")
_THAC0 = re.compile(r"thac ?[0o\u00f8]", re.IGNORECASE)


class Token(NamedTuple):
    text: str
    start: int
    end: int


def clean(text: str) -> str:
    text = plain_marks(text).replace("\r\n", "\n").replace("\r", "\n")
    text = _THAC0.sub("THACO", _SPACES.sub(" ", _UNSEEN.sub("", text)))
    if "\n" in text:
        text = re.sub(r" ?\n ?", "\n", text)
        text = re.sub(r"(?<=[a-z]{2})-\n(?=[a-z]{2})", "", text)  # A word broken at a line's end.
        text = "\n".join(_pair_rows(text.split("\n")))
    if "level" in text.lower():
        ordinal = rf"(?ia)\b(?:{'|'.join(_ORDINALS)})(?=[- ]level)"
        text = re.sub(ordinal, lambda word: str(_ORDINALS.index(word[0].lower())), text)
    return text.strip()


def _pair_rows(lines: list[str]) -> list[str]:
    """Turn a row of labels over one row of values into `label: value` pairs."""
    rows = [
        (i, re.sub(r"\||\([+-]\d\)", " ", line).split())
        for i, line in enumerate(lines)
        if line.strip("|-: ")
    ]
    rows.append((len(lines), [""]))
    for (top, heads), (under, cells), (_, after) in zip(rows, rows[1:], rows[2:], strict=False):
        labelled = len(heads) > 2 and all(head.lower() in _COLUMN_HEADS for head in heads)
        if labelled and len(cells) == len(heads) and not "".join(after[:1]).isdigit():
            lines[top] = "; ".join(f"{h}: {cell}" for h, cell in zip(heads, cells, strict=True))
            lines[under] = ""
    return lines


def tokenize(text: str) -> list[Token]:
    return [Token(m[0], m.start(), m.end()) for m in re.finditer(r"[^\W\d]+|[0-9]+|[^ ]", text)]


def bracket_depths(tokens: list[Token]) -> list[int]:
    """How many brackets enclose each token. One that never closes encloses nothing."""
    change = [0] * (len(tokens) + 1)
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token.text in ("(", "["):
            opened.append(index)
        elif token.text in (")", "]") and opened:
            change[opened.pop() + 1] += 1
            change[index] -= 1
    depth = 0
    return [depth := depth + step for step in change[:-1]]
