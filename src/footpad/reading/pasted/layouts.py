"""Each layout turns one way of arranging a sheet into plain `label: value` text.

To teach Footpad another, write a function from text to text and add it to `_LAYOUTS`.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from footpad.reading.typed.pieces import has, parts
from footpad.reading.vocabulary import LISTS, NOUNS, LabelKind, Role, block_labels

_AC = r"\b(?:AC|armou?r class)"
_HEADS_A_LIST = {
    LabelKind.SECTION,
    LabelKind.PROFICIENCIES,
    LabelKind.PROSE,
    LabelKind.DEFENSES,
    LabelKind.COMPANION,
}
_HEADS_A_LIST |= {
    LabelKind.SHIELD,
    LabelKind.HELMET,
    LabelKind.ARMOR,
    LabelKind.WEAPONS,
    LabelKind.GEAR,
}
_PLACE = (
    rf"(?i)\W*(?:(?:\w+ )?(?:{'|'.join(LISTS['places'])})s?[ ,:-]+(?:level )?"
    r"|level (?=\w+ ?[:-] ?[a-z]))#?(?:\d+[a-z]?|[IVX]+|one|two|three)\b"
)
_FIGURE = r"[-+]?\d[\d/+%()-]*"


def _place_heading(text: str) -> str:
    """Remove a first line that names a place, such as `Dungeon Level 1`."""
    first, _, rest = text.partition("\n")
    return rest.lstrip() if rest and names_a_place(first) else text


def names_a_place(line: str) -> bool:
    place = re.match(_PLACE, line)
    rest = [term for part in parts(line[place.end() :]) for term in part.terms] if place else []
    return bool(place) and not has(rest, Role.STAT, Role.RANK, *NOUNS)


def _wrapped_lines(text: str) -> str:
    """Join wrapped lines in a block whose stats are separated by semicolons."""
    lines = text.split("\n")
    joined = [lines[0]]
    for before, line in pairwise(lines):
        is_open = ";" in before or before.rfind("(") > before.rfind(")")
        runs_on = is_open or (";" in line and not line[0].isupper())
        is_new = not (before and line) or re.match(r"[A-Z][A-Za-z0 /.]{1,24}:", line)
        joined += [" " if runs_on and not is_new else "\n", line]
    return "".join(joined)


def _final_column(text: str) -> str:
    """Keep only the last figure of each row under a heading such as `base, bonus, final`."""
    lines = text.split("\n")
    heading = (
        r"(?i)\b(?:base|normal)\b[^\d:]{1,80}\b(?:final|total|adjusted|modified|actual)[\s|]*$"
    )
    row = rf"([^\d+-]{{2,60}}?)[\s|:]+(?:(?:{_FIGURE}|-+)[\s|=]+){{1,7}}(\d+)%?[\s|]*"
    is_in_table = False
    for index, line in enumerate(lines):
        if len(line) < 200 and re.search(heading, line):
            is_in_table, lines[index] = True, ""
        elif is_in_table and len(line) < 200 and (match := re.fullmatch(row, line)):
            lines[index] = f"{match[1].strip('| ')}: {match[2]}"
        elif ":" in line:
            is_in_table = False
    return "\n".join(lines)


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"[\t|\[\]]", line) if cell.strip()]


def _headings(line: str) -> list[str]:
    """The labels on a line that holds nothing else."""
    for cells in (_cells(line), line.replace("|", " ").split()):
        labels = [None if ":" in cell else block_labels().get(cell) for cell in cells[:30]]
        are_plain = all(re.fullmatch(r"(?i)[^\d]*|thac0", cell) for cell in cells)
        if are_plain and all(label and label.holds not in _HEADS_A_LIST for label in labels):
            return cells
    return []


def _figures(line: str) -> list[str]:
    """The numbers on a line that holds nothing else, each with any brackets after it."""
    plain = " ".join(_cells(line))
    figures = re.findall(r"[-+]?\d[\d/+%-]*(?: ?\([-+\d]{1,4}\))?", plain)
    return figures if len("".join(figures).replace(" ", "")) == len(plain.replace(" ", "")) else []


def _run(lines: list[str], start: int, read: Callable[[str], list[str]]) -> tuple[list[str], int]:
    """Read lines from here until one cannot be read. Return the values and that line."""
    found: list[str] = []
    while start < len(lines) and (more := read(lines[start])):
        found += more
        start += 1
    return found, start


def _labels_over_values(text: str) -> str:
    """Pair a row or column of labels with the same number of values after it."""
    if "\n" not in text:
        return text
    lines = text.split("\n")
    places = [index for index, line in enumerate(lines) if line.strip("|-=:+ \t")]
    filled = [lines[place] for place in places]
    start = 0
    while start < len(filled):
        labels, under = _run(filled, start, _headings)
        values, end = _run(filled, under, _figures) if len(labels) > 1 else ([], under)
        # The values are words, not numbers.
        if not values and len(labels) > 1 and under == start + 1 < len(filled):
            rows = (_cells(filled[under]), filled[under].split())
            values = next((row for row in rows if len(row) == len(labels)), [])
            end += bool(values)
        if values:
            for place in places[start:end]:
                lines[place] = ""
            # If they do not match, no label can be trusted to have its own value.
            pairs = "; ".join(map("{}: {}".format, labels, values))
            lines[places[start]] = pairs if len(labels) == len(values) else "an uneven table"
        start = max(end, start + 1)
    return "\n".join(lines)


def _legends(text: str) -> str:
    """Remove legends, as in `HP (now/full) 12/20`. Of `AC front/rear 4/5`, keep the first."""
    if "/" not in text:
        return text
    legend = r"[ \t:]{0,2}\(?[a-z]{1,9}(?: ?/ ?[a-z][a-z .]{0,11}){1,3}\)?[ \t:]{1,2}"
    text = re.sub(rf"(?i)({_AC}){legend}(-?\d\d?)(?: ?/ ?-?\d\d?)+", r"\1: \2", text)
    text = re.sub(
        rf"(?i)({_AC}:?\s-?\d\d?)(?: ?/ ?-?\d\d?)+ \([a-z/ ]{{0,20}}rear[^()]*\)", r"\1", text
    )
    return re.sub(rf"(?i)\b(hp|hit points){legend}(?=\d)", r"\1: ", text)


def _working_shown(text: str) -> str:
    """Reduce a worked sum, such as `AC: leather & Dex = 6`, to its total."""

    def total(match: re.Match[str]) -> str:
        is_working = re.search(r"[+&]|\d ?- ?\d", match[2]) or match[0][len(match[1])] == ":"
        gear = re.sub(r"[-+]?\d+|[&+]| and ", ",", match[2])
        return f"{match[1]}: {match[3]} ({gear})" if is_working else match[0]

    working = r"[ \t:]{1,2}([^\n\t;:=()]{2,60})= ?(?:AC )?(-?\d\d?)\b"
    return re.sub(rf"(?i)({_AC}){working}", total, text)


def _rows_by_hit_dice(text: str) -> str:
    """Remove figures that are given for each of several Hit Dice, as in `THAC0: 3-4 HD: 17`."""
    if not re.search(
        r"(?i)\b(?:HD|hit dice)[:\s|]{1,4}(?:var|\d+(?:,|-\d|\+\s| (?:to|or) ))", text
    ):
        return text
    dice = r"(?:HD|hit dice|hp)"
    return re.sub(
        rf"(?i)\b\d[-\d+]{{0,9}} {dice}: ?\d+|\b\d+ \([-\d+ ]{{1,9}}{dice}\)", "varies", text
    )


def _description(text: str) -> str:
    """Remove the text after a Monstrous Manual table, which describes leaders and young too."""
    end = re.search(r"(?i)\bXP value\b", text)
    if not end or not re.search(rf"(?i){_AC}", text[: end.start()]):
        return text
    _, *lines = text[end.start() :].split("\n")
    labelled = [
        line for line in lines if ":" in line and block_labels().get(line.partition(":")[0])
    ]
    stats = [line for line in labelled if len(line) < 80]
    return "\n".join([text[: end.start()], *stats])


_LAYOUTS = (
    _place_heading,
    _description,
    _final_column,
    _labels_over_values,
    _rows_by_hit_dice,
    _wrapped_lines,
    _legends,
    _working_shown,
)


def laid_out(text: str) -> str:
    for layout in _LAYOUTS:
        text = layout(text)
    return text
