"""What a ruling rests on. No rule lists it: each guess is weighed by ruling again without it."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from footpad.actions.request import fields_of
from footpad.common.errors import FootpadError
from footpad.common.messages import Message
from footpad.creatures.changes import with_piece
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess, guesses_made
from footpad.output.sheet import Assumption

if TYPE_CHECKING:
    from footpad.actions.action import Attempt

MIN_SHIFT = Fraction(5, 100)
MAX_WHAT_IFS = 3


class WhatIf(Struct, frozen=True):
    """The answer if `piece` were added to the creature in the field `who`.

    `chance` is of the action's goal, or None if it would be refused. `shift` is how far that is
    from the ruling's own; to change whether it is allowed outweighs any other shift.
    """

    who: str
    piece: str
    words: str
    allowed: bool
    chance: Fraction | None
    shift: Fraction


class CheckedGuess(Struct, frozen=True):
    """An assumption `matters` if any alternative to it changes anything."""

    assumption: Assumption
    matters: bool
    what_ifs: list[WhatIf]


def check_guesses(attempt: "Attempt[Any]") -> list[CheckedGuess]:
    # New copies have had no figure worked out yet, so they will show which the ruling asks for.
    roles = {
        role: Creature(who.stated, helpless=who.helpless, moved=who.moved)
        for role, who in attempt.roles.items()
    }
    again = attempt.but(**roles)
    answer = again.answer()
    made = [guess for role, who in roles.items() for guess in guesses_made(role, who)]
    return [_checked(attempt, answer, guess) for guess in (*again.own_guesses(), *made)]


def _checked(attempt: "Attempt[Any]", answer: object, guess: Guess) -> CheckedGuess:
    if not guess.role:
        return CheckedGuess(Assumption(guess.text), True, [])
    who = attempt.roles[guess.role]
    changed, what_ifs = [], []
    for piece in (*guess.likely, *guess.possible):
        try:
            other = attempt.but(**{guess.role: with_piece(who, piece)})
            if other.answer() == answer:
                continue
        except FootpadError:  # It would be allowed, but for a number that is missing.
            changed.append(piece)
            continue
        changed.append(piece)
        shift = abs((other.success() or 0) - (attempt.success() or Fraction()))
        shift += other.allowed != attempt.allowed
        if piece in guess.likely and shift >= MIN_SHIFT:
            words = f"{who.name} {guess.likely[piece]}"
            what_ifs.append(WhatIf(guess.role, piece, words, other.allowed, other.success(), shift))
    what_ifs.sort(key=lambda each: -each.shift)
    return CheckedGuess(guess.assumption(who, *changed[:1]), bool(changed), what_ifs)


def strongest(weighed: list[CheckedGuess]) -> tuple[WhatIf, ...]:
    """The strongest alternative to each guess comes before the second to any."""
    ranked = [(rank, each) for guess in weighed for rank, each in enumerate(guess.what_ifs)]
    ranked.sort(key=lambda pair: (pair[0], -pair[1].shift))
    distinct = {(each.who, each.piece): each for _, each in ranked}
    return tuple(distinct.values())[:MAX_WHAT_IFS]


def unused_options(attempt: "Attempt[Any]") -> list[Message]:
    """A warning for each option without which all would be the same."""
    warnings = []
    for field in fields_of(attempt.request_type):
        if field.option.warn_if_unused and getattr(attempt.request, field.name) != field.default:
            other = attempt.but(**{field.name: field.default})
            is_same = other.answer() == attempt.answer()
            if is_same and [*other.reminders()] == [*attempt.reminders()]:
                why = f" has no effect here, under {attempt.rules.name}."
                warnings.append(Message("unused", field.in_messages, why))
    return warnings
