"""Opening, saving and downloading the plan in the Plan view."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import Struct

from footpad import plans
from footpad.campaign.cast import Cast
from footpad.campaign.history import transaction
from footpad.campaign.saved_plans import SavedPlans, plan_file
from footpad.errors import FootpadError, one_of
from footpad.files import parse_toml
from footpad.plans.keys import PlanData
from footpad.plans.people import with_people_listed
from footpad.plans.reading import FORMAT
from footpad.web import bodies
from footpad.web.page import saving
from footpad.web.page.plan_drafts import PlanDraft, as_a_draft, as_in_a_file, read_draft
from footpad.web.page.portable import portable_plan
from footpad.web.setup import Setup

_EXAMPLES = Path(plans.__file__).with_name("examples")


class SavePlanBody(bodies.Body, kw_only=True):
    draft: PlanDraft
    name: str = ""
    replace: bool = False


class OpenPlanBody(bodies.Body, kw_only=True):
    name: str
    is_an_example: bool = False


class PlanFile(Struct):
    text: str


@cache
def examples() -> dict[str, PlanData]:
    """Return the shipped plans, by their titles."""
    paths = sorted(_EXAMPLES.glob("*.toml"))
    every_plan = [parse_toml(path.read_text("utf-8"), path.name, FORMAT) for path in paths]
    return {data["name"]: data for data in every_plan}


def open_plan(setup: Setup, body: OpenPlanBody) -> PlanDraft:
    if body.is_an_example:
        return PlanDraft(data=as_a_draft(examples()[one_of("example", body.name, examples())]))
    saved = SavedPlans(setup.cast)
    name = saved.existing(body.name)
    saved.check(name, saved.text(name))
    data = as_in_a_file(saved.tables(name))
    with suppress(FootpadError):  # A plan with a mistake opens as it is, so that it can be mended.
        data = with_people_listed(data, Cast(setup.cast))
    return PlanDraft(data=as_a_draft(data), opened=name, version=saved.version(name))


def download(setup: Setup, body: PlanDraft) -> PlanFile:
    read_draft(setup, body.data)
    data = portable_plan(setup, as_in_a_file(body.data))
    return PlanFile(plan_file(data, _saved_text(SavedPlans(setup.cast), body)))


def save(setup: Setup, body: SavePlanBody) -> saving.Saved:
    draft = body.draft
    read_draft(setup, draft.data)  # A plan that cannot be opened must not replace one that can.
    with transaction(setup.cast) as store:  # So that the edit is made to the file as it now is.
        saved = SavedPlans(store)
        text = plan_file(as_in_a_file(draft.data), _saved_text(saved, draft))
        origin = draft.opened, draft.version
        return saving.save_draft(saved, text, body.name, origin, replace=body.replace)


def _saved_text(saved: SavedPlans, draft: PlanDraft) -> str:
    """Return the file that the draft was opened from, whose comments are to be kept."""
    name = saved.name_of(draft.opened)
    return saved.text(name) if name else ""
