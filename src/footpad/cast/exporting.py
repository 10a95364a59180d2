"""The cast as CSV that a spreadsheet opens without harm, and that imports back unchanged."""

import csv
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path

from footpad.cast.importing import Import
from footpad.cast.store import MOST_BYTES
from footpad.creatures.creature import Creature
from footpad.creatures.lines import pieces
from footpad.errors import FootpadError
from footpad.files import read_bytes, unicode_text
from footpad.reading.rows.columns import EXPORT_HEADERS, EXPORTED
from footpad.text import as_cell


def export_csv(creatures: Iterable[Creature]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(EXPORT_HEADERS)
    for who in creatures:
        parts = pieces(who.stated)
        cells = [parts.pop(field, "") for field in EXPORTED]
        # Only a plain number loses its label: a bare 1-1 or 18/00 would be made a date.
        cells = [re.sub(r"^(?:HD|hp|AC|THAC0|Str|Dex|Con) (-?\d+)$", r"\1", cell) for cell in cells]
        writer.writerow([as_cell(who.name), *cells, "; ".join(parts.values())])
    return out.getvalue().encode("utf-8-sig")


def holds_more_than_an_export(path: Path) -> bool:
    """Whether to replace this file would lose what no export wrote: a column, a note, or all."""
    if not os.path.exists(path):  # noqa: PTH110 (Path's raises on a name that is too long)
        return False
    try:
        data = read_bytes(path, MOST_BYTES)
        header, _, rows = (unicode_text(data) or "not text").partition("\n")
        if not rows.strip():
            return header not in ("", ",".join(EXPORT_HEADERS))
        if header != ",".join(EXPORT_HEADERS):
            return True
        found = Import()
        found.read(data, path.name)
    except FootpadError:
        return True
    return bool(found.problems or found.warnings)
