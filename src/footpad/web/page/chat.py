"""A result as text that the DM can paste into the group's chat."""

from footpad.output.sheet import Line, Section, Sheet
from footpad.output.terminal import Layout
from footpad.web.page.terms import CHAT


def for_a_chat(sheet: Sheet) -> str:
    """Return a sheet with its bars and tables in words, and without its charts."""
    sections = [_in_words(each) for each in sheet.all_sections() if each.kind != "chart"]
    copy = Sheet(
        sheet.headline, sheet.subtitle, sections, readings=sheet.readings, is_brief=sheet.is_brief
    )
    return Layout(terms=CHAT).text(copy)


def _in_words(section: Section) -> Section:
    lines = [*section.lines, *(Line(bar.label, bar.text) for bar in section.bars)]
    if section.table:
        rows = (section.table.headers, *section.table.rows)
        lines += [Line(first, "; ".join(rest)) for first, *rest in rows]
    return Section(section.title, lines, notes=section.notes)
