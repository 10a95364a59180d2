"""The base class of actions and look-ups, which also finds the assumptions that matter."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, ClassVar, Generic, Self

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions import json_report, report
from footpad.actions.explanation import (
    MIN_SHIFT,
    CheckedGuess,
    Reason,
    WhatIf,
    assumption_texts,
    strongest,
)
from footpad.actions.request import Field, RequestT, fields_of, read_request
from footpad.actions.ruling import Rolling
from footpad.creatures.changes import Recalculate, changed
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess, guesses_made
from footpad.errors import FootpadError
from footpad.messages import Message, SettingName, Text, caveat
from footpad.output.result import Merged, Result
from footpad.output.sheet import Assumption, Section, Sheet
from footpad.reading import SavedCreatures
from footpad.rules.ruleset import RuleSet
from footpad.rules.switches import without_each_switch
from footpad.text import uncapitalized


class Attempt(Result, Generic[RequestT]):
    """A question about a creature, such as a blow or a list of skills.

    A subclass declares its `name` and its `request_type`. Its docstring is the command's help.
    """

    name: ClassVar[str]
    label: ClassVar[str] = ""  # Its title on the page, if that differs from its name.
    request_type: type[RequestT]
    fields: ClassVar[tuple[Field, ...]]
    settings_read: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if request_type := vars(cls).get("request_type"):
            cls.fields = fields_of(request_type)

    def __init__(self, request: RequestT, rules: RuleSet) -> None:
        self.request, self.rules = request, rules
        found = list(self.refusals())
        allow = getattr(request, "allow", ())
        self.waived = tuple([each for each in found if each.code in allow and each.can_be_waived])
        self.reasons = tuple([each for each in found if each not in self.waived])

    @classmethod
    def of(cls, given: Mapping[str, Any], rules: RuleSet, saved: SavedCreatures | None) -> Self:
        """Build an attempt from the user's arguments, and raise now if any of them is bad."""
        attempt = cls(read_request(cls.request_type, given, saved), rules)
        attempt.answer()
        return attempt

    def replace(self, **changes: Any) -> Self:
        """Return the same attempt with some fields of the request replaced."""
        return type(self)(structs.replace(self.request, **changes), self.rules)

    @cached_property
    def roles(self) -> dict[str, Creature]:
        """The creatures in the request, by field name. The first is the actor."""
        names = [field.name for field in self.fields if field.option.form == "creature"]
        creatures = {name: getattr(self.request, name) for name in names}
        return {name: who for name, who in creatures.items() if who}

    @cached_property
    def creatures(self) -> tuple[Creature, ...]:
        return tuple(self.roles.values())

    @property
    def allowed(self) -> bool:
        return not self.reasons

    @property
    def assumptions(self) -> tuple[str, ...]:
        return assumption_texts(self.checked_guesses)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, self.notes))

    # Methods that a subclass defines or overrides.

    @property
    def title(self) -> str:
        raise NotImplementedError

    def success(self) -> Fraction | None:
        """Return the chance of success, or None if it is refused or needs no dice."""
        return None

    def rule(self, rolling: Rolling) -> Result:
        """Return the ruling. An answer that needs no dice is its own ruling."""
        return self

    def refusals(self) -> Iterable[Reason]:
        return ()

    def answer(self) -> Hashable:
        """Return a value that is equal for two attempts only if their results are the same."""
        raise NotImplementedError

    def own_guesses(self) -> list[Guess]:
        """Return the assumptions that it makes beyond those in the creatures' own figures."""
        return []

    def reminders(self) -> Iterable[Text]:
        """Return what the DM should be reminded of when the attempt is allowed."""
        return ()

    def reads(self, setting: str) -> bool:
        return setting in self.settings_read

    def headline(self) -> str:
        raise NotImplementedError

    def sections(self) -> list[Section]:
        """Return extra sections for its sheet."""
        return []

    def charts(self) -> list[Section]:
        """Return charts of its result in each armor, which the page shows."""
        return []

    def details(self) -> Struct | None:
        """Return a struct of extra keys for its JSON."""
        return None

    def as_sheet(self) -> Sheet:
        if not self.allowed:
            return report.refusal_sheet(self)
        return report.explained_sheet(self, f"{self.headline()}.", self.sections())

    def as_data(self) -> object:
        return Merged(json_report.explained_json(self), self.details())

    # Assumptions and what-ifs, which are found by repeating the ruling with one thing changed.

    @cached_property
    def checked_guesses(self) -> list[CheckedGuess]:
        # A fresh creature has no cached figures, so its cache will show which ones the ruling
        # reads.
        roles = {
            role: Creature(who.stated, condition=who.condition, moved=who.moved)
            for role, who in self.roles.items()
        }
        again = self.replace(**roles)
        answer = again.answer()
        made = [guess for role, who in roles.items() for guess in guesses_made(role, who)]
        return [self._checked(guess, answer) for guess in (*again.own_guesses(), *made)]

    def _checked(self, guess: Guess, answer: Hashable) -> CheckedGuess:
        """Try each alternative to a guess, and keep those that change the `answer`."""
        if not guess.role:
            return CheckedGuess(Assumption(guess.text), True, [])
        who = self.roles[guess.role]
        effects: dict[str, WhatIf | None] = {}
        for piece in (*guess.likely, *guess.possible):
            try:
                other = self.replace(**{guess.role: changed(who, piece, Recalculate.IF_SAVED)})
                if other.answer() != answer:
                    effects[piece] = self._what_if(guess, piece, other)
            except FootpadError:
                effects[piece] = None  # With this change, a number would be missing.

        likely = filter(None, map(effects.get, guess.likely))
        what_ifs = [what_if for what_if in likely if what_if.shift >= MIN_SHIFT]
        what_ifs.sort(key=lambda what_if: -what_if.shift)
        suggested = next(iter(effects), "")
        assumption = guess.assumption(who, suggested)
        suggestion = f"{who.name} {guess.describe(assumption.piece)}"
        return CheckedGuess(assumption, bool(effects), what_ifs, effects.get(suggested), suggestion)

    def _what_if(self, guess: Guess, piece: str, other: Self) -> WhatIf:
        shift = abs((other.success() or Fraction()) - (self.success() or Fraction()))
        if other.allowed != self.allowed:
            shift += 1
        change = guess.describe(piece)
        words = f"{self.roles[guess.role].name} {change}"
        return WhatIf(guess.role, piece, words, other.allowed, other.success(), shift, change)

    @cached_property
    def what_ifs(self) -> tuple[WhatIf, ...]:
        return strongest(self.checked_guesses)

    @cached_property
    def notes(self) -> tuple[Message, ...]:
        unread = [note for who in self.creatures for note in who.named_notes]
        return (*unread, *self.unused_settings().values(), *self.own_notes())

    def unused_settings(self) -> dict[str, Message]:
        """Return a warning, by key, for each setting that the user gave and that has no effect."""
        keys = [key for key in self.rules.just_set if not self.reads(key)]
        why = f" has no effect on a {self.name}."
        return {key: Message("unused", SettingName(key), why) for key in keys}

    def _switch_notes(self) -> list[Message]:
        """Name each of the campaign's switches that changes this answer."""
        return [
            caveat(f"By this campaign's switch, {uncapitalized(words)}.")
            for words, rules in without_each_switch(self.rules).items()
            if type(self)(self.request, rules).answer() != self.answer()
        ]

    def own_notes(self) -> list[Message]:
        notes = self._switch_notes()
        if not self.allowed:
            return notes
        why = f" has no effect here, under {self.rules.name}."
        for field in filter(self._is_unused, self.fields):
            notes.append(Message("unused", field.in_messages, why))
        for text in self.reminders():
            notes.append(text if isinstance(text, Message) else Message("reminder", text))
        return notes

    def _is_unused(self, field: Field) -> bool:
        if not field.option.warn_if_unused or getattr(self.request, field.name) == field.default:
            return False
        other = self.replace(**{field.name: field.default})
        return other.answer() == self.answer() and [*other.reminders()] == [*self.reminders()]
