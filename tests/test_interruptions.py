"""A change that is cut short, by a kill or by a full disk, loses nothing."""

import os
import random
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest
from helpers import answer, error, run, write

from footpad import FootpadError
from footpad.campaign import cast_commands, undoing
from footpad.campaign.cast import Cast
from footpad.campaign.saved_plans import SavedPlans
from footpad.campaign.stores import Files


class Killed(BaseException):
    pass


@contextmanager
def failing_after(writes, failure):
    """Let this many writes through. A full disk still lets a file be removed."""
    write_file, done = Files.write, count()

    def failing(store, key, data):
        if next(done) >= writes and (failure is Killed or data is not None):
            raise Killed if failure is Killed else FootpadError("No space left on device.")
        write_file(store, key, data)

    with pytest.MonkeyPatch.context() as patch, suppress(Killed, FootpadError):
        patch.setattr(Files, "write", failing)
        yield


def lines():
    return {entry.name: entry.line for entry in Cast().search("")}


def append_by_hand(line):
    write("cast.toml", Path("cast.toml").read_text() + f"{line}\n")


@pytest.mark.parametrize("writes", [1, 2, 3])
def test_the_next_command_finishes_a_change_that_was_killed(writes):
    run("cast", "add", "Ann", "T3")
    with failing_after(writes, Killed):
        cast_commands.add(None, "Bo", "F1", replace=False)
    assert lines() == {"Ann": "T3", "Bo": "F1"}
    assert [each["interrupted"] for each in answer("history")["changes"]] == [False, False]


@pytest.mark.parametrize("writes", [1, 2])
def test_it_does_not_overwrite_a_line_that_was_added_by_hand_meanwhile(writes):
    run("cast", "add", "Ann", "T3")
    with failing_after(writes, Killed):
        cast_commands.add(None, "Bo", "F1", replace=False)
    append_by_hand('Cy = "M2"')
    assert "Change 2 (Added Bo) was interrupted" in error("cast", "list")
    assert lines() == {"Ann": "T3", "Cy": "M2"}
    assert "Added Bo. (interrupted)" in run("history").stdout


def test_a_change_that_was_all_but_finished_is_not_called_interrupted():
    run("cast", "add", "Ann", "T3")
    with failing_after(3, Killed):
        cast_commands.add(None, "Bo", "F1", replace=False)
    append_by_hand('Cy = "M2"')
    assert lines() == {"Ann": "T3", "Bo": "F1", "Cy": "M2"}


@pytest.mark.parametrize("writes", range(5))
def test_a_disk_that_stays_full_loses_no_creature(writes):
    run("cast", "add", "Ann", "T3")
    with failing_after(writes, FootpadError):
        cast_commands.remove(Cast(), "Ann")
    if not lines():
        run("undo")
    assert lines() == {"Ann": "T3"}


def test_the_folder_is_synced_after_a_file_is_replaced(monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    run("cast", "add", "Ann", "T3")
    assert synced[-1] == Path().stat().st_ino


def everything_stored():
    return "".join(path.read_text(errors="replace") for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize("seed", range(8))
def test_every_version_is_still_in_a_file_or_in_the_history(seed):
    dice, hit_points, versions = random.Random(seed), count(1000), set()
    names = ["Ann", "Bo", "Cy", "Di"]
    run("cast", "add", "Ann", "T3")
    SavedPlans().save("Job", b'who = "Ann"\n[[stage]]\naction = "wait"\n', replace=False)

    def plan_text():
        return f'who = "Ann"\n[[stage]]\naction = "wait" # hp {next(hit_points)}\n'

    def edit_by_hand():
        # It replaces nothing, so that only Footpad could lose a version.
        append_by_hand(f'Hand{(points := next(hit_points))} = "F1; hp {points}"')
        plan = Path("cast-plans/Job.toml")
        if plan.exists():
            plan.write_text(plan.read_text() + f"# hp {next(hit_points)}\n")

    commands = [
        lambda: cast_commands.add(
            None, dice.choice(names), f"T3; hp {next(hit_points)}", replace=True
        ),
        lambda: cast_commands.rename(None, *dice.sample(names, 2)),
        lambda: cast_commands.remove(Cast(), dice.choice(names)),
        lambda: SavedPlans().save("Job", plan_text().encode(), replace=True),
        lambda: undoing.undo(None, force=dice.random() < 0.5),
        lambda: undoing.undo(None, dice.randint(1, 12), force=dice.random() < 0.5),
        edit_by_hand,
    ]
    for _ in range(50):
        writes = dice.choice([1, 2, 3, 99, 99])
        with failing_after(writes, dice.choice([Killed, FootpadError])):
            dice.choice(commands)()
        in_use = "".join(path.read_text() for path in Path().rglob("*.toml"))
        versions |= {word[:4] for word in in_use.split("hp ")[1:]}
        stored = everything_stored()
        assert {each for each in versions if f"hp {each}" not in stored} == set()
    assert len(versions) > 5
