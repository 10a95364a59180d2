"""A ruling from the page takes about as long with a large cast as with a small one."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import httpx
from timing import fastest, holds

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from helpers import serving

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
sys.exit(not all(results))
