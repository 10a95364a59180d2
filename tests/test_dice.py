from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from footpad import FootpadError
from footpad.dice.notation import D20, parse_dice, ways
from footpad.dice.play import parse_rolls, play, read_roll
from footpad.dice.steps import Amount, Check, End
from footpad.measures import feet, feet_and_inches, percent


@pytest.mark.parametrize(("count", "sides"), [(0, 1), (1, 1), (1, 20), (2, 6), (3, 10), (5, 4)])
def test_ways_match_a_count_of_every_throw(count, sides):
    totals = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    assert dict(enumerate(ways(count, sides), count)) == totals


@pytest.mark.parametrize(
    ("text", "plain"),
    [("D6", "1d6"), ("2 d 4 + 1", "2d4+1"), ("d%", "1d100"), ("3", "3"), ("20d100+1000",) * 2],
)
def test_notation(text, plain):
    assert str(parse_dice(text)) == plain


@pytest.mark.parametrize(
    "text", ["21d6", "1d101", "0d6", "1d0", "1d6+1001", "six", "٢d6", "", "9" * 5000]
)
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


def check(needs, target, **naturals):
    return Check("roll", D20, needs, target, "", (), End("passed"), End("failed"), **naturals)


@pytest.mark.parametrize(
    ("needs", "target", "naturals", "passing"),
    [
        ("at least", -3, {}, range(1, 21)),
        ("at least", -3, {"worst_fails": True}, range(2, 21)),
        ("at least", 25, {}, ()),
        ("at least", 25, {"best_passes": True}, [20]),
        ("at most", 25, {}, range(1, 21)),
        ("at most", 25, {"worst_fails": True}, range(1, 20)),
        ("at most", -3, {}, ()),
        ("at most", -3, {"best_passes": True}, [1]),
        ("at most", 5, {"best_passes": True}, range(1, 6)),
        ("below", 5, {}, range(1, 5)),
    ],
)
def test_the_rolls_that_pass(needs, target, naturals, passing):
    step = check(needs, target, **naturals)
    assert list(step.passing_rolls()) == list(passing)
    assert step.ways() == (len(passing), 20 - len(passing))


def test_rolls_are_read_as_players_write_them():
    assert parse_rolls("12, 00;7 100") == [12, 100, 7, 100]


@pytest.mark.parametrize("text", ["x", "٢", "1.5", "1" * 10])
def test_what_is_no_roll(text):
    with pytest.raises(FootpadError, match="not a roll"):
        parse_rolls(text)


@pytest.mark.parametrize("rolled", [0, 21, True, "3"])
def test_a_roll_must_be_on_the_die(rolled):
    with pytest.raises(FootpadError, match=r"gives 1 to 20\. Give"):
        play(check("at most", 5), [rolled], None)


def test_a_play_asks_then_rolls_then_waits():
    step = check("at most", 5)
    (asked,) = play(step, [], None, lambda it: it.base).rolls
    (rolled,) = play(step, [], lambda sides: sides, lambda it: None).rolls
    assert [(each.rolled, each.given) for each in (asked, rolled)] == [(5, True), (20, False)]
    waiting = play(step, [], None)
    assert (waiting.rolls, waiting.outcome, waiting.facts, waiting.waiting) == ((), None, {}, step)


def a_roll_of(dice):
    return Amount("damage", parse_dice(dice), (), "hp", lambda *_: None)


@pytest.mark.parametrize(
    ("dice", "text", "rolled"),
    [
        *(("3d6", text, 15) for text in ("15", "4 5 6", "4+5+6", " 4, 5, 6")),
        *(("1d100", text, 60) for text in ("60", "60 0", "6 0")),
        *(("1d100", text, 100) for text in ("100", "00", "00 0", "0 0")),
        ("1d100", "00 7", 7),
        ("1d100", "10 5", 15),
        ("1d10", "0", 10),
        ("3d10", "0 5 3", 18),
    ],
)
def test_a_roll_is_typed_whole_or_die_by_die(dice, text, rolled):
    assert read_roll(a_roll_of(dice), text) == rolled


@pytest.mark.parametrize(
    ("dice", "text"),
    [
        *(("3d6", text) for text in ("2", "19", "4 5", "4 5 7", "4 five 6", "-4", "")),
        *(("1d100", text) for text in ("0", "101", "65 0", "60 10", "100 0", "6 0 0")),
        ("1d20", "0"),
    ],
)
def test_what_those_dice_cannot_show_is_refused(dice, text):
    with pytest.raises(FootpadError) as caught:
        read_roll(a_roll_of(dice), text)
    assert caught.value.value == text
