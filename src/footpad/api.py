"""The public functions. Each takes the same text as the command line."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from inspect import Parameter, Signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from footpad.actions.action import Action
from footpad.actions.attempt import Attempt
from footpad.actions.catalog import CATALOG
from footpad.actions.request import read_codes
from footpad.books.gear import find_weapon
from footpad.campaign.cast import Cast
from footpad.campaign.saved_rules import find_rules
from footpad.campaign.stores import CastPath
from footpad.creatures.creature import Creature
from footpad.errors import error_context
from footpad.messages import OptionName
from footpad.reading.finding import find_creature
from footpad.rules.loading import SHIPPED, Rules, load_rules
from footpad.rules.switches import switched

if TYPE_CHECKING:
    from footpad.plans.plan import Plan
    from footpad.workshop.comparing import Comparison
    from footpad.workshop.varying import Vary

CreatureArgument = str | Creature
Changes = Mapping[str, Any] | None
Allowed = Iterable[str] | str  # The codes of refusals to waive.
AttemptT = TypeVar("AttemptT", bound=Attempt[Any])


def creature(text: CreatureArgument, *, cast: CastPath = None) -> Creature:
    """Read a stat line, a pasted block, or a name from the cast or bestiary with any changes."""
    return find_creature(text, Cast(cast))


def attempt(
    kind: type[AttemptT],
    /,
    *,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
    **given: Any,
) -> AttemptT:
    """Set up any action, from the keywords of its public function."""
    saved = Cast(cast)
    rule_set = switched(find_rules(rules, cast), saved.switches).changed(settings)
    return kind.of(given, rule_set, saved)


_SHARED_PARAMETERS: dict[str, str] = {
    "rules": "A rule set's name or file. Default: as on the command line.",
    "settings": "Changes to the rule set, by the names of its settings.",
    "cast": "The cast file. Default: as on the command line.",
}


def _call(kind: type[AttemptT]) -> Callable[..., AttemptT]:
    """Make an action's public function, with the signature and the help of its request."""
    parameters = [
        Parameter(field.name, Parameter.POSITIONAL_OR_KEYWORD)
        if field.is_argument
        else Parameter(field.name, Parameter.KEYWORD_ONLY, default=field.default)
        for field in kind.fields
    ]
    parameters += [
        Parameter(key, Parameter.KEYWORD_ONLY, default=None) for key in _SHARED_PARAMETERS
    ]
    signature = Signature(parameters)

    def call(*args: Any, **keywords: Any) -> AttemptT:
        return attempt(kind, **signature.bind(*args, **keywords).arguments)

    about = {field.name: field.option.about for field in kind.fields} | _SHARED_PARAMETERS
    lines = [f":param {name}: {text}" for name, text in about.items()]
    call.__doc__ = "\n".join([(kind.__doc__ or "").partition("\n")[0], "", *lines])
    call.__name__ = call.__qualname__ = kind.name
    call.__signature__ = signature  # type: ignore[attr-defined]
    return call


# One function for each action, by its name. `__init__.pyi` shows them to editors.
ACTIONS = {name: _call(kind) for name, kind in CATALOG.items()}


def plan(
    stages: "str | os.PathLike[str] | Iterable[Action[Any] | Mapping[str, Any]]",
    *,
    start: int | str | None = None,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> "Plan":
    """Read a heist from a plan file, a saved plan or a list. An action keeps its own rules."""
    from footpad.plans.reading import plan_data, read_plan
    from footpad.plans.reading_tries import Context

    path = _plan_path(stages, cast) if isinstance(stages, str | os.PathLike) else None
    find = partial(find_rules, cast=cast, folder=path.parent if path else Path())
    chosen = None if rules is None else find_rules(rules, cast)
    saved, waived = Cast(cast), read_codes(OptionName("allow"), allow or ())
    context = Context(saved, find, chosen, settings, waived, switches=saved.switches)
    if path:
        data = plan_data(path)
        with error_context(str(path)):
            job = read_plan(data, context)
    else:
        job = read_plan({"stage": _several(stages)}, context)
    return job if start is None else job.starting_at(start)


def _plan_path(name: "str | os.PathLike[str]", cast: CastPath) -> Path:
    """Return the path of a plan. A file is preferred to a saved plan of the same name."""
    if os.path.isfile(name) or not isinstance(name, str) or re.search(r"[/\\]|\.toml$", name):  # noqa: PTH113
        return Path(name)
    from footpad.campaign.saved_plans import SavedPlans

    saved = SavedPlans(cast)
    return Path(saved.store.place(saved.key(saved.existing(name))) if saved.names() else name)


def compare(
    *,
    thieves: Iterable[CreatureArgument] = (),
    victims: Iterable[CreatureArgument] = (),
    weapons: Iterable[str] = (),
    rules: Iterable[Rules] = (),
    vary: "Vary | None" = None,
    backstab: bool = False,
    aware: bool = False,
    helpless: bool = False,
    in_reach: bool = False,
    sneak: bool = False,
    settings: Changes = None,
    cast: CastPath = None,
) -> "Comparison":
    """Compare the odds of every combination of thieves, victims, weapons, rules and settings.

    The default is a standard thief, standard victims, and each shipped rule set in which the varied
    settings matter. With `backstab`, a backstab's row follows those of the rule sets.
    """
    from footpad.workshop import comparing, varying

    saved, varied = Cast(cast), varying.read_varied(vary)
    flags = {"aware": aware, "helpless": helpless, "in_reach": in_reach, "sneak": sneak}
    scene = {name: bool(is_set) for name, is_set in flags.items()}
    rule_sets = [find_rules(each, cast).changed(settings) for each in _several(rules)]
    if not rule_sets:
        shipped = [load_rules(name).changed(settings) for name in SHIPPED]
        rule_sets = [r for r in shipped if not varying.why_not_varied(r, varied, scene)] or shipped
    attackers = [find_creature(who, saved) for who in _several(thieves)]
    if not attackers:
        attackers = [find_creature(comparing.STANDARD_THIEF)]
    targets = [find_creature(who, saved) for who in _several(victims)]
    if not targets:
        targets = [find_creature(who) for who in comparing.STANDARD_VICTIMS]
    return comparing.Comparison(
        attackers,
        targets,
        [find_weapon(str(weapon)) for weapon in _several(weapons)] or [None],
        rule_sets,
        varied,
        scene,
        bool(backstab),
    )


def _several(items: object) -> list[Any]:
    """Return a list of the items. A single item or a string becomes a list of one."""
    if items is None:
        return []
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
