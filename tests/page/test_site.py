"""Footpad with nothing to install: the one file, the static site, and their storage."""

import gzip
import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
from helpers import ROOT, answer, write
from hosting import build, hosting, store_files
from playwright.sync_api import expect
from screen import Screen


@pytest.fixture
def visit(browser):
    trouble = []
    with browser.new_context() as context:
        yield lambda link, address="": Screen(context, link, trouble, address)
    assert trouble == []


def save(screen, name, line):
    screen.press("Cast")
    screen.press("Add")
    screen.box("Name").fill(name)
    screen.box("Stat line or pasted block").fill(line)
    screen.press("Save")


def upload_a_workbook(screen):
    book = openpyxl.Workbook()
    for row in (["Name", "Class"], ["Zoë", "T7"]):
        book.active.append(row)
    book.save("party.xlsx")
    screen.press("Cast")
    screen.upload("Import", "party.xlsx")
    screen.shows("Imported ")


def until_kept_offline(screen):
    screen.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    screen.page.wait_for_timeout(300)


def test_the_one_file_works_from_disk_by_itself_and_keeps_its_cast(built, visit):
    screen = visit(Path(shutil.copy(built / "footpad.html", "handed on.html")).resolve().as_uri())
    screen.enter_dice(15, 19)
    screen.shows("Logged")
    upload_a_workbook(screen)
    screen.page.reload()
    screen.shows("Zoë")
    screen.shows("lives in this browser")
    screen.unfold("Back up and restore")
    assert answer("restore", screen.downloaded("Back up"))["added"] == ["Zoë", "the night"]


def test_the_example_shows_before_python_has_started_and_typing_is_kept(browser, site):
    with browser.new_context(service_workers="block") as context:
        page, held, asked = context.new_page(), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.route("**/*wasm.bin", lambda route: held.append(route))
        page.goto(site)
        expect(page.locator("#verdict")).to_have_text("56% to knock out ogre.")
        expect(page.get_by_role("button", name="goblin")).to_be_visible()
        expect(page.get_by_role("progressbar", name="Starting")).to_be_visible()
        page.get_by_role("textbox", name="Victim", exact=True).fill("orc")
        page.get_by_role("button", name="Enter dice").click()
        page.keyboard.type("15\n3\n9\n")
        expect(page.get_by_text("So far: 15, 3, 9")).to_be_visible()
        held[0].continue_()
        expect(page.locator("#verdict")).to_have_text("KNOCKED OUT: orc went down for 9 rounds.")
        assert [
            url for url in asked if "sheets" in url or not url.startswith((site, "data:"))
        ] == []


def test_dice_that_are_withdrawn_while_python_starts_log_nothing(browser, site):
    with browser.new_context(service_workers="block") as context:
        page, held = context.new_page(), []
        page.route("**/*wasm.bin", lambda route: held.append(route))
        page.goto(site)
        for withdrawal in ("Cancel", "Take back"):
            page.get_by_role("button", name="Enter dice").click()
            page.keyboard.type("15\n19\n")
            page.get_by_role("button", name=withdrawal).dispatch_event("click")
            page.wait_for_timeout(600)
        held[0].continue_()
        expect(page.locator("#verdict")).to_contain_text("Save: 1d20")
        expect(page.get_by_role("button", name="Next round")).to_be_hidden()


def test_after_one_visit_it_works_with_the_host_gone(built, visit):
    with hosting(built) as link:
        screen = visit(link)
        until_kept_offline(screen)
        installable = screen.context.new_cdp_session(screen.page).send(
            "Page.getInstallabilityErrors"
        )
        assert {each["errorId"] for each in installable["installabilityErrors"]} <= {"in-incognito"}
    again = visit(f"{link}index.html", "#victim=orc&rules=noah")
    again.says("to knock out orc.")
    upload_a_workbook(again)


def test_a_new_version_with_house_rules_replaces_the_old_whole_and_keeps_the_cast(built, visit):
    folder = Path(shutil.copytree(built, "site")).resolve()
    with hosting(folder) as link:
        screen = visit(link)
        save(screen, "Ann", "F3")
        screen.shows("Saved Ann.")
        until_kept_offline(screen)
        write("base.toml", "save.bonus = 2")
        ours = write("ours.toml", 'extends = "base.toml"\ntitle = "Our way"')
        assert build(folder, "--rules", ours).returncode == 0
        screen.page.reload()
        screen.press("Reload")
        screen.says("1 in the cast.")
    again = visit(link)
    again.says("49% to knock out ogre.")
    expect(again.text("(club, Our way)")).to_be_visible()
    assert len(again.page.evaluate("caches.keys()")) == 1


def test_two_tabs_that_save_at_once_keep_both(site, visit):
    tabs = [visit(site, f"#view=cast&name={name}&creature=F1") for name in ("Ann", "Bo")]
    at = tabs[0].page.evaluate("Date.now() + 1000")
    for tab in tabs:
        submit = "at => setTimeout(() => document.forms[0].requestSubmit(), at - Date.now())"
        tab.page.evaluate(submit, at)
    for tab in tabs:
        tab.shows("Saved")
    visit(site, "#view=cast").says("2 in the cast.")


@pytest.mark.parametrize(
    "fault",
    [
        "IDBObjectStore.prototype.put = function () { this.transaction.abort() }",
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
    ],
    ids=["full", "forbidden"],
)
def test_storage_that_fails_gets_a_plain_message(browser, site, fault):
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(fault)
        screen = Screen(context, site, trouble=[])
        save(screen, "Ann", "F3")
        screen.shows("storage is full, or is forbidden")
        screen.says("Nobody in the cast")
        screen.press("Blows")
        screen.knock_out()
        screen.shows("will not store the night")


def test_what_the_second_release_stored_opens_whole(browser, site):
    stored = json.loads((ROOT / "tests/formats/browser-storage-1.json").read_text("utf-8"))
    with browser.new_context(service_workers="block") as context:
        store_files(context, site, stored["files"])
        context.add_init_script("navigator.storage.persist = async () => false")
        screen = Screen(context, site, trouble=[], address="#view=cast")
        screen.says("2 in the cast")
        save(screen, "Ann", "F3")
        screen.downloaded("Back up now")
        expect(screen.page.locator("#notices")).to_be_empty()
        screen.press("Workshop")
        screen.unfold("Save and open")
        expect(screen.find("button", re.compile("^Open "))).to_have_count(2)


def test_a_failed_download_offers_to_try_again_or_to_reload(browser, site):
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.route("**/*wasm.bin", lambda route: route.abort())
        page.route("**/*sheets.bin", lambda route: route.fulfill(status=404))
        page.goto(site)
        expect(page.get_by_text("Footpad could not load")).to_be_visible()
        page.wait_for_timeout(500)
        page.unroute("**/*wasm.bin")
        page.get_by_role("button", name="Try again").click()
        page.get_by_role("textbox", name="Victim", exact=True).fill("orc")
        expect(page.locator("#verdict")).to_contain_text("to knock out orc.")
        page.get_by_role("button", name="Cast").click()
        page.get_by_label("Import", exact=True).set_input_files(write("cast.txt", "Al: F1"))
        expect(page.get_by_role("button", name="Reload")).to_be_visible()


def test_the_one_file_says_so_when_it_cannot_run(browser, built):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((built / "footpad.html").as_uri())
        expect(page.get_by_text("Footpad cannot run here")).to_be_visible()


def test_the_download_is_small_and_has_its_licences_and_nothing_of_the_server(built):
    files = [path for path in built.rglob("*") if path.is_file() and path.name != "footpad.html"]
    assert sum(path.stat().st_size for path in files) <= 8_000_000
    assert (built / "footpad.html").stat().st_size < 11_000_000
    app = gzip.decompress(next(built.glob("*/*-app.bin")).read_bytes())
    packages = {name.split("/")[0] for name in zipfile.ZipFile(io.BytesIO(app)).namelist()}
    assert packages == {"footpad", "msgspec", "propcache", "tomlkit"}
    for name in ("index.html", "footpad.html"):
        page = (built / name).read_text("utf-8")
        assert "Mozilla Public License" in page
        policy = re.search(r'Content-Security-Policy" content="(.*?)"', page)[1]
        assert re.findall(r"[\w-]*unsafe[\w-]*", policy) == ["wasm-unsafe-eval"]


def test_the_build_says_what_is_wrong(built):
    assert "npm is missing" in build("out", env={"PATH": ""}).stderr
    assert "no rule file" in build("out", "--rules", "missing.toml").stderr
    Path("mine").mkdir()
    write("mine/index.html", "My home page")
    assert "would be lost" in build("mine").stderr
    assert not Path("out").exists()


def test_the_wheels_are_those_that_the_tests_run_with():
    wheels = re.findall(r"(?m)^\S+==\S+", (ROOT / "browser/wheels.txt").read_text())
    assert len(wheels) == 7
    assert set(wheels) <= set((ROOT / "constraints.txt").read_text().split())
