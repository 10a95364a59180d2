"""The layout of a heist's picture, which the page and `--chart` both draw.

Each stage is a row. Across the top of a row lie the nights that have got that far: first those at
this stage, and then those on their way to a later one, by another route or to the getaway. Bands
lead from there to the top of the next row. A band's width is its chance.
"""

from fractions import Fraction

from msgspec import Struct

from footpad.measures import percent
from footpad.plans import words
from footpad.plans.heist import Heist
from footpad.plans.solver import Forecast

_GAP = 0.05  # Between the nights that are bound for different stages.
_MAX_GAPS = 4
# The nights at the top of a row: the stage that they are bound for, and whether the alarm is up.
Stream = tuple[int, bool]


class Band(Struct):
    """Its left edge at the `top` and the `bottom` of a row, and its width, as shares of 1."""

    top: float
    bottom: float
    width: float
    is_alarmed: bool


class PictureRow(Struct):
    """`here` are the nights at this stage. `exits` say where they go, other than straight on."""

    stage: int
    number: str
    title: str
    reached: str
    here: list[Band]
    bands: list[Band]
    exits: list[str]


def _edges(streams: dict[Stream, Fraction], row: int) -> dict[Stream, float]:
    edges, edge, bound_for, gaps = {}, 0.0, row, 0
    for stream in sorted(streams):
        if stream[0] != bound_for and gaps < _MAX_GAPS:
            edge, gaps = edge + _GAP, gaps + 1
        edges[stream], bound_for = edge, stream[0]
        edge += float(streams[stream])
    return edges


def picture(heist: Heist, forecast: Forecast, start: int, *, is_alarmed: bool) -> list[PictureRow]:
    streams, rows = {(start, is_alarmed): Fraction(1)}, []
    for index, stage in enumerate(heist.stages):
        flows = {key[1:]: chance for key, chance in forecast.flows.items() if key[0] == index}
        onward = {(to, alarm): c for (to, alarm), c in flows.items() if isinstance(to, int)}
        here = {stream: chance for stream, chance in streams.items() if stream[0] == index}
        passing = {stream: chance for stream, chance in streams.items() if stream[0] > index}
        passing = passing if index >= start else {}
        below = {s: onward.get(s, 0) + passing.get(s, Fraction()) for s in onward | passing}
        tops, bottoms, bands, edge = _edges(streams, index), _edges(below, index + 1), [], 0.0
        for stream, chance in sorted(onward.items(), key=lambda each: each[0][::-1]):
            bands.append(Band(edge, bottoms[stream], float(chance), stream[1]))
            edge += float(chance)
        for stream, chance in passing.items():
            bottom = bottoms[stream] + float(onward.get(stream, 0))
            bands.append(Band(tops[stream], bottom, float(chance), stream[1]))
        rows.append(
            PictureRow(
                stage=index,
                number=words.stage_number(heist, index),
                title=words.stage_words(heist, stage),
                reached=_reached(here) if index >= start else "",
                here=[Band(tops[s], tops[s], float(chance), s[1]) for s, chance in here.items()],
                bands=bands,
                exits=_exits(heist, forecast, index),
            )
        )
        streams = below if index >= start else streams
    return _scaled(rows)


def _reached(here: dict[Stream, Fraction]) -> str:
    total = sum(here.values(), Fraction())
    alarmed = sum((chance for (_, alarm), chance in here.items() if alarm), Fraction())
    if alarmed in (0, total):
        return f"{percent(total)} get here{', with the alarm up' * bool(alarmed)}"
    return f"{percent(total)} get here, {percent(alarmed)} with the alarm up"


def _exits(heist: Heist, forecast: Forecast, index: int) -> list[str]:
    exits: dict[str, Fraction] = {}
    for (source, to, _), chance in forecast.flows.items():
        if source != index or (to == index + 1 and to != heist.job_stages):
            continue
        if isinstance(to, str):
            where = words.ENDINGS[to][0]
        else:
            where = "to the getaway" if to == heist.job_stages else f"to {heist.label(to)}"
        exits[where] = exits.get(where, 0) + chance
    ranked = sorted(exits.items(), key=lambda each: -each[1])
    return [f"{percent(chance)} {where}" for where, chance in ranked]


def _scaled(rows: list[PictureRow]) -> list[PictureRow]:
    bands = [band for row in rows for band in row.here + row.bands]
    widest = max([1, *(max(band.top, band.bottom) + band.width for band in bands)])
    for band in bands:
        band.top, band.bottom, band.width = (
            x / widest for x in (band.top, band.bottom, band.width)
        )
    return rows
