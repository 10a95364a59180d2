"""What was not understood: a warning, or an error if it looks like a slip that matters."""

import re
from collections.abc import Iterable

from footpad.creatures.reader.facts import Scan
from footpad.creatures.reader.labels import Label, is_fence, spelled, vocabulary
from footpad.creatures.reader.ranks import CLASS_WORDS
from footpad.errors import FootpadError, nearest
from footpad.text import fold, listed, quoted, shorten

_MOST_WARNINGS = 12
_MOST_QUOTED = 4


def leftover_warnings(found: Scan) -> list[str]:
    """One warning for each typed piece, and one in all for the prose of a pasted block."""
    typed: list[str] = []
    pasted: list[str] = []
    for start, end in found.unread:
        is_piece = not found.pasted or found.text[max(start - 2, 0) : start].strip() == ";"
        is_typed = start >= found.typed_from and is_piece and len(typed) < _MOST_WARNINGS
        (typed if is_typed else pasted).append(found.text[start:end].replace("THACO", "THAC0"))
    refuse_near_misses(piece for piece in typed if not found.pasted or piece.isalpha())
    warnings = [f"Not understood, and not used: {quoted(piece)}." for piece in typed]
    if pasted:
        shown = [f'"{shorten(piece, 30)}"' for piece in pasted[:_MOST_QUOTED]]
        more = [f"{len(pasted) - _MOST_QUOTED} more"] if len(pasted) > _MOST_QUOTED else []
        warnings.append(f"Not used: {listed(shown + more)}.")
    return warnings


def refuse_near_misses(pieces: Iterable[str]) -> None:
    for piece in pieces:
        words = re.findall(r"[^\W\d]+", piece[:100])
        numbered = any(map(str.isdigit, piece))
        # A label or a class is a slip only beside a number: `beard` is no `bard`, but `theif 4` is.
        known = [
            spelling
            for spelling, term in spelled().items()
            if not is_fence(term) and term.field not in ("", "filler", "unknown", "situation")
            if not isinstance(term, Label) or (numbered and len(spelling) > 2) or len(spelling) > 9
        ]
        known += CLASS_WORDS if numbered else ()
        for word in [" ".join(words), *words[:4]]:
            key = fold(word)
            if key in vocabulary() or key in CLASS_WORDS or len(key) < (2 if numbered else 4):
                continue
            alike = [each for each in known if abs(len(fold(each)) - len(key)) < 3]
            shuffled = [each for each in alike if sorted(fold(each)) == sorted(key)]
            meant = nearest(word, alike, 0.8) or nearest(word, shuffled)
            if meant and fold(meant) not in map(fold, [*words, " ".join(words[1:])]):
                meant = meant.replace("THACO", "THAC0")
                raise FootpadError(f'Not understood: {quoted(piece)}. Did you mean "{meant}"?')
