"""Give a pasted text plain spacing, whole words and the usual labels."""

import re

from footpad.reading.scanning import plain_text
from footpad.reading.values.scores import scores_spelled_out

# In order: a pattern, and what it stands for.
_REPLACEMENTS = (
    # The lines of a drawn box, bullets, and the dots that lead to a value.
    (r"[\u2502\u2503\u2551]", "|"),
    (r"[\u2500-\u259f\u2022]|\.{3,}", "  "),
    # Two spaces or more separate columns, as a tab does. But not beside a colon.
    (r"[^\S\n\t ]", " "),
    (r"[ \t]*\t[ \t]*| {2,}", "\t"),
    (r"[ \t]?\n[ \t]?", "\n"),
    (r"[ \t](?=:)", ""),
    (r"(?im)(?<=[a-z])\t(?=(?:yes|no|none|nil|true|false|-)(?:\t|$))", ": "),
    (r"\b(?:(A) (C)|(H) (P))\b(?!\d)", r"\1\2\3\4"),
    # A word broken at the end of a line.
    (r"-\n(?=sized|level|elf|orc|user)", "-"),
    (r"(?<=[a-z]{2})-\n(?=[a-z]{2})", ""),
    # How older modules give a class, THAC0 and damage, and how sheets name a saving throw.
    (r"\bHD:? (?=(?:[FTCM]|MU) ?\d)", ""),
    (r"(?i)\b(?:attack|to[- ]hit) (?:AC|armou?r class) ?[0O]\b", "THAC0"),
    (r"(AT[^;,\n]{0,12}[;,]\s)D\b(?!\d+[;,/)])", r"\1Dmg"),
    (r"(?<=[;,]\s)D(?=:? ?\d+[-d]\d| [A-Za-z])", "Dmg"),
    (r"(?i)\brods?,?\ssta(?:ff|ffs|ves),?\s(?:or |and |& )?wands?", "Rod/Staff/Wand"),
    (r"(?im)^(thac[0o]|AC|HD|hp);(?= ?\d)", r"\1:"),
    # A Core Rules inventory reverses names, as in `Axe, battle`.
    (
        r"(?i)\b(axe|sword|bow), (battle|hand|short|long|broad|bastard|two-handed)(?! ?[a-z])",
        r"\2 \1",
    ),
    # The level of a list of spells is not his.
    (r"(?im)^(?:level \d|\w+[ -]level) (?=spells?\b)", ""),
)
_COMPILED = [(re.compile(pattern), meaning) for pattern, meaning in _REPLACEMENTS]


def cleaned(text: str) -> str:
    lines = re.split(r"\r\n?|\n", plain_text(text.replace("__", "  ")))
    # Where semicolons separate the stats there are no columns, and a wide gap is just a space.
    text = "\n".join(" ".join(line.split()) if line.count(";") > 2 else line for line in lines)
    for pattern, meaning in _COMPILED:
        text = pattern.sub(meaning, text)
    return scores_spelled_out(text).strip()
