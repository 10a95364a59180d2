"""A plan from its tables, whether those came from a file, a request or a program."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from footpad.actions.action import Action
from footpad.actions.catalog import CATALOG
from footpad.actions.request import Field
from footpad.common.errors import FootpadError, bad_value, unknown, within
from footpad.common.messages import Message, OptionName
from footpad.common.text import listed, printable, quoted
from footpad.creatures.creature import Creature
from footpad.plans.plan import Plan, Stage, check_length
from footpad.reading import Saved
from footpad.reading.finding import find_creature
from footpad.rules.loading import flat_settings
from footpad.rules.ruleset import RuleSet
from footpad.storage.files import MB, parse_toml, read_bytes, toml_text

FORMAT = 1
MAX_BYTES = MB
_ACTOR = ("who", "thief")  # Either will do, for any action.
_SHARED_KEYS = ("name", *_ACTOR, "rules", "settings")


class Context(Struct, frozen=True):
    """Where a plan is read. The caller's `rules` and `settings` win over those at its top."""

    saved: Saved
    find_rules: Callable[[str | None], RuleSet]
    rules: RuleSet | None = None
    settings: Mapping[str, Any] | None = None
    allow: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        RuleSet("").changed(self.settings)  # A mistake in these is not the plan's.


def plan_tables(path: Path) -> dict[str, Any]:
    return parse_toml(toml_text(read_bytes(path, MAX_BYTES), str(path)), str(path), FORMAT)


def read_plan(top: Mapping[str, Any], context: Context) -> Plan:
    _check_keys(top, ("format", *_SHARED_KEYS, "stage"), "Put it in a [[stage]].")
    tables = top.get("stage", [])
    if not isinstance(tables, list):
        raise FootpadError("Start each stage with a line of its own, [[stage]].")
    check_length(tables)
    reader = _Reader(top, context)
    stages = []
    for number, table in enumerate(tables, 1):
        with within(f"stage {number}", is_in_file=True):
            stages.append(reader.stage(table))
    is_unused = context.allow and not any(stage.action.waived for stage in stages)
    note = Message("unused", OptionName("allow"), " has no effect: no stage has that refusal.")
    notes = (note,) if is_unused else ()
    return Plan(stages, reader.who, printable(_text(top, "name") or ""), notes)


class _Reader:
    def __init__(self, top: Mapping[str, Any], context: Context) -> None:
        self._context = context
        self.who = self._actor(top)
        self._rules = context.rules or self._named_rules(top)
        self._settings = _settings(top) | dict(context.settings or {})
        with within("settings"):
            self._usual = self._rules.changed(self._settings)

    def stage(self, table: Any) -> Stage:
        if isinstance(table, Action):
            return Stage(self._waiving(table))
        if not isinstance(table, Mapping):
            raise FootpadError(f"A stage is an action or a table of keys, not {quoted(table)}.")
        table = {str(key).replace("-", "_"): value for key, value in table.items()}
        kind = _kind(table)
        actor, *fields = kind.fields
        _check_keys(table, ("action", *_SHARED_KEYS, *(field.name for field in fields)))
        values = {actor.name: self._actor(table) or self.who}
        if not values[actor.name]:
            raise FootpadError(
                "who is missing.", remedy='Put a line such as who = "T5" at the top.'
            )
        for field in fields:
            if field.name in table:
                values[field.name] = self._value(field, table[field.name])
            elif field.is_argument:
                raise FootpadError(f"{field.name} is missing, and {kind.name} needs it.")
        action = self._waiving(kind.of(values, self._stage_rules(table), self._context.saved))
        action.answer()
        return Stage(action, printable(_text(table, "name") or ""))

    def _waiving(self, action: Action[Any]) -> Action[Any]:
        codes = self._context.allow & {reason.code for reason in action.reasons}
        return action.but(allow=action.request.allow | codes) if codes else action

    def _value(self, field: Field, value: Any) -> Any:
        if field.option.form == "flag" and not isinstance(value, bool):
            raise bad_value(field.name, value, "Give true or false, unquoted.")
        with within(field.name):
            return (
                find_creature(value, self._context.saved)
                if field.option.form == "creature"
                else value
            )

    def _actor(self, table: Mapping[str, Any]) -> Creature | None:
        keys = [key for key in _ACTOR if key in table]
        if len(keys) > 1:
            raise FootpadError("who and thief are the same thing.", remedy="Give one of them.")
        if not keys:
            return None
        with within(keys[0]):
            return find_creature(table[keys[0]], self._context.saved)

    def _named_rules(self, table: Mapping[str, Any]) -> RuleSet:
        name = _text(table, "rules")
        with within("rules"):
            return self._context.find_rules(name)

    def _stage_rules(self, table: Mapping[str, Any]) -> RuleSet:
        if "rules" not in table and "settings" not in table:
            return self._usual
        rules = self._named_rules(table) if "rules" in table else self._rules
        settings = self._settings | _settings(table)
        with within("settings"):
            return rules.changed(settings)


def _kind(table: Mapping[str, Any]) -> type[Action[Any]]:
    actions = {name: kind for name, kind in CATALOG.items() if issubclass(kind, Action)}
    choose = f"Choose {listed(actions, 'or')}."
    if "action" not in table:
        _check_keys(table, ("action", *_SHARED_KEYS, *_every_keyword()))
        raise FootpadError("action is missing.", remedy=choose, field="action")
    name = (_text(table, "action") or "").strip().lower()
    if name in actions:
        return actions[name]
    with within("action"):
        if name in CATALOG:
            raise FootpadError(f"{name} takes no dice.", remedy=choose, field="action", value=name)
        raise unknown(
            "action", name, actions, f"{choose} A thief skill is a check, with a skill key."
        )


def _every_keyword() -> list[str]:
    return [field.name for kind in CATALOG.values() for field in kind.fields]


def _check_keys(table: Mapping[str, Any], keys: tuple[str, ...], misplaced: str = "") -> None:
    for key in table:
        if key in keys:
            continue
        if key in ("action", *_every_keyword()):  # Spelled right, so no near word will help.
            advice = misplaced or f"This action takes {listed(keys[1:])}."
            raise FootpadError(f"The key {quoted(key)} does not belong here.", remedy=advice)
        raise unknown("key", key, keys)


def _text(table: Mapping[str, Any], key: str) -> str | None:
    value = table.get(key)
    if value is not None and not isinstance(value, str):
        raise bad_value(key, value, "Give text in quotes.")
    return value


def _settings(table: Mapping[str, Any]) -> dict[str, Any]:
    settings = table.get("settings", {})
    if not isinstance(settings, dict):
        raise bad_value("settings", settings, 'Give a table, such as { "damage.death_at" = -10 }.')
    return dict(flat_settings(settings))
