"""The cast as CSV that a spreadsheet opens without harm, and that imports back unchanged."""

import csv
import io

from footpad.cast.rows import EXPORT_HEADERS, exported_row
from footpad.cast.store import Cast
from footpad.common.messages import Message
from footpad.creatures.creature import Creature


def export_csv(cast: Cast) -> tuple[bytes, list[Message]]:
    """The file, and an error for each entry that is left out of it."""
    found = cast.creatures().values()
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(EXPORT_HEADERS)
    writer.writerows(exported_row(who) for who in found if isinstance(who, Creature))
    return out.getvalue().encode("utf-8-sig"), [each for each in found if isinstance(each, Message)]
