"""A plan as the page edits it, and as a file has it."""

import re
from typing import Any

from footpad.campaign.cast import Cast
from footpad.plans.keys import CREATURE_KEYS, PlanData
from footpad.plans.plan import Plan
from footpad.plans.reading import read_plan
from footpad.plans.reading_tries import Context
from footpad.rules.ruleset import titled
from footpad.web import bodies
from footpad.web.setup import Setup

_TEXT_KEYS = (*CREATURE_KEYS, "name", "rules", "chance", "noise")


class PlanDraft(bodies.Body, kw_only=True):
    """A whole plan being edited, and the saved plan and `version` that it was `opened` from.

    Drafts with the same `id` are edits of one plan.
    """

    tables: PlanData
    opened: str = ""
    version: str = ""
    id: str = ""


def as_in_a_file(value: Any, key: str = "") -> Any:
    """Tidy a plan's data. For example, a whole number that was typed in a box becomes a number."""
    if key == "settings":
        return value
    if isinstance(value, dict):
        return {name: as_in_a_file(each, name) for name, each in _with_usual_keys(value).items()}
    if isinstance(value, list):
        return [as_in_a_file(each, key) for each in value]
    is_digits = isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,9}", value)
    return int(value) if is_digits and key not in _TEXT_KEYS else value


def _with_usual_keys(table: dict[str, Any]) -> dict[str, Any]:
    """Return a table in the one spelling that the page edits."""
    keys = {name.replace("-", "_"): each for name, each in table.items() if each is not None}
    if "thief" in keys and "who" not in keys:
        keys = {"who" if name == "thief" else name: each for name, each in keys.items()}
    if isinstance(keys.get("otherwise"), dict):
        keys["otherwise"] = [keys["otherwise"]]
    return keys


def read_draft(setup: Setup, data: PlanData) -> Plan:
    cast = Cast(setup.cast)
    context = Context(
        cast, lambda name: titled(setup.rules(name)), pause=setup.pause, switches=cast.switches
    )
    return read_plan(as_in_a_file(data), context)
