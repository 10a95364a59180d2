from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from footpad import FootpadError
from footpad.dice.notation import parse_dice, ways
from footpad.measures import feet, feet_and_inches, percent


@pytest.mark.parametrize(("count", "sides"), [(0, 1), (1, 1), (1, 20), (2, 6), (3, 10), (5, 4)])
def test_ways_match_a_count_of_every_throw(count, sides):
    totals = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    assert dict(enumerate(ways(count, sides), count)) == totals


@pytest.mark.parametrize(
    ("text", "plain"),
    [("D6", "1d6"), ("2 d 4 + 1", "2d4+1"), ("d%", "1d100"), ("3", "3"), ("20d100",) * 2],
)
def test_notation(text, plain):
    assert str(parse_dice(text)) == plain


@pytest.mark.parametrize("text", ["21d6", "1d101", "0d6", "1d0", "1d6+1001", "six", "", "9" * 5000])
def test_bad_notation(text):
    with pytest.raises(FootpadError):
        parse_dice(text)


@pytest.mark.parametrize(
    ("text", "length"),
    [
        *((text, 12) for text in (12, 12.0, "12", "12'", "12 ft", "12 feet", '144"', "12’")),
        *((text, 5.5) for text in ("5'6\"", "5' 6", "5 ft 6 in", "5.5", "5½", "5’6”")),
        ("1,000", 1000),
    ],
)
def test_lengths(text, length):
    assert feet("It", text, 1000) == length


@pytest.mark.parametrize("text", ["-5", -1, "nan", float("inf"), "1e9", "1001", "far", "1/0", True])
def test_bad_lengths(text):
    with pytest.raises(FootpadError, match="from 0 to 1,000"):
        feet("It", text, 1000)


def test_lengths_are_shown_in_feet_and_inches():
    shown = [feet_and_inches(Fraction(n)) for n in ("3.25", "-0.5", "12", "0", "5.125")]
    assert shown == ["3'3\"", '-6"', "12'", "0'", "5'1.5\""]


def test_the_possible_is_never_0_and_the_uncertain_never_100():
    tiny = Fraction(1, 10**9)
    chances = (Fraction(0), tiny, Fraction(377, 1000), 1 - tiny, Fraction(1))
    assert [percent(chance) for chance in chances] == ["0%", "<0.1%", "37.7%", ">99.9%", "100%"]
