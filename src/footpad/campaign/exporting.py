"""The cast as CSV that a spreadsheet opens without harm, and that imports back unchanged."""

import csv
import io
import re
from contextlib import suppress

from footpad.campaign.cast import Cast
from footpad.creatures.bestiary import traits
from footpad.creatures.creature import Creature
from footpad.creatures.lines import pieces, read_line
from footpad.creatures.stated import FIELDS, Stated
from footpad.errors import FootpadError
from footpad.messages import Message
from footpad.reading.rows import row_creature
from footpad.reading.rows.records import Record
from footpad.reading.typed.titles import title_claims
from footpad.text import as_cell

_EXPORTED = {key: field for key, field in FIELDS.items() if field.column}
_LABELS = {field.column: field.label for field in _EXPORTED.values()}
_NUMBER = re.compile(r"-?\d+")
EXPORT_HEADERS = ["Name", *_LABELS, "Other"]


def exported_row(who: Creature) -> list[str]:
    written, cells = pieces(who.stated), []
    for key, field in _EXPORTED.items():
        piece = written.pop(key, "")
        # Only a plain number is written without its label. A spreadsheet would turn 1-1 into a
        # date.
        value = piece.removeprefix(f"{field.label} ")
        cells.append(value if _NUMBER.fullmatch(value) else piece)
    return [as_cell(who.name), *cells, "; ".join(written.values())]


def exported_creature(record: Record) -> Creature | None:
    """Return the creature if the row is exactly as an export would write it, or else None."""
    if [column.header for column in record.header.values()] != EXPORT_HEADERS:
        return None
    written = (
        f"{_LABELS.get(column.header)} {cell}" if _NUMBER.fullmatch(str(cell)) else str(cell)
        for column, cell in record.cells
    )
    stated = read_line("; ".join(written))
    return Creature(stated, _name_notes(record, stated)) if stated else None


def _name_notes(record: Record, stated: Stated) -> tuple[Message, ...]:
    """Warn if the name suggests a kind or race, which an export's row does not take from it."""
    if stated.kind or stated.race or not title_claims(record.own_name()):
        return ()
    with suppress(FootpadError):
        usual = row_creature(record).stated
        if word := usual.race or ("person" not in traits(usual.kind) and usual.kind):
            warning = (
                f'In an export a name is only a name. If it is meant, add "{word}" under Other.'
            )
            return (Message("reading", warning),)
    return ()


def export_csv(cast: Cast) -> tuple[bytes, list[Message]]:
    """Return the CSV file, and an error for each entry that had to be left out."""
    found = cast.creatures().values()
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(EXPORT_HEADERS)
    writer.writerows(exported_row(who) for who in found if isinstance(who, Creature))
    return out.getvalue().encode("utf-8-sig"), [each for each in found if isinstance(each, Message)]
