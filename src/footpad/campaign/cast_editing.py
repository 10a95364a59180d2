"""Changes to the text of a cast file. The user's comments and order are kept."""

import re
import tomllib
from typing import Any

import tomlkit
from msgspec import Struct

from footpad.campaign.cast_file import FORMAT, HEADING, KEY, split_at_the_creatures


class CastEdits(Struct):
    """Edits to a cast file, by name: new `lines` (None removes one), `names` and `added` creatures.

    An added creature is given as cast file text, which may have comments. `tables` has the whole
    new content of any other table that changes.
    """

    lines: dict[str, str | None] = {}
    names: dict[str, str] = {}
    added: dict[str, str] = {}
    tables: dict[str, dict[str, Any]] = {}

    def add(self, name: str, line: str) -> None:
        self.added[name] = tomlkit.dumps({name: line})

    def applied_to(self, text: str) -> str:
        text = text.rstrip("\n") + "\n"
        if not HEADING.search(text):
            text += "\n[creatures]\n"
        if self.lines or self.tables:
            document = tomlkit.parse(self._with_headings(text))
            self._change_lines(document)
            self._change_tables(document)
            text = tomlkit.dumps(document)
        above, creatures, below = split_at_the_creatures(text)
        if self.names:
            creatures = KEY.sub(self._new_key, creatures)
        # Adding each creature through tomlkit would search the whole table every time.
        return above + creatures + "".join(self.added.values()) + below

    def _with_headings(self, text: str) -> str:
        """Start any new table above the creatures, so that a line added by hand is a creature."""
        present = tomllib.loads(text) if self.tables else {}
        new = [name for name, content in self.tables.items() if content and name not in present]
        headings = "".join(f"[{name}]\n\n" for name in new)
        return HEADING.sub(lambda heading: headings + heading[0], text, count=1)

    def _change_lines(self, document: Any) -> None:
        for name, line in self.lines.items():
            if line is None:
                del document["creatures"][name]
            else:
                document["creatures"][name] = line

    def _change_tables(self, document: Any) -> None:
        for name, content in self.tables.items():
            if not content:
                document.pop(name, None)
                continue
            document["format"] = FORMAT
            table = document[name]
            for key in table.keys() - content.keys():
                del table[key]
            for key, value in content.items():
                if table.get(key) != value:
                    table[key] = value

    def _new_key(self, match: re.Match[str]) -> str:
        """Tomlkit can only drop a key and add another, which loses its place and its comment."""
        (name,) = tomllib.loads(f"{match[1]} = 0")
        if name not in self.names:
            return match[0]
        return match[0].replace(match[1], tomlkit.key(self.names[name]).as_string())
