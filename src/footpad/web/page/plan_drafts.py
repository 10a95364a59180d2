"""A plan as the page edits it, and as a file has it."""

import re
from typing import Any

from footpad.campaign.cast import Cast
from footpad.night.events import new_id
from footpad.plans.keys import CREATURE_KEYS, STAGE_LISTS, PlanData
from footpad.plans.plan import Plan
from footpad.plans.reading import jump_target, read_plan
from footpad.plans.reading_tries import Context
from footpad.rules.ruleset import titled
from footpad.text import normalize
from footpad.web import bodies
from footpad.web.setup import Setup

_TEXT_KEYS = (*CREATURE_KEYS, "name", "rules", "chance", "noise")


class PlanDraft(bodies.Body, kw_only=True):
    """A whole plan being edited, and the saved plan and `version` that it was `opened` from.

    Its data is that of a plan file, except that each stage also has an `id`.
    """

    data: PlanData
    opened: str = ""
    version: str = ""


def _stages_in(data: PlanData) -> list[dict[str, Any]]:
    lists = [data[key] for key in STAGE_LISTS if isinstance(data.get(key), list)]
    return [stage for stages in lists for stage in stages if isinstance(stage, dict)]


def stage_ids(data: PlanData) -> list[str]:
    """Return the id of each stage of a draft. One that has none of its own gets a new one."""
    ids: list[str] = []
    for stage in _stages_in(data):
        has_its_own = isinstance(stage.get("id"), str) and stage["id"] not in ("", *ids)
        ids.append(stage["id"] if has_its_own else new_id())
    return ids


def as_a_draft(data: PlanData, ids: list[str] | None = None) -> PlanData:
    """Return a plan's data with an id for each stage, and each jump spelled as its stage is."""
    ids = ids or stage_ids(data)
    data = dict(as_in_a_file(data))
    stages = _stages_in(data)
    names = {normalize(str(stage["name"])): stage["name"] for stage in stages if "name" in stage}
    for stage, stage_id in zip(stages, ids, strict=False):
        stage["id"] = stage_id
        for key in ("on_fail", "then"):
            target = jump_target(stage.get(key))
            if target and normalize(target) in names:
                stage[key] = f"go to {names[normalize(target)]}"
    return data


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
    keys.pop("id", None)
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
