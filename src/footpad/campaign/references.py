"""Finding and updating the places where saved rules and plans name a creature or a rule."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from footpad.campaign.cast import Cast
from footpad.campaign.documents import Documents
from footpad.campaign.saved_plans import SavedPlans
from footpad.campaign.saved_rules import SavedRules
from footpad.campaign.stores import CastPath
from footpad.errors import FootpadError
from footpad.messages import Message
from footpad.plans.keys import places
from footpad.reading.finding import find_creature
from footpad.text import listed, normalize, quoted

DOCUMENTS: tuple[type[Documents], ...] = (SavedRules, SavedPlans)
RULE_KEYS = ("extends", "rules")
TextChange = Callable[[str], str]
Changed = tuple[Documents, str, str]  # A document's kind, its name and its new text.


def _changed_documents(
    cast: CastPath, keys: tuple[str, ...], change: TextChange
) -> Iterator[Changed]:
    """Yield each document in which `change` alters a value under one of the keys."""
    change = cache(change)
    for documents in (kind(cast) for kind in DOCUMENTS):
        for name in documents.names():
            # A document that cannot be parsed is skipped.
            with suppress(FootpadError, TOMLKitError, RecursionError):
                document = tomlkit.parse(documents.text(name))
                if _change_values(document, keys, change):
                    yield documents, name, tomlkit.dumps(document)


def _change_values(document: Any, keys: tuple[str, ...], change: TextChange) -> bool:
    """Apply the change to each value under one of the keys, and return whether any changed."""
    # A plan's own Wren is not the cast's, so a stage that names her stays as it is.
    own_people = [str(people[index]) for people, index in places(document, ("people",))]
    own_names = [_name_in(text) for text in own_people if change(text) == text]
    has_changed = False
    for table, key in list(places(document, keys)):
        text = str(table[key])
        if change(text) != text and not any(_mentions(text, name) for name in own_names):
            table[key] = change(text)
            has_changed = True
    return has_changed


def _name_in(text: str) -> str:
    with suppress(FootpadError):
        return find_creature(text, is_stored=True).stated.name or ""
    return ""


def _mentions(text: str, name: str) -> bool:
    opening = text.partition(";")[0]
    return bool(name and re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", opening))


def follow(cast: CastPath, keys: tuple[str, ...], change: TextChange) -> list[Message]:
    """Apply the change to every document, and return a note that names those affected."""
    found = list(_changed_documents(cast, keys, change))
    for documents, name, text in found:
        documents.rewrite(name, text)
    return _note_naming("The new name is also in", found)


def still_named(
    cast: CastPath, keys: tuple[str, ...], name: str, meant_by: Callable[[str], str | None]
) -> list[Message]:
    """Return a note that names the documents which still refer to `name`."""

    def without_the_name(text: str) -> str:
        return "" if meant_by(text) == name else text

    found = _changed_documents(cast, keys, without_the_name)
    return _note_naming(f"{name} is still named by", found)


def _note_naming(opening: str, found: Iterable[Changed]) -> list[Message]:
    names = [f"the {documents.noun} {quoted(name)}" for documents, name, _ in found]
    return [Message("reminder", f"{opening} {listed(names)}.")] if names else []


def saved_name_in(text: str, cast: Cast) -> str:
    with suppress(FootpadError):
        return find_creature(text, cast, is_stored=True).saved
    return ""


def renamed(text: str, old: str, new: str, cast: Cast) -> str:
    """Return the text with the creature's old name replaced. The cast already has the new name."""
    opening = text.partition(";")[0][:300]
    edges = [0, *(gap for word in re.finditer(r"[^\s,:]+", opening) for gap in word.span())]
    # He may be named in full, or by one word.
    spellings = {_letters(old), *map(_letters, re.findall(r"\w+", old))}
    spans = [
        (start, end)
        for start, end in combinations(edges, 2)
        if start < end and _letters(text[start:end]) in spellings
    ]
    for start, end in sorted(spans, key=lambda span: _preference(text[span[0] : span[1]], old)):
        again = text[:start] + new + text[end:]
        if saved_name_in(again, cast) == new:
            return again
    return text


def _preference(words: str, name: str) -> tuple[bool, int]:
    """Sort the whole name before one word of it, and then the shortest text first."""
    return _letters(words) != _letters(name), len(words)


def _letters(name: str) -> str:
    return normalize(name) or name.strip()
