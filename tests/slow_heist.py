"""A slow and obvious model of a plan. It walks every path, and keeps every sleeper."""

from collections import Counter
from fractions import Fraction
from itertools import product

import footpad

USUAL_TIME = {"open locks": "1d10", "remove traps": "1d10", "disarm": "2d10"}


def totals(dice):
    count, _, rest = str(dice).partition("d")
    if not rest:
        return {int(count): Fraction(1)}
    sides, _, bonus = rest.replace("-", "+-").partition("+")
    throws = list(product(range(1, int(sides) + 1), repeat=int(count)))
    sums = Counter(sum(throw) + int(bonus or 0) for throw in throws)
    return {total: Fraction(times, len(throws)) for total, times in sums.items()}


def endings(action, rolls=()):
    """The chance of each (succeeded, outcome, mishap, duration), by throwing every face."""
    ruling = action.follow(rolls)
    if not ruling.played.waiting:
        return Counter({(ruling.succeeded, ruling.outcome, ruling.mishap, ruling.duration): 1})
    found = Counter()
    for rolled, chance in totals(ruling.played.waiting.dice.thrown).items():
        found.update(
            {end: chance * each for end, each in endings(action, (*rolls, rolled)).items()}
        )
    return found


def odds(stages):
    """The chances to finish, and to finish clean."""
    nights = {(False, ()): Fraction(1)}  # Whether the alarm is up, and each sleeper's rounds.
    for stage in stages:
        own = {key: each for key, each in stage.items() if key not in ("otherwise", "on_fail")}
        others = stage.get("otherwise", [])
        passed = Counter()
        for keys in [own, *(({"who": own["who"]} if "action" in e else own) | e for e in others)]:
            made, nights = attempt(nights, dict(keys))
            passed.update(made)
        for (alarm, sleepers), chance in nights.items():
            if stage.get("on_fail", "stop") != "stop":
                passed[alarm or stage["on_fail"] == "alarm", sleepers] += chance
        nights = passed
    return sum(nights.values()), sum(chance for (alarm, _), chance in nights.items() if not alarm)


def attempt(nights, keys):
    name, wakes = keys.pop("action"), keys.pop("wakes", None)
    time = totals(keys.pop("takes", USUAL_TIME.get(keys.get("skill"), 1)))
    action = getattr(footpad, name)(keys.pop("who"), **keys)
    is_a_blow, after = name in ("mug", "backstab"), {True: Counter(), False: Counter()}
    ends = endings(action) if action.allowed else {}
    for (alarm, sleepers), chance in nights.items():
        if not action.allowed or (alarm and is_a_blow):
            after[False][alarm, sleepers] += chance
            continue
        for (succeeded, outcome, mishap, duration), of_end in ends.items():
            if outcome in ("slain", "dying") and not is_a_blow:
                continue
            for rounds, of_time in time.items():
                left = [each - rounds for each in sleepers]
                is_up = alarm or mishap == "noticed" or any(each <= 0 for each in left)
                left += [duration] if wakes and duration else []
                night = is_up, () if is_up else tuple(sorted(left))
                after[succeeded][night] += chance * of_end * of_time
    return after[True], after[False]
