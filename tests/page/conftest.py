"""The page in real Chromium, over a slow network: as a phone with touch, and some as a desktop."""

import os
import shutil

import pytest
from helpers import serving
from playwright.sync_api import expect, sync_playwright
from run import find_browser
from screen import Screen

from footpad.cast.store import Cast

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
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
}
expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def browser():
    if not (path := find_browser()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with serving("--cast", folder / "cast.toml") as (_, link):
        yield folder, link


def pytest_generate_tests(metafunc):
    if "screen" in metafunc.fixturenames:
        is_both = metafunc.definition.get_closest_marker("both_widths")
        metafunc.parametrize("device", list(DEVICES) if is_both else ["phone"])


@pytest.fixture
def screen(device, browser, server, cast_file, monkeypatch):
    folder, link = server
    shutil.rmtree(folder)
    monkeypatch.setenv("FOOTPAD_CAST", str(folder / "cast.toml"))
    for name, line in CAST.items():
        Cast().save(name, line, replace=False)
    clipboard = ["clipboard-read", "clipboard-write"]
    with browser.new_context(**DEVICES[device], permissions=clipboard) as context:
        opened = Screen(context, link, trouble=[])
        opened.says("56% to knock out ogre.")
        yield opened
        assert opened.trouble == []
        assert opened.fits()
