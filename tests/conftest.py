import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from footpad.cli import footpad as command

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
EXAMPLE_RULES = sorted(set(EXAMPLES.glob("*.toml")) - {EXAMPLES / "burglary.toml"})
FOOTPAD = [sys.executable, "-m", "footpad"]


@pytest.fixture(autouse=True)
def cast_file(tmp_path, monkeypatch):
    """Every test has a folder and a cast of its own, and never sees the user's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CAST", str(tmp_path / "cast.toml"))
    monkeypatch.delenv("FOOTPAD_RULES", raising=False)
    return tmp_path / "cast.toml"


def run(*args, status=0, stdin=None):
    result = CliRunner().invoke(
        command,
        [str(arg) for arg in args],
        input=stdin,
        catch_exceptions=False,
        prog_name="footpad",
    )
    assert result.exit_code == status, result.output
    return result


def answer(*args, **more):
    return json.loads(run(*args, "--json", **more).stdout)


def error(*args, **more):
    result = run(*args, status=2, **more)
    assert not result.stdout
    return result.stderr


def write(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def nonzero(odds):
    return {outcome: chance for outcome, chance in odds.items() if chance}


@contextmanager
def serving(*args, env=None):
    """A real `footpad serve` on a free loopback port: its process and the link that it printed."""
    line = [*FOOTPAD, "serve", "--no-browser", "--port", "0", *map(str, args)]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, text=True, env=os.environ | (env or {})
    ) as server:
        try:
            yield server, re.search(r"http\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
