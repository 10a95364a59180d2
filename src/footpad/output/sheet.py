"""A result in words, ready to be laid out. The terminal, Markdown and the page all show this."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from footpad.common.measures import percent

Tone = Literal["good", "bad", "plain", "grave"]


class Line(Struct, frozen=True):
    """A labelled statement, with the working behind it and any cases that it splits into."""

    label: str
    text: str
    detail: str = ""
    cases: tuple[str, ...] = ()


class Bar(Struct, frozen=True):
    label: str
    share: float
    text: str
    detail: str = ""
    tone: Tone = "plain"

    @classmethod
    def of(cls, label: str, chance: Fraction, detail: str = "", tone: Tone = "plain") -> "Bar":
        return cls(label, float(chance), percent(chance), detail, tone)


class Table(Struct, frozen=True):
    """The first `words` columns hold words, and the rest hold numbers."""

    headers: list[str]
    rows: list[list[str]]
    words: int = 1


class Section(Struct, frozen=True):
    title: str = ""
    lines: list[Line] = []
    bars: list[Bar] = []
    table: Table | None = None
    notes: list[str] = []


class Assumption(Struct, frozen=True):
    """One guess behind a ruling. `piece`, added to the creature in `role`, replaces it."""

    text: str
    role: str = ""
    piece: str = ""


class Sheet(Struct, frozen=True):
    """`readings` say who was ruled on. They and the `what_ifs` belong right under the headline.

    `closing` is its last line.
    """

    headline: str
    subtitle: str = ""
    sections: list[Section] = []
    assumptions: list[Assumption] = []
    warnings: tuple[str, ...] = ()
    tone: Tone = "plain"
    readings: tuple[str, ...] = ()
    what_ifs: tuple[str, ...] = ()
    closing: str = ""

    def all_sections(self) -> list[Section]:
        """Its own, with the what-ifs before them and the warnings and assumptions after."""
        above = [Section("What if", notes=list(self.what_ifs))] if self.what_ifs else []
        below = [
            Section("Note", notes=list(self.warnings)),
            Section("Assumed", notes=[each.text for each in self.assumptions]),
            Section(notes=[self.closing] if self.closing else []),
        ]
        return above + self.sections + [section for section in below if section.notes]
