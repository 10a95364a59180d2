"""Run under Pyodide by the build: take in the house rules, answer the opening example, and pack.

Python starts several times faster from bytecode, and only Pyodide's own Python can write that.
"""

import ast
import importlib.util
import json
import marshal
import re
import sys
import zipfile
from pathlib import Path

WORK = Path("/work")
# Large parts of the standard library that neither Pyodide nor Footpad imports.
UNUSED = (
    *("unittest/", "doctest", "pdb", "bdb", "pydoc", "_pyrepl/", "xmlrpc/", "wsgiref/", "dbm/"),
    *("mailbox", "imaplib", "smtplib", "ftplib", "poplib", "optparse", "pickletools", "sqlite3/"),
    *("http/cookie", "http/server", "multiprocessing/", "_pyio", "_pydatetime", "_pydecimal"),
    *("tarfile", "argparse", "statistics", "configparser", "plistlib", "pstats", "trace.py"),
    *("modulefinder", "compileall", "wave", "profile", "cProfile", "socketserver", "ctypes/"),
)
THIEF, VICTIM = "Pwill: T9; club", "ogre"  # As in the page's state.js.


def opening_answers() -> dict[str, object]:
    from footpad.web import browser

    cards = [{"text": text, "choices": {}, "is_stored": False} for text in (THIEF, VICTIM)]
    rules = browser.rule_sets()[1]
    question = {"action": "mug", "cards": cards, "options": {}, "rules": rules, "switches": {}}
    requests: list[tuple[str, object]] = [
        ("menus", {}),
        ("ruling", {"question": question, "dice": None}),
        ("creature", {"card": cards[0], "is_a_victim": False}),
        ("creature", {"card": cards[1], "is_a_victim": True}),
    ]
    answers = {}
    for path, request in requests:
        body = json.dumps(request, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        answers[f"{path} {body}"] = json.loads(browser.answer(path, "", body.encode(), "{}"))[
            "answer"
        ]
    return {"answers": answers, "names": [THIEF.partition(":")[0], VICTIM]}


def build_in_rules() -> None:
    from footpad.rules.loading import load_rules
    from footpad.rules.writing import rule_file
    from footpad.web import browser

    rule_sets = [load_rules(path) for path in json.loads((WORK / "rules.json").read_text())]
    texts = {each.name: rule_file(each, named=True) for each in rule_sets}
    browser.BUILT_IN.write_text(json.dumps(texts))


def bytecode(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def shortened(source: bytes) -> bytes:
    """Without its comments and docstrings."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = "" if isinstance(node.value.value, str) else node.value.value
    return ast.unparse(tree).encode()


def pack(name: str, files: dict[str, bytes]) -> None:
    """Uncompressed, since gzip does better on the whole."""
    with zipfile.ZipFile(WORK / "out" / name, "w") as archive:
        for path, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), data)


def pack_folder(name: str, *, is_needed_at_start: bool) -> None:
    files = {}
    for path in (WORK / name).rglob("*"):
        inner = path.relative_to(WORK / name).as_posix()
        if path.suffix == ".py" and is_needed_at_start:
            files[f"{inner}c"] = bytecode(inner, path.read_bytes())
        elif path.suffix == ".py":
            files[inner] = shortened(path.read_bytes())
        elif path.is_file() and path.suffix != ".pyi" and ".dist-info/" not in inner:
            files[inner] = path.read_bytes()
    pack(f"{name}.zip", files)


def pack_standard_library() -> None:
    """What has been imported goes in as bytecode, and the rest as shortened source."""
    home = next(path for path in sys.path if path.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    files = {}
    with zipfile.ZipFile(home) as archive:
        for name in archive.namelist():
            if f"{home}/{name}" in used:
                files[f"{name}c"] = bytecode(name, archive.read(name))
            elif not name.startswith(UNUSED):
                files[name] = (
                    shortened(archive.read(name)) if name.endswith(".py") else archive.read(name)
                )
    pack("stdlib.zip", files)


def main() -> str:
    """What is wrong with a rule file, if anything."""
    sys.dont_write_bytecode = True
    sys.path.append(str(WORK / "app"))
    from footpad.errors import FootpadError

    try:
        build_in_rules()
        (WORK / "out/opening.json").write_text(json.dumps(opening_answers()))
    except FootpadError as error:
        return re.sub(r"/drive\d+/", "/", str(error))  # As build.py mounted them.
    pack_standard_library()
    pack_folder("app", is_needed_at_start=True)
    pack_folder("sheets", is_needed_at_start=False)
    return ""
