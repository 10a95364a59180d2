"""Opening a bookmark that an earlier release made."""

from functools import partial
from typing import Any

from footpad.campaign.cast import Cast
from footpad.creatures.changes import Recalculate, changed
from footpad.creatures.lines import read_line
from footpad.errors import FootpadError
from footpad.old_formats.addresses import upgraded_address
from footpad.reading.finding import find_creature
from footpad.web import bodies
from footpad.web.page.lines import line_for
from footpad.web.page.plan_drafts import as_a_draft
from footpad.web.setup import Setup


class Address(bodies.Body, kw_only=True):
    keys: dict[str, str]


def upgrade(setup: Setup, body: Address) -> dict[str, Any]:
    """Return the page's state for an address of any earlier version."""
    state = upgraded_address(body.keys, partial(_with_changes, Cast(setup.cast)))
    if "plan" in state:
        state["plan"]["data"] = as_a_draft(state["plan"]["data"])
    return state


def _with_changes(cast: Cast, text: str, changes: str) -> str:
    """Return one text for a creature with changes, in the user's own words if possible."""
    if not changes:
        return text
    joined = f"{text.strip()}; {changes}"
    stated = read_line(changes)
    if stated is None:
        return joined
    try:
        who = changed(find_creature(text, cast, is_stored=True), stated, Recalculate.ALWAYS)
        return line_for(who, joined, cast)
    except FootpadError:
        return joined
