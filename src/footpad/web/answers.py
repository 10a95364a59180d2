"""The routes under `api/`. Each returns the same JSON as the command line."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs

from footpad import api
from footpad.actions.attempt import Attempt
from footpad.actions.catalog import CATALOG
from footpad.actions.request import read_codes
from footpad.actions.ruling import Rolling
from footpad.campaign import cast_commands
from footpad.campaign.cast import Cast
from footpad.errors import check_count
from footpad.messages import OptionName
from footpad.output.result import Report
from footpad.plans.keys import SHARED_KEYS, WHOLE_PLAN_KEYS
from footpad.plans.reading import read_plan
from footpad.plans.reading_tries import Context
from footpad.web import bodies
from footpad.web.setup import Setup
from footpad.workshop.report import comparison_json

MAX_ROWS = 10_000
# Maps each route's name to the type of its body and the function that answers it.
Routes = dict[str, tuple[type, Callable[[Setup, Any], object]]]


def arguments(setup: Setup, body: bodies.Body) -> dict[str, Any]:
    """Return the keyword arguments that a request's body gives to the library."""
    given = {k: v for k, v in structs.asdict(body).items() if k not in Rolling.__struct_fields__}
    rules = {"rules": setup.rules(body.rules)} if isinstance(body, bodies.BodyWithRules) else {}
    return given | rules | {"cast": setup.cast}


def _rolling(body: bodies.Body) -> Rolling:
    if not isinstance(body, bodies.RolledBody):
        return Rolling()
    return Rolling(body.rolls, body.seed, None, body.ask, body.odds, body.each_armor)


def _attempt(kind: type[Attempt[Any]], setup: Setup, body: bodies.Body) -> object:
    return api.attempt(kind, **arguments(setup, body)).rule(_rolling(body))


def _plan(setup: Setup, body: bodies.PlanBody) -> object:
    keys = (*SHARED_KEYS, *WHOLE_PLAN_KEYS, "getaway")
    top = {key: getattr(body, key) for key in keys if getattr(body, key) is not None}
    allow = read_codes(OptionName("allow"), body.allow)
    cast = Cast(setup.cast)
    context = Context(cast, setup.rules, allow=allow, pause=setup.pause, switches=cast.switches)
    job = read_plan(top | {"stage": body.stage + body.stages}, context)
    return (job if body.start is None else job.starting_at(body.start)).rule(_rolling(body))


def show(setup: Setup, body: bodies.Show) -> object:
    return api.creature(body.creature, cast=setup.cast)


def _compare(setup: Setup, body: bodies.Compare) -> object:
    given: dict[str, Any] = arguments(setup, body) | {"rules": [*map(setup.rules, body.rules)]}
    comparison = api.compare(**given)
    check_count(len(comparison), "rows", MAX_ROWS, "Use `footpad compare`.", "the server's")
    return comparison_json(comparison, comparison, setup.pause)


def _cast_add(setup: Setup, body: bodies.AddBody) -> object:
    return cast_commands.add(
        setup.cast, body.name, body.creature, replace=body.replace, renames=body.renames
    )


def cast_import(setup: Setup, body: bodies.Upload) -> Report[cast_commands.CastJson]:
    cast, files = Cast(setup.cast), [(body.name, body.data)]
    return cast_commands.import_files(
        cast, files, replace=body.replace, encoding=body.encoding, pause=setup.pause
    )


def routes() -> Routes:
    return {
        **{
            name: (bodies.body_for(kind), partial(_attempt, kind)) for name, kind in CATALOG.items()
        },
        "plan": (bodies.PlanBody, _plan),
        "show": (bodies.Show, show),
        "compare": (bodies.Compare, _compare),
        "cast/list": (bodies.Body, lambda setup, body: cast_commands.listing(Cast(setup.cast))),
        "cast/add": (bodies.AddBody, _cast_add),
        "cast/remove": (
            bodies.Remove,
            lambda setup, body: cast_commands.remove(Cast(setup.cast), body.name),
        ),
        "cast/import": (bodies.Upload, cast_import),
    }
