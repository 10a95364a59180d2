"""Who was ruled on: how each creature was read, and what of its text was left out."""

from collections.abc import Iterable

from footpad.common.messages import Message
from footpad.common.text import shorten
from footpad.creatures.creature import Creature
from footpad.creatures.lines import pieces

_WIDTH = 80
# What a long line does without, one after another, until it fits.
_LEAST_TELLING = (
    "wisdom charisma intelligence proficiencies slots proficiency_scores skills saves thac0 "
    "female natural_ac "
    "weapons shock constitution dexterity strength size height_ft shield_plus shield"
)


def read_as(who: Creature) -> str | None:
    """One short line, unless he was given by a saved name or in the words of a stat line."""
    if not who.reworded:
        return None
    said, more = pieces(who.stated), ""
    if who.kind and not said.keys() & {"hd", "classes", "zero_level"}:
        said["kind"] += f" ({who.rank})"
    opening = f"{shorten(who.stated.name, 30)}, read as: " if who.stated.name else "Read as: "
    for key in _LEAST_TELLING.split():
        if len(f"{opening}{'; '.join(said.values())}{more}") > _WIDTH and key in said:
            del said[key]
            more = "; ..."
    return f"{opening}{'; '.join(said.values())}{more}"


def readings(creatures: Iterable[Creature]) -> list[Message]:
    found: list[Message] = []
    for who in creatures:
        if line := read_as(who):
            found.append(Message("reading", line))
        found += who.named_notes
    return list(dict.fromkeys(found))
