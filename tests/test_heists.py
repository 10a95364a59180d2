"""Plans that go on after a failure: their odds, their play, and their files."""

import random
import tomllib
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
import slow_heist
from helpers import EXAMPLES, answer, error, posted, run, write

import footpad
from footpad.campaign.saved_plans import SavedPlans, plan_file
from footpad.plans.chances import shares

WREN = "Wren: T6; Dex 16; hp 5; leather; OL 60; FRT 50; PP 60; CW 70; proficiencies jumping"
JORY = "Jory: T2; hp 9; leather; OL 30; FRT 20; PP 35; CW 90; proficiencies jumping"
SHORT = {"duration.dice": "2d3"}
TRIES = [
    {"action": "check", "skill": "open locks"},
    {"action": "check", "skill": "climb walls"},
    {"action": "check", "skill": "pick pockets", "victim": "F9"},
    {"action": "check", "skill": "read languages", "who": "F1"},  # It is refused.
    {"action": "save", "versus": "poison"},
    {"action": "jump", "kind": "running-broad", "need": 13, "drop": 10},
    {"action": "fall", "feet": 10},
    {"action": "backstab", "victim": "F1; hp 6"},
    *[{"action": "mug", "victim": "F3", "wakes": "alarm", "settings": SHORT}] * 3,
    {"action": "mug", "victim": "F3", "wakes": "alarm", "settings": SHORT, "rounds": 3},
]
WHO = f'who = "{WREN}"\n'
MUG = '[[stage]]\naction = "mug"\nvictim = "porter: F1; hp 6"\nwakes = "alarm"\n'
LOCK = '[[stage]]\nname = "The door"\naction = "check"\nskill = "open locks"\n'


def random_stages(seed):
    pick = random.Random(seed).choice

    def timed(keys):
        return keys | pick(
            [{}, {}, {"takes": 0}, {"takes": 2}, {"takes": "1d4"}, {"takes": "2d2-2"}]
        )

    def stage():
        others = [pick([{}, {"who": JORY}, timed(pick(TRIES))]) for _ in range(pick([0, 0, 1, 2]))]
        on_fail = pick(["stop", "go on", "go on", "alarm"])
        return {"who": WREN} | timed(pick(TRIES)) | {"otherwise": others, "on_fail": on_fail}

    return [stage() for _ in range(pick([2, 4, 6]))]


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_are_those_of_a_slow_model(seed):
    stages = random_stages(seed)
    job = footpad.plan(stages)
    assert (job.chance, job.clean) == slow_heist.odds(stages)
    assert job.stages[-1].chance == slow_heist.odds([stages[-1] | {"on_fail": "stop"}])[0]
    assert job.chance + sum(here.exact(here.ends) for here in job.shares) == 1


def prospects(ruling):
    if ruling.outcome:
        return Counter(made=ruling.succeeded, clean=ruling.succeeded and not ruling.alarm)
    last = shares(ruling.plan.parts, ruling.playing.position)[-1]
    return Counter(made=last.exact(last.going), clean=last.exact(last.clean))


@pytest.mark.parametrize("seed", range(40))
def test_before_any_die_the_chance_from_here_is_the_mean_of_those_after_it(seed):
    job, rolls, pick = footpad.plan(random_stages(seed)), [], random.Random(seed).choice
    if not job.allowed:
        return
    assert prospects(job.follow([])) == Counter(made=job.chance, clean=job.clean)
    while step := job.follow(rolls).played.waiting:
        mean, totals = Counter(), slow_heist.totals(step.dice.thrown)
        for rolled, chance in totals.items():
            mean.update({k: chance * v for k, v in prospects(job.follow([*rolls, rolled])).items()})
        assert mean == prospects(job.follow(rolls))
        rolls.append(pick([*totals]))


def plan(text, *more):
    return answer("plan", write("job.toml", WHO + text), *more)


def test_time_is_rolled_only_while_someone_is_watched_and_all_is_quiet():
    job = plan(LOCK + MUG + LOCK * 2, "--rolls", "1,15,2,7,1,7,1,5")
    names = ["open_locks", "attack", "save", "duration", "open_locks", "time", "open_locks"]
    assert [step["name"] for step in job["steps"]] == names
    assert (job["outcome"], job["alarm"], job["reached"]) == ("made", True, 4)


def test_a_sleep_of_hours_counts_in_rounds():
    hours = MUG + 'settings = { "duration.unit" = "hours", "duration.dice" = "1d2" }\n'
    job = plan(hours + LOCK + "takes = 60\n", "--odds")
    assert Fraction(job["clean"]) == Fraction(job["chance"]) / 2


def test_another_action_is_by_the_stages_own_actor():
    job = plan(LOCK + 'who = "F17; OL 50"\notherwise = { action = "save", versus = "death" }')
    assert job["stages"][0]["otherwise"][0]["target"] == 3


def test_a_refused_try_is_named_and_only_a_stop_refuses_the_plan():
    stage = LOCK + 'who = "F1"\n'
    job = plan(stage + 'otherwise = [{ who = "T1; OL 40" }]', "--odds")
    assert (job["allowed"], job["chance"]) == (True, "2/5")
    assert job["warnings"][0].startswith("Stage 1: Open Locks is refused. F1 is no thief")
    assert plan(stage + 'on_fail = "go on"')["outcome"] == "made"
    assert plan(stage + "otherwise = [{}]")["allowed"] is False


def test_the_advice_gives_what_taking_it_would():
    text = (EXAMPLES / "heist.toml").read_text()
    said = " ".join(run("plan", EXAMPLES / "heist.toml", "--odds").stdout.split())
    changed = write("more.toml", text.replace("FRT 65", "FRT 65; FRT +10"))
    headline = run("plan", changed, "--odds").stdout.splitlines()[0].rstrip(".")
    assert f"10 more points of Find/Remove Traps: {headline}" in said
    assert "Likeliest end Stage 7, on 16.7% of nights" in said


def test_asking_tells_the_story():
    asked = run("plan", write("job.toml", WHO + MUG + LOCK), "--ask", stdin="15\n2\n7\n30\n7\n")
    assert "porter went down for 7 rounds. A sleeper wakes in 7 rounds." in asked.stderr
    assert (
        "2. The door: Open Locks\n  From here: 60% to finish, 36% to finish clean." in asked.stderr
    )
    assert asked.stdout.startswith("MADE, but not clean: the alarm went up in stage 2.")


@pytest.mark.parametrize("stage", ["2", "the door"])
def test_from_the_middle(stage):
    job = plan(MUG + LOCK, "--from", stage, "--rolls", "60")
    assert (job["chance"], job["clean"], job["weakest"], job["reached"]) == ("3/5", "3/5", 2, 2)
    body = tomllib.loads(WHO + MUG + LOCK) | {"from": stage, "odds": True}
    assert posted("api/plan", **body)["chance"] == "3/5"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (LOCK + 'on_fail = "alram"', 'stage 1: Unknown on_fail "alram". Did you mean "alarm"?'),
        (LOCK + "otherwize = []", 'stage 1: Unknown key "otherwize". Did you mean "otherwise"?'),
        (LOCK + "otherwise = [{}, { woh = 1 }]", 'stage 1: otherwise 2: Unknown key "woh"'),
        (LOCK + 'otherwise = [{ on_fail = "alarm" }]', '"on_fail" does not belong here'),
        (LOCK + 'otherwise = ["Jory"]', "A try is an action or a table of keys"),
        (LOCK + f"otherwise = [{'{},' * 10}]", "11 tries is past a stage's limit of 10"),
        (LOCK + "takes = 1001", "from 0 to 1,000 rounds"),
        (LOCK + 'takes = "11d100"', "from 0 to 1,000 rounds"),
        (LOCK + 'takes = "1d4-2"', "from 0 to 1,000 rounds"),
        (LOCK + "takes = 1.5", 'stage 1: takes: "1.5" is not dice'),
        (LOCK + 'wakes = "alarm"', "wakes is only for a mugging"),
        (MUG + 'rules = "combat-and-tactics"', "counts it in combat rounds"),
        (MUG + 'settings = { "knockout.tests" = [] }', "has none"),
        (
            'settings.duration.unit = "hours"\n'
            + MUG
            + (LOCK + f"otherwise = [{'{},' * 9}]\n") * 50,
            "limit of 400,000",
        ),
    ],
)
def test_a_mistake(text, said):
    assert said in error("plan", write("job.toml", WHO + text))


@pytest.mark.parametrize("stage", ["0", "3", "the roof"])
def test_a_start_that_is_not_there(stage):
    assert stage in error("plan", write("job.toml", WHO + MUG + LOCK), "--from", stage)


def test_a_saved_plan_is_found_renamed_and_backed_up():
    run("cast", "add", "Wren", "T5; OL 40")
    run("cast", "add", "Jory", "T5; OL 50")
    text = f'who = "Wren"\n{LOCK}otherwise = [{{ who = "Jory" }}] # the better hand\n'
    SavedPlans().save("The vault", text.encode(), replace=False)
    run("cast", "rename", "Jory", "Jorund")
    assert SavedPlans().text("The vault") == text.replace("Jory", "Jorund")
    assert (
        'the plan "The vault"'
        in run("backup", "all.zip").stdout + run("restore", "all.zip", "--cast", "new.toml").stdout
    )
    assert Path("new-plans/The vault.toml").exists()
    assert answer("plan", "the vault", "--cast", "new.toml")["chance"] == "7/10"
    assert 'Did you mean "The vault"' in error("plan", "the valut")


def test_an_edit_keeps_each_stages_comments_with_it():
    old = f"# Ours\n{WHO}\n# Quietly\n{MUG}\n# Oiled\n{LOCK}modifier = 5 # for the oil\n"
    tables = tomllib.loads(old)
    mug, lock = tables["stage"]
    tables["stage"] = [lock | {"otherwise": [{"who": "Jory"}]}, mug]
    added = 'modifier = 5 # for the oil\notherwise = [{who = "Jory"}]\n'
    assert plan_file(tables, old) == f"# Ours\n{WHO}\n# Oiled\n{LOCK}{added}\n# Quietly\n{MUG}"


@pytest.mark.parametrize(
    "old",
    [
        'stage = [{ action = "fall", feet = 10 }]',
        f'{LOCK}[[stage.otherwise]]\nwho = "Jory"\n[settings]\n"save.bonus" = 1',
        f'name = """\n[[stage]]\n"""\n{LOCK}',
    ],
)
def test_however_a_file_is_laid_out_it_says_what_was_saved(old):
    tables = tomllib.loads(old) | {"who": "T5"}
    tables["stage"][0]["takes"] = 3
    assert tomllib.loads(plan_file(tables, old)) == tables


@pytest.mark.parametrize("top", ['who = "Ann: T9"\n', ""])
def test_the_page_saves_a_plan_whose_stages_all_name_someone_with_the_top_that_it_had(top):
    mug = '[[stage]]\naction = "mug"\nwho = "Bo: T5"\nvictim = "orc"\n'
    text = f'{top}rules = "handbook"\n\n{mug}'
    SavedPlans().save("job", text.encode(), replace=False)
    found = posted("page/plans/open", name="job")
    draft = found | {"thief": found["thief"] or "Cy: T1", "opened": "job"}
    posted("page/plans/save", **draft)
    assert SavedPlans().text("job") == text


def test_a_plan_in_each_armor_has_the_odds_of_the_plan_that_names_that_armor():
    def plan(armor):
        stage = '[[stage]]\naction = "check"\nskill = "climb walls"\non_fail = "alarm"'
        return write(f"{armor}.toml", f'who = "T5; {armor}"\n{stage}')

    rows = {
        row["armor"]: row for row in answer("plan", plan("leather"), "--each-armor")["each_armor"]
    }
    alone = answer("plan", plan("chain mail"), "--odds")
    assert rows["chain mail"] == {"armor": "chain mail", "success": "1"} | {
        key: alone[key] for key in ("odds", "clean")
    }
    assert alone["clean"] == "21/50"  # 60 and 22 points, less 40 for the armor.
    assert "chain mail 100% 42% clean" in " ".join(
        run("plan", "leather.toml", "--each-armor").stdout.split()
    )


def test_the_page_rolls_one_stage_with_its_fallbacks_and_no_more():
    lock = {"action": "check", "skill": "open locks", "on_fail": "go on", "otherwise": [{}]}
    draft = {"stages": [lock, lock], "thief": "T1; OL 1", "rules": "handbook"}
    first = posted("page/plan/play", **draft, dice=[], seed=1)
    assert (len(first["dice"]), first["subtitle"]) == (2, "2. Open Locks")
    last = posted("page/plan/play", **draft, dice=first["dice"], seed=2)
    assert (last["dice"][:2], len(last["dice"]), last["next"]) == (first["dice"], 4, None)


def test_advice_adds_its_points_to_the_even_share():
    job = footpad.plan([{"who": "T9; leather", "action": "check", "skill": "open locks"}])
    assert "10 more points of Open Locks: 57%" in " ".join(str(job).split())
