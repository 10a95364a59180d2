"""A result in words, ready to be laid out. The terminal, Markdown and the page all show this."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from footpad.measures import percent
from footpad.messages import Message, Text, hint

Tone = Literal["good", "bad", "plain", "grave"]
# A `chart` is a further set of bars, which the page folds away and a copied ruling leaves out.
SectionKind = Literal[
    "facts", "rolls", "odds", "stages", "chart", "why", "what_ifs", "notes", "assumptions"
]


class Line(Struct, frozen=True):
    """A labelled statement, with the working behind it and any cases that it splits into."""

    label: str
    text: str
    detail: str = ""
    cases: tuple[str, ...] = ()


class Bar(Struct, frozen=True):
    """One bar of a chart. `piece` is the change to a creature that would give this figure."""

    label: str
    share: float
    text: str
    detail: str = ""
    tone: Tone = "plain"
    piece: str = ""

    @classmethod
    def of(
        cls, label: str, chance: Fraction, detail: str = "", tone: Tone = "plain", piece: str = ""
    ) -> "Bar":
        return cls(label, float(chance), percent(chance), detail, tone, piece)


class TextTable(Struct, frozen=True):
    """The first `words` columns hold words, and the rest hold numbers."""

    headers: list[str]
    rows: list[list[str]]
    words: int = 1


class Section(Struct, frozen=True):
    title: str = ""
    lines: list[Line] = []
    bars: list[Bar] = []
    table: TextTable | None = None
    notes: Sequence[Text] = ()
    kind: SectionKind = "facts"

    @property
    def is_empty(self) -> bool:
        return not (self.lines or self.bars or self.table or self.notes)


class Assumption(Struct, frozen=True):
    """An assumption behind a ruling. Adding `piece` to the creature in `role` overrides it.

    The `claim`, such as "no helmet", is about the creature named `whose`, or else about the scene.
    """

    claim: Text
    role: str = ""
    piece: str = ""
    whose: str = ""

    @property
    def text(self) -> Text:
        return Message("assumption", f"{self.whose}: ", self.claim) if self.whose else self.claim

    @property
    def message(self) -> Message:
        change = f' (or add "; {self.piece}")' if self.piece else ""
        return Message("assumption", self.text, hint(change))


class Sheet(Struct, frozen=True):
    """A result as text, ready to be laid out.

    `readings` show how the creatures were read, and come right under the headline. `closing` comes
    last. A sheet that `is_brief` is laid out with no blank lines.
    """

    headline: str
    subtitle: str = ""
    sections: list[Section] = []
    assumptions: list[Assumption] = []
    warnings: Sequence[Message] = ()
    tone: Tone = "plain"
    readings: Sequence[Message] = ()
    what_ifs: tuple[str, ...] = ()
    closing: str = ""
    is_brief: bool = False

    def all_sections(self) -> list[Section]:
        """Return the sections, followed by the what-ifs, the notes and the assumptions."""
        assumed = [each.message for each in self.assumptions]
        below = [
            Section("What if", notes=self.what_ifs, kind="what_ifs"),
            Section("" if self.is_brief else "Note", notes=self.warnings, kind="notes"),
            Section("Assumed", notes=assumed, kind="assumptions"),
            Section(notes=[self.closing] if self.closing else []),
        ]
        return [section for section in self.sections + below if not section.is_empty]
