"""The page's own routes. They may change in any release."""

from footpad.actions.catalog import CATALOG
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
    "creature": (creatures.Asked, creatures.creature),
    "edit": (editing.Edit, editing.edit),
    "address": (addresses.Address, addresses.upgrade),
    "show": (bodies.Show, creatures.preview),
    "plan": (rulings.Job, rulings.plan),
    "workshop": (drafts.Draft, workshop.workshop),
    "workshop/side-by-side": (drafts.Draft, workshop.side_by_side),
    "workshop/curve": (workshop.Curve, workshop.curve),
    "workshop/aim": (drafts.Draft, workshop.check_aim),
    "workshop/search": (workshop.Search, workshop.search),
    "rules/save": (saving.Save, saving.save),
    "rules/import": (bodies.Upload, saving.upload),
    "rules/rename": (saving.Rename, saving.rename),
    "rules/remove": (bodies.Remove, saving.remove),
    "cast/find": (cast.Search, cast.find),
    "cast/save": (cast.Edit, cast.save),
    "cast/remove": (bodies.Remove, cast.remove),
    "cast/restore": (cast.Removed, cast.restore),
    "cast/import": (bodies.Upload, cast.upload),
    "cast/unimport": (cast.Unimport, cast.unimport),
    "cast/renamed": (cast.Renamed, cast.renamed),
    "backup/make": (backups.Evening, backups.make),
    "backup/restore": (bodies.Upload, backups.restore),
    "share": (sharing.Question, sharing.share),
    "cast/export": (bodies.Body, cast.export),
}


def routes() -> Routes:
    return {name: rulings.route(kind) for name, kind in CATALOG.items()} | _OTHERS
