"""Kinds of file that Footpad does not read, known by their content or else by their name."""

import re
from pathlib import PurePath

from footpad.common.errors import FootpadError

_COPY = "Copy the stat blocks into a plain text file, or the table into a spreadsheet."
_WORD = "a word processor's document"
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_STARTS = {
    b"%PDF": "a PDF",
    b"{\\rtf": f"{_WORD} (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format": "a database",
}
# The names of an archive's parts are stored plainly, as are those of an old Office file's.
_PARTS = {
    b"word/document": "a Word document",
    "WordDocument".encode("utf-16-le"): "a Word document",
    b"opendocument.text": f"{_WORD} (ODT)",
    b"Index/Document.iwa": "an Apple Numbers or Pages document",
}
_SHEET_PARTS = (b"xl/", b"content.xml", "Workbook".encode("utf-16-le"))
_OPENINGS = {
    r"(?i)\s*<(?:!doctype html|html|table|div|body|meta)\b": "a web page (HTML)",
    r"\s*<(?:\?xml|!--|[A-Za-z][\w:.-]*(?:\s[^<>]*)?>\s*<)": "XML",
    r"""\s*(?:\[\s*)*(?:\{\s*(?:"[^"\n]*"\s*:|\})|\[\s*"[^"\n]*"\s*[,\]])""": "JSON",
    r"%YAML|(?:(?:#.*|---|)\n){0,20}(?:[a-z_]+:\n *)?- [a-z_]+: .*\n +[a-z_]+:": "YAML",
}
_SUFFIXES = {".xml": "XML", ".json": "JSON", ".yaml": "YAML", ".yml": "YAML"}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def _not_read(source: str, kind: str) -> FootpadError:
    return FootpadError(f"{source} is {kind}, which Footpad does not read.", remedy=_COPY)


def refuse_foreign_data(data: bytes, source: str) -> None:
    kind = next((kind for start, kind in _STARTS.items() if data.startswith(start)), None)
    if is_workbook(data):
        kind = next((kind for part, kind in _PARTS.items() if part in data), None)
        is_whole_archive = data.startswith(_ZIP) and b"PK\x05\x06" in data
        if not kind and is_whole_archive and not any(part in data for part in _SHEET_PARTS):
            kind = "a ZIP archive"
    if kind:
        raise _not_read(source, kind)


def refuse_foreign_text(text: str, source: str) -> None:
    opening = text[:2000].lstrip()
    kind = next((kind for start, kind in _OPENINGS.items() if re.match(start, opening)), None)
    if kind := kind or _SUFFIXES.get(PurePath(source).suffix.lower()):
        raise _not_read(source, kind)
    if "\0" in text:
        raise FootpadError(
            f"{source} is not plain text.", remedy="Save it as text, CSV, XLSX or ODS."
        )
