"""A rule set in plain words, made from its settings so that it is true of any file."""

from collections.abc import Callable
from typing import Any

from msgspec import to_builtins

from footpad.books import acrobatics
from footpad.reports.aims import aim_text
from footpad.reports.armor import ROWS, cell_text
from footpad.reports.sheet import Line, Section, Sheet
from footpad.rules.effect import idle_choices
from footpad.rules.ruleset import RuleSet, When
from footpad.rules.settings import Requires, Settings, build, types, value_of
from footpad.rules.writing import when_table
from footpad.text import listed, spoken


def _victim(needs: Requires) -> str:
    wanted = {
        "unaware or helpless": needs.unaware,
        "humanoid": needs.humanoid,
        "not undead": needs.living,
        "without a helmet": needs.bare_head,
        "within reach": True,
    }
    return f"Must be {listed(words for words, needed in wanted.items() if needed)}."


def _size(needs: Requires) -> str:
    limits = {
        f"at most {needs.max_height_ratio} times the attacker's height": needs.max_height_ratio
        != "none",
        f"larger than the attacker by {needs.max_sizes_larger} size at most": needs.max_sizes_larger
        != "none",
        f"size {needs.max_size} or smaller": needs.max_size != "G",
    }
    found = [words for words, applies in limits.items() if applies]
    reach = " A small attacker needs a perch to reach size H or G." * needs.small_needs_reach
    return (f"The victim is {listed(found)}." if found else "No limit.") + reach


def _attack(settings: Settings) -> str:
    rule = settings.attack
    fixed = {
        "from behind": rule.bonus,
        "for the called shot": rule.called_shot,
        "for surprise": rule.surprise,
    }
    parts = [f"{value:+} {why}" for why, value in fixed.items() if value]
    parts += ["Strength"] * rule.strength + ["the weapon's plus"] * rule.weapon_plus
    bare = "natural AC" if rule.natural_armor else "AC 10"
    target = {
        "head": f"the head: {bare} if bare, rear AC under a helmet",
        "rear": "rear AC, which has no shield or Dexterity bonus",
        "normal": "the ordinary AC",
    }[rule.armor_class]
    added = f" Add {listed(parts)}." if parts else ""
    return f"Against {target}.{added} A helpless victim is hit without a roll."


def _extras(settings: Settings) -> str:
    extras = ["Strength"] * settings.damage.strength + [
        "the weapon's plus"
    ] * settings.damage.weapon_plus
    return f", plus {listed(extras)}" if extras else ""


def _damage(settings: Settings) -> str:
    rule = settings.damage
    if rule.dice == "none":
        return "None."
    dice = "The weapon's dice" if rule.dice == "weapon" else rule.dice
    text = f"{dice}{_extras(settings)}; at least 1."
    if rule.lasting_percent < 100:
        text += f" {rule.lasting_percent}% of it lasts."
        text += " If the whole takes him to 0 hp, he is knocked out."
    if rule.death_at:
        return f"{text} Lasting damage leaves him dying at 0 hp, and dead at {rule.death_at}."
    return f"{text} Lasting damage kills at 0 hp."


def _save(settings: Settings) -> str:
    rule = settings.save
    gap = {
        "both": " The difference in level counts, for whoever is higher.",
        "victim": " The difference in level counts only if he is the higher.",
        "attacker": " The difference in level counts only if the attacker is the higher.",
        "none": "",
    }[rule.level_gap]
    bonus = f" at {rule.bonus:+}" if rule.bonus else ""
    return f"The victim stays up if he saves against {rule.against}{bonus}.{gap}"


def _passes_shock(settings: Settings) -> str:
    return f"a d100 {'below' if settings.shock.tie == 'fails' else 'at or below'} his system shock"


def _shock(settings: Settings) -> str:
    rule = settings.shock
    counted = "damage" if rule.counts == "total" else "the damage dice alone"
    text = f"The victim stays up on {_passes_shock(settings)}, "
    text += f"less {rule.per_point:g} for each point of {counted}."
    if rule.size_factor == 1:
        return text
    return (
        f"{text} Multiply that rate by {rule.size_factor:g} for each band (small, medium, "
        "giant) that he is below the attacker, and divide for each above."
    )


def _stun(settings: Settings) -> str:
    rule = settings.stun
    dice = "the weapon's man-sized dice" if rule.dice == "weapon" else rule.dice
    times = (
        f"(backstab multiplier + {rule.multiplier_bonus})"
        if rule.multiplier_bonus
        else "the backstab multiplier"
    )
    roll = f"{dice}, times {times}{_extras(settings)}"
    return f"The attacker rolls {roll}. It must reach the hit points left."


def _chance(settings: Settings) -> str:
    rule = settings.chance
    times = " times the backstab multiplier" if rule.backstab else ""
    parts = {
        f"{rule.base}%": rule.base,
        f"{rule.per_level:g}% a level{times}": rule.per_level,
        f"{rule.per_point:g}% a point of damage": rule.per_point,
    }
    chance = " plus ".join(words for words, value in parts.items() if value) or "0%"
    limit = f", at most {rule.at_most}%" if rule.at_most < 100 else ""
    return f"The attacker's d100 must make {chance}{limit}."


_TESTS: dict[str, Callable[[Settings], str]] = {
    "save": _save,
    "shock": _shock,
    "stun": _stun,
    "chance": _chance,
}


def _duration(settings: Settings) -> str:
    rule = settings.duration
    if rule.failed_shock_unit == "none":
        return f"{rule.dice} {rule.unit}."
    otherwise = f"{rule.dice} {rule.failed_shock_unit}"
    return f"{rule.dice} {rule.unit} after {_passes_shock(settings)}; else {otherwise}."


def describe(settings: Settings) -> dict[str, str]:
    """A mugging under these settings, topic by topic."""
    needs, tests = settings.requires, settings.knockout.tests
    weapon = "a blunt melee weapon" if needs.weapon == "blunt" else "any melee weapon"
    topics = {
        "Attacker": f"{'A thief' if needs.thief else 'Anyone'}, with {weapon}.",
        "Victim": _victim(needs),
        "Size": _size(needs),
        "Attack": _attack(settings),
        "Damage": _damage(settings),
        "Knock-out": " If he would drop, another test follows. ".join(
            _TESTS[test](settings) for test in tests
        )
        or "Not possible.",
    }
    return topics | ({"Duration": _duration(settings)} if tests else {})


def _condition(when: When) -> str:
    flags = (
        (when.helmet, "the victim wears a helmet", "the victim has no helmet"),
        (when.aware, "the victim is aware", "the victim is not aware"),
        (when.helpless, "the victim is helpless", "the victim is not helpless"),
        (when.thief, "the attacker is a thief", "the attacker is no thief"),
    )
    parts = [yes if value else no for value, yes, no in flags if value is not None]
    named = {"the weapon is a": when.weapons, "the attacker is a": when.classes}
    parts += [f"{words} {listed(names, 'or')}" for words, names in named.items() if names]
    return f"When {listed(parts)}"


def topics(rules: RuleSet) -> dict[str, dict[str, str]]:
    """The whole rule set in words: each section's title, and what it says on each topic."""
    usual = describe(rules.usual)
    sections = {"": usual}
    cases: dict[str, dict[str, Any]] = {}
    situations = list(rules.situations())
    for when in rules.whens:
        if any(map(when.holds, situations)):
            cases.setdefault(_condition(when), {}).update(when.values)
    for title, values in cases.items():
        words = describe(build(rules.values | values))
        sections[title] = {topic: text for topic, text in words.items() if text != usual.get(topic)}
    feats = {
        f"{ROWS[row][1]}, {spoken(column)}": cell_text(row, rules.cell(row, column))
        for column in acrobatics.columns()
        for row in ROWS
        if rules.cell(row, column) != acrobatics.printed_cell(row, column)
    }
    if rules.usual.vault.armor_penalty == "feet":
        feats["Pole vault"] = "Armor comes off the height in feet, not off the check."
    sections["Acrobatics"] = feats
    return {title: said for title, said in sections.items() if said}


def card_sheet(rules: RuleSet) -> Sheet:
    sections = [
        Section(title, [Line(*each) for each in said.items()])
        for title, said in topics(rules).items()
    ]
    if rules.aims:
        sections.append(Section("Aims", notes=[aim_text(aim) for aim in rules.aims]))
    subtitle = f"{rules.description} {rules.source}".strip()
    return Sheet(rules.name, subtitle, sections, warnings=tuple(idle_choices(rules)))


def rules_json(rules: RuleSet) -> dict[str, Any]:
    return {
        "name": rules.name,
        "description": rules.description,
        "source": rules.source,
        "settings": {key: value_of(rules.usual, key) for key in types()} | rules.values,
        "when": [when_table(when) for when in rules.whens],
        "aims": to_builtins(rules.aims),
    }


def differences(first: RuleSet, second: RuleSet) -> list[Section]:
    """What each says wherever they differ."""
    his, hers = topics(first), topics(second)
    sections = []
    for title in his | hers:
        one, other = his.get(title, {}), hers.get(title, {})
        for topic in one | other:
            if one.get(topic) != other.get(topic):
                absent = "The usual rule holds." if title else "Not possible."
                lines = [
                    Line(first.name, one.get(topic, absent)),
                    Line(second.name, other.get(topic, absent)),
                ]
                sections.append(Section(f"{title}: {topic.lower()}" if title else topic, lines))
    return sections
