"""What every chart file shares: its formats, its styles, and the optional library that draws it."""

import io
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from footpad.errors import FootpadError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INK, BLUE, RED = "#22272e", "#2f6690", "#a4372a"
SOLID: dict[str, Any] = {"facecolor": BLUE, "edgecolor": BLUE}
HATCHED: dict[str, Any] = {"facecolor": "white", "edgecolor": RED, "hatch": "/////"}
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "footpad",
    "font.size": 9,
}


def check_chart_file(path: Path) -> None:
    """Refuse, before any work is done, a chart file that cannot be made."""
    if path.suffix.lower() not in (".svg", ".png"):
        advice = "End its name with .svg or .png."
        raise FootpadError(f"A chart cannot be {path.name}.", remedy=advice)
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        advice = 'In Footpad\'s folder, run: pip install ".[charts]"'
        raise FootpadError("Charts need the charts extra.", remedy=advice) from None


def chart_file(draw: "Callable[[Figure], None]", suffix: str) -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")  # A name may use letters that the font lacks.
        figure = Figure(facecolor="white")
        draw(figure)
        out = io.BytesIO()
        kind = suffix.lower().lstrip(".")
        undated = {"Date": None} if kind == "svg" else None
        figure.savefig(out, format=kind, dpi=150, metadata=undated)
    return out.getvalue()
