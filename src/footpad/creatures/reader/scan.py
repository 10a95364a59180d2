"""Walk the tokens once, left to right, and note each fact and how far it can be trusted."""

from typing import Any

from footpad.books.gear import MOST_PLUS, with_plus
from footpad.creatures.reader import ranks, values
from footpad.creatures.reader.cursor import Cursor
from footpad.creatures.reader.facts import Fact, Scan
from footpad.creatures.reader.labels import SHORT_ABILITIES, Label, Then, Word, is_fence, vocabulary
from footpad.creatures.reader.values import Reader, Unclear, at

_BREAKS = frozenset(";,\n\t|([:.")
_SEPARATOR = r"\)? ?\.{0,40} ?(?:[:=]{1,2}|;(?= ?\d))?[\s|]{0,20}"
_GEAR = ("weapons", "armor", "shield", "helmet")
_ARMOR_OR_NOT = {"chain", "mail", "plate", "scale", "hide", "leather", "padded", "studded", "banded"}
_SENTENCE = 4  # After so many unknown words in a row, a label is just a word in a sentence.


def scan(text: str) -> Scan:
    """A line break, or a label such as `MV`, makes a text pasted, up to its next semicolon."""
    last_line = text.rfind("\n")
    found = _Scanner(text, 0 if last_line < 0 else len(text)).run()
    last_pasted = max(found.last_fence, last_line)
    if last_pasted < 0:
        return found
    tail = text.find(";", last_pasted + 1)
    return _Scanner(text, tail if tail > 0 else len(text)).run()


def scan_as_pasted(text: str) -> Scan:
    return _Scanner(text, len(text) + 1).run()


class _Scanner:
    def __init__(self, text: str, typed_from: int) -> None:
        self.text = text
        self.found = Scan(text, typed_from)
        self.cursor = Cursor(text)
        self.then = Then.PLAIN
        self.then_depth = 0
        self.fresh = True  # At the start of a piece, or just after something understood.
        self.unknown_words = 0
        self.last_label = ""
        self.in_short_abilities = False
        self.in_description = False
        self.list_start = 0

    def run(self) -> Scan:
        cursor = self.cursor
        while not cursor.done:
            self.start, self.depth = cursor.token.start, cursor.depth
            self.typed = self.start >= self.found.typed_from
            if cursor.token.text[0].isdigit():
                understood = self._number()
            elif cursor.token.text[0].isalpha():
                understood = self._word()
            else:
                self._mark()
                continue
            if not understood:
                self._pass_over()
        self._enter(Then.PLAIN, len(self.text))
        return self.found

    @property
    def _plain(self) -> bool:
        return self.then is Then.PLAIN and (self.typed or not self.in_description)

    def _enter(self, then: Then, position: int) -> None:
        if self.then is Then.LIST:
            source = self.text[self.list_start : position]
            typed = self.list_start >= self.found.typed_from
            self.found.facts.append(Fact("proficiencies", source, self.list_start, source, 0, typed))
        self.then, self.then_depth = then, self.cursor.depth

    def _mark(self) -> None:
        mark, start = self.cursor.token.text, self.start
        ends_skip = self.then in (Then.SKIP, Then.ARMS) and mark in ",\n|)"
        if mark == ";" or self.text.startswith("\n\n", start) or self.depth < self.then_depth:
            self._enter(Then.PLAIN, start)
        elif ends_skip and self.depth == self.then_depth and mark != ")":
            self._enter(Then.PLAIN, start)
        if mark in _BREAKS:
            self.fresh, self.unknown_words = True, 0
        if mark in ";\n":
            self.last_label = self.last_label if self.last_label == "bare" and mark == "\n" else ""
        if mark == "+" and self.fresh and self._plain and self._gear_after_plus():
            return
        self.cursor.advance()

    def _pass_over(self) -> None:
        token, unread = self.cursor.token, self.found.unread
        if self.then is Then.PLAIN:
            if self.unknown_words and unread:
                unread[-1] = (unread[-1][0], token.end)
            else:
                unread.append((token.start, token.end))
            self.unknown_words += 1
            if at(r"or \d", self.text, token.start) and not self.typed:
                self._enter(Then.PROSE, token.start)  # The gear of some other AC or THAC0.
        self.fresh = self.in_short_abilities = False
        self.cursor.advance()

    def _keep(self, facts: dict[str, Any], end: int, doubt: int = 0, example: str = "") -> bool:
        """Note the facts that the text up to `end` states, and move past it."""
        typed = self.typed
        if typed and self.found.pasted:  # At the end of a block, only a piece of its own counts.
            before = self.text[max(self.start - 2, 0) : self.start]
            typed = ";" in before and bool(at(r" ?(?:;|$)", self.text, end))
        source = self.text[self.start : end].strip()
        doubt += self.depth + (not self.fresh and self.then is Then.PLAIN)
        for field, value in facts.items():
            self.found.facts.append(Fact(field, value, self.start, source, doubt, typed, example))
        self.cursor.move_to(end)
        self.fresh, self.unknown_words = True, 0
        return True

    def _keep_unclear(self, field: str, cause: Unclear, example: str, position: int) -> bool:
        rest = at(r"[^;\n]{0,30}?(?=;|\n|, [a-z]|$)|[^;\n]{0,30}", self.text, position)
        self._keep({field: cause}, rest.end() if rest and self.typed else position, 0, example)
        if not self.typed:
            fact = self.found.facts.pop()
            source = self.text[self.start : rest.end() if rest else position]
            self.found.facts.append(Fact(field, cause, fact.start, source, fact.doubt, False, example))
            self._enter(Then.SKIP, position)
            self.fresh = False
        return True

    def _try(self, read: Reader, field: str, example: str, position: int, doubt: int = 0) -> bool:
        try:
            found = read(self.text, position)
        except Unclear as cause:
            return self._keep_unclear(field, cause, example, max(position, self.cursor.token.end))
        return bool(found) and self._keep(*found, doubt, example)  # type: ignore[misc]

    def _number(self) -> bool:
        if not self._plain or self.cursor.follows("as", "as a", "as an"):
            return False
        if self._try(ranks.classes, "classes", "F3/T3", self.start):
            return True
        opens = self.cursor.before in _BREAKS or not self.cursor.before
        if opens and self._try(values.tall, "height_ft", "height 6'", self.start, 1):
            return True
        if self.fresh and self._try(ranks.zero_level, "zero_level", "", self.start):
            return True
        return (opens or self.last_label == "backwards") and self._value_before_label()

    def _value_before_label(self) -> bool:
        match = at(r"(\d{1,4}(?: ?[+/] ?\d{1,2}|-1)?)[ \t]{0,9}(?=[a-z])", self.text, self.start)
        label, end = self.cursor.term_at(match.end()) if match else (None, 0)
        if not (match and isinstance(label, Label) and label.backwards and label.read):
            return False
        if self.text.startswith(":", end):
            return False
        try:
            found = label.read(match[1], 0)
        except Unclear as cause:
            return self._keep_unclear(label.field, cause, label.example, end)
        self.last_label = "backwards"
        return bool(found) and self._keep(found[0] if found else {}, end, 1)

    def _word(self) -> bool:
        term, end = self.cursor.term_at(self.start)
        if self._short_ability() or (self._plain and self._class(term)):
            return True
        if isinstance(term, Label):
            return self._label(term, end)
        if term:
            return self._known_word(term, end)
        if self.cursor.before in ("\n", "") and at(r"[a-z /]{3,30}:", self.text, self.start):
            self._enter(Then.PLAIN, self.start)  # A label that nobody knows ends a list or prose.
        return False

    def _short_ability(self) -> bool:
        key = SHORT_ABILITIES.get(self.cursor.token.text.lower())
        starts_run = key == "str" and self.fresh and not self.depth > self.then_depth + 1
        if not key or not (self.in_short_abilities or starts_run):
            return False
        if not self.in_short_abilities and not at(
            r"st?[ :]{0,2}\d[\d/()%]{0,6}[,;\s]{1,3}(?:in?|wi?|dx?|co?)[ :]{0,2}\d", self.text, self.start
        ):
            return False
        label = vocabulary()[key]
        assert isinstance(label, Label)
        if not at(r"[ :]{0,2}\d", self.text, self.cursor.token.end):
            return False
        self._label(label, self.cursor.token.end)
        self.in_short_abilities = key != "cha"
        return True

    def _class(self, term: Label | Word | None) -> bool:
        word = self.cursor.token.text
        key = word.lower()
        is_letter = key in ranks.CLASS_LETTERS
        if not (is_letter or key in ranks.CLASS_WORDS or key in ("magic", "level", "lvl")):
            return False
        if self.cursor.follows("as", "as a", "as an"):
            return False
        if is_letter and not self.typed:
            if key == "d" and self.found.last_fence >= 0 and not at(r"d\d+[;,/)]", self.text, self.start):
                self._enter(Then.ARMS, self.start)  # Older modules write damage as `D`.
                return self._keep({}, self.cursor.token.end)
            loose = not self.fresh and key not in ("f", "t", "mu")
            if word.islower() or loose or at(r"[aw] ", self.text, self.start):
                return False
        if self._try(ranks.classes, "classes", "F3/T3", self.start):
            return True
        found = self.fresh and not is_letter and not term and ranks.class_names(self.text, self.start)
        return bool(found) and self.cursor.ends_phrase(found[1]) and self._keep(*found, 1)  # type: ignore[index, misc]

    def _label(self, label: Label, end: int) -> bool:
        text = self.text
        colon = bool(at(r"\.? ?:", text, end))
        separator = at(_SEPARATOR, text, end)
        position = separator.end() if separator else end
        if not self._counts(label, colon, end):
            return False
        if is_fence(label) or label.then is Then.LIST:
            return self._fence(label, position)

        adjusted = self.last_label == "adjustment" or (self.last_label == "dexterity" and self.depth)
        signed = text[position : position + 1] in ("+", "-")
        is_adjustment = bool(at(r" (?:adj|bonus|mod|penalty)", text, end)) or (
            signed and not self.typed and label.field == "ac" and (adjusted or text[position] == "+")
        )
        if is_adjustment and not self.typed:
            return self._fence(Label("", "", then=Then.SKIP), end)
        # In a row of headings, the line below starts with the first one's value, not the last's.
        under_headings = self.last_label == "bare" and "\n" in text[end:position]

        then, self.then = self.then, (Then.SKIP if self.then is Then.ARMS else self.then)
        was_fresh = self.fresh
        count = len(self.found.facts)
        if label.read and not under_headings and self._reads(label, position):
            self._note_label(label.field)
            return True
        self.then = then
        if not (was_fresh or colon) or len(self.found.facts) > count:
            return False
        self._enter(Then.PLAIN, self.start)
        if label.field == "save" and not self.typed:  # `Save F3`: he saves as one, but is none.
            return self._fence(Label("", "", then=Then.SKIP), end)
        self._note_label("bare" if label.example and not colon else "")
        if label.example and not (signed and label.field.startswith("skills.") and not self.typed):
            return self._keep_no_value(label, end)
        return self._keep({}, end)

    def _reads(self, label: Label, position: int) -> bool:
        assert label.read
        try:
            found = label.read(self.text, position)
        except Unclear as cause:
            self._enter(Then.PLAIN, self.start)
            return self._keep_unclear(label.field, cause, label.example or "F3/T3", position)
        if not found:
            return False
        self.fresh |= self.then is not Then.PLAIN
        self._enter(Then.PLAIN, self.start)
        return self._keep(*found, 0, label.example)

    def _keep_no_value(self, label: Label, end: int) -> bool:
        self._keep({label.field: Unclear("it gives no value that can be read")}, end, 9, label.example)
        if self.typed and not self.found.pasted:
            fact = self.found.facts.pop()
            source = self.text[self.start :].partition(";")[0]
            self.found.facts.append(Fact(fact.field, fact.value, fact.start, source, 0, True, label.example))
        return True

    def _counts(self, label: Label, colon: bool, end: int) -> bool:
        """Whether a label is one here, rather than a word in a sentence or a note."""
        in_prose = self.then in (Then.PROSE, Then.LIST)
        if in_prose and self.depth > self.then_depth:
            return False
        if self.in_description and not self.typed:
            return colon and self.cursor.before == "\n"
        if colon:
            return True
        if label.field == "name" or (in_prose and not self.fresh):
            return False
        if is_fence(label):
            word = self.text[self.start : end]
            numbered = bool(at(r" ?\d", self.text, end))
            if len(word) < 3 and not word.isupper() and not (numbered and self.fresh):
                return False
            if self.then is Then.LIST or label.field == "other_edition":
                return numbered and self.fresh and self.then is not Then.LIST or word.isupper()
            return self.fresh or self.then is not Then.PLAIN or word.isupper()
        if in_prose and not label.example:
            return label.then is Then.LIST and self.cursor.before == "\n"
        return self.fresh or self.unknown_words < _SENTENCE or not self.found.facts

    def _fence(self, label: Label, position: int) -> bool:
        self._enter(label.then, self.start)
        self._note_label(label.field or self.last_label * (self.last_label == "adjustment"))
        if label.then is Then.LIST:
            self.list_start = position
        else:
            self.found.last_fence = self.start
        fields = {fact.field for fact in self.found.facts[-40:]}
        if label.field == "xp_value" and {"ac", "hd"} <= fields:
            self.in_description = True  # What follows a Manual entry tells of chiefs and young.
        self._keep({label.field: True} if label.field in ("opening", "other_edition") else {}, position)
        self.fresh = False
        return True

    def _note_label(self, field: str) -> None:
        if self.found.first_label is None:
            self.found.first_label = self.start
        self.last_label = field
        self.in_short_abilities = False

    def _gear_after_plus(self) -> bool:
        match = at(r"\+(\d) ", self.text, self.start)
        term, end = self.cursor.term_at(match.end()) if match else (None, 0)
        if not match or not term:
            return False
        if term.field.endswith("_of_protection"):
            return self._keep({term.field: int(match[1])}, end)
        is_gear = isinstance(term, Word) and term.field in _GEAR
        return is_gear and self._gear(term, end, int(match[1]))  # type: ignore[arg-type]

    def _known_word(self, word: Word, end: int) -> bool:
        cursor = self.cursor
        whole_item = self.fresh and bool(at(r" ?(?:[+,;\n]|$)", self.text, end))
        if self.then is Then.LIST and self.typed and whole_item and word.field in _GEAR[1:]:
            self._enter(Then.PLAIN, self.start)
        if self.then is Then.ARMS and word.field == "weapons" and not self.in_description:
            return self._gear(word, end)
        if not self._plain or cursor.follows("no", "not", "without", "without a", "non", "vs"):
            return False
        if word.field == "filler":
            fresh = self.fresh or word.value is None and not self.found.pasted
            if self.unknown_words:
                self.found.unread[-1] = (self.found.unread[-1][0], end)
            unknown = self.unknown_words
            self._keep({}, end)
            self.fresh, self.unknown_words = fresh or self.text[self.start : end] in ("and", "with"), unknown
            return True
        if not cursor.ends_phrase(end):
            is_type = word.field == "size" and at(r" (?:monster|beast|animal)\b", self.text, end)
            if not (is_type or (word.field == "kind" and not self.found.pasted)):
                return False
        if word.field in _GEAR:
            return self._gear(word, end)
        if word.field in ("kind", "situation") and self.found.pasted or word.field == "unknown":
            self.found.unread.append((self.start, end))
            self._keep({}, end)
            self.fresh = word.field == "unknown"
            return True
        if word.field == "kind" and not self.depth:
            return self._keep({word.field: word.value}, end)
        if word.field == "size" and not self.typed and not at(r" (?:monster|beast|animal|humanoid)", self.text, end):
            return False
        if not self.fresh and not self.typed or word.field == "kind":
            return False
        return self._keep(*self._answered(word, end), int(not self.typed))

    def _answered(self, word: Word, end: int) -> tuple[dict[str, Any], int]:
        """`helmet`, but also `Helmet: no`."""
        answer = at(r" ?[:=]? ?(?:(yes|true)|no|none|nil|false)(?= ?(?:[;,.\n]|$))", self.text, end)
        if answer and word.value is True:
            return {word.field: bool(answer[1])}, answer.end()
        return {word.field: word.value}, end

    def _gear(self, word: Word, end: int, plus: int = 0) -> bool:
        spelling = self.text[self.start : end].lower()
        if not self.typed and (
            (spelling in _ARMOR_OR_NOT and not self.fresh) or (word.value is False and self.depth)
        ):
            return False
        if spelling.endswith("chain") and self.last_label == "weapons" and word.value == "chain mail":
            word = Word("weapons", "chain")
        if not plus:
            try:
                plus, end = values.plus(self.text, end)
            except Unclear as cause:
                example = f"{spelling} +{MOST_PLUS // 10}"
                return self._keep_unclear(word.field, cause, example, end)
            plus = plus if self.typed else max(plus, 0)  # On a sheet, `brigandine -4` is its effect.
        facts, end = self._answered(word, end)
        if word.field in ("weapons", "armor"):
            facts = {word.field: with_plus(word.value, plus * (word.value != "none"))}
        elif word.field == "shield":
            facts["shield_plus"] = plus or None
        self.last_label = ""
        return self._keep(facts, end)
