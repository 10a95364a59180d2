"""A comparison as a chart to post. Bars are labelled and death is hatched: it needs no color."""

import io
import textwrap
import warnings
from fractions import Fraction
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from footpad.actions.mugging import death
from footpad.errors import FootpadError
from footpad.measures import percent
from footpad.reports.comparisons import REFUSED, Grid
from footpad.text import shorten
from footpad.workshop.comparing import Comparison

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_PANELS, MOST_BARS = 12, 30
_ACROSS = 3
_INK, _OUT, _DEAD = "#22272e", "#2f6690", "#a4372a"
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "footpad",
    "font.size": 9,
}


def check_chart(comparison: Comparison, path: Path) -> None:
    """Refuse, before any work is done, a chart that cannot be drawn."""
    if path.suffix.lower() not in (".svg", ".png"):
        raise FootpadError(f"A chart cannot be {path.name}. End its name with .svg or .png.")
    fewer, more = sorted((comparison.matchups, comparison.variants))
    if fewer > MOST_PANELS or more > MOST_BARS:
        raise FootpadError(
            f"{comparison.matchups:,} matchups by {comparison.variants:,} rules is past a chart's "
            f"limit of {MOST_PANELS} by {MOST_BARS}. Compare fewer, or use --csv."
        )
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise FootpadError(
            'Charts need the charts extra. In Footpad\'s folder, run: pip install ".[charts]"'
        ) from None


def chart(grid: Grid, suffix: str) -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.patches import Patch

    panels, bars, cells = (
        grid.variants,
        grid.matchups,
        [list(c) for c in zip(*grid.odds, strict=True)],
    )
    if len(bars) == 1 or len(panels) > MOST_PANELS:
        panels, bars, cells = bars, panels, grid.odds
    across = 2 if len(panels) == 4 else min(len(panels), _ACROSS)
    down = ceil(len(panels) / across)
    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")  # A name may use letters that the font lacks.
        size = (max(2 + 2.7 * across, 6.5), 1.1 + down * (0.55 + 0.36 * len(bars)))
        figure = Figure(size, layout="constrained", facecolor="white")
        grid_axes = figure.subplots(down, across, sharey=True, squeeze=False).flat
        for index, axes in enumerate(grid_axes):
            if index < len(panels):
                _panel(axes, panels[index], bars, cells[index])
            else:
                axes.set_visible(False)
        title = textwrap.fill(f"What one blow does. {shorten(grid.shared, 150)}", 24 * across + 30)
        figure.suptitle(title, fontsize=12, fontweight="bold", color=_INK)
        keys = [
            Patch(facecolor=_OUT, label="knocked out"),
            Patch(facecolor="white", edgecolor=_DEAD, hatch="/////", label="slain or dying"),
        ]
        figure.legend(handles=keys, loc="outside lower center", ncols=2, frameon=False)
        out = io.BytesIO()
        kind = suffix.lower().lstrip(".")
        figure.savefig(
            out, format=kind, dpi=150, metadata={"Date": None} if kind == "svg" else None
        )
    return out.getvalue()


def _panel(axes: "Axes", title: str, names: list[str], cells: list[dict[str, Fraction]]) -> None:
    for y, odds in enumerate(cells):
        if not odds:
            axes.text(1, y, REFUSED, va="center", style="italic", color=_INK)
            continue
        out, dead = odds.get("knocked_out", Fraction()), death(odds)
        top = y - 0.19 if dead else y
        axes.barh(top, float(out) * 100, 0.36, color=_OUT)
        axes.text(float(out) * 100 + 1.5, top, percent(out), va="center", fontsize=8, color=_INK)
        if dead:
            axes.barh(
                y + 0.21, float(dead) * 100, 0.36, color="white", edgecolor=_DEAD, hatch="/////"
            )
            axes.text(
                float(dead) * 100 + 1.5,
                y + 0.23,
                percent(dead),
                va="center",
                fontsize=8,
                color=_DEAD,
            )
    axes.set_title(
        textwrap.fill(shorten(title, 80), 32),
        fontsize=10,
        fontweight="bold",
        loc="left",
        color=_INK,
    )
    axes.set_yticks(range(len(names)), [textwrap.fill(shorten(name, 60), 32) for name in names])
    axes.set_xticks([0, 50, 100], ["0%", "50%", "100%"])
    axes.set(xlim=(0, 118), ylim=(len(names) - 0.45, -0.55), axisbelow=True)
    axes.grid(axis="x", color="#e3e3e3")
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
