"""The Workshop view."""

from fractions import Fraction

from msgspec import structs, to_builtins

from footpad import library
from footpad.actions.mugging import death
from footpad.cast.store import Cast
from footpad.reports.aims import aim_lines
from footpad.reports.cards import card_sheet
from footpad.reports.comparisons import REFUSED, Grid
from footpad.reports.sheet import Bar
from footpad.rules.checking import allowed, takes_fractions, typed
from footpad.rules.effect import why_varying_is_idle
from footpad.rules.loading import SHIPPED, load_rules, read_aim
from footpad.rules.ruleset import Aim, RuleSet
from footpad.rules.settings import TESTS, meaning, types, value_of
from footpad.rules.writing import rule_file
from footpad.text import spoken
from footpad.web import bodies
from footpad.web.answers import Json, Table
from footpad.web.page.rulings import titled
from footpad.web.page.wording import plainly
from footpad.workshop.aims import Aims
from footpad.workshop.comparing import STANDARD_VICTIMS

# For a rule set with no aims of its own, Noah's: subdue nobodies quietly, and spare the villain.
_STARTING_AIMS = (
    Aim("T1; club", STANDARD_VICTIMS[0], "knocked_out", at_least=40),
    Aim("T1; club", STANDARD_VICTIMS[0], "slain", at_most=5),
    Aim("T1; club", STANDARD_VICTIMS[-1], "knocked_out", at_most=5),
)
_SUGGESTED = {
    "knockout.tests": (*TESTS, "shock+save", "stun+save", "chance+save"),
    "damage.dice": ("none", "weapon", "1", "1d2", "1d3", "1d4", "1d6"),
    "stun.dice": ("weapon", "1d4", "1d6", "1d8", "2d6"),
    "duration.dice": ("1d6", "2d6", "3d4", "2d8", "3d10"),
    "requires.max_height_ratio": ("none", "1", "1.5", "2", "3"),
    "requires.max_level": ("none", "0", "2", "4", "6", "9"),
    "requires.max_sizes_larger": ("none", "0", "1", "2", "3"),
}


def _control(rules: RuleSet, key: str) -> Json:
    value, (span, names) = typed(value_of(rules.usual, key)), allowed(key)
    section, name = key.split(".")
    control = {
        "key": key,
        "section": section,
        "label": spoken(name).capitalize(),
        "about": meaning(key),
        "value": value,
    }
    if span and not names:
        return control | {
            "least": span[0],
            "most": span[1],
            "step": 0.5 if takes_fractions(key) else 1,
        }
    return control | {
        "choices": list(dict.fromkeys([*_SUGGESTED.get(key, map(typed, names)), value]))
    }


def _bars(label: str, odds: dict[str, Fraction]) -> list[Bar]:
    if not odds:
        return [Bar(label, 0, REFUSED), Bar(label, 0, "")]
    return [
        Bar.of(label, odds["knocked_out"], tone="good"),
        Bar.of(label, death(odds), tone="grave"),
    ]


def workshop(table: Table, body: bodies.Workshop) -> Json:
    base = table.rules(body.rules)
    aims = base.aims or _STARTING_AIMS if body.aims is None else tuple(map(read_aim, body.aims))
    yours = structs.replace(base.changed(body.settings), name="your rule", aims=aims)
    changes = {key: yours.values[key] for key in yours.just_set}
    comparison = library.compare(
        thieves=[body.thief] if body.thief else [],
        rules=[yours, *map(titled, table.rule_sets.values())],
        cast=table.cast,
    )
    grid = Grid.of(comparison, list(comparison))
    measured = Aims(yours, Cast(table.cast)).measure(yours)
    live = [
        key for key in types() if key.startswith("duration") or not why_varying_is_idle(yours, key)
    ]
    is_shipped = base.name in SHIPPED and base is load_rules(base.name)
    rows = list(zip(grid.matchups, grid.odds, strict=True))
    return {
        "headline": f"Your rule meets {sum(m.met for m in measured)} of {len(aims)} aims.",
        "met": all(each.met for each in measured),
        "subtitle": f"{titled(base).name}{', changed' if changes else ''}. {grid.shared}.",
        "chart": [_bars(victim, odds[0]) for victim, odds in rows],
        "side_by_side": [
            {"title": victim, "rows": [*map(_bars, grid.variants, odds)]} for victim, odds in rows
        ],
        "controls": [_control(yours, key) for key in live],
        "aims": to_builtins(aims),
        "results": plainly(aim_lines(measured)),
        "card": plainly(card_sheet(yours).sections),
        "file": rule_file(base, changes, aims, shipped=is_shipped),
    }
