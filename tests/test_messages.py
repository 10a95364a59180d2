"""An error is data, and each front end words it in its own terms."""

import pytest
from helpers import error, posted, ruled, write

import footpad

REMEDY = "Give a whole number from -100 to 100."


def raised(call, *args, **keywords):
    with pytest.raises(footpad.FootpadError) as caught:
        call(*args, **keywords)
    return caught.value


@pytest.mark.parametrize(
    ("keywords", "field", "value", "remedy"),
    [
        ({"to_hit": 10**6}, "to_hit", 10**6, REMEDY),
        ({"weapon": "clb"}, "weapon", "clb", 'Did you mean "club"?'),
        ({"victim": "orge"}, "victim", "orge", 'Did you mean "ogre"?'),
        ({"settings": {"shock.tie": "pases"}}, "shock.tie", "pases", 'Did you mean "passes"?'),
        ({"rules": "backstab"}, None, None, "To compare with one, add backstab=."),
    ],
)
def test_an_error_has_a_field_a_value_and_a_remedy(keywords, field, value, remedy):
    found = raised(footpad.mug, **{"thief": "T9", "victim": "ogre"} | keywords)
    assert (found.field, found.value) == (field, value)
    assert found.remedy.startswith(remedy)
    assert str(found).endswith(found.remedy)


def test_each_front_end_names_an_option_in_its_own_terms():
    said = f' cannot be "500". {REMEDY}'
    blow = {"thief": "T9", "victim": "ogre", "to_hit": 500}
    write("job.toml", 'who = "T9"\n[[stage]]\naction = "mug"\nvictim = "ogre"\nto_hit = 500')
    assert str(raised(footpad.mug, **blow)) == f"to_hit={said}"
    assert error("mug", "T9", "ogre", "--to-hit", 500) == f"Error: --to-hit{said}\n"
    assert error("plan", "job.toml") == f"Error: job.toml: stage 1: to_hit{said}\n"
    assert posted("api/mug", **blow) == {"error": f"to_hit{said}"}
    assert ruled("mug", "T9", "ogre", to_hit="500") == {"error": f'"Add to the attack"{said}'}


def test_an_error_keeps_its_data_when_it_is_given_a_place():
    found = raised(footpad.plan, [{"action": "mug", "who": "T9", "victim": "orc", "to_hit": 500}])
    assert (found.field, found.value, found.remedy) == ("to_hit", 500, REMEDY)


@pytest.mark.parametrize(
    ("line", "limits"),
    [
        (["mug", "T9", "ogre", "--rounds"], " from 0 to 10,000"),
        (["mug", "T9", "ogre", "--seed"], ""),
        (["tune", "noah", "--show"], " from 1 to 1,000"),
    ],
)
def test_a_word_for_a_number_gets_footpads_own_message(line, limits):
    said = f'Error: {line[-1]} cannot be "2 turns". Give a whole number{limits}.\n'
    assert error(*line, "2 turns") == said


def test_a_name_that_looks_like_a_flag_is_left_alone_on_the_page():
    sheet = ruled("mug", "T9", '"Al --sneak": F1')["sheet"]
    assert sheet["headline"] == "95% to knock out Al --sneak."


def test_a_copied_ruling_keeps_a_warning_and_drops_its_remedy():
    reply = ruled("tightrope", "T5")
    question = "Will it bear the walker and all gear?"
    assert reply["sheet"]["warnings"] == [f'{question} To check, give "Weight" and "Rope holds".']
    assert f"  {question}\n" in reply["text"]
