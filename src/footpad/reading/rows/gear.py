"""A cell that lists belongings or remarks. Each item is used whole or left out whole."""

import re
from functools import lru_cache

from footpad.creatures.lines import pieces
from footpad.creatures.stated import Stated, given
from footpad.errors import FootpadError
from footpad.reading.typed import read_changes
from footpad.reading.vocabulary.lexicon import plain_text
from footpad.text import quoted

_ARMS = {"weapons", "shield", "shield_plus", "helmet"}
_WORN = {*_ARMS, "armor", "bracers_ac", "ring_of_protection", "cloak_of_protection", "strength"}
_NOT_ALWAYS_ARMOR = ("chain", "hide", "plate", "scale", "mail")


@lru_cache(maxsize=2048)
def _alone(item: str) -> Stated | str:
    """What an item states by itself, or why it cannot be read."""
    try:
        return read_changes(plain_text(item), {}).stated
    except FootpadError as error:
        return str(error)


def states(item: str) -> set[str]:
    """Which facts an item states by itself."""
    stated = _alone(item)
    return set() if isinstance(stated, str) else set(given(stated))


def _is_only_a_thing(items: list[str], index: int) -> bool:
    """A bare chain is armor among arms, but not between a rope and a torch, nor beside leather."""
    if items[index].lower() not in _NOT_ALWAYS_ARMOR:
        return False
    beside = items[max(index - 1, 0) : index] + items[index + 1 : index + 2]
    others = items[:index] + items[index + 1 :]
    is_among_arms = all(states(item) & _ARMS for item in beside)
    return not is_among_arms or any("armor" in states(item) for item in others)


def readable(text: str, warnings: list[str]) -> str:
    """The text, less any item that would spoil the rest or mislead."""
    kept = []
    for piece in text.split(";"):
        items = [item.strip() for item in re.split(r",(?![^()]{0,200}\))", piece)]
        if len(items) == 1 or not isinstance(_alone(piece), str):
            faults = [_alone(piece)] if len(items) == 1 else [Stated()] * len(items)
        else:
            faults = [_alone(item) for item in items]
        sound = []
        for index, (item, fault) in enumerate(zip(items, faults, strict=True)):
            if isinstance(fault, str):
                warnings.append(f"{fault} It is left out.")
            elif _is_only_a_thing(items, index):
                warnings.append(f'Left out {quoted(item)}. If it is armor, write "{item} armor".')
            else:
                sound.append(item)
        kept.append(", ".join(sound))
    return "; ".join(filter(None, kept))


def gear_pieces(text: str, warnings: list[str]) -> str:
    """The arms and armor in a list of belongings. A mule or an elf in it is not its owner."""
    reading = read_changes(plain_text(readable(text, warnings)), {})
    said = pieces(reading.stated)
    warnings += reading.warnings
    warnings += [f"Left out {quoted(said[key])}, as no gear." for key in said.keys() - _WORN]
    return "; ".join(piece for key, piece in said.items() if key in _WORN)
