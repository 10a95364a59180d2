"""Any result of the library as a sheet or as JSON, and from those as text or Markdown."""

from functools import singledispatch
from typing import Any

from footpad.actions.action import Ruling
from footpad.actions.rolling import Rollable
from footpad.actions.skills import Skills
from footpad.actions.tumbling import Tumble
from footpad.creatures.creature import Creature
from footpad.output.markdown import sheet_markdown
from footpad.output.sheet import Section, Sheet
from footpad.output.terminal import Layout
from footpad.plans.plan import PlanRuling
from footpad.reports import armor, comparison_markdown, comparisons, creatures, plans, rulings
from footpad.workshop.comparing import Comparison, Row


@singledispatch
def as_sheet(result: object) -> Sheet:
    raise TypeError(f"{type(result).__name__} is no result.")


@singledispatch
def as_json(result: object) -> dict[str, Any]:
    raise TypeError(f"{type(result).__name__} is no result.")


@singledispatch
def as_markdown(result: object) -> str:
    return sheet_markdown(as_sheet(result))


@singledispatch
def charts(result: object) -> list[Section]:
    """For the page: the same in each armor."""
    return []


def as_text(result: object) -> str:
    return Layout().text(as_sheet(result))


_WORDED: dict[type, tuple[Any, Any]] = {
    Ruling: (rulings.ruling_sheet, rulings.ruling_json),
    PlanRuling: (plans.plan_sheet, plans.plan_json),
    Rollable: (lambda tried: as_sheet(tried.unrolled()), lambda tried: as_json(tried.unrolled())),
    Tumble: (armor.tumble_sheet, armor.tumble_json),
    Skills: (armor.skills_sheet, armor.skills_json),
    Creature: (creatures.creature_sheet, creatures.creature_json),
    Comparison: (comparisons.whole_sheet, comparisons.comparison_json),
    Row: (lambda row: as_sheet(row.blow), comparisons.row_json),
}
for _kind, (_sheet, _json) in _WORDED.items():
    as_sheet.register(_kind, _sheet)
    as_json.register(_kind, _json)
charts.register(Tumble, armor.tumble_charts)
charts.register(Skills, armor.skill_charts)
as_markdown.register(Comparison, comparison_markdown.comparison_markdown)
