"""The exact odds of a night: probability is pushed forward through `step`, merging equal states.

States are taken in the order of their place in the plan, so each is expanded once. Chances are
whole numbers of ways over a denominator that a whole layer of states shares.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from math import gcd, lcm
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from footpad.dice.odds import Tally, combine
from footpad.errors import FootpadError
from footpad.plans.forecast import FinalState, Flow, Forecast
from footpad.plans.forgetting import Forgetting
from footpad.plans.heist import Heist
from footpad.plans.state import NightState, Sleeper
from footpad.plans.step import NightRules
from footpad.plans.throws import Throw

# A unit of work is one result of one throw from one state. This many take a few seconds.
MAX_WORK = 3_000_000
_MAX_STATES = 300_000  # After one step. This keeps the memory within a few hundred MB.
_WORK_FOR_A_STATE = 4  # What it takes to put a state in its place.
_BITS_IN_A_UNIT = 2000  # Sums of very long numbers count as more work.
_MAX_BITS = 64_000  # The time to reduce a fraction grows with the square of its length.

Place = tuple[int, ...]
Pause = Callable[[], None]  # It is called often, and may raise to stop the work.
# The throws of which some dice have been rolled, and the results that each can still have.
BegunThrows = Mapping[tuple[Throw, Place], Tally]
States = dict[NightState, int]  # Each with its number of ways.


class TooManyStatesError(FootpadError):
    def __init__(self) -> None:
        super().__init__(
            "This plan can unfold in too many ways for exact odds.",
            remedy="Have fewer people take risks, shorten the deadline or the longest sleep, "
            "roll the patrol less often, give long tries a fixed time, or split the plan.",
        )


class _Branching(Struct, gc=False):
    """A state with its ways, the results of its next move, and where each of them leads."""

    night: NightState
    ways: int
    results: Tally
    following: Callable[[NightState, Any], NightState]


def place_of(night: NightState) -> Place:
    """Return a key that grows with every step."""
    at = night.at
    within = (at.stage, at.attempt, at.turn, -len(at.noises), -len(at.times)) if at else ()
    return -1 if night.owed_time else 0, *within, -night.rounds_left, -night.patrols_due


def solve(
    heist: Heist,
    night: NightState,
    pause: Pause = lambda: None,
    *,
    begun: BegunThrows | None = None,
    keeps_clock: bool = False,
    limit: int = MAX_WORK,
) -> Forecast:
    """Return the exact odds from a night whose plan is under way."""
    solver = _Solver(heist, begun or {}, limit, keeps_clock=keeps_clock)
    solver.layers[place_of(night)].add({_with_only_the_sleepers_counts(night): 1}, 1)
    while solver.layers:
        pause()
        solver.advance(min(solver.layers))
    return solver.forecast


class _Layer:
    """The states at one place, each with its ways out of `total`."""

    def __init__(self) -> None:
        self.states: States = {}
        self.total = 1

    def add(self, states: States, total: int) -> None:
        if not self.states:
            self.states, self.total = states, total
            return
        common = lcm(self.total, total)
        if common != self.total:
            scale = common // self.total
            self.states = {night: ways * scale for night, ways in self.states.items()}
            self.total = common
        scale = common // total
        for night, ways in states.items():
            self.states[night] = self.states.get(night, 0) + ways * scale


class _Solver:
    def __init__(self, heist: Heist, begun: BegunThrows, limit: int, *, keeps_clock: bool) -> None:
        self._rules = NightRules(heist, counts_all_time=keeps_clock, jumps=True)
        self._forgetting = Forgetting(heist, keeps_clock=keeps_clock)
        self._begun = begun
        self._limit = limit
        self._keeps_clock = keeps_clock
        self._after_everyones_dice = cache(self._roll_for_everyone)
        self._after_the_try = cache(
            lambda night: _with_passed_left_open(self._after_everyones_dice(night))
        )
        self._merged_results: dict[Hashable, Tally] = {}
        self.layers: defaultdict[Place, _Layer] = defaultdict(_Layer)
        self.forecast = Forecast()

    def advance(self, place: Place) -> None:
        """Take one step from every state at this place."""
        layer = self.layers.pop(place)
        branchings = [self._branching(night, ways, place) for night, ways in layer.states.items()]
        common = lcm(*{each.results[1] for each in branchings})
        total = layer.total * common
        self._count(sum([len(each.results[0]) + _WORK_FOR_A_STATE for each in branchings]), total)

        reached: defaultdict[NightState, int] = defaultdict(int)
        for branching in branchings:
            counts, out_of = branching.results
            weight = branching.ways * (common // out_of)
            for result, times in counts.items():
                reached[branching.following(branching.night, result)] += weight * times
            if len(reached) > _MAX_STATES:
                raise TooManyStatesError
        stage = branchings[0].night.progress.stage
        self._record(stage, self._settle(reached, total), total)

    def _branching(self, night: NightState, ways: int, place: Place) -> _Branching:
        move = self._rules.step(night)
        assert move
        if move.kind == "try":
            # These dice read neither the clock nor the sleepers, so many states share the work.
            timeless = replace(night, clock=0, sleepers=())
            return _Branching(night, ways, self._after_the_try(timeless), _with_the_time_of)
        if move.kind == "patrol" and night.patrols_due > 1:
            results = _any_alarm(move.throw.results, night.patrols_due)
            return _Branching(night, ways, results, _after_all_patrols)
        return _Branching(night, ways, self._results(move.throw, place), move.following)

    def _results(self, throw: Throw, place: Place) -> Tally:
        return self._begun.get((throw, place), throw.results) if self._begun else throw.results

    def _roll_for_everyone(self, night: NightState) -> Tally:
        """Return the states after each remaining member of a try has rolled."""
        move = self._rules.step(night)
        if not move or move.kind != "try":
            return {night: 1}, 1
        counts, _ = self._members_results(night, move.throw)
        branches = [
            (self._after_everyones_dice(move.following(night, result)), ways)
            for result, ways in counts.items()
        ]
        self._count(_WORK_FOR_A_STATE * sum(len(states) for (states, _), _ in branches), 1)
        return combine(branches)

    def _members_results(self, night: NightState, throw: Throw) -> Tally:
        member, place = self._rules.current_member(night), place_of(night)
        key = throw, place, night.wounds_of(member.actor)
        if key not in self._merged_results:
            results = self._results(throw, place)
            self._merged_results[key] = self._forgetting.merged_results(night, member, results)
        return self._merged_results[key]

    def _count(self, work: int, total: int) -> None:
        bits = total.bit_length()
        self.forecast.work += work * (1 + bits // _BITS_IN_A_UNIT)
        if self.forecast.work > self._limit or bits > _MAX_BITS:
            raise TooManyStatesError

    def _settle(self, reached: States, total: int) -> States:
        """Take the steps that need no dice, and return the states whose try is then over.

        Each of the others goes to its layer.
        """
        under_way: defaultdict[Hashable, States] = defaultdict(lambda: defaultdict(int))
        over: defaultdict[NightState, int] = defaultdict(int)
        for unsettled, ways in reached.items():
            night, move = unsettled, self._rules.step(unsettled)
            while move and move.kind != "end of try" and len(move.throw.results[0]) == 1:
                (result,) = move.throw.results[0]
                night = move.following(night, result)
                move = self._rules.step(night)

            at = night.progress
            if not move:
                over[night] += ways
            elif move.kind != "end of try":
                under_way[at, night.rounds_left, night.patrols_due][night] += ways
            elif at.odds:
                passes, failures = at.odds
                share = ways // (passes + failures)  # Exact: the ways are a multiple of that sum.
                over[move.following(night, True)] += share * passes
                over[move.following(night, False)] += share * failures
            else:
                (passed,) = move.throw.results[0]
                over[move.following(night, passed)] += ways
        self._add_to_layers(under_way, total)
        return over

    def _record(self, stage: int, over: States, total: int) -> None:
        """Record how a try in this stage ended, and send the states that go on to their layers."""
        onward: defaultdict[Hashable, States] = defaultdict(lambda: defaultdict(int))
        flows: defaultdict[Flow, int] = defaultdict(int)
        final_states: defaultdict[FinalState, int] = defaultdict(int)
        for night, ways in over.items():
            at = night.progress
            if night.ending or at.stage != stage:
                flows[Flow(stage, night.ending or at.stage, bool(night.alarm))] += ways
            if night.ending:
                clock = night.clock if self._keeps_clock else 0
                final_states[FinalState(night.ending, night.dead, night.caught, clock)] += ways
            else:
                onward[at][self._forgetting.simplified(night)] += ways
        self._add_to_layers(onward, total)
        self.forecast.flow_ledger.add(flows, total)
        self.forecast.final_states.add(final_states, total)

    def _add_to_layers(self, groups: dict[Hashable, States], total: int) -> None:
        """Add groups of states to the layers. All the states in a group have the same place."""
        for states in groups.values():
            any_of_them = next(iter(states))
            self.layers[place_of(any_of_them)].add(states, total)


def _with_passed_left_open(after_the_dice: Tally) -> Tally:
    """Merge the states that differ only in `passed`, so that their time is rolled once."""
    counts, total = after_the_dice
    merged = dict(counts)
    for passed, passes in counts.items():
        if not passed.at.passed:
            continue
        failed = replace(passed, at=replace(passed.at, passed=False))
        if failed in counts:
            failures = counts[failed]
            common = gcd(passes, failures)
            at = replace(passed.at, passed=None, odds=(passes // common, failures // common))
            del merged[passed], merged[failed]
            merged[replace(passed, at=at)] = passes + failures
    return merged, total


def _with_the_time_of(before: NightState, after: NightState) -> NightState:
    return replace(after, clock=before.clock, sleepers=before.sleepers)


def _any_alarm(one_patrol: Tally, patrols: int) -> Tally:
    """Return the ways in which some of several patrols raises the alarm, or none does."""
    counts, out_of = one_patrol
    chance_of_quiet = Fraction(out_of - counts.get("alarm", 0), out_of) ** patrols
    quiet, total = chance_of_quiet.as_integer_ratio()
    both = {True: total - quiet, False: quiet}
    return {is_alarm: ways for is_alarm, ways in both.items() if ways}, total


def _after_all_patrols(night: NightState, is_alarm: bool) -> NightState:
    return night.with_alarm("patrol") if is_alarm else replace(night, patrols_due=0)


def _with_only_the_sleepers_counts(night: NightState) -> NightState:
    """Keep only the sleepers who will raise the alarm, and of those only when."""

    def counts(sleepers: tuple[Sleeper, ...]) -> tuple[Sleeper, ...]:
        return tuple(Sleeper(each.rounds, True) for each in sleepers if each.raises_alarm)

    at = replace(night.progress, sleepers=counts(night.progress.sleepers))
    return replace(night, sleepers=counts(night.sleepers), at=at)
