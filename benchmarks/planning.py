"""A whole night's exact odds: against icepool, against one blow, and as the night grows."""

import compileall
import sys
import tempfile
from functools import partial
from pathlib import Path

import icepool_night
import tomlkit
from timing import fastest, holds, process

import footpad
from footpad.plans.solver import MAX_WORK, solve
from footpad.plans.state import NightState, Progress

WREN = "Wren: halfling T6; Dex 18; Con 14; hp 22; leather; CW 70; OL 60; FRT 50; MS 75; PP 60"
JORY = "Jory: human T4; Dex 16; Con 10; hp 15; leather; CW 95; OL 30; FRT 20; MS 40; PP 35"
GUARD = "F1; hp 6; height 5'6\"; leather"


def check(skill, **keys):
    return {"action": "check", "skill": skill, **keys}


MUG = {"action": "mug", "victim": GUARD, "weapon": "club", "wakes": "alarm"}
JUMP = {"action": "jump", "kind": "running-broad", "need": 10, "drop": 20}
NIGHT = {
    "who": WREN,
    "deadline": 20,
    "patrol": {"every": 10, "chance": "1 in 6", "evade": check("move silently", who=JORY)},
    "stage": [
        check("climb walls", height=30, surface=["wet"], otherwise=[{"who": JORY}]),
        {"together": [MUG, check("open locks", who=JORY, takes="1d4")], "on_fail": "alarm"},
        check("move silently", who=[WREN, JORY], on_fail="alarm"),
        {"action": "roll", "chance": "4 in 6", "on_fail": "alarm"},
        check(
            "disarm", takes="1d6", otherwise=[{"action": "save", "versus": "poison", "takes": 1}]
        ),
        check(
            "open locks",
            prize=True,
            otherwise=[{"action": "roll", "chance": "35%", "noise": "100%"}],
        ),
    ],
    "getaway": [
        JUMP | {"who": [WREN, JORY], "on_fail": "go on"},
        {"action": "roll", "chance": "5 in 6"},
    ],
}
FOUR = [f"{name}: T7; Dex 17; hp 16; leather" for name in ("Ann", "Bo", "Cy", "Di")]
LONG_JOB = NIGHT | {
    "deadline": "2 hours",
    "on_death": "go on",
    "stage": [
        *[check("open locks", on_fail="go on"), check("move silently", who=FOUR, passes="any")] * 7,
        {"action": "fall", "feet": 40, "who": FOUR, "passes": "any"},
        *[check("disarm", on_fail="go on"), check("hide", who=FOUR, passes="any")] * 7,
        MUG | {"on_fail": "go on"},
    ],
}


def party(count, hit_points, skills=""):
    names = ("Al", "Bo", "Cy", "Di", "Ed", "Flo")[:count]
    return [f"{name}: T5; hp {hit_points + i}; leather{skills}" for i, name in enumerate(names)]


def falling(feet, people):
    return {"action": "fall", "feet": feet, "who": people}


SIX = party(6, 22, "; Dex 16; CW 85; OL 60")
ROPE = {"action": "tightrope", "length": 30, "width": 8, "drop": 30}
HIGH_STAKES = {
    "Five fall twice": {"stage": [falling(20, party(5, 18))] * 2},
    "Three fall three times": {"on_death": "go on", "stage": [falling(20, party(3, 18))] * 3},
    "Six over the roofs": {
        "deadline": 60,
        "stage": [
            check("climb walls", height=30, who=SIX, otherwise=[{}]),
            ROPE | {"who": SIX, "otherwise": [{}]},
            check("open locks", who=SIX[0], on_fail="alarm", prize=True),
            falling(20, SIX),
        ],
        "getaway": [falling(30, SIX)],
    },
    "1,800 patrols": {
        "who": "T5",
        "patrol": {"every": 1, "chance": "1%", "evade": check("hide")},
        "stage": [{"action": "wait", "takes": 60}] * 30,
    },
}
folder = Path(tempfile.mkdtemp())


def saved(tables):
    path = folder / "night.toml"
    path.write_text(tomlkit.dumps(tables))
    return path


def solving(tables):
    return partial(solve, footpad.plan(saved(tables)).heist, NightState(Progress(0)))


plan = footpad.plan(saved(NIGHT))
stages = plan.heist.stages
(wren, jory), (mug, gate), (disarm, save) = (
    [member.action for member in stages[index].members] for index in (0, 1, 4)
)
chances = {
    "Wren climbs": wren.success(),
    "Wren takes": wren.details().rounds,
    "Jory climbs": jory.success(),
    "Jory takes": jory.details().rounds,
    "mug": mug.success(),
    "gate": gate.success(),
    "sneak": plan.figures.stage_chances[2],
    "disarm": disarm.success(),
    "save": save.success(),
    "lock": stages[5].members[0].action.success(),
    "evade": plan.heist.patrol.evade.members[0].action.success(),
    "getaway": plan.figures.stage_chances[-1],
}
assert icepool_night.endings(chances) == {key: c for key, c in plan.endings.items() if c}
jobs = {
    "icepool": partial(icepool_night.endings, chances),
    "night": solving(NIGHT),
    "stages": solving(NIGHT | {"stage": NIGHT["stage"] * 10}),
    "deadline": solving(NIGHT | {"deadline": 200}),
}
times = fastest(jobs, turns=9)
night = times["night"]
met = [
    holds(f"icepool / Footpad ({night * 1000:.0f} ms)", times["icepool"] / night, least=10),
    holds("Ten times the stages / the night", times["stages"] / night, most=15),
    holds("Ten times the deadline / the night", times["deadline"] / night, most=15),
    holds("The limit / a 30-stage job for four", MAX_WORK / solving(LONG_JOB)().work, least=3),
]

compileall.compile_dir(Path(footpad.__file__).parent, quiet=1)  # As an installed package is.
command = Path(sys.executable).with_name("footpad")
jobs = {
    "plan": process(command, "plan", saved(NIGHT), "--odds"),
    "mug": process(command, "mug", "T9", "ogre", "--odds"),
}
times = fastest(jobs, turns=15)
met.append(holds("`plan --odds` / `mug --odds`", times["plan"] / times["mug"], most=5))
for name, tables in HIGH_STAKES.items():
    jobs["plan"] = process(command, "plan", saved(tables), "--odds")
    times = fastest(jobs, turns=3)
    met.append(holds(f"{name} / `mug --odds`", times["plan"] / times["mug"], most=25))
if sys.platform == "linux":  # It gives the size in kB.
    import resource

    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    met.append(holds("The largest of those processes, in MB", megabytes, most=500))
sys.exit(not all(met))
