"""Where the cast and the saved documents are kept: in files, or in a browser's storage."""

import os
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Protocol, runtime_checkable

from footpad.errors import FootpadError
from footpad.files import MB, cause, locked, read_bytes, sync_folder, write_atomically

CAST, HISTORY, NIGHT = "cast.toml", "history", "night.json"
MAX_BYTES = 20 * MB  # Of any one file.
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

    def has(self, key: str) -> bool:
        return os.path.lexists(self._path(key))

    def read(self, key: str, limit: int) -> bytes | None:
        return read_bytes(self._path(key), limit) if self.has(key) else None

    def write(self, key: str, data: bytes | None) -> None:
        path = self._path(key)
        try:
            if data is None:
                path.unlink(missing_ok=True)
                sync_folder(path.parent)
            elif not path.parent.is_dir():
                path.parent.mkdir()
                sync_folder(path.parent.parent)
        except OSError as error:
            raise FootpadError(f"Cannot change {self.place(key)}: {cause(error)}.") from None
        if data is not None:
            write_atomically(path, data)

    def keys(self, folder: str) -> list[str]:
        pattern = "[!.]*.json" if folder == HISTORY else "[!.]*.toml"
        try:
            paths = list(self._path(folder).iterdir())
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise FootpadError(f"Cannot read {self.place(folder)}: {cause(error)}.") from None
        return [f"{folder}/{path.name}" for path in paths if path.match(pattern)]

    def locked(self) -> AbstractContextManager[None]:
        return locked(self._cast)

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


def files_at(path: str | os.PathLike[str] | None) -> Files:
    """Return the store whose cast file is this one, or by default the user's own."""
    return Files(Path(path or os.environ.get("FOOTPAD_CAST") or _usual_path()))


def _usual_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("footpad", appauthor=False) / CAST
