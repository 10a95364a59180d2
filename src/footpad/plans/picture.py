"""The layout of a heist's picture, which the page and `--chart` both draw.

Each stage is a row. Across the top of a row lie the nights that have got that far: first those at
this stage, and then those on their way to a later one, by another route or to the getaway. Bands
lead from there to the top of the next row. A band's width is its chance.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from footpad.measures import percent
from footpad.plans import words
from footpad.plans.forecast import Flow
from footpad.plans.heist import Heist

_GAP = 0.05  # Between the nights that are bound for different stages.
_MAX_GAPS = 4


class Stream(NamedTuple):
    """Some of the nights at the top of a row."""

    bound_for: int
    is_alarmed: bool


Streams = dict[Stream, Fraction]


class Band(Struct):
    """Its left edge at the `top` and the `bottom` of a row, and its width, as shares of 1."""

    top: float
    bottom: float
    width: float
    is_alarmed: bool


class PictureRow(Struct):
    """`here` are the nights at this stage. `exits` say where they go, other than straight on.

    `name` is the title in short. `chance` is that of passing it, if the caller has worked it out.
    """

    number: str
    name: str
    title: str
    details: list[str]
    chance: str = ""
    reached: str = ""
    here: list[Band] = []
    bands: list[Band] = []
    exits: list[str] = []


def picture(heist: Heist, flows: Mapping[Flow, Fraction], start: Stream | None) -> list[PictureRow]:
    """Return a row for each stage. Those before the `start` have only their titles."""
    streams: Streams = {start: Fraction(1)} if start else {}
    rows = []
    for index, stage in enumerate(heist.stages):
        title = words.stage_words(heist, stage)
        number, details = words.stage_number(heist, index), words.stage_details(heist, index)
        row = PictureRow(number, stage.name or title, title, details)
        if start and index >= start.bound_for:
            leaving = {flow: chance for flow, chance in flows.items() if flow.source == index}
            streams = _draw_row(row, index, streams, leaving)
            row.exits = _exits(heist, leaving)
        rows.append(row)
    _scale_to_fit(rows)
    return rows


def _draw_row(
    row: PictureRow, index: int, above: Streams, leaving: dict[Flow, Fraction]
) -> Streams:
    """Fill in a row's bands, and return the streams at the top of the next row."""
    here = {stream: chance for stream, chance in above.items() if stream.bound_for == index}
    passing_by = {stream: chance for stream, chance in above.items() if stream.bound_for > index}
    onward = {
        Stream(flow.destination, flow.is_alarmed): chance
        for flow, chance in leaving.items()
        if isinstance(flow.destination, int)
    }
    below = dict(passing_by)
    for stream, chance in onward.items():
        below[stream] = below.get(stream, 0) + chance
    tops, bottoms = _left_edges(above, index), _left_edges(below, index + 1)

    row.reached = _reached(here)
    for stream, chance in here.items():
        row.here.append(Band(tops[stream], tops[stream], float(chance), stream.is_alarmed))
    edge = 0.0
    for stream in sorted(onward, key=lambda each: (each.is_alarmed, each.bound_for)):
        row.bands.append(Band(edge, bottoms[stream], float(onward[stream]), stream.is_alarmed))
        edge += float(onward[stream])
    for stream, chance in passing_by.items():
        bottom = bottoms[stream] + float(onward.get(stream, 0))
        row.bands.append(Band(tops[stream], bottom, float(chance), stream.is_alarmed))
    return below


def _left_edges(streams: Streams, row: int) -> dict[Stream, float]:
    edges = {}
    edge, gaps, bound_for = 0.0, 0, row
    for stream in sorted(streams):
        if stream.bound_for != bound_for and gaps < _MAX_GAPS:
            edge += _GAP
            gaps += 1
        edges[stream] = edge
        edge += float(streams[stream])
        bound_for = stream.bound_for
    return edges


def _reached(here: Streams) -> str:
    total = sum(here.values(), Fraction())
    alarmed = sum((chance for stream, chance in here.items() if stream.is_alarmed), Fraction())
    if not alarmed:
        return f"{percent(total)} get here"
    if alarmed == total:
        return f"{percent(total)} get here, with the alarm up"
    return f"{percent(total)} get here, {percent(alarmed)} with the alarm up"


def _exits(heist: Heist, leaving: dict[Flow, Fraction]) -> list[str]:
    exits: defaultdict[str, Fraction] = defaultdict(Fraction)
    for (source, destination, _), chance in leaving.items():
        if isinstance(destination, str):
            exits[words.ENDINGS[destination][0]] += chance
        elif destination == heist.job_stages:
            exits["to the getaway"] += chance
        elif destination != source + 1:
            exits[f"to {heist.label(destination)}"] += chance
    likeliest_first = sorted(exits, key=lambda where: -exits[where])
    return [f"{percent(exits[where])} {where}" for where in likeliest_first]


def _scale_to_fit(rows: list[PictureRow]) -> None:
    bands = [band for row in rows for band in row.here + row.bands]
    widest = max([1, *(max(band.top, band.bottom) + band.width for band in bands)])
    for band in bands:
        band.top /= widest
        band.bottom /= widest
        band.width /= widest
