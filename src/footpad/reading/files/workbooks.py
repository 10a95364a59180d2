"""Reading XLSX, ODS and XLS files into grids.

Calamine is native code, and a damaged file can crash it, so it runs in a separate process.
"""

import datetime
import io
import os
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, msgpack

from footpad.errors import FootpadError
from footpad.files import MB
from footpad.reading.files.ods import checked_merges
from footpad.reading.rows.grids import MAX_CELLS, MAX_ROWS, Cell, Grid, Merge, made_a_date, too_far
from footpad.text import shorten

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_UNPACKED = 200 * MB
MAX_MEMORY = 1500 * MB
MAX_SECONDS = 60
# Calamine gives such a cell of an XLSX file as a blank, with no sign that anything was there.
_NO_VALUE = re.compile(rb'(?:</f>|<f [^<>]*/>)(?:<v ?/>|<v></v>)?</c>| t="e"')
# A program that cannot calculate, such as XlsxWriter, stores 0 for each formula, and asks for the
# workbook to be calculated when it is opened.
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_PLACEHOLDER = re.compile(rb"(</f>|<f [^<>]*/>)<v>0</v>")
_ADVICE = "Save it again as XLSX, ODS or CSV."


class Workbook(Struct, frozen=True):
    sheets: dict[str, Grid] = {}
    hidden: list[str] = []
    lacks_values: bool = False  # Some cell has an error, or a formula that was never worked out.


def read_workbook(data: bytes) -> Workbook:
    # A browser has no processes. There the page starts its worker again if calamine ends it.
    answer = (
        _workbook_or_why_not(data) if sys.platform == "emscripten" else _from_another_process(data)
    )
    if isinstance(answer, str):
        raise FootpadError(answer)
    return answer


def _from_another_process(data: bytes) -> Workbook | str:
    home = str(Path(__file__).parents[3])
    paths = os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), home)))
    try:
        reader = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=data,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": paths, "RUST_BACKTRACE": "0"},
            timeout=MAX_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        return f"It is damaged, or has cells far outside its table. {_ADVICE}"
    answer: Workbook | str = msgpack.decode(reader.stdout, type=Workbook | str)
    return answer


def _workbook_or_why_not(data: bytes) -> Workbook | str:
    try:
        return _workbook(data)
    except FootpadError as error:
        return str(error)
    except BaseException as error:  # Calamine's panics are no `Exception`.
        if "limit exceeded" in str(error):
            return "It has cells far outside its table. Delete them."
        if isinstance(error, OverflowError) or "TimeDelta" in str(error):
            return "A cell that is formatted as a time is too large for one. Format it as a number."
        return f"It cannot be opened as a spreadsheet ({shorten(str(error))}). {_ADVICE}"


def _workbook(data: bytes) -> Workbook:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook, ods_merges = Workbook(), None
    if data.startswith(b"PK"):
        archive = _checked_archive(data)
        if "content.xml" in archive.namelist():
            ods_merges = checked_merges(archive.open("content.xml"))
        if _was_never_calculated(archive):
            data = _without_placeholders(archive)
        workbook = Workbook(lacks_values=_lacks_values(data))

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    area = 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            workbook.hidden.append(about.name)
        elif about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            rows, columns = (index + 1 for index in sheet.end or (0, 0))
            area += rows * columns
            if area > MAX_CELLS or rows > MAX_ROWS:
                raise too_far(rows, columns)
            merges = _merges(sheet) if ods_merges is None else ods_merges.get(about.name, [])
            workbook.sheets[about.name] = _grid(sheet, merges)
    return workbook


def _checked_archive(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise FootpadError(f"It unpacks past the limit of {MAX_UNPACKED // MB} MB.")
    return archive


def _lacks_values(data: bytes) -> bool:
    """Whether any cell of an XLSX file holds an error, or a formula with no saved value."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
    return any(_NO_VALUE.search(archive.read(name)) for name in sheets)


def _was_never_calculated(archive: zipfile.ZipFile) -> bool:
    if "xl/workbook.xml" not in archive.namelist():
        return False
    return bool(_NEVER_CALCULATED.search(archive.read("xl/workbook.xml")))


def _without_placeholders(archive: zipfile.ZipFile) -> bytes:
    """Return a copy of an XLSX file in which the formulas that store 0 have no value."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as written:
        for name in archive.namelist():
            written.writestr(name, _PLACEHOLDER.sub(rb"\1", archive.read(name)))
    return copy.getvalue()


def _merges(sheet: "CalamineSheet") -> list[Merge]:
    return [(a + 1, b + 1, c + 1, d + 1) for (a, b), (c, d) in sheet.merged_cell_ranges or ()]


def _grid(sheet: "CalamineSheet", merges: list[Merge]) -> Grid:
    top, left = (index + 1 for index in sheet.start or (0, 0))
    cells = ((number, map(_cell, row)) for number, row in enumerate(sheet.to_python(), top))
    lowest, furthest = top + sheet.height, left + sheet.width
    merges = [(a, b, min(c, lowest), min(d, furthest)) for a, b, c, d in merges]
    if sum(max(c - a, 0) + max(d - b, 0) for a, b, c, d in merges) > MAX_CELLS:
        raise FootpadError("Its merged cells overlap.", remedy=_ADVICE)
    return Grid(Grid.of(cells, left).rows, merges)


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return value
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return made_a_date(str(value))
    return f"{value:.12g}" if isinstance(value, float) else str(value)


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # Not every system can set a limit.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    sys.stdout.buffer.write(msgpack.encode(_workbook_or_why_not(sys.stdin.buffer.read())))
