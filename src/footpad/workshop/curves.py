"""A comparison in which a number is varied, as lines to draw."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct

from footpad.actions.mugging import death
from footpad.text import in_words
from footpad.workshop.comparing import Comparison
from footpad.workshop.report import joined, row_labels, what_differs
from footpad.workshop.varying import CREATURE_KEYS

Percents = list[float | None]  # None where the blow is refused.


class Curve(Struct, frozen=True):
    label: str
    knocked_out: Percents
    slain_or_dying: Percents


class Curves(Struct, frozen=True):
    """A panel for each matchup, with a curve for each rule, over the `values` along its `axis`."""

    shared: str
    axis: str
    values: list[float]
    panels: dict[str, list[Curve]]


def varied_number(comparison: Comparison) -> str | None:
    """The varied key with the most values, among those that are all numbers."""
    numbers = {
        key: len(values)
        for key, values in comparison.varied.items()
        if len(values) > 1 and all(type(value) in (int, float) for value in values)
    }
    return max(numbers, key=numbers.__getitem__, default=None)


def _percents(odds: list[dict[str, Fraction]]) -> tuple[Percents, Percents]:
    return (
        [float(each.get("knocked_out", 0)) * 100 if each else None for each in odds],
        [float(death(each)) * 100 if each else None for each in odds],
    )


def _panel_and_line_keys(
    comparison: Comparison, differing: list[str], axis: str
) -> tuple[list[str], list[str]]:
    """Return the labels that tell the panels apart, and those that tell a panel's lines apart."""
    of_panels: list[str] = [key for key in ("thief", "victim") if key in differing] or ["victim"]
    of_lines = [key for key in differing if key not in ("thief", "victim", "weapon", axis)]
    of_lines = of_lines or ["rules"]
    if len(comparison.weapons) > 1:
        of_panels.append("weapon")
    elif "weapon" in differing:  # The thief chooses a different weapon under some rule.
        of_lines.append("weapon")
    return of_panels, of_lines


def curves_of(comparison: Comparison, key: str) -> Curves:
    rows, values = list(comparison), sorted(comparison.varied[key])
    labels = [row_labels(row) for row in rows]
    differing, shared = what_differs(labels)
    of_panels, of_lines = _panel_and_line_keys(comparison, differing, key)
    points: dict[str, dict[str, dict[object, dict[str, Fraction]]]] = defaultdict(dict)
    for row, label in zip(rows, labels, strict=True):
        line = joined([label], of_lines)
        points[joined([label], of_panels)].setdefault(line, {})[row.settings.get(key)] = row.odds()
    panels = {
        title: [
            # A backstab that does not read the setting has one row, and is drawn as a flat line.
            Curve(line, *_percents([odds.get(value, odds.get(None, {})) for value in values]))
            for line, odds in lines.items()
        ]
        for title, lines in points.items()
    }
    return Curves(shared, CREATURE_KEYS.get(key) or in_words(key), values, panels)
