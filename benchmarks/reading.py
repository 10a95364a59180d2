"""Reading and importing grow linearly: ten times the input takes about ten times as long."""

import contextlib
import random
import string
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import fastest, holds

import footpad
from footpad.campaign.cast import Cast
from footpad.campaign.importing import Import

SIZE = 64 * 1024
noise = random.Random(1)
TEXTS = {
    "a block said over": "AC 5 (chain mail); MV 9; F3; hp 14; THAC0 18; Dmg 1d8\n",
    "random junk": "".join(noise.choices(string.printable, k=SIZE)),
    "open brackets": "(AC [",
    "labels with no values": "hp AC THAC0 Str ",
    "digits": "1",
    "slashed classes": "F1/",
    "dashes and spaces": "AC - \t| ",
    "line breaks": "a\n",
    "unknown words": "helmut zork ",
    "nouns and descriptions": "the drunk zork guard ",
    "a list of remarks": "hates orcs, ",
    "pieces": "chain mail; hp 9; not wearing a helmet; ",
    "feet with no inches": "5' ",
    "values that cannot be used": "Con 40 ",
    "levels with no class": "level 3; thief, ",
    "armor classes": "AC 5\nAC: 4 (AC 3)\n",
    "a sheet said over": "Class: Thief  Level: 3\nSTR DEX\n12 16\nNotes: shy\n",
}


def forget():
    """Empty the caches of pieces and cells, which a new process would not have."""
    for name, module in list(sys.modules.items()):
        for each in vars(module).values() if name.startswith("footpad.reading") else ():
            if hasattr(each, "cache_clear") and each.cache_parameters()["maxsize"]:
                each.cache_clear()


def read(text):
    forget()
    with contextlib.suppress(footpad.FootpadError):
        footpad.creature(text)


def import_file(name, data):
    forget()
    with tempfile.TemporaryDirectory() as folder:
        found = Import()
        found.read(data.encode(), name)
        assert found.save(Cast(Path(folder, "cast.toml")), replace=False, dry_run=False)
        assert not found.problems


def growth(what, small, large, turns):
    times = fastest({"small": small, "large": large}, turns)
    return holds(f"{what} ({times['large']:.2f} s)", times["large"] / times["small"], most=13)


results = []
for name, unit in TEXTS.items():
    text = ("F1; " + unit * SIZE)[:SIZE]
    jobs = partial(read, text[: SIZE // 10]), partial(read, text)
    results.append(growth(f"64 KB / 6.4 KB of {name}", *jobs, turns=5))
imports = {}
for name, head, row in (
    ("cast.csv", "Name,Class,hp,Con,Armor\n", "Guard number {n},F3,{n},14,chain mail\n"),
    ("cast.md", "| Name | Class | hp |\n|-|-|-|\n", "| **Guard {n}** | F3 | {n} |\n"),
    ("cast.txt", "", "Guard number {n}: AC 5; MV 9; F3; hp {n}; Con 14\n\n"),
):
    files = (head + "".join(row.format(n=n + 1) for n in range(count)) for count in (500, 5000))
    jobs = [partial(import_file, name, data) for data in files]
    imports[name] = jobs[-1]
    results.append(growth(f"importing 5,000 / 500 from {name}", *jobs, turns=3))
blank = ("Al: F2" + "\n" * count + "Cy: F3" for count in (4000, 40_000))
jobs = [partial(import_file, "cast.txt", data) for data in blank]
results.append(growth("importing 40,000 / 4,000 blank lines", *jobs, turns=3))
times = fastest(imports, turns=5)
results.append(holds("5,000 from text / from CSV", times["cast.txt"] / times["cast.csv"], most=2))
sys.exit(not all(results))
