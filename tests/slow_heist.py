"""A slow and obvious model of a night. It rolls every die, and forgets nothing.

It takes a plan's tables, and shares with the real solver only the rulings of single actions.
"""

import re
from ast import literal_eval
from collections import Counter, namedtuple
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import footpad

USUAL_TIME = {"open locks": "1d10", "remove traps": "1d10", "disarm": "2d10"}
Night = namedtuple(
    "Night",
    "clock alarm sleepers wounds dead prize",
    defaults=(0, False, (), (), frozenset(), False),
)
End = namedtuple(
    "End", "made noticed sleep damage died rounds", defaults=(False, 0, 0, False, None)
)


def totals(dice):
    count, _, rest = str(dice).partition("d")
    if not rest:
        return {int(count): Fraction(1)}
    sides, _, bonus = rest.replace("-", "+-").partition("+")
    throws = list(product(range(1, int(sides) + 1), repeat=int(count)))
    sums = Counter(sum(throw) + int(bonus or 0) for throw in throws)
    return {total: Fraction(times, len(throws)) for total, times in sums.items()}


def chance_of(text):
    faces, sides = text.replace("%", " in 100").split(" in ")
    return Fraction(int(faces), int(sides))


def name_of(who):
    return who.partition(":")[0].lower()


def every_face(action, rolls=()):
    ruling = action.follow(rolls)
    if not ruling.played.waiting:
        is_own = action.name not in ("mug", "backstab")
        died = is_own and ruling.outcome in ("slain", "dying")
        sleep, damage = ruling.duration or 0, (ruling.damage or 0) * is_own
        time = ruling.played.facts.get("rounds_taken")
        return Counter(
            {End(ruling.succeeded, ruling.mishap == "noticed", sleep, damage, died, time): 1}
        )
    found = Counter()
    for rolled, chance in totals(ruling.played.waiting.dice.thrown).items():
        for end, share in every_face(action, (*rolls, rolled)).items():
            found[end] += chance * share
    return found


@cache
def own_dice(keys, wounds):
    """Return the chance of each end of one person's try, or None if it is refused."""
    keys = literal_eval(keys)
    name, who = keys.pop("action"), keys.pop("who")
    if name in ("roll", "wait"):
        chance = chance_of(keys.get("chance", "100%"))
        return {End(True): chance, End(False): 1 - chance}
    who = re.sub(r"hp (\d+)", lambda hp: f"hp {max(int(hp[1]) - wounds, 1)}", who)
    keys = {k: v for k, v in keys.items() if k not in ("takes", "wakes", "noise", "passes")}
    action = getattr(footpad, name)(who, **keys)
    return every_face(action) if action.allowed else None


def people_of(keys):
    if "together" in keys:
        return [{"who": keys["who"]} | each for each in keys["together"]]
    people = keys["who"] if isinstance(keys["who"], list) else [keys["who"]]
    return [keys | {"who": who} for who in people]


class Model:
    def __init__(self, plan):
        self.plan, self.stages = plan, plan["stage"] + plan.get("getaway", [])
        self.job = len(plan["stage"])
        self.actors = {
            name_of(each["who"])
            for stage in self.stages
            for keys, _ in self.tries(stage)
            for each in people_of(keys)
        }
        self.endings, self.later = cache(self.endings), cache(self.later)

    def tries(self, stage):
        own = {k: v for k, v in stage.items() if k not in ("otherwise", "on_fail", "then", "prize")}
        own = {"who": self.plan["who"]} | {k: v for k, v in own.items() if k != "name"}
        yield own, False
        for entry in stage.get("otherwise", []):
            keys = ({"who": own["who"]} if "action" in entry else own) | entry
            yield keys, "who" not in entry and len(people_of(keys)) > 1

    def endings(self, index=0, night=Night()):  # noqa: B008
        """Return the chance of each ending, from the start of this stage."""
        found, failing = Counter(), {(night, frozenset()): Fraction(1)}
        passing = Counter()
        for keys, repeats in self.tries(self.stages[index]):
            before, failing = failing, Counter()
            for (now, made_by), chance in before.items():
                for after, made, made_by_now, share in self.attempt(
                    now, keys, made_by if repeats else ()
                ):
                    if after is None:
                        found["dead"] += chance * share
                    elif made:
                        passing[after] += chance * share
                    else:
                        failing[after, made_by_now] += chance * share
        ends = [(now, True, chance) for now, chance in passing.items()]
        for now, passed, chance in ends + [(now, False, c) for (now, _), c in failing.items()]:
            for ending, share in self.after_stage(index, now, passed).items():
                found[ending] += chance * share
        return +found

    def attempt(self, night, keys, carried):
        people = [each for each in people_of(keys) if name_of(each["who"]) not in night.dead]
        choices = [self.choices(night, each, carried).items() for each in people]
        for picks in product(*choices):
            chance, ends = prod(share for _, share in picks), [end for end, _ in picks]
            rolled = [(p, end) for p, end in zip(people, ends, strict=True) if isinstance(end, End)]
            wounds = Counter(dict(night.wounds))
            wounds.update({name_of(p["who"]): end.damage for p, end in rolled})
            dead = night.dead | {name_of(p["who"]) for p, end in rolled if end.died}
            if dead and (self.plan.get("on_death") != "go on" or self.actors <= dead):
                yield None, False, None, chance
                continue
            made = [end.made if isinstance(end, End) else end for end in ends]
            made_by = frozenset(name_of(p["who"]) for p, m in zip(people, made, strict=True) if m)
            passed = bool(made) and (any if keys.get("passes") == "any" else all)(made)
            after = night._replace(wounds=tuple(sorted((+wounds).items())), dead=dead)
            for later, share in self.aftermath(after, rolled).items():
                yield later, passed, made_by, chance * share

    def choices(self, night, keys, carried):
        name = name_of(keys["who"])
        if name in carried:
            return {True: 1}
        is_expected = night.alarm and keys["action"] in ("mug", "backstab")
        ends = None if is_expected else own_dice(repr(keys), dict(night.wounds).get(name, 0))
        return ends or {False: 1}

    def aftermath(self, night, rolled):
        """The noise, the time, the sleepers and the patrols."""
        unheard = prod(1 - chance_of(keys.get("noise", "0%")) for keys, _ in rolled)
        unheard *= not any(end.noticed for _, end in rolled)
        new = [end.sleep for keys, end in rolled if keys.get("wakes") and end.sleep]
        times = [
            totals(keys.get("takes", end.rounds or USUAL_TIME.get(keys.get("skill"), 1))).items()
            for keys, end in rolled
        ]
        found = Counter()
        for picks in product(*times):
            rounds, chance = max((r for r, _ in picks), default=0), prod(c for _, c in picks)
            for later, share in self.later(night, rounds).items():
                later = later._replace(sleepers=tuple(sorted((*later.sleepers, *new))))
                found[later] += chance * share * unheard
                found[later._replace(alarm=True)] += chance * share * (1 - unheard)
        return +found

    def later(self, night, rounds):
        left, clock = [each - rounds for each in night.sleepers], night.clock + rounds
        quiet = Fraction(not night.alarm and all(each > 0 for each in left))
        if patrol := self.plan.get("patrol"):
            for _ in range(clock // patrol["every"] - night.clock // patrol["every"]):
                quiet *= self.patrol_passes(night)
        night = night._replace(clock=clock, sleepers=tuple(each for each in left if each > 0))
        return +Counter({night._replace(alarm=False): quiet, night._replace(alarm=True): 1 - quiet})

    def patrol_passes(self, night):
        patrol, evaded = self.plan["patrol"], 0
        keys = {"who": self.plan["who"]} | patrol.get("evade", {})
        if "evade" in patrol and name_of(keys["who"]) not in night.dead:
            evaded = sum(chance for end, chance in own_dice(repr(keys), 0).items() if end.made)
        return 1 - chance_of(patrol["chance"]) * (1 - evaded)

    def after_stage(self, index, night, passed):
        stage, is_the_job = self.stages[index], index < self.job
        night = night._replace(sleepers=()) if night.alarm else night  # Only to save time.
        on_fail = "go on" if passed or passed is None else stage.get("on_fail", "stop")
        way = on_fail if on_fail.startswith("go to") else stage.get("then", "")
        names = [each.get("name") for each in self.stages]
        following = names.index(way[6:]) if way.startswith("go to") else index + 1
        is_past_the_end = way == "end" or following in (self.job, len(self.stages))
        if any(each.get("prize") for each in self.stages):
            wins = bool(passed and stage.get("prize"))
        else:
            wins = is_the_job and is_past_the_end and on_fail != "stop"
        night = night._replace(alarm=night.alarm or on_fail == "alarm", prize=night.prize or wins)
        if is_the_job and night.alarm and self.plan.get("getaway"):
            return self.endings(self.job, night)
        if is_the_job and night.clock > self.plan.get("deadline", night.clock):
            return {"late": 1}
        if on_fail == "stop":
            return {"stopped" if is_the_job else "caught": 1}
        if not is_past_the_end:
            return self.endings(following, night)
        return {"empty_handed" if not night.prize else "noisy" if night.alarm else "clean": 1}
