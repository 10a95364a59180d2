"""A whole `footpad mug` process, beside a bare icepool script, a cast of 500 and long feats."""

import compileall
import os
import sys
import tempfile
from pathlib import Path

from timing import fastest, holds, process

import footpad

ICEPOOL = """
from icepool import d20
save = (d20 >= 17).if_else("awake", "knocked_out")
print((d20 >= 7).if_else(save, "miss"))
"""

compileall.compile_dir(Path(footpad.__file__).parent, quiet=1)  # As an installed package is.
command = Path(sys.executable).with_name("footpad")
with tempfile.TemporaryDirectory() as folder:
    lines = (
        f'"Guard number {n}" = "F{n % 9 + 1}; hp 9; Str 15; Con 12; chain mail; shield; club"'
        for n in range(500)
    )
    cast = Path(folder, "cast.toml")
    cast.write_text("format = 1\n[creatures]\n" + "\n".join(lines))
    # The plain ruling looks for the user's own cast, as it would for a new user.
    plain = {key: value for key, value in os.environ.items() if not key.startswith("FOOTPAD")}
    plain["XDG_DATA_HOME"] = folder
    times = fastest(
        {
            "icepool": process(sys.executable, "-c", ICEPOOL),
            "footpad": process(command, "mug", "T9", "ogre", env=plain),
            "fall": process(command, "fall", "T9", "200", "--odds", env=plain),
            "rope": process(command, "tightrope", "T9", "--length", "1000", "--odds", env=plain),
            "with a cast": process(
                command, "mug", "T9", "guard number 499", env=plain | {"FOOTPAD_CAST": str(cast)}
            ),
        },
        turns=40,
    )
print(", ".join(f"{name} {seconds * 1000:.0f} ms" for name, seconds in times.items()))
results = [
    holds("footpad mug / icepool script", times["footpad"] / times["icepool"], most=2),
    holds("with a cast of 500 / without", times["with a cast"] / times["footpad"], most=1.33),
    holds("a 20d6 fall / a mugging", times["fall"] / times["footpad"], most=1.2),
    holds("a 1,000 ft rope / a mugging", times["rope"] / times["footpad"], most=1.2),
]
sys.exit(not all(results))
