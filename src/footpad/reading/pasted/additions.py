"""The pieces at the very end of a block, which a DM may have typed to put it right."""

from msgspec import Struct

from footpad.reading.typed.pieces import Notes, has, parts
from footpad.reading.typed.settling import RANK_KEYS
from footpad.reading.typed.slips import refuse_slip
from footpad.reading.vocabulary.labels import Holds, lexicon
from footpad.reading.vocabulary.roles import Role

_TYPED_TOO = (Holds.STAT, Holds.PIECES, Holds.PROFICIENCIES)


class Split(Struct, frozen=True):
    """`added` pieces win over the `block`. `remarks` are no part of it, and hold no labels."""

    block: str
    added: str
    remarks: str


def split_off_additions(text: str) -> Split:
    pieces = text.split(";")
    last = next((i for i in range(len(pieces) - 1, 0, -1) if _is_the_blocks(pieces[i])), 0)
    block, added, remarks = pieces[: last + 1], [], []
    for piece in pieces[last + 1 :]:
        if _is_plainly_typed(piece):
            added.append(piece)
        elif _label(piece) or not piece.strip()[:1].isalpha():
            block.append(piece)
        else:
            refuse_slip(piece.strip())
            remarks.append(piece)
    return Split(*map(";".join, (block, added, remarks)))


def _label(piece: str) -> Holds | None:
    found = lexicon().longest(piece.lstrip(" \t#"), 0)
    return found[0].holds if found else None


def _is_the_blocks(piece: str) -> bool:
    return "\n" in piece or ":" in piece or _label(piece) not in (None, *_TYPED_TOO)


def _is_plainly_typed(piece: str) -> bool:
    """Whether it is understood whole, and needs nothing from the rest of the block."""
    notes = Notes()
    notes.read_parts(parts(piece))
    leans = notes.facts.keys() & {*RANK_KEYS, "length"} or has(notes.nouns, Role.LEADER)
    return not (notes.left_out or notes.problems or leans)
