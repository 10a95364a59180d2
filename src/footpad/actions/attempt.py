"""Anything that is asked of a creature. What it rests on is found by ruling again."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, ClassVar, Generic, Self

from msgspec import Struct, structs

from footpad.actions import json_report, report
from footpad.actions.request import Field, RequestT, fields_of, read_request
from footpad.actions.ruling import MIN_SHIFT, CheckedGuess, Explained, Reason, WhatIf, strongest
from footpad.caching import cached
from footpad.creatures.changes import with_piece
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess, guesses_made
from footpad.errors import FootpadError
from footpad.messages import Message, SettingName, Text
from footpad.output.sheet import Assumption, Section, Sheet
from footpad.reading import Saved
from footpad.rules.ruleset import RuleSet


class Attempt(Explained, Generic[RequestT]):
    """A subclass declares its `name` and its `request_type`.

    Its docstring is the command's help.
    """

    name: ClassVar[str]
    label: ClassVar[str] = ""  # On the page, if its name will not do.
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
    def of(cls, given: Mapping[str, Any], rules: RuleSet, saved: Saved) -> Self:
        """Read the user's arguments. Whatever is wrong with them raises now, not later."""
        attempt = cls(read_request(cls.request_type, given, saved), rules)
        attempt.answer()
        return attempt

    def but(self, **changes: Any) -> Self:
        """The same attempt, with some of the request changed."""
        return type(self)(structs.replace(self.request, **changes), self.rules)

    @cached
    def roles(self) -> dict[str, Creature]:
        """Everyone in it, by field. The first is the one who acts."""
        names = (field.name for field in self.fields if field.option.form == "creature")
        return {name: who for name in names if (who := getattr(self.request, name))}

    @cached
    def creatures(self) -> tuple[Creature, ...]:
        return tuple(self.roles.values())

    # What a subclass may say for itself.

    def refusals(self) -> Iterable[Reason]:
        return ()

    def answer(self) -> Hashable:
        """A value that is equal for two attempts only if their results are the same."""
        raise NotImplementedError

    def own_guesses(self) -> list[Guess]:
        """Guesses that no creature's figure carries."""
        return []

    def reminders(self) -> Iterable[Text]:
        """What the DM should know of an attempt that is allowed."""
        return ()

    def reads(self, setting: str) -> bool:
        return setting in self.settings_read

    def headline(self) -> str:
        raise NotImplementedError

    def sections(self) -> list[Section]:
        """Sections to add to its sheet."""
        return []

    def charts(self) -> list[Section]:
        """A look-up's result in each armor, for the page."""
        return []

    def details(self) -> Struct | None:
        """Keys to add to its JSON."""
        return None

    def as_sheet(self) -> Sheet:
        return report.look_up_sheet(self)

    def as_data(self) -> object:
        return json_report.look_up_json(self)

    # What is found by ruling again.

    @cached
    def checked_guesses(self) -> list[CheckedGuess]:
        # New copies have had no figure worked out yet, so they will show which the ruling asks for.
        roles = {
            role: Creature(who.stated, condition=who.condition, moved=who.moved)
            for role, who in self.roles.items()
        }
        again = self.but(**roles)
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
                other = self.but(**{role: with_piece(who, piece)})
                if other.answer() == answer:
                    continue
            except FootpadError:  # It would be allowed, but for a number that is missing.
                changed[piece] = None
                continue
            shift = abs((other.success() or 0) - (self.success() or Fraction()))
            shift += other.allowed != self.allowed
            words = guess.likely.get(piece, f"changed to {piece}")
            changed[piece] = WhatIf(
                role, piece, f"{who.name} {words}", other.allowed, other.success(), shift
            )
        likely = [each for piece in guess.likely if (each := changed.get(piece))]
        what_ifs = sorted((e for e in likely if e.shift >= MIN_SHIFT), key=lambda e: -e.shift)
        piece = next(iter(changed), "")
        return CheckedGuess(
            guess.assumption(who, piece), bool(changed), what_ifs, changed.get(piece)
        )

    @cached
    def what_ifs(self) -> tuple[WhatIf, ...]:
        return strongest(self.checked_guesses)

    @cached
    def notes(self) -> tuple[Message, ...]:
        unread = [note for who in self.creatures for note in who.named_notes]
        return (*unread, *self.unused_settings().values(), *self.own_notes())

    def unused_settings(self) -> dict[str, Message]:
        """A warning for each setting that the user gave and that does nothing here, by its key."""
        keys = [key for key in self.rules.just_set if not self.reads(key)]
        why = f" has no effect on a {self.name}."
        return {key: Message("unused", SettingName(key), why) for key in keys}

    def own_notes(self) -> list[Message]:
        if not self.allowed:
            return []
        why = f" has no effect here, under {self.rules.name}."
        unused = [Message("unused", f.in_messages, why) for f in self.fields if self._is_unused(f)]
        return unused + [Message("reminder", text) for text in self.reminders()]

    def _is_unused(self, field: Field) -> bool:
        if not field.option.warn_if_unused or getattr(self.request, field.name) == field.default:
            return False
        other = self.but(**{field.name: field.default})
        return other.answer() == self.answer() and [*other.reminders()] == [*self.reminders()]
