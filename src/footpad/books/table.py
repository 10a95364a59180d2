"""The data files under `tables/`. Each names its book in a comment at the top."""

import csv
from functools import cache
from pathlib import Path

BookRow = dict[str, str]


@cache
def table(name: str) -> tuple[BookRow, ...]:
    lines = (Path(__file__).parent / "tables" / f"{name}.csv").read_text("utf-8").splitlines()
    return tuple(csv.DictReader(line for line in lines if not line.startswith("#")))


@cache
def keyed(name: str) -> dict[str, BookRow]:
    """Return a table's rows, keyed by their first cell."""
    return {next(iter(row.values())): row for row in table(name)}


def spellings(name: str) -> dict[str, str]:
    """Return a mapping from each spelling in a table to the name of its row."""
    return {
        spelling: key
        for key, row in keyed(name).items()
        for spelling in (key, *row["spellings"].split("|"))
        if spelling
    }


def covers(row: BookRow, level: int) -> bool:
    return int(row["min_level"]) <= level <= int(row["max_level"] or level)
