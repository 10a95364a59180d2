"""The page's own routes. They may change in any release.

Each is a function of the setup and a body. The types of both the body and the reply are read from
its annotations, and `tests/generate.py` writes them out for the page's scripts.
"""

from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any

from footpad.campaign.references import DOCUMENTS
from footpad.web.answers import Routes
from footpad.web.page import (
    addresses,
    backups,
    cards,
    cast,
    menus,
    night,
    plan_files,
    plans,
    rulings,
    saving,
    sharing,
    workshop,
)

ANSWERS: dict[str, Callable[..., Any]] = {
    "menus": menus.menus,
    "address": addresses.upgrade,
    "share": sharing.share,
    "creature": cards.creature,
    "show": cards.preview,
    "ruling": rulings.ruling,
    "plan": plans.odds,
    "plan/each-armor": plans.each_armor,
    "plans/download": plan_files.download,
    "plans/open": plan_files.open_plan,
    "plans/save": plan_files.save,
    "night": night.show,
    "night/command": night.command,
    "night/new": night.new,
    "night/adopt": night.adopt,
    "workshop": workshop.workshop,
    "workshop/argument": workshop.argument,
    "workshop/side-by-side": workshop.side_by_side,
    "workshop/curve": workshop.curve,
    "workshop/aim": workshop.check_aim,
    "workshop/search": workshop.search,
    "rules/save": saving.save,
    "cast/find": cast.find,
    "cast/save": cast.save,
    "cast/remove": cast.remove,
    "cast/import": cast.upload,
    "cast/export": cast.export,
    "cast/switch": cast.set_switch,
    "history": saving.history,
    "history/undo": saving.undo,
    "backup/make": backups.make,
    "backup/restore": backups.restore,
    **{
        f"{kind.folder}/{name}": partial(answer, kind)
        for kind in DOCUMENTS
        for name, answer in (
            ("import", saving.upload),
            ("rename", saving.rename),
            ("remove", saving.remove),
        )
    },
}


def routes() -> Routes:
    return {
        name: (signature(answer).parameters["body"].annotation, answer)
        for name, answer in ANSWERS.items()
    }
