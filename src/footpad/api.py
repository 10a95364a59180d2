"""The library's calls. Each takes what the command line takes, and finds what the words name."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from footpad.actions import catalog, json_report, report  # noqa: F401
from footpad.actions.action import Action
from footpad.actions.attempt import Attempt
from footpad.actions.backstabbing import Backstab
from footpad.actions.checking import SkillCheck
from footpad.actions.falling import Fall
from footpad.actions.jumping import Jump
from footpad.actions.mugging import Mugging
from footpad.actions.player_card import PlayerCard
from footpad.actions.request import read_codes
from footpad.actions.saving_throw import SavingThrow
from footpad.actions.skills import Skills
from footpad.actions.tightrope import FEET_PER_CHECK, Tightrope
from footpad.actions.tumbling import Tumble
from footpad.actions.vaulting import Vault
from footpad.books.gear import find_weapon
from footpad.campaign.cast import Cast
from footpad.campaign.saved_rules import find_rules
from footpad.campaign.stores import CastPath
from footpad.creatures import report as _  # noqa: F401
from footpad.creatures.creature import Creature
from footpad.errors import within
from footpad.measures import Measure
from footpad.messages import OptionName
from footpad.reading.finding import find_creature
from footpad.rules.loading import SHIPPED, Rules, load_rules

if TYPE_CHECKING:
    from footpad.plans.plan import Plan
    from footpad.workshop.comparing import Comparison
    from footpad.workshop.varying import Vary

Who = str | Creature
Changes = Mapping[str, Any] | None
Allowed = Iterable[str] | str  # The codes of refusals to waive.
AttemptT = TypeVar("AttemptT", bound=Attempt[Any])


def creature(text: Who, *, cast: CastPath = None) -> Creature:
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
    """Any action, from the keywords of its function below."""
    rule_set = find_rules(rules, cast).changed(settings)
    return kind.of(given, rule_set, Cast(cast))


def mug(
    thief: Who,
    victim: Who,
    *,
    weapon: str | None = None,
    aware: bool = False,
    helpless: bool = False,
    in_reach: bool = False,
    out_of_reach: bool = False,
    to_hit: int = 0,
    save_bonus: int = 0,
    sneak: bool = False,
    rounds: int | None = None,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Mugging:
    """A knock-out blow, ready for `.odds()` or `.roll()`."""
    return attempt(Mugging, **locals())


def backstab(
    thief: Who,
    victim: Who,
    *,
    weapon: str | None = None,
    aware: bool = False,
    helpless: bool = False,
    in_reach: bool = False,
    out_of_reach: bool = False,
    to_hit: int = 0,
    save_bonus: int = 0,
    sneak: bool = False,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Backstab:
    """A backstab. Of the rule set, only `damage.death_at` and the settings for sneaking apply."""
    return attempt(Backstab, **locals())


def check(
    who: Who,
    skill: str,
    *,
    modifier: int = 0,
    surface: Iterable[str] | str = (),
    victim: Who | None = None,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> SkillCheck:
    """A roll of one thief skill, such as "climb walls"."""
    return attempt(SkillCheck, **locals())


def save(
    who: Who,
    versus: str,
    *,
    modifier: int = 0,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> SavingThrow:
    """A saving throw against petrification, paralyzation, poison or death."""
    return attempt(SavingThrow, **locals())


def jump(
    who: Who,
    kind: str,
    *,
    need: Measure | None = None,
    drop: Measure | None = None,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Jump:
    """A running-broad, running-high, standing-broad or standing-high jump."""
    return attempt(Jump, **locals())


def vault(
    who: Who,
    *,
    pole: Measure | None = None,
    height: Measure | None = None,
    span: Measure | None = None,
    extra: Measure | None = None,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Vault:
    """A pole vault."""
    return attempt(Vault, **locals())


def tightrope(
    who: Who,
    *,
    length: Measure = FEET_PER_CHECK,
    width: Measure = 1,
    rod: bool = False,
    wind: int = 0,
    weight: Measure | None = None,
    holds: Measure | None = None,
    drop: Measure | None = None,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Tightrope:
    """A walk along a rope or beam: `length` in feet, `width` in inches, weights in pounds."""
    return attempt(Tightrope, **locals())


def fall(
    who: Who,
    feet: Measure,
    *,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Fall:
    """A fall, which a tumbler may soften."""
    return attempt(Fall, **locals())


def tumble(
    who: Who,
    *,
    lost_initiative: bool = False,
    attacking: bool = False,
    armed: bool = False,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Tumble:
    """A tumbler's `.ac_bonus` and `.attack_bonus`."""
    return attempt(Tumble, **locals())


def skills(
    who: Who,
    *,
    armor: str | None = None,
    points: Mapping[str, int] | None = None,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Skills:
    """A thief's `.skills`, in the thief's own armor or in `armor`."""
    return attempt(Skills, **locals())


def card(
    who: Who, *, rules: Rules = None, settings: Changes = None, cast: CastPath = None
) -> PlayerCard:
    """One sheet for a thief's player."""
    return attempt(PlayerCard, **locals())


def plan(
    stages: "str | os.PathLike[str] | Iterable[Action[Any] | Mapping[str, Any]]",
    *,
    start: int | str | None = None,
    allow: Allowed = (),
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> "Plan":
    """A whole job, from a plan file, a saved plan or a list. An action keeps its own rules."""
    import footpad.plans.report  # noqa: F401 (It registers their wording.)
    from footpad.plans.reading import Context, plan_tables, read_plan

    path = _plan_path(stages, cast) if isinstance(stages, str | os.PathLike) else None
    find = partial(find_rules, cast=cast, folder=path.parent if path else Path())
    chosen = None if rules is None else find_rules(rules, cast)
    context = Context(
        Cast(cast), find, chosen, settings, read_codes(OptionName("allow"), allow or ())
    )
    if path:
        tables = plan_tables(path)
        with within(str(path)):
            job = read_plan(tables, context)
    else:
        job = read_plan({"stage": _several(stages)}, context)
    return job if start is None else job.starting_at(start)


def _plan_path(name: "str | os.PathLike[str]", cast: CastPath) -> Path:
    """A file wins over a saved plan of the same name."""
    if os.path.isfile(name) or not isinstance(name, str) or re.search(r"[/\\.]", name):  # noqa: PTH113
        return Path(name)
    from footpad.campaign.saved_plans import SavedPlans

    saved = SavedPlans(cast)
    return Path(saved.store.place(saved.key(saved.existing(name))) if saved.names() else name)


def compare(
    *,
    thieves: Iterable[Who] = (),
    victims: Iterable[Who] = (),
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
    """Every matchup's row. Thieves vary slowest, then victims, weapons, rules and `vary`.

    What is left out is standard: a thief, a cast of victims, and each shipped rule set under which
    the varied settings matter. With `backstab`, a row for that follows those of the rule sets.
    """
    import footpad.workshop.report  # noqa: F401 (It registers their wording.)
    from footpad.workshop import comparing, varying

    saved, varied = Cast(cast), varying.read_varied(vary)
    flags = {"aware": aware, "helpless": helpless, "in_reach": in_reach, "sneak": sneak}
    scene = {name: bool(is_set) for name, is_set in flags.items()}
    rule_sets = [find_rules(each, cast).changed(settings) for each in _several(rules)]
    if not rule_sets:
        shipped = [load_rules(name).changed(settings) for name in SHIPPED]
        rule_sets = [r for r in shipped if not varying.why_not_varied(r, varied, scene)] or shipped
    return comparing.Comparison(
        [find_creature(who, saved) for who in _several(thieves)]
        or [find_creature(comparing.STANDARD_THIEF)],
        [find_creature(who, saved) for who in _several(victims)]
        or [find_creature(who) for who in comparing.STANDARD_VICTIMS],
        [find_weapon(str(weapon)) for weapon in _several(weapons)] or [None],
        rule_sets,
        varied,
        scene,
        bool(backstab),
    )


def _several(items: object) -> list[Any]:
    """A list, even of one thing that was given bare."""
    if items is None:
        return []
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
