"""A plan's time grows in step with its stages."""

import sys
from functools import partial

from timing import fastest, holds

import footpad
from footpad.actions.ruling import Rolling

WHO = "Wren: halfling T6; Dex 18; hp 22; leather; CW 90; MS 75"


def odds_in_each_armor(rounds):
    stages = [
        stage | {"who": WHO}
        for number in range(rounds)
        for stage in (
            {"action": "check", "skill": "climb walls", "modifier": number},
            {"action": "jump", "kind": "running-broad", "need": 10, "drop": 30},
            {"action": "tightrope", "length": 90, "width": 4},
            {"action": "mug", "victim": f"F1; hp {number + 1}", "sneak": True, "rounds": 5},
        )
    ]
    str(footpad.plan(stages).rule(Rolling(each_armor=True)))


times = fastest({n: partial(odds_in_each_armor, n // 4) for n in (20, 200)}, turns=3)
sys.exit(not holds(f"200 / 20 stages ({times[200]:.2f} s)", times[200] / times[20], most=13))
