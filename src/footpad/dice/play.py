"""Follow one path through a tree of steps."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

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
        return self.rolled in self.step.passing() if isinstance(self.step, Check) else None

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
    dice, words = step.dice, re.split(r"\s*[\s+,]\s*", text.strip())
    if all(re.fullmatch(r"[0-9]{1,4}", word) for word in words):
        faces = [int(word) for word in words]
        if dice.sides == 100 and dice.count == 1 and len(faces) == 2:
            tens, ones = faces[0] * 10 if len(words[0]) == 1 else faces[0], faces[1]
            if tens in range(0, 100, 10) and ones < 10:
                return tens + ones or 100
        elif len(faces) == dice.count:
            zero = {10: "0", 100: "00"}.get(dice.sides)
            faces = [dice.sides if word == zero else int(word) for word in words]
            if all(1 <= face <= dice.sides for face in faces):
                return sum(faces)
        elif len(faces) == 1 and dice.count <= faces[0] <= dice.highest:
            return faces[0]
    each = f", or each of the {dice.count} dice" if dice.count > 1 else ""
    raise _bad_roll(step, text, f"Give that total{each}, before modifiers.")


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
