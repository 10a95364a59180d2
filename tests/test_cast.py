import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import FOOTPAD, ROOT, answer, error, run

import footpad
from footpad.campaign.cast import Cast
from footpad.creatures.stated import Stated


def names():
    return [each["name"] for each in answer("cast", "list")["creatures"]]


def test_a_saved_name_ignores_case_and_accents_and_wins_over_the_bestiary():
    run("cast", "add", "Zoë", "T7")
    run("cast", "add", "guard", "guard; hp 8; helmet")
    assert answer("show", "ZOE; club")["stated"] == {
        "name": "Zoë",
        "classes": {"thief": 7},
        "weapons": ["club"],
    }
    assert answer("show", "Guard")["stated"]["hp"] == 8
    assert answer("show", "Second: guard; no helmet")["stated"]["name"] == "Second"
    assert '"Zoë"' in error("mug", "zoey", "ogre")


def test_a_block_comes_from_standard_input_and_only_what_it_states_is_stored(cast_file):
    run(
        "cast", "add", "gate guard", "-", stdin="Guard: AC 5; MV 9;\r\nHD 1; ML 12".encode("utf-16")
    )
    assert cast_file.read_text().endswith('"gate guard" = "guard; HD 1; AC 5"\n')


def test_replacing_must_be_asked_for():
    run("cast", "add", "Pete", "T3")
    assert "--replace" in error("cast", "add", "pete", "T4")
    run("cast", "add", "pete", "pete; T4", "--replace")
    assert answer("cast", "list")["creatures"][0]["stated"]["classes"] == {"thief": 4}
    assert "T4" in run("cast", "remove", "PETE").stdout
    assert names() == []


@pytest.mark.parametrize("name", ["", "a; b", "T9", "x" * 101])
def test_a_name_that_could_not_be_called_on_is_refused(name):
    assert "name" in error("cast", "add", name, "F1")


def test_renaming_never_overwrites_another():
    cast, thief = Cast(), footpad.creature("T3")
    for name in ("Ann", "Bo"):
        cast.save(name, thief, replace=False)
    with pytest.raises(footpad.FootpadError, match="already"):
        cast.save("bo", thief, replace=True, renames="Ann")
    cast.save("Cy", thief, replace=True, renames="Ann")
    assert names() == ["Cy", "Bo"]


def test_comments_survive(cast_file):
    cast_file.write_text(
        '# Ours\nformat = 1\n[creatures]\n# The party\nAnn = "T3"  # shy\nBo = "F1"\nCy = "F2"'
    )
    run("cast", "add", "Di", "F4")
    run("cast", "add", "ann", "T4", "--replace")
    run("cast", "remove", "bo")
    expected = '# Ours\nformat = 2\n[removed]\nBo = "F1"\n\n[creatures]\n'
    expected += '# The party\nAnn = "T4"  # shy\nCy = "F2"\nDi = "F4"\n'
    assert cast_file.read_text() == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'format = 1\n[creatures]\nAnn = "T3', "not valid TOML"),
        (b'format = 3\n[people]\nAnn = "T3"', "newer Footpad"),
        (b'format = 1\nAnn = "T3"', "does not belong"),
        (b"[creatures]\nAnn = 3", "stat line in quotes"),
        (b'[creatures]\nAnn = "T3"\nann = "T4"', "twice"),
        (b'[creatures]\n"Zo\xeb" = "T3"', "UTF-8"),
        (b'creatures = { Ann = "T3" }', "[creatures]"),
    ],
)
def test_a_damaged_or_newer_file_is_reported_and_never_overwritten(cast_file, content, message):
    cast_file.write_bytes(content)
    assert message in error("cast", "add", "Bo", "F1")
    assert cast_file.read_bytes() == content


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('guard = "T3; Con 40"', "Con 40"),
        ("guard = 3", "in quotes"),
        ('guard = "T3"\nGuard = "T4"', "twice"),
        ('guard = "T3"\nguard = "T4"', "twice"),
        ('guard = "T3', "not valid TOML"),
        ("guard = T3", "not valid TOML"),
        ("guard: T3", "not valid TOML"),
        ("“guard” = “T3”", "straight quotes"),
        ('Gu ard = "T3"', "not valid TOML"),
        ('gu.ard = "T3"', "full stop"),
    ],
)
def test_one_spoilt_line_spoils_no_other(cast_file, line, cause):
    cast_file.write_text(f'[creatures]\nAnn = "T3"\n{line}\nBo = "F1"', "utf-8")
    assert cause in error("show", "guard")  # The bestiary's must not stand in for it.
    assert answer("mug", "ann", "bo")["allowed"]
    assert answer("mug", "T3", "orc")["allowed"]
    assert cause in answer("cast", "list")["warnings"][0]
    assert cause in run("cast", "export", "out.csv").stderr
    assert len(Path("out.csv").read_text("utf-8").splitlines()) == 3


def test_a_newer_cast_is_not_read_line_by_line(cast_file):
    cast_file.write_text('format = 3\n[creatures]\nAnn = "T3"\nBo = F1')
    assert "newer Footpad" in error("show", "ann")


def test_eight_changes_to_one_creature_at_once_keep_eight():
    pieces = ["Str 9", "Dex 10", "Con 11", "Int 12", "Wis 13", "Cha 14", "hp 15", "club"]
    run("cast", "add", "pete", "T3")
    line = [*FOOTPAD, "cast", "add", "--replace", "pete"]
    adding = [subprocess.Popen([*line, f"pete; {p}"], stdout=subprocess.DEVNULL) for p in pieces]
    assert [process.wait() for process in adding] == [0] * 8
    assert set(Cast().meant("pete").line.split("; ")) == {"T3", *pieces}


@pytest.mark.parametrize(
    "pair",
    [
        ("Orc A", "Orca"),
        ("Guard 1-1", "Guard 11"),
        ("カキ", "ガキ"),
        ("कमल", "कमला"),
        ("Orc 🔴", "Orc 🔵"),
    ],
)
def test_names_that_differ_are_two_creatures(pair):
    for level, name in enumerate(pair, 1):
        run("cast", "add", name, f"F{level}", "--replace")
    assert [footpad.creature(f"{name}; hp 3").level for name in pair] == [1, 2]


@pytest.mark.parametrize("name", ["guard 1", "Guard1", "GUARD #1", "guárd-1", "Ｇuard  1"])
def test_names_that_differ_only_in_case_accents_or_gaps_are_one(name):
    run("cast", "add", "Guard 1", "F1")
    assert "already" in error("cast", "add", name, "F2")


def test_a_looser_spelling_finds_the_only_name_with_those_letters():
    for name in ("Gate guard", "O'Brien", "ガキ", "Guard 1-11"):
        run("cast", "add", name, "F4")
    for spelling in ("gateguard", "obrien", "o brien", "カキ", "guard 111"):
        assert footpad.creature(spelling).level == 4
    run("cast", "add", "Guard 11-1", "F1")
    assert '"Guard 1-11" or "Guard 11-1"' in error("show", "guard 111")


@pytest.mark.parametrize("new", ["Old Ann", "ANN", "Änn"])
def test_a_rename_keeps_the_place_and_the_comment(cast_file, new):
    text = '[creatures]\n# The party\n  {} = "{}"  # shy\nBo = "F1"\n'
    key = new if new == "ANN" else f'"{new}"'
    cast_file.write_text(text.format("Ann", "thief 3"))
    run("cast", "rename", "ann", new)
    assert cast_file.read_text("utf-8").endswith(text.format(key, "thief 3"))
    cast_file.write_text(text.format("Ann", "thief 3"))
    Cast().save(new, "Ann; T4", replace=True, renames="Ann")
    assert cast_file.read_text("utf-8").endswith(text.format(key, "T4"))
    assert "already" in error("cast", "rename", new, "bo")


def test_a_read_only_cast_is_not_rewritten(cast_file):
    run("cast", "add", "Ann", "T3")
    cast_file.chmod(0o444)
    assert "read-only" in error("cast", "add", "Bo", "F1")
    assert names() == ["Ann"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_ends_are_kept(cast_file, end):
    cast_file.write_bytes(f'[creatures]{end}Ann = "T3"{end}'.encode())
    run("cast", "add", "Bo", "F1")
    assert cast_file.read_bytes() == f'[creatures]{end}Ann = "T3"{end}Bo = "F1"{end}'.encode()


def test_a_hand_edit_shows_at_once_though_its_size_and_time_are_the_same(cast_file):
    run("cast", "add", "Ann", "T3")
    before = cast_file.stat()
    cast_file.write_text(cast_file.read_text().replace("T3", "T4"))
    os.utime(cast_file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert footpad.creature("ann").level == 4


def test_twenty_at_once_keep_twenty():
    adding = [
        subprocess.Popen([*FOOTPAD, "cast", "add", f"Guard {n}", "F1"], stdout=subprocess.DEVNULL)
        for n in range(20)
    ]
    assert [process.wait() for process in adding] == [0] * 20
    assert len(names()) == 20


@pytest.mark.parametrize("moment", ["os.fsync", "pathlib.Path.replace"])
def test_a_kill_in_mid_write_leaves_the_old_file(moment):
    run("cast", "add", "Ann", "T3")
    script = (
        f"import os, pathlib, footpad.cli; {moment} = lambda *_: os._exit(9); footpad.cli.main()"
    )
    assert subprocess.call([sys.executable, "-c", script, "cast", "add", "Bo", "F1"]) == 9
    run("cast", "add", "Cy", "F1")
    assert names() == ["Ann", "Cy"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_linked_cast_stays_linked_and_keeps_its_mode(cast_file, tmp_path):
    real = tmp_path / "real.toml"
    real.touch(0o600)
    cast_file.symlink_to(real)
    run("cast", "add", "Ann", "T3")
    assert (cast_file.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert "Ann" in real.read_text()


def test_the_option_wins_over_the_environment():
    run("cast", "add", "Ann", "T3", "--cast", "other.toml")
    assert names() == []
    assert "Ann" in run("cast", "--cast", "other.toml", "list").stdout


def test_a_format_1_cast_that_was_typed_by_hand_opens_whole(cast_file):
    shutil.copy(ROOT / "tests/formats/cast-1-by-hand.toml", cast_file)
    assert {each["name"]: each["line"] for each in answer("cast", "list")["creatures"]} == {
        "Wren": "halfling; T6; Dex 18; leather; sap",
        "Hild": "F6; hp 30; Str 18/76; plate mail; shield +1; helmet",
        "Grog": "ogre; hp 19",
        "Gribble": "dwarf; C5; Con 14",
        "Skeleton": "HD 1; AC 7",
        "Vhaun": "drow; T5",
        "Zib": "T3; hp 7; height 5'6\"; tumbling",
        "Brute": "HD 4+1; hp 21; AC 5; natural AC 8",
        "Osk": "thug",
        "Nix": "T7; kit assassin",
    }


def test_a_format_1_cast_opens_whole(cast_file):
    """Users have files like this one. It and these facts must never change."""
    shutil.copy(ROOT / "tests/formats/cast-1.toml", cast_file)
    listing = answer("cast", "list")
    assert listing["warnings"] == []
    assert [each["stated"] for each in listing["creatures"]] == [
        {
            **{
                "name": "Séra “Quick” Vane",
                "race": "half-elf",
                "classes": {"fighter": 3, "thief": 4},
            },
            **{"hp": 19, "ac": -1, "natural_ac": 9, "head_ac": 6, "thac0": 17, "save": 12},
            **{"saves": {"petrification": 11, "paralyzation": 13}, "shock": 85, "size": "M"},
            **{
                "height_ft": 5.5,
                "str": "18/00",
                "dex": 17,
                "con": 13,
                "int": 12,
                "wis": 9,
                "cha": 8,
            },
            **{"armor": "elven chain +1", "shield": True, "shield_plus": 2, "helmet": False},
            **{"bracers_ac": 6, "ring_of_protection": 1, "cloak_of_protection": 2},
            **{"weapons": ["footman's mace +1", "chain"], "proficiencies": ["jumping", "rope use"]},
            **{
                "skills": {"pick_pockets": 30, "move_silently": 55},
                "undead": False,
                "humanoid": True,
            },
        },
        {"name": "guard", "kind": "guard", "armor": "none", "helmet": True, "proficiencies": []},
        {"name": "Cook", "zero_level": True, "shield": False},
        {"name": "Thing", "hd": "1-1", "undead": True, "humanoid": False},
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("the guard", "F3; hp 20; proficiencies jumping"),
        ("guard in chain and a helm", "F3; hp 20; chain mail; helmet; proficiencies jumping"),
        ("guard (helmet)", "F3; hp 20; helmet; proficiencies jumping"),
        ("guard\nhp 4", "F3; hp 4; proficiencies jumping"),
        ("guard\n; hp 4", "F3; hp 4; proficiencies jumping"),
        ("guard; tumbling", "F3; hp 20; proficiencies jumping, tumbling"),
        ("guard dog", "dog"),
        ("Guard\nClass: Thief\nLevel: 2", "T2"),
        ("Guard (4): AC 7; MV 9; F1", "F1; AC 7"),
    ],
)
def test_a_saved_name_opens_a_phrase(text, line):
    run("cast", "add", "guard", "F3; hp 20; proficiencies jumping")
    assert str(footpad.creature(text)).endswith(line)


def test_the_bestiary_standing_in_for_a_saved_name_is_pointed_out():
    run("cast", "add", "guard", "F3")
    assert "not the one in the cast" in footpad.creature("two guards").warnings[0]


def test_changes_cannot_make_two_kinds_of_one():
    run("cast", "add", "Wren", "halfling T6")
    assert "two kinds" in error("show", "wren; ogre")


def test_a_sheet_with_a_misspelt_proficiency_is_saved_and_shown():
    run("cast", "add", "Ann", "-", stdin="Class: Thief\nLevel: 3\nProficiencies: Tumbiing")
    assert answer("show", "ann")["stated"]["proficiencies"] == ["tumbling"]


@pytest.mark.parametrize(
    ("line", "stated"),
    [
        ("T3; proficiencies tumbiing", {"classes": {"thief": 3}, "proficiencies": ["tumbiing"]}),
        ("ogre; elf; T5", {"kind": "ogre", "race": "elf", "classes": {"thief": 5}}),
        ("dwarf fighter 3, con 14", {"race": "dwarf", "classes": {"fighter": 3}, "con": 14}),
    ],
)
def test_a_stored_line_opens_even_if_it_could_not_be_typed(cast_file, line, stated):
    cast_file.write_text(f'[creatures]\nAnn = "{line}"')
    assert answer("show", "ann")["stated"] == {"name": "Ann"} | stated


def test_what_would_not_read_back_is_not_saved(cast_file):
    who = footpad.Creature(Stated(classes={"thief": 3}, proficiencies=("rope; use",)))
    with pytest.raises(footpad.FootpadError, match="would not read back"):
        Cast().save("Ann", who, replace=False)
    assert not cast_file.exists()


def test_a_name_with_a_colon_takes_nothing_from_a_saved_namesake():
    run("cast", "add", "Pete", "T3; hp 9")
    assert answer("show", "Pete: F9")["stated"] == {"name": "Pete", "classes": {"fighter": 9}}


def test_an_edit_by_a_loose_name_stops_and_gives_the_exact_one():
    for name in ("Gate guard", "Orc A"):
        run("cast", "add", name, "F2")
    assert '"Gate guard"' in error("cast", "add", "gateguard", "gateguard; helmet", "--replace")
    run("cast", "add", "Orca", "HD 9", "--replace")
    run("cast", "add", "gate guard", "gateguard; helmet", "--replace")
    lines = {each["name"]: each["line"] for each in answer("cast", "list")["creatures"]}
    assert lines == {"Gate guard": "F2; helmet", "Orc A": "F2", "Orca": "HD 9"}


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("F7; THAC0 19; save 15; hp 9", ["THAC0 14", "save 11"]),
        ("F7; THAC0 15; hp 9", None),
        ("F2; THAC0 19; save 15; hp 12", None),
        ("F1/T2; THAC0 19", ["THAC0 20"]),
    ],
)
def test_a_number_that_an_edit_leaves_behind_is_pointed_out(line, offered):
    run("cast", "add", "Al", "F2; THAC0 19; save 15; hp 9")
    saved = answer("cast", "add", "Al", line, "--replace")
    assert (saved.get("offered"), len(saved["warnings"])) == (offered, len(offered or ()))


def test_undecodable_standard_input_names_no_option_that_the_command_lacks():
    said = error("show", "-", stdin=b"F1 \x81\x8d\x90 caf\xe9")
    assert said == "Error: The stat block is not plain text. Use UTF-8.\n"
