"""Build Footpad's page as a static site, and as one file, which run Python in the browser.

It needs only Python and npm. All that it fetches is pinned, with its hash, in package-lock.json and
wheels.txt.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from assembling import assemble

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PLATFORM = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
ONLY_FOR_IMPORTS = ("python_calamine", "chardet", "markdown_it_py", "mdurl")
ONLY_OUTSIDE_A_BROWSER = (
    "cli",
    "static",
    "app.py",
    "server.py",
    "guard.py",
    "chart.py",
    "charts.py",
)


def run(what: str, *command: str | Path, folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"Could not {what}:\n{(done.stderr or done.stdout).strip()[-2000:]}")


def fetch(work: Path, npm: str) -> dict[str, str]:
    """Put Pyodide and the wheels into the folder, and return the wheels' licences."""
    run("fetch Pyodide", npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=work)
    pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *PLATFORM)
    run(
        "fetch the wheels",
        *pip,
        "--require-hashes",
        "-r",
        "wheels.txt",
        "-d",
        "wheels",
        folder=work,
    )
    licences = {}
    for path in sorted((work / "wheels").iterdir()):
        package = path.name.partition("-")[0]
        with zipfile.ZipFile(path) as wheel:
            wheel.extractall(work / ("sheets" if package in ONLY_FOR_IMPORTS else "app"))
            texts = [wheel.read(name).decode() for name in wheel.namelist() if "/LICENSE" in name]
        licences[package] = "\n".join(texts)
    return licences


def gather(work: Path, rules: list[Path]) -> None:
    """Footpad's own Python and scripts, and where Pyodide will find the rule files."""
    unwanted = shutil.ignore_patterns("__pycache__", "__main__.py", *ONLY_OUTSIDE_A_BROWSER)
    shutil.copytree(ROOT / "src/footpad", work / "app/footpad", ignore=unwanted)
    shutil.copytree(ROOT / "src/footpad/web/static", work / "page")
    for name in ("backend.js", "assets.js", "store.js"):
        shutil.copy(HERE / name, work / "page")
    drives = {path.anchor: f"/drive{number}" for number, path in enumerate(rules)}
    inside = [f"{drives[path.anchor]}/{path.relative_to(path.anchor).as_posix()}" for path in rules]
    (work / "mounts.json").write_text(json.dumps({inner: outer for outer, inner in drives.items()}))
    (work / "rules.json").write_text(json.dumps(inside))
    (work / "out").mkdir()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to write the site")
    parser.add_argument(
        "--rules",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="a house rule to build in; the first is the default",
    )
    options = parser.parse_args()
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        sys.exit(
            "npm is missing, and the build needs it to fetch Pyodide. Install Node.js 20 or later."
        )
    for path in options.rules:
        if not path.is_file():
            sys.exit(f"There is no rule file {path}.")
    is_ours = (options.folder / "footpad.html").exists()
    if options.folder.is_file() or (not is_ours and (options.folder / "index.html").exists()):
        sys.exit(f"{options.folder} is something else, which would be lost. Give a new folder.")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for name in (
            "package.json",
            "package-lock.json",
            "wheels.txt",
            "worker.js",
            "prepare.mjs",
            "prepare.py",
        ):
            shutil.copy(HERE / name, work)
        licences = fetch(work, npm)
        gather(work, [path.resolve() for path in options.rules])
        run("prepare the page", node, "prepare.mjs", folder=work)
        assemble(work, licences, options.folder)
    print(f"Wrote the site to {options.folder}. Its footpad.html is the whole of it in one file.")


if __name__ == "__main__":
    main()
