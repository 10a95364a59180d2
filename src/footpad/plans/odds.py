"""The figures of a heist that is begun with all quiet: its endings, its stages and its length."""

from fractions import Fraction
from functools import cache

from propcache.api import cached_property

from footpad.plans.forecast import Forecast, Losses
from footpad.plans.heist import Heist, Stage, Try
from footpad.plans.solver import MAX_WORK, Pause, TooManyStatesError, solve
from footpad.plans.state import SUCCESSES, NightState, Progress

# The work that each further question may take: the obstacles, the advice, the what-ifs, the length.
_SPARE_WORK = MAX_WORK // 6


class PlanOdds:
    """The odds of a heist that is begun at the stage with the index `start`."""

    def __init__(self, heist: Heist, start: int = 0, pause: Pause = lambda: None) -> None:
        self.heist = heist
        self.start = start
        self.pause = pause

    def of(self, other: Heist) -> "PlanOdds":
        """Return the odds of a changed heist, from the same stage."""
        return PlanOdds(other, self.start, self.pause)

    @cached_property
    def forecast(self) -> Forecast:
        return solve(self.heist, NightState(Progress(self.start)), self.pause)

    @cached_property
    def losses(self) -> Losses:
        return self.forecast.losses(self.heist.names)

    @property
    def spare_solves(self) -> int:
        """How many changed heists there is time to solve, for one further question."""
        return _SPARE_WORK // self.forecast.work

    @cached_property
    def blocked(self) -> list[int]:
        """The indexes of the refused stages that no route avoids."""
        stages = self.heist.stages
        blocked = []
        reachable = {self.start}
        for index in range(self.start, self.heist.job_stages):
            stage = stages[index]
            is_unavoidable = max(reachable) == index
            if stage.is_refused and is_unavoidable:
                blocked.append(index)
            if index in reachable:
                reachable.add(len(stages) if stage.then is None else stage.then)
                reachable.add(stage.detour or index)
        return blocked

    def chance_to_reach(self, index: int) -> Fraction:
        if index == self.start:
            return Fraction(1)
        return self.forecast.arrivals.get(index, Fraction())

    @cached_property
    def stage_chances(self) -> list[Fraction]:
        """The chance that each stage, the getaway's included, is passed when it is taken alone."""

        @cache
        def alone(tries: tuple[Try, ...]) -> Fraction:
            heist = Heist((Stage(tries),), survivors_go_on=self.heist.survivors_go_on)
            return solve(heist, NightState(Progress(0)), self.pause).chance

        return [alone(stage.tries) for stage in self.heist.stages]

    @cached_property
    def weakest(self) -> int:
        """The number of the first stage that blocks the plan, or else of the least likely one."""
        if self.blocked:
            return self.blocked[0] + 1
        indexes = range(self.start, self.heist.job_stages)
        return min(indexes, key=lambda index: self.stage_chances[index]) + 1

    @cached_property
    def usual_rounds(self) -> list[int] | None:
        """The quartiles of the rounds that a successful night takes, if they can be worked out."""
        if not self.forecast.chance:
            return None
        start = NightState(Progress(self.start))
        try:
            timed = solve(self.heist, start, self.pause, keeps_clock=True, limit=2 * _SPARE_WORK)
        except TooManyStatesError:
            return None
        lengths = timed.final_states.chances_by(lambda end: (end.clock, end.ending in SUCCESSES))
        quartiles: list[int] = []
        so_far = Fraction()
        for (rounds, is_a_success), chance in sorted(lengths.items()):
            if is_a_success:
                so_far += chance
            while 4 * so_far >= (len(quartiles) + 1) * timed.chance:
                quartiles.append(rounds)
        return quartiles[:3]
