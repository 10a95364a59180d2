"""What armor does to feats and thief skills, as a sheet and as JSON."""

from fractions import Fraction

from msgspec import Struct

from footpad.actions.skills import skill_name
from footpad.books import acrobatics, thieving
from footpad.books.gear import Armor, every_armor
from footpad.measures import feet_and_inches
from footpad.messages import Message
from footpad.output.result import Report, Result, json_number
from footpad.output.sheet import Line, Section, Sheet, TextTable
from footpad.rules.ruleset import RuleSet
from footpad.text import in_words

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


def cell_text(row: str, value: Fraction) -> str:
    text = feet_and_inches(value) if row in acrobatics.JUMP_ROWS and value else str(value)
    return f"+{text}" if value > 0 else text


def table_sheet(rules: RuleSet) -> Sheet:
    rows = [
        [
            in_words(column).replace(" or ", "/"),
            *(cell_text(row, rules.cell(row, column)) for row in ROWS),
        ]
        for column in acrobatics.columns()
    ]
    notes = [
        "Jumps gain or lose that distance. Vault, Rope and Fall adjust the check. AC and Hit are a "
        "tumbler's whole bonus. Leather is the baseline. For one armor: footpad armor NAME."
    ]
    table = TextTable(["", *(short for short, _ in ROWS.values())], rows)
    sections = [Section(table=table), Section(notes=notes)]
    return Sheet(
        "Acrobatics in armor", f"Complete Thief's Handbook, Table 37{_amended(rules)}", sections
    )


def _amended(rules: RuleSet) -> str:
    changed = any(key.startswith("acrobatics.") for key in rules.values)
    return f", as changed by {rules.name}" if changed else ""


def _armor_sheet(armor: Armor, rules: RuleSet) -> Sheet:
    column = armor.column
    feats = [Line(name, cell_text(row, rules.cell(row, column))) for row, (_, name) in ROWS.items()]
    skills = [Line(skill_name(s), f"{thieving.armor_part(s, column):+}%") for s in thieving.SKILLS]
    cover = acrobatics.hidden_by(column)
    notes = [f"To hide it takes {cover}." if cover else "It needs no hiding."]
    if acrobatics.heavier_than_leather(column):
        notes.append("A pole vault takes a Strength check.")
        notes.append("Dexterity bonuses to thief skills are lost; penalties stay.")
    if acrobatics.heavier_than_studded(column):
        notes.append("A vaulter cannot rise above the pole.")
    return Sheet(
        f"{str(armor).capitalize()}: AC {armor.ac - armor.plus}",
        f'The "{in_words(column)}" column of Tables 37 and 38{_amended(rules)}',
        [Section("Feats", feats), Section("Thief skills", skills)],
        warnings=[Message("reminder", note) for note in notes],
    )


class ArmorJson(Struct):
    armor: str
    ac: int
    column: str
    acrobatics: dict[str, float]
    skills: dict[str, int]
    hidden_by: str | None


class ArmorsJson(Struct):
    armors: list[ArmorJson]


def _armor_json(armor: Armor, rules: RuleSet) -> ArmorJson:
    column = armor.column
    feats = {row: json_number(rules.cell(row, column)) for row in ROWS}
    skills = {skill: thieving.armor_part(skill, column) for skill in thieving.SKILLS}
    cover = acrobatics.hidden_by(column)
    return ArmorJson(armor.name, armor.ac - armor.plus, column, feats, skills, cover)


def armor_report(armor: Armor | None, rules: RuleSet) -> Result:
    """Return a report on one armor, or on all of them if `armor` is None."""
    if armor:
        return Report(_armor_sheet(armor, rules), _armor_json(armor, rules))
    return Report(table_sheet(rules), ArmorsJson([_armor_json(a, rules) for a in every_armor()]))
