"""`footpad tune` on 20,000 trials of Noah's rule, beside memoized icepool and dyce models of it.

Each is timed in a new process, so with empty caches, and after its imports. The peers are handed
the numbers, cache each die, each matchup and each shortfall, and rank only the nearest trials.
"""

import heapq
import warnings
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

from timing import holds, in_new_processes

RULES = Path(__file__).parent.parent / "examples/noahs-aim.toml"
VARIED = {
    "attack.called_shot": range(-9, 1),
    "shock.per_point": range(1, 21),
    "attack.bonus": range(10),
    "damage.lasting_percent": range(10, 101, 10),
}
NOAHS = (-4, 10, 4, 100)
COMMONER, VILLAIN = (3, 70), (70, 88)  # Hit points and system shock.
MISS, AWAKE, OUT, SLAIN = range(4)
KEEP = 100


def with_footpad():
    import footpad.reading.text  # noqa: F401 (Footpad imports it late; no peer is timed on imports.)
    from footpad.rules.loading import load_rules
    from footpad.workshop.tuning import tune
    from footpad.workshop.varying import read_varied

    def run():
        tuning = tune(load_rules(RULES), read_varied(VARIED), None, KEEP)
        best = [(each.changes, [aim.chance for aim in each.measured]) for each in tuning.best]
        return tuning.meeting, best

    return run


def after_damage(points, hp, lasting):
    """The outcome, or None if it takes a system shock roll."""
    if points < hp:
        return None
    return OUT if (points * lasting + 49) // 100 < hp else SLAIN


def with_peer(matchup):
    @cache
    def measured(need, rate, lasting):
        out, slain = matchup(need, rate, lasting, *COMMONER)
        villain, _ = matchup(need, rate, lasting, *VILLAIN)
        misses = (40 - out * 100, slain * 100 - 5, villain * 100 - 5)
        return sum(max(each, 0) for each in misses), [out, slain, villain]

    def trial(shot, rate, bonus, lasting):
        return measured(min(max(10 - shot - bonus, 2), 20), rate, lasting)

    def rank(values):
        spans = [each[-1] - each[0] for each in VARIED.values()]
        moves = [abs(v - n) / s for v, n, s in zip(values, NOAHS, spans, strict=True) if v != n]
        return trial(*values)[0], len(moves), sum(moves)

    def run():
        every = list(product(*VARIED.values()))
        meeting = [values for values in every if not trial(*values)[0]]
        return len(meeting), [
            (
                {k: v for k, v, n in zip(VARIED, values, NOAHS, strict=True) if v != n},
                trial(*values)[1],
            )
            for values in heapq.nsmallest(KEEP, meeting or every, key=rank)
        ]

    return run


def with_icepool():
    from icepool import d6, d20, d100

    @cache
    def shock_roll(target):
        return (d100 < target).if_else(AWAKE, OUT)

    @cache
    def hit(rate, lasting, hp, shock):
        return d6.map(lambda n: after_damage(n, hp, lasting) or shock_roll(shock - rate * n))

    @cache
    def attack(need):
        return d20 >= need

    def matchup(need, *blow):
        die = attack(need).if_else(hit(*blow), MISS)
        return die.probability(OUT), die.probability(SLAIN)

    return with_peer(cache(matchup))


def with_dyce():
    warnings.simplefilter("ignore")
    from dyce import H
    from dyce.evaluation import expand

    @cache
    def shock_roll(target):
        passes = min(max(target - 1, 0), 100)
        return H({AWAKE: passes, OUT: 100 - passes})

    @cache
    def hit(rate, lasting, hp, shock):
        def result(die):
            return after_damage(die.outcome, hp, lasting) or shock_roll(shock - rate * die.outcome)

        return expand(result, H(6))

    @cache
    def attack(need):
        return H(20).ge(need)

    def matchup(need, *blow):
        after = hit(*blow)
        die = expand(lambda landed: after if landed.outcome else MISS, attack(need))
        return Fraction(die.get(OUT, 0), die.total), Fraction(die.get(SLAIN, 0), die.total)

    return with_peer(cache(matchup))


times, found = in_new_processes(
    {"footpad": with_footpad, "icepool": with_icepool, "dyce": with_dyce}, turns=7
)
print(", ".join(f"{name} {seconds:.2f} s" for name, seconds in times.items()))
identical = found["footpad"] == found["icepool"] == found["dyce"]
print(f"{'ok    ' if identical else 'MISSED'} the same {KEEP} best, with identical fractions")
peer = min(times["icepool"], times["dyce"])
is_fast = holds("the faster peer's time / footpad's", peer / times["footpad"], least=2)
raise SystemExit(not (identical and is_fast))
