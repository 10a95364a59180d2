"""Where the cast and the saved rules are kept: in files, or in a browser's storage."""

import os
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol, runtime_checkable

from footpad.common.errors import FootpadError
from footpad.storage.files import cause, locked, read_bytes, write_atomically

CAST = "cast.toml"
RULES = "rules/"  # Each saved rule's key starts with this.


@runtime_checkable
class Store(Protocol):
    def read(self, key: str, limit: int) -> bytes | None: ...
    def write(self, key: str, data: bytes) -> None: ...
    def remove(self, key: str) -> None: ...
    def rule_keys(self) -> list[str]: ...
    def locked(self) -> AbstractContextManager[None]: ...
    def place(self, key: str) -> str:
        """What a message calls it."""


CastPath = str | os.PathLike[str] | Store | None


class Files:
    """The cast file, and a folder of rules beside it: `cast.toml` and `cast-rules`."""

    def __init__(self, cast: Path) -> None:
        self._cast, self._rules = cast, cast.parent / f"{cast.stem}-rules"

    def _path(self, key: str) -> Path:
        return self._cast if key == CAST else self._rules / key.removeprefix(RULES)

    def read(self, key: str, limit: int) -> bytes | None:
        return read_bytes(self._path(key), limit) if os.path.lexists(self._path(key)) else None

    def write(self, key: str, data: bytes) -> None:
        try:
            self._path(key).parent.mkdir(exist_ok=True)
        except OSError as error:
            raise FootpadError(f"Cannot write {self.place(key)}: {cause(error)}.") from None
        write_atomically(self._path(key), data)

    def remove(self, key: str) -> None:
        try:
            self._path(key).unlink()
        except OSError as error:
            raise FootpadError(f"Cannot remove {self.place(key)}: {cause(error)}.") from None

    def rule_keys(self) -> list[str]:
        try:
            return [RULES + path.name for path in self._rules.iterdir() if path.suffix == ".toml"]
        except OSError:
            return []

    def locked(self) -> AbstractContextManager[None]:
        return locked(self._cast)

    def place(self, key: str) -> str:
        return str(self._path(key))


def store_for(cast: CastPath) -> Store:
    if isinstance(cast, Store):
        return cast
    return Files(Path(cast or os.environ.get("FOOTPAD_CAST") or _usual_path()))


def _usual_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("footpad", appauthor=False) / CAST
