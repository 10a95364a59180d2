"""Plans that go on after a failure: their odds, their play, and their files."""

import random
import tomllib
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
import slow_heist
import tomlkit
from helpers import EXAMPLE_PLANS, EXAMPLES, answer, error, posted, run, write
from random_heists import JORY, WREN, random_plan

import footpad
from footpad.campaign.saved_plans import SavedPlans, plan_file

WHO = f'who = "{WREN}"\n'
MUG = '[[stage]]\naction = "mug"\nvictim = "porter: F1; hp 6"\nwakes = "alarm"\n'
LOCK = '[[stage]]\nname = "The door"\naction = "check"\nskill = "open locks"\n'


def read(tables):
    return footpad.plan(write("random.toml", tomlkit.dumps(tables)))


@pytest.mark.parametrize("seed", range(60))
def test_the_endings_and_the_losses_are_those_of_a_slow_model(seed):
    data = random_plan(seed)
    job, model = read(data), slow_heist.Model(data)
    assert +Counter(job.endings) == model.endings()
    finals = model.finals(0, slow_heist.Night()).items()
    assert job.losses.dead == sum(chance for (_, dead, _), chance in finals if dead)
    assert job.losses.caught == sum(chance for (_, _, caught), chance in finals if caught)
    for person in job.losses.people:
        name = person.name.lower()
        assert person.dead == sum(chance for (_, dead, _), chance in finals if name in dead)
        assert person.caught == sum(chance for (_, _, caught), chance in finals if name in caught)


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_without_each_obstacle_are_those_of_a_slow_model(seed):
    data = random_plan(seed)
    for obstacle, forecast in read(data).without_each_obstacle.items():
        others = {key: value for key, value in data.items() if key != obstacle}
        assert +Counter(forecast.endings) == slow_heist.Model(others, without=obstacle).endings()


def prospects(ruling):
    return +Counter({ruling.ending: 1} if ruling.ending else ruling.playthrough.forecast().endings)


@pytest.mark.parametrize("seed", range(20))
def test_before_any_die_the_chance_from_here_is_the_mean_of_those_after_it(seed):
    job, rolls, pick = read(random_plan(seed)), [], random.Random(seed).choice
    if not job.allowed:
        return
    assert prospects(job.follow([])) == +Counter(job.endings)
    while step := job.follow(rolls).played.waiting:
        mean, totals = Counter(), slow_heist.totals(step.dice.thrown)
        for rolled, chance in totals.items() if len(totals) <= 20 else ():
            mean.update({k: chance * v for k, v in prospects(job.follow([*rolls, rolled])).items()})
        assert not mean or mean == prospects(job.follow(rolls))
        rolls.append(pick([*totals]))


@pytest.mark.parametrize("path", EXAMPLE_PLANS, ids=lambda path: path.stem)
def test_an_example_has_odds_a_chart_and_a_play(path):
    text = run("plan", path, "--odds", "--chart", "night.svg").stdout
    assert text.split("\n\n")[1].startswith("How the night ends")
    assert all(label in text for label in ("What costs most", "Usual length", "Best change"))
    assert "to the getaway" in Path("night.svg").read_text()
    assert 0.4 < footpad.plan(path).chance < 0.75
    assert answer("plan", path, "--seed", 1)["ending"] in footpad.plan(path).endings


def test_the_usual_length_is_that_of_a_success():
    wait = {"action": "wait", "takes": "1d8"}
    stages = [{"action": "roll", "chance": "1 in 6"}, wait]
    assert "A success takes 5 rounds; half take 3 to 7" in str(footpad.plan(stages))


def test_the_dice_come_in_the_order_of_the_rules():
    top = (
        'patrol = { every = 2, chance = "1 in 6", evade = { action = "check", skill = "hide" } }\n'
    )
    job = plan(
        top + LOCK + f'who = ["{WREN}", "{JORY}"]\nnoise = "1 in 6"', "--rolls=1,2,6,6,1,4,1,1,6"
    )
    names = (
        ["open_locks"] * 2 + ["noise"] * 2 + ["time"] * 2 + ["patrol", "hide_in_shadows", "patrol"]
    )
    assert [step["name"] for step in job["steps"]] == names
    assert (job["ending"], job["rounds"]) == ("clean", 4)


def test_a_refused_stage_that_a_route_avoids_does_not_refuse_the_plan():
    refused = LOCK + 'who = "F1"\n'
    around = '[[stage]]\naction = "roll"\nchance = "50%"\non_fail = "go to Out"\n'
    out = '[[stage]]\nname = "Out"\naction = "wait"\n'
    assert plan(around + refused + out, "--odds")["chance"] == "1/2"
    assert plan(around + out + refused, "--odds")["allowed"] is False


def test_the_work_stops_when_the_caller_says_so():
    def pause():
        raise KeyboardInterrupt

    job = footpad.plan(EXAMPLES / "heist.toml")
    job.figures.pause = pause
    with pytest.raises(KeyboardInterrupt):
        job.odds()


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
    text = (EXAMPLES / "burglary.toml").read_text().replace("leather; CW 85", "no armor; CW 99")
    said = " ".join(run("plan", write("job.toml", text), "--odds").stdout.split())
    changed = write("more.toml", text.replace("OL 70", "OL 70; OL +10"))
    headline = run("plan", changed, "--odds").stdout.partition(". ")[0]
    assert f"10 more points of Open Locks: {headline}" in said


def asked(text, answers):
    return run("plan", write("job.toml", WHO + text), "--ask", stdin=answers.replace(",", "\n"))


def test_asking_tells_the_story():
    result = asked(MUG + LOCK, "15,2,7,30,7")
    assert "porter went down for 7 rounds." in result.stderr
    assert "wakes in 7 rounds. From here: 60% to succeed, 36% with no" in result.stderr
    assert result.stdout.startswith("MADE: away with the alarm ringing, after 8 rounds.")


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [
        ("15,2,7,wait 6,30,1", "MADE: away with the alarm ringing, after 8"),
        ("15,2,7,wait 6,undo,30,1", "MADE: away clean, after 2"),
        ("15,2,7,undo,undo,undo,undo,skip,made", "MADE: away clean, after at least 0"),
        ("made,7,failed,3", "FAILED at stage 2 (The door): stopped by an obstacle, after 4"),
        ("skip,alarm,wait forever,dance,made", "MADE: away with the alarm ringing"),
        ("skip,alarm,no alarm,made", "MADE: away clean"),
        ("15,2,7,tie up,wait 9,30", "MADE: away clean"),
        ("15,2,7,wake potter,wake porter,30", "MADE: away with the alarm ringing"),
        ("go to the roof,go to the door,99", "FAILED at stage 2"),
        ("alarm,15,", "FAILED at stage 1: stopped by an obstacle, after 0 rounds."),
    ],
)
def test_the_dm_can_leave_the_plan_at_any_prompt(answers, verdict):
    assert asked(MUG + LOCK, answers).stdout.startswith(verdict)


def test_asking_names_each_wait_and_a_patrol_that_does_not_come():
    top = 'patrol = { every = 2, chance = "1 in 6" }\n'
    told = asked(top + '[[stage]]\nname = "Packing"\naction = "wait"\ntakes = 2\n', "6").stderr
    assert "1. Packing: Spend 2 rounds" in told
    assert "The patrol does not come." in told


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
        (LOCK + 'on_fail = "go to the door"', 'stage 1: on_fail: "the door" is not a later stage'),
        (MUG + 'then = "go to the dor"\n' + LOCK, 'stage 1: then: Unknown stage "the dor". Did'),
        (MUG + 'then = "go to The door"\n' + LOCK * 2, "Give each its own name"),
        (MUG + 'then = "stop"', 'Give "go to NAME" or "end"'),
        (LOCK + 'noise = "7 in 6"', 'stage 1: noise cannot be "7 in 6". Give a chance'),
        (LOCK + 'damage = "plenty"', 'stage 1: damage cannot be "plenty". Give a number, dice'),
        (LOCK + "damage_if_made = -3", 'stage 1: damage_if_made cannot be "-3"'),
        (LOCK + 'takes = "1d6 weeks"', 'stage 1: takes: "1d6 weeks" is not dice'),
        (LOCK + 'takes = "1d20 hours"', "from 0 to 1,000 rounds"),
        ('[[stage]]\naction = "sneak"\nscene = ["drak"]', 'stage 1: Unknown scene "drak"'),
        (
            LOCK + 'on_fail = "leave behind"\notherwise = [{ who = "T1" }]',
            "stage 1: It is unclear whom to leave behind",
        ),
        ('people = "Wren"\n' + LOCK, 'people cannot be "Wren". Give a list'),
        ('people = ["T5"]\n' + LOCK, 'people: "T5" has no name'),
        ('people = ["Al: T5", "al: T6"]\n' + LOCK, "people: al is listed twice"),
        (LOCK + 'people = ["Al: T5"]', "Put it at the top of the file"),
        (
            'patrol = { every = 1, chance = "1%", evade = { action = "check", skill = "hide" } }\n'
            + '[[stage]]\naction = "wait"\ntakes = 1000\n' * 100,
            "too many ways for exact odds",
        ),
        (LOCK + 'who = ["Ann: T1", "Ann: T2"]', "stage 1: Ann is in this group twice"),
        (LOCK + "who = []", "Name at least one person"),
        ("[[stage]]\ntogether = []", "Give a list of tries"),
        (LOCK + "deadline = 5", "Put it at the top of the file"),
        ('deadline = "dawn"\n' + LOCK, '"2 hours"'),
        ("patrol = { every = 10 }\n" + LOCK, "patrol: It needs both every and chance"),
        (
            'patrol = { every = 1, chance = "1%", evade = { action = "fall", feet = 20 } }\n'
            + LOCK,
            "cannot evade a patrol",
        ),
        (LOCK + LOCK.replace("stage", "getaway") + "takes = -1", "getaway 1: takes"),
        (
            "deadline = 50000\n" + (LOCK + 'takes = "10d100"\n') * 100,
            "too many ways for exact odds. Have fewer",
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


def test_a_renaming_follows_into_a_group():
    run("cast", "add", "Jory", "T5")
    text = f'{LOCK}who = ["T1", "Jory"]\n'
    SavedPlans().save("job", text.encode(), replace=False)
    run("cast", "rename", "Jory", "Jorund")
    assert SavedPlans().text("job") == text.replace("Jory", "Jorund")


def test_advice_adds_its_points_to_the_even_share():
    job = footpad.plan([{"who": "T9; leather", "action": "check", "skill": "open locks"}])
    assert "10 more points of Open Locks: 57%" in " ".join(str(job).split())
