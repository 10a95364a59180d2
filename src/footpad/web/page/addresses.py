"""The addresses of the first two releases, in today's form. Users have bookmarks of them."""

import json
from contextlib import suppress
from typing import Any

from footpad.campaign.cast import Cast
from footpad.creatures.changes import apply_changes
from footpad.creatures.lines import read_line
from footpad.errors import FootpadError
from footpad.reading.finding import find_creature
from footpad.web import bodies
from footpad.web.page.editing import line_for
from footpad.web.setup import Setup

# What those addresses left out.
_DEFAULTS = {
    "view": "mug",
    "thief": "Pwill: T9; club",
    "victim": "ogre",
    "who": "elf T5; Str 12; Dex 17; hp 18; leather",
    "skill": "3",
}
_SKILLS = (
    "pick-pockets open-locks find-remove-traps move-silently hide-in-shadows detect-noise "
    "climb-walls read-languages"
)
_OPTIONS = {
    "blow": "weapon aware helpless in_reach out_of_reach to_hit save_bonus sneak rounds allow",
    "feat": "kind need drop pole height span extra length width rod wind weight holds feet "
    "lost_initiative attacking armed modifier",
}
_UNCHANGED = (
    "view blow feat rules rules_mark base base_mark settings victims aims curve dice seed throw "
    "name creature editing was"
)


class Address(bodies.Body, kw_only=True):
    keys: dict[str, str]


def _line(text: str, changes: str, cast: Cast) -> str:
    """A level and an armor that were tapped on a card were kept beside its text."""
    joined = f"{text.strip()}; {changes}" if changes else text
    with suppress(FootpadError):
        if stated := read_line(changes):
            return line_for(
                apply_changes(find_creature(text, cast, is_stored=True), stated), joined, cast
            )
    return joined


def _list(text: str) -> list[Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(text), list):
            return found
    return []


def _stage(stage: Any, cast: Cast) -> Any:
    changes = stage.pop("changes", None) if isinstance(stage, dict) else None
    for role, text in changes.items() if isinstance(changes, dict) else ():
        if isinstance(stage.get(role), str):
            stage[role] = _line(stage[role], str(text), cast)
    return stage


def upgrade(setup: Setup, body: Address) -> dict[str, str]:
    old, cast = _DEFAULTS | body.keys, Cast(setup.cast)
    if old.get("helmet"):
        old["victim"] = f"{old['victim'].strip()}; {old['helmet']}"
    if old.get("armor"):
        old["who_armor"] = old["armor"].replace("none", "no armor")

    def card(role: str) -> str:
        tapped = (old.get(f"{role}_rank"), old.get(f"{role}_armor"))
        return _line(old[role], "; ".join(filter(None, tapped)), cast)

    new = {key: old[key] for key in _UNCHANGED.split() if key in old}
    for prefix, keys in _OPTIONS.items():
        new |= {f"{prefix}.{key}": old[key] for key in keys.split() if key in old}
    # Each view had a thief of its own. The one in view is now the thief.
    thieves = _list(old.get("thieves", "")) or [old.get("attacker", "").strip() or "T5; club"]
    own = {"acrobatics": card("who"), "workshop": str(thieves[0])}
    new |= {"thief": own.get(old["view"]) or card("thief"), "victim": card("victim")}
    dice_for = old.get("dice_for") or (old["view"] if old.get("seed") or old.get("ask") else "")
    is_another_thiefs = dice_for != old["view"] and {dice_for, old["view"]} & own.keys()
    more = {
        "dice_for": "" if is_another_thiefs else dice_for,
        "typed": old.get("rolls", "").replace(",", " ").split(),
        "thieves": thieves[1:],
        "plan": [_stage(each, cast) for each in _list(old.get("plan", ""))],
        "feat.allow": old.get("who_allow"),
        "feat.skill": dict(zip("01234567", _SKILLS.split(), strict=True)).get(old["skill"]),
    }
    return new | {k: v if isinstance(v, str) else json.dumps(v) for k, v in more.items() if v}
