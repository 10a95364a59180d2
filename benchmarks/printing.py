"""A comparison of 7,000 rows as a table, beside the same as CSV. Each is a whole process."""

import sys

from timing import fastest, holds, process

LINES = {
    "settings": "--rules=noah|--vary=attack.called_shot=-9..0|--vary=shock.per_point=1..100",
    "guessed creatures": "--rules=noah|--rules=kerry|--victim=ogre|--victim=guard|--sneak|"
    "--thief=T5|--vary=level=1..25|--vary=victim.hp=1..70",
}
results = []
for name, line in LINES.items():
    command = [sys.executable, "-m", "footpad", "compare", *line.split("|")]
    times = fastest({"table": process(*command), "csv": process(*command, "--csv")}, turns=5)
    results.append(holds(f"table / CSV, of {name}", times["table"] / times["csv"], most=2))
sys.exit(not all(results))
