"""One reader for typed stat lines and pasted stat blocks.

Text is cleaned and cut into `tokens`; `scan` walks them, looking words up in `labels` and handing
what follows to `values`; `settle` chooses among the facts found. Typed text is read strictly, and a
later piece replaces an earlier one. Pasted text is read warily: what is unclear is left out.
"""

from msgspec import Struct

from footpad.creatures.reader.heading import heading_facts, leading_name, split_name
from footpad.creatures.reader.scan import scan
from footpad.creatures.reader.settle import settle
from footpad.creatures.reader.tokens import clean
from footpad.creatures.stated import Stated
from footpad.files import KB, too_large

MOST_CHARACTERS = 64 * KB


class Reading(Struct, frozen=True):
    """`unknown_name` is the opening of a typed line, when it was not understood."""

    stated: Stated
    warnings: tuple[str, ...]
    unknown_name: str


def read(text: str) -> Reading:
    if len(text) > MOST_CHARACTERS:
        raise too_large("The stat block", MOST_CHARACTERS)
    heading, body = split_name(text)
    found = scan(clean(body))
    name, unknown_name = None, ""
    if heading:
        name, facts = heading_facts(heading, quoted=text.lstrip().startswith('"'))
        found.facts += facts
    elif found.pasted:
        name = leading_name(found)
    if found.unread and not found.pasted:
        unknown_name = found.take_unknown_opening(named=bool(heading))
    stated, warnings = settle(found, name)
    return Reading(stated, warnings, unknown_name)
