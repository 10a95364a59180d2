"""Reading one try of a plan: its action, its people, its time, its noise and its damage."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from footpad.actions.action import Action
from footpad.actions.catalog import CATALOG
from footpad.actions.falling import Fall
from footpad.actions.mugging import Mugging
from footpad.actions.request import Field
from footpad.actions.sneaking import Sneak
from footpad.creatures.creature import Creature
from footpad.errors import FootpadError, bad_value, check_count, error_context, one_of, unknown
from footpad.plans.heist import Try
from footpad.plans.keys import (
    ACTOR_KEYS,
    DAMAGE_KEYS,
    GROUP_KEYS,
    SHARED_KEYS,
    TRY_KEYS,
    check_keys,
    every_key,
    flag_in,
    keys_of,
    text_in,
    with_changes,
)
from footpad.plans.members import NOBODY, Damage, Member, actor_key
from footpad.plans.people import People
from footpad.plans.plain import PLAIN_ACTIONS, Chance, read_chance, try_actions
from footpad.plans.quantities import read_damage, read_duration
from footpad.plans.solver import Pause
from footpad.reading import SavedCreatures
from footpad.reading.finding import find_creature
from footpad.rules.loading import flat_settings, read_rules, shipped_only
from footpad.rules.ruleset import RuleSet
from footpad.rules.switches import switched
from footpad.text import listed, quoted

MAX_MEMBERS = 12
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
        self._people = People(top, context.saved)
        # A plan repeats its tries and its creatures, so each is read once.
        self._members: dict[str, Member] = {}
        self._creatures: dict[str, Creature] = {}

        who = _who(top)
        if isinstance(who, list):
            advice = "Name one person here, and give the list in each stage that they share."
            raise FootpadError("The plan's own who cannot be a list.", remedy=advice)
        self.who = None if who is None else self._creature("who", who)
        self._rules = switched(context.rules or self._named_rules(top), context.switches)
        self._settings = _settings(top) | dict(context.settings or {})
        with error_context("settings"):
            self._usual_rules = self._rules.changed(self._settings)

    def of_action(self, action: Action[Any]) -> Try:
        return Try((Member(self._waiving(action), actor_key(action.actor)),))

    def read(self, table: dict[str, Any], more_keys: tuple[str, ...] = ()) -> Try:
        if "together" in table:
            members = self._together(table, more_keys)
            return Try(members, _needs_all(table, "all"), noise=_noise(table))
        members = self._for_each_person(table, more_keys)
        _check_group(members)
        action = members[0].action
        is_a_group = len(members) > 1
        needs_all = _needs_all(table, "any" if is_a_group and isinstance(action, Fall) else "all")
        return Try(members, needs_all, sneaks=is_a_group and isinstance(action, Sneak))

    def _together(self, table: dict[str, Any], more_keys: tuple[str, ...]) -> tuple[Member, ...]:
        check_keys(table, (*GROUP_KEYS, *more_keys), "Put it in one of the tries of together.")
        entries = table["together"]
        if not (entries and isinstance(entries, list)):
            raise bad_value("together", entries, "Give a list of tries, each with its who.")
        check_count(len(entries), "people", MAX_MEMBERS, whose="a try's")
        inherited = (*SHARED_KEYS, "takes", *DAMAGE_KEYS)
        shared = {key: value for key, value in table.items() if key in inherited}
        members: tuple[Member, ...] = ()
        for number, entry in enumerate(entries, 1):
            with error_context(f"together {number}"):
                members += self._part(entry, shared)
        _check_group(members)
        return members

    def _part(self, entry: Any, shared: dict[str, Any]) -> tuple[Member, ...]:
        """Read one of the tries of `together`."""
        if isinstance(entry, Action):
            return self.of_action(entry).members
        keys = keys_of(entry, "try")
        for key in ("passes", "together"):
            if key in keys:
                problem = f"The key {quoted(key)} does not belong here."
                raise FootpadError(problem, remedy="Put it beside the outer together.")
        members = self._for_each_person(with_changes(shared, keys))
        if len(members) > 1 and isinstance(members[0].action, Sneak):
            problem = "A group's sneak is one roll, so it cannot be a part of together."
            raise FootpadError(problem, remedy="Give it a stage of its own.")
        return members

    def _for_each_person(
        self, table: dict[str, Any], more_keys: tuple[str, ...] = ()
    ) -> tuple[Member, ...]:
        who = _who(table)
        if who == []:
            raise bad_value("who", who, "Name at least one person.")
        people = who if isinstance(who, list) else [who]
        check_count(len(people), "people", MAX_MEMBERS, whose="a try's")
        members = []
        for person in people:
            key = repr((table, person))
            if key not in self._members:
                self._members[key] = self._member(table, person, more_keys)
            members.append(self._members[key])
        return tuple(members)

    def _member(self, table: dict[str, Any], who: Any, more_keys: tuple[str, ...]) -> Member:
        kind = _kind(table)
        options = [field.name for field in kind.fields[1:]]
        check_keys(table, (*TRY_KEYS, *more_keys, *options))
        damage, damage_if_made = (_damage(table, key) for key in DAMAGE_KEYS)
        actor = self.who if who is None else self._creature("who", who)
        if not actor and (kind not in PLAIN_ACTIONS or damage or damage_if_made):
            advice = 'Put a line such as who = "T5" at the top.'
            raise FootpadError("who is missing.", remedy=advice)

        action = self._action(kind, actor or find_creature(_THE_PARTY), table)
        if any(each not in (None, "death") for each in (damage, damage_if_made)):
            _ = action.actor.hit_points  # Raise now, if they are not known.
        return Member(
            action=action,
            actor=actor_key(actor) if actor else NOBODY,
            takes=read_duration(table["takes"]) if "takes" in table else None,
            wakes=_wakes(table, action),
            noise=_noise(table),
            damage=damage,
            damage_if_made=damage_if_made,
        )

    def _action(
        self, kind: type[Action[Any]], actor: Creature, table: dict[str, Any]
    ) -> Action[Any]:
        actors_field, *fields = kind.fields
        values: dict[str, Any] = {actors_field.name: actor}
        for field in fields:
            if field.name in table:
                values[field.name] = self._value(field, table)
            elif field.is_argument:
                raise FootpadError(f"{field.name} is missing, and {kind.name} needs it.")
        return self._waiving(kind.of(values, self._rules_for(table), self._people))

    def _waiving(self, action: Action[Any]) -> Action[Any]:
        codes = self._context.allow & {reason.code for reason in action.reasons}
        return action.replace(allow=action.request.allow | codes) if codes else action

    def _value(self, field: Field, table: Mapping[str, Any]) -> Any:
        if field.option.form == "flag":
            return flag_in(table, field.name)
        if field.option.form == "creature":
            return self._creature(field.name, table[field.name])
        return table[field.name]

    def _creature(self, key: str, text: Any) -> Creature:
        with error_context(key):
            if not isinstance(text, str):
                return find_creature(text)
            if text not in self._creatures:
                self._creatures[text] = find_creature(text, self._people, is_stored=True)
        return self._creatures[text]

    def _named_rules(self, table: Mapping[str, Any]) -> RuleSet:
        name = text_in(table, "rules")
        with error_context("rules"):
            if name and "\n" in name:  # The text of a rule file, in place of its name.
                return read_rules(name, "its text", "the plan's rule", shipped_only)
            return self._context.find_rules(name)

    def _rules_for(self, table: Mapping[str, Any]) -> RuleSet:
        if "rules" not in table and "settings" not in table:
            return self._usual_rules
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


def _check_group(members: tuple[Member, ...]) -> None:
    check_count(len(members), "people", MAX_MEMBERS, whose="a try's")
    actors = [member.actor for member in members]
    for member in members:
        if actors.count(member.actor) > 1:
            problem = f"{member.action.actor.name} is in this group twice."
            raise FootpadError(problem, remedy="Give each try its own who, with its own name.")


def _needs_all(table: Mapping[str, Any], usual: str) -> bool:
    return one_of("passes", table.get("passes", usual), ("all", "any")) == "all"


def _noise(table: Mapping[str, Any]) -> Chance | None:
    return read_chance("noise", table["noise"]) if "noise" in table else None


def _damage(table: Mapping[str, Any], key: str) -> Damage | None:
    return read_damage(key, table[key]) if key in table else None


def _wakes(table: Mapping[str, Any], action: Action[Any]) -> bool:
    if one_of("wakes", table.get("wakes", "nothing"), ("nothing", "alarm")) == "nothing":
        return False
    if not isinstance(action, Mugging):
        raise FootpadError("wakes is only for a mugging.", remedy="Leave it out.", field="wakes")
    rules, duration = action.rules, action.settings.duration
    if not (rules.tests_used or action.settings.can_knock_out):
        fault = "has none"
    elif "combat rounds" in (duration.unit, duration.failed_shock_unit):
        fault = "counts it in combat rounds"
    else:
        return True
    problem = f"wakes needs a duration in ordinary rounds, and {rules.name} {fault}."
    raise FootpadError(problem, remedy="Leave it out, or choose other rules.", field="wakes")


def _kind(table: Mapping[str, Any]) -> type[Action[Any]]:
    actions = try_actions()
    choose = f"Choose {listed(actions, 'or')}."
    if "action" not in table:
        check_keys(table, every_key())
        raise FootpadError("action is missing.", remedy=choose, field="action")
    name = (text_in(table, "action") or "").strip().lower()
    if name in actions:
        return actions[name]
    with error_context("action"):
        if name in CATALOG:
            raise FootpadError(f"{name} takes no dice.", remedy=choose, field="action", value=name)
        advice = f"{choose} A thief skill is a check, with a skill key."
        raise unknown("action", name, actions, advice)


def _settings(table: Mapping[str, Any]) -> dict[str, Any]:
    settings = table.get("settings", {})
    if not isinstance(settings, dict):
        raise bad_value("settings", settings, 'Give a table, such as { "damage.death_at" = -10 }.')
    return dict(flat_settings(settings))
