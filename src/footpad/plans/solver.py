"""The exact odds of a night: probability is pushed forward through `step`, merging equal states.

States are taken in the order of their place in the plan, so each is expanded once. Chances are
whole numbers of ways over a denominator that a whole layer of states shares.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache
from math import gcd, inf, lcm
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from footpad.dice.odds import Tally, combine
from footpad.errors import FootpadError
from footpad.plans.heist import Heist, Member, Result
from footpad.plans.night import Alarm, Ending, Night, NightRules
from footpad.plans.throws import Throw

# A unit of work is one result of one throw from one state. This many take a few seconds.
MAX_WORK = 3_000_000
_MAX_STATES = 300_000  # After one step. This keeps the memory within a few hundred MB.
_A_STATE = 4  # The units that it takes to put a state in its place.
_BITS_A_UNIT = 2000  # Sums of very long numbers count as more work.

Place = tuple[int, ...]
Pause = Callable[[], None]  # It is called often, and may raise to stop the work.
# A throw that is under way, with its place, and the results that it can still have.
Begun = tuple[Throw, Place, Tally]
_Groups = defaultdict[Hashable, dict[Night, int]]  # The states of a group have the same place.


class TooManyStatesError(FootpadError):
    def __init__(self) -> None:
        super().__init__(
            "This plan can unfold in too many ways for exact odds.",
            remedy="Have fewer people risk more than one fall, shorten the deadline or the "
            "longest sleep, give long tries a fixed time, or split the plan.",
        )


def place_of(night: Night) -> Place:
    """Return a key that grows with every step."""
    at = night.at
    within = (at.stage, at.attempt, at.turn, -len(at.noises), -len(at.times)) if at else ()
    return -len(night.owed), *within, -night.patrols_due


class Forecast(Struct):
    """What may become of a night.

    `flows` has the chance of going from a stage to another or to an ending, with or without the
    alarm. `alarms` has the chance that each cause raises it in each stage. `lengths` has the chance
    of each ending on each round, and is right only if the clock was kept.
    """

    flows: dict[tuple[int, int | Ending, bool], Fraction]
    alarms: dict[tuple[int, Alarm], Fraction]
    lengths: dict[tuple[Ending, int], Fraction]
    work: int

    @property
    def endings(self) -> dict[Ending, Fraction]:
        found: dict[Ending, Fraction] = dict.fromkeys(get_args(Ending), Fraction())
        for (_, to, _), chance in self.flows.items():
            if isinstance(to, str):
                found[to] += chance
        return found


class _Forgetting:
    """Drops from a state whatever no later try can read, so that more states are equal."""

    def __init__(self, heist: Heist, *, keeps_clock: bool) -> None:
        self._heist, self._keeps_clock = heist, keeps_clock
        # At the start of each try: the most rounds that are still to come, in all and in the job,
        # and for each actor the wounds that no series of falls could turn into a death.
        self._ahead: dict[tuple[int, int], tuple[int, int, dict[str, float]]] = {}
        self._harmless_after: dict[tuple[int, int], dict[str, float]] = {}
        rounds = job_rounds = 0
        harmless: dict[str, float] = {}
        for index, stage in reversed([*enumerate(heist.stages)]):
            for attempt, tried in reversed([*enumerate(stage.tries)]):
                self._harmless_after[index, attempt] = harmless
                longest = max(member.most_rounds for member in tried.members)
                rounds += longest
                job_rounds += longest if index < heist.job_stages else 0
                harmless = harmless | {
                    member.actor: _harmless_before(member, harmless.get(member.actor, inf))
                    for member in tried.members
                    if member.most_damage
                }
                self._ahead[index, attempt] = rounds, job_rounds, harmless

    def results(self, night: Night, results: Tally) -> Tally:
        """Merge the results of a member's dice that differ only in what will not matter."""
        assert night.at
        at, (counts, total) = night.at, results
        member = self._heist.stages[at.stage].tries[at.attempt].members[at.turn]
        may_fall_again = member.actor in self._harmless_after[at.stage, at.attempt]
        merged: Counter[Result | None] = Counter()
        for result, ways in counts.items():
            if result and (result.sleep or result.damage):
                damage = result.damage if may_fall_again and not result.died else 0
                merged[replace(result, sleep=result.sleep * member.wakes, damage=damage)] += ways
            else:
                merged[result] += ways
        return merged, total

    def state(self, night: Night) -> Night:
        """Simplify a state at the start of a try."""
        assert night.at
        rounds, job_rounds, harmless = self._ahead[night.at.stage, night.at.attempt]
        sleepers, wounds = night.sleepers, night.wounds
        if sleepers:  # All of them are watched, and only the first to wake can matter.
            first = min(sleepers) if sleepers[1:] else sleepers[0]
            first = replace(first, name="") if first.name else first
            sleepers = (first,) if first.rounds <= rounds and not night.alarm else ()
        if wounds:
            wounds = tuple([each for each in wounds if each[1] > harmless.get(each[0], inf)])
        clock = night.clock if self._keeps_clock else self._clock(night, job_rounds)
        if (
            clock == night.clock
            and sleepers == night.sleepers
            and not (night.alarm or night.wounds)
        ):
            return night
        alarm = night.alarm and "earlier"
        return replace(night, clock=clock, alarm=alarm, sleepers=sleepers, wounds=wounds)

    def _clock(self, night: Night, job_rounds: int) -> int:
        """Return the earliest round that is equivalent for both the patrol and the deadline."""
        assert night.at
        heist, clock = self._heist, night.clock
        every = heist.patrol.every if heist.patrol and not night.alarm else 1
        is_fleeing = night.at.stage >= heist.job_stages or (night.alarm and heist.getaway_stages)
        if heist.deadline is None or is_fleeing or clock + job_rounds <= heist.deadline:
            return clock % every
        overdue = clock - heist.deadline - 1
        return clock if overdue < 0 else clock - overdue // every * every


def _harmless_before(member: Member, harmless_after: float) -> float:
    return min(harmless_after, member.action.actor.hit_points.value - 1) - member.most_damage


class _Layer:
    """The states at one place, each with its ways out of `total`."""

    def __init__(self) -> None:
        self.ways: dict[Night, int] = {}
        self.total = 1

    def add(self, more: dict[Night, int], total: int) -> None:
        if not self.ways:
            self.ways, self.total = more, total
            return
        common = lcm(self.total, total)
        if (scale := common // self.total) > 1:
            for night in self.ways:
                self.ways[night] *= scale
        self.total, scale = common, common // total
        for night, ways in more.items():
            self.ways[night] = self.ways.get(night, 0) + ways * scale


class _Solver:
    def __init__(self, heist: Heist, begun: Begun | None, limit: int, *, keeps_clock: bool) -> None:
        self._step = NightRules(heist, counts_all_time=keeps_clock).step
        self._after_own_dice: dict[Night, Tally] = {}
        self._left_open = cache(lambda night: _with_passed_left_open(self._own_dice(night)))
        self._forgetting = _Forgetting(heist, keeps_clock=keeps_clock)
        self._begun, self._limit, self._keeps_clock = begun, limit, keeps_clock
        self.layers: defaultdict[Place, _Layer] = defaultdict(_Layer)
        self.forecast = Forecast(
            defaultdict(Fraction), defaultdict(Fraction), defaultdict(Fraction), 0
        )

    def advance(self, place: Place) -> None:
        """Take one step from every state at this place."""
        layer = self.layers.pop(place)
        moves: list[tuple[Night, int, Tally, Callable[[Night, Any], Night]]] = []
        for night, ways in layer.ways.items():
            move = self._step(night)
            assert move
            kind, throw, following = move
            if kind == "try":
                timeless = replace(night, clock=0, sleepers=())
                moves.append((night, ways, self._left_open(timeless), _with_the_time_of))
            else:
                moves.append((night, ways, self._results(throw, place), following))
        common = lcm(*{move[2][1] for move in moves})
        total = layer.total * common
        self._count(sum([len(move[2][0]) + _A_STATE for move in moves]), total)
        reached: defaultdict[Night, int] = defaultdict(int)
        for night, ways, (counts, out_of), following in moves:
            each = ways * (common // out_of)
            for result, times in counts.items():
                reached[following(night, result)] += each * times
            if len(reached) > _MAX_STATES:
                raise TooManyStatesError
        self._record(place[1], self._settle(reached, total), total)

    def _own_dice(self, night: Night) -> Tally:
        """Return the states after every member of a try has rolled.

        Those dice read neither the clock nor the sleepers, so many states share this work.
        """
        if night not in self._after_own_dice:
            move = self._step(night)
            if not move or move[0] != "try":
                return {night: 1}, 1
            counts, _ = self._forgetting.results(night, self._results(move[1], place_of(night)))
            branches = [(self._own_dice(move[2](night, r)), ways) for r, ways in counts.items()]
            self._count(_A_STATE * sum(len(nights) for (nights, _), _ in branches), 1)
            self._after_own_dice[night] = combine(branches)
        return self._after_own_dice[night]

    def _results(self, throw: Throw, place: Place) -> Tally:
        if self._begun and self._begun[:2] == (throw, place):
            return self._begun[2]
        return throw.results

    def _count(self, moves: int, total: int) -> None:
        self.forecast.work += moves * (1 + total.bit_length() // _BITS_A_UNIT)
        if self.forecast.work > self._limit:
            raise TooManyStatesError

    def _settle(self, reached: dict[Night, int], total: int) -> dict[Night, int]:
        """Take the steps that need no dice, and return the states whose try is then over.

        Each of the others goes to its layer.
        """
        under_way: _Groups = defaultdict(lambda: defaultdict(int))
        over: defaultdict[Night, int] = defaultdict(int)
        for unsettled, ways in reached.items():
            night = unsettled
            while move := self._step(night):
                kind, throw, following = move
                if kind == "end of try" or not throw.only_result:
                    break
                night = following(night, throw.only_result[0])
            assert night.at
            if not move:
                over[night] += ways
            elif kind != "end of try":
                under_way[night.at, night.patrols_due][night] += ways
            elif night.at.odds:
                passes, failures = night.at.odds
                each = ways // (passes + failures)  # Exact: the ways are a multiple of that sum.
                over[following(night, True)] += each * passes
                over[following(night, False)] += each * failures
            else:
                over[following(night, throw.only_result[0])] += ways
        self._add_to_layers(under_way, total)
        return over

    def _add_to_layers(self, groups: _Groups, total: int) -> None:
        for nights in groups.values():
            self.layers[place_of(next(iter(nights)))].add(nights, total)

    def _record(self, stage: int, over: dict[Night, int], total: int) -> None:
        """Record how a try in this stage ended, and send the states that go on to their layers."""
        onward: _Groups = defaultdict(lambda: defaultdict(int))
        flows, alarms, lengths = (defaultdict[Any, int](int) for _ in range(3))
        for night, ways in over.items():
            at = night.at
            assert at
            if night.alarm and night.alarm != "earlier":
                alarms[stage, night.alarm] += ways
            if night.ending or at.stage != stage:
                flows[stage, night.ending or at.stage, bool(night.alarm)] += ways
            if not night.ending:
                onward[at][self._forgetting.state(night)] += ways
            elif self._keeps_clock:
                lengths[night.ending, night.clock] += ways
        self._add_to_layers(onward, total)
        kept: list[Any] = [self.forecast.flows, self.forecast.alarms, self.forecast.lengths]
        for chances, counts in zip(kept, (flows, alarms, lengths), strict=True):
            for key, ways in counts.items():
                chances[key] += Fraction(ways, total)


def _with_passed_left_open(after_own_dice: Tally) -> Tally:
    """Merge the states that differ only in `passed`, so that their time is rolled once."""
    counts, total = after_own_dice
    merged = dict(counts)
    for night, passes in counts.items():
        at = night.at
        if at and at.passed and (failed := replace(night, at=replace(at, passed=False))) in counts:
            del merged[night], merged[failed]
            common = gcd(passes, counts[failed])
            at = replace(at, passed=None, odds=(passes // common, counts[failed] // common))
            merged[replace(night, at=at)] = passes + counts[failed]
    return merged, total


def _with_the_time_of(before: Night, after: Night) -> Night:
    return replace(after, clock=before.clock, sleepers=before.sleepers)


def _only_watched(night: Night) -> Night:
    """Drop the sleepers whose waking would change nothing."""
    assert night.at
    old, new = (
        tuple(each for each in sleepers if each.raises_alarm)
        for sleepers in (night.sleepers, night.at.sleepers)
    )
    return replace(night, sleepers=old, at=replace(night.at, sleepers=new))


def solve(
    heist: Heist,
    night: Night,
    pause: Pause = lambda: None,
    *,
    begun: Begun | None = None,
    keeps_clock: bool = False,
    limit: int = MAX_WORK,
) -> Forecast:
    """Return the exact odds from a night whose plan is under way."""
    solver = _Solver(heist, begun, limit, keeps_clock=keeps_clock)
    solver.layers[place_of(night)].add({_only_watched(night): 1}, 1)
    while solver.layers:
        pause()
        solver.advance(min(solver.layers))
    return solver.forecast
