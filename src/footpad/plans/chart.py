"""A plan's picture as a file. It needs no color: the nights with the alarm up are hatched."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, Any

from footpad.output.charts import HATCHED, SOLID, chart_file
from footpad.plans import report
from footpad.plans.picture import Stream, picture
from footpad.plans.plan import Plan
from footpad.text import shorten

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ROW_INCHES, _TEXT_LEFT, _LETTERS = 0.62, 1.06, 74
_BAR = 0.16  # The height of a stage's own bar, in rows.


def chart(plan: Plan, suffix: str) -> bytes:
    return chart_file(lambda figure: _draw(figure, plan), suffix)


def _draw(figure: Figure, plan: Plan) -> None:
    from matplotlib.patches import Patch, Polygon

    start = Stream(plan.figures.start, is_alarmed=False)
    rows = picture(plan.heist, plan.figures.forecast.flows, start)[plan.figures.start :]
    figure.set_size_inches(8, 1.2 + _ROW_INCHES * len(rows))
    figure.set_layout_engine("constrained")
    axes = figure.subplots()
    axes.set(xlim=(0, 3), ylim=(len(rows), 0))
    axes.set_axis_off()
    headline = textwrap.fill(report.headline(plan.figures), _LETTERS)
    axes.set_title(f"{shorten(plan.title, _LETTERS)}\n{headline}", loc="left")
    for y, row in enumerate(rows):
        for band, depth in [*((b, 1.0) for b in row.bands), *((b, _BAR) for b in row.here)]:
            corners = [
                *((band.top + x, y) for x in (0, band.width)),
                *((band.bottom + x, y + depth) for x in (band.width, 0)),
            ]
            style: dict[str, Any] = HATCHED if band.is_alarmed else SOLID
            axes.add_patch(Polygon(corners, **style, alpha=1 if depth < 1 else 0.45, linewidth=0.3))
        title = shorten(f"{row.number}. {row.title}", _LETTERS - 8)
        detail = textwrap.fill("; ".join([row.reached, *row.exits]), _LETTERS + 10)
        axes.text(_TEXT_LEFT, y, title, va="top", fontweight="bold")
        axes.text(_TEXT_LEFT, y + 0.28, detail, va="top", fontsize=8)
    keys = [Patch(**SOLID, label="all quiet"), Patch(**HATCHED, label="the alarm is up")]
    figure.legend(handles=keys, loc="outside lower left", ncols=2, frameon=False)
