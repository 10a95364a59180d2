"""Find the labels in a block, and tell them from the same words in a name or a sentence."""

import re
from bisect import bisect_left
from itertools import accumulate

from msgspec import Struct

from footpad.creatures.stated import AMBIGUOUS_SAVES, Facts
from footpad.reading.certainty import Rank, Unclear
from footpad.reading.pasted.stat_values import value_after, value_before
from footpad.reading.scanning import WORD, match_at, skip
from footpad.reading.values.classes import class_word_at
from footpad.reading.vocabulary import (
    CLASS_WORDS,
    HIDE_ARMOR,
    LISTS,
    Label,
    LabelKind,
    block_labels,
)
from footpad.text import normalize

_BEFORE_A_SAVE = r"\b(?:saves?\b|saving throw|paraly[sz]|petrif|polymorph|PPDM?\b|death magic)"
_A_SAVE_FIGURE = r"\.?:?[\s|]{1,20}(?:20|1?\d)(?![\w/%+-]| ?(?:charges|times|per|x)\b)"


class LabelledSpan(Struct, frozen=True):
    """A label's span in a block. For a stat, the span includes the value, which gives `facts`."""

    label: Label
    start: int
    end: int
    rank: Rank = Rank.LABELLED
    facts: Facts | None = None


class _Place(Struct, frozen=True):
    """The context of a label. `lead` is the text between the start of its piece and the label."""

    text: str
    start: int
    end: int
    lead: str
    previous: LabelledSpan | None
    in_brackets: bool
    in_prose: bool

    @property
    def has_colon(self) -> bool:
        return bool(match_at(r"\.?(?: ?\([^()\n]{0,20}\))?[ \t]?[:=]", self.text, self.end))

    @property
    def opens_a_piece(self) -> bool:
        return self.lead.endswith("\t") or not WORD.search(self.lead)

    @property
    def follows_an_entry(self) -> bool:
        """Whether it comes after another in the same line and piece."""
        end = self.previous.end if self.previous else 0
        return bool(end) and not re.search(r"[;\n]", self.text[end : self.start])

    @property
    def is_on_its_own_line(self) -> bool:
        after = self.text[self.end : self.end + 1]
        return self.text[self.start - 1 : self.start] in ("", "\n") and after in ("", "\n", "\t")


_HIS_OWN = (LabelKind.LEVEL, LabelKind.CLASS, LabelKind.NAME, LabelKind.PROFICIENCIES)
# These labels also occur as ordinary words in phrases.
_ORDINARY_WORDS = (
    LabelKind.SEX,
    LabelKind.ARMOR,
    LabelKind.WEAPONS,
    LabelKind.GEAR,
    LabelKind.SECTION,
)
_WORDS_BEFORE, _WORDS_AFTER = ("|".join(LISTS[f"{side}_a_label"]) for side in ("before", "after"))
_ENDS_IN_A_WORD_BEFORE = re.compile(rf"(?i)\b(?:{_WORDS_BEFORE})[ ./]+$")
_LONG_VALUES = (LabelKind.PROSE, LabelKind.DEFENSES, LabelKind.PROFICIENCIES)
# `Al: AC 5` and `Con: F2` are names. `Al: LE`, `Int: Low`, `Con: 14` and `Sv: F2` are not.
NAME_LIKE_A_LABEL = re.compile(
    r"(?!Sv|Name|Race|Save|Size|Move)[A-Z][a-z]{1,3}: ?(?:[a-z-]{3,9} ){0,3}"
    r"(?:(?:AC|HD|hp|MV|THAC[0O])\b|[FPRCDMITB]\d\d?\b)"
)
_CORE_STAT = re.compile(r"(?i)\b(?:HD|hp|MV|THAC[0O])(?![a-z])")
_PROSE_ENDS = re.compile(r";|\n\n|\n(?=[A-Za-z][A-Za-z ./']{1,30}:)|\Z")


class Block:
    """A block's text, its `entries` in order, and the `heading` before the first."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._prose_ends = [match.start() for match in _PROSE_ENDS.finditer(text)]
        self._depths = _bracket_depths(text)
        self.entries: list[LabelledSpan] = []
        position = 0
        for word in WORD.finditer(text):
            if word.start() >= position and (found := block_labels().longest(text, word.start())):
                label, position = found
                if entry := _entry(label, self._place(word.start(), position)):
                    self.entries.append(entry)
                    position = entry.end
        self.heading = text[: self.entries[0].start] if self.entries else text

    def end_of_prose(self, position: int) -> int:
        return self._prose_ends[bisect_left(self._prose_ends, position)]

    def _place(self, start: int, end: int) -> _Place:
        previous = self.entries[-1] if self.entries else None
        before = self.text[max(previous.end if previous else 0, start - 60) : start]
        # A number in a column of its own still leads its label: `13  Paralyzation`.
        lead = re.split(r"[;,\n|(\[]|(?<!\d)\t|\t(?!$)|\. |:(?!$)", before)[-1]
        is_long = previous is not None and previous.label.holds in _LONG_VALUES
        in_prose = is_long and previous is not None and start < self.end_of_prose(previous.end)
        in_brackets = self._depths[start] > 0
        return _Place(self.text, start, end, lead, previous, in_brackets, in_prose)


def _bracket_depths(text: str) -> list[int]:
    """Return the number of brackets that enclose each character.

    An unclosed bracket does not count, and neither do brackets around a whole block, as in `Orc (AC
    6; HD 1)`.
    """
    ac = re.search(r"(?i)\b(?:AC|armou?r class)(?![a-z])", text)
    more = ac and _CORE_STAT.search(text, max(ac.start() - 40, 0))
    core = range(min(ac.start(), more.start()), max(ac.end(), more.end())) if ac and more else None
    change = [0] * (len(text) + 1)
    opened: list[int] = []
    for bracket in re.finditer(r"[()\[\]]|\n\n", text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif bracket[0] == "\n\n":
            opened.clear()
        elif opened:
            start = opened.pop()
            if not (core and start < core.start and core.stop <= bracket.start()):
                change[start + 1] += 1
                change[bracket.start()] -= 1
    return list(accumulate(change))


def _save_or_not(label: Label, place: _Place) -> Label:
    """Tell the saving throw `Spells 15` from `Spells: 2/1`, and `Wand 12` from `wand (12)`."""
    text, start, end = place.text, place.start, place.end
    is_among_saves = re.search(rf"(?i){_BEFORE_A_SAVE}", text[max(start - 80, 0) : end])
    has_number = match_at(_A_SAVE_FIGURE, text, end)
    if is_among_saves and (has_number or _number_before(place, has_own=False)):
        return label
    if text[start:end].lower() == "spells":
        return Label(LabelKind.PROSE)
    return Label(LabelKind.LOOKALIKE if has_number else LabelKind.UNUSED)


def _entry(label: Label, place: _Place) -> LabelledSpan | None:
    if label.holds in AMBIGUOUS_SAVES:
        label = _save_or_not(label, place)
        if not (label.is_stat or place.opens_a_piece or place.previous):
            return None  # It is a word in his name.
    if (place.in_prose and not _ends_prose(label, place)) or _is_no_label(label, place):
        return None
    if (label.is_stat or label.holds in _HIS_OWN) and (longer := _longer_label(place)):
        return longer
    if label.is_stat:
        return _stat(label, place)
    if label.holds is LabelKind.COMPANION:
        return _companion(label, place)
    if place.has_colon or _counts_without_a_colon(label, place):
        return LabelledSpan(label, place.start, place.end, _rank(label, place))
    return None


def _is_no_label(label: Label, place: _Place) -> bool:
    if place.start == 0 and NAME_LIKE_A_LABEL.match(place.text):
        return True
    if match_at(HIDE_ARMOR, place.text, place.start):
        return True
    if label.holds in (LabelKind.SHIELD, LabelKind.HELMET):
        return not (place.has_colon and place.opens_a_piece)
    if place.text[place.start : place.end].upper() == "F/T":  # Find traps, or a fighter/thief.
        last = place.previous if place.follows_an_entry else None
        has_a_score = match_at(r":? ?(?:\d\d?%|\d\d(?![/\d]))", place.text, place.end)
        return not has_a_score or (last is not None and last.label.holds is LabelKind.CLASS)
    return label.holds is LabelKind.LEVEL and _belongs_to_a_class(place)


def _longer_label(place: _Place) -> LabelledSpan | None:
    """Return an entry if this label is part of a longer one, such as `HP Adj` or `Spell Level`."""
    text, start, end = place.text, place.start, place.end
    if after := match_at(rf"\.? (?:{_WORDS_AFTER})[a-z]*", text, end):
        return LabelledSpan(Label(LabelKind.ADJUSTMENT), start, after.end())
    if note := match_at(rf" ?\((?!max)(?:{_WORDS_BEFORE})\)", text, end):
        return LabelledSpan(Label(LabelKind.LOOKALIKE), start, note.end())
    if before := _ENDS_IN_A_WORD_BEFORE.search(text[max(start - 20, 0) : start]):
        start = max(start - len(before[0]), place.previous.end if place.previous else 0)
        return LabelledSpan(Label(LabelKind.LOOKALIKE), start, end)
    return None


def _rank(label: Label, place: _Place) -> Rank:
    if place.in_brackets:
        return Rank.OTHER
    # After other words of its own, it may be another label: `Turning level = 5`.
    is_plain = place.opens_a_piece or not place.previous
    is_plain |= place.has_colon and place.follows_an_entry
    return label.rank if is_plain or label.rank is Rank.CURRENT else Rank.OTHER


def _ends_prose(label: Label, place: _Place) -> bool:
    """Whether a label ends a stretch of prose, as in `SD nil SZ T` but not `SA fights at 0 hp`."""
    if place.in_brackets:
        return False
    word = place.text[place.start : place.end]
    has_value = label.is_stat and value_after(label.holds, place.text, place.end)
    is_a_stat = bool(has_value) and place.opens_a_piece
    is_in_a_sentence = re.search(r"(?i)\b(?:an?|the|to|of|as|is) $", place.lead)
    is_abbreviation = word.isupper() and not is_in_a_sentence
    is_heading = place.is_on_its_own_line and word.lower() != "languages"  # That is a proficiency.
    return place.has_colon or is_a_stat or is_abbreviation or is_heading


def _counts_without_a_colon(label: Label, place: _Place) -> bool:
    word = place.text[place.start : place.end]
    has_number = bool(match_at(r"\.?\s?[-+]?\d|[\t|]", place.text, place.end))
    if label.holds is LabelKind.LEVEL:
        return bool(match_at(r"\.?[\s|]{1,3}(?:- )?\d|\d|\t", place.text, place.end))
    if label.holds is LabelKind.LATER_EDITION:
        return has_number and place.opens_a_piece
    if label.holds is LabelKind.NAME:
        return place.opens_a_piece and bool(match_at(r"\t| - | ?\|", place.text, place.end))
    if label.holds in _ORDINARY_WORDS and not match_at(r"[\n\t|]| - ", place.text, place.end):
        return False
    if not place.previous:  # Until a first label, `Page Guardian` and `Al` are names.
        is_heading = label.holds in (LabelKind.CLASS, LabelKind.RACE) or place.is_on_its_own_line
        return place.opens_a_piece and (has_number or word.isupper() or is_heading) and word != "Al"
    return place.opens_a_piece or word.isupper() or (has_number and word.istitle())


def _belongs_to_a_class(place: _Place) -> bool:
    """Whether "level" is part of a phrase such as `4th level` or `thief level 4`."""
    lead = place.lead.rstrip(" -")
    follows_a_class = normalize(lead.rpartition(" ")[2].rpartition("/")[2]) in CLASS_WORDS
    is_ordinal = bool(re.search(r"(?i)(?:\d|th|first|second|third|zero)$", lead))
    number = match_at(r" ?[\d/]+ ", place.text, place.end)
    if place.has_colon:
        return False
    is_after_a_value = place.previous is not None and not lead[-1:].isalpha()
    return (
        follows_a_class
        or (is_ordinal and not (is_after_a_value and number))
        or bool(number and class_word_at(place.text, number.end()))
    )


def _companion(label: Label, place: _Place) -> LabelledSpan | None:
    """Return an entry that covers a companion's stats, as in `Horse: AC 7, HD 3` on a sheet."""
    opens_a_line = place.text[place.start - 1 : place.start] == "\n"
    has_stats = place.previous is not None and place.previous.label.holds is not LabelKind.NAME
    if not (has_stats and opens_a_line and (place.has_colon or place.is_on_its_own_line)):
        return None
    section = r"[: ]*\n(?:[^\n]+\n?)*|[^\n]*"
    return LabelledSpan(label, place.start, skip(section, place.text, place.end))


def _stat(label: Label, place: _Place) -> LabelledSpan | None:
    """Return the entry for a stat's label, whose value may be before it or after it."""
    if place.in_brackets and not place.opens_a_piece:
        return None  # `(18 with a former Con of 16)`
    if _is_adjustment(label, place):
        return LabelledSpan(Label(LabelKind.ADJUSTMENT), place.start, place.end)
    if _may_be_an_adjustment(label, place):
        return LabelledSpan(Label(LabelKind.LOOKALIKE), place.start, place.end)
    after = value_after(label.holds, place.text, place.end)
    entry = _stat_after_its_value(label, place, has_value_after=after is not None)
    if entry:
        return entry
    if after is None:
        return _stat_with_no_value(label, place)

    facts, end = after
    # Alone, `Final` may be the last of any figures. Only one that can be an AC is taken for it.
    if match_at(r"final\W+\d", place.text, place.start) and isinstance(facts.get("ac"), Unclear):
        facts = {}
    return LabelledSpan(label, place.start, end, _rank(label, place), facts)


def _stat_after_its_value(
    label: Label, place: _Place, *, has_value_after: bool
) -> LabelledSpan | None:
    """Parse `4 HD` or `16 Str`."""
    if place.has_colon:
        return None
    if has_value_after and label.holds in ("hp", "hd") and place.text[place.end] == " ":
        return None  # The 4 of `4 hp 12` is left over from something else.
    number = _number_before(place, has_own=has_value_after)
    if not number:
        return None
    before = value_before(label.holds, number, place.text, place.end)
    if not before:
        return None
    facts, end = before
    start = place.start - len(place.lead) + place.lead.rindex(number)
    return LabelledSpan(label, start, end, _rank(label, place), facts)


def _stat_with_no_value(label: Label, place: _Place) -> LabelledSpan | None:
    """Return an empty entry, if the word stands where only a label would."""
    entry = LabelledSpan(label, place.start, place.end, Rank.OTHER)
    if place.has_colon:
        return entry
    if label.holds.endswith("protection"):  # `ring mail`
        return None
    return entry if place.opens_a_piece and place.previous and not place.in_brackets else None


def _is_adjustment(label: Label, place: _Place) -> bool:
    """Whether this is a modifier, such as the `Armor Class: -2` printed beside Dexterity."""
    sign = match_at(r"\.?[ \t]?:?[ \t]?([-+])\d", place.text, place.end)
    if not sign or label.holds.endswith("protection"):
        return False
    is_a_skill = label.holds.startswith("skills")
    if sign[1] == "+":
        return not (is_a_skill and _adds_points(place))

    # A negative AC or skill may be a real figure, so the entry before it decides.
    previous = place.previous.label.holds if place.previous else None
    after_an_adjustment = previous is LabelKind.ADJUSTMENT
    after_dexterity = previous == "dexterity" and place.follows_an_entry
    if is_a_skill:
        return after_an_adjustment or after_dexterity
    if label.holds != "ac":
        return False
    if after_an_adjustment:
        return place.follows_an_entry
    return after_dexterity and place.in_brackets


def _may_be_an_adjustment(label: Label, place: _Place) -> bool:
    """In `Dex 17, AC -3`, the AC is as likely to be what Dexterity adds."""
    follows_dexterity = place.previous is not None and place.previous.label.holds == "dexterity"
    is_negative = label.holds == "ac" and match_at(r":? ?-[1-6]\b", place.text, place.end)
    return bool(is_negative) and follows_dexterity and place.follows_an_entry


def _adds_points(place: _Place) -> bool:
    """Whether this is `OL +15` as a piece by itself, and not under a heading of adjustments."""
    before = place.text[max(place.start - 200, 0) : place.start]
    opens = re.search(r"(?:^|[;\n]) ?$", before)
    closes = match_at(r" \+\d+(?:[;\n]|$)", place.text, place.end)
    return bool(opens and closes) and not re.search(r"(?i)adj|bonus|modif|racial", before)


def _number_before(place: _Place, *, has_own: bool) -> str | None:
    """Return the number before a label, as in `14 Paralyzation`, unless it is another label's."""
    match = re.search(r"(?<![^\s:])(\d{1,4}(?: ?[+/] ?\d{1,2}|-1)?)[ \t]?$", place.lead)
    if not match:
        return None
    last, start = place.previous, place.start - len(match[0])
    between = place.text[max(last.end if last else 0, start - 60) : start].rstrip(" \t")
    is_first_after_last = last is not None and not re.sub(r"\d+,$", "", between).strip(" :.\t|")
    if last and is_first_after_last:
        if last.facts is None and last.label.holds not in _ORDINARY_WORDS:
            return None
    elif between.endswith(":"):  # Some label that Footpad does not know.
        return None
    if not place.lead[: match.start()].strip():
        return match[1]
    in_a_sentence = re.search(
        r"(?i)\b(?:always|has|have|with|and|only|-) $", place.lead[: match.start()]
    )
    return match[1] if in_a_sentence and not has_own else None
