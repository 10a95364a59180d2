"""A comparison as a chart to post. It needs no color: death is hatched or dashed."""

import textwrap
from fractions import Fraction
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any

from footpad.actions.mugging import death
from footpad.errors import FootpadError
from footpad.measures import percent
from footpad.output.charts import BLUE, HATCHED, INK, RED, chart_file, check_chart_file
from footpad.text import shorten
from footpad.workshop.comparing import Comparison
from footpad.workshop.curves import Curves, curves_of, varied_number
from footpad.workshop.footnotes import footnotes
from footpad.workshop.report import REFUSED, OddsGrid

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_PANELS, MAX_BARS, MAX_POINTS = 12, 30, 200
_MARKS = "os^DvP*X"  # One for each line.
_LETTERS_AN_INCH = 17
_ACROSS = 3


def _curve_key(comparison: Comparison) -> str | None:
    """Return the setting for the horizontal axis, unless there would be too many lines."""
    key = varied_number(comparison)
    if not key or comparison.matchups > MAX_PANELS:
        return None
    points = len(comparison.varied[key])
    return key if points <= MAX_POINTS and comparison.variants <= points * len(_MARKS) else None


def check_chart(comparison: Comparison, path: Path) -> None:
    """Refuse, before any work is done, a chart that cannot be drawn."""
    check_chart_file(path)
    fewer, more = sorted((comparison.matchups, comparison.variants))
    if (fewer > MAX_PANELS or more > MAX_BARS) and not _curve_key(comparison):
        raise FootpadError(
            f"{comparison.matchups:,} matchups by {comparison.variants:,} rules is past a chart's "
            f"limit of {MAX_PANELS} by {MAX_BARS}.",
            remedy="Compare fewer, or use --csv.",
        )


def chart(comparison: Comparison, suffix: str) -> bytes:
    def draw(figure: "Figure") -> None:
        if key := _curve_key(comparison):
            keys = _draw_curves(figure, curves_of(comparison, key))
        else:
            keys = _draw_bars(figure, OddsGrid.of(comparison, list(comparison)))
        _add_below(figure, keys, footnotes(comparison))

    return chart_file(draw, suffix)


def _add_below(figure: "Figure", keys: list["Artist"], notes: list[str]) -> None:
    """Make the figure taller, by the legend and the notes."""
    width, height = figure.get_size_inches()
    letters = int(width * _LETTERS_AN_INCH)
    lines = [
        line for note in notes for line in textwrap.wrap(note, letters, subsequent_indent="    ")
    ]
    for_notes, for_keys = 0.13 * len(lines) + 0.15, 0.22 * ceil(len(keys) / 3) + 0.15
    whole = height + for_notes + for_keys
    figure.set_size_inches(width, whole)
    figure.set_layout_engine("constrained", rect=(0, 1 - height / whole, 1, height / whole))
    place = (0.5, for_notes / whole)
    figure.legend(handles=keys, loc="lower center", bbox_to_anchor=place, ncols=3, frameon=False)
    figure.text(0.015, place[1], "\n".join(lines), va="top", fontsize=7.5, color=INK)


def _panels(figure: "Figure", count: int, height: float, shared: str) -> list["Axes"]:
    across = 2 if count == 4 else min(count, _ACROSS)
    down = ceil(count / across)
    figure.set_size_inches(max(2 + 2.7 * across, 6.5), 0.8 + down * height)
    title = textwrap.fill(f"What one blow does. {shorten(shared, 150)}", 24 * across + 30)
    figure.suptitle(title, fontsize=12, fontweight="bold", color=INK)
    every = list(figure.subplots(down, across, sharey=True, squeeze=False).flat)
    for axes in every[count:]:
        axes.set_visible(False)
    return every[:count]


def _title(axes: "Axes", title: str) -> None:
    text = textwrap.fill(shorten(title, 80), 32)
    axes.set_title(text, fontsize=10, fontweight="bold", loc="left", color=INK)


def _draw_curves(figure: "Figure", curves: Curves) -> list["Artist"]:
    from matplotlib.lines import Line2D
    from matplotlib.ticker import MaxNLocator

    labels = dict.fromkeys(each.label for lines in curves.panels.values() for each in lines)
    styles: dict[str, Any] = {
        label: {"color": f"C{index % 10}", "marker": _MARKS[index % len(_MARKS)], "markersize": 3.5}
        for index, label in enumerate(labels)
    }
    panels = _panels(figure, len(curves.panels), 2.4, curves.shared)
    for axes, (title, lines) in zip(panels, curves.panels.items(), strict=True):
        for each in lines:
            axes.plot(curves.values, each.knocked_out, **styles[each.label])  # type: ignore[arg-type]
            if any(each.slain_or_dying):
                dashed = styles[each.label] | {"linestyle": "--", "markerfacecolor": "white"}
                axes.plot(curves.values, each.slain_or_dying, **dashed)  # type: ignore[arg-type]
        refused = [each.label for each in lines if None in each.knocked_out]
        _title(axes, f"{title} (no line: {REFUSED})" if refused else title)
        axes.set(xlabel=curves.axis, ylim=(-3, 103))
        axes.set_yticks(range(0, 101, 25), [f"{share}%" for share in range(0, 101, 25)])
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.grid(color="#e3e3e3")
        axes.spines[["top", "right"]].set_visible(False)
    return [
        *(Line2D([], [], label=shorten(label, 35), **style) for label, style in styles.items()),
        Line2D([], [], color=INK, label="knocked out"),
        Line2D([], [], color=INK, linestyle="--", label="slain or dying"),
    ]


def _draw_bars(figure: "Figure", grid: OddsGrid) -> list["Artist"]:
    from matplotlib.patches import Patch

    titles, bars = grid.variants, grid.matchups
    cells = [list(column) for column in zip(*grid.odds, strict=True)]
    if len(bars) == 1 or len(titles) > MAX_PANELS:
        titles, bars, cells = bars, titles, grid.odds
    panels = _panels(figure, len(titles), 0.55 + 0.36 * len(bars), grid.shared)
    for axes, title, odds in zip(panels, titles, cells, strict=True):
        _panel(axes, title, bars, odds)
    return [Patch(facecolor=BLUE, label="knocked out"), Patch(label="slain or dying", **HATCHED)]


def _bar(axes: "Axes", y: float, chance: Fraction, ink: str, **look: Any) -> None:
    axes.barh(y, float(chance) * 100, 0.36, **look)
    axes.text(float(chance) * 100 + 1.5, y, percent(chance), va="center", fontsize=8, color=ink)


def _panel(axes: "Axes", title: str, names: list[str], cells: list[dict[str, Fraction]]) -> None:
    for y, odds in enumerate(cells):
        if not odds:
            axes.text(1, y, REFUSED, va="center", style="italic", color=INK)
            continue
        out, dead = odds.get("knocked_out", Fraction()), death(odds)
        _bar(axes, y - 0.19 if dead else y, out, INK, color=BLUE)
        if dead:
            _bar(axes, y + 0.21, dead, RED, **HATCHED)
    _title(axes, title)
    axes.set_yticks(range(len(names)), [textwrap.fill(shorten(name, 60), 32) for name in names])
    axes.set_xticks([0, 50, 100], ["0%", "50%", "100%"])
    axes.set(xlim=(0, 118), ylim=(len(names) - 0.45, -0.55), axisbelow=True)
    axes.grid(axis="x", color="#e3e3e3")
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
