"""The pieces at the very end of a block, which a DM may have typed to put it right."""

from msgspec import Struct

from footpad.reading.typed import change_claims
from footpad.reading.typed.pieces import slip_in
from footpad.reading.vocabulary import Holds, Label, block_labels

_TYPED_TOO = {Holds.PROFICIENCIES, Holds.SEX, Holds.SHIELD, Holds.HELMET, Holds.ARMOR}
_TYPED_TOO |= {Holds.WEAPONS, Holds.GEAR, Holds.SECTION}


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
        label = _label(piece)
        if _is_plainly_typed(piece) or (not label and slip_in(piece.strip())):
            added.append(piece)
        elif label or not piece.strip()[:1].isalpha():
            block.append(piece)
        else:
            remarks.append(piece)
    return Split(*map(";".join, (block, added, remarks)))


def _label(piece: str) -> Label | None:
    found = block_labels().longest(piece.lstrip(" \t#"), 0)
    return found[0] if found else None


def _is_the_blocks(piece: str) -> bool:
    label = _label(piece)
    is_never_typed = label and not label.is_stat and label.holds not in _TYPED_TOO
    return bool("\n" in piece or ":" in piece or is_never_typed)


def _is_plainly_typed(piece: str) -> bool:
    """Whether it is understood whole, and needs nothing from the rest of the block."""
    return all(
        claim.is_clear
        and claim.field not in ("unread", "length")
        and (claim.field != "classes" or claim.value.is_whole)
        and (claim.field != "noun" or claim.value.kind)
        for claim in change_claims(piece)
    )
