"""A rule set, flattened: its settings, the cases that change them, and its aims."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.books.acrobatics import printed_cell
from footpad.errors import bad_value
from footpad.rules.checking import added_to, checked
from footpad.rules.settings import Settings, build, exact, value_of

LEVEL_CONDITIONS = ("level", "thief_level")


class Situation(Struct, frozen=True):
    """The facts that a `[[when]]` can test.

    `classes` and `thief_level` are the attacker's, and the rest the victim's.
    """

    helmet: bool = False
    aware: bool = False
    helpless: bool = False
    weapon: str = ""
    classes: tuple[str, ...] = ("thief",)
    race: str = ""
    kind: str = ""
    size: str = "M"
    level: int = 0
    thief_level: int = 0


class When(Struct, frozen=True):
    """A special case.

    If all its conditions hold, `values` replace settings and `adds` add to them.
    """

    values: dict[str, Any]
    adds: dict[str, float] = {}
    helmet: bool | None = None
    aware: bool | None = None
    helpless: bool | None = None
    thief: bool | None = None
    weapons: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    races: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    sizes: tuple[str, ...] = ()
    level: tuple[int, ...] = ()  # Each level for which it holds.
    thief_level: tuple[int, ...] = ()

    def holds(self, now: Situation) -> bool:
        return (
            self.helmet in (None, now.helmet)
            and self.aware in (None, now.aware)
            and self.helpless in (None, now.helpless)
            and self.thief in (None, "thief" in now.classes)
            and (not self.weapons or now.weapon in self.weapons)
            and (not self.classes or any(name in self.classes for name in now.classes))
            and (not self.races or now.race in self.races)
            and (not self.kinds or now.kind in self.kinds)
            and (not self.sizes or now.size in self.sizes)
            and (not self.level or now.level in self.level)
            and (not self.thief_level or now.thief_level in self.thief_level)
        )

    def can_hold_with(self, other: "When") -> bool:
        def agree(name: str) -> bool:
            return {getattr(self, name), getattr(other, name)} != {True, False}

        def overlap(name: str) -> bool:
            one, another = getattr(self, name), getattr(other, name)
            return not (one and another) or bool(set(one) & set(another))

        is_aware_and_helpless = (self.aware or other.aware) and (self.helpless or other.helpless)
        return (
            all(map(agree, ("helmet", "aware", "helpless", "thief")))
            and all(map(overlap, ("weapons", "races", "kinds", "sizes", *LEVEL_CONDITIONS)))
            and not is_aware_and_helpless
        )


class Aim(Struct, frozen=True, omit_defaults=True):
    """Odds that a rule's author wants, in percent."""

    thief: str
    victim: str
    outcome: str
    weapon: str | None = None
    at_least: float | None = None
    at_most: float | None = None


class RuleSet(Struct, frozen=True, dict=True, eq=False):
    """A rule set.

    `chosen` names the settings from the user's own file, and `just_set` those from `--set`.
    `before_switches` has the rule set's own value of each setting that a campaign's switch gives.
    """

    name: str
    title: str = ""
    description: str = ""
    source: str = ""
    values: dict[str, Any] = {}
    whens: tuple[When, ...] = ()
    aims: tuple[Aim, ...] = ()
    chosen: tuple[str, ...] = ()
    just_set: tuple[str, ...] = ()
    is_blank: bool = False  # Its file says nothing at all.
    before_switches: dict[str, Any] = {}

    @cached_property
    def usual(self) -> Settings:
        """The settings when no `[[when]]` holds."""
        return build(self.values)

    @cached_property
    def _by_situation(self) -> dict[Situation, Settings]:
        return {}

    @cached_property
    def tests_used(self) -> set[str]:
        """The knock-out tests that can come up."""
        by_case = (when.values.get("knockout.tests", ()) for when in self.whens)
        return set(self.usual.knockout.tests).union(*by_case)

    @cached_property
    def tests_levels(self) -> bool:
        return any(when.level or when.thief_level for when in self.whens)

    def changes_by(self, whens: Sequence[When]) -> dict[str, Any]:
        """Return the changes that these cases make.

        Later values win, and then all additions apply.
        """
        changes = {key: value for when in whens for key, value in when.values.items()}
        # A helmet that takes away every test stops a natural 20 too, unless the case says not.
        if any(when.helmet and when.values.get("knockout.tests") == () for when in whens):
            changes.setdefault("knockout.natural_20", False)
        for key in {key for when in whens for key in when.adds}:
            start = changes.get(key, value_of(self.usual, key))
            changes[key] = added_to(
                key, start, [when.adds[key] for when in whens if key in when.adds]
            )
        return changes

    def settings(self, now: Situation) -> Settings:
        found = self._by_situation.get(now)
        if found is None:
            changes = self.changes_by([when for when in self.whens if when.holds(now)])
            found = self._by_situation[now] = (
                build(self.values | changes) if changes else self.usual
            )
        return found

    def changed(self, changes: Mapping[str, Any] | None) -> "RuleSet":
        if not changes:
            return self
        if not isinstance(changes, Mapping):
            raise bad_value("settings", changes, "Give names with their values.")
        values = {str(key): checked(str(key), value) for key, value in changes.items()}
        still_switched = {k: v for k, v in self.before_switches.items() if k not in values}
        return structs.replace(
            self,
            values=self.values | values,
            just_set=tuple(values),
            before_switches=still_switched,
        )

    def cell(self, row: str, column: str) -> Fraction:
        """A cell of Table 37."""
        value = self.values.get(f"acrobatics.{column}.{row}")
        return printed_cell(row, column) if value is None else exact(value)

    def situations(self) -> Iterator[Situation]:
        """Return one example of each situation that this rule set allows and treats differently."""
        weapons = {"", *(weapon for when in self.whens for weapon in when.weapons)}
        aware_and_helpless = [(False, False), (True, False), (False, True)]
        for helmet, state, weapon, classes, victim, levels in product(
            (False, True),
            aware_and_helpless,
            sorted(weapons),
            self._example_classes(),
            self._example_victims(),
            self._example_levels(),
        ):
            situation = Situation(helmet, *state, weapon, classes, *victim, *levels)
            if self._allows(situation):
                yield situation

    def _example_classes(self) -> list[tuple[str, ...]]:
        others = {"fighter", *(name for when in self.whens for name in when.classes)}
        alone = [(name,) for name in others]
        with_thief = [(name, "thief") for name in others]
        return [("thief",), (), *alone, *with_thief]

    def _example_victims(self) -> list[tuple[str, str, str]]:
        """Return a race, a kind and a size for each case."""
        victims = {
            (min(when.races, default=""), min(when.kinds, default=""), min(when.sizes, default="M"))
            for when in (When({}), *self.whens)
        }
        return sorted(victims)

    def _example_levels(self) -> list[tuple[int, int]]:
        """Return the lowest levels of victim and thief within each case, and the first past it."""
        pairs = set()
        for when in (When({}), *self.whens):
            pairs.add((min(when.level, default=0), min(when.thief_level, default=0)))
            pairs.add((max(when.level, default=-1) + 1, max(when.thief_level, default=-1) + 1))
        return sorted(pairs)

    def _allows(self, situation: Situation) -> bool:
        needs = self.settings(situation).requires
        if needs.bare_head and situation.helmet:
            return False
        if needs.unaware and situation.aware:
            return False
        return "thief" in situation.classes or not needs.thief


@lru_cache(maxsize=64)
def titled(rules: RuleSet) -> RuleSet:
    """Return the rule set with its title in place of its name, as the page shows it."""
    return structs.replace(rules, name=rules.title or rules.name)
