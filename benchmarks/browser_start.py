"""The site's first live answer, against a bare start of Pyodide in the same browser."""

import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import fastest, holds

ROOT = Path(__file__).parent.parent
sys.path += [str(ROOT / "tests"), str(ROOT / "tests/page")]
from hosting import build, hosting  # noqa: E402
from run import find_browser  # noqa: E402

BARE = {
    "bare.html": """<script>new Worker("bare.js", { type: "module" }).onmessage =
        ({ data }) => document.body.append(data)</script><body>""",
    "bare.js": """import { loadPyodide } from "./node_modules/pyodide/pyodide.mjs";
        postMessage((await loadPyodide()).runPython("'started'"));""",
}


def until(browser, address, words):
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(address)
        page.wait_for_function(f"() => document.body.innerText.includes('{words}')", polling=20)


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    build(folder).check_returncode()
    for name in ("package.json", "package-lock.json"):
        shutil.copy(ROOT / "browser" / name, folder)
    subprocess.run([shutil.which("npm"), "ci", "--silent"], cwd=folder, check=True)
    for name, text in BARE.items():
        Path(folder, name).write_text(text)
    browser = playwright.chromium.launch(
        executable_path=find_browser(), args=["--disable-background-networking"]
    )
    with hosting(folder) as link:
        jobs = {
            "bare": partial(until, browser, f"{link}bare.html", "started"),
            "site": partial(until, browser, f"{link}#victim=orc", "to knock out orc"),
        }
        times = fastest(jobs, turns=4)
what = f"the first live answer ({times['site']:.1f} s) / a bare start ({times['bare']:.1f} s)"
sys.exit(not holds(what, times["site"] / times["bare"], most=1.25))
