"""What a comparison compares: thieves, victims, weapons, rule sets and varied settings."""

from collections.abc import Mapping, Sequence

from propcache.api import cached_property

from footpad.actions.backstabbing import Backstab
from footpad.actions.mugging import MugRequest
from footpad.books.gear import Weapon
from footpad.creatures.creature import Creature
from footpad.creatures.lines import stat_line
from footpad.errors import FootpadError, check_count
from footpad.messages import Message
from footpad.rules.loading import OUTCOMES
from footpad.rules.ruleset import RuleSet
from footpad.workshop import varying
from footpad.workshop.odds_cache import cached_odds
from footpad.workshop.varying import CREATURE_KEYS, LEVEL, Varied

MAX_ROWS = 5_000_000


class Lineup:
    """The two sides, the rules and the scene. It refuses at once what cannot be compared.

    A matchup is one thief, victim and weapon. A variant is one rule set, or the backstab, with one
    value for each setting that is varied.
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
        self.thieves = thieves
        self.victims = victims
        self.weapons = weapons
        self.rule_sets = rule_sets
        self.varied = varied
        self.has_backstab = backstab
        self._labels = labels
        # A helpless victim may conflict with the scene's flags, so check it with him.
        victim = max(victims, key=lambda who: who.helpless)
        self.scene = MugRequest(thieves[0], victim, None, **scene)  # type: ignore[arg-type]
        self.odds_of = cached_odds(scene, varied)

        self.matchups = len(thieves) * len(victims) * len(weapons)
        self.variants = len(rule_sets) * varying.count(varied)
        if backstab:
            self.variants += varying.count(self.varied_for_backstab)
        check_count(self.matchups * self.variants, "rows", MAX_ROWS, "Vary fewer values.")
        self._check_settings(scene)
        self._check_creatures()

    def _check_settings(self, scene: Mapping[str, bool]) -> None:
        """Refuse to vary a setting that a rule set reads for none of the victims."""
        states = {self.scene.helpless or who.helpless for who in self.victims}
        scenes = [{**scene, "helpless": is_helpless} for is_helpless in states]
        for rules in self.rule_sets:
            reasons = [varying.why_not_varied(rules, self.varied, each) for each in scenes]
            if all(reasons):
                raise FootpadError(reasons[0] or "")

    def _check_creatures(self) -> None:
        """Raise now for a creature that would fail later, before any row is printed."""
        for who in (*self.thieves, *self.victims):
            who.require_level()
        for thief in self.thieves:
            thief.require_able()
            if LEVEL in self.varied:
                varying.at_level(thief, 1)

    @property
    def varied_for_backstab(self) -> Varied:
        keys = (*CREATURE_KEYS, *Backstab.settings_read)
        return {key: values for key, values in self.varied.items() if key in keys}

    @property
    def outcomes(self) -> tuple[str, ...]:
        outcomes: tuple[str, ...] = OUTCOMES
        if self.scene.sneak:
            outcomes += ("heard",)
        if self.has_backstab:
            outcomes += ("hurt",)
        return outcomes

    @cached_property
    def labels(self) -> dict[Creature, str]:
        return self._labels or _labels(self.thieves) | _labels(self.victims)

    @property
    def notes(self) -> list[Message]:
        return [note for who in (*self.thieves, *self.victims) for note in who.named_notes]

    @property
    def warnings(self) -> list[str]:
        return [*map(str, self.notes)]


def _labels(creatures: Sequence[Creature]) -> dict[Creature, str]:
    """Label each creature by name, or by stat line if two have the same name."""
    names = {who.name for who in creatures}
    if len(names) == len(creatures):
        return {who: who.name for who in creatures}
    return {who: _full_label(who) for who in creatures}


def _full_label(who: Creature) -> str:
    parts = filter(None, (who.stated.name, stat_line(who.stated, named=False)))
    return ": ".join(parts) + who.state
