"""Seeded plans that use every key."""

import random

WREN = "Wren: T6; Dex 16; hp 8; leather; OL 60; FRT 50; PP 60; CW 70; proficiencies jumping"
JORY = "Jory: T2; hp 5; leather; OL 30; FRT 20; PP 35; CW 90; proficiencies jumping"
MUG = {"action": "mug", "victim": "F3", "wakes": "alarm", "settings": {"duration.dice": "2d3"}}
CLIMB = {"action": "check", "skill": "climb walls"}
TRIES = [
    {"action": "check", "skill": "open locks", "takes": "1d3"},
    CLIMB,
    CLIMB | {"height": 30, "settings": {"climb.first_failure": "falls"}},
    {"action": "check", "skill": "pick pockets", "victim": "F9"},
    {"action": "check", "skill": "read languages", "who": "Brand: F1; hp 6"},  # It is refused.
    {"action": "save", "versus": "poison"},
    {"action": "jump", "kind": "running-broad", "need": 13, "drop": 10},
    {"action": "fall", "feet": 10},
    {"action": "backstab", "victim": "F1; hp 6"},
    {"action": "roll", "chance": "2 in 6"},
    {"action": "wait"},
    {"action": "sneak", "scene": ["poor light"]},
    MUG,
    MUG,
    MUG | {"rounds": 3},
]
DAMAGE = [
    *[{}] * 5,
    {"damage": "1d4"},
    {"damage": 3, "damage_if_made": "1d2"},
    {"damage": "death", "damage_if_made": 2},
]


def random_plan(seed):
    pick = random.Random(seed).choice

    def one_try():
        times = [{}, {}, {}, {"takes": 0}, {"takes": 2}, {"takes": "1d4"}, {"takes": "2d2-2"}]
        times += [{}, {"takes": "1d2 turns"}]
        noise = pick([{}, {}, {}, {"noise": "1 in 4"}])
        return pick(TRIES) | pick(times) | noise | pick(DAMAGE)

    def stage(name, later):
        passes = pick([{}, {"passes": "any"}])
        pair = [one_try() | {"who": WREN}, one_try() | {"who": JORY}]
        own = pick([one_try(), one_try(), one_try() | {"who": [WREN, JORY]} | passes])
        own = pick([own, own, own, {"together": pair} | passes])
        others = [{}, one_try()] + [{"who": JORY}] * ("together" not in own)
        jumps = [f"go to {each}" for each in later]
        otherwise = [pick(others) for _ in range(pick([0, 0, 1, 2]))]
        ways = ["stop", "go on", "go on", "alarm", *jumps[-1:]]
        if not any("who" in each for each in otherwise):
            ways += ["leave behind"] * 2
        return own | {
            "name": name,
            "otherwise": otherwise,
            "on_fail": pick(ways),
            **pick([{}, {}, {}, {"then": pick(["end", *jumps])}]),
        }

    def stages(names):
        return [stage(name, names[index + 1 :]) for index, name in enumerate(names)]

    plan = {"who": WREN, "stage": stages(pick(["AB", "ABC", "ABC"]))}
    pick(plan["stage"])["prize"] = pick([True, False])
    patrol = {"every": pick([2, 5]), "chance": "1 in 3"}
    evade = {"evade": {"action": "check", "skill": "hide", "who": JORY}}
    return (
        plan
        | pick([{}, {"getaway": stages(pick(["X", "XY"]))}])
        | pick([{}, {"deadline": pick([3, 6, 12])}])
        | pick([{}, {"patrol": patrol}, {"patrol": patrol | evade}])
        | pick([{}, {"on_death": "go on"}])
    )
