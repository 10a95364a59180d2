"""The sections of a plan's sheet: its endings, its losses, its obstacles and its stages."""

from fractions import Fraction

from footpad.actions.report import armor_bars
from footpad.creatures.creature import Creature
from footpad.measures import percent
from footpad.output.sheet import Bar, Line, Section, TextTable
from footpad.plans import words
from footpad.plans.advice import best_change
from footpad.plans.forecast import Forecast, Losses
from footpad.plans.heist import Heist
from footpad.plans.obstacles import Obstacle, costliest
from footpad.plans.odds import PlanOdds
from footpad.plans.state import Ending
from footpad.text import counted, uncapitalized

_OBSTACLES_SHOWN = 3


def headline(odds: PlanOdds) -> str:
    if odds.blocked:
        return f"NOT ALLOWED: stage {odds.weakest} is refused."
    figures = words.figures(odds.forecast.chance, odds.forecast.clean)
    return f"{figures}. {_risks(odds.losses)}".strip()


def _risks(losses: Losses) -> str:
    """Return "12% that Wren dies, 5% that someone is caught.", or "" if nobody is at risk."""
    risks = []
    if losses.dead:
        mortal = [person.name for person in losses.people if person.dead]
        risks.append(f"{percent(losses.dead)} that {_one_of(mortal)} dies")
    if losses.caught:
        catchable = [person.name for person in losses.people if person.caught]
        risks.append(f"{percent(losses.caught)} that {_one_of(catchable)} is caught")
    return f"{', '.join(risks)}." if risks else ""


def _one_of(names: list[str]) -> str:
    return names[0] if len(names) == 1 else "someone"


def endings_section(endings: dict[Ending, Fraction], title: str = "How the night ends") -> Section:
    bars = [
        Bar.of(label, endings[ending], tone=tone)
        for ending, (label, tone) in words.ENDINGS.items()
        if endings[ending]
    ]
    return Section(title, bars=bars, kind="odds")


def losses_section(losses: Losses) -> Section:
    """Return a table of each person's risks. For one person, the headline has said it all."""
    if len(losses.people) < 2 or not (losses.dead or losses.caught):
        return Section()
    rows = [[each.name, percent(each.dead), percent(each.caught)] for each in losses.people]
    return Section("Who is lost", table=TextTable(["", "Dies", "Is caught"], rows))


def obstacles_section(odds: PlanOdds, without: dict[Obstacle, Forecast]) -> Section:
    notes = []
    for obstacle in costliest(odds, without)[:_OBSTACLES_SHOWN]:
        forecast = without[obstacle]
        figures = words.figures(forecast.chance, forecast.clean)
        if forecast.death < odds.forecast.death:
            figures += (
                f", {percent(forecast.death)} of a death" if forecast.death else ", no deaths"
            )
        notes.append(f"Without {_obstacle_name(odds.heist, obstacle)}: {figures}")
    return Section("What costs most", notes=notes)


def _obstacle_name(heist: Heist, obstacle: Obstacle) -> str:
    if isinstance(obstacle, str):
        return f"the {obstacle}"
    stage = heist.stages[obstacle]
    if stage.name.lower().startswith("the "):
        return uncapitalized(stage.name)
    return f"{heist.label(obstacle)} ({stage.name or words.try_words(heist, stage.tries[0])})"


def advice_section(odds: PlanOdds, actor: Creature) -> Section:
    lines = []
    if odds.usual_rounds:
        low, median, high = odds.usual_rounds
        spread = f"; half take {low} to {high}" if low != high else ""
        lines.append(Line("Usual length", f"A success takes {counted(median, 'round')}{spread}"))
    advice = best_change(odds, actor)
    if advice:
        figures = words.figures(advice.odds.forecast.chance, advice.odds.forecast.clean)
        lines.append(Line("Best change", f"{advice.change}: {figures}"))
    return Section(lines=lines)


def stage_chance(odds: PlanOdds, index: int) -> str:
    return percent(odds.stage_chances[index]) if odds.heist.stages[index].is_allowed else "refused"


def stages_section(odds: PlanOdds) -> Section:
    heist = odds.heist
    rows = []
    for index, stage in enumerate(heist.stages[odds.start :], odds.start):
        number, title = words.stage_number(heist, index), words.stage_words(heist, stage)
        rows.append(
            [number, title, percent(odds.chance_to_reach(index)), stage_chance(odds, index)]
        )
        rows += [["", detail, "", ""] for detail in words.stage_details(heist, index)]
    table = TextTable(["", "Stage", "Reached", "Passed"], rows, 2)
    return Section(table=table, notes=words.watch_words(heist), kind="stages")


def each_armor_section(actor: Creature, forecasts: dict[str, Forecast]) -> Section:
    has_alarms = any(forecast.can_raise_the_alarm for forecast in forecasts.values())
    chances = {
        armor: (forecast.chance, f"{percent(forecast.clean)} clean" if has_alarms else "")
        for armor, forecast in forecasts.items()
    }
    title = f"The whole job with {actor.name} in each armor"
    return Section(title, bars=armor_bars(actor, chances), kind="chart")
