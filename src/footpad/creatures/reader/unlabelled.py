"""Facts that need no label: `F3/T3`, `dwarf`, `chain mail +1`, `6' tall`.

Each function looks at the scanner's place, and returns whether it understood what is there.
"""

from typing import Any

from footpad.books.gear import with_plus
from footpad.creatures.reader import ranks, values
from footpad.creatures.reader.labels import Then, Word
from footpad.creatures.reader.scanner import BREAKS, Scanner
from footpad.creatures.reader.values import Unclear, at

_WORN = ("armor", "shield", "helmet")
_GEAR = ("weapons", *_WORN)
_ARMOR_OR_NOT = {
    "chain",
    "mail",
    "plate",
    "scale",
    "hide",
    "leather",
    "padded",
    "studded",
    "banded",
}
_CREATURE_TYPE = r" (?:monster|beast|animal|humanoid)\b"


def rank(s: Scanner) -> bool:
    key = s.token.lower()
    is_letter = key in ranks.CLASS_LETTERS
    could_be = (
        is_letter or key.isdigit() or key in ranks.CLASS_WORDS or key in ("magic", "level", "lvl")
    )
    if not could_be or not s.plain or s.follows("as", "as a", "as an"):
        return False
    if is_letter and s.found.pasted and not (s.typed and s.sees(r"[a-z]{1,2}\d", s.start)):
        if key == "d" and s.found.last_fence >= 0 and not s.sees(r"d\d+[;,/)]", s.start):
            return s.pass_value(Then.ARMS, s.end)  # Older modules write damage as `D`.
        in_a_name = not s.fresh and key not in ("f", "t", "mu")
        is_a_word = s.token.islower() and (key == "d" or not s.sees(r"[a-z]{1,2}\d", s.start))
        if in_a_name or is_a_word or s.sees(r"[aw] ", s.start):
            return False
    if s.try_reading(ranks.classes, "classes", s.start, "F3/T3"):
        return True
    if key.isdigit():
        return s.fresh and s.try_reading(ranks.zero_level, "zero_level", s.start, "")
    found = s.fresh and not is_letter and ranks.class_names(s.text, s.start)
    if not found or not s.ends_phrase(found[1]):
        return False
    return s.keep(*found, doubt=1)


def tallness(s: Scanner) -> bool:
    opens = s.plain and (s.before in BREAKS or not s.before)
    return opens and s.try_reading(values.tall, "height_ft", s.start, "height 6'", 1)


def word(s: Scanner) -> bool:
    term, end = s.term_at(s.start)
    if not isinstance(term, Word):
        return False
    if s.then is Then.LIST and term.field in _WORN and s.fresh and s.sees(r" ?(?:[+,;\n]|$)", end):
        s.enter(Then.PLAIN)
    if s.then is Then.ARMS and term.field == "weapons" and not s.in_description:
        return _gear(s, term, end)
    if not s.plain:
        return False
    if term.field == "filler":
        return _filler(s, end)
    if not s.follows("no", "not", "without", "without a", "non", "vs"):
        if term.field not in _GEAR and _describes_him(s, term, end):
            return s.keep(*_answered(s, term, end), doubt=not s.typed)
        if term.field in _GEAR and s.ends_phrase(end) and _gear(s, term, end):
            return True
    s.pass_unread(end)  # All of it: `no chain mail` must not leave `mail` to be read.
    return True


def _filler(s: Scanner, end: int) -> bool:
    """A word such as `wearing` says nothing, but what comes after it may."""
    if s.unknown_words and s.token.lower() not in ("and", "with"):
        return False
    return s.keep({}, end)


def _describes_him(s: Scanner, term: Word, end: int) -> bool:
    """`dwarf` does in `dwarf F3`, but not in `dwarf-sized`; `Giant Rat` is no giant."""
    if term.field in ("kind", "situation"):
        return not s.found.pasted and not s.depth
    if term.field == "size" and (s.sees(_CREATURE_TYPE, end) or s.sees("sz|size", s.start)):
        return True
    if term.field == "unknown" or not s.ends_phrase(end):
        return False
    return s.typed or (s.fresh and term.field != "size")


def _answered(s: Scanner, term: Word, end: int) -> tuple[dict[str, Any], int]:
    """`helmet`, but also `Helmet: no`."""
    answer = at(r" ?[:=]? ?(?:(yes|true)|no|none|nil|false|-)(?= ?(?:[;,.\n]|$))", s.text, end)
    if answer and term.value is True:
        return {term.field: bool(answer[1])}, answer.end()
    return {term.field: term.value}, end


def gear_after_plus(s: Scanner) -> bool:
    """`+1 club`, but not `1d6 +1 club`."""
    match = s.fresh and s.plain and at(r"\+(\d) ", s.text, s.start)
    if not match or (s.before[-1:].isdigit() and not s.typed):
        return False
    term, end = s.term_at(match.end())
    if term and term.field.endswith("_of_protection"):
        return s.keep({term.field: int(match[1])}, end)
    return isinstance(term, Word) and term.field in _GEAR and _gear(s, term, end, int(match[1]))


def _gear(s: Scanner, term: Word, end: int, plus: int = 0) -> bool:
    spelling = s.text[s.start : end].lower()
    if not s.typed:
        in_a_phrase = spelling in _ARMOR_OR_NOT and not s.fresh  # `thick hide`, `gold chain`
        in_an_aside = term.value in (False, "none") and s.depth > 0  # `AC 4 (5 without shield)`
        is_a_heading = s.sees(r": ?(?:\d\d?(?![\dd])|\n|$)", end)  # `Staff: 11`, `Helmet:`
        if in_a_phrase or in_an_aside or is_a_heading:
            return False
    if spelling == "chain" and s.last == "weapons":
        term = Word("weapons", "chain")
    if not plus:
        try:
            plus, end = values.plus(s.text, end)
        except Unclear as cause:
            return s.keep_unclear(term.field, cause, end, f"{spelling} +1")
        plus = plus if s.typed else max(plus, 0)  # On a sheet, `brigandine -4` gives its effect.
    facts, end = _answered(s, term, end)
    if term.field in ("weapons", "armor"):
        facts[term.field] = with_plus(term.value, plus * (term.value != "none"))
    elif term.field == "shield":
        facts["shield_plus"] = plus or None
    s.last = ""
    return s.keep(facts, end)
