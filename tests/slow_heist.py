"""A slow and obvious model of a night. It rolls every die, and forgets nothing.

It takes a plan's data, and shares with the real solver only the rulings of single actions.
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
TRY_KEYS = ("takes", "wakes", "noise", "passes", "damage", "damage_if_made")
NOBODY = frozenset()
Night = namedtuple(
    "Night",
    "clock alarm sleepers wounds dead prize left caught",
    defaults=(0, False, (), (), NOBODY, False, NOBODY, NOBODY),
)
End = namedtuple(
    "End", "made noticed sleep damage died rounds", defaults=(False, 0, 0, False, None)
)


def totals(dice):
    if str(dice).endswith(" turns"):
        return {10 * total: chance for total, chance in totals(dice[:-6]).items()}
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
    hit_points = max(footpad.creature(who).hit_points.value - wounds, 1)
    if name in ("roll", "wait"):
        chance = chance_of(keys.get("chance", "100%"))
        ends = {End(True): chance, End(False): 1 - chance}
    else:
        options = {key: value for key, value in keys.items() if key not in TRY_KEYS}
        action = getattr(footpad, name)(re.sub(r"hp \d+", f"hp {hit_points}", who), **options)
        if not action.allowed:
            return None
        ends = every_face(action)
    found = Counter()
    for end, chance in ends.items():
        damage = 0 if end.died else keys.get("damage_if_made" if end.made else "damage", 0)
        for more, share in totals(hit_points if damage == "death" else damage).items():
            died = end.damage + more >= hit_points
            hurt = end._replace(made=end.made and not died, damage=end.damage + more, died=died)
            found[hurt] += chance * share
    return found


def people_of(keys):
    if "together" in keys:
        return [{"who": keys["who"]} | each for each in keys["together"]]
    people = keys["who"] if isinstance(keys["who"], list) else [keys["who"]]
    return [keys | {"who": who} for who in people]


def chance_to_make(keys):
    return sum(chance for end, chance in own_dice(repr(keys), 0).items() if end.made)


class Model:
    """With `without`, the stage that has that index is always passed at once."""

    def __init__(self, plan, without=None):
        self.plan, self.stages = plan, plan["stage"] + plan.get("getaway", [])
        self.job, self.without = len(plan["stage"]), without
        self.finals, self.later = cache(self.finals), cache(self.later)

    def actors(self, index):
        """Return those who are named in this stage's list."""
        stages = self.stages[: self.job] if index < self.job else self.stages[self.job :]
        tries = [keys for stage in stages for keys, _ in self.tries(stage)]
        return {name_of(each["who"]) for keys in tries for each in people_of(keys)}

    def tries(self, stage):
        own = {k: v for k, v in stage.items() if k not in ("otherwise", "on_fail", "then", "prize")}
        own = {"who": self.plan["who"]} | {k: v for k, v in own.items() if k != "name"}
        yield own, False
        for entry in stage.get("otherwise", []):
            keys = ({"who": own["who"]} if "action" in entry else own) | entry
            yield keys, "who" not in entry and len(people_of(keys)) > 1

    def endings(self, index=0, night=Night()):  # noqa: B008
        """Return the chance of each ending, from the start of this stage."""
        found = Counter()
        for (ending, _, _), chance in self.finals(index, night).items():
            found[ending] += chance
        return found

    def finals(self, index, night):
        """Return the chance of each ending, with those who are dead and those who are caught."""
        if index == self.without:
            return self.after_stage(index, night, True, NOBODY)
        found, failing = Counter(), {(night, NOBODY): Fraction(1)}
        passing = Counter()
        for keys, repeats in self.tries(self.stages[index]):
            before, failing = failing, Counter()
            for (now, carried), chance in before.items():
                results = self.attempt(index, now, keys, carried if repeats else NOBODY)
                for after, made, made_by, share in results:
                    if made is None:
                        found["dead", after.dead, after.caught] += chance * share
                    elif made:
                        passing[after, NOBODY] += chance * share
                    else:
                        failing[after, made_by] += chance * share
        for passed, nights in ((True, passing), (False, failing)):
            for (now, made_by), chance in nights.items():
                for final, share in self.after_stage(index, now, passed, made_by).items():
                    found[final] += chance * share
        return +found

    def attempt(self, index, night, keys, carried):
        """Yield each result of a try. It is neither passed nor failed if a death ends the night."""
        absent = night.dead | night.left
        present = [each for each in people_of(keys) if name_of(each["who"]) not in absent]
        people = present
        if keys.get("action") == "sneak" and present:
            sneakers = [each for each in present if name_of(each["who"]) not in carried]
            people = [min(sneakers or present, key=lambda k: chance_to_make(self.harmless(k)))]
        choices = [self.choices(night, each, carried).items() for each in people]
        for picks in product(*choices):
            chance, ends = prod(share for _, share in picks), [end for end, _ in picks]
            rolled = [(p, end) for p, end in zip(people, ends, strict=True) if isinstance(end, End)]
            wounds = Counter(dict(night.wounds))
            wounds.update({name_of(p["who"]): end.damage for p, end in rolled})
            dead = night.dead | {name_of(p["who"]) for p, end in rolled if end.died}
            living = sorted((name, lost) for name, lost in (+wounds).items() if name not in dead)
            after = night._replace(wounds=tuple(living), dead=dead)
            is_anyone_left = self.actors(index) - dead - night.left
            if dead != night.dead and not (self.plan.get("on_death") == "go on" and is_anyone_left):
                yield after, None, None, chance
                continue
            made = [end.made if isinstance(end, End) else end for end in ends]
            made_by = carried | {name_of(p["who"]) for p, m in zip(people, made, strict=True) if m}
            is_a_group_fall = keys.get("action") == "fall" and len(people_of(keys)) > 1
            passes = keys.get("passes", "any" if is_a_group_fall else "all")
            passed = bool(made) and (any if passes == "any" else all)(made)
            for later, share in self.aftermath(after, rolled).items():
                yield later, passed, made_by, chance * share

    def harmless(self, keys):
        return {key: value for key, value in keys.items() if not key.startswith("damage")}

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
        times = [totals(self.time_of(keys, end)).items() for keys, end in rolled]
        found = Counter()
        for picks in product(*times):
            rounds, chance = max((r for r, _ in picks), default=0), prod(c for _, c in picks)
            for later, share in self.later(night, rounds).items():
                later = later._replace(sleepers=tuple(sorted((*later.sleepers, *new))))
                found[later] += chance * share * unheard
                found[later._replace(alarm=True)] += chance * share * (1 - unheard)
        return +found

    def time_of(self, keys, end):
        usual = 0 if keys["action"] == "save" else USUAL_TIME.get(keys.get("skill"), 1)
        return keys.get("takes", end.rounds or usual)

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
        if "evade" in patrol and name_of(keys["who"]) not in night.dead | night.left:
            evaded = chance_to_make(keys)
        return 1 - chance_of(patrol["chance"]) * (1 - evaded)

    def after_stage(self, index, night, passed, made_by):
        stage, is_the_job = self.stages[index], index < self.job
        night = night._replace(sleepers=()) if night.alarm else night  # Only to save time.
        on_fail = "go on" if passed else stage.get("on_fail", "stop")
        if on_fail == "leave behind":
            last_try, _ = list(self.tries(stage))[-1]
            names = {name_of(each["who"]) for each in people_of(last_try)}
            left = names - made_by - night.dead - night.left
            caught = night.caught if is_the_job else night.caught | left
            night = night._replace(left=night.left | left, caught=caught)
            if not self.actors(index) - night.dead - night.left:
                return {("stopped" if is_the_job else "caught", night.dead, caught): 1}
            passed = bool(made_by)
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
            return self.finals(self.job, night)
        if is_the_job and night.clock > self.plan.get("deadline", night.clock):
            ending = "late"
        elif on_fail == "stop" and is_the_job:
            ending = "stopped"
        elif on_fail == "stop":
            fleeing = self.actors(index) - night.dead - night.left
            ending, night = "caught", night._replace(caught=night.caught | fleeing)
        elif not is_past_the_end:
            return self.finals(following, night)
        else:
            ending = "empty_handed" if not night.prize else "noisy" if night.alarm else "clean"
        return {(ending, night.dead, night.caught): 1}
