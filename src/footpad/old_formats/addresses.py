"""The page's addresses of versions 1 to 4, as its state today. Users have bookmarks of them."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import to_builtins

from footpad.actions.catalog import CATALOG
from footpad.rules.ruleset import Aim

# Joins a creature's text to the changes that were tapped on its card, which were kept apart.
WithChanges = Callable[[str, str], str]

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
# The aims that an address implied. They stay fixed, whatever the Workshop offers later.
_NOBODY, _VILLAIN = "0-level; Con 10; hp 3", "F15; Con 14; hp 70"
_NOAHS_AIMS = (
    Aim("T1; club", _NOBODY, "knocked_out", at_least=40),
    Aim("T1; club", _NOBODY, "slain_or_dying", at_most=5),
    Aim("T1; club", _VILLAIN, "knocked_out", at_most=5),
)


def upgraded_address(keys: dict[str, str], with_changes: WithChanges) -> dict[str, Any]:
    """Return the page's state for an address, by converting it one version at a time."""
    if "v" not in keys:
        keys = _as_version_3(keys, with_changes)
    state = _state_in(keys) if keys.get("v") == "4" else _as_version_4(keys)
    return _as_version_5(state)


def _json(text: str | None, kind: type) -> Any:
    """Decode a list or a dictionary. A damaged one gives an empty one."""
    with suppress(ValueError, RecursionError):
        value = json.loads(text or "")
        if isinstance(value, kind):
            return value
    return kind()


def _as_version_3(keys: dict[str, str], with_changes: WithChanges) -> dict[str, str]:
    """Convert an address of the first two releases, which had no version."""
    old = _DEFAULTS | keys
    new = {key: old[key] for key in _UNCHANGED.split() if key in old}
    for prefix, names in _OPTIONS.items():
        new |= {f"{prefix}.{key}": old[key] for key in names.split() if key in old}
    new |= _creatures(old, with_changes)

    texts = {
        "dice_for": _view_of_the_dice(old),
        "feat.allow": old.get("who_allow"),
        "feat.skill": dict(zip("01234567", _SKILLS.split(), strict=True)).get(old["skill"]),
    }
    lists = {
        "typed": old.get("rolls", "").replace(",", " ").split(),
        "thieves": _workshop_thieves(old)[1:],
        "plan": [_stage(stage, with_changes) for stage in _json(old.get("plan"), list)],
    }
    new |= {key: text for key, text in texts.items() if text}
    new |= {key: json.dumps(items) for key, items in lists.items() if items}
    return new


def _creatures(old: dict[str, str], with_changes: WithChanges) -> dict[str, str]:
    """Return the thief and the victim. Each view had its own thief: the one in view is kept."""
    old = old.copy()
    if old.get("helmet"):
        old["victim"] = f"{old['victim'].strip()}; {old['helmet']}"
    if old.get("armor"):
        old["who_armor"] = old["armor"].replace("none", "no armor")

    def card(role: str) -> str:
        tapped = (old.get(f"{role}_rank"), old.get(f"{role}_armor"))
        return with_changes(old[role], "; ".join(filter(None, tapped)))

    thief = ""
    if old["view"] == "acrobatics":
        thief = card("who")
    elif old["view"] == "workshop":
        thief = str(_workshop_thieves(old)[0])
    return {"thief": thief or card("thief"), "victim": card("victim")}


def _workshop_thieves(old: dict[str, str]) -> list[Any]:
    return _json(old.get("thieves"), list) or [old.get("attacker", "").strip() or "T5; club"]


def _view_of_the_dice(old: dict[str, str]) -> str:
    """Return the view that the dice were thrown in, or "" if they were another thief's."""
    view, dice_for = old["view"], old.get("dice_for")
    if not dice_for:
        return view if old.get("seed") or old.get("ask") else ""
    either_has_its_own_thief = {dice_for, view} & {"acrobatics", "workshop"}
    if dice_for != view and either_has_its_own_thief:
        return ""
    return dice_for


def _stage(stage: Any, with_changes: WithChanges) -> Any:
    changes = stage.pop("changes", None) if isinstance(stage, dict) else None
    if isinstance(changes, dict):
        for role, text in changes.items():
            if isinstance(stage.get(role), str):
                stage[role] = with_changes(stage[role], str(text))
    return stage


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
    if not stages:
        return None
    tables = _json(old.get("plan_top"), dict) | {"who": old["thief"]}
    if old.get("rules"):
        tables["rules"] = old["rules"]
    return {"tables": tables | {"stage": stages}, "opened": old.get("plan_name", "")}


def _state_in(keys: dict[str, str]) -> dict[str, Any]:
    state: dict[str, Any] = {key: keys[key] for key in _TEXTS_OF_4 if key in keys}
    return state | {key: _json(keys[key], dict) for key in _TABLES_OF_4 if key in keys}


def _as_version_5(old: dict[str, Any]) -> dict[str, Any]:
    state = {key: value for key, value in old.items() if key not in ("throw", "plan", "rule")}
    throw = dict(old.get("throw") or {})
    if throw.get("view") in ("blows", "feats"):
        # A correction was under way, with nothing recorded to go back to.
        mode = "final" if throw.get("mode") == "correcting" else throw.get("mode")
        state["throws"] = {throw.pop("view"): throw | {"mode": mode}}
    plan = old.get("plan") or {}
    if isinstance(plan.get("tables"), dict):
        origin = {key: plan.get(key, "") for key in ("opened", "version")}
        state["plan"] = {"data": plan["tables"], **origin}
    if "editor" in old:
        state["editor"] = dict.fromkeys(("name", "text", "edits", "was"), "") | old["editor"]

    # The Workshop used to open on Noah's rule, and to give that rule his aims.
    if "rule" in old or old.get("view") == "workshop":
        rule = _RULE_OF_4 | old.get("rule", {})
        if rule["base"] == "noah" and rule["aims"] is None:
            rule["aims"] = to_builtins(_NOAHS_AIMS)
        state["rule"] = rule
    return state
