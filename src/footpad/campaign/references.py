"""Finding and updating the places where saved rules and plans name a creature or a rule."""

import re
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from contextlib import suppress
from functools import cache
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
from footpad.reading.finding import find_creature
from footpad.text import listed, normalize, quoted

DOCUMENTS: tuple[type[Documents], ...] = (SavedRules, SavedPlans)
CREATURE_KEYS, RULE_KEYS = ("thief", "victim", "who"), ("extends", "rules")
TextChange = Callable[[str], str]
Changed = tuple[Documents, str, str]  # A document's kind, its name and its new text.


def places(value: Any, keys: tuple[str, ...]) -> Iterator[tuple[Any, Any]]:
    """Yield each text under one of the keys, as its table or list and its place in that."""
    if isinstance(value, MutableMapping):
        for key in keys:
            if isinstance(found := value.get(key), str):
                yield value, key
            elif isinstance(found, list):  # The people of a group.
                yield from ((found, i) for i, each in enumerate(found) if isinstance(each, str))
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from places(each, keys)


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
                found = list(places(document, keys))
                if found := [(t, key) for t, key in found if change(str(t[key])) != t[key]]:
                    for table, key in found:
                        table[key] = change(str(table[key]))
                    yield documents, name, tomlkit.dumps(document)


def follow(cast: CastPath, keys: tuple[str, ...], change: TextChange) -> list[Message]:
    """Apply the change to every document, and return a note that names those affected."""
    found = list(_changed_documents(cast, keys, change))
    for documents, name, text in found:
        documents.rewrite(name, text)
    return _told("The new name is also in", found)


def still_named(
    cast: CastPath, keys: tuple[str, ...], name: str, meant_by: Callable[[str], str | None]
) -> list[Message]:
    found = _changed_documents(cast, keys, lambda text: "" if meant_by(text) == name else text)
    return _told(f"{name} is still named by", found)


def _told(opening: str, found: Iterable[Changed]) -> list[Message]:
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
    spans = [(a, b) for a in edges for b in edges if a < b and _letters(text[a:b]) in spellings]
    for start, end in sorted(spans, key=lambda span: _preference(text[span[0] : span[1]], old)):
        if saved_name_in(again := text[:start] + new + text[end:], cast) == new:
            return again
    return text


def _preference(words: str, name: str) -> tuple[bool, int]:
    """Sort the whole name before one word of it, and then the shortest text first."""
    return _letters(words) != _letters(name), len(words)


def _letters(name: str) -> str:
    return normalize(name) or name.strip()
