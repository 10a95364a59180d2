"""The names that saved creatures and rules used to have.

A bookmark or a plan file may still use one, and must never get another creature without a word.
"""

from collections.abc import Collection

from msgspec import DecodeError, json

from footpad.campaign.cast_file import name_key
from footpad.campaign.stores import MAX_BYTES, Store

KEY = "former-names.json"
REMOVED = ""
# For each kind of thing, maps a former name to the present one, or to `REMOVED`.
FormerNames = dict[str, dict[str, str]]


def former_names(store: Store) -> FormerNames:
    try:
        return json.decode(store.read(KEY, MAX_BYTES) or b"{}", type=FormerNames)
    except DecodeError:  # A damaged list must not stop every ruling.
        return {}


def present_name(names: dict[str, str], former: str) -> str | None:
    """Return what this is called now, `REMOVED`, or None if nothing was ever called this."""
    key = name_key(former) if names else None
    return next((new for old, new in names.items() if name_key(old) == key), None)


def record(store: Store, kind: str, removed: Collection[str], added: Collection[str]) -> None:
    """Note the names that one change removed. If it swapped one for one, that is a renaming."""
    every = former_names(store)
    new_name = next(iter(added)) if len(removed) == len(added) == 1 else REMOVED
    names = every.get(kind, {}) | dict.fromkeys(removed, new_name)
    in_use = set(map(name_key, added)) if names else set()
    names = {
        old: new_name if new in removed else new
        for old, new in names.items()
        if name_key(old) not in in_use
    }
    if names != every.get(kind, {}):
        store.write(KEY, json.encode(every | {kind: names}))
