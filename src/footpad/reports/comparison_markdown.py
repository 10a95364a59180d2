"""A comparison as Markdown to post: the table, and then all that is needed to check it."""

import io
from collections.abc import Iterable
from typing import TextIO

from footpad.common.text import spoken
from footpad.output.markdown import escaped, table_lines
from footpad.output.result import as_markdown
from footpad.reports.comparisons import headers_of, percent_cells, row_labels
from footpad.reports.footnotes import footnotes
from footpad.workshop.comparing import Comparison, Row


def write_markdown(comparison: Comparison, rows: Iterable[Row], out: TextIO) -> None:
    headers, outcomes = headers_of(comparison), comparison.outcomes
    body = ([*row_labels(row).values(), *percent_cells(row.odds(), outcomes)] for row in rows)
    for line in table_lines([*headers, *map(spoken, outcomes)], body, len(headers)):
        out.write(f"{line}\n")
    out.writelines(["\n", *(f"- {escaped(line)}\n" for line in footnotes(comparison))])


@as_markdown.register(Comparison)
def comparison_markdown(comparison: Comparison) -> str:
    out = io.StringIO()
    write_markdown(comparison, comparison, out)
    return out.getvalue().rstrip("\n")
