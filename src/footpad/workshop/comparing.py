"""Thieves x victims x weapons x rule sets x varied settings, one row at a time."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any

from msgspec import structs
from propcache.api import cached_property

from footpad.actions.backstabbing import Backstab
from footpad.actions.blow import Blow
from footpad.actions.mugging import MugRequest
from footpad.actions.other_blow import BackstabOrMugging, MuggingOrBackstab, blow_in
from footpad.actions.ruling import Reason
from footpad.books.gear import Weapon
from footpad.creatures.creature import Creature
from footpad.creatures.lines import stat_line
from footpad.errors import FootpadError, check_count
from footpad.messages import Message
from footpad.output.result import Result
from footpad.output.sheet import Sheet
from footpad.rules.loading import OUTCOMES
from footpad.rules.ruleset import RuleSet
from footpad.workshop import report, varying
from footpad.workshop.odds_cache import Matchup, Odds, Values, cached_odds
from footpad.workshop.varying import CREATURE_KEYS, LEVEL, Varied

MAX_ROWS = 5_000_000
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


class Row(Result):
    """One matchup. `rules`, `thief`, `victim` and `weapon` are names."""

    def __init__(
        self,
        comparison: "Comparison",
        pair: tuple[Creature, Creature],
        matchup: Matchup,
        values: Values,
    ) -> None:
        # The thief and the victim, before any varying.
        self._comparison, self._pair = comparison, pair
        self._matchup, self._values = matchup, values

    @cached_property
    def blow(self) -> Blow[Any]:
        thief, victim, weapon, rules = self._matchup
        scene = structs.replace(self._comparison.scene, thief=thief, victim=victim, weapon=weapon)
        return self._struck(scene, rules.changed(varying.settings_in(self._values)))

    def _struck(self, scene: MugRequest, rules: RuleSet) -> Blow[Any]:
        return MuggingOrBackstab(scene, rules)

    def _odds(self) -> Odds:
        return self._comparison.odds_of(self._matchup, self._values)

    def as_sheet(self) -> Sheet:
        return self.blow.as_sheet()

    def as_data(self) -> object:
        return report.row_json(self)

    def __repr__(self) -> str:
        return f"<Row: {self.blow.title} {self.settings}>"

    @property
    def thief(self) -> str:
        return self._comparison.labels[self._pair[0]]

    @property
    def victim(self) -> str:
        return self._comparison.labels[self._pair[1]]

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self._values)

    @property
    def labels(self) -> dict[str, Any]:
        """The values that distinguish this row. A setting that it does not read is None."""
        names = {"thief": self.thief, "victim": self.victim, "weapon": self.weapon}
        return (
            names | {"rules": self.rules} | dict.fromkeys(self._comparison.varied) | self.settings
        )

    @property
    def rules(self) -> str:
        return self._matchup[3].name

    @property
    def weapon(self) -> str:
        return str(self._odds().weapon)

    @property
    def allowed(self) -> bool:
        return not self.reasons

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return self._odds().reasons

    def odds(self) -> dict[str, Fraction]:
        return self._odds().chances.copy()


class BackstabRow(Row):
    def _struck(self, scene: MugRequest, rules: RuleSet) -> Blow[Any]:
        return blow_in(scene, BackstabOrMugging, rules)

    @property
    def rules(self) -> str:
        return Backstab.name

    def _odds(self) -> Odds:
        return Odds(self.blow.weapon, self.blow.reasons, self.blow.odds())


class Comparison(Result):
    """A comparison's rows, which are computed as they are read so that any number fit in memory.

    A `backstab` row follows the rule sets' rows. It uses the first rule set.
    """

    def __init__(
        self,
        thieves: Sequence[Creature],
        victims: Sequence[Creature],
        weapons: Sequence[Weapon | None],
        rule_sets: Sequence[RuleSet],
        varied: Varied,
        scene: Mapping[str, bool],
        backstab: bool = False,
        labels: dict[Creature, str] | None = None,
    ) -> None:
        self.thieves, self.victims, self.weapons = thieves, victims, weapons
        self.rule_sets, self.varied = rule_sets, varied
        self._labels = labels
        # Check the scene with a helpless victim if there is one, since he may conflict with its
        # flags.
        victim = max(victims, key=lambda who: who.helpless)
        self.scene = MugRequest(thieves[0], victim, None, **scene)  # type: ignore[arg-type]
        self.odds_of = cached_odds(scene, varied)
        self.matchups = len(thieves) * len(victims) * len(weapons)
        self.outcomes = OUTCOMES + ("heard",) * self.scene.sneak + ("hurt",) * backstab
        self._columns = [(Row, rules, varied) for rules in rule_sets]
        if backstab:
            read = {
                k: v for k, v in varied.items() if k in (*CREATURE_KEYS, *Backstab.settings_read)
            }
            self._columns.append((BackstabRow, rule_sets[0], read))
        self.variants = sum(varying.count(each) for _, _, each in self._columns)
        check_count(self.matchups * self.variants, "rows", MAX_ROWS, "Vary fewer values.")
        states = {self.scene.helpless or who.helpless for who in victims}
        for rules in rule_sets:
            scenes = [{**scene, "helpless": each} for each in states]
            if all(reasons := [varying.why_not_varied(rules, varied, each) for each in scenes]):
                raise FootpadError(reasons[0] or "")
        for who in (*thieves, *victims):
            who.require_level()  # Raise now, before any row is printed.
        for thief in thieves:
            thief.require_able()
            if LEVEL in varied:
                varying.at_level(thief, 1)

    @cached_property
    def labels(self) -> dict[Creature, str]:
        return self._labels or _labels(self.thieves) | _labels(self.victims)

    def as_sheet(self) -> Sheet:
        return report.comparison_sheet(self)

    def as_data(self) -> object:
        return report.comparison_json(self)

    def markdown(self) -> str:
        return report.comparison_markdown(self)

    def __len__(self) -> int:
        return self.matchups * self.variants

    def __iter__(self) -> Iterator[Row]:
        at_level = lru_cache(maxsize=128)(varying.at_level)
        victim_with = lru_cache(maxsize=128)(varying.victim_with)
        of_victim = [key for key in CREATURE_KEYS if key != LEVEL]
        victims_vary = any(key in self.varied for key in of_victim)
        kept = list(self._variants()) if self.variants <= 1000 else None
        for thief, victim, weapon in product(self.thieves, self.victims, self.weapons):
            for kind, rules, values in kept or self._variants():
                attacker = at_level(thief, values[LEVEL]) if LEVEL in values else thief
                target = (
                    victim_with(victim, *map(values.get, of_victim)) if victims_vary else victim
                )
                yield kind(self, (thief, victim), (attacker, target, weapon, rules), values)

    def _variants(self) -> Iterator[tuple[type[Row], RuleSet, Values]]:
        for kind, rules, varied in self._columns:
            yield from ((kind, rules, values) for values in varying.combinations(varied))

    @property
    def notes(self) -> list[Message]:
        return [note for who in (*self.thieves, *self.victims) for note in who.named_notes]

    @property
    def warnings(self) -> list[str]:
        return [*map(str, self.notes)]


def _labels(creatures: Sequence[Creature]) -> dict[Creature, str]:
    """Label each creature by name, or by stat line if two have the same name."""
    names = [who.name for who in creatures]
    if len(set(names)) < len(names):
        names = [
            ": ".join(filter(None, (c.stated.name, stat_line(c.stated, named=False)))) + c.state
            for c in creatures
        ]
    return dict(zip(creatures, names, strict=True))
