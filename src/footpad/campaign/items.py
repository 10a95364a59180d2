"""The things that the history follows one by one: creatures, switches, documents and the night."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from footpad.campaign.cast_file import CastContents, parsed_cast, sources
from footpad.campaign.stores import CAST, MAX_BYTES, NIGHT, Store
from footpad.errors import FootpadError
from footpad.rules.switches import SWITCHES
from footpad.text import quoted

ANY_BYTES = "surrogateescape"  # A saved file may be in any encoding.
ItemKind = Literal["creature", "switch", "rule", "plan", "night"]
_KIND_IN_FOLDER: dict[str, ItemKind] = {"rules": "rule", "plans": "plan"}


class Item(Struct, omit_defaults=True):
    """Something that a change touched, with its text `before` and `after`. None means absent.

    An old record may not say what came after. If a creature was removed, `source` is his text in
    the cast file, with any comment on that line.
    """

    kind: ItemKind
    name: str
    before: str | None
    after: str | UnsetType | None = UNSET
    source: str = ""

    def __str__(self) -> str:
        if self.kind == "night":
            return "the night"
        if self.kind == "creature":
            return self.name
        if self.kind == "switch":
            return f"the switch {quoted(SWITCHES[self.name].label)}"
        return f"the {self.kind} {quoted(self.name)}"

    @property
    def was_added(self) -> bool:
        return self.before is None

    @property
    def was_removed(self) -> bool:
        return self.after is None

    @property
    def file_key(self) -> str:
        """The key of the file that holds it."""
        if self.kind in ("creature", "switch"):
            return CAST
        if self.kind == "night":
            return NIGHT
        return f"{self.kind}s/{self.name}.toml"


def as_text(data: bytes | None) -> str | None:
    return None if data is None else data.decode(errors=ANY_BYTES)


def as_bytes(text: str | None) -> bytes | None:
    return None if text is None else text.encode(errors=ANY_BYTES)


def stored_version(store: Store, key: str, limit: int = MAX_BYTES) -> bytes | None:
    """Read a file by its exact name, even on a drive that ignores case."""
    folder, slash, _ = key.partition("/")
    if slash and key not in store.keys(folder):
        return None
    return store.read(key, limit)


def changed_items(key: str, old: bytes | None, new: bytes | None, place: str) -> Iterator[Item]:
    """Yield the items that differ between two versions of the cast file or of a document."""
    folder, _, file_name = key.partition("/")
    if key == CAST:
        yield from _changed_in_the_cast(old or b"", new or b"", place)
    elif folder in _KIND_IN_FOLDER:
        name = file_name.removesuffix(".toml")
        yield Item(_KIND_IN_FOLDER[folder], name, as_text(old), as_text(new))


def _changed_in_the_cast(old: bytes, new: bytes, place: str) -> Iterator[Item]:
    try:
        before, after = parsed_cast(old, place), parsed_cast(new, place)
    except FootpadError:  # Only a restore into an empty cast writes a file that cannot be read.
        return
    creatures = list(_differences("creature", before.lines, after.lines))
    removed = [item for item in creatures if item.was_removed]
    if removed:
        written = sources(before.text)
        for item in removed:
            with_comments_above = written.get(item.name, "").rstrip("\n")
            item.source = with_comments_above.rpartition("\n")[2]
    yield from creatures
    yield from _differences("switch", before.switches, after.switches)


def _differences(kind: ItemKind, before: dict[str, str], after: dict[str, str]) -> Iterator[Item]:
    for name in before | after:
        if before.get(name) != after.get(name):
            yield Item(kind, name, before.get(name), after.get(name))


def with_present_text(store: Store, items: Iterable[Item]) -> list[tuple[Item, str | None]]:
    """Return each item with the text that it has now."""
    cast: CastContents | None = None
    found = []
    for item in items:
        if item.file_key != CAST:
            found.append((item, as_text(stored_version(store, item.file_key))))
            continue
        cast = cast or parsed_cast(store.read(CAST, MAX_BYTES) or b"", store.place(CAST))
        table = cast.lines if item.kind == "creature" else cast.switches
        found.append((item, table.get(item.name)))
    return found
