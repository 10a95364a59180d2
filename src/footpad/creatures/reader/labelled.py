"""Facts that have a label: `AC 5`, `2 Hit Dice`, `S 15, I 11`.

Each function looks at the scanner's place, and returns whether it understood what is there.
"""

from footpad.creatures.reader.labels import SHORT_ABILITIES, Label, Then, is_fence, vocabulary
from footpad.creatures.reader.scanner import BREAKS, Scanner
from footpad.creatures.reader.values import Unclear, at, ends_piece

# Marks in `Scanner.last`.
HEADING = "a label with no value"
SHORT_RUN = "a one-letter ability"
_BACKWARDS = "a value before its label"

_SEPARATOR = r"(?: \((?:max|base|total)\))?\)? ?\.{0,40} ?(?:[:=]{1,2}|;(?= ?\d))?[\s|]{0,20}"
_BY_HIT_DICE = r"[-\d+ ]{1,9}\(?[-\d+ ]{0,9}(?:hd|hit dice|hp)\b(?:[:)]|\s[a-z])"
_SENTENCE = 4  # After so many unknown words in a row, a label is just a word in a sentence.
_NO_VALUE = 9  # The doubt of a label without a value: any other mention outranks it.


def label(s: Scanner) -> bool:
    term, end = s.term_at(s.start)
    colon = s.sees(r"\.? ?:", end)
    if not isinstance(term, Label) or not _counts(s, term, end, colon=colon):
        return False
    start, position = s.start, _value_start(s, term, end)
    if term.then is not Then.PLAIN:
        value_came_first = s.before.isdigit() and not colon  # `14 Rod, Staff, Wand`
        return _fence(s, term, end if value_came_first else position)
    if not s.typed and _is_adjustment(s, term, end, position):
        s.last = "adjustment"
        return s.pass_value(Then.SKIP, end)
    if _read_value(s, term, end, position):
        return _noted(s, start, term.field)
    if not (s.fresh or colon):
        return False
    _pass_bare_label(s, term, end)
    return _noted(s, start, HEADING if term.read and not colon else "")


def _value_start(s: Scanner, term: Label, end: int) -> int:
    separator = at(_SEPARATOR, s.text, end)
    if not separator or (";" in separator[0] and not s.found.pasted):  # `THACO; 15` is a misprint.
        return end
    is_dash = s.sees("- ", separator.end()) and not term.field.endswith("ac")  # Not a minus sign.
    return separator.end() + 2 * is_dash


def _read_value(s: Scanner, term: Label, end: int, position: int) -> bool:
    if term.field == "thac0" and s.varies and s.sees(_BY_HIT_DICE, position):
        return s.keep_unclear("thac0", Unclear("it depends on Hit Dice"), position, term.example)
    # Under a row of headings comes the first one's value, not the last one's.
    under_headings = s.last == HEADING and "\n" in s.text[end:position]
    heads_the_saves = not s.typed and s.sees("saving throw", s.start)
    if not term.read or under_headings or heads_the_saves:
        return False
    return s.try_reading(term.read, term.field, position, term.example)


def _pass_bare_label(s: Scanner, term: Label, end: int) -> None:
    s.enter(Then.PLAIN)
    cause = Unclear("it gives no value that can be read")
    if not term.needs_value:
        s.keep({}, end)
    elif not s.found.pasted:
        s.keep_unclear(term.field, cause, end, term.example)
    elif term.field == "save":  # `Save F3`: he saves as one, but is none.
        s.pass_value(Then.SKIP, end)
    else:
        s.keep({term.field: cause}, end, term.example, _NO_VALUE)


def _noted(s: Scanner, start: int, last: str) -> bool:
    s.last = last
    if s.found.first_label is None:
        s.found.first_label = start
    return True


def _counts(s: Scanner, term: Label, end: int, *, colon: bool) -> bool:
    """Whether a label is one here, rather than a word in a name, a sentence or a note."""
    in_prose = s.then in (Then.PROSE, Then.LIST)
    if in_prose and s.depth > s.then_depth:
        return False
    if s.in_description and not s.typed:
        return colon and s.before == "\n"
    if s.varies and term.field in ("hd", "hp") and s.before.isdigit() and not s.fresh:
        return False  # A row of THAC0s, such as `3-4 HD: 17`.
    if in_prose and not term.read and s.before == "\n" and s.sees("\n", end):
        # A heading on a line of its own; but `Languages` may be one of the proficiencies.
        return s.then is Then.PROSE or not is_fence(term) or " " in s.text[s.start : end]
    if colon:
        return term.field != "name" or s.fresh or s.then is not Then.PLAIN
    if term.field == "name" or (in_prose and not s.fresh and s.token != "SZ"):
        return False
    if is_fence(term):
        return _fence_counts(s, term, end)
    if term.then is Then.LIST:
        return s.fresh and (not in_prose or s.before == "\n")
    if in_prose:
        return term.needs_value and s.sees(r" ?-?\d|\s[TSMLHG]\b", end)
    return s.fresh or s.unknown_words < _SENTENCE or not s.found.facts


def _fence_counts(s: Scanner, term: Label, end: int) -> bool:
    word = s.text[s.start : end]
    if ends_piece(s.text, end):
        return False
    if term.field == "opening" or (word.isupper() and term.field != "other_edition"):
        return True
    numbered = s.fresh and s.sees(r" ?[+-]?\d", end)
    if len(word) < 3 or term.field == "other_edition" or s.found.first_label is None:
        return numbered or (len(word) > 3 and s.fresh and s.sees(r"\n", end))
    return s.then is not Then.LIST and (s.fresh or s.then is not Then.PLAIN)


def _is_adjustment(s: Scanner, term: Label, end: int, position: int) -> bool:
    """`HP Adj`, or the `Armor Class: -2` that a sheet prints beside Dexterity."""
    if s.sees(r" (?:adj|bonus|mod|penalty)", end):
        return True
    sign = s.text[position : position + 1]
    if term.field == "ac" and sign == "-":
        return s.last == "adjustment" or (s.last == "dexterity" and s.depth > 0)
    is_skill = term.field.startswith("skills.") and position > end
    return (sign == "+" and term.field in ("ac", "hp", "thac0")) or (
        is_skill and sign in ("+", "-")
    )


def _fence(s: Scanner, term: Label, position: int) -> bool:
    start, facts = s.start, s.found.facts
    if is_fence(term):
        s.found.last_fence = start
    if term.field == "unused" and s.then is Then.PLAIN and not s.depth:
        s.found.unread.append(
            (start, position + len(s.text[position : position + 3].split(";")[0].rstrip()))
        )
    if term.field in ("opening", "other_edition"):
        s.found.marks.append(term.field)
    if term.field == "xp_value" and {"ac", "hd"} <= {fact.field for fact in facts[-40:]}:
        s.in_description = True  # What follows tells of chiefs and young, not of this creature.
    s.pass_value(term.then, position + (term.then is Then.ARMS and s.sees(r", ?\d", position)))
    return _noted(s, start, term.field or ("adjustment" if s.last == "adjustment" else ""))


def value_before_label(s: Scanner) -> bool:
    if not s.plain or not (s.before in BREAKS or not s.before or s.last == _BACKWARDS):
        return False
    match = at(r"(\d{1,4}(?: ?[+/] ?\d{1,2}|-1)?)[ \t]{0,9}(?=[a-z])", s.text, s.start)
    term, end = s.term_at(match.end()) if match else (None, 0)
    if not (match and isinstance(term, Label) and term.backwards and term.read) or s.sees(":", end):
        return False
    if term.field in ("hp", "hd") and s.sees(r"\s?\d", end):  # The number was something else's.
        return False
    try:
        found = term.read(match[1], 0)
    except Unclear as cause:
        return s.keep_unclear(term.field, cause, end, term.example)
    s.last = _BACKWARDS
    return found is not None and s.keep(found[0], end, term.example, 1)


def short_ability(s: Scanner) -> bool:
    """In a run of them, `D 12` is Dexterity and `C 14` is no cleric."""
    key = SHORT_ABILITIES.get(s.token.lower())
    separator = key and at(r"[ :]{0,2}(?=\d)|\n(?=\d)", s.text, s.end)
    if not key or not separator:
        return False
    following = at(r"[\s:]{0,2}\d[\d/()%]{0,6}[,;\s]{1,3}([a-z]{1,2})[\s:]{0,2}\d", s.text, s.end)
    is_a_run = following and SHORT_ABILITIES.get(following[1].lower(), key) != key
    # `C3; D4` could be classes, so a run starts with `S`, or in a block has spaces in it.
    starts_run = is_a_run and (key == "str" or (s.found.pasted and s.sees(r" \d+,", s.end)))
    if s.last != SHORT_RUN and not starts_run:
        return False
    term, start = vocabulary()[key], s.start
    assert isinstance(term, Label) and term.read
    understood = s.try_reading(term.read, term.field, separator.end(), term.example)
    return understood and _noted(s, start, "" if key == "cha" else SHORT_RUN)
