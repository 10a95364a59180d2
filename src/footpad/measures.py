"""Lengths and numbers as people write them. Lengths are exact fractions of a foot."""

import re
from decimal import Decimal
from fractions import Fraction

from footpad.errors import Name, bad_value
from footpad.text import ascii_marks

Length = str | int | float | Fraction
_FOOT = Fraction(1)
FEET_IN = {"ft": _FOOT, "feet": _FOOT, "in": _FOOT / 12, "inches": _FOOT / 12}
FEET_IN |= {"cm": 1 / Fraction("30.48"), "m": 1 / Fraction("0.3048")}

_NUMBER = r"(?:(?:\d{1,3} +)?\d/[1-9]\d?|\d{1,9}(?:\.\d{1,20})?|\.\d{1,20})(?![\d/])"
_FEET = r"(?:'(?!')|(?:feet|foot|ft)(?![a-z])\.?)"
_INCHES = r"""(?:"|''|(?:inch(?:es)?|in)\b\.?)"""
LENGTH = re.compile(
    rf"(?P<number>{_NUMBER}) ?(?:(?P<feet>{_FEET})"
    rf"(?:(?:,? ?|-)(?P<extra>{_NUMBER})(?: ?{_INCHES}|'|(?= ?(?:$|[;,)\n\t]|tall))))?"
    rf"|(?P<inches>{_INCHES})|(?P<metric>c?m\b))?",
    re.IGNORECASE | re.ASCII,
)


def _number(text: str) -> Fraction:
    return sum(map(Fraction, text.split()), Fraction())


def length_of(match: re.Match[str], bare: Fraction = Fraction(1)) -> Fraction:
    """The feet in a match of `LENGTH`. A number with no unit counts `bare` feet each."""
    number = _number(match["number"])
    if match["feet"]:
        return number + _number(match["extra"] or "0") / 12
    unit = "in" if match["inches"] else match["metric"]
    return number * (FEET_IN[unit.lower()] if unit else bare)


def feet(name: Name, value: Length, most: int, *, bare_inches: bool = False) -> Fraction:
    """Read `12`, `12'`, `12 ft` or `5'6"`, from zero to `most` feet."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", ascii_marks(str(value)).strip())
    match = LENGTH.fullmatch(text)
    if isinstance(value, Fraction) or match:
        bare = Fraction(1, 12) if bare_inches else Fraction(1)
        length = length_of(match, bare) if match else Fraction(value) * bare
        if 0 <= length <= most:
            return length
    example = '1, 6" or 0.5' if bare_inches else "12, 12 ft or 5'6\""
    raise bad_value(name, value, f"Give a length from 0 to {most:,} ft, such as {example}.")


def feet_and_inches(length: Fraction | float) -> str:
    whole, inches = divmod(round(abs(Fraction(length)) * 12, 2), 12)
    sign = "-" if length < 0 else ""
    if not inches:
        return f"{sign}{whole}'"
    return f"{sign}{whole}'{float(inches):g}\"" if whole else f'{sign}{float(inches):g}"'


def amount_of(value: int | Fraction, unit: str) -> str:
    if unit == "feet":
        return feet_and_inches(value) if value >= 0 else "less than nothing"
    return f"{value} {unit.removesuffix('s') if value == 1 else unit}"


def exactly(chance: Fraction) -> str:
    """Return a fraction as text, even if it has more digits than `str` allows."""
    above, below = (f"{Decimal(part):f}" for part in chance.as_integer_ratio())
    return above if below == "1" else f"{above}/{below}"


def to_the_inch(feet: Fraction | float) -> str:
    return feet_and_inches(Fraction(round(feet * 12), 12))


def percent(chance: Fraction, places: int = 1) -> str:
    """Format a chance, never rounding a possible event to 0% or an uncertain one to 100%."""
    scale = 10**places
    shown = (200 * scale * chance.numerator + chance.denominator) // (2 * chance.denominator)
    if shown == 0 and chance > 0:
        return f"<{1 / scale:g}%"
    if shown == 100 * scale and chance < 1:
        return f">{100 - 1 / scale:g}%"
    return f"{shown / scale:g}%"
