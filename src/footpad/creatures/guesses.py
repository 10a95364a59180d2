"""The assumptions made about a creature, and their likely alternatives."""

from collections.abc import Callable
from fractions import Fraction
from math import floor
from typing import Any

from msgspec import Struct

from footpad.books import body
from footpad.creatures.figure import Figure
from footpad.creatures.lines import read_line
from footpad.creatures.profile import Profile
from footpad.creatures.stated import Stated
from footpad.measures import feet_and_inches
from footpad.messages import Text
from footpad.output.sheet import Assumption
from footpad.text import shorten, with_an_article

# Maps the piece that states an alternative to its description, such as "with a helmet".
Alternatives = dict[str, str]


class Guess(Struct, frozen=True):
    """An assumption about the creature in the field `role`, or about the scene if that is "".

    A `likely` alternative may be shown as a what-if. A `possible` one only tests whether the
    assumption matters.
    """

    text: Text
    role: str = ""
    likely: Alternatives = {}
    possible: tuple[str, ...] = ()

    def describe(self, piece: str) -> str:
        """Return an alternative as the words after a name: "club" gives "with a club"."""
        if piece in self.likely:
            return self.likely[piece]
        stated = read_line(piece) or Stated()
        if stated.armor:
            return f"in {piece}"
        if stated.weapons or stated.helmet:
            return f"with {with_an_article(piece)}"
        if stated.race:
            return f"as {with_an_article(piece)}"
        if stated.size:
            return f"of size {stated.size}"
        if stated.proficiencies == ():
            return "with no proficiencies"
        return f"with {piece}"

    def assumption(self, who: Profile, piece: str = "") -> Assumption:
        piece = piece or (*self.likely, *self.possible)[0]
        return Assumption(self.text, self.role, piece, shorten(who.name, 30))


def _scores(label: str) -> Alternatives:
    return {f"{label} {score}": f"with {label} {score}" for score in (8, 17)}


def _dexterity(who: Profile) -> Alternatives:
    """Player's Handbook, chapter 3: no thief, bard or ranger has a Dexterity as low as 8."""
    if who.has_thief_skills:
        return {"Dex 17": "with Dex 17"}
    return _scores("Dex")


def _armor(who: Profile) -> Alternatives:
    if who.defense.armor.value.name == "leather":
        return {"no armor": "in no armor"}
    return {}


def _hit_points(who: Profile) -> Alternatives:
    """Return the hit points a quarter and three quarters of the way up their range."""
    least, _, most = who.possible_hit_points
    points = (max(floor(least + (most - least) * Fraction(n, 4)), 1) for n in (1, 3))
    return {f"hp {each}": f"with {each} hp" for each in points if each != who.hit_points.value}


def _height(who: Profile) -> Alternatives:
    """The shortest and the tallest that is usual for his race or size."""
    if who.has_height_of_race:
        ends = body.race_heights(who.race.value, female=bool(who.stated.female))
    else:
        ends = body.size_heights(who.size.value)
    return {f"height {words}": f"at {words} tall" for words in map(feet_and_inches, ends)}


def _helmet(who: Profile) -> Alternatives:
    return (
        {"no helmet": "with no helmet"} if who.defense.helmet.value else {"helmet": "with a helmet"}
    )


def _natural_ac(who: Profile) -> Alternatives:
    """Return the alternative that a monster's only AC comes from armor."""
    is_lone = not (who.kind and who.kind.natural_ac_is_stated) and who.defense.natural_ac.value < 10
    return {"natural AC 10": "if that AC is armor"} if is_lone else {}


def _nature(who: Profile) -> Alternatives:
    return {} if who.stated.kind else {"undead": "if undead", "not humanoid": "if not humanoid"}


# The likely alternatives to each figure that can be assumed, by the figure's name.
_LIKELY: dict[str, Callable[[Profile], Alternatives]] = {
    "hit_points": _hit_points,
    "height": _height,
    "shock": lambda who: _scores("Con"),
    "constitution": lambda who: _scores("Con"),
    "own_strength": lambda who: _scores("Str"),
    "dexterity": _dexterity,
    "armor": _armor,
    "intelligence": lambda who: _scores("Int"),
    "wisdom": lambda who: _scores("Wis"),
    "charisma": lambda who: _scores("Cha"),
    "helmet": _helmet,
    "natural_ac": _natural_ac,
    "nature": _nature,
}


def guess_behind(role: str, who: Profile, name: str, figure: Figure[Any]) -> Guess:
    likely = _LIKELY[name](who) if name in _LIKELY else {}
    possible = tuple(piece for piece in figure.instead if piece not in likely)
    return Guess(figure.source, role, likely, possible)


def guesses_made(role: str, who: Profile) -> list[Guess]:
    """Return the assumptions among the figures that have been read from this creature so far."""
    figures = vars(who) | vars(who.defense)
    guessed = {
        name: each for name, each in figures.items() if isinstance(each, Figure) and each.instead
    }
    # The size follows from the race, so they count as one assumption.
    if {"race", "size"} <= guessed.keys():
        race, size = guessed["race"], guessed.pop("size")
        others = race.instead if who.is_character else race.instead + size.instead
        guessed["race"] = Figure(race.value, f"{race.source}, {size.source}", others)
    return [guess_behind(role, who, name, figure) for name, figure in guessed.items()]
