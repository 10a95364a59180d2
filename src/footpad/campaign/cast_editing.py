"""Changes to the text of a cast file. The user's comments and order are kept."""

import re
import tomllib
from contextlib import suppress
from typing import Any

import tomlkit
from msgspec import Struct

from footpad.campaign.cast_file import HEADING

_KEY = re.compile(r"""(?m)^[ \t]*([\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')(?=[ \t]*=)""")


def sources(text: str) -> dict[str, str]:
    """Return each creature's line in a cast file, with the comments above it, by name."""
    found, comments = {}, ""
    for line in HEADING.split(text, maxsplit=1)[-1].split("\n"):
        if line.lstrip().startswith("#"):
            comments += f"{line}\n"
        elif _KEY.match(line):
            with suppress(ValueError):
                (name,) = tomllib.loads(line)
                found[name], comments = f"{comments}{line}\n", ""
    return found


class CastEdits(Struct):
    """Edits to a cast file, by name: new `lines` (None removes one), `names` and `added` creatures.

    `restored` is cast file text to append, such as a line with its comments.
    """

    lines: dict[str, str | None] = {}
    names: dict[str, str] = {}
    added: dict[str, str] = {}
    restored: str = ""

    def applied_to(self, text: str) -> str:
        text = text.rstrip("\n") + "\n"
        if self.lines:
            document: Any = tomlkit.parse(text)
            for name, line in self.lines.items():
                if line is None:
                    del document["creatures"][name]
                else:
                    document["creatures"][name] = line
            text = tomlkit.dumps(document)
        if not HEADING.search(text):
            text += "\n[creatures]\n"
        if self.names:
            text = self._renamed(text)
        # That table is the file's last, so new lines go at the end. Adding each through tomlkit
        # would search the whole table every time.
        new = (tomlkit.dumps({name: line}) for name, line in self.added.items())
        return text + self.restored + "".join(new)

    def _renamed(self, text: str) -> str:
        """Tomlkit can only drop a key and add another, which loses its place and its comment."""

        def new_key(match: re.Match[str]) -> str:
            (name,) = tomllib.loads(f"{match[1]} = 0")
            if name not in self.names:
                return match[0]
            return match[0].replace(match[1], tomlkit.key(self.names[name]).as_string())

        above, heading, below = HEADING.split(text, maxsplit=1)
        return above + heading + _KEY.sub(new_key, below)
