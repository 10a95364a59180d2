"""What armor does to feats, tumbling and thief skills, as sheets and as JSON."""

from fractions import Fraction
from typing import Any

from footpad.actions.skills import Skills
from footpad.actions.tumbling import Tumble
from footpad.books import acrobatics, thieving
from footpad.books.gear import Armor, every_armor
from footpad.common.measures import feet_and_inches
from footpad.common.messages import Message
from footpad.common.text import spoken
from footpad.output.sheet import Bar, Line, Section, Sheet, Table
from footpad.reports.rulings import (
    attempt_json,
    attempt_sheet,
    modifiers_json,
    number_json,
    refusal_sheet,
)
from footpad.rules.ruleset import RuleSet

# Each row of Table 37: its heading in a narrow column, and its name in full.
ROWS = {
    "running_broad": ("Run\nbroad", "Running broad jump"),
    "running_high": ("Run\nhigh", "Running high jump"),
    "standing_broad": ("Stand\nbroad", "Standing broad jump"),
    "standing_high": ("Stand\nhigh", "Standing high jump"),
    "pole_vault": ("\nVault", "Pole vault"),
    "tightrope": ("\nRope", "Tightrope check"),
    "tumbling_ac": ("\nAC", "Tumbling, AC bonus"),
    "tumbling_attack": ("\nHit", "Tumbling, unarmed attack"),
    "tumbling_fall": ("\nFall", "Tumbling, fall check"),
}


def skill_name(skill: str) -> str:
    return thieving.skill_title(skill).capitalize()


def cell_text(row: str, value: Fraction) -> str:
    text = feet_and_inches(value) if row in acrobatics.JUMP_ROWS and value else str(value)
    return f"+{text}" if value > 0 else text


def table_sheet(rules: RuleSet) -> Sheet:
    rows = [
        [
            spoken(column).replace(" or ", "/"),
            *(cell_text(row, rules.cell(row, column)) for row in ROWS),
        ]
        for column in acrobatics.columns()
    ]
    notes = [
        "Jumps gain or lose that distance. Vault, Rope and Fall adjust the check. AC and Hit are a "
        "tumbler's whole bonus. Leather is the baseline. For one armor: footpad armor NAME."
    ]
    table = Table(["", *(short for short, _ in ROWS.values())], rows)
    sections = [Section(table=table), Section(notes=notes)]
    return Sheet(
        "Acrobatics in armor", f"Complete Thief's Handbook, Table 37{_amended(rules)}", sections
    )


def _amended(rules: RuleSet) -> str:
    changed = any(key.startswith("acrobatics.") for key in rules.values)
    return f", as changed by {rules.name}" if changed else ""


def table_json(rules: RuleSet) -> dict[str, Any]:
    return {"armors": [armor_json(armor, rules) for armor in every_armor()]}


def armor_sheet(armor: Armor, rules: RuleSet) -> Sheet:
    column = armor.column
    feats = [Line(name, cell_text(row, rules.cell(row, column))) for row, (_, name) in ROWS.items()]
    skills = [Line(skill_name(s), f"{thieving.armor_part(s, column):+}%") for s in thieving.SKILLS]
    cover = acrobatics.hidden_by(column)
    notes = [f"To hide it takes {cover}." if cover else "It needs no hiding."]
    if cover:
        notes.append("A pole vault takes a Strength check.")
        notes.append("Dexterity bonuses to thief skills are lost; penalties stay.")
    if acrobatics.heavier_than_studded(column):
        notes.append("A vaulter cannot rise above the pole.")
    return Sheet(
        f"{str(armor).capitalize()}: AC {armor.ac - armor.plus}",
        f'The "{spoken(column)}" column of Tables 37 and 38{_amended(rules)}',
        [Section("Feats", feats), Section("Thief skills", skills)],
        warnings=[Message("reminder", note) for note in notes],
    )


def armor_json(armor: Armor, rules: RuleSet) -> dict[str, Any]:
    return {
        "armor": armor.name,
        "ac": armor.ac - armor.plus,
        "column": armor.column,
        "acrobatics": {row: number_json(rules.cell(row, armor.column)) for row in ROWS},
        "skills": {skill: thieving.armor_part(skill, armor.column) for skill in thieving.SKILLS},
        "hidden_by": acrobatics.hidden_by(armor.column),
    }


def tumble_sheet(tumble: Tumble) -> Sheet:
    if not tumble.allowed:
        return refusal_sheet(tumble)
    asked = tumble.request
    causes = {"the initiative is lost": asked.lost_initiative, "it is an attack": asked.attacking}
    spoilers = [cause for cause, holds in causes.items() if holds]
    dodge = "Against attacks aimed at the tumbler alone, with the initiative and making no attack."
    lines = [
        Line(
            "AC",
            f"none: {' and '.join(spoilers)}" if spoilers else f"{tumble.ac_bonus} better",
            dodge,
        ),
        Line(
            "Attack",
            "none with a weapon" if asked.armed else f"{tumble.attack_bonus:+}",
            "In unarmed combat.",
        ),
    ]
    headline = f"AC bonus {tumble.ac_bonus}, unarmed attack bonus {tumble.attack_bonus}. No check."
    return attempt_sheet(tumble, headline, [Section(lines=lines)])


def tumble_json(tumble: Tumble) -> dict[str, Any]:
    return attempt_json(tumble) | {"ac_bonus": tumble.ac_bonus, "attack_bonus": tumble.attack_bonus}


def tumble_charts(tumble: Tumble) -> list[Section]:
    bonuses = {
        str(armor): [
            int(tumble.rules.cell(row, armor.column)) for row in ("tumbling_ac", "tumbling_attack")
        ]
        for armor in every_armor()
    }
    best = max(1, *(ac for ac, _ in bonuses.values()))
    bars = [
        Bar(name, max(ac, 0) / best, f"{ac:+}", f"{hit:+} to hit")
        for name, (ac, hit) in bonuses.items()
    ]
    return [Section("The bonus to AC in each armor", bars=bars)] if tumble.allowed else []


def skills_sheet(skills: Skills) -> Sheet:
    rows = [
        [skill_name(skill), f"{skills.skills[skill]:>2}%", thieving.parts_text(parts)]
        for skill, parts in skills.parts.items()
    ]
    section = Section(
        table=Table(["Skill", "Score", "Parts (the score runs from 1 to 95)"], rows, 3)
    )
    most_used = ("move_silently", "hide_in_shadows", "climb_walls")
    headline = ", ".join(f"{spoken(skill)} {skills.skills[skill]}%" for skill in most_used)
    return attempt_sheet(skills, f"{headline.capitalize()}.", [section])


def skills_json(skills: Skills) -> dict[str, Any]:
    parts = {skill: modifiers_json(each) for skill, each in skills.parts.items()}
    return attempt_json(skills) | {"skills": skills.skills, "parts": parts}


def skill_charts(skills: Skills) -> list[Section]:
    scores = {str(armor): skills.but(armor=armor.name).skills for armor in every_armor()}
    return [
        Section(
            f"{skill_name(skill)} in each armor",
            bars=[Bar.of(name, Fraction(each[skill], 100)) for name, each in scores.items()],
        )
        for skill in thieving.SKILLS
    ]
