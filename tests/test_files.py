"""Files at the edges: other systems, full disks, odd names and outsize TOML."""

import errno
import ntpath
import os
import subprocess
from pathlib import Path

import filelock
import pytest
from helpers import FOOTPAD, answer, error, run, write

from footpad import files


def test_a_file_that_another_program_has_open_is_left_whole(monkeypatch):
    def as_on_windows(*paths):
        raise PermissionError(13, "Access is denied")

    run("cast", "add", "Ann", "T3")
    monkeypatch.setattr(os, "replace", as_on_windows)
    assert "access is denied" in error("cast", "add", "Bo", "T3")
    assert len(answer("cast", "list")["creatures"]) == 1
    assert not list(Path().glob(".*.tmp"))


def test_a_new_rule_file_can_extend_one_on_another_drive(monkeypatch):
    write("base.toml", "save.bonus = 3")
    monkeypatch.setattr(os.path, "relpath", lambda *paths: ntpath.relpath("C:/base", "D:/"))
    run("rules", "new", "ours.toml", "--extends", "base.toml")
    assert answer("rules", "show", "ours.toml")["settings"]["save.bonus"] == 3


def test_a_pattern_that_no_shell_has_expanded():
    for name in ("a", "b [2]", "~$a"):
        write(f"{name}.csv", f"Name,Class\n{name},F1")
    assert len(answer("cast", "import", "--dry-run", "*.csv")["creatures"]) == 2
    assert len(answer("cast", "import", "--dry-run", "b [2].*")["creatures"]) == 1
    assert "Cannot read *.ods" in error("cast", "import", "*.ods")


@pytest.mark.filterwarnings("ignore:flock not supported")
def test_a_drive_with_no_locks(monkeypatch):
    def no_locks(*args):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", no_locks)
    assert answer("cast", "add", "Ann", "T3")["line"] == "T3"
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.1)
    with filelock.SoftFileLock("cast.toml.lock"):
        assert "Wait for the other Footpad" in error("cast", "add", "Bo", "T3")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 0x" + "f" * 5000, "too large"),
        ("save.bonus = [0o" + "7" * 5000 + "]", "too large"),
        ("save.bonus = " + "9" * 5000, "not valid TOML"),
        ("a." * 30_000 + "a = 1", "nested"),
        ("[" + '"a" . ' * 30_000 + "a]", "nested"),
        ("name = {" + "a." * 30_000 + "a = 1}", "nested"),
        ("name = " + "[" * 100 + "]" * 100, "nested"),
        ("name = " + "[" * 30_000, "not valid TOML"),
    ],
    ids=lambda value: value[:16],
)
def test_outsize_toml(text, cause):
    name = write("odd.toml", text)
    for line in (["rules", "show"], ["plan"], ["cast", "list", "--cast"], ["cast", "import"]):
        assert cause in error(*line, name)


@pytest.mark.parametrize("letters", ["x" * 250, "é" * 125])
def test_a_name_as_long_as_a_name_can_be(letters):
    run("cast", "add", "Ann", "T3", "--cast", f"{letters}.toml")
    run("cast", "export", f"{letters}.csv", "--cast", f"{letters}.toml")
    run("rules", "new", f"{letters}.tom")
    assert answer("cast", "import", f"{letters}.csv")["creatures"][0]["name"] == "Ann"


@pytest.mark.parametrize(
    "line", ["cast add Ann T3 --cast", "cast export", "cast import", "rules new", "plan"]
)
def test_a_name_that_is_too_long(line):
    assert "too long" in error(*line.split(), "x" * 300 + ".csv")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["compare --csv", "compare --json", "mug T9 ogre"])
def test_a_full_disk(line):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*FOOTPAD, *line.split()], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (
        2,
        b"Error: Cannot write the output: no space left on device.\n",
    )


def test_a_file_name_may_start_like_a_negative_number():
    run("cast", "add", "Ann", "T3", "--cast", "-1.toml")
    assert Path("-1.toml").exists()
    assert answer("mug", "ann", "orc", "--cast", "-1.toml")["allowed"]


def test_a_chain_of_rule_files_may_be_20_long():
    for number in range(1, 22):
        write(f"{number}.toml", f'extends = "{number - 1}.toml"'.replace('"0.toml', '"noah'))
    assert answer("rules", "show", "20.toml")["name"] == "20"
    assert "limit of 20" in error("rules", "show", "21.toml")


def test_an_empty_rule_file_is_pointed_out():
    ruling = answer("mug", "T9", "ogre", "--rules", write("ours.toml", "# to do\n"), "--odds")
    assert ruling["warnings"] == ["The file of ours sets nothing, so this is the Handbook's rule."]


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOTSUP])
def test_a_drive_that_refuses_locks_is_named_as_the_cause(monkeypatch, code):
    def refuse(*args):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    assert "does not support locks" in error("cast", "add", "Ann", "T3")


@pytest.mark.parametrize("setting", ["save.bonus", "damage.dice", "knockout.tests", "shock.tie"])
def test_a_setting_that_is_not_unicode(setting):
    assert setting in error("mug", "T5", "orc", "--set", f"{setting}=\udce9")


@pytest.mark.parametrize("code", ["\033[1;31m", "\033[1;31H", "\033]0;title\007"])
def test_a_terminal_code_in_one_line_does_not_end_an_import(code):
    write("party.txt", f"Al: F2\n{code}Bob\033[0m: T5\nCy: F3\n")
    imported = answer("cast", "import", "party.txt")["creatures"]
    assert [each["name"] for each in imported] == ["Al", "Bob", "Cy"]


def test_color_codes_are_no_part_of_a_name():
    assert answer("show", "\033[1;31mBob\033[0m: T5")["name"] == "Bob"


@pytest.mark.parametrize(
    ("line", "name"), [("cast export", "a.csv"), ("backup", "a.zip"), ("compare --chart", "a.svg")]
)
def test_a_file_that_is_written_over_is_kept_unless_replace_is_given(line, name):
    kept = Path(name.replace(".", ".old."))
    run(*line.split(), write(name, "first"), "--replace")
    assert not kept.exists()
    assert str(kept) in run(*line.split(), write(name, "second")).output
    assert kept.read_text() == "second"
