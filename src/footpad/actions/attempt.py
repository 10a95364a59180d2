"""The base class of actions and look-ups, which also finds the assumptions that matter."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, ClassVar, Generic, Self

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions import json_report, report
from footpad.actions.request import Field, RequestT, fields_of, read_request
from footpad.actions.ruling import MIN_SHIFT, CheckedGuess, Explained, Reason, WhatIf, strongest
from footpad.creatures.changes import with_piece
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess, guesses_made
from footpad.errors import FootpadError
from footpad.messages import Message, SettingName, Text, caveat
from footpad.output.sheet import Assumption, Section, Sheet
from footpad.reading import SavedCreatures
from footpad.rules.ruleset import RuleSet
from footpad.rules.switches import without_each_switch
from footpad.text import uncapitalized


class Attempt(Explained, Generic[RequestT]):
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
        names = (field.name for field in self.fields if field.option.form == "creature")
        return {name: who for name in names if (who := getattr(self.request, name))}

    @cached_property
    def creatures(self) -> tuple[Creature, ...]:
        return tuple(self.roles.values())

    # Methods that a subclass defines or overrides.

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
        return report.look_up_sheet(self)

    def as_data(self) -> object:
        return json_report.look_up_json(self)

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
        if not guess.role:
            return CheckedGuess(Assumption(guess.text), True, [])
        role, who = guess.role, self.roles[guess.role]
        changed: dict[str, WhatIf | None] = {}
        for piece in (*guess.likely, *guess.possible):
            try:
                other = self.replace(**{role: with_piece(who, piece)})
                if other.answer() == answer:
                    continue
            # With this change, the ruling would need a number that is missing.
            except FootpadError:
                changed[piece] = None
                continue
            shift = abs((other.success() or 0) - (self.success() or Fraction()))
            shift += other.allowed != self.allowed
            words = guess.describe(piece)
            changed[piece] = WhatIf(
                role, piece, f"{who.name} {words}", other.allowed, other.success(), shift, words
            )
        likely = [each for piece in guess.likely if (each := changed.get(piece))]
        what_ifs = sorted((e for e in likely if e.shift >= MIN_SHIFT), key=lambda e: -e.shift)
        piece = next(iter(changed), "")
        assumption = guess.assumption(who, piece)
        suggestion = f"{who.name} {guess.describe(assumption.piece)}"
        return CheckedGuess(assumption, bool(changed), what_ifs, changed.get(piece), suggestion)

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
        if not self.allowed:
            return self._switch_notes()
        why = f" has no effect here, under {self.rules.name}."
        unused = [Message("unused", f.in_messages, why) for f in self.fields if self._is_unused(f)]
        return (
            self._switch_notes()
            + unused
            + [
                text if isinstance(text, Message) else Message("reminder", text)
                for text in self.reminders()
            ]
        )

    def _is_unused(self, field: Field) -> bool:
        if not field.option.warn_if_unused or getattr(self.request, field.name) == field.default:
            return False
        other = self.replace(**{field.name: field.default})
        return other.answer() == self.answer() and [*other.reminders()] == [*self.reminders()]
