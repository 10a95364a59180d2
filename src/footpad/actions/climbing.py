"""A whole climb: its speed, the checks on the way up, and the fall.

The rules are in the Player's Handbook, chapter 14.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil

from propcache.api import cached_property

from footpad.actions.explanation import Reason
from footpad.actions.falling import Fall, FallRequest
from footpad.actions.feat import FELL
from footpad.actions.outcomes import Outcome
from footpad.books.table import keyed
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess
from footpad.creatures.skills import is_untrained
from footpad.dice.steps import Check, End, Facts, Step
from footpad.measures import feet_and_inches
from footpad.messages import Message, OptionName, hint
from footpad.rules.ruleset import RuleSet
from footpad.text import listed

_USUAL_WALL = "handholds"
_SLOW_RACES = ("dwarf", "gnome", "halfling")  # Table 64: their movement rate is 6, and not 12.
_STRETCH_FEET, _STRETCH_ROUNDS = 100, 10  # A climber checks again after the shorter of these.


class Climb:
    def __init__(
        self, who: Creature, height: Fraction, surfaces: frozenset[str], rules: RuleSet
    ) -> None:
        self._who, self._height, self._rules = who, height, rules
        self._walls = [wall for wall in keyed("climbing-rates") if wall in surfaces]
        self._wetness = next((each for each in ("icy", "wet") if each in surfaces), "dry")

    def _rates(self, *, as_a_rogue: bool) -> list[Fraction]:
        """Return the figures of Table 67 that apply to the named walls."""
        rows = [keyed("climbing-rates")[wall] for wall in self._walls or [_USUAL_WALL]]
        usable = [row for row in rows if as_a_rogue or row["rogues_only"] == "0"]
        return [Fraction(row[self._wetness]) for row in usable if row[self._wetness]]

    def refusals(self) -> Iterator[Reason]:
        if self._rates(as_a_rogue=not is_untrained(self._who)):
            return
        is_possible = bool(self._rates(as_a_rogue=True))
        who = "Only a thief or a bard" if is_possible else "Nobody"
        wall = listed([*self._walls, *([] if is_possible else [self._wetness])])
        text = f"{who} can climb a wall that is {wall}. It takes a rope or handholds."
        yield Reason("too_sheer", text, can_be_waived=is_possible)

    @cached_property
    def speed(self) -> Fraction:
        """Feet a round. A thief or a bard climbs twice as fast as anyone else."""
        is_a_rogue = not is_untrained(self._who)
        rate = max(self._rates(as_a_rogue=is_a_rogue) or self._rates(as_a_rogue=True))
        return rate * (6 if self._who.race.value in _SLOW_RACES else 12) * (2 if is_a_rogue else 1)

    @property
    def rounds(self) -> int:
        return ceil(self._height / self.speed)

    @property
    def _stretch(self) -> Fraction:
        return min(Fraction(_STRETCH_FEET), _STRETCH_ROUNDS * self.speed)

    def _fall(self, feet: Fraction) -> Fall:
        return Fall(FallRequest(self._who, feet), self._rules)

    def _falling_from(self, feet: Fraction) -> Step:
        facts: Facts = {"feet_fallen": feet, "rounds_taken": ceil(feet / self.speed)}
        return self._fall(feet).after(End("fell", facts))

    def steps(self, check: Callable[[str, Step, Step], Check]) -> Step:
        """Return a check at the foot, and one after each stretch that leaves more to climb.

        `check` makes a Climb Walls roll from its name and the steps after a pass and a failure.
        """
        step: Step = End("made", {"rounds_taken": self.rounds})
        for stretches in range(ceil(self._height / self._stretch) - 1, 0, -1):
            feet = stretches * self._stretch
            step = check(f"at {feet_and_inches(feet)}", step, self._falling_from(feet))
        if self._rules.usual.climb.first_failure == "stuck":
            return check("climb_walls", step, End("failed", {"rounds_taken": 1}))
        return check("climb_walls", step, self._falling_from(min(self._stretch, self._height) / 2))

    def outcomes(self) -> dict[str, Outcome]:
        return {"fell": FELL} | self._fall(self._height).deaths()

    def guesses(self) -> list[Guess]:
        option = hint(" (name the wall with ", OptionName("surface"), ")")
        wall = Guess(Message("assumption", "the speed of a wall with handholds", option))
        return ([] if self._walls else [wall]) + self._fall(self._height).own_guesses()
