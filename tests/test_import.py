import csv
import datetime
import io
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from helpers import EXAMPLES, answer, error, run, write
from odf import opendocument, table, text

from footpad.cli import footpad as command

ROWS = [
    ["Name", "Class", "Level", "HD", "HP", "Str", "Height", "Armour", "Helmet"],
    ["Zoë", "Fighter/Thief", "3/4", "", 19, "18/00", "5'6\"", "Chainmail", "no"],
    ["Brute, the", "", "", "4+1", 22, "", 9, "none", "x"],
]
LINES = {
    "Zoë": "F3/T4; hp 19; height 5'6\"; Str 18/00; chain mail; no helmet",
    "Brute, the": "HD 4+1; hp 22; height 9'; no armor; helmet",
}


def delimited(rows, separator=",", end="\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=end).writerows(rows)
    return out.getvalue()


def xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("cast.xlsx")
    return "cast.xlsx"


def ods(rows):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Cast")
    for values in rows:
        row = table.TableRow()
        for value in values:
            cell = table.TableCell(valuetype="string")
            cell.addElement(text.P(text=str(value)))
            row.addElement(cell)
        sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    book.save("cast.ods")
    return "cast.ods"


def imported(*files, status=0):
    found = answer("cast", "import", "--dry-run", *files, status=status)
    return {each["name"]: each["line"] for each in found["creatures"]}, found["problems"]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_separator_line_end_and_encoding(separator, end, encoding):
    assert imported(write("cast.csv", delimited(ROWS, separator, end), encoding)) == (LINES, [])


@pytest.mark.parametrize("save", [xlsx, ods, lambda rows: write("cast.txt", delimited(rows, "\t"))])
def test_a_title_empty_rows_and_headers_in_any_order_or_case(save):
    headers = [
        "CHARACTER NAME",
        "class",
        "Lvl",
        "Hit Dice",
        "Hit Points",
        "Strength",
        "Ht.",
        "armor",
        "Helm?",
    ]
    rows = [["The garrison"], [], headers[::-1], ROWS[1][::-1], [""] * 9, ROWS[2][::-1]]
    assert imported(save(rows)) == (LINES, [])


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("HD", datetime.date(2026, 1, 1)),
        ("Str", datetime.time(18, 0)),
        ("Str", datetime.timedelta(hours=18)),
        *(("HD", cell) for cell in ("01-Jan", "Jan-02", "1/2/2026", "2026-01-01", 46023)),
        *(("Str", cell) for cell in ("18:00", "6:00 PM", 0.75)),
    ],
)
def test_a_cell_made_into_a_date_or_time_is_named(header, cell):
    found = answer("cast", "import", xlsx([["Name", "Class", header], ["Ann", "F1", cell]]))
    assert found["creatures"][0]["line"] == "F1"
    assert f'row 2: Left out "{header}": the cell was turned into a date' in found["warnings"][0]


def test_numbers_in_any_display_format_and_cells_that_hold_errors():
    rows = "Name;HD;HP;AC;Height (cm)\nAnn;0,5;4.7E+01;-2,00;91.44"
    assert imported(write("cast.csv", rows))[0] == {"Ann": "HD 1/2; hp 47; AC -2; height 3'"}
    broken = xlsx([["Name", "HD", "HP"], ["Ann", 2, "#DIV/0!"]])
    assert "cells hold an error" in answer("cast", "import", broken)["warnings"][0]


def test_bad_rows_are_reported_by_number_and_good_ones_kept():
    rows = "Name,Class,Con,Armor\nAnn,T3,12,\nBo,F1,40,\n,F1,9,\n"
    rows += "ann,F2,,\nCy,F1,9,chian\nDi,F1,9,hide,x\nEd,F1,,\n"
    result = run("cast", "import", write("cast.csv", rows), status=1)
    assert [line.split(":")[1] for line in result.stderr.splitlines()] == [
        f" cast.csv, row {n}" for n in (4, 5, 7)
    ]
    assert [each["name"] for each in answer("cast", "list")["creatures"]] == [
        "Ann",
        "Bo",
        "Cy",
        "Ed",
    ]
    assert "--replace" in run("cast", "import", "cast.csv", status=1).stderr


def test_a_dry_run_saves_nothing(cast_file):
    assert "Would import 5" in run("cast", "import", "--dry-run", EXAMPLES / "party.csv").stdout
    assert not cast_file.exists()


def test_a_text_of_several_blocks():
    blocks = (
        "The keep\n\nAnn: T3\nBo: AC 5; MV 9;\nHD 1; hp 4\nGrog: ogre; helmet\n\n"
        "Mole\n\nArmor Class: 6\n\nHit Dice: 2\n\nVole\nArmor Class: 7\nHit Dice: 1\n"
        "-----\nName: Cy\nClass: Mage\nLevel: 2\n-----\nAC 3; HD 9\n"
    )
    kept, (problem,) = imported(write("keep.txt", blocks), status=1)
    assert kept == {
        **{"Ann": "T3", "Bo": "HD 1; hp 4; AC 5", "Grog": "ogre; helmet"},
        **{"Mole": "HD 2; AC 6", "Vole": "HD 1; AC 7", "Cy": "M2"},
    }
    assert "line 22" in problem


def test_the_examples_export_and_import_back_unchanged():
    run("cast", "import", EXAMPLES / "party.csv", EXAMPLES / "garrison.txt")
    for name in ("=1+1", "'Tis", "@home"):
        run("cast", "add", name, "HD 1-1; AC -2; Str 18/00")
    before = {each["name"]: each["line"] for each in answer("cast", "list")["creatures"]}
    run("cast", "export", "out.csv")
    assert "'=1+1,,,HD 1-1,,-2,,Str 18/00" in Path("out.csv").read_text("utf-8")
    run("cast", "import", "out.csv", "--cast", "other.toml")
    after = answer("cast", "list", "--cast", "other.toml")["creatures"]
    assert len(after) == 13
    assert {each["name"]: each["line"] for each in after} == before


def test_another_cast_file_can_be_imported():
    assert imported(write("theirs.toml", '[creatures]\nAnn = "thief 3"')) == ({"Ann": "T3"}, [])


def test_each_earlier_export_that_differs_is_kept_beside_the_new_one():
    for name, kept in (("Ann", None), ("Bo", "e.old.csv"), ("Cy", "e.old-2.csv")):
        run("cast", "add", name, "T3")
        assert answer("cast", "export", "e.csv")["kept"] == kept
    assert "Bo" not in Path("e.old.csv").read_text("utf-8")
    assert answer("cast", "export", "e.csv")["kept"] is None


def test_an_import_names_what_it_replaces_with_its_old_line():
    for name, line in (("Ann", "T3; hp 9"), ("Bo", "F1")):
        run("cast", "add", name, line)
    line = ["cast", "import", write("new.txt", "ann: T4\nBo: F1\nCy: F2"), "--replace"]
    assert answer(*line, "--dry-run")["replaced"] == [{"name": "Ann", "line": "T3; hp 9"}]
    assert run(*line).stdout.endswith("It replaced these lines\n  Name  Stats\n  Ann   T3; hp 9\n")


@pytest.mark.parametrize("name", ["cast.toml.txt", "footpad-cast.toml (1).txt", "Cast (2).TOML"])
@pytest.mark.parametrize("command", [("cast", "import"), ("restore",)])
def test_a_released_backup_opens_under_the_name_that_a_phone_gave_it(command, name):
    run(*command, write(name, 'format = 1\n[creatures]\n"Gate guard" = "F2; helmet"\n'))
    assert [each["line"] for each in answer("cast", "list")["creatures"]] == ["F2; helmet"]


def test_an_export_cannot_replace_the_cast(cast_file):
    assert ".csv" in error("cast", "export", cast_file)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Ann,T3\n", "header row"),
        ("a.csv", 'Name,HD,Notes\nAnn,3,"shy\nBo,4,', "row 2 opens a quote"),
        ("a.xlsx", "PK\x03\x04 broken", "cannot be opened"),
        ("a.txt", "abc\0def", "not plain text"),
        ("a.pdf", "%PDF-1.4", "is a .pdf file, which Footpad does not read"),
        ("a.js", "Ann: F3", "is a .js file"),
        ("a.txt", '<?xml version="1.0"?>\n<npc>HD 2; hp 9</npc>', "not a list of creatures"),
        ("a.txt", '[\n  {"name": "Ann", "hp": 3}\n]', "not a list of creatures"),
        ("a.txt", "orc: {\n  numberAppearing: HD 2,\n},", "not a list of creatures"),
        ("a.txt", "Ann: F1\n" + "orc: HD 1\n" * 8, "most of it cannot be read"),
        ("a.csv", "Name,HD" + ",x" * 20_000 + "\nAnn,1", "16,384 columns"),
        ("a.csv", "\n" * 20_000_000, "no creatures"),
        ("a.txt", "Ann: F1" + "\n" * 20_000_000 + "Bo: F1", "250,000 rows"),
        ("a.txt", "Ann: F1\n" * 250_001, "250,000 rows"),
        ("a.csv", "Name,HD\n" + "Ann,1\n" * 1_000_000, "250,000 rows"),
        ("a.csv", "Name,HD\nAnn,1" + "," * 6_000_000 + "x", "5,000,000 cells"),
        ("a.txt", "x" * 21_000_000, "20 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(name, content, message):
    assert message in error("cast", "import", write(name, content))


def test_a_million_empty_rows_at_the_end_are_no_matter():
    assert imported(write("a.csv", "Name,HD\nAnn,1\n" + ",\n" * 1_000_000))[0] == {"Ann": "HD 1"}


def roster(names, encoding):
    return write("a.csv", "Name,Class\n" + "".join(f"{name},F1\n" for name in names), encoding)


WESTERN = ["Zoë", "Søren", "Hélène", "João", "Muñoz", "Nicolò", "D’Arcy", "Þórr", "Ægir", "Seán"]
WESTERN += ["Pete “Quick”", "Björn", "Chloé—the elder", "Cœur", "François"]


@pytest.mark.parametrize("names", [WESTERN, *([name] for name in WESTERN)], ids=" ".join)
def test_western_names_need_no_option_and_the_encoding_is_named(names):
    found = answer("cast", "import", roster(names, "cp1252"))
    assert [each["name"] for each in found["creatures"]] == names
    (note,) = found["warnings"]
    assert "read as cp1252" in note


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("mac-roman", "René"), ("cp1250", "Łukasz"), ("windows-1251", "Иван"), ("cp850", "Müller")],
)
def test_another_code_page_is_given_as_an_option(encoding, name):
    file = roster([name], encoding)
    assert "--encoding" in CliRunner().invoke(command, ["cast", "import", "--dry-run", file]).output
    found = answer("cast", "import", file, "--encoding", encoding)
    assert ([each["name"] for each in found["creatures"]], found["warnings"]) == ([name], [])


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("klingon", "Unknown encoding"), ("hex", "Unknown encoding"), ("utf-8", "not text in utf-8")],
)
def test_an_encoding_that_will_not_do_is_named(encoding, message):
    assert message in error("cast", "import", roster(["Zoë"], "cp1252"), "--encoding", encoding)


def test_an_accent_far_down_a_file_is_seen():
    text = (
        "Name,Class,Notes\n" + "".join(f"Bo {n},F1,{'x' * 9000}\n" for n in range(30)) + "Zoë,F1,"
    )
    assert list(imported(write("a.csv", text, "cp1252"))[0])[-1] == "Zoë"


@pytest.mark.parametrize(
    "rows",
    [
        'Al,F2,"6\'1"",6\nCy,F1,5\'9",7\nDi,F1,5\',3',
        'Al,F2,"6\'1"",6\nCy,F1,"5\'9""",7',
        "Al,F2,\"6',6\nCy,F1,5',7",
        "Al,F2,\"6',6",
    ],
)
def test_a_quote_that_is_never_closed_is_refused_by_its_row(rows):
    file = write("a.csv", f"Name,Class,Height,HP\nBo,F1,5',4\n{rows}")
    assert "row 3 opens a quote" in error("cast", "import", file)


def test_a_cell_may_hold_several_lines_and_a_name_may_start_with_a_quote():
    rows = 'Name,Class,Gear\nAl,F2,"club\nrope, helmet, torch"\n"Stinky\nPete",T3,\n"Quick" Di,F1,'
    assert imported(write("a.csv", rows))[0] == {
        "Al": "F2; helmet; club",
        "Stinky Pete": "T3",
        "Quick Di": "F1",
    }


def test_a_row_of_an_export_comes_back_though_it_could_not_be_typed(cast_file):
    cast_file.write_text('[creatures]\nAnn = "ogre; elf; T5"')
    run("cast", "export", "out.csv")
    assert imported("out.csv", "--replace")[0] == {"Ann": "ogre; elf; T5"}


@pytest.mark.parametrize(
    ("row", "line", "word"),
    [
        ("Skeleton,,,1,5,,,,,,,", "HD 1; hp 5", "skeleton"),
        ("Dwarf smith,,F2,,,,,,,,,", "F2", "dwarf"),
        ("Skeleton,,,1,5,,,,,,,skeleton", "skeleton; HD 1; hp 5", None),
        ("Dwarf friend,elf,F2,,,,,,,,,", "elf; F2", None),
        ("Cook,,,,3,,,,,,,0-level", "0-level; hp 3", None),
    ],
)
def test_a_row_added_to_an_export_is_told_that_its_name_gives_no_kind(row, line, word):
    write("in.csv", run("cast", "export", "-").stdout + row)
    found = answer("cast", "import", "in.csv")
    said = f'In an export a name is only a name. If it is meant, add "{word}" under Other.'
    assert [each["line"] for each in found["creatures"]] == [line]
    assert found["warnings"] == ([f"in.csv, row 2: {said}"] if word else [])


def test_a_cell_past_its_limit_costs_only_itself():
    found = answer("cast", "import", write("a.csv", f"Name,HD,Gear\nAnn,1,{'x ' * 6000}"))
    assert [each["line"] for each in found["creatures"]] == ["HD 1"]
    said = 'a.csv, row 2: Left out "Gear": the cell is past the limit of 10,000 characters.'
    assert found["warnings"] == [said]


def test_a_quote_that_swallows_more_than_a_cell_can_hold_names_its_row():
    said = error("cast", "import", write("a.csv", f'Name,HD\nAnn,"{"x" * 140_000}\nBo,2'))
    assert said.startswith("Error: a.csv: row 2 cannot be read")


@pytest.mark.parametrize(
    ("rows", "commas", "limit"), [(1, 16_384, "16,384 columns"), (501, 10_000, "5,000,000 cells")]
)
def test_a_table_that_is_too_wide_is_refused(rows, commas, limit):
    text = "Name,HD\n" + f"Ann,1{',' * commas}x\n" * rows
    assert f"past the limit of {limit}" in error("cast", "import", write("a.csv", text))
