"""What only a workbook can hold: merges, formats, formulas, hidden sheets and sheer size."""

import subprocess
import sys
import zipfile

import httpx
import openpyxl
import pytest
import xlsxwriter
from helpers import answer, error, serving

from footpad.reading.files import workbooks

SPACES = ["office", "table", "text", "style"]


def xlsx(rows, merges=(), formats=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    for cell, code in dict(formats).items():
        book.active[cell].number_format = code
    book.save("cast.xlsx")
    return "cast.xlsx"


def cell(text="", more=""):
    if not text:
        return f"<table:table-cell {more}/>"
    kind = "" if "value-type" in more else 'office:value-type="string"'
    return f"<table:table-cell {kind} {more}><text:p>{text}</text:p></table:table-cell>"


def row(*cells, times=1):
    cells = "".join(each if each.startswith("<") else cell(each) for each in cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(*rows):
    spaces = " ".join(f'xmlns:{s}="urn:oasis:names:tc:opendocument:xmlns:{s}:1.0"' for s in SPACES)
    with zipfile.ZipFile("cast.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return "cast.ods"


def imported(name):
    found = answer("cast", "import", "--dry-run", name)
    return {each["name"]: each["line"] for each in found["creatures"]}, " ".join(found["warnings"])


def test_cells_merged_down_are_shared_and_a_band_across_is_a_heading():
    rows = [
        ["Name", "Class", "Abilities", None, "Armor"],
        [None, None, "Str", "Dex"],
        ["The gate"],
        ["Ann", "F1", 9, 10, "hide"],
        ["Bo", None, 11, 12],
    ]
    merges = ["A1:A2", "B1:B2", "C1:D1", "E1:E2", "A3:E3", "B4:B5", "E4:E5"]
    assert imported(xlsx(rows, merges))[0] == {
        "Ann": "F1; Str 9; Dex 10; hide",
        "Bo": "F1; Str 11; Dex 12; hide",
    }


def test_with_one_creature_a_column_cells_merged_across_are_shared():
    rows = [["Name", "Ann", "Bo"], ["Class", "F1", "F2"], ["Armor", "hide"]]
    assert imported(xlsx(rows, ["B3:C3"]))[0] == {"Ann": "F1; hide", "Bo": "F2; hide"}


def test_a_name_merged_down_joins_its_rows():
    rows = [
        ["Name", "Class", "Level", "HP", "Weapon"],
        ["Ann", "Fighter", 3, 19, "club"],
        [None, "Thief", 4, None, "sap"],
    ]
    assert imported(xlsx(rows, ["A2:A3", "D2:D3"]))[0] == {"Ann": "F3/T4; hp 19; club; sap"}


def test_a_lone_1_could_be_1_or_100_percent_and_is_left_out():
    cast, warnings = imported(
        xlsx([["Name", "Class", "MS"], ["Ann", "T9", 1]], formats={"C2": "0%"})
    )
    assert cast == {"Ann": "T9"}
    assert "1% or 100%" in warnings


def test_a_formula_with_no_saved_value_costs_that_fact():
    cast, warnings = imported(xlsx([["Name", "HD", "HP", "XP"], ["Ann", 2, "=4+5", "=1+1"]]))
    assert cast == {"Ann": "HD 2"}
    assert warnings.count("formula with no saved value") == 1


def test_an_ods_has_merges_and_percentages_too():
    share = cell("60%", 'office:value-type="percentage" office:value="0.6"')
    cast, _ = imported(
        ods(
            row("Name", "Class", "MS", "HP"),
            row("Ann", cell("T9", 'table:number-rows-spanned="2"'), share),
            row("Bo", "<table:covered-table-cell/>", "45", cell(more='table:formula="of:=4+5"')),
            row(cell(more='table:number-columns-repeated="1024"'), times=1_048_000),
        )
    )
    assert cast == {"Ann": "T9; MS 60", "Bo": "T9; MS 45"}


def test_a_hidden_sheet_is_passed_over_and_named():
    book = openpyxl.load_workbook(xlsx([["Name", "HD"], ["Ann", 1]]))
    old = book.create_sheet("Old")
    old.append(["Name", "HD"])
    old.append(["Ghost", 9])
    old.sheet_state = "hidden"
    book.save("cast.xlsx")
    assert imported("cast.xlsx") == (
        {"Ann": "HD 1"},
        "cast.xlsx, sheet Old: It is hidden, and was passed over.",
    )


def test_a_note_beside_the_table_does_not_cost_the_row():
    assert imported(xlsx([["Name", "HD"], ["Ann", 1, None, "ask Jo"]]))[0] == {"Ann": "HD 1"}


@pytest.mark.parametrize("place", ["Z700000", "XFD1000"])
def test_a_far_cell_is_refused_and_named(place):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[place] = "Name", "x"
    book.save("far.xlsx")
    assert f"A cell at {place} " in error("cast", "import", "far.xlsx")


@pytest.mark.parametrize(
    "rows",
    [
        [row(cell(), times=1_048_000), row(cell(more='table:number-columns-repeated="60"'), "x")],
        [row("Bo", "1", times=1_000_000)],
        [row(cell("x", 'table:number-columns-repeated="999999999"'))],
    ],
)
def test_an_ods_that_would_fill_memory_is_refused(rows):
    assert "past the limit" in error("cast", "import", ods(row("Name", "HD"), *rows))


@pytest.mark.parametrize("number", [1e12, -1e20])
def test_a_time_that_no_clock_can_hold(number):
    book = xlsx([["Name", "HD", "XP"], ["Ann", 1, number]], formats={"C2": "[h]:mm:ss"})
    assert "formatted as a time" in error("cast", "import", book)


def test_a_cell_in_the_last_corner_is_refused_without_filling_memory():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Name", "x"
    book.save("far.xlsx")
    assert "far outside" in error("cast", "import", "far.xlsx")


def test_a_reader_that_dies_takes_nothing_with_it(monkeypatch):
    run = subprocess.run
    dying = [sys.executable, "-c", "import os; os._exit(134)"]
    monkeypatch.setattr(workbooks.subprocess, "run", lambda _, **more: run(dying, **more))
    assert "cast.xlsx: It is damaged" in error("cast", "import", xlsx([["Name"]]))


def test_no_upload_ends_the_server(cast_file):
    far = ods(row("Name"), row(cell(), times=1_048_000), row(*["x"] * 60))
    with serving() as (_, link), httpx.Client(base_url=link, trust_env=False) as client:
        data = (cast_file.parent / far).read_bytes()
        assert client.post("/api/cast/import", content=data).status_code == 400
        assert client.post("/api/show", json={"creature": "orc"}).status_code == 200


def test_the_placeholder_of_a_formula_that_was_never_calculated_is_not_imported():
    with xlsxwriter.Workbook("cast.xlsx") as book:
        sheet = book.add_worksheet()
        rows = [["Name", "HD", "AC"], ["Bo", 2, "=10-5"], ["Cy", 2, 0]]
        for number, cells in enumerate(rows):
            sheet.write_row(number, 0, cells)
    lines, warnings = imported("cast.xlsx")
    assert lines == {"Bo": "HD 2", "Cy": "HD 2; AC 0"}
    assert "a formula with no saved value" in warnings
