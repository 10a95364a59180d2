"""Follow one path through a tree of steps."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from footpad.dice.notation import Dice
from footpad.dice.steps import Amount, Check, End, Facts, Modifiers, Number, Step
from footpad.errors import FootpadError
from footpad.messages import Message
from footpad.text import in_words, quoted

Ask = Callable[[Check | Amount], int | None]
Die = Callable[[int], int]  # Rolls one die with this many sides.


class Roll(Struct, frozen=True):
    """One step as it was rolled. `given` is true for a player's own die."""

    step: Check | Amount
    rolled: int
    given: bool

    @property
    def name(self) -> str:
        return self.step.name

    @property
    def dice(self) -> str:
        return self.step.dice.thrown

    @property
    def modifiers(self) -> Modifiers:
        return self.step.modifiers

    @property
    def target(self) -> int | None:
        return self.step.target if isinstance(self.step, Check) else None

    @property
    def passed(self) -> bool | None:
        return self.rolled in self.step.passing_rolls() if isinstance(self.step, Check) else None

    @property
    def total(self) -> Number | None:
        return self.step.total(self.rolled) if isinstance(self.step, Amount) else None


class Play(Struct, frozen=True):
    """The rolls of one path. If the dice ran out, `waiting` is the step that needs the next."""

    rolls: tuple[Roll, ...]
    outcome: str | None
    facts: Facts
    unused: tuple[int, ...] = ()
    waiting: Check | Amount | None = None

    @property
    def notes(self) -> list[Message]:
        ties = [
            roll.step.on_a_tie
            for roll in self.rolls
            if isinstance(roll.step, Check) and roll.step.on_a_tie and roll.rolled == roll.target
        ]
        unused = ", ".join(map(str, self.unused))
        spare = [Message("unused", f"Rolls not needed, and not used: {unused}.")] if unused else []
        return [*dict.fromkeys(ties), *spare]


def parse_rolls(text: str) -> list[int]:
    """Read `12,2,52`."""
    words = text.replace(",", " ").replace(";", " ").split()
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) < 10):
            advice = "Give whole numbers, as in 12,2,52."
            raise FootpadError(f"{quoted(word)} is not a roll.", remedy=advice, value=word)
    return [100 if word == "00" else int(word) for word in words]


def _bad_roll(step: Check | Amount, value: object, remedy: str) -> FootpadError:
    dice = step.dice
    roll = "roll" if step.name == "roll" else f"{in_words(step.name)} roll"
    problem = (
        f"The {roll} cannot be {quoted(value)}: {dice.thrown} gives {dice.count} to {dice.highest}"
    )
    hundred = " (00 is 100)" if dice.highest == 100 else ""
    return FootpadError(f"{problem}{hundred}.", remedy=remedy, field="rolls", value=value)


def check_roll(step: Check | Amount, rolled: object) -> int:
    if type(rolled) is not int or not step.dice.count <= rolled <= step.dice.highest:
        raise _bad_roll(step, rolled, "Give the dice's total before modifiers.")
    return rolled


def read_roll(step: Check | Amount, text: str) -> int:
    """Read a total or separate dice: `15`, `4 5 6` or `4+5+6`, and for a d100 `60 0`."""
    dice = step.dice
    total = _total_of(dice, re.split(r"\s*[\s+,]\s*", text.strip()))
    if total is None:
        each = f", or each of the {dice.count} dice" if dice.count > 1 else ""
        raise _bad_roll(step, text, f"Give that total{each}, before modifiers.")
    return total


def _total_of(dice: Dice, words: list[str]) -> int | None:
    if not all(re.fullmatch(r"[0-9]{1,4}", word) for word in words):
        return None
    if (dice.count, dice.sides) == (1, 100) and len(words) == 2:
        return _percentile(*words)
    if len(words) == dice.count:
        return _sum_of_faces(dice.sides, words)
    if len(words) == 1 and dice.count <= int(words[0]) <= dice.highest:
        return int(words[0])
    return None


def _percentile(tens_die: str, ones_die: str) -> int | None:
    """Read two ten-sided dice: "6" or "60" with "3" gives 63, and two zeros give 100."""
    tens, ones = int(tens_die), int(ones_die)
    if len(tens_die) == 1:
        tens *= 10
    if tens not in range(0, 100, 10) or ones >= 10:
        return None
    return tens + ones or 100


def _sum_of_faces(sides: int, words: list[str]) -> int | None:
    highest_face = {10: "0", 100: "00"}.get(sides)  # As it is printed on the die.
    faces = [sides if word == highest_face else int(word) for word in words]
    return sum(faces) if all(1 <= face <= sides for face in faces) else None


def play(first: Step, given: Sequence[int], die: Die | None, ask: Ask | None = None) -> Play:
    """Follow the steps, using the `given` rolls, then `ask`, then `die`. Stop if none is left."""
    rolls: list[Roll] = []
    facts: dict[str, Number | str] = {}
    outcome = None
    used = 0
    step: Step | None = first
    while step is not None:
        if isinstance(step, End):
            outcome = outcome or step.outcome
            facts.update(step.facts)
            step = step.after
            continue
        if not step.dice.count:
            roll = Roll(step, 0, False)
        elif used < len(given):
            roll = Roll(step, check_roll(step, given[used]), True)
            used += 1
        elif ask and (answer := ask(step)) is not None:
            roll = Roll(step, check_roll(step, answer), True)
        elif die:
            roll = Roll(step, step.dice.roll(die), False)
        else:
            return Play(tuple(rolls), outcome, facts, waiting=step)
        rolls.append(roll)
        step = step.follow(roll.rolled)
    return Play(tuple(rolls), outcome, facts, tuple(given[used:]))
