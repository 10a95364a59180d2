"""All that a reader needs to check a posted table or chart: the creatures, the scene, the rules."""

from typing import Any

from footpad.creatures.creature import Creature
from footpad.creatures.figure import Figure
from footpad.creatures.lines import stat_line
from footpad.measures import feet_and_inches
from footpad.rules.checking import option_value
from footpad.rules.ruleset import RuleSet
from footpad.rules.writing import nearest_shipped
from footpad.text import in_words, listed
from footpad.workshop.lineup import Lineup
from footpad.workshop.rule_cards import condition
from footpad.workshop.varying import CREATURE_KEYS

_SCENE = {
    "sneak": "The thief sneaks up first.",
    "aware": "The victim is aware.",
    "helpless": "The victim is helpless.",
    "in_reach": "The victim is within reach.",
}


def _numbers(who: Creature, is_a_victim: bool, sneaks: bool) -> dict[str, Figure[Any]]:
    """Return the figures that a blow may read, keyed by their descriptions."""
    size, height, dexterity = who.size, who.height, who.dexterity
    build = {f"size {size.value}": size, f"{feet_and_inches(height.value)} tall": height}
    nimble = {f"Dex {dexterity.value}": dexterity} if sneaks else {}
    if not is_a_victim:
        strength = {f"Str {who.stated.arm_strength or who.strength.value}": who.strength}
        return {f"THAC0 {who.thac0.value}": who.thac0} | strength | nimble | build
    head, save = who.defense.head_ac, who.sheet_save("petrification")
    shock = f"system shock {who.shock.value}"
    if who.shock.instead:
        shock += " (no Con)"
    return (
        {
            f"{who.hit_points.value} hp": who.hit_points,
            shock: who.shock,
            f"petrification {save.value}": save,
            f"head AC {head.value}": head,
            f"rear AC {who.defense.rear_ac}": Figure(0, ""),
            "helmet" if who.defense.helmet.value else "no helmet": who.defense.helmet,
        }
        | nimble
        | build
    )


def stats(who: Creature, *, is_a_victim: bool, sneaks: bool = False) -> str:
    """Return a creature's stat line, followed by the numbers that are derived or assumed."""
    line = stat_line(who.stated, named=False) + who.state
    stated = who.stated
    is_ranked = stated.hd if who.hit_dice else stated.classes or stated.zero_level
    follow, assumed = [] if is_ranked else [who.rank], list[str]()
    for words, figure in _numbers(who, is_a_victim, sneaks).items():
        if not figure.is_stated:
            (assumed if figure.instead else follow).append(words)
    lists = {"So": follow, "Assumed": assumed}
    parts = [line, *(f"{title}: {', '.join(some)}" for title, some in lists.items() if some)]
    return " ".join(f"{part}." for part in parts if part)


def setting_words(key: str, value: Any) -> str:
    return f"{in_words(key)} {option_value(value)}"


def _changes(values: dict[str, Any], verb: str = "") -> list[str]:
    return [f"{verb}{setting_words(key, value)}" for key, value in values.items()]


def rule_words(rules: RuleSet) -> str:
    parent, values, whens = nearest_shipped(rules)
    changes = _changes({k: v for k, v in values.items() if not k.startswith("acrobatics.")})
    cases = [
        f" {condition(when)}: {listed(_changes(when.values) + _changes(when.adds, 'add to '))}."
        for when in whens
    ]
    changed = f", with {listed(changes)}" if changes else ""
    return f"{parent.title}{changed}.{''.join(cases)}"


def footnotes(lineup: Lineup) -> list[str]:
    scene, labels = lineup.scene, lineup.labels
    sides = (("Thief", lineup.thieves), ("Victim", lineup.victims))
    lines = [
        f"{side} {labels[who]}: {stats(who, is_a_victim=side == 'Victim', sneaks=scene.sneak)}"
        for side, creatures in sides
        for who in creatures
    ]
    lines += [f"Rules {rules.name}: {rule_words(rules)}" for rules in lineup.rule_sets]
    lines += [words for flag, words in _SCENE.items() if getattr(scene, flag)]
    if varied := [CREATURE_KEYS[key] for key in lineup.varied if key in CREATURE_KEYS]:
        lines.append(f"Varied, with all that follows from it: {listed(varied)}.")
    return list(dict.fromkeys(lines))
