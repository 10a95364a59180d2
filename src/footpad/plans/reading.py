"""A plan from its tables, whether those came from a file, a request or a program."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, get_args

from msgspec import Struct

from footpad.actions.action import Action
from footpad.actions.catalog import CATALOG
from footpad.actions.mugging import Mugging
from footpad.actions.request import Field
from footpad.creatures.creature import Creature
from footpad.dice.notation import Dice, parse_dice
from footpad.errors import FootpadError, bad_value, check_count, error_context, one_of, unknown
from footpad.files import MB, parse_toml, read_bytes, toml_text
from footpad.messages import Message, OptionName
from footpad.plans.chances import check_size
from footpad.plans.plan import Plan
from footpad.plans.stages import OnFail, Stage, Try
from footpad.reading import SavedCreatures
from footpad.reading.finding import find_creature
from footpad.rules.loading import checked_text, flat_settings, read_rules, shipped_only
from footpad.rules.ruleset import RuleSet
from footpad.text import listed, printable, quoted

FORMAT = 1
MAX_BYTES = MB
ACTOR_KEYS = ("who", "thief")  # Either will do, for any action.
_SHARED_KEYS = ("name", *ACTOR_KEYS, "rules", "settings")
_TRY_KEYS = ("action", *_SHARED_KEYS, "takes", "wakes")
_STAGE_KEYS = ("otherwise", "on_fail")
MAX_STAGES, MAX_TRIES, MAX_ROUNDS = 200, 10, 1000


class Context(Struct, frozen=True):
    """Where a plan is read. The caller's `rules` and `settings` win over those at its top."""

    saved: SavedCreatures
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
    if not (tables and isinstance(tables, list)):
        advice = "Start each with a line of its own, [[stage]]."
        raise FootpadError("The plan has no stage.", remedy=advice)
    check_count(len(tables), "stages", MAX_STAGES, "Split the plan.", "a plan's")
    reader = _Reader(top, context)
    stages = []
    for number, table in enumerate(tables, 1):
        with error_context(f"stage {number}", is_in_file=True):
            stages.append(reader.stage(table))
    check_size(stages)
    is_unused = context.allow and not any(t.action.waived for s in stages for t in s.tries)
    note = Message("unused", OptionName("allow"), " has no effect: no stage has that refusal.")
    notes = (note,) if is_unused else ()
    return Plan(stages, reader.who, printable(_text(top, "name") or ""), notes)


class _Reader:
    def __init__(self, top: Mapping[str, Any], context: Context) -> None:
        self._context = context
        self._tries: dict[str, Try] = {}  # A plan repeats its tries and its creatures.
        self._creatures: dict[str, Creature] = {}
        self.who = self._actor(top)
        self._rules = context.rules or self._named_rules(top)
        self._settings = _settings(top) | dict(context.settings or {})
        with error_context("settings"):
            self._usual = self._rules.changed(self._settings)

    def stage(self, table: Any) -> Stage:
        if isinstance(table, Action):
            return Stage((self._whole(table),))
        table = _keys(table, "stage")
        entries = table.get("otherwise", [])
        entries = entries if isinstance(entries, list | tuple) else [entries]
        check_count(len(entries) + 1, "tries", MAX_TRIES, whose="a stage's")
        own = {key: value for key, value in table.items() if key not in _STAGE_KEYS}
        tries = [self._try(own, _STAGE_KEYS)]
        for number, entry in enumerate(entries, 1):
            with error_context(f"otherwise {number}"):
                is_whole = isinstance(entry, Action)
                tries.append(
                    self._whole(entry)
                    if is_whole
                    else self._try(fallback_keys(own, _keys(entry, "try")))
                )
        on_fail: Any = one_of("on_fail", table.get("on_fail", "stop"), get_args(OnFail))
        return Stage(tuple(tries), printable(_text(table, "name") or ""), on_fail)

    def _whole(self, action: Action[Any]) -> Try:
        return Try(self._waiving(action), action.takes)

    def _try(self, table: dict[str, Any], more_keys: tuple[str, ...] = ()) -> Try:
        if (key := repr(table)) in self._tries:
            return self._tries[key]
        kind = _kind(table)
        actor, *fields = kind.fields
        _check_keys(table, (*_TRY_KEYS, *more_keys, *(field.name for field in fields)))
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
        self._tries[key] = Try(action, _takes(table, action), _wakes(table, action))
        return self._tries[key]

    def _waiving(self, action: Action[Any]) -> Action[Any]:
        codes = self._context.allow & {reason.code for reason in action.reasons}
        return action.replace(allow=action.request.allow | codes) if codes else action

    def _value(self, field: Field, value: Any) -> Any:
        if field.option.form == "flag" and not isinstance(value, bool):
            raise bad_value(field.name, value, "Give true or false, unquoted.")
        with error_context(field.name):
            return self._creature(value) if field.option.form == "creature" else value

    def _creature(self, text: Any) -> Creature:
        if not isinstance(text, str):
            return find_creature(text)
        if text not in self._creatures:
            self._creatures[text] = find_creature(text, self._context.saved, is_stored=True)
        return self._creatures[text]

    def _actor(self, table: Mapping[str, Any]) -> Creature | None:
        keys = [key for key in ACTOR_KEYS if key in table]
        if len(keys) > 1:
            raise FootpadError("who and thief are the same thing.", remedy="Give one of them.")
        if not keys:
            return None
        with error_context(keys[0]):
            return self._creature(table[keys[0]])

    def _named_rules(self, table: Mapping[str, Any]) -> RuleSet:
        name = _text(table, "rules")
        with error_context("rules"):
            if name and "\n" in name:  # The text of a rule file, in place of its name.
                return read_rules(name, "its text", "the plan's rule", shipped_only)
            return self._context.find_rules(name)

    def _stage_rules(self, table: Mapping[str, Any]) -> RuleSet:
        if "rules" not in table and "settings" not in table:
            return self._usual
        rules = self._named_rules(table) if "rules" in table else self._rules
        settings = self._settings | _settings(table)
        with error_context("settings"):
            return rules.changed(settings)


def _keys(table: Any, what: str) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise FootpadError(f"A {what} is an action or a table of keys, not {quoted(table)}.")
    return {str(key).replace("-", "_"): value for key, value in table.items()}


def fallback_keys(own: Mapping[str, Any], entry: Mapping[str, Any]) -> dict[str, Any]:
    """The stage's own try with some keys changed; or another action, by the same one and rules."""
    kept = {
        key: value for key, value in own.items() if "action" not in entry or key in _SHARED_KEYS
    }
    has_an_actor = any(key in entry for key in ACTOR_KEYS)
    return {k: v for k, v in kept.items() if not (has_an_actor and k in ACTOR_KEYS)} | dict(entry)


def _takes(table: Mapping[str, Any], action: Action[Any]) -> Dice:
    if "takes" not in table:
        return action.takes
    text = re.sub(r"(?i) ?rounds?$", "", str(table["takes"]))
    with error_context("takes"):
        dice = parse_dice(text) if not text.isdecimal() or len(text) > 9 else Dice(0, 1, int(text))
    if dice.count + dice.bonus < 0 or dice.highest + dice.bonus > MAX_ROUNDS:
        raise bad_value("takes", table["takes"], f"A try takes from 0 to {MAX_ROUNDS:,} rounds.")
    return dice


def _wakes(table: Mapping[str, Any], action: Action[Any]) -> bool:
    if one_of("wakes", table.get("wakes", "nothing"), ("nothing", "alarm")) == "nothing":
        return False
    if not isinstance(action, Mugging):
        raise FootpadError("wakes is only for a mugging.", remedy="Leave it out.", field="wakes")
    rules, duration = action.rules, action.settings.duration
    has_one = rules.tests_used or action.settings.can_knock_out
    if not has_one or "combat rounds" in (duration.unit, duration.failed_shock_unit):
        why = "counts it in combat rounds" if has_one else "has none"
        said = f"wakes needs a duration in ordinary rounds, and {rules.name} {why}."
        raise FootpadError(said, remedy="Leave it out, or choose other rules.", field="wakes")
    return True


def _kind(table: Mapping[str, Any]) -> type[Action[Any]]:
    actions = {name: kind for name, kind in CATALOG.items() if issubclass(kind, Action)}
    choose = f"Choose {listed(actions, 'or')}."
    if "action" not in table:
        _check_keys(table, _every_key())
        raise FootpadError("action is missing.", remedy=choose, field="action")
    name = (_text(table, "action") or "").strip().lower()
    if name in actions:
        return actions[name]
    with error_context("action"):
        if name in CATALOG:
            raise FootpadError(f"{name} takes no dice.", remedy=choose, field="action", value=name)
        raise unknown(
            "action", name, actions, f"{choose} A thief skill is a check, with a skill key."
        )


def _every_key() -> tuple[str, ...]:
    return *_TRY_KEYS, *_STAGE_KEYS, *(f.name for kind in CATALOG.values() for f in kind.fields)


def _check_keys(table: Mapping[str, Any], keys: tuple[str, ...], misplaced: str = "") -> None:
    for key in table:
        if key in keys:
            continue
        if key in _every_key():  # Spelled right, so no near word will help.
            advice = misplaced or f"This action takes {listed(keys[1:])}."
            raise FootpadError(f"The key {quoted(key)} does not belong here.", remedy=advice)
        raise unknown("key", key, keys)


def _text(table: Mapping[str, Any], key: str) -> str | None:
    return None if table.get(key) is None else checked_text(key, table[key])


def _settings(table: Mapping[str, Any]) -> dict[str, Any]:
    settings = table.get("settings", {})
    if not isinstance(settings, dict):
        raise bad_value("settings", settings, 'Give a table, such as { "damage.death_at" = -10 }.')
    return dict(flat_settings(settings))
