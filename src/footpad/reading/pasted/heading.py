"""What stands before a block's first label: his name, and often his race, class or kind."""

import re

from msgspec import Struct

from footpad.creatures.fields import parse_classes
from footpad.creatures.names import LONGEST_NAME
from footpad.reading.claims import Claim, Rank
from footpad.reading.labelled import loose_claims
from footpad.reading.pasted.entries import Block
from footpad.reading.typed.titles import name_in, title_claims

_MAX_TITLES = 4


class Heading(Struct, frozen=True):
    """`titles` are its first lines, as far as a colon or semicolon, and `rest` is all the rest."""

    titles: list[str]
    rest: str
    name: str | None

    def claims(self) -> list[Claim]:
        claims = [Claim("name", self.name, Rank.NAME, self.name)] if self.name else []
        for title in self.titles:
            claims += title_claims(title)
        for title in self.titles[1:]:  # Under the name may come `Fighter 2` or `chain mail`.
            claims += [claim for claim in loose_claims(title) if claim.field != "unread"]
        return claims + loose_claims(self.rest)


def heading_of(block: Block) -> Heading:
    text = block.text[: block.entries[0].start] if block.entries else block.text
    # The colon of `Thief: 5` ends nothing.
    top, *rest = re.split(r";|:(?! ?\d\d?[ \t]*(?:\n|$))", text, maxsplit=1)
    lines = [line for each in re.split(r"[\n\t|]", top) if (line := each.strip(" ,.#=>-[("))]
    name = _name(lines[0], text) if lines else None
    return Heading(lines[:_MAX_TITLES], "\n".join([*lines[_MAX_TITLES:], *rest]), name)


def _name(title: str, text: str) -> str | None:
    """Before a colon, all of a title may be the name. Otherwise it ends at a bracket or a dash."""
    if (
        len(title) > LONGEST_NAME
        or not any(map(str.isalpha, title))
        or parse_classes(title.upper())
    ):
        return None
    if f"{title}:" not in text:
        title = re.split(r" - | ?[(\[]", title)[0]
    return name_in(title).strip(" ,") or None
