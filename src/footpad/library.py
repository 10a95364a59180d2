"""The library's calls. Each takes what the command line takes, and finds what the words name."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from footpad.actions.jumping import Jump, Leap
from footpad.actions.mugging.attempt import Mugging
from footpad.actions.mugging.parties import Scene
from footpad.actions.skills import Skills
from footpad.actions.tightrope import FEET_PER_CHECK, Rope, Tightrope
from footpad.actions.tumbling import MOST_FALL, Fall, Tumble
from footpad.actions.vaulting import Obstacle, Vault
from footpad.books.gear import find_weapon
from footpad.cast.store import Cast, CastPath
from footpad.creatures.creature import Creature
from footpad.creatures.finding import find_creature
from footpad.errors import FootpadError
from footpad.measures import Measure
from footpad.measures import feet as read_feet
from footpad.rules.loading import SHIPPED, Rules, load_rules

if TYPE_CHECKING:
    from footpad.workshop.comparing import Comparison
    from footpad.workshop.varying import Vary

Who = str | Creature
Changes = Mapping[str, Any] | None
Item = TypeVar("Item")


def creature(text: Who, *, cast: CastPath = None) -> Creature:
    """Read a stat line, a pasted block, or a name from the cast or bestiary with any changes."""
    return find_creature(text, Cast(cast))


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
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Mugging:
    """A knock-out blow, ready for `.odds()` or `.roll()`."""
    if in_reach and out_of_reach:
        raise FootpadError("The victim cannot be both in reach and out of reach. Choose one.")
    reach = bool(in_reach) if in_reach or out_of_reach else None
    saved = Cast(cast)
    return Mugging(
        find_creature(thief, saved),
        find_creature(victim, saved),
        load_rules(rules).changed(settings),
        None if weapon is None else find_weapon(str(weapon)),
        Scene(bool(aware), bool(helpless), reach, to_hit, save_bonus, bool(sneak)),
    )


def jump(
    who: Who,
    kind: str,
    *,
    need: Measure | None = None,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Jump:
    """A running-broad, running-high, standing-broad or standing-high jump."""
    return Jump(creature(who, cast=cast), load_rules(rules).changed(settings), Leap.of(kind, need))


def vault(
    who: Who,
    *,
    pole: Measure | None = None,
    height: Measure | None = None,
    span: Measure | None = None,
    extra: Measure | None = None,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Vault:
    """A pole vault."""
    obstacle = Obstacle.of(pole, height, span, extra)
    return Vault(creature(who, cast=cast), load_rules(rules).changed(settings), obstacle)


def tightrope(
    who: Who,
    *,
    length: Measure = FEET_PER_CHECK,
    width: Measure = 1,
    rod: bool = False,
    wind: int = 0,
    weight: Measure | None = None,
    holds: Measure | None = None,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Tightrope:
    """A walk along a rope or beam: `length` in feet, `width` in inches, weights in pounds."""
    rope = Rope.of(length, width, rod, wind, weight, holds)
    return Tightrope(creature(who, cast=cast), load_rules(rules).changed(settings), rope)


def fall(
    who: Who, feet: Measure, *, rules: Rules = None, settings: Changes = None, cast: CastPath = None
) -> Fall:
    """A fall, which a tumbler may soften."""
    height = read_feet("The fall", feet, MOST_FALL)
    return Fall(creature(who, cast=cast), load_rules(rules).changed(settings), height)


def tumble(
    who: Who,
    *,
    lost_initiative: bool = False,
    attacking: bool = False,
    armed: bool = False,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Tumble:
    """A tumbler's `.ac_bonus` and `.attack_bonus`."""
    return Tumble(
        creature(who, cast=cast),
        load_rules(rules).changed(settings),
        lost_initiative=lost_initiative,
        attacking=attacking,
        armed=armed,
    )


def skills(
    who: Who,
    *,
    armor: str | None = None,
    points: Mapping[str, int] | None = None,
    cast: CastPath = None,
) -> Skills:
    """A thief's `.skills`, in his own armor or in `armor`."""
    return Skills(creature(who, cast=cast), armor, points or {})


def compare(
    *,
    thieves: Iterable[Who] = (),
    victims: Iterable[Who] = (),
    weapons: Iterable[str] = (),
    rules: Iterable[Rules] = (),
    vary: "Vary | None" = None,
    aware: bool = False,
    helpless: bool = False,
    in_reach: bool = False,
    settings: Changes = None,
    cast: CastPath = None,
) -> "Comparison":
    """Every matchup's row. Thieves vary slowest, then victims, weapons, rules and `vary`.

    What is left out is standard: a thief, a cast of victims, and each shipped rule set under which
    the varied settings matter.
    """
    from footpad.workshop import comparing, varying

    saved, varied = Cast(cast), varying.read_varied(vary)
    scene = Scene(bool(aware), bool(helpless), bool(in_reach) or None)
    rule_sets = [load_rules(each).changed(settings) for each in _several(rules)]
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
    )


def _several(items: Iterable[Item] | None) -> list[Any]:
    """A list, even of one thing that was given bare."""
    if items is None:
        return []
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
