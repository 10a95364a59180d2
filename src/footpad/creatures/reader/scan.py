"""Walk the tokens once, left to right, trying each way that a fact can be written."""

from functools import lru_cache

from msgspec import structs

from footpad.creatures.reader import labelled, unlabelled
from footpad.creatures.reader.facts import Scan
from footpad.creatures.reader.labels import Then
from footpad.creatures.reader.scanner import BREAKS, Scanner

_MORE_NUMBERS = r",\d{3}|,\s?\d{1,4} ?(?:[,;.)]|$)"  # `3,000`, or `8, 7, 6`
_AT_A_NUMBER = (unlabelled.rank, unlabelled.tallness, labelled.value_before_label)
_AT_A_WORD = (labelled.short_ability, unlabelled.rank, labelled.label, unlabelled.word)


def scan(text: str) -> Scan:
    """A line break, or a label such as `MV`, makes a text pasted, up to its next semicolon."""
    last_line = text.rfind("\n")
    if last_line < 0 and (by_piece := _scan_by_piece(text)):
        return by_piece
    found = _scan(text, 0 if last_line < 0 else len(text))
    last_pasted = max(found.last_fence, last_line)
    if last_pasted < 0:
        return found
    tail = text.find(";", last_pasted + 1)
    return _scan(text, tail if tail > 0 else len(text))


def _scan_by_piece(text: str) -> Scan | None:
    """The same as `_scan` for a typed line with no brackets, but a cast repeats its pieces."""
    if len(text) > 1000 or "(" in text or "[" in text:
        return None
    found, offset = Scan(text, 0), 0
    for piece in text.split(";"):
        part = _scan_piece(piece)
        if part.last_fence >= 0 or not all(fact.is_clear for fact in part.facts):
            return None
        found.facts += [structs.replace(fact, start=fact.start + offset) for fact in part.facts]
        found.unread += [(start + offset, end + offset) for start, end in part.unread]
        offset += len(piece) + 1
    return found


@lru_cache(maxsize=2048)
def _scan_piece(piece: str) -> Scan:
    return _scan(piece, 0)


def scan_as_pasted(text: str) -> Scan:
    return _scan(text, len(text) + 1)


def _scan(text: str, typed_from: int) -> Scan:
    scanner = Scanner(text, typed_from)
    while scanner.token:
        if not scanner.token[0].isalnum():
            _mark(scanner)
        elif not any(
            way(scanner) for way in (_AT_A_WORD if scanner.token.isalpha() else _AT_A_NUMBER)
        ):
            _unknown(scanner)
    scanner.enter(Then.PLAIN)
    return scanner.found


def _mark(s: Scanner) -> None:
    mark = s.token
    in_value = s.then in (Then.SKIP, Then.ARMS) and s.depth == s.then_depth
    ends_value = in_value and mark in ",\n|" and not s.sees(_MORE_NUMBERS, s.start)
    if ends_value or mark == ";" or s.sees(r"\n\n", s.start) or s.depth < s.then_depth:
        s.enter(Then.PLAIN)
    if mark in BREAKS:
        s.fresh, s.unknown_words = True, 0
    if mark in ";\n" and s.last not in (labelled.HEADING, labelled.SHORT_RUN):
        s.last = ""
    if not (mark == "+" and unlabelled.gear_after_plus(s)):
        s.move_to(s.end)


def _unknown(s: Scanner) -> None:
    if s.before in ("\n", "") and s.sees(r"[a-z /]{3,30}:", s.start):
        s.enter(Then.PLAIN)  # Even an unknown label ends the value before it.
    alternative = s.then is Then.PLAIN and not s.typed and s.sees(r"or \d", s.start)
    s.pass_unread(s.end)
    if alternative:
        s.enter(Then.PROSE)  # What follows is the gear of some other AC or THAC0.
    if s.last in (labelled.HEADING, labelled.SHORT_RUN):
        s.last = ""
