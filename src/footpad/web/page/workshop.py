"""The Workshop view. One creature or aim that cannot be read is flagged, and spoils no other."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, structs

from footpad.actions.mugging import death
from footpad.campaign.cast import Cast
from footpad.creatures.creature import Creature
from footpad.creatures.lines import read_line
from footpad.errors import FootpadError, check_count, unknown
from footpad.messages import Text
from footpad.output.sheet import Bar, Section, Tone
from footpad.reading.finding import find_creature
from footpad.rules.checking import option_value
from footpad.rules.loading import SHIPPED, read_aim
from footpad.rules.ruleset import Aim, RuleSet, titled
from footpad.rules.settings import types
from footpad.rules.writing import rule_file
from footpad.text import counted, printable, shorten
from footpad.web.page.controls import CurveChoice, SettingControl, controls, curve_choices
from footpad.web.page.drafts import NOAHS_AIMS, NOBODY, VILLAIN, RuleDraft, file_of, yours
from footpad.web.page.portable import portable_rule_file
from footpad.web.page.terms import PAGE
from footpad.web.setup import Setup
from footpad.workshop import tuning
from footpad.workshop.aims import Aims
from footpad.workshop.aims_report import aim_sentence, aim_text, chance_text
from footpad.workshop.comparing import Comparison
from footpad.workshop.curves import Curves, curves_of
from footpad.workshop.footnotes import footnotes, setting_words, stats
from footpad.workshop.report import REFUSED
from footpad.workshop.rows import Row
from footpad.workshop.rule_cards import card_sheet
from footpad.workshop.tuning import MAX_TRIALS

# A name in quotes is never looked up in the cast.
_VICTIMS = [
    NOBODY,
    '"guard": guard',
    '"guard": guard; helmet',
    "F4; Con 14; hp 24",
    '"ogre": ogre',
    VILLAIN,
]
_BATCH = 300  # Each request tries this many settings, and the page asks for the rest.
_MAX_LABEL_LENGTH = 40
_MAX_THIEVES, _MAX_VICTIMS, _MAX_AIMS = 5, 30, 100
_RIVALS = ("handbook", "noah")


class CurveBody(RuleDraft, kw_only=True):
    key: str


class AimBody(RuleDraft, kw_only=True):
    """A new `aim`. The draft's aims already include it."""

    aim: dict[str, Any]


class SearchBody(RuleDraft, kw_only=True):
    """Search from trial number `start`, until a trial has more than `max_changes`."""

    free: list[str] = field(default_factory=list)
    start: Annotated[int, Meta(ge=0, le=MAX_TRIALS)] = 0
    max_changes: int = 99


class _Picked(Struct):
    text: str
    label: str
    who: Creature | None = None
    fault: Text = ""
    offered: tuple[str, ...] = ()


class AimResult(Struct):
    state: Literal["met", "missed", "unread"]
    text: str
    notes: Sequence[Text]
    unread: str = ""  # A creature that cannot be read.
    offered: tuple[str, ...] = ()  # Texts that would work in its place.


class Contestant(Struct):
    """If its `text` cannot be read, `offered` has any that would work in its place."""

    text: str
    label: str
    stats: str
    notes: Sequence[Text]
    offered: tuple[str, ...]


class Panel(Struct):
    title: str
    rows: list[list[Bar]]


class Export(Struct):
    table: str
    footnotes: list[str]
    curves: Curves | None = None


class Argument(Struct):
    """`rows` has a pair of bars for each of the `rules`, on each victim."""

    subtitle: str
    rules: list[str]
    rows: list[list[list[Bar]]]
    thieves: list[Contestant]
    victims: list[Contestant]


class Workshop(Struct):
    """`rule_to_play` is the text of the draft, which Blows takes in place of a rule's name."""

    headline: str
    tone: Tone
    subtitle: str
    chart: list[Panel]
    thieves: list[Contestant]
    victims: list[Contestant]
    controls: list[SettingControl]
    curves: list[CurveChoice]
    aims: tuple[Aim, ...]
    results: list[AimResult]
    card: list[Section]
    file: str
    file_name: str
    rule_to_play: str
    noahs_aims: tuple[Aim, ...]
    post: Export | None


class TrialReply(Struct):
    shortfall: float
    settings: dict[str, str]
    text: str


class Searched(Struct):
    tried: int
    total: int
    max_changes: int
    best: list[TrialReply]


def _label(text: str) -> str:
    """Return a creature's label. A shared line has a quoted name, which may only repeat it."""
    stated = read_line(text) if text.startswith('"') else None
    if stated:
        unnamed = Creature(structs.replace(stated, name=None))
        text = unnamed.line if unnamed.name == stated.name else stated.name or text
    return shorten(printable(text).replace("; ", ", "), _MAX_LABEL_LENGTH)


def _picked(texts: list[str], cast: Cast, limit: int) -> list[_Picked]:
    """Read some creatures. One that is past the limit is flagged, like one that cannot be read."""
    picked = [_Picked(text, _label(text)) for text in dict.fromkeys(texts)]
    labels = Counter(each.label for each in picked)
    for number, each in enumerate(picked, 1):
        if labels[each.label] > 1:
            each.label += f" ({number})"
        if number > limit:
            each.fault = f"Left out: the Workshop compares {limit} at most. Drop another."
            continue
        try:
            who = find_creature(each.text, cast, is_stored=True)
            who.require_level()
            each.who = who
        except FootpadError as error:
            each.fault, each.offered = error.message, error.choices
    return picked


def _sides(setup: Setup, body: RuleDraft) -> tuple[list[_Picked], list[_Picked]]:
    cast = Cast(setup.cast)
    victims = _VICTIMS if body.victims is None else body.victims
    return _picked(body.thieves, cast, _MAX_THIEVES), _picked(victims, cast, _MAX_VICTIMS)


def _compared(
    sides: tuple[list[_Picked], list[_Picked]], rules: list[RuleSet], varied: dict[str, Any]
) -> Comparison | None:
    thieves, victims = ([each.who for each in side if each.who] for side in sides)
    if not (thieves and victims):
        return None
    labels = {each.who: each.label for side in sides for each in side if each.who}
    return Comparison(thieves, victims, [None], rules, varied, {}, labels=labels)


def _aim_result(aim: Aim, rules: RuleSet, cast: Cast) -> AimResult:
    try:
        result = Aims(structs.replace(rules, aims=(aim,)), cast).measure({})[0]
    except FootpadError as error:
        return AimResult("unread", aim_text(aim), [error.message], str(error.value), error.choices)
    notes = [reason.message for reason in result.reasons]
    notes += [note for who in (result.thief, result.victim) for note in who.named_notes]
    text = f"{aim_sentence(result)} {chance_text(result)}"
    return AimResult("met" if result.met else "missed", text, notes)


def _bars(label: str, row: Row) -> list[Bar]:
    odds: dict[str, Fraction] = row.odds()
    if not odds:
        return [Bar(label, 0, REFUSED, PAGE.word(row.reasons[0].message)), Bar(label, 0, "")]
    return [
        Bar.of(label, odds["knocked_out"], tone="good"),
        Bar.of(label, death(odds), tone="grave"),
    ]


def _member(each: _Picked, *, is_a_victim: bool) -> Contestant:
    description = stats(each.who, is_a_victim=is_a_victim) if each.who else ""
    notes = each.who.notes if each.who else [each.fault]
    return Contestant(each.text, each.label, description, notes, each.offered)


def _export(comparison: Comparison, curves: Curves | None = None) -> Export:
    return Export(comparison.markdown(), footnotes(comparison), curves)


def argument(setup: Setup, body: RuleDraft) -> Argument:
    """Compare the Handbook's rule and Noah's, for the first thief."""
    thieves, victims = _sides(setup, body)
    first_thief = [each for each in thieves if each.who][:1]
    rivals = [titled(setup.rules(name)) for name in _RIVALS]
    rows: dict[str, list[list[Bar]]] = {}
    subtitle = "Add a thief and a victim."
    for row in _compared((first_thief, victims), rivals, {}) or ():
        rows.setdefault(row.victim, []).append(_bars(row.victim, row))
        subtitle = (
            f"{_striker(row)} strikes from behind. The Handbook gives the victim a saving throw, "
            "and Noah a system shock roll after real damage."
        )
    return Argument(
        subtitle=subtitle,
        rules=[rules.name for rules in rivals],
        rows=list(rows.values()),
        thieves=[_member(each, is_a_victim=False) for each in thieves],
        victims=[_member(each, is_a_victim=True) for each in victims],
    )


def _striker(row: Row) -> str:
    return row.thief if row.weapon in row.thief else f"{row.thief} ({row.weapon})"


def _headline(title: str, aims: list[AimResult]) -> tuple[str, Tone]:
    if not aims:
        return f"{title}.", "plain"
    met = sum(aim.state == "met" for aim in aims)
    return f"Your rule meets {met} of {counted(len(aims), 'aim')}.", "good" if met == len(
        aims
    ) else "bad"


def workshop(setup: Setup, body: RuleDraft) -> Workshop:
    base, rules, sides = setup.rules(body.rules), yours(setup, body), _sides(setup, body)
    cast = Cast(setup.cast)
    aims = [_aim_result(aim, rules, cast) for aim in rules.aims]
    chart: dict[str, list[list[Bar]]] = {}
    comparison = _compared(sides, [rules], {})
    for row in comparison or ():
        chart.setdefault(_striker(row), []).append(_bars(row.victim, row))
    title = f"{titled(base).name}, changed" if rules.just_set else titled(base).name
    headline, tone = _headline(title, aims)
    return Workshop(
        headline=headline,
        tone=tone,
        subtitle=title if aims else "",
        chart=[Panel(*each) for each in chart.items()],
        thieves=[_member(each, is_a_victim=False) for each in sides[0]],
        victims=[_member(each, is_a_victim=True) for each in sides[1]],
        controls=controls(rules, base),
        curves=curve_choices(rules),
        aims=rules.aims,
        results=aims,
        card=card_sheet(rules).sections,
        file=portable_rule_file(file_of(setup, body)[0], yours(setup, body), setup),
        file_name=f"{base.name}{', changed' if base.name in SHIPPED else ''}.toml",
        rule_to_play=rule_file(structs.replace(rules, title=title, aims=()), named=True),
        noahs_aims=NOAHS_AIMS,
        post=_export(comparison) if comparison else None,
    )


def side_by_side(setup: Setup, body: RuleDraft) -> list[Panel]:
    others = [titled(each) for each in setup.every_rule_set().values()]
    panels: dict[str, list[list[Bar]]] = {}
    for row in _compared(_sides(setup, body), [yours(setup, body), *others], {}) or ():
        setup.pause()
        panels.setdefault(f"{row.thief} on {row.victim}", []).append(_bars(row.rules, row))
    return [Panel(*each) for each in panels.items()]


def curve(setup: Setup, body: CurveBody) -> Export:
    rules = yours(setup, body)
    choices = {each.value: each.over for each in curve_choices(rules)}
    if body.key not in choices:
        raise FootpadError("Your rule no longer reads that number.", remedy="Choose another.")
    comparison = _compared(_sides(setup, body), [rules], {body.key: choices[body.key]})
    if not comparison:
        raise FootpadError("Add a thief and a victim.")
    return _export(comparison, curves_of(comparison, body.key))


def check_aim(setup: Setup, body: AimBody) -> AimResult:
    """Raise if the new aim cannot be read, or is one too many."""
    check_count(len(body.aims or ()), "aims", _MAX_AIMS, "Drop one.")
    result = _aim_result(read_aim(body.aim), yours(setup, body), Cast(setup.cast))
    if result.state == "unread":
        raise FootpadError(result.notes[0])
    return result


def search(setup: Setup, body: SearchBody) -> Searched:
    rules, cast = yours(setup, body), Cast(setup.cast)
    keys = list(dict.fromkeys(body.free))
    for key in keys:
        if key not in types():
            raise unknown("setting", key, types())
    if not (keys and rules.aims):
        raise FootpadError("The search needs an aim, and a tick beside a setting that may move.")
    search = tuning.Search(rules, tuning.usual_values(rules, keys), cast)
    total = min(search.total, MAX_TRIALS)
    batch = list(islice(search.candidates(), body.start, min(body.start + _BATCH, total)))
    wanted = [changes for changes in batch if len(changes) <= body.max_changes]
    if not wanted:
        return Searched(body.start, body.start, body.max_changes, [])
    found = search.best_of(wanted, 5)
    # Once some settings meet every aim, any that change more are of no interest.
    max_changes = len(found.best[0].changes) if found.meeting else body.max_changes
    best = [_trial_reply(trial) for trial in found.best if len(trial.changes) <= max_changes]
    tried = body.start + found.tried
    if len(batch[-1]) > max_changes:
        total = tried  # The candidates come in order of size, so the search is over.
    return Searched(tried, total, max_changes, best)


def _trial_reply(trial: tuning.Trial) -> TrialReply:
    values = {key: option_value(value) for key, value in trial.changes.items()}
    words = ", ".join(setting_words(key, value) for key, value in trial.changes.items())
    return TrialReply(trial.shortfall, values, words or "no change")
