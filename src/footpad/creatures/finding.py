"""A creature is one argument: a name, a stat line, a pasted block, or a name with changes."""

import re
from typing import Protocol

from msgspec import structs

from footpad.creatures.bestiary import kind_called, kind_spellings
from footpad.creatures.changes import amended
from footpad.creatures.creature import Creature
from footpad.creatures.reader import Reading, read
from footpad.creatures.reader.heading import split_name, tidy_name
from footpad.creatures.reader.leftovers import refuse_near_misses
from footpad.creatures.stated import Stated
from footpad.errors import FootpadError, nearest, unknown
from footpad.text import fold, quoted, shorten


class Saved(Protocol):
    def find(self, name: str) -> Creature | None: ...
    def names(self) -> list[str]: ...
    def __len__(self) -> int: ...


def find_creature(text: str | Creature, saved: Saved | None = None) -> Creature:
    if isinstance(text, Creature):
        return text
    if not isinstance(text, str):
        raise FootpadError(f'A creature is text, such as "T9" or "ogre", not {quoted(text)}.')
    if saved is not None and (found := _saved_with_changes(text, saved)):
        return found
    reading = read(text)
    stated, warnings = reading.stated, reading.warnings
    if reading.unknown_name:
        _refuse_unknown_name(reading, saved.names() if saved else [])
        stated = structs.replace(stated, name=stated.name or tidy_name(reading.unknown_name))
        warnings += (f"{quoted(reading.unknown_name)} is not in the cast or the bestiary.",)
    if stated == Stated(name=stated.name):
        raise FootpadError(
            f"{' '.join(warnings[:3])} No creature could be read from {quoted(text)}. "
            'Give a name, a stat block, or a line such as "F2; hp 9; chain mail".'
        )
    who = Creature(stated, warnings)
    if not who.has_level and "\n" not in text and (kind := kind_called(text.partition(";")[0])):
        return Creature(structs.replace(stated, name=None, kind=kind), warnings)  # `ogre; MV 9`
    return who


def _saved_with_changes(text: str, saved: Saved) -> Creature | None:
    if "\n" in text.strip() or not saved:
        return None
    for name, rest in dict.fromkeys([(None, text), split_name(text)]):
        for separator in (";", "[;,]"):
            first, *changes = re.split(separator, rest, maxsplit=1)
            if sheet := saved.find(first):
                reading = read(f"; {''.join(changes)}")
                return amended(sheet, structs.replace(reading.stated, name=name), reading.warnings)
    return None


def _refuse_unknown_name(reading: Reading, saved: list[str]) -> None:
    """`Bob; F3` names a fighter. `orge; hp 19` and `ogre chief` are mistakes."""
    name, stated = reading.unknown_name, reading.stated
    names = [*saved, *kind_spellings()]
    stands_alone = bool(stated.classes or stated.hd or stated.zero_level) and not stated.kind
    if fold(name) in map(fold, saved):
        raise FootpadError(f'Put a semicolon after {quoted(name)}, as in "{name}; helmet".')
    if not nearest(name, names, 0.75):
        refuse_near_misses([] if stated.kind else [name])
        if stands_alone:
            return
    raise unknown(
        "creature",
        shorten(name),
        names,
        'Give a name from the cast or the bestiary, or a line such as "F2; hp 9; chain mail".',
    )
