"""The list of former names that was kept in a file of its own, beside the cast."""

from msgspec import DecodeError, json

KEY = "former-names.json"


def renamed_and_removed(data: bytes) -> tuple[dict[str, str], dict[str, str]]:
    """Return the tables of a cast file that the list becomes.

    The list did not keep the line of a removed creature, so that is left empty.
    """
    try:
        by_kind = json.decode(data, type=dict[str, dict[str, str]])
    except DecodeError:  # A damaged list must not stop every ruling.
        return {}, {}
    names = by_kind.get("creature", {})
    renamed = {old: new for old, new in names.items() if new}
    removed = {old: "" for old, new in names.items() if not new}
    return renamed, removed
