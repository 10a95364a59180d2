"""A creature, as a sheet and as JSON."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from msgspec import Struct

from footpad.creatures.figure import STATED, Figure
from footpad.creatures.guesses import guess_behind
from footpad.creatures.lines import pieces, stat_line
from footpad.creatures.profile import Profile
from footpad.errors import result_or_error
from footpad.measures import feet_and_inches
from footpad.messages import Message
from footpad.output.sheet import Assumption, Line, Section, Sheet
from footpad.text import shorten


def _figures(who: Profile) -> dict[str, tuple[str, Callable[[], Figure[Any]]]]:
    """Return each derived number by its JSON name: its label, and a function that gives it."""
    defense = who.defense
    return {
        "level": ("Level", lambda: Figure(who.level, who.rank)),
        "thac0": ("THAC0", lambda: who.thac0),
        "save": ("Petrification", lambda: who.sheet_save("petrification")),
        "save_paralyzation": ("Paralyzation", lambda: who.sheet_save("paralyzation")),
        "save_wand": ("Wand", lambda: who.sheet_save("wand")),
        "save_breath": ("Breath weapon", lambda: who.sheet_save("breath")),
        "save_spell": ("Spell", lambda: who.sheet_save("spell")),
        "shock": ("System shock", lambda: who.shock),
        "hp": ("Hit points", lambda: who.hit_points),
        "size": ("Size", lambda: who.size),
        "height_ft": ("Height", lambda: who.height),
        "ac": ("AC", lambda: Figure(defense.ac, STATED if who.stated.ac is not None else "")),
        "rear_ac": ("Rear AC", lambda: Figure(defense.rear_ac, "no shield or Dexterity bonus")),
        "head_ac": ("Head AC", lambda: defense.head_ac),
        "natural_ac": ("Natural AC", lambda: defense.natural_ac),
    }


def _derived(who: Profile) -> dict[str, Figure[Any]]:
    """Return the numbers that can be derived. Most need a level."""
    found = {key: result_or_error(figure) for key, (_, figure) in _figures(who).items()}
    return {key: figure for key, figure in found.items() if isinstance(figure, Figure)}


def _guesses(who: Profile) -> list[Assumption]:
    """Return every assumption behind the derived numbers."""
    names = {"hp": "hit_points", "height_ft": "height"}
    figures: dict[str, Figure[Any]] = {"race": who.race} if who.is_character else {}
    figures |= {names.get(key, key): figure for key, figure in _derived(who).items()}
    figures |= {"helmet": who.defense.helmet, "nature": who.nature}
    guessed = {name: figure for name, figure in figures.items() if figure.instead}
    return [guess_behind("who", who, *each).assumption(who) for each in guessed.items()]


def creature_warnings(who: Profile) -> list[Message]:
    missing = 'No class or Hit Dice is given. Most rulings need one, as in "; F2" or "; HD 2".'
    return [*who.notes] if who.has_level else [*who.notes, Message("reading", missing)]


def _line(who: Profile, key: str, figure: Figure[Any]) -> Line:
    value = feet_and_inches(figure.value) if key == "height_ft" else str(figure.value)
    why = "assumed" if figure.instead else figure.source
    return Line(_figures(who)[key][0], f"{value} ({why})" if why else value)


def creature_sheet(who: Profile) -> Sheet:
    lines = [_line(who, key, figure) for key, figure in _derived(who).items()]
    if who.undead or not who.nature.value:
        lines.append(Line("Nature", "undead" if who.undead else "not humanoid"))
    if who.immunity.plus:
        lines.append(Line("Hit only by", str(who.immunity)))
    if who.immunity.half_damage_unless_blunt:
        lines.append(Line("Half damage", "from any weapon that is not blunt"))
    stated = Section("Stated", notes=[stat_line(who.stated, named=False)])
    sections = [stated, Section("Derived", lines)]
    return Sheet(who.name, "", sections, _guesses(who), creature_warnings(who))


class CreatureJson(Struct):
    name: str
    stated: dict[str, Any]
    derived: dict[str, Any]
    assumptions: list[Message]
    warnings: list[Message]


def creature_json(who: Profile) -> CreatureJson:
    values = {key: figure.value for key, figure in _derived(who).items()}
    derived = {
        key: round(float(v), 4) if isinstance(v, Fraction) else v for key, v in values.items()
    }
    derived = dict.fromkeys(_figures(who)) | derived | {"helmet": who.defense.helmet.value}
    assumptions = [guess.message for guess in _guesses(who)]
    return CreatureJson(
        who.name, who.stated.as_dict(), derived, assumptions, creature_warnings(who)
    )


_WIDTH = 80
# The facts that are dropped from a long line, in order, until it fits.
_LEAST_TELLING = (
    "wisdom charisma intelligence proficiencies knows slots proficiency_scores skills saves thac0 "
    "female natural_ac "
    "weapons shock constitution dexterity strength size height_ft shield_plus shield"
)


def read_as(who: Profile) -> str | None:
    """Return a line that shows how a phrase or block was read, or None if there is no need."""
    if not who.reworded:
        return None
    shown = pieces(who.stated)
    if who.kind and not shown.keys() & {"hd", "classes", "zero_level"}:
        shown["kind"] += f" ({who.rank})"
    opening = f"{shorten(who.stated.name, 30)}, read as: " if who.stated.name else "Read as: "
    line = opening + "; ".join(shown.values())
    for key in _LEAST_TELLING.split():
        if len(line) > _WIDTH and key in shown:
            del shown[key]
            line = opening + "; ".join([*shown.values(), "..."])
    return line


def readings(creatures: Iterable[Profile]) -> list[Message]:
    found: list[Message] = []
    for who in creatures:
        if line := read_as(who):
            found.append(Message("reading", line))
        found += [note for note in who.named_notes if note.kind != "moved"]
    return list(dict.fromkeys(found))
