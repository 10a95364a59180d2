"""What a DM types. The cases are in `phrases.txt`."""

import re
from pathlib import Path

import pytest
from helpers import answer, error, posted, write
from hypothesis import given
from hypothesis import strategies as st

import footpad
from footpad.creatures.lines import stat_line
from footpad.creatures.stated import facts_of

LINES = Path(__file__).with_name("phrases.txt").read_text("utf-8").splitlines()
CASES = [line.split(" => ") for line in LINES if line and not line.startswith("#")]


@pytest.mark.parametrize(("text", "means"), [case for case in CASES if case[1][0] not in "!?"])
def test_reads(text, means):
    line, _, warning = means.partition(" // ")
    who = footpad.creature(text)
    assert stat_line(who.stated, named=False) == line
    assert warning in " ".join(who.warnings)
    assert warning or not any("Left out" in each for each in who.warnings)


@pytest.mark.parametrize(("text", "means"), [case for case in CASES if case[1][0] == "!"])
def test_refuses(text, means):
    with pytest.raises(footpad.FootpadError, match=re.escape(means[2:])):
        footpad.creature(text)


ASKED = [case for case in CASES if case[1][0] == "?"]


@pytest.mark.parametrize(("text", "means"), ASKED)
def test_asks_and_each_line_that_it_offers_works(text, means):
    with pytest.raises(footpad.FootpadError, match="could change the ruling") as asked:
        footpad.creature(text)
    assert " | ".join(asked.value.choices) == means[2:]
    for line in asked.value.choices:
        assert line in str(asked.value)
        assert footpad.creature(line).stated.as_dict()


def test_a_stored_line_is_not_refused_and_what_was_left_out_is_named():
    line = "innkeeper, retired 9th level fighter"
    write("cast.toml", f'[creatures]\nTom = "{line}"')
    write("plan.toml", f'who = "T5"\n[[stage]]\naction = "mug"\nvictim = "{line}"')
    for command in (["mug", "T5", "Tom"], ["plan", "plan.toml"]):
        assert "retired 9th level fighter" in str(answer(*command, "--odds")["warnings"])


def test_a_change_to_a_saved_creature_is_asked_about_too():
    write("cast.toml", '[creatures]\nTom = "F2"')
    assert "`Tom; helm`" in error("show", "tom; helm of brilliance")
    assert (
        posted("page/creature", card={"text": "tom; helm of brilliance"})["lines"][0] == "Tom; helm"
    )


HEADS = ["F3", "Bo: dwarf T5", "ogre", "sleeping guard", "wererat", "troll", "elf F2/M3"]
KNOWN = ["hp 9", "Dex 17", "chain mail", "great helm", "club +1", "tumbling", "MS 40", "female"]
UNKNOWN = [
    *("stoneskin", "6+6", "in human form", "D17", "helm of brilliance", "wants plate mail"),
    *("serves a 5th level mage", "hates elves", "down to 3 hp", 'says "ni"', "feather fall"),
]


@given(
    st.sampled_from(HEADS),
    st.lists(st.sampled_from(KNOWN), unique=True, max_size=4),
    st.lists(st.sampled_from(UNKNOWN), unique=True, min_size=1, max_size=3),
    st.randoms(use_true_random=False),
)
def test_every_offered_line_works_and_keeps_what_was_understood(head, known, unknown, random):
    understood = footpad.creature("; ".join([head, *known]))
    pieces = known + unknown
    random.shuffle(pieces)
    try:
        footpad.creature("; ".join([head, *pieces]))
    except footpad.FootpadError as error:
        offered = error.choices
    else:
        assert unknown == ["D17"]  # With no other class, it can only be a druid.
        return
    assert offered
    for line in offered:
        who = footpad.creature(line)
        facts = facts_of(who.stated)
        assert who.helpless == understood.helpless
        assert footpad.mug("T5", who).as_dict()
        for key, value in facts_of(understood.stated).items():
            assert facts[key] == value or value.items() < facts[key].items()


def test_a_count_after_a_name_is_not_reported_as_left_out():
    who = footpad.creature("Guards (4): F1; hp 5")
    assert (str(who), who.warnings) == ('"Guards": F1; hp 5', ())


@pytest.mark.parametrize("name", ["Bob", "James", "Guard"])
def test_a_number_after_one_creatures_name_is_reported_since_it_may_be_a_level(name):
    assert footpad.creature(f"{name} (7): guard").warnings == ('Left out "7".',)
