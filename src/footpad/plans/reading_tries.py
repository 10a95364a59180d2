"""Reading one try of a plan: its action, its people, its time and its noise."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from footpad.actions.action import Action
from footpad.actions.catalog import CATALOG
from footpad.actions.mugging import Mugging
from footpad.actions.request import Field
from footpad.creatures.creature import Creature
from footpad.dice.notation import Dice, parse_dice
from footpad.errors import FootpadError, bad_value, check_count, error_context, one_of, unknown
from footpad.plans.heist import NOBODY, Member, Try, actor_key
from footpad.plans.plain import PLAIN_ACTIONS, Chance, read_chance, try_actions
from footpad.plans.solver import Pause
from footpad.reading import SavedCreatures
from footpad.reading.finding import find_creature
from footpad.rules.loading import checked_text, flat_settings, read_rules, shipped_only
from footpad.rules.ruleset import RuleSet
from footpad.rules.switches import switched
from footpad.text import listed, quoted

MAX_ROUNDS, MAX_PEOPLE = 1000, 12
ACTOR_KEYS = ("who", "thief")  # Either will do, for any action.
SHARED_KEYS = ("name", *ACTOR_KEYS, "rules", "settings")
STAGE_KEYS = ("otherwise", "on_fail", "then", "prize")
_TRY_KEYS = ("action", *SHARED_KEYS, "takes", "wakes", "noise", "passes")
_GROUP_KEYS = ("together", *SHARED_KEYS, "takes", "noise", "passes")
_ROUNDS_IN = {"round": 1, "minute": 1, "turn": 10, "hour": 60}  # Player's Handbook, chapter 9.
_THE_PARTY = "The party: 0-level"


class Context(Struct, frozen=True):
    """Where a plan is read. The caller's `rules` and `settings` win over those at its top."""

    saved: SavedCreatures | None
    find_rules: Callable[[str | None], RuleSet]
    rules: RuleSet | None = None
    settings: Mapping[str, Any] | None = None
    allow: frozenset[str] = frozenset()
    pause: Pause = lambda: None
    switches: Mapping[str, str] = {}

    def __post_init__(self) -> None:
        RuleSet("").changed(self.settings)  # Raise now, since a mistake in these is not the plan's.


class TryReader:
    """Reads tries, with the defaults at the top of their plan."""

    def __init__(self, top: Mapping[str, Any], context: Context) -> None:
        self._context = context
        self._members: dict[str, Member] = {}  # A plan repeats its tries and its creatures.
        self._creatures: dict[str, Creature] = {}
        if isinstance(who := _who(top), list):
            advice = "Name one person here, and give the list in each stage that they share."
            raise FootpadError("The plan's own who cannot be a list.", remedy=advice)
        self.who = None if who is None else self._creature("who", who)
        self._rules = switched(context.rules or self._named_rules(top), context.switches)
        self._settings = _settings(top) | dict(context.settings or {})
        with error_context("settings"):
            self._usual = self._rules.changed(self._settings)

    def of_action(self, action: Action[Any]) -> Try:
        return Try((Member(self._waiving(action), actor_key(action.actor)),))

    def read(self, table: dict[str, Any], more_keys: tuple[str, ...] = ()) -> Try:
        noise = None
        if "together" in table:
            members, noise = self._together(table, more_keys), _noise(table)
        else:
            members = self._each(table, more_keys)
        check_count(len(members), "people", MAX_PEOPLE, whose="a try's")
        actors = [member.actor for member in members]
        for member in members:
            if actors.count(member.actor) > 1:
                said = f"{member.action.actor.name} is in this group twice."
                raise FootpadError(said, remedy="Give each try its own who, with its own name.")
        passes = one_of("passes", table.get("passes", "all"), ("all", "any"))
        return Try(tuple(members), passes == "all", noise=noise)

    def _together(self, table: dict[str, Any], more_keys: tuple[str, ...]) -> list[Member]:
        check_keys(table, (*_GROUP_KEYS, *more_keys), "Put it in one of the tries of together.")
        entries = table["together"]
        if not (entries and isinstance(entries, list)):
            raise bad_value("together", entries, "Give a list of tries, each with its who.")
        check_count(len(entries), "people", MAX_PEOPLE, whose="a try's")
        shared = {key: value for key, value in table.items() if key in (*SHARED_KEYS, "takes")}
        members: list[Member] = []
        for number, entry in enumerate(entries, 1):
            with error_context(f"together {number}"):
                if isinstance(entry, Action):
                    members += self.of_action(entry).members
                    continue
                keys = keys_of(entry, "try")
                if misplaced := keys.keys() & {"together", "passes"}:
                    said = f"The key {quoted(min(misplaced))} does not belong here."
                    raise FootpadError(said, remedy="Put it beside the outer together.")
                members += self._each(_changed(shared, keys))
        return members

    def _each(self, table: dict[str, Any], more_keys: tuple[str, ...] = ()) -> list[Member]:
        who = _who(table)
        if who == []:
            raise bad_value("who", who, "Name at least one person.")
        people = who if isinstance(who, list) else [who]
        check_count(len(people), "people", MAX_PEOPLE, whose="a try's")
        return [self._member(table, each, more_keys) for each in people]

    def _member(self, table: dict[str, Any], who: Any, more_keys: tuple[str, ...]) -> Member:
        if (key := repr((table, who))) in self._members:
            return self._members[key]
        kind = _kind(table)
        first, *fields = kind.fields
        check_keys(table, (*_TRY_KEYS, *more_keys, *(field.name for field in fields)))
        actor = self.who if who is None else self._creature("who", who)
        if not actor and kind not in PLAIN_ACTIONS:
            advice = 'Put a line such as who = "T5" at the top.'
            raise FootpadError("who is missing.", remedy=advice)
        values: dict[str, Any] = {first.name: actor or find_creature(_THE_PARTY)}
        for field in fields:
            if field.name in table:
                values[field.name] = self._value(field, table)
            elif field.is_argument:
                raise FootpadError(f"{field.name} is missing, and {kind.name} needs it.")
        action = self._waiving(kind.of(values, self._stage_rules(table), self._context.saved))
        whose = actor_key(actor) if actor else NOBODY
        member = Member(action, whose, _takes(table), _wakes(table, action), _noise(table))
        return self._members.setdefault(key, member)

    def _waiving(self, action: Action[Any]) -> Action[Any]:
        codes = self._context.allow & {reason.code for reason in action.reasons}
        return action.replace(allow=action.request.allow | codes) if codes else action

    def _value(self, field: Field, table: Mapping[str, Any]) -> Any:
        if field.option.form == "flag":
            return flag_in(table, field.name)
        value = table[field.name]
        return self._creature(field.name, value) if field.option.form == "creature" else value

    def _creature(self, key: str, text: Any) -> Creature:
        with error_context(key):
            if not isinstance(text, str):
                return find_creature(text)
            if text not in self._creatures:
                self._creatures[text] = find_creature(text, self._context.saved, is_stored=True)
        return self._creatures[text]

    def _named_rules(self, table: Mapping[str, Any]) -> RuleSet:
        name = text_in(table, "rules")
        with error_context("rules"):
            if name and "\n" in name:  # The text of a rule file, in place of its name.
                return read_rules(name, "its text", "the plan's rule", shipped_only)
            return self._context.find_rules(name)

    def _stage_rules(self, table: Mapping[str, Any]) -> RuleSet:
        if "rules" not in table and "settings" not in table:
            return self._usual
        rules = self._rules
        if "rules" in table:
            rules = switched(self._named_rules(table), self._context.switches)
        settings = self._settings | _settings(table)
        with error_context("settings"):
            return rules.changed(settings)


def _who(table: Mapping[str, Any]) -> Any:
    if all(key in table for key in ACTOR_KEYS):
        raise FootpadError("who and thief are the same thing.", remedy="Give one of them.")
    who = table.get("who", table.get("thief"))
    return list(who) if isinstance(who, tuple) else who


def keys_of(table: Any, what: str) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise FootpadError(f"A {what} is an action or a table of keys, not {quoted(table)}.")
    return {str(key).replace("-", "_"): value for key, value in table.items()}


def _changed(table: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    has_an_actor = any(key in changes for key in ACTOR_KEYS)
    kept = {k: v for k, v in table.items() if not (has_an_actor and k in ACTOR_KEYS)}
    return kept | dict(changes)


def fallback_keys(own: Mapping[str, Any], entry: Mapping[str, Any]) -> dict[str, Any]:
    """Return all the keys of a fallback.

    One that names no action is the stage's own try again. Any other keeps only who and the rules.
    """
    is_another = "action" in entry or "together" in entry
    return _changed({k: v for k, v in own.items() if not is_another or k in SHARED_KEYS}, entry)


def _as_rounds(value: Any) -> int | None:
    pattern = rf"([0-9]{{1,9}}(?:\.[0-9]{{1,3}})?) ?(?:({'|'.join(_ROUNDS_IN)})s?)?"
    match = re.fullmatch(pattern, str(value).strip().lower())
    rounds = float(match[1]) * _ROUNDS_IN[match[2] or "round"] if match else 0.5
    return int(rounds) if rounds.is_integer() else None


def read_rounds(key: str, value: Any, least: int, most: int) -> int:
    rounds = _as_rounds(value)
    if rounds is None or not least <= rounds <= most:
        advice = f'Give {least} to {most:,} rounds, or a time such as "3 turns" or "2 hours".'
        raise bad_value(key, value, advice)
    return rounds


def _takes(table: Mapping[str, Any]) -> Dice | None:
    if "takes" not in table:
        return None
    rounds, text = _as_rounds(table["takes"]), re.sub(r"(?i) ?rounds?$", "", str(table["takes"]))
    with error_context("takes"):
        dice = parse_dice(text) if rounds is None else Dice(0, 1, rounds)
    if dice.count + dice.bonus < 0 or dice.highest + dice.bonus > MAX_ROUNDS:
        raise bad_value("takes", table["takes"], f"A try takes from 0 to {MAX_ROUNDS:,} rounds.")
    return dice


def _noise(table: Mapping[str, Any]) -> Chance | None:
    return read_chance("noise", table["noise"]) if "noise" in table else None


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
    actions = try_actions()
    choose = f"Choose {listed(actions, 'or')}."
    if "action" not in table:
        check_keys(table, _every_key())
        raise FootpadError("action is missing.", remedy=choose, field="action")
    name = (text_in(table, "action") or "").strip().lower()
    if name in actions:
        return actions[name]
    with error_context("action"):
        if name in CATALOG:
            raise FootpadError(f"{name} takes no dice.", remedy=choose, field="action", value=name)
        advice = f"{choose} A thief skill is a check, with a skill key."
        raise unknown("action", name, actions, advice)


def _every_key() -> tuple[str, ...]:
    options = (field.name for kind in try_actions().values() for field in kind.fields)
    return *_TRY_KEYS, *STAGE_KEYS, "together", *options


def check_keys(table: Mapping[str, Any], keys: tuple[str, ...], if_misplaced: str = "") -> None:
    for key in table:
        if key in keys:
            continue
        if key in ("deadline", "patrol", "on_death"):
            if_misplaced = "Put it at the top of the file, above the first [[stage]]."
        elif key not in _every_key():
            raise unknown("key", key, keys)
        advice = if_misplaced or f"This action takes {listed(keys[1:])}."
        raise FootpadError(f"The key {quoted(key)} does not belong here.", remedy=advice)


def text_in(table: Mapping[str, Any], key: str) -> str | None:
    return None if table.get(key) is None else checked_text(key, table[key])


def flag_in(table: Mapping[str, Any], key: str) -> bool:
    if not isinstance(value := table.get(key, False), bool):
        raise bad_value(key, value, "Give true or false, unquoted.")
    return value


def _settings(table: Mapping[str, Any]) -> dict[str, Any]:
    settings = table.get("settings", {})
    if not isinstance(settings, dict):
        raise bad_value("settings", settings, 'Give a table, such as { "damage.death_at" = -10 }.')
    return dict(flat_settings(settings))
