"""What each obstacle costs: the odds of the same plan without it."""

from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from footpad.plans.forecast import Forecast
from footpad.plans.heist import Heist
from footpad.plans.odds import PlanOdds
from footpad.plans.solver import TooManyStatesError

Obstacle = int | Literal["patrol", "deadline"]  # A number is the index of a stage.
_FEWEST_TRIED = 3


def without_each(odds: PlanOdds) -> dict[Obstacle, Forecast]:
    """Return the forecast without each obstacle. A very large plan tries only the likeliest."""
    if odds.blocked:
        return {}
    obstacles = sorted(_obstacles(odds), key=lambda each: -_trouble_with(odds, each))
    forecasts = {}
    for obstacle in obstacles[: max(odds.spare_solves, _FEWEST_TRIED)]:
        try:
            forecasts[obstacle] = odds.of(_without(odds.heist, obstacle)).forecast
        except TooManyStatesError:
            continue  # Without it, more nights get far enough to be too many.
    return forecasts


def costliest(odds: PlanOdds, forecasts: dict[Obstacle, Forecast]) -> list[Obstacle]:
    """Return the obstacles that cost anything: by success, then by silence, then by lives."""

    def worth(forecast: Forecast) -> tuple[Fraction, ...]:
        return forecast.chance, forecast.clean, -forecast.death

    costly = [each for each, without in forecasts.items() if worth(without) > worth(odds.forecast)]
    return sorted(costly, key=lambda each: worth(forecasts[each]), reverse=True)


def _obstacles(odds: PlanOdds) -> list[Obstacle]:
    obstacles: list[Obstacle] = list(range(odds.start, len(odds.heist.stages)))
    if odds.heist.patrol:
        obstacles.append("patrol")
    if odds.heist.deadline is not None:
        obstacles.append("deadline")
    return obstacles


def _trouble_with(odds: PlanOdds, obstacle: Obstacle) -> float:
    """Estimate the share of nights on which this goes wrong, without solving the plan again."""
    if obstacle == "deadline":
        return float(odds.forecast.endings["late"])
    if obstacle == "patrol":
        return 1.0
    return float(odds.chance_to_reach(obstacle)) * float(1 - odds.stage_chances[obstacle])


def _without(heist: Heist, obstacle: Obstacle) -> Heist:
    if obstacle == "patrol":
        return replace(heist, patrol=None)
    if obstacle == "deadline":
        return replace(heist, deadline=None)
    return heist.without_stage(obstacle)
