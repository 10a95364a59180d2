"""The page's own routes. They may change in any release."""

from footpad.web import bodies
from footpad.web.answers import Routes
from footpad.web.page import cast, creatures, menus, rulings, workshop

ROUTES: Routes = {
    **rulings.ROUTES,
    "menus": (bodies.Body, menus.menus),
    "creature": (creatures.Asked, creatures.creature),
    "show": (bodies.Show, creatures.preview),
    "workshop": (bodies.Workshop, workshop.workshop),
    "cast/find": (cast.Search, cast.find),
    "cast/save": (cast.Edit, cast.save),
    "cast/remove": (bodies.Remove, cast.remove),
    "cast/restore": (cast.Removed, cast.restore),
    "cast/import": (bodies.Upload, cast.upload),
    "cast/export": (bodies.Body, cast.export),
}
