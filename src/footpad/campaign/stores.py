"""Where the cast and the saved documents are kept: in files, or in a browser's storage."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Protocol, runtime_checkable

from msgspec import DecodeError, msgpack

from footpad.errors import FootpadError
from footpad.files import MB, cause, locked, read_bytes, write_atomically

CAST, HISTORY, NIGHT = "cast.toml", "history", "night.json"
MAX_BYTES = 20 * MB  # Of any one file.
_JOURNAL = "unfinished-change"  # It exists only while several files are being changed.
_MAX_JOURNAL = 200 * MB
_MAX_FILE_NAME = 255  # Bytes, on common file systems.


@runtime_checkable
class Store(Protocol):
    """A place to keep files. A key is `cast.toml`, or a path such as `rules/Ours.toml`."""

    def read(self, key: str, limit: int) -> bytes | None: ...
    def write(self, key: str, data: bytes | None) -> None:
        """Write a file, or remove it if `data` is None."""

    def keys(self, folder: str) -> list[str]: ...
    def locked(self) -> AbstractContextManager[None]: ...
    def place(self, key: str) -> str:
        """Return how a message should refer to this file."""


CastPath = str | os.PathLike[str] | Store | None


class Files:
    """A store on disk: `cast.toml`, and beside it folders such as `cast-rules/`."""

    def __init__(self, cast: Path) -> None:
        self._cast = cast

    def _path(self, key: str) -> Path:
        stem = self._cast.stem
        while len(os.fsencode(f"{stem}-{key.partition('/')[0]}")) > _MAX_FILE_NAME:
            stem = stem[:-1]
        return self._cast if key == CAST else self._cast.parent / f"{stem}-{key}"

    def read(self, key: str, limit: int) -> bytes | None:
        return read_bytes(self._path(key), limit) if os.path.lexists(self._path(key)) else None

    def write(self, key: str, data: bytes | None) -> None:
        try:
            if data is None:
                return self._path(key).unlink(missing_ok=True)
            self._path(key).parent.mkdir(exist_ok=True)
        except OSError as error:
            raise FootpadError(f"Cannot change {self.place(key)}: {cause(error)}.") from None
        return write_atomically(self._path(key), data)

    def keys(self, folder: str) -> list[str]:
        pattern = "[!.]*.json" if folder == HISTORY else "[!.]*.toml"
        try:
            paths = list(self._path(folder).iterdir())
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise FootpadError(f"Cannot read {self.place(folder)}: {cause(error)}.") from None
        return [f"{folder}/{path.name}" for path in paths if path.match(pattern)]

    @contextmanager
    def locked(self) -> Iterator[None]:
        with locked(self._cast):
            if journal := self.read(_JOURNAL, _MAX_JOURNAL):
                self._finish(journal)
            yield

    def recover(self) -> None:
        """Finish a change of several files, if the process that began it was killed."""
        if os.path.lexists(self._path(_JOURNAL)):
            with self.locked():
                pass

    def _finish(self, journal: bytes) -> None:
        try:
            changes = msgpack.decode(journal, type=dict[str, bytes | None])
        except DecodeError:
            said = f"{self.place(_JOURNAL)} records an unfinished change, and is damaged."
            raise FootpadError(said, remedy="Delete it, and repeat the last command.") from None
        for key, data in changes.items():
            self.write(key, data)
        self.write(_JOURNAL, None)

    def place(self, key: str) -> str:
        return str(self._path(key))


class Memory:
    """A store in memory. Files that it lacks are read from the store `below`, if there is one."""

    def __init__(self, files: dict[str, bytes | None], below: Store | None = None) -> None:
        self.files, self._below = files, below

    def read(self, key: str, limit: int) -> bytes | None:
        if key in self.files or not self._below:
            return self.files.get(key)
        return self._below.read(key, limit)

    def write(self, key: str, data: bytes | None) -> None:
        self.files[key] = data

    def keys(self, folder: str) -> list[str]:
        own = [key for key in self.files if key.startswith(f"{folder}/")]
        every = dict.fromkeys(own + (self._below.keys(folder) if self._below else []))
        return [key for key in every if self.files.get(key, b"") is not None]

    def locked(self) -> AbstractContextManager[None]:
        return nullcontext()

    def place(self, key: str) -> str:
        return self._below.place(key) if self._below else "The cast" if key == CAST else key


def commit(store: Store, changes: dict[str, bytes | None], before: dict[str, bytes | None]) -> None:
    """Write the changes. An error takes them back; after a crash, the next command finishes."""
    # Removals come first, because on some file systems `ours.toml` and `Ours.toml` are one file.
    changes = dict(sorted(changes.items(), key=lambda change: change[1] is not None))
    if len(changes) > 1:
        store.write(_JOURNAL, msgpack.encode(changes))
    done = []
    try:
        for key, data in changes.items():
            store.write(key, data)
            done.append(key)
    except BaseException:
        for key in reversed(done):
            with suppress(FootpadError):
                store.write(key, before.get(key))
        raise
    finally:
        if len(changes) > 1:
            store.write(_JOURNAL, None)


def store_for(cast: CastPath) -> Store:
    if isinstance(cast, Store):
        return cast
    files = Files(Path(cast or os.environ.get("FOOTPAD_CAST") or _usual_path()))
    files.recover()
    return files


def _usual_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("footpad", appauthor=False) / CAST
