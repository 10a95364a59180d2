"""The night in `planning.py`, modelled with icepool.

To be fair to icepool, the model is given each try's chance ready made, and its state forgets all
that Footpad's does: every sleeper but one, and the clock once the alarm is up.
"""

from fractions import Fraction

import icepool
from icepool import Die, d

DEADLINE, EVERY = 20, 10
QUIET = 99  # The rounds until the alarm, while nobody is asleep. It is 0 once the alarm is up.


def coin(chance):
    return icepool.coin(chance.numerator, chance.denominator)


def endings(chances):
    """Return the chance of each ending. A state is (ending, clock, rounds until the alarm)."""
    found_by_patrol = coin(Fraction(1, 6) * (1 - chances["evade"]))

    def later(state, rounds):
        ending, clock, quiet = state
        after = clock + rounds
        quiet = quiet if quiet == QUIET else max(quiet - rounds, 0)
        night = Die([(ending, after, quiet)])
        for _ in range(after // EVERY - clock // EVERY if quiet else 0):
            night = icepool.map(
                lambda now, found: (*now[:2], 0) if found else now, night, found_by_patrol
            )
        return night

    def attempt(night, passes, takes, *, on="", noisy=False):
        """Try with the nights marked `on`, and mark those that fail."""

        def roll(state, passed, rounds):
            if state[0] != on:
                return state
            return later(("" if passed else "failed", state[1], 0 if noisy else state[2]), rounds)

        return icepool.map(roll, night, passes, takes)

    def end_stage(night, on_fail, fleeing="fleeing"):
        def end(state):
            mark, clock, quiet = state
            if mark not in ("", "failed"):
                return state
            if not quiet or (mark and on_fail == "alarm"):
                return fleeing if not mark else "fleeing", 0, 0
            if clock > DEADLINE:
                return "late", 0, 0
            return ("stopped", 0, 0) if mark else state

        return night.map(end, star=False)

    def ambush(state, knocked_out, sleep, unlocked, rounds):
        if state[0]:
            return state
        now = later(("" if knocked_out and unlocked else "failed", *state[1:]), rounds)
        return now.map(lambda m, c, q: (m, c, min(q, sleep) if knocked_out else q), star=True)

    def climb(night, who, on):
        passes, rounds = coin(chances[f"{who} climbs"]), chances[f"{who} takes"]
        return icepool.map(
            lambda state, passed: (
                state
                if state[0] != on
                else later(("" if passed else "failed", *state[1:]), rounds if passed else 1)
            ),
            night,
            passes,
        )

    one = Die([1])
    night = end_stage(climb(climb(Die([("", 0, QUIET)]), "Wren", ""), "Jory", "failed"), "stop")
    night = icepool.map(ambush, night, coin(chances["mug"]), 2 @ d(8), coin(chances["gate"]), d(4))
    night = end_stage(night, "alarm")
    night = end_stage(attempt(night, coin(chances["sneak"]), one), "alarm")
    night = end_stage(attempt(night, coin(Fraction(4, 6)), one), "alarm")
    night = attempt(night, coin(chances["disarm"]), d(6))
    night = end_stage(attempt(night, coin(chances["save"]), one, on="failed"), "stop")
    night = attempt(night, coin(chances["lock"]), d(10))
    night = attempt(night, coin(Fraction(35, 100)), one, on="failed", noisy=True)
    night = end_stage(night, "stop", "fleeing with the prize")

    def getaway(state, made):
        if not state[0].startswith("fleeing"):
            return state[0] or "clean"
        if not made:
            return "caught"
        return "empty_handed" if state[0] == "fleeing" else "noisy"

    ended = icepool.map(getaway, night, coin(chances["getaway"]))
    return {ending: Fraction(ways, ended.denominator()) for ending, ways in ended.items()}
