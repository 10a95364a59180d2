"""A creature and the cast, as sheets and as JSON."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from footpad.cast.store import Cast
from footpad.common.errors import FootpadError
from footpad.common.measures import feet_and_inches
from footpad.common.messages import Message
from footpad.common.text import counted, printable
from footpad.creatures.creature import Creature
from footpad.creatures.figure import STATED, Figure
from footpad.creatures.guesses import guess_behind
from footpad.creatures.lines import stat_line
from footpad.output.sheet import Assumption, Line, Section, Sheet, Table

if TYPE_CHECKING:
    from footpad.cast.importing import Import

# Each derived number: its JSON name, its label, and how to get it.
_DERIVED: dict[str, tuple[str, Callable[[Creature], Figure[Any]]]] = {
    "level": ("Level", lambda who: Figure(who.level, who.rank)),
    "thac0": ("THAC0", lambda who: who.thac0),
    "save": ("Petrification", lambda who: who.sheet_save("petrification")),
    "save_paralyzation": ("Paralyzation", lambda who: who.sheet_save("paralyzation")),
    "shock": ("System shock", lambda who: who.shock),
    "hp": ("Hit points", lambda who: who.hit_points),
    "size": ("Size", lambda who: who.size),
    "height_ft": ("Height", lambda who: who.height),
    "ac": ("AC", lambda who: Figure(who.defense.ac, STATED if who.stated.ac is not None else "")),
    "rear_ac": ("Rear AC", lambda who: Figure(who.defense.rear_ac, "no shield or Dexterity bonus")),
    "head_ac": ("Head AC", lambda who: who.defense.head_ac),
    "natural_ac": ("Natural AC", lambda who: who.defense.natural_ac),
}


def _derived(who: Creature) -> dict[str, Figure[Any]]:
    """The numbers that can be worked out; some cannot without a level."""
    figures = {}
    for key, (_, figure) in _DERIVED.items():
        try:
            figures[key] = figure(who)
        except FootpadError:
            continue
    return figures


def _guesses(who: Creature) -> list[Assumption]:
    """Every guess behind the derived numbers. With no ruling in hand, any of them may matter."""
    names = {"hp": "hit_points", "height_ft": "height"}
    figures: dict[str, Figure[Any]] = {"race": who.race} if who.is_character else {}
    figures |= {names.get(key, key): figure for key, figure in _derived(who).items()}
    figures |= {"helmet": who.defense.helmet, "nature": who.nature}
    guessed = {name: figure for name, figure in figures.items() if figure.instead}
    return [guess_behind("who", who, *each).assumption(who) for each in guessed.items()]


def creature_warnings(who: Creature) -> tuple[Message, ...]:
    missing = 'No class or Hit Dice is given. Most rulings need one, as in "; F2" or "; HD 2".'
    return who.notes if who.has_level else (*who.notes, Message("reading", missing))


def creature_sheet(who: Creature) -> Sheet:
    rows = [
        [
            _DERIVED[key][0],
            feet_and_inches(figure.value) if key == "height_ft" else str(figure.value),
            "assumed" if figure.instead else figure.source,
        ]
        for key, figure in _derived(who).items()
    ]
    if who.undead or not who.nature.value:
        rows.append(["Nature", "undead" if who.undead else "not humanoid", ""])
    sections = [
        Section("Stated", notes=[stat_line(who.stated, named=False)]),
        Section(
            "Derived",
            [Line(label, f"{value} ({why})" if why else value) for label, value, why in rows],
        ),
    ]
    return Sheet(who.name, "", sections, _guesses(who), creature_warnings(who))


def creature_json(who: Creature) -> dict[str, Any]:
    values = {key: figure.value for key, figure in _derived(who).items()}
    derived = {
        key: round(float(v), 4) if isinstance(v, Fraction) else v for key, v in values.items()
    }
    return {
        "name": who.name,
        "stated": who.stated.as_dict(),
        "derived": dict.fromkeys(_DERIVED) | derived | {"helmet": who.defense.helmet.value},
        "assumptions": [guess.message for guess in _guesses(who)],
        "warnings": list(creature_warnings(who)),
    }


def entry_json(who: Creature) -> dict[str, Any]:
    return {
        "name": who.name,
        "line": stat_line(who.stated, named=False),
        "stated": who.stated.as_dict(),
    }


def saved_json(who: Creature) -> dict[str, Any]:
    return entry_json(who) | {"warnings": creature_warnings(who)}


def cast_json(cast: Cast) -> dict[str, Any]:
    """An entry that was spoilt by hand is listed with its line as it stands, and a warning."""
    creatures, warnings = [], []
    for name in cast.names():
        try:
            who = cast.find(name)
        except FootpadError as error:
            who = None
            warnings.append(error.message)
        unread = {"name": printable(name), "line": cast.line(name), "stated": {}}
        creatures.append(entry_json(who) if who else unread)
        warnings += who.named_notes if who else []
    return {"creatures": creatures, "warnings": warnings}


def list_sheet(headline: str, subtitle: str, listing: dict[str, Any]) -> Sheet:
    rows = [[each["name"], each["line"]] for each in listing["creatures"]]
    sections = [Section(table=Table(["Name", "Stats"], rows, 2))] if rows else []
    return Sheet(headline, subtitle, sections, warnings=tuple(listing["warnings"]))


def import_json(found: "Import", kept: list[Creature]) -> dict[str, Any]:
    creatures = [entry_json(who) for who in kept]
    return {"creatures": creatures, "problems": found.problems, "warnings": found.warnings}


def import_headline(found: "Import", kept: list[Creature], *, dry_run: bool) -> str:
    failed = f"; {len(found.problems):,} left out" if found.problems else ""
    return f"{'Would import' if dry_run else 'Imported'} {counted(len(kept), 'creature')}{failed}."
