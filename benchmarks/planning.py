"""A plan's time grows in step with its stages, and a whole heist costs little more than a blow."""

import compileall
import sys
from functools import partial
from pathlib import Path

from timing import fastest, holds, process

import footpad
from footpad.actions.ruling import Rolling

WHO = "Wren: halfling T6; Dex 18; hp 22; leather; CW 90; MS 75; OL 60; FRT 50"
JORY = {"who": "Jory: T4; Dex 16; hp 15; leather; CW 95; OL 30"}
SAVE = {"action": "save", "versus": "poison"}
SLEEPER = {"sneak": True, "wakes": "alarm", "on_fail": "alarm"}


def odds_in_each_armor(rounds):
    """No two stages are the same, so that none is worked out only once."""
    stages = [
        stage | {"who": WHO}
        for n in range(rounds)
        for stage in (
            {"action": "check", "skill": "climb walls", "modifier": n, "otherwise": [JORY]},
            {"action": "mug", "victim": f"F1; hp {n + 1}", **SLEEPER},
            {"action": "check", "skill": "disarm", "modifier": n, "otherwise": [SAVE]},
            {"action": "check", "skill": "open locks", "modifier": n, "otherwise": [JORY]},
            {"action": "jump", "kind": "running-broad", "need": 10, "drop": 30 + n / 10},
        )
    ]
    str(footpad.plan(stages).rule(Rolling(each_armor=True)))


times = fastest({n: partial(odds_in_each_armor, n // 5) for n in (20, 200)}, turns=5)
in_step = holds(f"200 / 20 stages ({times[200]:.2f} s)", times[200] / times[20], most=13)

compileall.compile_dir(Path(footpad.__file__).parent, quiet=1)  # As an installed package is.
command = Path(sys.executable).with_name("footpad")
heist = Path(__file__).parents[1] / "examples/heist.toml"
jobs = {
    "heist": process(command, "plan", heist, "--each-armor"),
    "mug": process(command, "mug", "T9", "ogre", "--odds"),
}
times = fastest(jobs, turns=15)
is_quick = holds("A heist in each armor / one mugging", times["heist"] / times["mug"], most=3)
sys.exit(not (in_step and is_quick))
