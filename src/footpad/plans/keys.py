"""The keys of a plan file, and the checks on them."""

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

from footpad.errors import FootpadError, bad_value, unknown
from footpad.plans.plain import try_actions
from footpad.rules.loading import checked_text
from footpad.text import listed, quoted

PlanData = dict[str, Any]  # The contents of a plan file.

ACTOR_KEYS = ("who", "thief")  # Either will do, for any action.
CREATURE_KEYS = (*ACTOR_KEYS, "victim", "people")
SHARED_KEYS = ("name", *ACTOR_KEYS, "rules", "settings")
STAGE_LISTS = ("stage", "getaway")
WHOLE_PLAN_KEYS = ("people", "deadline", "patrol", "on_death")
STAGE_KEYS = ("otherwise", "on_fail", "then", "prize")
DAMAGE_KEYS = ("damage", "damage_if_made")
TRY_KEYS = ("action", *SHARED_KEYS, "takes", "wakes", "noise", *DAMAGE_KEYS, "passes")
GROUP_KEYS = ("together", *SHARED_KEYS, "takes", "noise", *DAMAGE_KEYS, "passes")


def every_key() -> tuple[str, ...]:
    """Return the keys that a stage can have, with any action."""
    options = (field.name for kind in try_actions().values() for field in kind.fields)
    return *TRY_KEYS, *STAGE_KEYS, "together", *options


def check_keys(table: Mapping[str, Any], keys: tuple[str, ...], if_misplaced: str = "") -> None:
    """Raise if the table has any other key. `if_misplaced` is advice for one that is known."""
    for key in table:
        if key in keys:
            continue
        if key in WHOLE_PLAN_KEYS:
            advice = "Put it at the top of the file, above the first [[stage]]."
        elif key in every_key():
            advice = if_misplaced or f"This action takes {listed(keys[1:])}."
        else:
            raise unknown("key", key, keys)
        raise FootpadError(f"The key {quoted(key)} does not belong here.", remedy=advice)


def keys_of(table: Any, what: str) -> dict[str, Any]:
    """Return the keys of a stage or a try, with underscores in place of hyphens."""
    if not isinstance(table, Mapping):
        raise FootpadError(f"A {what} is an action or a table of keys, not {quoted(table)}.")
    return {str(key).replace("-", "_"): value for key, value in table.items()}


def with_changes(table: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return a try's keys with some replaced. A new `who` also replaces a `thief`."""
    kept = dict(table)
    if any(key in changes for key in ACTOR_KEYS):
        kept = {key: value for key, value in kept.items() if key not in ACTOR_KEYS}
    return kept | dict(changes)


def fallback_keys(own: Mapping[str, Any], entry: Mapping[str, Any]) -> dict[str, Any]:
    """Return all the keys of a fallback.

    One that names no action is the stage's own try again. Any other keeps only who and the rules.
    """
    if "action" in entry or "together" in entry:
        own = {key: value for key, value in own.items() if key in SHARED_KEYS}
    return with_changes(own, entry)


def text_in(table: Mapping[str, Any], key: str) -> str | None:
    return None if table.get(key) is None else checked_text(key, table[key])


def flag_in(table: Mapping[str, Any], key: str) -> bool:
    value = table.get(key, False)
    if not isinstance(value, bool):
        raise bad_value(key, value, "Give true or false, unquoted.")
    return value


def places(data: Any, keys: tuple[str, ...]) -> Iterator[tuple[Any, Any]]:
    """Yield each text under one of the keys, at any depth, as its container and its key in that."""
    if isinstance(data, list):
        for each in data:
            yield from places(each, keys)
    elif isinstance(data, MutableMapping):
        for key in keys:
            value = data.get(key)
            if isinstance(value, str):
                yield data, key
            elif isinstance(value, list):
                yield from ((value, i) for i, each in enumerate(value) if isinstance(each, str))
        yield from places(list(data.values()), keys)
