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


def install_browser():
    """Debian's Chromium, where this user may install it. Without it the page goes untested."""
    if find_browser() or not shutil.which("apt-get"):
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if not sudo or shutil.which("sudo"):
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]
        subprocess.call([*apt, "update"])
        subprocess.call([*apt, "install", "chromium"], stdout=subprocess.DEVNULL)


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
    install_browser()
    sys.exit(subprocess.call([PYTHON, "-m", "pytest", "--numprocesses", "3", *sys.argv[1:]]))
