"""Read the value beside a stat's label in a block, unless it is one of several in a row."""

from footpad.creatures.stated import SAVES
from footpad.reading.certainty import ParsedFacts, Unclear
from footpad.reading.scanning import match_at, skip
from footpad.reading.values.numbers import MAY_FOLLOW, NOT_ONE, SIZE, read_value, unclear

COLUMNS = Unclear("it has several values side by side")

# Between a label and its value: a note such as `(max)`, a colon or a dash, and any gap.
_SEPARATOR = r"\)?\.?(?:[ \t]?\([^()\n]{0,20}[a-z][^()\n]{0,20}\))?[ \t]?[:=]{0,2}[\s|]{0,20}"
_SAVE_WORD = "or|and|poison|death|magic|polymorph|poly|paralyzation|petrification"
# A figure in brackets among these words is that word's alone: `Poison(10) or Death Magic 13`.
_REST_OF_A_SAVE = rf"(?:(?: ?\(\d\d?\))?[ ,/&.]{{0,3}}(?:{_SAVE_WORD})\b){{0,6}}"
# Another number on this line that no label follows, or one alone on the next.
_ANOTHER_COLUMN = (
    r" ?(?:\([^()\n]{0,30}\))?"
    r"(?:[ \t|]{1,20}-?\d{1,9}(?![\d%]|st|nd|rd|th|-level|\s?(?:str|int|wis|dex|con|cha)\b)"
    r"|[\s|]{1,9}[-\d+/]{0,8}\d[ |]{0,3}(?:\n|$))"
)
_IN_COLUMNS = ("ac", "hd", "hp", "thac0", "save", *SAVES)


def value_after(field: str, text: str, label_end: int) -> ParsedFacts:
    """Read a value that follows its label, as in `AC: 5` or `Str [16]`."""
    start = skip(_REST_OF_A_SAVE, text, label_end) if field.startswith("saves.") else label_end
    start = skip(_SEPARATOR, text, start)
    if not field.endswith("ac"):  # Only in an AC can a dash after the label be a minus sign.
        start = skip(r"- |(?<=[a-z])-", text, start)
    start = skip(r"[(\[][ \t]?(?=-?\d\d?[ \t]?[)\]])", text, start)  # `Str [16]`
    if field == "ac" and match_at(r"\d{3}", text, start):  # These are columns whose tabs were lost.
        return unclear(field, COLUMNS, text, start)
    found = read_value(field, text, start)
    if not found or isinstance(found[0].get(field), Unclear):
        return found
    doubt = _doubt_from_neighbors(field, text, found[1])
    return unclear(field, doubt, text, start) if doubt else found


def _doubt_from_neighbors(field: str, text: str, end: int) -> Unclear | None:
    if field == "size":
        another = rf" ?(?:\([^()\n]{{0,40}}\))?[ \t|]{{1,9}}{SIZE}(?! ?\d| [a-z]|:)"
        return COLUMNS if match_at(another, text, end) else None
    if field not in _IN_COLUMNS:
        return None
    if match_at(r" \+ ?\w| -\d", text, end):
        return Unclear(NOT_ONE)
    is_a_list_of_saves = field.startswith("saves.") and match_at(r"\n\d+\s[a-z]", text, end)
    return COLUMNS if match_at(_ANOTHER_COLUMN, text, end) and not is_a_list_of_saves else None


def value_before(field: str, number: str, text: str, label_end: int) -> ParsedFacts:
    """Read a value that precedes its label, as in `2 Hit Dice`, but not `3 hp per round`."""
    is_a_rate = match_at(r" (?:of|per|an?|dam\w*)\b|/r", text, label_end)
    if is_a_rate or field not in MAY_FOLLOW - {"ac", "thac0"}:
        return None
    found = read_value(field, number, 0)
    return found and (found[0], label_end)
