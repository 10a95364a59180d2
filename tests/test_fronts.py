"""The same facts give the same creature, whether typed as a line, pasted as a block or in a row."""

import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

import footpad
from footpad.books.classes import GROUPS
from footpad.books.table import keyed
from footpad.campaign.importing import Import

pick = st.sampled_from
WEAPONS = ["club", "sap", "dagger", "long sword +1", "footman's mace", "warhammer +2"]
ARMORS = [name for name in keyed("armor") if name != "none"]


def as_line(name, cells):
    pieces = (TYPED.get(label, f"{label} {{}}").format(value) for label, value in cells.items())
    return footpad.creature(f"{name}: {'; '.join(pieces)}")


def as_block(name, cells):
    return footpad.creature("\n".join([name, *map("{0[0]}: {0[1]}".format, cells.items())]))


def as_row(name, cells):
    text = io.StringIO()
    csv.writer(text).writerows([["Name", *cells], [name, *cells.values()]])
    found = Import()
    found.read(text.getvalue().encode(), "cast.csv")
    ((_, who),) = found.creatures.values()
    return who


# How a DM types a fact, where that is not its label and its value.
TYPED = dict.fromkeys(("Race", "Sex", "Class", "Armor", "Weapons"), "{}") | {
    "Helmet": "helmet: {}",
    "Shield": "shield: {}",
}
score = st.integers(3, 19)
yes_or_no = pick(["yes", "no"])
rank = st.one_of(
    st.fixed_dictionaries(
        {"Class": pick([*GROUPS, "Burglar", "Thug"]), "Level": st.integers(1, 20)}
    ),
    st.fixed_dictionaries(
        {"Class": pick(["Fighter/Thief", "F/T"]), "Level": pick(["3/4", "10/9"])}
    ),
    st.fixed_dictionaries({"Class": pick(["T5", "F3/T4", "mage 2"])}),
    st.fixed_dictionaries({"HD": pick(["1", "4+1", "1-1", "1/2"])}),
)
facts = st.fixed_dictionaries(
    {},
    optional={
        "Race": pick([*keyed("race-heights"), "drow", "deep gnome", "Duergar"]),
        "Sex": pick(["male", "female"]),
        "HP": st.integers(1, 99) | pick(["12/22", "7 of 35"]),
        "AC": st.integers(-10, 10),
        "THAC0": st.integers(1, 20),
        "Petrification": st.integers(1, 20),
        "System Shock": pick(["80", "99%"]),
        "Size": pick(["S", "M", "Large"]),
        "Height": pick(["5'6\"", "4 ft", "170 cm"]),
        "Str": score | pick(["18/76", "18/00", "18(51)"]),
        "Dex": score,
        "Con": score,
        "Armor": st.builds("{}{}".format, pick(ARMORS), pick(["", " +1"])) | st.just("Robes"),
        "Shield": yes_or_no | st.just("+1"),
        "Helmet": yes_or_no,
        "Weapons": st.lists(pick(WEAPONS), min_size=1, max_size=3).map(", ".join),
        "Move Silently": pick(["45", "45%", "95", "-5"]),
        "Proficiencies": pick(["tumbling", "jumping, rope use", "none"]),
    },
)


@settings(max_examples=400)
@given(pick(["Bo", "Al", "Stinky Pete", "Zoë", "Skeleton", "Dwarf smith", "Guard 2"]), rank, facts)
def test_a_line_a_block_and_a_row_give_one_creature(name, rank, facts):
    cells = rank | facts
    line, block, row = (front(name, cells) for front in (as_line, as_block, as_row))
    assert line.stated == block.stated == row.stated
    assert line.stated.name == name
    assert len(line.stated.as_dict()) > len(facts)
    assert line.warnings == block.warnings == row.warnings == ()
