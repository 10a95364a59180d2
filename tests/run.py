"""Set up `.venv` with all that the tests need, and run them. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def find_browser():
    return os.environ.get("FOOTPAD_TEST_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )


def install_programs():
    """Debian's Chromium and npm, where this user may install them. The page's tests need both."""
    found = {"chromium": find_browser(), "npm": shutil.which("npm")}
    missing = [name for name, path in found.items() if not path]
    if not missing or not shutil.which("apt-get"):
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if not sudo or shutil.which("sudo"):
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]
        subprocess.call([*apt, "update"])
        subprocess.call([*apt, "install", *missing], stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    os.chdir(ROOT)
    if not PYTHON.exists():
        venv.create(".venv", with_pip=True)
    install = [
        "install",
        "--quiet",
        "--constraint",
        "constraints.txt",
        "--editable",
        ".[charts,dev]",
    ]
    subprocess.check_call([PYTHON, "-m", "pip", "--disable-pip-version-check", *install])
    install_programs()
    side_by_side = ["--numprocesses", "3", "--dist", "worksteal"]  # The slow tests lie together.
    sys.exit(subprocess.call([PYTHON, "-m", "pytest", *side_by_side, *sys.argv[1:]]))
