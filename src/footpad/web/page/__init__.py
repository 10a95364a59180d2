"""The page's own routes. They may change in any release."""

from functools import partial

from footpad.actions.catalog import CATALOG
from footpad.campaign.references import DOCUMENTS
from footpad.web import bodies
from footpad.web.answers import Routes
from footpad.web.page import (
    addresses,
    backups,
    cast,
    creatures,
    drafts,
    editing,
    menus,
    rulings,
    saving,
    sharing,
    workshop,
)

_OTHERS: Routes = {
    "menus": (bodies.Body, menus.menus),
    "creature": (creatures.CardBody, creatures.creature),
    "edit": (editing.Edit, editing.edit),
    "address": (addresses.Address, addresses.upgrade),
    "show": (bodies.Show, creatures.preview),
    "workshop": (drafts.Draft, workshop.workshop),
    "workshop/side-by-side": (drafts.Draft, workshop.side_by_side),
    "workshop/curve": (workshop.CurveBody, workshop.curve),
    "workshop/aim": (drafts.Draft, workshop.check_aim),
    "workshop/search": (workshop.SearchBody, workshop.search),
    "rules/save": (saving.SaveRuleBody, saving.save),
    "cast/find": (cast.FindBody, cast.find),
    "cast/save": (cast.SaveCreatureBody, cast.save),
    "cast/remove": (bodies.Remove, cast.remove),
    "cast/import": (bodies.Upload, cast.upload),
    "backup/make": (backups.Evening, backups.make),
    "backup/restore": (bodies.Upload, backups.restore),
    "share": (sharing.ShareBody, sharing.share),
    "cast/export": (bodies.Body, cast.export),
}


def routes() -> Routes:
    found: Routes = {name: rulings.route(kind) for name, kind in CATALOG.items()}
    for kind in DOCUMENTS:
        found[f"{kind.folder}/import"] = bodies.Upload, partial(saving.upload, kind)
        found[f"{kind.folder}/rename"] = saving.Rename, partial(saving.rename, kind)
        found[f"{kind.folder}/remove"] = bodies.Remove, partial(saving.remove, kind)
    return found | _OTHERS
