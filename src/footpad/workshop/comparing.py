"""Thieves x victims x weapons x rule sets x varied settings, one row at a time."""

import io
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from footpad.output.result import Result
from footpad.output.sheet import Sheet
from footpad.rules.ruleset import RuleSet
from footpad.workshop import report, varying
from footpad.workshop.lineup import Lineup
from footpad.workshop.odds_cache import Values
from footpad.workshop.rows import BackstabRow, Row
from footpad.workshop.varying import CREATURE_KEYS, LEVEL

STANDARD_THIEF = "T5; height 6'; club"
STANDARD_VICTIMS = (
    "commoner: human 0-level; Con 10; hp 3; height 6'; no armor",
    "guard: human F1; Con 12; hp 7; height 6'; chain mail; shield; no helmet",
    "helmeted guard: human F1; Con 12; hp 7; height 6'; chain mail; shield; helmet",
    "veteran: human F4; Con 14; hp 24; height 6'; banded mail; shield; no helmet",
    "ogre; hp 19; shock 78; no armor",
    "player character: human C7; Con 14; hp 36; height 6'; plate mail; shield; no helmet",
    "villain: human F15; Con 14; hp 70; height 6'; full plate; no helmet",
)
_MAX_VARIANTS_KEPT = 1000


class Comparison(Lineup, Result):
    """A comparison's rows, which are computed as they are read so that any number fit in memory.

    A `backstab` row follows the rule sets' rows. It uses the first rule set.
    """

    def as_sheet(self) -> Sheet:
        return report.comparison_sheet(self, self)

    def as_data(self) -> object:
        return report.comparison_json(self, self)

    def markdown(self) -> str:
        out = io.StringIO()
        report.write_markdown(self, self, out)
        return out.getvalue().rstrip("\n")

    def __len__(self) -> int:
        return self.matchups * self.variants

    def __iter__(self) -> Iterator[Row]:
        at_level = lru_cache(maxsize=128)(varying.at_level)
        victim_with = lru_cache(maxsize=128)(varying.victim_with)
        victim_keys = [key for key in CREATURE_KEYS if key != LEVEL]
        victims_vary = any(key in self.varied for key in victim_keys)
        kept = list(self._variants()) if self.variants <= _MAX_VARIANTS_KEPT else None

        for pair in product(self.thieves, self.victims):
            for weapon in self.weapons:
                for row_type, rules, values in kept or self._variants():
                    thief, victim = pair
                    if LEVEL in values:
                        thief = at_level(thief, values[LEVEL])
                    if victims_vary:
                        victim = victim_with(victim, *map(values.get, victim_keys))
                    yield row_type(self, pair, (thief, victim, weapon, rules), values)

    def _variants(self) -> Iterator[tuple[type[Row], RuleSet, Values]]:
        for rules in self.rule_sets:
            for values in varying.combinations(self.varied):
                yield Row, rules, values
        if self.has_backstab:
            for values in varying.combinations(self.varied_for_backstab):
                yield BackstabRow, self.rule_sets[0], values
