"""A tap on the page, as the cast and the night grow."""

import os
import sys
import tempfile
import tomllib
from functools import partial
from pathlib import Path

import httpx
from timing import fastest, holds

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from helpers import EXAMPLES, serving
from night_client import Client

from footpad.campaign.night import encoded, read_night

VICTIMS = ("Guard number 7; helmet", "ogre sentry", "Bob; F3; hp 9")


def cast_of(folder, count):
    path = Path(folder, f"{count}.toml")
    lines = (f'"Guard number {n}" = "F3; hp {n + 1}; chain mail"\n' for n in range(count))
    path.write_text("[creatures]\n" + "".join(lines))
    return path


def rule(client, link, victim):
    question = {"action": "mug", "cards": [{"text": "T9"}, {"text": victim}]}
    reply = client.post(f"{link}page/ruling", json={"question": question})
    assert "to knock out" in reply.json()["sheet"]["headline"]


def night_of(folder, count):
    """Store a night of rulings, dice and waits, with a plan in play."""
    cast = Path(folder, f"night-{count}.toml")
    os.environ["FOOTPAD_CAST"] = str(cast)
    client = Client()
    client.play(tomllib.loads((EXAMPLES / "heist.toml").read_text()) | {"deadline": 100_000})
    client.give("SetAlarm", is_up=True)
    sap = client.sap()
    night = read_night(cast).night
    while len(night.events) < count:
        night.log_ruling(str(len(night.events)), night.now.rulings[sap])
        night.wait(3)
    Path(folder, f"night-{count}-night.json").write_bytes(encoded(night.events))
    return cast


def wait_and_undo(cast):
    os.environ["FOOTPAD_CAST"] = str(cast)
    client = Client()
    client.wait(1)
    client.give("Undo")


with (
    tempfile.TemporaryDirectory() as folder,
    serving("--cast", cast_of(folder, 50)) as (_, small),
    serving("--cast", cast_of(folder, 5000)) as (_, large),
    httpx.Client(trust_env=False) as client,
):
    results = []
    for victim in VICTIMS:
        times = fastest({link: partial(rule, client, link, victim) for link in (small, large)}, 30)
        what = f"{victim}, with a cast of 5,000 / 50 ({times[large] * 1000:.0f} ms)"
        results.append(holds(what, times[large] / times[small], most=2))
    short, long = night_of(folder, 100), night_of(folder, 1000)
    times = fastest({cast: partial(wait_and_undo, cast) for cast in (short, long)}, 9)
    what = f"A tap in a night of 1,000 events / 100 ({times[long] * 1000 / 3:.0f} ms)"
    results.append(holds(what, times[long] / times[short], most=15))
sys.exit(not all(results))
