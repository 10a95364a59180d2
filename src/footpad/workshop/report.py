"""A comparison as a sheet, JSON, CSV or Markdown. All but the sheet are written row by row."""

import csv
import json
import random
import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import TextIO

from msgspec import Struct

from footpad.actions.mugging import death
from footpad.actions.report import assumptions_that_matter, distinct_assumptions
from footpad.creatures.report import readings
from footpad.measures import percent
from footpad.messages import Message, hint
from footpad.output.markdown import escaped, table_lines
from footpad.output.sheet import Assumption, Section, Sheet, TextTable
from footpad.rules.checking import option_value
from footpad.text import as_cell, capitalized, in_words
from footpad.workshop.footnotes import footnotes
from footpad.workshop.lineup import Lineup
from footpad.workshop.rows import Row, RowJson
from footpad.workshop.varying import LEVEL

REFUSED = "refused"
_MORE = Assumption(
    Message("assumption", "And more", hint("; `footpad show` lists a creature's"), ".")
)
_WIDTH = 80
_MAX_ASSUMPTIONS = 8
_MAX_ROWS_CHECKED, _SAMPLE = 200, 60


def row_labels(row: Row) -> dict[str, str]:
    return {key: "" if value is None else option_value(value) for key, value in row.labels.items()}


class ComparisonJson(Struct):
    rows: list[RowJson]
    warnings: list[Message]


def comparison_json(
    lineup: Lineup, rows: Iterable[Row], pause: Callable[[], None] = lambda: None
) -> ComparisonJson:
    """`pause` is called before each row, and may raise to stop the work."""
    data = ComparisonJson([], lineup.notes)
    for row in rows:
        pause()
        data.rows.append(row.as_data())
    return data


def write_json(lineup: Lineup, rows: Iterable[Row], out: TextIO) -> None:
    out.write('{"rows": [')
    for number, row in enumerate(rows):
        out.write(f"{',' if number else ''}\n  {json.dumps(row.as_dict())}")
    out.write(f'\n], "warnings": {json.dumps(lineup.warnings)}}}\n')


def headers_of(lineup: Lineup) -> list[str]:
    return ["thief", "victim", "weapon", "rules", *lineup.varied]


def write_csv(lineup: Lineup, rows: Iterable[Row], out: TextIO) -> None:
    """Write each chance as a number and as `7 in 20`, since a spreadsheet makes 7/20 a date."""
    writer = csv.writer(out, lineterminator="\n")
    outcomes = lineup.outcomes
    writer.writerow([*headers_of(lineup), "allowed", *outcomes, *(f"{o}_exact" for o in outcomes)])
    for row in rows:
        odds, labels = row.odds(), row_labels(row)
        names = [*map(as_cell, (row.thief, row.victim, row.weapon, row.rules))]
        chances = [odds.get(outcome, Fraction()) for outcome in outcomes]
        cells = [repr(float(c)) for c in chances]
        cells += [f"{c.numerator} in {c.denominator}" for c in chances]
        blanks = [REFUSED] * len(outcomes) + [""] * len(outcomes)
        settings = [labels[key] for key in lineup.varied]
        writer.writerow(
            [*names, *settings, option_value(row.allowed), *(cells if odds else blanks)]
        )


def percent_cells(odds: dict[str, Fraction], outcomes: Iterable[str]) -> list[str]:
    return [percent(odds.get(outcome, Fraction())) if odds else REFUSED for outcome in outcomes]


class OddsGrid(Struct, frozen=True):
    """A comparison small enough to see whole: a row for each matchup, a column for each variant."""

    shared: str
    matchups: list[str]
    variants: list[str]
    odds: list[list[dict[str, Fraction]]]

    @classmethod
    def of(cls, lineup: Lineup, rows: list[Row]) -> "OddsGrid":
        labels = [row_labels(row) for row in rows]
        differing, shared = what_differs(labels)
        across = lineup.variants
        lines = [labels[i : i + across] for i in range(0, len(rows), across)]
        # The thief's weapon may differ between rules. In that case each column names it.
        along = [key for key in differing if any(len(_values(line, key)) > 1 for line in lines)]
        down = [key for key in differing if key not in along] or ["victim"]
        along.sort(key=lambda key: key == "weapon")
        return cls(
            shared,
            [joined(line, down) for line in lines],
            [joined(labels[i::across], along or ["rules"]) for i in range(across)],
            [[row.odds() for row in rows[i : i + across]] for i in range(0, len(rows), across)],
        )


def _values(labels: list[dict[str, str]], key: str) -> list[str]:
    return list(dict.fromkeys(label[key] for label in labels))


def joined(labels: list[dict[str, str]], keys: Iterable[str]) -> str:
    """Join labels into text, with each setting's name before its value: `noah, called shot -6`."""
    values = {key: "/".join(_values(labels, key)) for key in keys}
    parts = (f"{_short(key)} {value}" for key, value in values.items() if value)
    return ", ".join(map(str.strip, parts))


def _short(key: str) -> str:
    """Return a setting's name without its section, unless that would be ambiguous."""
    return in_words(key.replace("victim.", ".victim ").partition(".")[2])


def what_differs(labels: list[dict[str, str]]) -> tuple[list[str], str]:
    """Return the labels that vary between rows, and a description of those that do not."""
    differing = [key for key in labels[0] if any(label[key] != labels[0][key] for label in labels)]
    shared = ", ".join(f"{key} {value}" for key, value in labels[0].items() if key not in differing)
    if LEVEL in differing and "thief" not in differing:
        shared += ", at each level"
    return differing, capitalized(shared)


def _grid_sections(grid: OddsGrid) -> Iterator[Section]:
    headers = [_two_lines(variant) for variant in grid.variants]
    for title, chance in (
        ("Knocked out", lambda odds: odds.get("knocked_out", Fraction())),
        ("Slain or dying", death),
    ):
        rows = [
            [name, *(percent(chance(odds)) if odds else REFUSED for odds in row)]
            for name, row in zip(grid.matchups, grid.odds, strict=True)
        ]
        yield Section(table=TextTable([title, *headers], rows))


def _two_lines(header: str) -> str:
    """Break a long heading at the gap nearest its middle."""
    gaps = [gap.end() for gap in re.finditer(r" |(?<=[a-z])-", header)]
    if len(header) < 9 or not gaps:
        return header
    cut = min(gaps, key=lambda index: abs(index - len(header) / 2))
    return f"{header[:cut].rstrip()}\n{header[cut:]}"


def _list_sections(rows: list[Row], possible: tuple[str, ...]) -> Iterator[Section]:
    """Yield every outcome of every row. Labels that do not fit as columns become headings."""
    all_labels = [row_labels(row) for row in rows]
    all_odds = [row.odds() for row in rows]
    outcomes = [name for name in possible if any(name in odds for odds in all_odds)]
    outcomes = outcomes or list(possible[:4])  # Every row is refused.
    in_headings, in_columns = _split_labels(all_labels, room=_WIDTH - 9 * len(outcomes))
    headers = [_header(key) for key in in_columns + outcomes]

    pairs = zip(all_labels, all_odds, strict=True)
    for title, group in groupby(pairs, lambda pair: joined([pair[0]], in_headings)):
        body = [
            [labels[key] for key in in_columns] + percent_cells(odds, outcomes)
            for labels, odds in group
        ]
        yield Section(title, table=TextTable(headers, body, len(in_columns)))


def _split_labels(all_labels: list[dict[str, str]], room: int) -> tuple[list[str], list[str]]:
    """Return the labels that go in headings, and the rest, which fit as columns."""
    in_columns = what_differs(all_labels)[0] or ["rules"]
    widths = [_width([_header(key), *(labels[key] for labels in all_labels)]) for key in in_columns]
    count = 0
    while count < len(in_columns) - 1 and sum(widths[count:]) > room:
        count += 1
    return in_columns[:count], in_columns[count:]


def _header(key: str) -> str:
    return _two_lines(_short(key) or in_words(key))


def _width(cells: list[str]) -> int:
    return 2 + max(len(line) for cell in cells for line in cell.split("\n"))


def comparison_sheet(lineup: Lineup, rows: Iterable[Row], *, full: bool = False) -> Sheet:
    rows = list(rows)
    grid = OddsGrid.of(lineup, rows)
    has_two_dimensions = lineup.matchups > 1 and lineup.variants > 1
    if has_two_dimensions and _fits(grid) and not full:
        sections = list(_grid_sections(grid))
    else:
        sections = list(_list_sections(rows, lineup.outcomes))

    warnings = [note for note in lineup.notes if note.kind == "moved"]
    if lineup.variants > 1 and all(odds == row[0] for row in grid.odds for odds in row):
        warnings.append(Message("unused", "What is varied makes no difference to these matchups."))
    return Sheet(
        grid.shared or "Exact odds",
        "",
        sections,
        _assumptions(rows),
        warnings,
        readings=readings((*lineup.thieves, *lineup.victims)),
    )


def _fits(grid: OddsGrid) -> bool:
    first_column = min(_width([*grid.matchups, "Slain or dying"]), 30)
    other_columns = sum(_width([_two_lines(name), REFUSED]) for name in grid.variants)
    return first_column + other_columns <= _WIDTH


def _assumptions(rows: list[Row]) -> list[Assumption]:
    # Each check rules again many times, so of a long table only a sample of the rows is checked.
    count = len(rows) if len(rows) <= _MAX_ROWS_CHECKED else _SAMPLE
    checked = sorted(random.Random(0).sample(range(len(rows)), count))
    assumptions = distinct_assumptions(
        each for index in checked for each in assumptions_that_matter(rows[index].blow)
    )
    if len(assumptions) > _MAX_ASSUMPTIONS:
        assumptions[_MAX_ASSUMPTIONS:] = [_MORE]
    return assumptions


def write_markdown(lineup: Lineup, rows: Iterable[Row], out: TextIO) -> None:
    headers, outcomes = headers_of(lineup), lineup.outcomes
    body = ([*row_labels(row).values(), *percent_cells(row.odds(), outcomes)] for row in rows)
    for line in table_lines([*headers, *map(in_words, outcomes)], body, len(headers)):
        out.write(f"{line}\n")
    out.writelines(["\n", *(f"- {escaped(line)}\n" for line in footnotes(lineup))])
