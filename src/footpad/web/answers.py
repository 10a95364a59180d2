"""The answer to each request under `api/`: the command line's own object."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

from msgspec import Struct, structs

from footpad.actions.action import Action, Attempt
from footpad.actions.catalog import ACTIONS, LOOK_UPS
from footpad.actions.request import read_codes
from footpad.actions.rolling import Rollable, RulingT
from footpad.cast.importing import Import
from footpad.cast.store import Cast
from footpad.common.errors import FootpadError, unknown
from footpad.common.messages import OptionName
from footpad.common.text import quoted
from footpad.creatures.creature import Creature
from footpad.library import calls
from footpad.plans.reading import Context, read_plan
from footpad.reports import creatures, plans, rulings
from footpad.reports.results import as_json
from footpad.rules.loading import SHIPPED, load_rules, read_rules, shipped_name
from footpad.rules.ruleset import RuleSet
from footpad.rules.saved_rules import SavedRules, shipped_only
from footpad.storage.stores import CastPath
from footpad.web import bodies

MAX_ROWS = 10_000
Json = dict[str, Any]
_DICE = ("rolls", "seed", "odds", "ask", "each_armor", "dice")


class Setup(Struct, frozen=True):
    """What was named at start-up, and the rules saved beside the cast. A request can reach
    no other file.

    Long work calls `pause` now and then, which raises if nobody is waiting for the answer.
    """

    rule_sets: dict[str, RuleSet]
    default_rules: str
    cast: CastPath
    pause: Callable[[], None] = lambda: None
    takes_shared_rules: bool = False  # The text of a rule file, from an address, for a name.

    def rules(self, name: str | None) -> RuleSet:
        wanted = name or self.default_rules
        if self.takes_shared_rules and "\n" in wanted:
            return _shared(wanted)
        found = self.rule_sets.get(wanted) or self.rule_sets.get(shipped_name(wanted) or "")
        if found := found or SavedRules(self.cast).find(wanted):
            return found
        raise unknown("rule set", wanted, self.every_rule_set())

    def every_rule_set(self) -> dict[str, RuleSet]:
        saved, _ = SavedRules(self.cast).rule_sets()
        return self.rule_sets | {
            each.name: each for each in saved if each.name not in self.rule_sets
        }


@lru_cache(maxsize=8)
def _shared(text: str) -> RuleSet:
    return read_rules(text, "The rule in this address", "a shared rule", shipped_only)


def with_shipped(own: Iterable[RuleSet]) -> dict[str, RuleSet]:
    rule_sets = {name: load_rules(name) for name in SHIPPED}
    for each in own:
        if rule_sets.setdefault(each.name, each) is not each:
            raise FootpadError(
                f"Two rule sets are called {quoted(each.name)}.", remedy="Rename your file."
            )
    return rule_sets


Routes = dict[str, tuple[type, Callable[[Setup, Any], Json]]]


def arguments(setup: Setup, body: bodies.Body) -> Json:
    """What the body gives to the library's call."""
    given = {k: v for k, v in structs.asdict(body).items() if v is not None and k not in _DICE}
    rules = {"rules": setup.rules(body.rules)} if isinstance(body, bodies.Ruled) else {}
    return given | rules | {"cast": setup.cast}


def _ruled(tried: Rollable[RulingT], body: bodies.Rolled) -> RulingT:
    rolls = body.rolls or ()
    if body.odds or body.each_armor:
        return tried.unrolled(rolls)
    return tried.follow(rolls) if body.ask else tried.roll(rolls, body.seed)


def _act(kind: type[Action[Any]], setup: Setup, body: bodies.Rolled) -> Json:
    action = calls.attempt(kind, **arguments(setup, body))
    return rulings.ruling_json(_ruled(action, body), each_armor=body.each_armor)


def _look_up(kind: type[Attempt[Any]], setup: Setup, body: bodies.Body) -> Json:
    return as_json(calls.attempt(kind, **arguments(setup, body)))


def plan(setup: Setup, body: bodies.Plan) -> Json:
    keys = ("name", "who", "thief", "rules", "settings")
    top = {key: getattr(body, key) for key in keys if getattr(body, key) is not None}
    context = Context(
        Cast(setup.cast), setup.rules, allow=read_codes(OptionName("allow"), body.allow)
    )
    ruling = _ruled(read_plan(top | {"stage": body.stage + body.stages}, context), body)
    return plans.plan_json(ruling, each_armor=body.each_armor)


def show(setup: Setup, body: bodies.Show) -> Json:
    who = calls.creature(body.creature, cast=setup.cast)
    return creatures.creature_json(who)


def compare(setup: Setup, body: bodies.Compare) -> Json:
    given: Json = arguments(setup, body) | {"rules": [*map(setup.rules, body.rules)]}
    comparison = calls.compare(**given)
    if len(comparison) > MAX_ROWS:
        raise FootpadError(
            f"That is {len(comparison):,} rows, past the server's limit of {MAX_ROWS:,}.",
            remedy="Use `footpad compare`.",
        )
    rows = []
    for row in comparison:
        setup.pause()
        rows.append(as_json(row))
    return {"rows": rows, "warnings": comparison.warnings}


def cast_list(setup: Setup, body: bodies.Body) -> Json:
    return creatures.cast_json(Cast(setup.cast))


def cast_add(setup: Setup, body: bodies.Save) -> Json:
    cast = Cast(setup.cast)
    saved = cast.save(body.name, body.creature, replace=body.replace, renames=body.renames)
    return creatures.saved_json(saved)


def cast_remove(setup: Setup, body: bodies.Remove) -> Json:
    entry, _ = Cast(setup.cast).remove(body.name)
    return {"name": entry.name, "line": entry.line}


def imported(setup: Setup, body: bodies.Upload) -> tuple[Import, list[Creature]]:
    found = Import()
    found.read(body.data, body.name, setup.pause, body.encoding)
    return found, found.save(Cast(setup.cast), replace=body.replace, dry_run=False)


def cast_import(setup: Setup, body: bodies.Upload) -> Json:
    return creatures.import_json(*imported(setup, body))


# Each route's name, what its body may say, and what answers it.
ROUTES: Routes = {
    **{
        name: (
            bodies.body_for(kind, bodies.Rolled),
            partial(_act, kind),
        )
        for name, kind in ACTIONS.items()
    },
    **{
        name: (
            bodies.body_for(kind, bodies.Ruled if kind.uses_rules else bodies.Body),
            partial(_look_up, kind),
        )
        for name, kind in LOOK_UPS.items()
    },
    "plan": (bodies.Plan, plan),
    "show": (bodies.Show, show),
    "compare": (bodies.Compare, compare),
    "cast/list": (bodies.Body, cast_list),
    "cast/add": (bodies.Save, cast_add),
    "cast/remove": (bodies.Remove, cast_remove),
    "cast/import": (bodies.Upload, cast_import),
}
