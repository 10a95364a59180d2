"""What may become of a night, as the solver finds it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import Generic, NamedTuple, TypeVar, get_args

from msgspec import Struct
from propcache.api import cached_property

from footpad.plans.state import SUCCESSES, Ending

Key = TypeVar("Key", bound=Hashable)
Group = TypeVar("Group", bound=Hashable)


class Flow(NamedTuple):
    """A way from one stage to another or to an ending, with or without the alarm."""

    source: int
    destination: int | Ending
    is_alarmed: bool


class FinalState(NamedTuple):
    """How a night ended. `clock` is right only if the solver was told to keep it."""

    ending: Ending
    dead: frozenset[str]
    caught: frozenset[str]
    clock: int


class PersonsLosses(Struct, frozen=True):
    name: str
    dead: Fraction
    caught: Fraction


class Losses(Struct, frozen=True):
    """The chance that anyone dies, and that anyone is caught, and the same for each person."""

    dead: Fraction
    caught: Fraction
    people: list[PersonsLosses]


class Ledger(Generic[Key]):
    """Chances that are added up only when they are read, since reducing a fraction is slow."""

    def __init__(self) -> None:
        self._entries: list[tuple[Mapping[Key, int], int]] = []

    def add(self, ways_by_key: Mapping[Key, int], total: int) -> None:
        if ways_by_key:
            self._entries.append((ways_by_key, total))

    @cached_property
    def _sums(self) -> tuple[Counter[Key], int]:
        common = lcm(*(total for _, total in self._entries))
        sums: Counter[Key] = Counter()
        for ways_by_key, total in self._entries:
            scale = common // total
            for key, ways in ways_by_key.items():
                sums[key] += ways * scale
        return sums, common

    def keys(self) -> Iterable[Key]:
        return (key for ways_by_key, _ in self._entries for key in ways_by_key)

    def chance_that(self, is_true: Callable[[Key], object]) -> Fraction:
        sums, total = self._sums
        return Fraction(sum(ways for key, ways in sums.items() if is_true(key)), total)

    def chances_by(self, group_of: Callable[[Key], Group]) -> dict[Group, Fraction]:
        sums, total = self._sums
        grouped: Counter[Group] = Counter()
        for key, ways in sums.items():
            grouped[group_of(key)] += ways
        return {group: Fraction(ways, total) for group, ways in grouped.items()}


class Forecast:
    """The chance of each flow and each final state, and the `work` that it took to find them."""

    def __init__(self) -> None:
        self.flow_ledger: Ledger[Flow] = Ledger()
        self.final_states: Ledger[FinalState] = Ledger()
        self.work = 0

    @cached_property
    def flows(self) -> dict[Flow, Fraction]:
        return self.flow_ledger.chances_by(lambda flow: flow)

    @cached_property
    def arrivals(self) -> dict[int | Ending, Fraction]:
        """The chance of getting to each stage after the first, and to each ending."""
        return self.flow_ledger.chances_by(lambda flow: flow.destination)

    @property
    def can_raise_the_alarm(self) -> bool:
        return any(flow.is_alarmed for flow in self.flow_ledger.keys())  # noqa: SIM118

    @cached_property
    def endings(self) -> dict[Ending, Fraction]:
        """The chance of each of the seven ways in which the night can end."""
        every_ending: dict[Ending, Fraction] = dict.fromkeys(get_args(Ending), Fraction())
        return every_ending | self.final_states.chances_by(lambda final: final.ending)

    @cached_property
    def chance(self) -> Fraction:
        """The chance to get away with the prize."""
        return self.final_states.chance_that(lambda final: final.ending in SUCCESSES)

    @cached_property
    def clean(self) -> Fraction:
        """The chance to get away with the prize, and with no alarm."""
        return self.final_states.chance_that(lambda final: final.ending == "clean")

    @cached_property
    def death(self) -> Fraction:
        """The chance that anyone dies."""
        return self.final_states.chance_that(lambda final: final.dead)

    def losses(self, names: Mapping[str, str]) -> Losses:
        """Return the losses among these people, who are given as names by actor key."""
        capture = self.final_states.chance_that(lambda final: final.caught)
        people = [self._losses_of(actor, name) for actor, name in names.items()]
        return Losses(self.death, capture, people)

    def _losses_of(self, actor: str, name: str) -> PersonsLosses:
        dead = self.final_states.chance_that(lambda final: actor in final.dead)
        caught = self.final_states.chance_that(lambda final: actor in final.caught)
        return PersonsLosses(name, dead, caught)
