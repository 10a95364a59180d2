"""The cast as CSV that a spreadsheet opens without harm, and that imports back unchanged."""

import csv
import io
import os
from collections.abc import Iterable
from pathlib import Path

from footpad.cast.importing import Import
from footpad.cast.rows import EXPORT_HEADERS, exported_row
from footpad.cast.store import MAX_BYTES
from footpad.common.errors import FootpadError
from footpad.creatures.creature import Creature
from footpad.storage.files import imported_text, read_bytes


def export_csv(creatures: Iterable[Creature]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(EXPORT_HEADERS)
    writer.writerows(map(exported_row, creatures))
    return out.getvalue().encode("utf-8-sig")


def holds_more_than_an_export(path: Path) -> bool:
    """Whether to replace this file would lose what no export wrote: a column, a note, or all."""
    if not os.path.exists(path):  # noqa: PTH110 (Path's raises on a name that is too long)
        return False
    try:
        data = read_bytes(path, MAX_BYTES)
        header, _, rows = imported_text(data, path.name)[0].partition("\n")
        if not rows.strip():
            return header not in ("", ",".join(EXPORT_HEADERS))
        if header != ",".join(EXPORT_HEADERS):
            return True
        found = Import()
        found.read(data, path.name)
    except FootpadError:
        return True
    return bool(found.problems or found.warnings)
