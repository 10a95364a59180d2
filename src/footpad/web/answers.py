"""The answer to each request, with no HTTP in it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct, structs

from footpad import library
from footpad.actions.action import Action, Attempt, Ruling
from footpad.actions.catalog import ACTIONS, LOOK_UPS
from footpad.actions.mugging import rounds_out
from footpad.actions.request import read_codes
from footpad.actions.rolling import Rollable, Ruled
from footpad.cast.importing import Import
from footpad.cast.store import Cast, CastPath
from footpad.errors import FootpadError, unknown
from footpad.plans.reading import Context, read_plan
from footpad.reports import creatures, plans, rulings
from footpad.reports.results import as_json, as_sheet, charts
from footpad.reports.sheet import Sheet
from footpad.reports.terminal import Layout
from footpad.rules.loading import shipped_name
from footpad.rules.ruleset import RuleSet
from footpad.web import bodies

MOST_ROWS = 10_000
Json = dict[str, Any]


class Table(Struct, frozen=True):
    """What was named at start-up. A request can reach no other file.

    Long work calls `pause` now and then, which raises if nobody is waiting for the answer.
    """

    rule_sets: dict[str, RuleSet]
    default_rules: str
    cast: CastPath
    pause: Callable[[], None] = lambda: None

    def rules(self, name: str | None) -> RuleSet:
        wanted = name or self.default_rules
        found = self.rule_sets.get(wanted) or self.rule_sets.get(shipped_name(wanted) or "")
        if not found:
            raise unknown("rule set", name, self.rule_sets)
        return found


class Reply(Struct, frozen=True):
    """The command line's object, and a way to word it for the page."""

    answer: Json
    view: Callable[[], Json] = dict


def _arguments(table: Table, body: bodies.Body, *less: str) -> Json:
    given = {key: v for key, v in structs.asdict(body).items() if v is not None and key not in less}
    rules = {"rules": table.rules(body.rules)} if isinstance(body, bodies.Ruled) else {}
    return given | rules | {"cast": table.cast}


def _ruled(tried: Rollable[Ruled], body: bodies.Rolled) -> Ruled:
    rolls = body.rolls or ()
    if body.odds or body.each_armor:
        return tried.unrolled(rolls)
    return tried.follow(rolls) if body.ask else tried.roll(rolls, body.seed)


def _act(kind: type[Action[Any]], table: Table, body: bodies.Rolled) -> Reply:
    given = _arguments(table, body, "rolls", "seed", "odds", "ask", "each_armor")
    action = library.attempt(kind, **given)
    ruling = _ruled(action, body)
    return Reply(
        rulings.ruling_json(ruling, each_armor=body.each_armor), partial(_ruling_view, ruling)
    )


def _sheet_view(sheet: Sheet) -> Json:
    brief = structs.replace(sheet, sections=[each for each in sheet.sections if not each.bars])
    return {"sheet": sheet, "text": Layout().text(brief)}


def _ruling_view(ruling: Ruling) -> Json:
    action = ruling.action
    view = _sheet_view(rulings.ruling_sheet(ruling))
    last = action.creatures[-1]
    view["helmet"] = last.defense.helmet.value
    if ruling.duration:
        view["sleeper"] = {"name": last.name, "rounds": rounds_out(ruling.played.facts)}
    if action.armor_matters and action.allowed:
        view["charts"] = [rulings.each_armor_section(action)]
    return view


def _look_up(kind: type[Attempt[Any]], table: Table, body: bodies.Body) -> Reply:
    result = library.attempt(kind, **_arguments(table, body))
    return Reply(
        as_json(result), lambda: _sheet_view(as_sheet(result)) | {"charts": charts(result)}
    )


def plan(table: Table, body: bodies.Plan) -> Reply:
    keys = ("name", "who", "thief", "rules", "settings")
    top = {key: getattr(body, key) for key in keys if getattr(body, key) is not None}
    context = Context(Cast(table.cast), table.rules, allow=read_codes("allow", body.allow))
    ruling = _ruled(read_plan(top | {"stage": body.stage + body.stages}, context), body)
    return Reply(plans.plan_json(ruling, each_armor=body.each_armor))


def show(table: Table, body: bodies.Show) -> Reply:
    who = library.creature(body.creature, cast=table.cast)
    return Reply(creatures.creature_json(who), lambda: _sheet_view(creatures.creature_sheet(who)))


def compare(table: Table, body: bodies.Compare) -> Reply:
    arguments: Json = _arguments(table, body) | {"rules": [*map(table.rules, body.rules)]}
    comparison = library.compare(**arguments)
    if len(comparison) > MOST_ROWS:
        raise FootpadError(
            f"That is {len(comparison):,} rows, past the server's limit of {MOST_ROWS:,}. "
            "Use `footpad compare`."
        )
    rows = []
    for row in comparison:
        table.pause()
        rows.append(as_json(row))
    return Reply({"rows": rows, "warnings": comparison.warnings})


def cast_list(table: Table, body: bodies.Body) -> Reply:
    return Reply(creatures.cast_json(Cast(table.cast)))


def cast_add(table: Table, body: bodies.Save) -> Reply:
    cast = Cast(table.cast)
    saved = cast.save(body.name, body.creature, replace=body.replace, renames=body.renames)
    return Reply(creatures.saved_json(saved))


def cast_remove(table: Table, body: bodies.Remove) -> Reply:
    name, line = Cast(table.cast).remove(body.name)
    return Reply({"name": name, "line": line})


def cast_import(table: Table, body: bodies.Upload) -> Reply:
    found = Import()
    found.read(body.data, body.name, table.pause)
    kept = found.save(Cast(table.cast), replace=body.replace, dry_run=False)
    headline = creatures.import_headline(found, kept, dry_run=False)
    return Reply(creatures.import_json(found, kept), lambda: {"headline": headline})


# Each route's name, what its body may say, and what answers it.
ROUTES: dict[str, tuple[type, Callable[[Table, Any], Reply]]] = {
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
