"""The addresses of earlier releases, in today's form. Users have bookmarks of them."""

import json
from contextlib import suppress
from typing import Any

from msgspec import to_builtins

from footpad.actions.catalog import CATALOG
from footpad.campaign.cast import Cast
from footpad.creatures.changes import apply_changes
from footpad.creatures.lines import read_line
from footpad.errors import FootpadError
from footpad.reading.finding import find_creature
from footpad.web import bodies
from footpad.web.page.drafts import NOAHS_AIMS
from footpad.web.page.lines import line_for
from footpad.web.page.plan_drafts import as_a_draft, as_in_a_file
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
_DEFAULTS_OF_3 = _DEFAULTS | {"blow": "mug", "feat": "jump", "base": "noah"}
_TEXTS_OF_4 = ("view", "blow", "feat", "thief", "victim", "rules", "rules_mark")
_TABLES_OF_4 = (
    *("thief_choices", "victim_choices", "options", "switches"),
    *("throw", "plan", "rule", "editor"),
)
_RULE_OF_4: dict[str, Any] = {
    "base": "noah",
    "mark": "",
    "version": "",
    "settings": {},
    "aims": None,
    "thieves": ["T5; club"],
    "victims": None,
    "curve": "",
}
_VIEWS = {"mug": "blows", "acrobatics": "feats"}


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


def _json(text: str | None, kind: type) -> Any:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(text or ""), kind):
            return found
    return kind()


def _stage(stage: Any, cast: Cast) -> Any:
    changes = stage.pop("changes", None) if isinstance(stage, dict) else None
    for role, text in changes.items() if isinstance(changes, dict) else ():
        if isinstance(stage.get(role), str):
            stage[role] = _line(stage[role], str(text), cast)
    return stage


def _as_version_3(keys: dict[str, str], cast: Cast) -> dict[str, str]:
    """Convert an address of the first two releases, which had no version."""
    old = _DEFAULTS | keys
    if old.get("helmet"):
        old["victim"] = f"{old['victim'].strip()}; {old['helmet']}"
    if old.get("armor"):
        old["who_armor"] = old["armor"].replace("none", "no armor")

    def card(role: str) -> str:
        tapped = (old.get(f"{role}_rank"), old.get(f"{role}_armor"))
        return _line(old[role], "; ".join(filter(None, tapped)), cast)

    new = {key: old[key] for key in _UNCHANGED.split() if key in old}
    for prefix, names in _OPTIONS.items():
        new |= {f"{prefix}.{key}": old[key] for key in names.split() if key in old}
    # Each view had a thief of its own. The one in view is now the thief.
    thieves = _json(old.get("thieves"), list) or [old.get("attacker", "").strip() or "T5; club"]
    own = {"acrobatics": card("who"), "workshop": str(thieves[0])}
    new |= {"thief": own.get(old["view"]) or card("thief"), "victim": card("victim")}
    dice_for = old.get("dice_for") or (old["view"] if old.get("seed") or old.get("ask") else "")
    is_another_thiefs = dice_for != old["view"] and {dice_for, old["view"]} & own.keys()
    more = {
        "dice_for": "" if is_another_thiefs else dice_for,
        "typed": old.get("rolls", "").replace(",", " ").split(),
        "thieves": thieves[1:],
        "plan": [_stage(each, cast) for each in _json(old.get("plan"), list)],
        "feat.allow": old.get("who_allow"),
        "feat.skill": dict(zip("01234567", _SKILLS.split(), strict=True)).get(old["skill"]),
    }
    return new | {k: v if isinstance(v, str) else json.dumps(v) for k, v in more.items() if v}


def _options(old: dict[str, str], view: str, action: str) -> dict[str, Any]:
    """Return an action's options. They were shared by all the actions of a view."""
    options: dict[str, Any] = {}
    for field in CATALOG[action].fields if action in CATALOG else ():
        value, needs = old.get(f"{view}.{field.name}"), field.option.only_with
        if value == "":  # A box that starts with an example was emptied.
            options[field.name] = ""
        elif value and (not needs or old.get(f"{view}.{needs[0]}") == needs[1]):
            forms = {"flag": True, "list": value.split(",")}
            options[field.name] = forms.get(field.option.form, value)
    return options


def _throw(old: dict[str, str]) -> dict[str, Any] | None:
    """Return an address's dice. They have no id, so they are shown, and log nothing."""
    dice = [each.split(".") for each in old.get("dice", "").split("*")]
    kept = [
        {"name": die[0], "dice": die[1], "rolled": int(die[2]), "given": not die[3:]}
        for die in dice
        if die[2:] and die[2].isdecimal()
    ]
    seed = int(old["seed"]) if old.get("seed", "").isdecimal() else None
    typed = [str(each) for each in _json(old.get("typed"), list)]
    if old.get("dice_for") not in _VIEWS or not (kept or typed or seed):
        return None
    view, held = _VIEWS[old["dice_for"]], {"kept": kept, "typed": typed, "seed": seed}
    return {"view": view, "id": "", "mode": "final", "dice": held}


def _plan(old: dict[str, str]) -> dict[str, Any] | None:
    """Return the plan. Its `who` and its rules were those of the page."""
    stages = [each for each in _json(old.get("plan"), list) if isinstance(each, dict)]
    top = _json(old.get("plan_top"), dict) | {"who": old["thief"]}
    top |= {"rules": old["rules"]} if old.get("rules") else {}
    tables = as_in_a_file(top | {"stage": stages})
    return {"tables": tables, "opened": old.get("plan_name", "")} if stages else None


def upgrade(setup: Setup, body: Address) -> dict[str, Any]:
    """Return the page's state for an address of any earlier version."""
    if body.keys.get("v") == "4":
        return _from_version_4(_state_in(body.keys))
    keys = body.keys if "v" in body.keys else _as_version_3(body.keys, Cast(setup.cast))
    return _from_version_4(_as_version_4(keys))


def _state_in(keys: dict[str, str]) -> dict[str, Any]:
    state: dict[str, Any] = {key: keys[key] for key in _TEXTS_OF_4 if key in keys}
    return state | {key: _json(keys[key], dict) for key in _TABLES_OF_4 if key in keys}


def _from_version_4(old: dict[str, Any]) -> dict[str, Any]:
    state = {key: value for key, value in old.items() if key not in ("throw", "plan", "rule")}
    throw = dict(old.get("throw") or {})
    if throw.get("view") in ("blows", "feats"):
        # A correction was under way, with nothing recorded to go back to.
        mode = "final" if throw.get("mode") == "correcting" else throw.get("mode")
        state["throws"] = {throw.pop("view"): throw | {"mode": mode}}
    plan = old.get("plan") or {}
    if isinstance(plan.get("tables"), dict):
        origin = {key: plan.get(key, "") for key in ("opened", "version")}
        state["plan"] = {"data": as_a_draft(plan["tables"]), **origin}
    if "editor" in old:
        state["editor"] = dict.fromkeys(("name", "text", "edits", "was"), "") | old["editor"]

    # The Workshop used to open on Noah's rule, and to give that rule his aims.
    if "rule" in old or old.get("view") == "workshop":
        rule = _RULE_OF_4 | old.get("rule", {})
        if rule["base"] == "noah" and rule["aims"] is None:
            rule["aims"] = to_builtins(NOAHS_AIMS)
        state["rule"] = rule
    return state


def _as_version_4(keys: dict[str, str]) -> dict[str, Any]:
    old = _DEFAULTS_OF_3 | keys
    blow, feat = old["blow"], old["feat"]
    rule = {
        "base": old["base"],
        "mark": old.get("base_mark", ""),
        "version": "",
        "settings": _json(old.get("settings"), dict),
        "thieves": [old["thief"], *_json(old.get("thieves"), list)],
        "victims": _json(old["victims"], list) if "victims" in old else None,
        "aims": _json(old["aims"], list) if "aims" in old else None,
        "curve": old.get("curve", ""),
    }
    state = {
        **{key: old.get(key) for key in ("blow", "feat", "thief", "victim", "rules", "rules_mark")},
        "view": _VIEWS.get(old["view"], old["view"]),
        "options": {blow: _options(old, "blow", blow), feat: _options(old, "feat", feat)},
        "throw": _throw(old),
        "plan": _plan(old),
        "rule": rule,
        "editor": {
            "name": old.get("name", ""),
            "text": old.get("creature", ""),
            "edits": old.get("editing", ""),
            "was": old.get("was", ""),
        },
    }
    return {key: value for key, value in state.items() if value}
