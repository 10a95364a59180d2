"""The page in real Chromium, over a slow network: as a phone with touch, and some as a desktop.

The tests run against `footpad serve`. A few also run against the static site.
"""

import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from helpers import serving
from hosting import build, hosting, store_files
from playwright.sync_api import expect, sync_playwright
from run import find_browser
from screen import Screen

from footpad.campaign.cast import Cast

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    # These only save time.
    "--js-flags=--liftoff-only",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI",
]
DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
CAST = {
    "Stinky Pete": "F3/T3; Str 16; warhammer",
    "Wren Underbough": "halfling T6; Dex 18; leather; MS 75",
    "Gribble": "dwarf C5; Con 14",
    "Bob": "F1; hp 4",
    "Tom": "F3; hp 14; AC 5",
}
expect.set_options(timeout=15_000)


def needs(program, path):
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed.")
    return path


@pytest.fixture(scope="session")
def browser():
    path = needs("Chromium", find_browser())
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with serving("--cast", folder / "cast.toml") as (_, link):
        yield folder, link


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """The static site. The first of pytest's workers builds it for them all."""
    needs("npm", shutil.which("npm"))
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            assert build(folder).returncode == 0
    return folder


@pytest.fixture(scope="session")
def site(built):
    with hosting(built) as link:
        yield link


def pytest_generate_tests(metafunc):
    if "screen" in metafunc.fixturenames:
        marked = metafunc.definition.get_closest_marker
        setups = [("desktop" if marked("desktop") else "phone", "server")]
        setups += [("phone", "site")] if marked("on_the_site_too") else []
        metafunc.parametrize(("device", "back_end"), setups)


@pytest.fixture
def screen(request, device, back_end, browser, cast_file, monkeypatch):
    if back_end == "server":
        folder, link = request.getfixturevalue("server")
        shutil.rmtree(folder)
        monkeypatch.setenv("FOOTPAD_CAST", str(folder / "cast.toml"))
    else:
        link = request.getfixturevalue("site")
    for name, line in CAST.items():
        Cast().save(name, line, replace=False)
    # The service worker has tests of its own.
    how = {"permissions": ["clipboard-read", "clipboard-write"], "service_workers": "block"}
    with browser.new_context(**DEVICES[device], **how) as context:
        if back_end == "site":
            store_files(context, link, {"cast.toml": Path(Cast().path).read_text("utf-8")})
        opened = Screen(context, link, trouble=[])
        opened.says("56% to knock out ogre.")
        yield opened
        assert opened.trouble == []
        assert opened.fits()
