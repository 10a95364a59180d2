"""`footpad.compare` under Noah's rule, beside memoized icepool and dyce models of the same rule.

Each is timed in a new process, so with empty caches, and after its imports. Footpad is given stat
lines to read and its own tables to load; the peers are handed the numbers.
"""

import sys
import warnings
from fractions import Fraction
from functools import cache
from itertools import product

from timing import holds, in_new_processes

OUTCOMES = MISS, AWAKE, OUT, SLAIN = ("miss", "awake", "knocked_out", "slain")
SHOCK = {4: 40, 6: 50, 8: 60, 10: 70, 12: 80, 14: 88, 16: 95, 18: 99}
HIT_POINTS = (2, 4, 6, 9, 15, 30, 60)
PER_POINT = {"S": 20, "M": 10, "L": 5}
# Sides and bonus, against a man and against a large victim.
WEAPONS = {"sap": ((2, 0), (2, 0)), "club": ((6, 0), (3, 0)), "warhammer": ((4, 1), (4, 0))}
LEVELS = range(1, 11)
VICTIMS = list(product(SHOCK, HIT_POINTS, PER_POINT))

DM_THIEVES = [
    "T1",
    "T3; Dex 17",
    "halfling T4; Dex 18",
    "elf T5; Str 12",
    "dwarf F3/T4; Str 17",
    "T7; Str 16",
    "gnome T6",
    "half-elf T8; Str 14",
    "T9; Str 18",
    "F5/T6; Str 18/51",
    "T12; assassin",
    "human T15; Str 9",
]
DM_VICTIMS = [
    "peasant",
    "guard; chain mail",
    "guard; chain mail; helmet",
    "orc",
    "goblin",
    "kobold",
    "ogre",
    "gnoll",
    "hobgoblin; hp 8",
    "dwarf F5; Con 16; hp 38; plate mail",
    "elf M7; Con 9; hp 16",
    "C9; Con 13; hp 50; chain mail",
    "F15; Con 14; hp 70; full plate",
    "troll",
]
DM_WEAPONS = ["sap", "club", "mace", "quarterstaff", "warhammer +1"]


def with_footpad(levels=LEVELS, victims=VICTIMS):
    import platformdirs  # noqa: F401 (Footpad imports it late; no peer is timed on its imports.)

    import footpad.workshop.comparing

    def run():
        rows = footpad.compare(
            thieves=[f"T{level}" for level in levels],
            victims=[f"F1; Con {con}; hp {hp}; SZ {size}" for con, hp, size in victims],
            weapons=WEAPONS,
            rules=["noah"],
        )
        return [row.odds() for row in rows]

    return run


def with_peer(matchup):
    return lambda: [
        matchup(
            10 - (level - 1) // 2, *WEAPONS[weapon][size == "L"], hp, SHOCK[con], PER_POINT[size]
        )
        for level, (con, hp, size), weapon in product(LEVELS, VICTIMS, WEAPONS)
    ]


def with_icepool():
    from icepool import d, d20, d100

    @cache
    def shock_roll(target):
        return (d100 < target).if_else(AWAKE, OUT)

    @cache
    def hit(sides, bonus, hp, shock, rate):
        return (d(sides) + bonus).map(lambda n: SLAIN if n >= hp else shock_roll(shock - rate * n))

    @cache
    def attack(need):
        return d20 >= need

    @cache
    def matchup(need, *blow):
        die = attack(need).if_else(hit(*blow), MISS)
        return {outcome: Fraction(die.quantity(outcome), die.denominator()) for outcome in OUTCOMES}

    return with_peer(matchup)


def with_dyce():
    warnings.simplefilter("ignore")
    from dyce import H
    from dyce.evaluation import expand

    miss, awake, out, slain = range(4)

    @cache
    def shock_roll(target):
        passes = min(max(target - 1, 0), 100)
        return H({awake: passes, out: 100 - passes})

    @cache
    def hit(sides, bonus, hp, shock, rate):
        return expand(
            lambda n: slain if n.outcome >= hp else shock_roll(shock - rate * n.outcome),
            H(sides) + bonus,
        )

    @cache
    def attack(need):
        return H(20).ge(need)

    @cache
    def matchup(need, *blow):
        after = hit(*blow)
        die = expand(lambda landed: after if landed.outcome else miss, attack(need))
        return {name: Fraction(die.get(n, 0), die.total) for n, name in enumerate(OUTCOMES)}

    return with_peer(matchup)


def as_a_dm_would(odds_of):
    """Few of these rows have anything in common, so the cache can gain little on them."""
    import platformdirs  # noqa: F401

    import footpad.workshop.comparing

    def run():
        rows = footpad.compare(thieves=DM_THIEVES, victims=DM_VICTIMS, weapons=DM_WEAPONS)
        return [odds_of(row) for row in rows]

    return run


JOBS = {
    "varied rows": lambda: as_a_dm_would(lambda row: row.odds()),
    "varied rows, no cache": lambda: as_a_dm_would(lambda row: row.blow.odds()),
    "footpad": with_footpad,
    "icepool": with_icepool,
    "dyce": with_dyce,
    "ten times": lambda: with_footpad(
        victims=[
            (con, hp + more, size) for more in range(0, 1000, 100) for con, hp, size in VICTIMS
        ]
    ),
}


times, odds = in_new_processes(JOBS, turns=11)
print(", ".join(f"{name} {len(odds[name]) / times[name]:,.0f}/s" for name in JOBS))
identical = len(odds["footpad"]) == 5040 and odds["footpad"] == odds["icepool"] == odds["dyce"]
identical = identical and odds["varied rows"] == odds["varied rows, no cache"]
print(f"{'ok    ' if identical else 'MISSED'} identical fractions, with every peer")
cache_gain = times["varied rows, no cache"] / times["varied rows"]
peer = min(times["icepool"], times["dyce"])
results = [
    holds("the faster peer's time / footpad's", peer / times["footpad"], least=2),
    holds("50,400 rows / 5,040", times["ten times"] / times["footpad"], most=13),
    holds("varied rows, without the cache / with it", cache_gain, least=1),
]
sys.exit(not (identical and all(results)))
