"""Write the files that are made from the code. `test_package.py` fails if one is out of date.

Run it as `.venv/bin/python tests/generate.py`.
"""

import subprocess
import sys
import textwrap
from functools import partial
from pathlib import Path

from reference_pages import PARTS, reference_page
from script_types import script_types

from footpad.actions.catalog import CATALOG
from footpad.api import ACTIONS

ROOT = Path(__file__).parent.parent
STUB_HEAD = """\
# Made by tests/generate.py, so that editors can show each call. Do not edit it.
from collections.abc import Iterable, Mapping
from fractions import Fraction

from footpad.actions.action import Action as Action, Ruling as Ruling
from footpad.api import Changes, compare as compare, creature as creature, plan as plan
from footpad.campaign.stores import CastPath
from footpad.creatures.creature import Creature as Creature
from footpad.errors import FootpadError as FootpadError
from footpad.rules.loading import Rules
"""
INPUT_TYPES = {
    "creature": "str | Creature",
    "flag": "bool",
    "number": "int",
    "list": "Iterable[str] | str",
    "pairs": "Mapping[str, int]",
}


def parameter(field):
    option = field.option
    kind = INPUT_TYPES.get(option.form) or ("float | Fraction | str" if option.limits else "str")
    if field.is_argument:
        return f"{field.name}: {kind}"
    is_simple = field.default is None or isinstance(field.default, int)
    default = repr(field.default) if is_simple else "..."
    return f"{field.name}: {kind}{' | None' * (field.default is None)} = {default}"


def stub():
    imports = [f"from {kind.__module__} import {kind.__name__}" for kind in CATALOG.values()]
    calls = []
    for name, kind in CATALOG.items():
        arguments = [parameter(field) for field in kind.fields if field.is_argument]
        options = [parameter(field) for field in kind.fields if not field.is_argument]
        shared = "rules: Rules = None, settings: Changes = None, cast: CastPath = None"
        lines = ACTIONS[name].__doc__.split("\n")
        doc = "\n".join(textwrap.fill(line, 92, subsequent_indent="    ") for line in lines)
        body = textwrap.indent(f'"""{doc}\n"""', "    ")
        listed = ", ".join([*arguments, "*", *options, shared])
        calls.append(f"def {name}({listed}) -> {kind.__name__}:\n{body}\n")
    text = STUB_HEAD + "\n".join([*imports, "", *calls])
    for command in (["check", "--fix", "--select", "I"], ["format"]):
        line = [sys.executable, "-m", "ruff", *command, "--quiet", "--stdin-filename", "stub.pyi"]
        text = subprocess.check_output(line, input=text, text=True, cwd=ROOT)
    return text


GENERATED = {
    "src/footpad/__init__.pyi": stub,
    "src/footpad/web/static/types.d.ts": script_types,
    **{path: partial(reference_page, path) for path in PARTS},
    # The page offers these, so the installed package needs its own copies.
    **{
        f"src/footpad/plans/examples/{name}": partial((ROOT / "examples" / name).read_text, "utf-8")
        for name in ("burglary.toml", "heist.toml", "party-job.toml")
    },
}

if __name__ == "__main__":
    for path, make in GENERATED.items():
        (ROOT / path).write_text(make(), "utf-8")
