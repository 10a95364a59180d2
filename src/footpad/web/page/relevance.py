"""Which facts and options can change a ruling. They are found by ruling again with each changed."""

from collections.abc import Hashable
from itertools import islice
from typing import Any

from footpad.actions.attempt import Attempt
from footpad.creatures.changes import Recalculate, changed
from footpad.errors import FootpadError

_MAX_CHIEF_FACTS = 4
_RANK = ["level", "hd"]  # A card has one of these two fields, and always shows it.
# Fields of a card, the likeliest to matter first, each with two values that are far apart.
_EXTREMES = {
    "armor": ("no armor", "plate mail"),
    "helmet": ("helmet", "no helmet"),
    "knows.tumbling": ("tumbling", "proficiencies jumping, tightrope walking"),
    "hp": ("hp 4", "hp 90"),
    "constitution": ("Con 4", "Con 18"),
    "strength": ("Str 4", "Str 18"),
    "dexterity": ("Dex 4", "Dex 18"),
    "wisdom": ("Wis 4", "Wis 18"),
    "intelligence": ("Int 4", "Int 18"),
    "charisma": ("Cha 4", "Cha 18"),
}


def chief_facts(attempt: Attempt[Any], role: str) -> list[str]:
    """Return the keys of the few fields that this creature's card should show first."""
    who, answer = attempt.roles[role], attempt.answer()

    def matters(key: str) -> bool:
        changes = ({role: changed(who, piece, Recalculate.IF_SAVED)} for piece in _EXTREMES[key])
        return any(_answer_with(attempt, change) != answer for change in changes)

    return [*_RANK, *islice(filter(matters, _EXTREMES), _MAX_CHIEF_FACTS - 1)]


def idle_options(attempt: Attempt[Any]) -> list[str]:
    """Return the flags that are not set, and that would change nothing if they were."""
    answer = attempt.answer()
    return [
        field.name
        for field in attempt.fields
        if field.option.form == "flag" and field.option.warn_if_unused
        if not getattr(attempt.request, field.name)
        if _answer_with(attempt, {field.name: True}) == answer
    ]


def _answer_with(attempt: Attempt[Any], changes: dict[str, Any]) -> Hashable:
    try:
        return attempt.replace(**changes).answer()
    except FootpadError:  # With this change, the ruling would need a number that is missing.
        return None
