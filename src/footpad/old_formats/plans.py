"""The plan in an older night. Its dice were thrown under defaults that have since changed."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from footpad.plans.keys import CREATURE_KEYS, PlanData, places
from footpad.reading.finding import find_creature
from footpad.rules.loading import flat_settings

_ARMORS_THAT_HAD_NO_HELMET = ("plate mail", "bronze plate mail")


def as_it_was_played(data: PlanData) -> PlanData:
    """Return the plan with the old defaults stated, so that its dice give the same results."""
    data = deepcopy(data)
    rule_texts = [table[key] for table, key in places(data, ("rules",))]
    if not any('failure = "surprise"' in text for text in rule_texts):
        settings = dict(flat_settings(data.get("settings", {})))
        data["settings"] = {"sneak.failure": "heard"} | settings

    for stage in [*data.get("stage", []), *data.get("getaway", [])]:
        for attempt in [stage, *stage.get("otherwise", [])]:
            _state_the_old_defaults(attempt)

    for container, key in places(data, CREATURE_KEYS):
        container[key] += "".join(f"; {piece}" for piece in _old_assumptions(container[key]))
    return data


def _state_the_old_defaults(attempt: dict[str, Any]) -> None:
    if attempt.get("action") == "fall":
        attempt.setdefault("passes", "all")
    for part in [attempt, *attempt.get("together", [])]:
        if part.get("action") == "save":
            part.setdefault("takes", attempt.get("takes", 1))
        if part.get("action") == "backstab" and part.get("helpless"):
            part.setdefault("in_melee", True)


def _old_assumptions(text: str) -> Iterator[str]:
    who = find_creature(text, is_stored=True)
    if who.has_thief_skills and who.stated.armor is None and who.stated.ac is None:
        yield "no armor"
    if who.stated.armor in _ARMORS_THAT_HAD_NO_HELMET and who.stated.helmet is None:
        yield "no helmet"
