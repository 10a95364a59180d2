"""One row of a comparison."""

from fractions import Fraction
from typing import Any

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions.backstabbing import Backstab
from footpad.actions.blow import Blow
from footpad.actions.explanation import Reason
from footpad.actions.json_report import ReasonJson
from footpad.actions.mugging import Mugging, MugRequest
from footpad.creatures.creature import Creature
from footpad.output.result import Result
from footpad.output.sheet import Sheet
from footpad.rules.ruleset import RuleSet
from footpad.workshop import varying
from footpad.workshop.lineup import Lineup
from footpad.workshop.odds_cache import Matchup, Odds, Values


class RowJson(Struct):
    rules: str
    settings: dict[str, Any]
    thief: str
    victim: str
    weapon: str
    allowed: bool
    reasons: list[ReasonJson]
    odds: dict[str, Fraction]


class Row(Result):
    """One matchup. `rules`, `thief`, `victim` and `weapon` are names."""

    def __init__(
        self,
        lineup: Lineup,
        pair: tuple[Creature, Creature],
        matchup: Matchup,
        values: Values,
    ) -> None:
        # The thief and the victim, before any varying.
        self._lineup, self._pair = lineup, pair
        self._matchup, self._values = matchup, values

    @cached_property
    def blow(self) -> Blow[Any]:
        thief, victim, weapon, rules = self._matchup
        scene = structs.replace(self._lineup.scene, thief=thief, victim=victim, weapon=weapon)
        return self._struck(scene, rules.changed(varying.settings_in(self._values)))

    def _struck(self, scene: MugRequest, rules: RuleSet) -> Blow[Any]:
        return Mugging(scene, rules)

    def _odds(self) -> Odds:
        return self._lineup.odds_of(self._matchup, self._values)

    def as_sheet(self) -> Sheet:
        return self.blow.as_sheet()

    def as_data(self) -> RowJson:
        reasons = [ReasonJson(each.code, each.text) for each in self.reasons]
        names = (self.thief, self.victim, self.weapon)
        return RowJson(self.rules, self.settings, *names, self.allowed, reasons, self.odds())

    def __repr__(self) -> str:
        return f"<Row: {self.blow.title} {self.settings}>"

    @property
    def thief(self) -> str:
        return self._lineup.labels[self._pair[0]]

    @property
    def victim(self) -> str:
        return self._lineup.labels[self._pair[1]]

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self._values)

    @property
    def labels(self) -> dict[str, Any]:
        """The values that distinguish this row. A setting that it does not read is None."""
        names = {"thief": self.thief, "victim": self.victim, "weapon": self.weapon}
        return names | {"rules": self.rules} | dict.fromkeys(self._lineup.varied) | self.settings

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
        return Backstab.in_scene(scene, rules)

    @property
    def rules(self) -> str:
        return Backstab.name

    def _odds(self) -> Odds:
        return Odds(self.blow.weapon, self.blow.reasons, self.blow.odds())
