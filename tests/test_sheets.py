"""The cases of `sheets.toml`."""

import csv
import io
import tomllib
from pathlib import Path

import openpyxl
import pytest

from footpad.campaign.importing import Import
from footpad.creatures.lines import stat_line

CASES = tomllib.loads(Path(__file__).with_name("sheets.toml").read_text("utf-8"))


def read(data, name):
    found = Import()
    found.read(data, name)
    return found, {
        who.name: stat_line(who.stated, named=False) for _, who in found.creatures.values()
    }


@pytest.mark.parametrize("claim", CASES)
def test_sheet(claim):
    case = CASES[claim]
    found, cast = read(case["text"].encode(), case.get("name", "cast.csv"))
    assert cast == case["cast"], (found.problems, found.warnings)
    warnings = [each for each in map(str, found.warnings) if "columns not used" not in each]
    for key, said in (("warns", warnings), ("loses", [*map(str, found.problems)])):
        assert [text for text in case.get(key, ()) if text not in "\n".join(said)] == [], said
        assert key in case or not said
    assert len(found.problems) == len(case.get("loses", ()))


def test_each_csv_reads_the_same_as_a_sheet_of_a_workbook():
    book, expected = openpyxl.Workbook(), {}
    for case in CASES.values():
        if "name" not in case and not expected.keys() & case["cast"].keys():
            sheet = book.create_sheet()
            for row in csv.reader(io.StringIO(case["text"])):
                sheet.append(
                    [int(cell) if cell.isdigit() and cell != "00" else cell for cell in row]
                )
            expected |= case["cast"]
    book.save("all.xlsx")
    assert read(Path("all.xlsx").read_bytes(), "all.xlsx")[1] == expected
