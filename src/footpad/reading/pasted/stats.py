"""The value of a labelled stat, read warily: in a block, its neighbors may make it unclear."""

from msgspec import Struct

from footpad.creatures.stated import Facts
from footpad.measures import LENGTH
from footpad.reading.values import numbers as values
from footpad.reading.values.numbers import MAY_FOLLOW, UnclearError, at, facts_at, past

COLUMNS = "it has several values side by side"

# Between a label and its value: a note such as `(max)`, a colon or a dash, and any gap.
_SEPARATOR = r"\)?\.?(?:[ \t]?\([^()\n]{0,20}[a-z][^()\n]{0,20}\))?[ \t]?[:=]{0,2}[\s|]{0,20}"
_SAVE_WORD = "or|and|poison|death|magic|polymorph|poly|paralyzation|petrification"
_REST_OF_A_SAVE = rf"(?:[ ,/&.]{{0,3}}(?:{_SAVE_WORD})\b){{0,6}}"
# Another number on this line that no label follows, or one alone on the next.
_ANOTHER_COLUMN = (
    r" ?(?:\([^()\n]{0,30}\))?"
    r"(?:[ \t|]{1,20}-?\d{1,9}(?![\d%]|st|nd|rd|th|-level|\s?(?:str|int|wis|dex|con|cha)\b)"
    r"|[\s|]{1,9}[-\d+/]{0,8}\d[ |]{0,3}(?:\n|$))"
)
_IN_COLUMNS = ("ac", "hd", "hp", "thac0", "save", "saves.petrification", "saves.paralyzation")


class Value(Struct, frozen=True):
    """The facts that a value states and where it ends; or else the `cause` that it states none."""

    facts: Facts
    end: int
    cause: str = ""


def value_after(key: str, text: str, label_end: int) -> Value | None:
    start = past(_REST_OF_A_SAVE, text, label_end) if key.startswith("saves.") else label_end
    start = past(_SEPARATOR, text, start)
    if not key.endswith("ac"):  # Only there can a dash beside the label be a minus sign.
        start = past(r"- |(?<=[a-z])-", text, start)
    start = past(r"[(\[][ \t]?(?=-?\d\d?[ \t]?[)\]])", text, start)  # `Str [16]`
    try:
        found = facts_at(key, text, start)
        if not found:
            return None
        facts, end = found
        _refuse_neighbors(key, text, end)
    except UnclearError as error:
        # An AC of three digits is columns whose tabs were lost.
        cause = COLUMNS if key == "ac" and at(r"\d{3}", text, start) else str(error)
        end = past(r"[^;\n]{0,30}?(?=;|\n|, [a-z]|[ \t][a-z0]+:|$)|[^;\n]{0,30}", text, start)
        return Value({}, _before_any_label(text, start, end), cause)
    if key == "size":
        return _with_height(facts, text, end)
    return Value(facts, end)


def _before_any_label(text: str, start: int, end: int) -> int:
    """In a block with no semicolons, the next stat follows at once."""
    label = at(r".*?[ \t](?=(?:AC|HD|hp|THAC[0O]|MV|SZ|Str|Dex|Con) ?\w)", text[:end], start)
    return label.end() if label else end


def _refuse_neighbors(key: str, text: str, end: int) -> None:
    if key == "size":
        note = r" ?(?:\([^()\n]{0,40}\))?"
        if at(rf"{note}[ \t|]{{1,9}}{values.SIZE}(?! ?\d| [a-z]|:)", text, end):
            raise UnclearError(COLUMNS)
    elif key in _IN_COLUMNS:
        if at(r" \+ ?\w| -\d", text, end):
            raise UnclearError(values.NOT_ONE)
        is_a_list_of_saves = key.startswith("saves.") and at(r"\n\d+\s[a-z]", text, end)
        if at(_ANOTHER_COLUMN, text, end) and not is_a_list_of_saves:
            raise UnclearError(COLUMNS)


def _with_height(facts: Facts, text: str, end: int) -> Value:
    """`L (9' tall)` gives a height. `L (9')` gives a `length`, which may be one."""
    opening = at(r"[ \t]?\((?:about |approx\. )?", text, end)
    length = opening and LENGTH.match(text, opening.end())
    closing = length and at(r"\+?(?: ?(tall|high))?\.?\)", text, length.end())
    if not (opening and length and closing) or length[0].strip() == length["number"]:
        return Value(facts, end)
    try:
        found = values.height(length[0], 0)
    except UnclearError:
        found = None
    height = {"height_ft" if closing[1] else "length": found[0]} if found else {}
    return Value(facts | height, closing.end())


def value_before(key: str, number: str, text: str, label_end: int) -> Value | None:
    """`2 Hit Dice`, `14 Paralyzation`; but not `3 hp per round`."""
    if key not in MAY_FOLLOW - {"ac", "thac0"} or at(
        r" (?:of|per|an?|dam\w*)\b|/r", text, label_end
    ):
        return None
    try:
        found = facts_at(key, number, 0)
    except UnclearError as cause:
        return Value({}, label_end, str(cause))
    return found and Value(found[0], label_end)
