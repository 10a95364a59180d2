"""A new worn item is one line in `Stated`. This file adds that line to a copy of Footpad."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import footpad

DECLARATION = (
    "    gauntlets_of_dexterity: "
    'Annotated[Flag, _item("gauntlets of dexterity", "gloves of dexterity")] = None\n'
)
WITH_THEM = [
    "T5; gauntlets of dexterity",
    "thief 5; gauntlets of dexterity",
    "a fifth level thief wearing Gloves of Dexterity",
    "Class: Thief\nLevel: 5\nEquipment: gauntlets of dexterity",
]
PROGRAM = """
import json, sys
import footpad
from footpad.web.page.cards import WORN_ITEMS

creatures = [footpad.creature(text) for text in sys.argv[1:]]
print(json.dumps({"lines": [[str(who), *who.warnings] for who in creatures], "ticks": WORN_ITEMS}))
"""


def test_one_declaration_teaches_every_reader_a_worn_item(tmp_path):
    copy = shutil.copytree(Path(footpad.__file__).parent, tmp_path / "footpad")
    stated = copy / "creatures/stated.py"
    next_field = "    weapons: Annotated["
    source = stated.read_text("utf-8").replace(next_field, DECLARATION + next_field)
    stated.write_text(source, "utf-8")

    texts = [*WITH_THEM, "thief 5 without gloves of dexterity"]
    output = subprocess.check_output([sys.executable, "-c", PROGRAM, *texts], cwd=tmp_path)
    found = json.loads(output)

    *worn, lacking = found["lines"]
    assert worn == [["T5; gauntlets of dexterity"]] * len(WITH_THEM)
    assert lacking == ["T5; no gauntlets of dexterity"]
    assert "gauntlets_of_dexterity" in found["ticks"]
