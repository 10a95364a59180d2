"""A rule set in plain words, made from its settings so that it is true of any file."""

from typing import Any

from msgspec import Struct

from footpad.actions.armor_tables import ROWS, cell_text
from footpad.actions.knockout import TESTS, damage_bonus_words, shock_roll_words
from footpad.books import acrobatics
from footpad.books.classes import MAX_LEVELS
from footpad.output.sheet import Line, Section, Sheet
from footpad.rules.effect import unused_in_file
from footpad.rules.ruleset import Aim, RuleSet, When
from footpad.rules.settings import Requires, Settings, build, types, value_of
from footpad.rules.writing import when_table
from footpad.text import in_words, listed
from footpad.workshop.aims_report import aim_text

_KITS = " A kit adjusts this and the other thief skills."
_SNEAK = {
    "heard": "A thief who fails a Move Silently roll is heard.",
    "surprise": "Move Silently. If that fails, the victim notices nothing on 1-3 on a d10.",
}


def _victim(needs: Requires) -> str:
    wanted = {
        "unaware or helpless": needs.unaware,
        "humanoid": needs.humanoid,
        "not undead": needs.living,
        "without a helmet": needs.bare_head,
        f"of level {needs.max_level} at most": needs.max_level != "none",
        "within reach": True,
    }
    return f"Must be {listed(words for words, needed in wanted.items() if needed)}."


def _size(needs: Requires) -> str:
    ratio, larger = needs.max_height_ratio, needs.max_sizes_larger
    limits = {
        f"at most {ratio} times the attacker's height": ratio != "none",
        f"larger than the attacker by {larger} size at most": larger != "none",
        f"size {needs.max_size} or smaller": needs.max_size != "G",
    }
    found = [words for words, applies in limits.items() if applies]
    text = f"The victim is {listed(found)}." if found else "No limit."
    perch = " A small attacker needs a perch to reach size H or G."
    return text + perch if needs.small_needs_reach else text


def _attack(settings: Settings) -> str:
    rule = settings.attack
    fixed = {
        "from behind": rule.bonus,
        "for the called shot": rule.called_shot,
        "for surprise": rule.surprise,
    }
    parts = [f"{value:+} {why}" for why, value in fixed.items() if value]
    varying = {"Strength": rule.strength, "the weapon's plus": rule.weapon_plus}
    parts += [words for words, counts in varying.items() if counts]
    bare = "natural AC" if rule.natural_armor else "AC 10"
    target = {
        "head": f"the head: {bare} if bare, or the helmet's AC",
        "rear": "rear AC, which has no shield or Dexterity bonus",
        "normal": "the ordinary AC",
    }[rule.armor_class]
    added = f" Add {listed(parts)}." if parts else ""
    return f"Against {target}.{added} A helpless victim is hit without a roll."


def _damage(settings: Settings) -> str:
    rule = settings.damage
    if rule.dice == "none":
        return "None."
    dice = "The weapon's dice" if rule.dice == "weapon" else rule.dice
    text = f"{dice}{damage_bonus_words(settings)}; at least 1."
    if rule.backstab:
        text += " The tests and the duration count it as multiplied for a backstab."
    if rule.lasting_percent < 100:
        text += f" {rule.lasting_percent}% of it lasts."
        text += " If the whole reaches 0 hp, that is a knock-out."
    if rule.death_at:
        return (
            f"{text} Lasting damage leaves the victim dying at 0 hp, and dead at {rule.death_at}."
        )
    return f"{text} Lasting damage kills at 0 hp."


def _duration(settings: Settings) -> str:
    rule = settings.duration
    rates = {
        "a level of the attacker's": rule.per_level,
        "a point of damage": rule.per_point,
        "a point of the victim's Constitution": rule.per_constitution,
    }
    added = [f" {'+' if n > 0 else '-'} {abs(n):g} {words}" for words, n in rates.items() if n]
    dice = rule.dice + "".join(added) + (", in" if added else "")
    if rule.failed_shock_unit == "none":
        return f"{dice} {rule.unit}."
    return f"{dice} {rule.unit} after {shock_roll_words(settings)}; else {rule.failed_shock_unit}."


def describe(settings: Settings) -> dict[str, str]:
    """Describe a mugging under these settings, by topic."""
    needs, tests = settings.requires, settings.knockout.tests
    weapon = "a blunt melee weapon" if needs.weapon == "blunt" else "any melee weapon"
    topics = {
        "Attacker": f"{'A thief' if needs.thief else 'Anyone'}, with {weapon}.",
        "Victim": _victim(needs),
        "Size": _size(needs),
        "Sneak": _SNEAK[settings.sneak.failure] + (_KITS if settings.skills.kits else ""),
        "Attack": _attack(settings),
        "Damage": _damage(settings),
        "Knock-out": " If the victim would drop, another test follows. ".join(
            TESTS[test].sentence(settings) for test in tests
        )
        or ("Only by damage that reaches 0 hp." if settings.damage.is_temporary else ""),
    }
    if settings.knockout.natural_20:
        topics["Knock-out"] += " An attack roll of 20 always knocks out."
    topics["Knock-out"] = topics["Knock-out"].strip() or "Not possible."
    return topics | ({"Duration": _duration(settings)} if settings.can_knock_out else {})


def condition(when: When) -> str:
    flags = (
        (when.helmet, "the victim wears a helmet", "the victim has no helmet"),
        (when.aware, "the victim is aware", "the victim is not aware"),
        (when.helpless, "the victim is helpless", "the victim is not helpless"),
        (when.thief, "the attacker is a thief", "the attacker is no thief"),
    )
    parts = [yes if value else no for value, yes, no in flags if value is not None]
    named = {
        "the weapon is a": when.weapons,
        "the attacker is a": when.classes,
        "the victim's race is": when.races,
        "the victim's kind is": when.kinds,
        "the victim is size": when.sizes,
    }
    parts += [f"{words} {listed(names, 'or')}" for words, names in named.items() if names]
    for whose, levels in (("victim's", when.level), ("attacker's", when.thief_level)):
        if levels:
            end = " or more" if levels[-1] == MAX_LEVELS else f" to {levels[-1]}"
            parts.append(f"the {whose} level is {levels[0]}{end if levels[1:] else ''}")
    return f"When {listed(parts)}"


def topics(rules: RuleSet) -> dict[str, dict[str, str]]:
    """The whole rule set in words: each section's title, and what it says on each topic."""
    usual = describe(rules.usual)
    sections = {"": usual}
    for title, whens in _possible_cases(rules).items():
        in_this_case = describe(build(rules.values | rules.changes_by(whens)))
        section = {topic: text for topic, text in in_this_case.items() if text != usual.get(topic)}
        added = [key for when in whens for key in when.adds]
        if added:
            section["With others"] = (
                f"The change to {listed(added)} adds to that of any other case."
            )
        sections[title] = section
    sections["Acrobatics"] = _changed_feats(rules)
    return {title: section for title, section in sections.items() if section}


def _possible_cases(rules: RuleSet) -> dict[str, list[When]]:
    """Return the cases that can arise, grouped by their conditions in words."""
    cases: dict[str, list[When]] = {}
    situations = list(rules.situations())
    for when in rules.whens:
        if any(map(when.holds, situations)):
            cases.setdefault(condition(when), []).append(when)
    return cases


def _changed_feats(rules: RuleSet) -> dict[str, str]:
    feats = {
        f"{ROWS[row][1]}, {in_words(column)}": cell_text(row, rules.cell(row, column))
        for column in acrobatics.columns()
        for row in ROWS
        if rules.cell(row, column) != acrobatics.printed_cell(row, column)
    }
    if rules.usual.vault.armor_penalty == "feet":
        feats["Pole vault"] = "Armor comes off the height in feet, not off the check."
    if rules.usual.climb.first_failure == "falls":
        feats["Climbing"] = "Whoever fails the first check falls from halfway up the first stretch."
    return feats


def card_sheet(rules: RuleSet) -> Sheet:
    sections = [
        Section(title, [Line(*each) for each in texts.items()])
        for title, texts in topics(rules).items()
    ]
    if rules.aims:
        sections.append(Section("Aims", notes=[aim_text(aim) for aim in rules.aims]))
    subtitle = f"{rules.description} {rules.source}".strip()
    return Sheet(rules.name, subtitle, sections, warnings=tuple(unused_in_file(rules).values()))


class RulesJson(Struct):
    name: str
    description: str
    source: str
    settings: dict[str, Any]
    when: list[dict[str, Any]]
    aims: tuple[Aim, ...]


def rules_json(rules: RuleSet) -> RulesJson:
    settings = {key: value_of(rules.usual, key) for key in types()} | rules.values
    whens = [when_table(when) for when in rules.whens]
    return RulesJson(rules.name, rules.description, rules.source, settings, whens, rules.aims)


def differences(first: RuleSet, second: RuleSet) -> list[Section]:
    """Return the two rule sets' descriptions of each topic on which they differ."""
    firsts, seconds = topics(first), topics(second)
    sections = []
    for title in firsts | seconds:
        one, other = firsts.get(title, {}), seconds.get(title, {})
        for topic in one | other:
            if one.get(topic) != other.get(topic):
                absent = "The usual rule holds." if title else "Not possible."
                both = ((first, one), (second, other))
                lines = [Line(rules.name, texts.get(topic, absent)) for rules, texts in both]
                sections.append(Section(f"{title}: {topic.lower()}" if title else topic, lines))
    return sections
