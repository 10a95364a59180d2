"""Whatever the cache has seen before, it gives the odds of a mugging that is worked out alone."""

from itertools import product

import pytest
from helpers import EXAMPLE_RULES
from hypothesis import given, settings
from hypothesis import strategies as st

import footpad
from footpad.actions.mugging import Mugging, MugRequest
from footpad.books.gear import find_weapon
from footpad.rules.loading import SHIPPED, load_rules
from footpad.rules.settings import types
from footpad.workshop import odds_cache
from footpad.workshop.odds_cache import cached_odds
from footpad.workshop.tuning import round_values

THIEVES = [
    *("T1", "T2", "T5; club", "T9; Str 18", "halfling T9", "F5", "F9/T5; THAC0 3; mace +2"),
    *("T5; MS 70", "T5; MS 20", "T5; Dex 18; chain mail", "elf T5; dagger; warhammer"),
]
VICTIMS = [
    *("F3; hp 9", "F3; hp 9; Con 7", "F4; hp 9", "F3; hp 2", "F3; hp 9; save 4", "F3; Dex 18"),
    *("F7; hp 9; helmet; plate mail", "F3; hp 9; ring of protection +2", "dwarf F3; hp 9"),
    *("ogre", "goblin", "zombie", "hill giant", "sleeping guard", "0-level; hp 3", "HD 3; AC 4"),
]
RULES = [load_rules(each) for each in (*SHIPPED, *EXAMPLE_RULES)]
SCENES = [{}, {"sneak": True}, {"helpless": True}, {"in_reach": True, "sneak": True}]


def creatures(texts):
    return st.lists(st.sampled_from([*map(footpad.creature, texts)]), min_size=1, max_size=3)


@st.composite
def searches(draw):
    keys = draw(st.lists(st.sampled_from(list(types())), max_size=3, unique=True))
    varied = [draw(st.permutations(round_values(key)))[:2] for key in keys]
    matchups = product(
        draw(creatures(THIEVES)),
        draw(creatures(VICTIMS)),
        [None, find_weapon("club +1")],
        draw(st.lists(st.sampled_from(RULES), min_size=1, max_size=2)),
    )
    trials = [dict(zip(keys, values, strict=True)) for values in product(*varied)]
    return keys, draw(st.permutations(list(product(matchups, trials))))[:60]


@settings(max_examples=150)
@given(st.sampled_from(SCENES), searches())
def test_a_shared_result_equals_one_worked_out_alone(scene, search):
    keys, trials = search
    odds_of = cached_odds(scene, keys)
    for (thief, victim, weapon, rules), values in trials:
        alone = Mugging(MugRequest(thief, victim, weapon, **scene), rules.changed(values))
        shared = odds_of((thief, victim, weapon, rules), values)
        assert shared.chances == alone.odds()
        assert (shared.weapon, shared.reasons) == (alone.weapon, alone.reasons)


@pytest.mark.parametrize("limit", [odds_cache.MAX_CACHED, 7])
@pytest.mark.parametrize("scene", [{}, {"sneak": True}], ids=str)
def test_so_does_each_row_of_a_comparison_even_as_the_cache_is_emptied(monkeypatch, scene, limit):
    monkeypatch.setattr(odds_cache, "MAX_CACHED", limit)
    for row in footpad.compare(thieves=THIEVES, victims=VICTIMS, rules=SHIPPED, **scene):
        assert row.odds() == row.blow.odds(), row


def test_a_victim_who_lacks_a_number_that_another_needed_still_gets_his_own_answer():
    odds_of, thief, rules = cached_odds({}, ()), footpad.creature("T5"), load_rules("noah")
    odds_of((thief, footpad.creature("F3"), None, rules), {})
    known = footpad.creature("hp 9; shock 50")
    assert (
        odds_of((thief, known, None, rules), {}).chances
        == footpad.mug(thief, known, rules=rules).odds()
    )
