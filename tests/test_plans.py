import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from helpers import EXAMPLES, ROOT, answer, error, run, write

import footpad
from footpad.dice.notation import ways

WHO = 'who = "Wren: T5; Dex 17; hp 9; leather; CW 80; MS 50"\n'
CLIMB = '[[stage]]\naction = "check"\nskill = "climb walls"\n'
JUMP = '[[stage]]\naction = "jump"\nkind = "running-broad"\nneed = 12\n'
MUG = '[[stage]]\naction = "mug"\nvictim = "F1; Con 10; hp 7; no helmet"\n'
UNDEAD = '[[stage]]\naction = "mug"\nvictim = "zombie"\n'


def plan(text, *more):
    return answer("plan", write("job.toml", text), *more)


def chances(text, *more):
    return [stage["chance"] for stage in plan(text, "--odds", *more)["stages"]]


def test_the_whole_chance_is_the_product_of_the_stages():
    job = plan(WHO + CLIMB + JUMP + MUG + "rounds = 8", "--odds")
    assert [stage["chance"] for stage in job["stages"]] == ["4/5", "7/12", "1377/3200"]
    assert (job["chance"], job["weakest"]) == ("3213/16000", 3)
    assert (job["outcome"], job["steps"], job["reached"]) == (None, [], 0)


def test_a_plan_of_format_1():
    job = answer("plan", ROOT / "tests/formats/plan-1.toml", "--odds")
    stages = [Fraction(stage["chance"]) for stage in job["stages"]]
    # The sneak, the attack, the save and the duration; the fall kills on 22 or more of 4d6.
    mugging = Fraction(22, 25) * Fraction(15, 20) * Fraction(18, 20) * Fraction(9, 16)
    fall = 1 - Fraction(15, 6**4)
    assert stages == [
        *map(Fraction, ("3/5", "11/12", "2/5", "9/25")),
        fall,
        mugging,
        Fraction(3, 8),
    ]


def test_playing_every_face_of_every_die_gives_the_odds():
    job = footpad.plan(
        [
            footpad.jump(
                "T5; leather; hp 3; proficiencies jumping", "running-high", need=5, drop=10
            ),
            footpad.backstab("T5", "F1; hp 7", helpless=True),
            footpad.mug("T5", "F3", rounds=2, settings={"duration.dice": "1d4"}),
        ]
    )
    found = Counter()

    def throw(rolls, chance):
        ruling = job.follow(rolls)
        if ruling.outcome:
            found[ruling.outcome] += chance
            return
        dice = ruling.rulings[-1].played.waiting.dice
        for rolled, times in enumerate(ways(dice.count, dice.sides), dice.count):
            throw([*rolls, rolled], chance * Fraction(times, dice.sides**dice.count))

    throw([], Fraction(1))
    assert found == job.odds()
    assert 0 < job.chance < 1


@pytest.mark.parametrize(
    ("rolls", "headline", "reached"),
    [
        ("81,7", "FAILED at stage 1: stopped by an obstacle", 1),
        ("80,6", "FAILED at stage 2: stopped", 2),
        ("80,7,10,1,8", "FAILED at stage 3: stopped", 3),
        ("80,7,10,1,9", "MADE: away clean", 3),
    ],
)
def test_the_players_dice_run_on_until_a_stage_fails(rolls, headline, reached):
    job = plan(WHO + CLIMB + JUMP + MUG + "rounds = 8", "--rolls", rolls)
    assert (job["outcome"], job["reached"]) == (headline.split()[0].strip(":").lower(), reached)
    assert ("not used: 7" in str(job["warnings"])) == (reached == 1)
    assert run("plan", "job.toml", "--rolls", rolls).stdout.startswith(headline)


def test_asking_names_the_stage():
    result = run("plan", write("job.toml", WHO + CLIMB + JUMP), "--ask", stdin="5\n7\n")
    assert "Stage 2. Distance: 2d6" in result.stderr
    assert result.stdout.startswith("MADE")


def test_an_impossible_roll_names_its_stage():
    assert "Stage 2: The distance" in error(
        "plan", write("j.toml", WHO + CLIMB + JUMP), "--rolls=5,55"
    )


def test_a_seed_repeats_a_play():
    plays = {str(plan(WHO + CLIMB + JUMP + MUG, "--seed", seed)) for seed in (1, 1, 2)}
    assert len(plays) == 2


def test_a_refused_stage_is_named_and_leaves_no_chance():
    text = WHO + CLIMB + "modifier = -90\n" + UNDEAD
    job = plan(text)
    assert (job["allowed"], job["chance"], job["weakest"], job["steps"]) == (False, "0", 2, [])
    assert job["reasons"] == [{"code": "undead", "text": "Stage 2: The victim is undead."}]
    assert 'allow = "undead"' in run("plan", "job.toml", "--each-armor").stdout


def test_a_refusal_is_waived_in_the_file_or_by_the_command():
    assert plan(WHO + CLIMB + UNDEAD + 'allow = "undead"')["waived"][0]["code"] == "undead"
    assert plan(WHO + CLIMB + UNDEAD, "--allow", "undead", "--odds")["warnings"] == []
    assert "no effect" in plan(WHO + CLIMB, "--allow", "undead")["warnings"][0]


def test_each_armor_gives_what_wearing_it_would():
    run("cast", "add", "Wren", "T5; Dex 17; leather; CW 80; MS 50")
    stages = CLIMB + JUMP + MUG + "sneak = true"
    rows = plan('who = "Wren"\n' + stages, "--each-armor")["each_armor"]
    assert len(rows) == 16
    for row in rows[1:]:
        assert (
            row["success"] == plan(f'who = "Wren; {row["armor"]}"\n' + stages, "--odds")["chance"]
        )


@pytest.mark.parametrize(
    ("who", "in_no_armor"),
    [("Wren; club", "9/10"), ("Wren; hide", "1/5"), ("Pete: T3; leather; CW 80", "4/5")],
)
def test_each_armor_changes_only_who_and_only_the_usual_armor(who, in_no_armor):
    run("cast", "add", "Wren", "T5; leather; CW 80")
    rows = plan(f'who = "Wren"\n{CLIMB}who = "{who}"', "--each-armor")["each_armor"]
    assert rows[0]["success"] == in_no_armor


def test_whose_rules_win():
    Path("jobs").mkdir()
    write("jobs/ours.toml", 'name = "ours"')
    write("jobs/job.toml", f'{WHO}rules = "ours.toml"\n{MUG}{MUG}rules = "kerry"')

    def used(*more):
        return [stage["rules"] for stage in answer("plan", "jobs/job.toml", *more)["stages"]]

    assert used() == ["ours", "kerry"]
    assert used("--rules", "noah") == ["noah", "kerry"]


def test_whose_settings_win():
    text = f"{WHO}settings.save.bonus = 4\n{MUG}{MUG}settings = {{ 'save.bonus' = 8 }}"
    assert chances(text) == ["119/200", "17/40"]
    assert chances(text, "--set", "save.bonus=0") == ["153/200", "17/40"]


def test_a_setting_is_idle_only_if_no_stage_reads_it():
    assert plan(WHO + CLIMB + MUG, "--set", "save.bonus=1", "--odds")["warnings"] == []
    assert "no effect" in plan(WHO + CLIMB, "--set", "save.bonus=1", "--odds")["warnings"][0]


def test_a_what_if_gives_the_chance_of_the_whole():
    text = WHO + CLIMB + '[[stage]]\naction = "mug"\nvictim = "guard; chain mail"\n' * 2
    helmeted = plan(text.replace("mail", "mail; helmet"), "--odds")["chance"]
    what_if = plan(text, "--odds")["what_ifs"][0]
    assert (what_if["piece"], what_if["chance"]) == ("helmet", helmeted)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "has no stage"),
        (WHO + CLIMB * 201, "limit of 200"),
        ("format = 2\n" + WHO + CLIMB, "newer Footpad"),
        (WHO + '[stage]\naction = "check"', "[[stage]]"),
        (WHO + CLIMB.replace("stage", "stages"), 'Did you mean "stage"'),
        (WHO + 'victim = "orc"\n' + MUG, 'The key "victim" does not belong here. Put it in a'),
        (CLIMB, "stage 1: who is missing"),
        (WHO + 'thief = "T1"\n' + CLIMB, "Give one of them"),
        ('who = "zork"\n' + CLIMB, "who: "),
        (WHO + 'rules = "noha"\n' + CLIMB, 'rules: Unknown rule set "noha". Did you mean "noah"'),
        (WHO + "settings = 3\n" + CLIMB, 'settings cannot be "3". Give a table'),
        (WHO + "name = 3\n" + CLIMB, "name cannot be"),
        (WHO + CLIMB + JUMP + "ned = 3", 'stage 2: Unknown key "ned". Did you mean "need"'),
        (
            WHO + JUMP + "rod = true",
            'stage 1: The key "rod" does not belong here. This action takes',
        ),
        (WHO + CLIMB.replace("action", "acton"), 'Unknown key "acton". Did you mean "action"'),
        (WHO + '[[stage]]\nskill = "CW"', "stage 1: action is missing"),
        (WHO + CLIMB.replace("check", "chek"), 'Did you mean "check"'),
        (WHO + '[[stage]]\naction = "climb walls"', "A thief skill is a check"),
        (WHO + CLIMB.replace("check", "tumble"), "tumble takes no dice"),
        (WHO + '[[stage]]\naction = "mug"', "stage 1: victim is missing"),
        (WHO + MUG + 'sneak = "no"', 'stage 1: sneak cannot be "no". Give true or false'),
        (WHO + MUG + "rounds = 2.5", 'stage 1: rounds cannot be "2.5"'),
        (WHO + MUG + 'weapon = "clb"', 'stage 1: Unknown weapon "clb"'),
        (WHO + MUG + "settings.save.bonsu = 1", "stage 1: settings: "),
        (WHO + UNDEAD.replace('"zombie"', "[1]"), "stage 1: victim: A creature cannot be"),
        (WHO + '[[stage]]\naction = "tightrope"\nweight = 9', "stage 1: weight and holds go"),
    ],
)
def test_a_mistake_names_the_file_the_stage_and_the_key(text, said):
    message = error("plan", write("job.toml", text))
    assert message.startswith("Error: job.toml")
    assert said in message


def test_a_mistake_in_the_command_is_not_blamed_on_the_file():
    for option in ("--set=save.bonsu=1", "--allow=undad", "--rules=noha"):
        assert "job.toml" not in error("plan", write("job.toml", WHO + CLIMB), option)


def test_a_key_may_be_written_like_its_flag():
    assert chances(WHO + MUG + "to-hit = -20") == chances(WHO + MUG + "to_hit = -20")


def test_a_chance_of_any_length_is_written_out():
    rope = '[[stage]]\naction = "tightrope"\nwidth = 12\nlength = 10000\n'
    above, below = plan(WHO + rope * 25, "--odds")["chance"].split("/")
    assert (Decimal(above), Decimal(below)) == (17 ** (167 * 25), 20 ** (167 * 25))


def test_the_library_takes_a_file_or_a_list():
    path = EXAMPLES / "burglary.toml"
    job = footpad.plan(path)
    assert job.as_dict() == answer("plan", path, "--odds")
    assert f"{job.roll(seed=1)}\n" == run("plan", path, "--seed", 1).stdout
    assert f"{job.markdown()}\n" == run("plan", path, "--odds", "--markdown").stdout
    assert footpad.plan([stage.action for stage in job.stages]).chance == Fraction("0.5593")
    assert footpad.plan([{"action": "check", "who": "T1; CW 50", "skill": "CW"}]).chance == 0.5


@pytest.mark.parametrize("stages", [[], None, 3, ["mug"], "missing.toml"])
def test_the_library_refuses_what_is_no_plan(stages):
    with pytest.raises(footpad.FootpadError):
        footpad.plan(stages)


def test_names_in_a_plan_stay_text():
    text = f'name = "\\u001b[31m"\n{WHO}{CLIMB}name = "[red]\\u001b[2J{"long " * 40}"'
    shown = run("plan", write("job.toml", text)).stdout
    assert "\x1b" not in shown
    assert "[red]" in shown
    assert not re.search(".{81}", shown)
