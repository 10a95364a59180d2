"""A card on the page is a sheet and its final choices."""

import random
from fractions import Fraction

import pytest
from helpers import posted, ruled, run

import footpad
from footpad.measures import percent

GUARD = "Guard: AC 5; MV 12; F1; hp 6"


@pytest.fixture(autouse=True)
def cast(cast_file):
    run("cast", "add", "Wren", "halfling T6; leather; CW 90; hp 20")
    run("cast", "add", "Tom", "F3; hp 14; AC 5")


def card(text, **choices):
    return posted("page/creature", card={"text": text, "choices": choices})


@pytest.mark.parametrize(
    ("text", "choices", "line"),
    [
        ("guard; chain mail", {"helmet": "helmet"}, "guard; chain mail; helmet"),
        ("F2; hp 4; club", {"hp": "9/14"}, "F2; hp 9; club"),
        ("T5; THAC0 18", {"level": "9"}, "T9"),
        ("T5", {"level": "0"}, "0-level"),
        ("T5", {"classes": "fighter/thief"}, "F5/T5"),
        ("F3/T7", {"classes": "thief"}, "T7"),
        ("F3/T4", {"level": "5/6"}, "F5/T6"),
        ("guard", {"level": "3"}, "guard; F3"),
        ("ogre", {"hd": "6+2"}, "ogre; HD 6+2"),
        ("T5; CW 85; leather", {"armor": "full plate"}, "T5; full plate; CW -10"),
        ("T5; Dex 10; MS 40", {"dexterity": "18"}, "T5; Dex 18; MS 65"),
        ("T5; MS 40", {"dexterity": "18"}, "T5; Dex 18; MS 40"),
        ("T5", {"kit": "burglar", "points": "OL +15"}, "T5; kit burglar; OL +15"),
        ("sleeping F2", {"level": "3"}, "F3; helpless"),
        (GUARD, {"armor": "chain mail"}, "F1; hp 6; chain mail"),
        ("Wren", {}, "halfling; T6; hp 20; leather; CW 90"),
    ],
)
def test_the_line_on_a_card(text, choices, line):
    assert card(text, **choices)["line"] == line


@pytest.mark.parametrize("choice", [{"hp": "lots"}, {"hp": "0"}, {"level": "x"}])
def test_a_choice_that_cannot_be_read_gives_no_odds_but_keeps_the_fields(choice):
    reply = card("F2", **choice)
    assert reply["fault"]
    assert reply["controls"]
    assert "error" in ruled("mug", "T5", ("F2", choice))


SHEETS = ["Wren", "Tom", GUARD, "Lia: T6; CW 90; MS 70", "T5", "F3/T7; Dex 17; hide", "ogre"]
CHOICES = {
    "armor": ["leather", "chain mail", "no armor", "full plate"],
    "helmet": ["helmet", "no helmet"],
    "level": ["2", "9"],
    "hp": ["3", "30"],
    "dexterity": ["7", "18"],
    "race": ["elf", "dwarf"],
}


@pytest.mark.parametrize("seed", range(30))
def test_every_figure_is_what_tapping_it_gives_and_what_the_library_gives_for_the_line(seed):
    rng = random.Random(seed)
    action, options, count = rng.choice(
        [("mug", {"sneak": True}, 2), ("backstab", {}, 2), ("check", {"skill": "CW"}, 1)]
    )
    cards = []
    for text in rng.choices(SHEETS, k=count):
        keys = rng.sample(
            sorted(CHOICES.keys() - {"race", "level"} if text == "ogre" else CHOICES), 2
        )
        cards.append((text, {key: rng.choice(CHOICES[key]) for key in keys[: rng.randrange(3)]}))

    def chance(place=0, **more):
        changed = [(text, c | more if i == place else c) for i, (text, c) in enumerate(cards)]
        return ruled(action, *changed, **options)["chance"]

    reply = ruled(action, *cards, **options)
    lines = [card(text, **choices)["line"] or text for text, choices in cards]
    expected = getattr(footpad, action)(*lines, **options).success()
    assert (reply["chance"] and Fraction(reply["chance"])) == expected
    for offer in reply["what_ifs"]:
        after = chance(offer["card"], **{offer["key"]: offer["piece"]})
        assert offer["text"].endswith(percent(Fraction(after)) if after else "not allowed")
    for bar in (bar for chart in reply["charts"] for bar in rng.sample(chart["bars"], 3)):
        assert bar["text"] == percent(Fraction(chance(armor=bar["piece"])))


def test_a_plans_armor_bars_give_their_figures_in_any_order():
    def bars(tables):
        found = posted("page/plan/each-armor", data=tables)
        return {each["bar"]["label"].removesuffix(" (worn)"): each for each in found}

    stages = [{"action": "check", "skill": skill} for skill in ("CW", "MS")]
    for who in ("Lia: T6; CW 90; MS 70", "Wren", "T5; CW 80"):
        first = bars({"who": who, "stage": stages})
        tapped = first["chain mail"]
        headline = posted("page/plan", data=tapped["data"])["sheet"]["headline"]
        assert headline == f"{tapped['bar']['text']} to succeed."
        again = bars(tapped["data"])
        assert [e["bar"]["text"] for e in again.values()] == [
            e["bar"]["text"] for e in first.values()
        ]
