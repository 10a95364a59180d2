"""The site in a browser that fails, forgets, or runs no scripts."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, write
from hosting import build, hosting, store_files
from playwright.sync_api import expect
from screen import Screen

FAILING_READS = """const get = IDBObjectStore.prototype.get;
IDBObjectStore.prototype.get = function (key) {
    if (globalThis.isFailing) throw new DOMException("Connection lost", "UnknownError");
    return get.call(this, key);
}"""


@pytest.fixture
def context(browser):
    with browser.new_context(service_workers="block") as context:
        yield context


def save(screen, name):
    screen.box("Name").fill(name)
    screen.box("Stat line or pasted block").fill("F3")
    screen.press("Save")


def test_what_the_second_release_stored_opens_whole(context, site):
    stored = json.loads((ROOT / "tests/formats/browser-storage-1.json").read_text("utf-8"))
    store_files(context, site, stored["files"])
    screen = Screen(context, site, trouble=[], address="#view=cast")
    expect(screen.page.locator("#members b")).to_have_text(["Zoë", "Gate guard"])
    screen.press("Workshop")
    rules = [key for key in stored["files"] if key.startswith("rules/")]
    screen.unfold("Save and play")
    expect(screen.page.locator("#saved-rules").get_by_text("Open")).to_have_count(len(rules))


def test_a_failed_read_is_an_error_and_nothing_is_written_over(context, site):
    store_files(context, site, {"cast.toml": '[creatures]\nAnn = "T1"\n'})
    context.add_init_script(FAILING_READS)
    screen = Screen(context, site, trouble=[], address="#view=cast")
    screen.says("1 in the cast.")
    screen.page.evaluate("isFailing = true")
    save(screen, "Bo")
    screen.says("Not saved")
    screen.settle()
    expect(screen.page.locator("#offline")).to_contain_text("storage could not be read")
    screen.page.evaluate("isFailing = false")
    screen.press("Try again")
    expect(screen.page.locator("#offline")).to_be_hidden()
    screen.press("Save")
    expect(screen.page.locator("#members b")).to_have_text(["Ann", "Bo"])


@pytest.mark.parametrize("is_promised", [True, False])
def test_storage_that_is_not_safe_is_spoken_of_once(context, site, is_promised):
    context.add_init_script(f"navigator.storage.persist = async () => {json.dumps(is_promised)}")
    screen = Screen(context, site, trouble=[], address="#view=cast")
    notice = screen.page.locator("#unsafe")
    save(screen, "Ann")
    screen.says("Saved Ann.")
    if not is_promised:
        expect(notice).to_contain_text("No backup has been made here.")
        with screen.page.expect_download():
            screen.press("Back up now")
    save(screen, "Bo")
    screen.says("Saved Bo.")
    expect(notice).to_be_hidden()


def test_a_failed_download_can_be_tried_again(context, site):
    page = context.new_page()
    page.route("**/*wasm.bin", lambda route: route.abort())
    page.goto(site)
    expect(page.get_by_text("Footpad could not load")).to_be_visible()
    page.wait_for_timeout(500)
    page.unroute("**/*wasm.bin")
    page.get_by_role("button", name="Try again").click()
    page.get_by_role("textbox", name="Victim", exact=True).fill("orc")
    expect(page.locator("#mug h2")).to_contain_text("to knock out orc.")


def test_the_worker_is_told_of_a_touch_screen(browser, site):
    with browser.new_context(has_touch=True, service_workers="block") as context:
        screen = Screen(context, site, trouble=[])
        assert screen.page.workers[0].evaluate("navigator.maxTouchPoints") == 1


def test_the_one_file_says_so_when_it_cannot_run(browser, built):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((built / "footpad.html").as_uri())
        expect(page.get_by_text("Footpad cannot run here")).to_be_visible()


def test_an_open_tab_finds_a_new_build_on_focus_and_the_other_loses_nothing(browser, built):
    folder, trouble = Path(shutil.copytree(built, "site")).resolve(), []
    with hosting(folder) as link, browser.new_context() as context:
        first = Screen(context, link, trouble, "#view=cast")
        expect(first.text("now works here with no network")).to_be_visible()
        second = first.another_tab("#view=cast")
        assert build(folder, "--rules", write("ours.toml", "save.bonus = 2")).returncode == 0
        first.page.evaluate("dispatchEvent(new Event('focus'))")
        first.press("Reload")
        first.wait_to_start()
        save(second, "Ann")
        second.says("Saved Ann.")
        second.press("Reload")
        second.says("1 in the cast.")
    assert trouble == []


def test_share_copies_within_the_tap_or_shows_the_address(screen):
    """Safari refuses a write that starts after the tap's own task."""
    screen.page.evaluate("""() => {
        const write = navigator.clipboard.write.bind(navigator.clipboard);
        navigator.clipboard.write = (items) =>
            window.event?.type === "click" && !window.refuses ? write(items) : Promise.reject();
        navigator.clipboard.writeText = () => Promise.reject();
        document.execCommand = () => false;
    }""")
    screen.press("Share")
    expect(screen.text("Copied: an address")).to_be_visible()
    screen.page.evaluate("refuses = true")
    screen.press("Share")
    expect(screen.text("Copy this: an address")).to_be_visible()
    assert "&rules=handbook" in screen.box("The address to share").input_value()
