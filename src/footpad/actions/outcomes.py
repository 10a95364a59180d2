"""How the results of an action are described."""

from typing import Literal

from msgspec import Struct

from footpad.creatures.creature import Creature
from footpad.dice.steps import Number


class Outcome(Struct, frozen=True):
    """How an outcome is shown: its tone for the actor, and a sentence with `{name}` in it.

    The sentence is in the past tense, so that it suits a plural name as well as a singular one.
    A `title` replaces the outcome's name at the head of a verdict.
    """

    tone: Literal["good", "bad", "grave"]
    words: str
    title: str = ""


DYING = Outcome("grave", "{name} went down, losing 1 hp a round until tended")


def slain(who: Creature) -> Outcome:
    """Return how the outcome `slain` is shown. Monstrous Manual: some creatures do not die so."""
    if who.has_trait("regenerates"):
        words = "{name} went down, and will regenerate unless fire or acid is used"
        return Outcome("grave", words, title="down")
    if who.has_trait("turns to gas"):
        return Outcome("grave", "{name} turned to gas, and is not destroyed", title="driven off")
    return Outcome("grave", "{name} died")


def slain_or_dying(hit_points_left: Number, death_at: int) -> str:
    """PHB, chapter 9: death at 0 hit points, or by the optional rule at -10."""
    return "slain" if hit_points_left <= death_at else "dying"


class Measure(Struct, frozen=True):
    """The quantity in which an action's results differ, such as the `feet` of a jump."""

    fact: str
    title: str
    unit: str
