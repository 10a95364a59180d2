"""The cases of `rulings.toml`."""

import shlex
import tomllib
from pathlib import Path

import pytest
from helpers import answer, run

from footpad.rules.settings import types

CASES = tomllib.loads(Path(__file__).with_name("rulings.toml").read_text("utf-8"))


def expected(case):
    return {key: value for key, value in case.items() if key not in ("line", "set")}


def command(case, without=None):
    settings = [f"--set={each}" for each in case.get("set", ()) if each.split("=")[0] != without]
    return [*shlex.split(case["line"]), *settings, "--seed", 1]


def found(case, without=None):
    ruling = answer(*command(case, without))
    ruling |= {
        "targets": {step["name"]: step["target"] for step in ruling["steps"] if "target" in step},
        "odds": {outcome: ruling["odds"].get(outcome) for outcome in case.get("odds", ())},
        "refused": [reason["code"] for reason in ruling["reasons"]],
        "waived": [reason["code"] for reason in ruling["waived"]],
    }
    if "headline" in case:
        ruling["headline"] = run(*command(case, without)).stdout.splitlines()[0]
    return {key: ruling[key] for key in expected(case)}


@pytest.mark.parametrize("claim", CASES)
def test_ruling(claim):
    assert found(CASES[claim]) == expected(CASES[claim])


@pytest.mark.parametrize("claim", CASES)
def test_every_roll_and_outcome_has_its_words(claim):
    line = command(CASES[claim])
    assert "None" not in run(*line).stdout + run(*line, "--odds").stdout


@pytest.mark.parametrize("key", types())
def test_every_setting_has_a_case_that_depends_on_it(key):
    setting_it = [case for case in CASES.values() if f"'{key}=" in str(case.get("set"))]
    setting_it.sort(key=lambda case: "--rolls" in case["line"])  # Rolls may not fit without it.
    assert any(found(case, without=key) != expected(case) for case in setting_it)
