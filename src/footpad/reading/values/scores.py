"""Ability scores under the single letters that older modules give them."""

import re

from footpad.reading.vocabulary import meanings

_SCORE_LETTERS = meanings("score_letters")
_LIKELY_SCORES = range(8, 26)
_LETTERS = rf"(?ia)(?<![^\s,;(|])({'|'.join(_SCORE_LETTERS)})[ \t:]{{0,3}}\n?(?=\d)"


def scores_spelled_out(text: str) -> str:
    """Expand the letters in a run such as `S 15, I 11, D 12, C 14`, where C is not a cleric."""
    runs: list[list[re.Match[str]]] = []
    for match in re.finditer(_LETTERS, text):
        scores = [_SCORE_LETTERS[each[1].lower()] for each in (*(runs[-1] if runs else ()), match)]
        is_near = runs and match.start() - runs[-1][-1].end() < 80
        if is_near and scores[-1] not in scores[:-1] and scores[-1] != "Str":
            runs[-1].append(match)
        else:
            runs.append([match])
    parts, position = [], 0
    for run in runs:
        if len(run) > 2 or (len(run) == 2 and run[0][1].lower() in ("s", "st")):
            for match in run:
                parts += [text[position : match.start()], _SCORE_LETTERS[match[1].lower()]]
                position = match.end(1)
    return "".join(parts) + text[position:]


def as_a_score(text: str) -> str | None:
    """Return the score that a class's letter and level could also be: `D17` gives `Dex 17`."""
    match = re.fullmatch(r"(?i)([DICW]) ?([0-9]{1,2})", text)
    if not match or int(match[2]) not in _LIKELY_SCORES:
        return None
    return f"{_SCORE_LETTERS[match[1].lower()]} {match[2]}"
