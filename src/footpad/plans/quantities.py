"""Reading the times and the damage in a plan."""

import re
from fractions import Fraction
from typing import Any

from footpad.dice.notation import parse_dice
from footpad.errors import FootpadError, bad_value, error_context
from footpad.plans.members import Damage
from footpad.plans.throws import ROUNDS_IN, Duration

MAX_ROUNDS = 1000  # For one try, or one wait.
_MAX_DAMAGE = 1000
_UNIT = rf" ?(?:({'|'.join(ROUNDS_IN)})s?)?"


def _as_rounds(value: Any) -> int | None:
    """Return the rounds in a fixed time: "1.5 hours" gives 90, and "1d4" gives None."""
    match = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{1,3})?)" + _UNIT, str(value).strip().lower())
    if not match:
        return None
    number, unit = match.groups("round")
    rounds = Fraction(number) * ROUNDS_IN[unit]
    return int(rounds) if rounds.denominator == 1 else None


def read_rounds(key: str, value: Any, least: int, most: int) -> int:
    rounds = _as_rounds(value)
    if rounds is None or not least <= rounds <= most:
        advice = f'Give {least} to {most:,} rounds, or a time such as "3 turns" or "2 hours".'
        raise bad_value(key, value, advice)
    return rounds


def read_duration(value: Any) -> Duration:
    """Read a try's `takes`: 3, "2 turns", "1d4" or "1d6 turns"."""
    rounds = _as_rounds(value)
    if rounds is not None:
        duration = Duration.of_rounds(rounds)
    else:
        match = re.fullmatch("(?s)(.*?)" + _UNIT, str(value).strip().lower())
        assert match
        dice, unit = match.groups("round")
        with error_context("takes"):
            duration = Duration(parse_dice(dice), unit)
    if duration.fewest_rounds < 0 or duration.most_rounds > MAX_ROUNDS:
        raise bad_value("takes", value, f"A try takes from 0 to {MAX_ROUNDS:,} rounds.")
    return duration


def read_damage(key: str, value: Any) -> Damage | None:
    """Read 5, "2d6+1" or "death". No damage gives None."""
    text = str(value).strip().lower().removesuffix("hp")
    if text == "death":
        return "death"
    advice = f'Give a number, dice such as "2d6+1", or "death". The most is {_MAX_DAMAGE:,} hp.'
    try:
        dice = parse_dice(text)
    except FootpadError:
        raise bad_value(key, value, advice) from None
    most = dice.highest + dice.bonus
    if most > _MAX_DAMAGE:
        raise bad_value(key, value, advice)
    return dice if most > 0 else None
