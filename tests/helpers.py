"""Running the command and the server, as the tests do."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from click.testing import CliRunner

from footpad.cli import footpad as command
from footpad.web.dispatch import dispatch
from footpad.web.server import server_setup

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
EXAMPLE_PLANS = [EXAMPLES / f"{name}.toml" for name in ("burglary", "heist", "party-job")]
EXAMPLE_RULES = sorted(set(EXAMPLES.glob("*.toml")) - set(EXAMPLE_PLANS))
FOOTPAD = [sys.executable, "-m", "footpad"]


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


def posted(path, **body):
    """The answer of a route, with no HTTP."""
    return json.loads(dispatch(server_setup([], None), path, json.dumps(body).encode(), {})[1])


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


def ruled(action, *cards, dice=None, **options):
    """Ask the page's route for a ruling. A card is a text, or a text and its choices."""
    cards = [{"text": c} if isinstance(c, str) else {"text": c[0], "choices": c[1]} for c in cards]
    question = {"action": action, "cards": cards, "options": options}
    return posted("page/ruling", question=question, dice=dice and {"typed": [*map(str, dice)]})
