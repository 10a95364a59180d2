import json
import os
import socket
import threading
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import anyio
import httpx
import ifaddr
import pytest
from helpers import EXAMPLES, answer, error, serving, write

from footpad.campaign.backups import stored_files
from footpad.web import answers, dispatch
from footpad.web.server import addresses, kept_token, server_setup

MUG = {"thief": "T9", "victim": "ogre"}
BURGLARY = tomllib.loads((EXAMPLES / "burglary.toml").read_text("utf-8"))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    cast = tmp_path_factory.mktemp("served") / "cast.toml"
    with (
        serving(
            "--cast", cast, "--rules", "handbook", "--rules", EXAMPLES / "helmets-help.toml"
        ) as (_, link),
        httpx.Client(base_url=link, trust_env=False, timeout=60) as client,
    ):
        yield client


@pytest.mark.parametrize(
    ("route", "body", "args"),
    [
        (
            "mug",
            MUG | {"rules": "noah", "settings": {}, "rolls": [12], "odds": False, "seed": 3},
            "T9 ogre --rules noah --rolls 12 --seed 3",
        ),
        (
            "mug",
            MUG | {"odds": True, "to_hit": -2, "settings": {"save.bonus": 1}},
            "T9 ogre --odds --to-hit -2 --set save.bonus=1",
        ),
        (
            "jump",
            {"who": "T5", "kind": "running-broad", "need": 12, "rolls": [7]},
            "T5 running-broad --need 12 --rolls 7",
        ),
        (
            "vault",
            {"who": "T5;hide", "height": "9'6\"", "seed": 1},
            "T5;hide --height 9.5 --seed 1",
        ),
        ("tightrope", {"who": "T5", "rod": True, "each_armor": True}, "T5 --rod --each-armor"),
        ("fall", {"who": "T5", "feet": 30, "seed": 1}, "T5 30 --seed 1"),
        ("tumble", {"who": "T5", "armed": True}, "T5 --armed"),
        ("skills", {"who": "T5", "points": {"MS": 30}}, "T5 --points MS=30"),
        (
            "mug",
            {"thief": "T9", "victim": "zombie", "allow": ["undead"], "odds": True},
            "T9 zombie --allow undead --odds",
        ),
        ("backstab", MUG | {"rolls": [12, 2]}, "T9 ogre --rolls 12,2"),
        ("check", {"who": "T5", "skill": "climb", "each_armor": True}, "T5 climb --each-armor"),
        ("plan", BURGLARY | {"seed": 2}, f"{EXAMPLES / 'burglary.toml'} --seed 2"),
        ("show", {"creature": "orc"}, "orc"),
        (
            "compare",
            {"rules": ["noah"], "vary": {"shock.per_point": [5, 10]}},
            "--rules noah --vary shock.per_point=5,10",
        ),
    ],
)
def test_the_api_gives_the_command_lines_object(client, route, body, args):
    assert client.post(f"/api/{route}", json=body).json() == answer(route, *args.split())


def test_asking_holds_no_state_between_rolls(client):
    def step(*rolls):
        return client.post("/api/mug", json=MUG | {"ask": True, "rolls": rolls}).json()

    assert step(15, 2)["next"] == {"name": "duration", "dice": "2d8", "least": 2, "most": 16}
    assert (step()["next"]["name"], step()["outcome"]) == ("attack", None)
    assert "next" not in step(15, 2, 9)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"thief": "T9", "victim": "orge"}', "ogre"),
        (b'{"thief": "T9"}', "victim"),
        (b'{"thief": 9, "victim": "ogre"}', "thief"),
        (b'{"thief": "T9", "victim": "ogre", "helples": true}', "unknown field `helples`"),
        (b'{"thief": "T9", "victim": "ogre", "cast": "other.toml"}', "unknown field"),
        (b'{"thief": "\xff"}', "JSON"),
        (b'{"settings": {"a": ' + b"[" * 100_000, "JSON"),
        (b"not JSON", "JSON"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_is_a_400(client, content, message):
    response = client.post("/api/mug", content=content)
    assert response.status_code == 400
    assert message in response.json()["error"]


def test_a_request_can_name_rules_but_never_a_path(client, tmp_path):
    path = str(tmp_path / write("secret.toml", ""))
    assert client.post("/api/mug", json=MUG | {"rules": "helmets-help"}).status_code == 200
    for route, body in (
        ("api/mug", MUG | {"rules": path}),
        ("api/compare", {"rules": [path]}),
        ("page/workshop", {"rules": path}),
    ):
        assert "Unknown rule set" in client.post(route, json=body).json()["error"]
    assert client.get("/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.example:80"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_site_can_neither_read_nor_change_the_cast(client, headers):
    assert client.post("/api/cast/list", headers=headers).status_code == 403
    assert (
        client.post(
            "/api/cast/add", json={"name": "Spy", "creature": "T1"}, headers=headers
        ).status_code
        == 403
    )
    assert client.post("/api/cast/list").json()["creatures"] == []


def test_the_page_is_served_under_a_strict_policy(client):
    policy = client.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'")
    assert "unsafe" not in policy


def test_limits(client):
    assert client.post("/api/mug", content=b" " * 300_000).status_code == 413
    assert client.post("/api/mug", content=iter([b" " * 150_000] * 2)).status_code == 413
    assert client.post("/api/cast/import", content=b" " * 21_000_000).status_code == 413
    many = client.post("/api/compare", json={"vary": {"level": "1..100", "attack.bonus": "0..9"}})
    assert many.status_code == 400
    assert "10,000" in many.json()["error"]


def run_async(function, *arguments):
    """Use a new thread, because after a test of the page Playwright's loop runs in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(anyio.run, function, *arguments).result()


def test_comparisons_that_never_end_do_not_hold_up_a_ruling_or_an_import(monkeypatch):
    from footpad.web.app import make_app

    release = threading.Event()
    stuck = (answers.bodies.Compare, lambda *_: {"released": release.wait(30)})
    monkeypatch.setitem(dispatch.routes(), "api/compare", stuck)
    transport = httpx.ASGITransport(make_app(server_setup([], None)))

    async def main():
        async with (
            httpx.AsyncClient(transport=transport, base_url="http://localhost") as client,
            anyio.create_task_group() as tasks,
        ):
            for _ in range(50):
                tasks.start_soon(client.post, "/api/compare")
            await anyio.wait_all_tasks_blocked()
            try:
                with anyio.fail_after(20):
                    upload = await client.post("/api/cast/import", content=b"Ann: F1")
                    assert upload.json()["creatures"]
                    return await client.post("/api/mug", json=MUG)
            finally:
                release.set()

    assert run_async(main).json()["allowed"]


@pytest.mark.parametrize("cause", ["the client leaves", "the server closes"])
def test_a_comparison_stops_when_nobody_waits_for_it(monkeypatch, cause):
    from footpad.web.app import make_app

    closing, started, rows, sent = threading.Event(), threading.Event(), [], []
    app = make_app(server_setup([], None), closing=closing)

    def slow_row(row):
        rows.append(row)
        started.set()
        time.sleep(0.001)

    monkeypatch.setattr("footpad.workshop.rows.Row.as_data", slow_row)
    body = {"rules": ["noah"], "victims": ["orc"], "vary": {"shock.per_point": "0..99:0.01"}}
    messages = [{"type": "http.request", "body": json.dumps(body).encode()}]

    async def receive():
        if messages:
            return messages.pop()
        await anyio.to_thread.run_sync(started.wait)
        if cause == "the server closes":
            closing.set()
            await anyio.sleep_forever()
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/api/compare", "query_string": b""}
    run_async(app, scope | {"headers": [(b"host", b"localhost")]}, receive, send)
    assert sent[0]["status"] == 503
    assert 0 < len(rows) < 9901


def test_another_host_needs_the_token():
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    with serving("--host", "127.0.0.2") as (_, link), httpx.Client(trust_env=False) as phone:
        root, _, token = link.partition("?token=")
        assert len(token) >= 16
        for url in (root, f"{root}main.js", f"{root}?token=wröng"):
            assert phone.get(url).status_code == 403
        assert phone.post(f"{root}api/mug", json=MUG).status_code == 403
        assert "<p>The token" in phone.get(root, headers={"Accept": "text/html"}).text
        assert (
            phone.post(
                f"{root}api/mug", json=MUG, headers={"Authorization": f"Bearer {token}"}
            ).status_code
            == 200
        )
        assert phone.get(link).status_code == 200
        assert phone.post(f"{root}api/mug", json=MUG).status_code == 200  # By the cookie.


def test_it_listens_on_loopback_and_a_port_in_use_gets_a_plain_message(client):
    address = urlsplit(str(client.base_url))
    assert address.hostname == "127.0.0.1"
    assert f"Port {address.port} is in use" in error(
        "serve", "--port", address.port, "--no-browser"
    )


def test_links_are_offered_for_each_network(monkeypatch):
    found = ["127.0.0.1", "192.0.2.7", "169.254.0.9", ("fe80::1", 0, 2), ("2001:db8::7", 0, 0)]
    adapter = ifaddr.Adapter("a", "a", [ifaddr.IP(ip, 24, "a") for ip in found])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert addresses("0.0.0.0") == ["127.0.0.1", "192.0.2.7"]
    assert addresses("::") == ["::1", "2001:db8::7"]


def test_a_download_from_a_house_rule_needs_no_other_file(client):
    body = {"rules": "helmets-help", "settings": {"attack.bonus": "2"}, "aims": []}
    file = write("ours.toml", client.post("/page/workshop", json=body).json()["file"])
    expected = answer("rules", "show", EXAMPLES / "helmets-help.toml", "--set", "attack.bonus=2")
    found = answer("rules", "show", file)
    assert (found["settings"], found["when"]) == (expected["settings"], expected["when"])


@pytest.mark.parametrize("path", [str(EXAMPLES / "gentle-noah.toml"), "../gentle-noah.toml"])
def test_a_plan_can_name_no_path(client, path):
    stage = {"action": "mug"} | MUG
    for body in (
        {"stages": [stage], "rules": path},
        {"stages": [stage | {"rules": path}]},
        {"stages": [stage | {"cast": path}]},
        {"file": path},
    ):
        assert client.post("/api/plan", json=body).json()["error"].lower().count("unknown") == 1


def test_a_plan_asks_for_each_die(client):
    job = client.post("/api/plan", json=BURGLARY | {"ask": True, "rolls": [5]}).json()
    assert (job["outcome"], job["reached"], job["next"]["dice"]) == (None, 2, "1d100")


def test_the_page_rewords_a_flag_but_not_a_file_that_is_named_like_a_setting(client):
    upload = partial(client.post, "/page/cast/import?name=save.txt", content=b"Zed: F1")
    upload()
    reply = upload().json()
    client.post("/api/cast/remove", json={"name": "Zed"})
    assert reply["problems"][0].startswith("save.txt, line 1")
    assert '("Replace same names")' in reply["problems"][0]


def test_a_kept_token_outlives_a_restart_in_a_file_that_only_its_owner_can_read():
    token, path = kept_token(None), Path("cast-token.txt")
    assert (kept_token(None), path.read_text()) == (token, token)
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600
    assert list(stored_files(None)) == []
    path.write_text("1")
    assert kept_token(None) not in ("1", token)
