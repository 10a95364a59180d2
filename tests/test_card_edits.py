"""A field of a card on the page edits its one line."""

import pytest
from helpers import posted, run

BLOCK = "Sentry: AC 4 (chain mail, shield); MV 9;\nF1; hp 7; THAC0 20"


@pytest.fixture(autouse=True)
def cast(cast_file):
    run("cast", "add", "Wren", "halfling T6; leather; CW 90")
    run("cast", "add", "Jory", "T5; CW 85")
    run("cast", "add", "orc", "F9")


@pytest.mark.parametrize(
    ("text", "key", "value", "line"),
    [
        ("guard; chain mail", "helmet", "1", "guard; chain mail; helmet"),
        ("guard; helmet; hp 4", "helmet", "", "guard; no helmet; hp 4"),
        ("F2; hp 4; club", "hp", "9/14", "F2; hp 9; club"),
        ("F2; hp 4; club", "hp", "", "F2; club"),
        ("dwarf C5 with 4 hp", "hp", "", "dwarf; C5"),
        ("T5; club", "", "sap", "T5; club; sap"),
        ("T5; club", "level", "4", "T4; club"),
        ("T5; THAC0 18", "level", "9", "T9"),
        ("T5", "level", "0", "0-level"),
        ("dwarf C5; Con 14", "level", "6", "dwarf; C6; Con 14"),
        ("T5", "classes", "fighter/thief", "F5/T5"),
        ("F3/T4", "level", "5/6", "F5/T6"),
        ("F3/T4", "classes", "0-level", "0-level"),
        ("guard", "level", "3", "guard; F3"),
        ("ogre", "hd", "6+2", "ogre; HD 6+2"),
        ("T5; CW 85", "armor", "leather", "T5; CW 85; leather"),
        ("T5; CW 85; leather", "armor", "full plate", "T5; full plate; CW -10"),
        ("T5; full plate; CW -10", "armor", "leather", "T5; leather; CW 85"),
        ("T5; Dex 10; MS 40", "dexterity", "18", "T5; Dex 18; MS 65"),
        ("T5; MS 40", "dexterity", "18", "T5; MS 40; Dex 18"),
        ("T5", "skills.move_silently", "40", "T5; MS 40"),
        (BLOCK, "hp", "5", "Sentry: AC 4 (chain mail, shield); MV 9; F1; hp 5; THAC0 20"),
        ("sleeping F2", "level", "3", "F3; helpless"),
        ("Wren", "armor", "chain mail", "Wren; chain mail"),
        ("Wren; chain mail", "armor", "leather", "Wren; leather"),
        ("Jory", "armor", "leather", '"Jory": T5; leather; CW 85'),
    ],
)
def test_edit(text, key, value, line):
    assert posted("page/edit", text=text, key=key, value=value)["text"] == line


@pytest.mark.parametrize(
    ("key", "value"), [("hp", "lots"), ("hp", "0"), ("height_ft", "1.75"), ("level", "x")]
)
def test_what_cannot_be_read_changes_nothing(key, value):
    assert list(posted("page/edit", text="F2", key=key, value=value)) == ["error"]


def test_a_number_that_moves_is_pointed_out():
    assert posted("page/edit", text="T5; THAC0 18", key="level", value="9")["notes"] == [
        'With these changes, "THAC0 18" on the sheet of T5 gives way to the book\'s number.'
    ]
