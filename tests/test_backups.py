"""One backup holds all that a DM made, and a restore is all or nothing."""

import hashlib
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import answer, error, posted, run, write

from footpad.campaign import stores
from footpad.campaign.backups import stored_files
from footpad.campaign.saved_rules import SavedRules
from footpad.errors import FootpadError

CAST = '# Ours.\nformat = 1\n\n[creatures]\n# The party.\nAnn = "T3"  # Owes money.\nBo = "F1"\n'
ABOUT = {"footpad-backup.toml": "format = 1"}


@pytest.fixture(autouse=True)
def backup(cast_file):
    write("old.toml", CAST)
    SavedRules("old.toml").save("Ours", b"# Agreed.\nattack.bonus = 2\n", replace=False)
    run("backup", "b.zip", "--cast", "old.toml")


def with_byte(data, after, offset):
    place = data.index(after) + offset
    return data[:place] + b"\x80" + data[place + 1 :]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return out.getvalue()


def test_it_holds_plain_files_that_come_back_just_as_they_were():
    names = ["footpad-backup.toml", "cast.toml", "rules/Ours.toml"]
    assert zipfile.ZipFile("b.zip").namelist() == names
    assert answer("restore", "b.zip")["added"] == ["Ann", "Bo", 'the rule "Ours"']
    assert stored_files(None) == stored_files("old.toml")
    assert run("restore", "b.zip").stdout == "All that is in the backup is here already.\n"


def test_what_differs_is_named_and_is_replaced_only_if_asked_and_then_kept():
    run("cast", "add", "bo", "F9")
    SavedRules().save("ours", b"attack.bonus = 3", replace=False)
    found = answer("restore", "b.zip")
    assert (found["added"], found["differs"]) == (["Ann"], ["bo", 'the rule "ours"'])
    assert Path("cast.toml").read_text().endswith('"F9"\n# The party.\nAnn = "T3"  # Owes money.\n')
    mine = stored_files(None)
    run("restore", "b.zip", "--replace")
    assert (
        answer("show", "bo")["stated"]["classes"],
        SavedRules().find("ours").usual.attack.bonus,
    ) == ({"fighter": 1}, 2)
    run("undo")
    assert stored_files(None) == mine


def test_an_older_backup_of_that_name_is_kept():
    older = Path("b.zip").read_bytes()
    assert Path(answer("backup", "b.zip")["kept"]).read_bytes() == older


def test_one_that_was_unpacked_and_zipped_again_still_does():
    files = {
        f"campaign/{name}": text
        for name, text in (ABOUT | {"cast.toml": CAST, "map.png": ""}).items()
    }
    Path("again.zip").write_bytes(
        zipped(files | {"__MACOSX/._cast.toml": "", "campaign/.DS_Store": ""})
    )
    found = answer("restore", "again.zip")
    assert (found["added"], found["passed_over"]) == (["Ann", "Bo"], ["map.png"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "damaged"),
        (zipped(ABOUT | {"cast.toml": CAST})[:-30], "damaged"),
        (
            zipped(ABOUT | {"cast.toml": CAST * 9}).replace(b"cast.toml", b"cast.toml\xff", 1),
            "damaged",
        ),
        (zipped({"cast.toml": CAST}), "no backup"),
        (zipped({"footpad-backup.toml": "format = 2"}), "newer Footpad"),
        *(
            (zipped(ABOUT | {"cast.toml": CAST, path: ""}), "leads outside")
            for path in (
                "../x.toml",
                "rules/../../x.toml",
                "/x.toml",
                "rules\\..\\..\\x.toml",
                "C:x",
            )
        ),
        (zipped(ABOUT | {"cast.toml": b" " * 53_000_000}), "limit of 50 MB"),
        (zipped({"footpad-backup.toml": '[files]\n"cast.toml" = "0"'}), "cast.toml is missing"),
        (zipped({"footpad-backup.toml": 'files."cast.toml" = "0"', "cast.toml": ""}), "changed"),
        (with_byte(zipped(ABOUT | {"cast.toml": CAST}), b"PK\x01\x02", 33), "damaged"),
        (
            with_byte(zipped(ABOUT | {"cast.toml": CAST}, zipfile.ZIP_DEFLATED), b"cast.toml", 20),
            "damaged",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_changes_nothing(data, cause):
    Path("bad.zip").write_bytes(data)
    assert cause in error("restore", "bad.zip")
    assert stored_files(None) == {}


def test_a_write_that_fails_halfway_is_taken_back(monkeypatch):
    run("cast", "add", "Cy", "F2")
    before, write_atomically = stored_files(None), stores.write_atomically

    def all_but_rules(path, data):
        if "rules" in path.parent.name:
            raise FootpadError("The disk is full.")
        write_atomically(path, data)

    monkeypatch.setattr(stores, "write_atomically", all_but_rules)
    assert error("restore", "b.zip") == "Error: The disk is full.\n"
    assert stored_files(None) == before


def test_whatever_is_backed_up_is_restored():
    write("old.toml", "[[ a cast with a mistake in it")
    write("old-rules/Windows.toml", "# caf\xe9", "cp1252")
    write("old-rules/Long.toml", "#" * 1_100_000)
    for number in range(97):
        write(f"old-rules/Rule {number}.toml", "")
    run("backup", "b.zip", "--cast", "old.toml")
    run("restore", "b.zip")
    assert stored_files(None) == stored_files("old.toml")
    assert len(stored_files(None)) == 101


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have such a name")
def test_a_file_that_could_not_be_restored_is_named_at_once():
    write("old-rules/a:b.toml", "")
    assert "a:b.toml" in error("backup", "b.zip", "--cast", "old.toml")


KILLED_HALFWAY = """
import os
from footpad.cli import main

def replace(draft, target, replace=os.replace):
    os._exit(9) if "Ours" in str(target) else replace(draft, target)

os.replace = replace
main()
"""


def test_the_next_command_finishes_a_restore_that_was_killed():
    assert subprocess.call([sys.executable, "-c", KILLED_HALFWAY, "restore", "b.zip"]) == 9
    assert not Path("cast-rules/Ours.toml").exists()
    run("show", "ann")
    assert Path("cast-rules/Ours.toml").exists()
    assert stored_files(None) == stored_files("old.toml")
    assert not [*Path().rglob("*.tmp"), *Path().glob("*unfinished*")]


def backup_of(files, method=zipfile.ZIP_DEFLATED):
    Path("made.zip").write_bytes(zipped(ABOUT | files, method))
    return "made.zip"


def test_a_rule_file_is_not_restored_as_the_cast():
    assert "no [creatures]" in error("restore", write("ours.toml", "save.bonus = 1"))
    assert answer("mug", "T5", "orc")["allowed"]


def test_a_restore_keeps_to_the_limit_on_rules():
    files = {f"rules/Rule {number}.toml": "save.bonus = 1" for number in range(101)}
    assert "limit of 100" in answer("restore", backup_of(files))["passed_over"][0]
    assert len(SavedRules().names()) == 100


def test_a_backup_that_finder_zipped_again_is_restored():
    checksum = hashlib.sha256(b"save.bonus = 1").hexdigest()
    manifest = f'format = 1\n[files]\n"rules/Zo\u00eb.toml" = "{checksum}"'
    name = backup_of({"footpad-backup.toml": manifest, "rules/Zoe??.toml": "save.bonus = 1"})
    # Finder writes the accent as a letter of its own, in UTF-8, and does not set the flag.
    Path(name).write_bytes(Path(name).read_bytes().replace(b"Zoe??", "Zoe\u0308".encode()))
    assert answer("restore", name)["added"] == ['the rule "Zo\u00eb"']


def test_only_stored_and_deflated_members_are_accepted():
    assert "compressed in a way" in error("restore", backup_of({}, zipfile.ZIP_BZIP2))


@pytest.mark.parametrize(
    "files", [{"night.json": '{"format": 9, "events": []}'}, {"cast.toml": "format = 9"}]
)
def test_a_backup_of_a_newer_format_is_refused(files):
    assert "newer Footpad" in error("restore", backup_of(files))


def test_a_night_of_a_newer_format_is_neither_read_nor_overwritten():
    write("cast-night.json", '{"format": 9, "events": []}')
    for route in ("page/night", "page/night/new"):
        assert "newer Footpad" in posted(route)["error"]
    assert "9" in Path("cast-night.json").read_text()
