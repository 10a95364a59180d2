"""The night as it is stored: new nights, backups, damage and older formats."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, answer, error, posted, ruled, run
from night_client import Client

WREN = "Wren: T9; hp 18; OL 60"


@pytest.fixture
def night():
    return Client()


def test_a_new_night_keeps_the_old_and_a_backup_holds_it(night):
    night.sap()
    run("backup", "all.zip")
    before = night.now
    assert posted("page/night/new")["log"] == []
    assert run("undo").stdout.startswith("Undid: Put away a night of 1 round: KNOCKED OUT")
    assert Client().now == before
    posted("page/night/new")
    assert answer("restore", "all.zip")["added"] == ["the night"]
    assert Client().now == before


def test_undo_stops_before_it_replaces_a_night_that_has_been_played_since(night):
    night.wait(3)
    posted("page/night/new")
    night.look().wait(1)
    assert "Another night has been played since" in error("undo")
    assert Client().now["status"] == "Round 1"


def test_a_plan_that_cannot_be_read_puts_no_night_away(night):
    night.wait(3)
    begin = {"type": "BeginPlan", "draft": {"data": {"stage": [{}]}}}
    assert "action is missing" in posted("page/night/new", first_command=begin)["error"]
    assert Client().now == night.now


def test_a_damaged_night_names_the_way_out():
    Path("cast-night.json").write_text("{")
    assert "Start a new night" in posted("page/night")["error"]
    assert ruled("mug", "T9", "ogre")["chance"]
    assert posted("page/night/new")["log"] == []


def test_nothing_is_stored_that_could_not_be_read_again(night):
    assert "Give 1 to 1,000 rounds" in night.attempt("PassTime", time="9" * 4300)
    long_fall = night.ruling("fall", WREN, dice=[], feet="1")
    assert night.attempt("LogRuling", **long_fall | {"ruling_id": "x" * 201})
    assert not Path("cast-night.json").exists()


def test_a_night_of_format_2_opens():
    shutil.copy(ROOT / "tests/formats/night-2.json", "cast-night.json")
    night = Client()
    assert night.now["status"] == "Round 13"
    assert night.sleepers == ["guard 2, tied up, wakes in 8 rounds"]
    assert night.prospects == "From here: 60% to succeed."


def test_a_night_of_format_1_opens_and_goes_on():
    shutil.copy(ROOT / "tests/formats/night-1.json", "cast-night.json")
    night = Client()
    assert night.sleepers == ["guard, tied up, wakes in 4 rounds"]
    assert (night.now["status"], night.prospects) == ("Round 5", "From here: 60% to succeed.")
    night.give("Wake", sleeper_id=night.id_of("guard"))
    night.throw(60)
    assert Client().now["play"]["headline"] == "MADE: away clean, after 4 rounds."


def test_a_night_of_format_1_in_a_backup_has_every_ruling_die_and_sleeper():
    run("restore", ROOT / "tests/formats/backup-1-with-checksums.zip")
    night = Client()
    assert night.sleepers == [
        "guard, tied up, wakes in 10 rounds",
        "guard 2, tied up, wakes in 10 rounds",
        "Porter wakes in 12 rounds",
    ]
    assert (night.now["status"], night.prompt) == ("Round 7", "Stage 6. Time: 1d10")
    assert night.now["unused_dice"] == ""
    assert all(each["ruling"]["question"] for each in night.now["log"] if each["ruling"])


def test_a_night_that_format_1_stored_and_could_not_read_opens():
    verdict = {"headline": "MADE", "subtitle": "", "text": "", "takes": "9" * 4301}
    events = [{"type": "ruled", "id": "1", "verdict": verdict}]
    Path("cast-night.json").write_text(json.dumps({"format": 1, "events": events}))
    assert Client().account == ["Round 0. MADE"]


def test_an_old_log_displaces_no_night_that_is_under_way(night):
    old = json.loads((ROOT / "tests/formats/page-3.json").read_text())["localStorage"]
    stored = {key: json.loads(old[f"footpad-{key}"]) for key in ("evening", "heist")}
    night.wait(1)
    assert posted("page/night/adopt", stored=stored)["status"] == "Round 1"
    assert "Another night has been played since" in error("undo")
    run("undo", "--force")
    assert Client().sleepers == ["F2 wakes in 2 rounds", "Bob wakes in 9 rounds"]
