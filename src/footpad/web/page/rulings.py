"""The Blows and Feats views: a ruling, and the buttons that go with it."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, structs

from footpad.actions import report
from footpad.actions.action import Action, Ruling
from footpad.actions.attempt import Attempt
from footpad.actions.blow import Blow, BlowRequest
from footpad.actions.catalog import CATALOG
from footpad.actions.other_blow import suits_the_other_blow
from footpad.actions.ruling import CheckedGuess, Explained
from footpad.campaign.cast import Cast
from footpad.campaign.night import read_events
from footpad.creatures.changes import with_piece
from footpad.creatures.lines import read_line
from footpad.creatures.stated import FIELDS, Stated, facts_of
from footpad.dice.report import question
from footpad.dice.steps import End
from footpad.errors import one_of, result_or_error
from footpad.measures import percent
from footpad.messages import Message, Text
from footpad.output.sheet import Line, Section, Sheet
from footpad.output.terminal import Layout
from footpad.plans.evening import Evening
from footpad.plans.events import Verdict
from footpad.plans.members import Member, actor_key
from footpad.rules.ruleset import titled
from footpad.rules.switches import checked_switches, switched
from footpad.text import as_number
from footpad.web import bodies
from footpad.web.page.choices import Card, creature_on, key_of, line_of
from footpad.web.page.dice import DiceTray, Thrown, thrown
from footpad.web.page.terms import CHAT
from footpad.web.setup import Setup

OptionValue = str | bool | list[str]


class Question(bodies.Body, kw_only=True):
    """`cards` has the actor first. `switches` came in an address, and replace the campaign's."""

    action: str
    cards: list[Card]
    options: dict[str, OptionValue] = field(default_factory=dict)
    rules: str = ""
    switches: dict[str, str] = field(default_factory=dict)


class Dice(bodies.Body, kw_only=True):
    """The dice that are `kept`, then those just `typed`, and with a `seed`, Footpad's own."""

    kept: Annotated[list[Thrown], Meta(max_length=500)] = field(default_factory=list)
    typed: Annotated[list[str], Meta(max_length=500)] = field(default_factory=list)
    seed: int | None = None


class RulingBody(bodies.Body, kw_only=True):
    question: Question
    dice: Dice | None = None


class Refusal(Struct):
    text: Text
    waive: str | None


class Offer(Struct):
    """A button that makes a choice on the card in this place. `text` has the resulting figure."""

    text: Text
    card: int
    key: str
    piece: str


class ShownGuess(Struct):
    """An assumption, and how to change it: by an `offer`, or in a box with this `label`."""

    text: Text
    matters: bool
    offer: Offer | None = None
    label: str = ""
    example: str = ""


class OtherBlow(Struct):
    text: str
    action: str
    options: dict[str, OptionValue]


class RulingReply(Struct):
    """`weightiest` is the guess to show beside the verdict. `stage` is this as a plan's stage."""

    step: Literal["no dice", "odds", "asking", "verdict"]
    sheet: Sheet
    text: str
    chance: Fraction | None
    charts: list[Section]
    refusals: list[Refusal]
    weightiest: Offer | None
    what_ifs: list[Offer]
    guesses: list[ShownGuess]
    stage: dict[str, Any] = {}
    other_blow: OtherBlow | None = None
    asks: str = ""
    dice: list[Thrown] = []
    spare: list[Thrown] = []
    complaint: Text = ""
    verdict: Verdict | None = None


def _in_words(section: Section) -> Section:
    lines = [*section.lines, *(Line(bar.label, bar.text) for bar in section.bars)]
    if table := section.table:
        lines += [Line(first, "; ".join(rest)) for first, *rest in (table.headers, *table.rows)]
    return Section(section.title, lines, notes=section.notes)


def for_a_chat(sheet: Sheet) -> str:
    """Return a sheet as text to copy, with its bars in words and without its charts."""
    sections = [_in_words(each) for each in sheet.all_sections() if each.kind != "chart"]
    copy = Sheet(sheet.headline, sheet.subtitle, sections, readings=sheet.readings)
    return Layout(terms=CHAT).text(structs.replace(copy, is_brief=sheet.is_brief))


def _refusals(tried: Explained) -> list[Refusal]:
    return [Refusal(r.message, r.code if r.can_be_waived else None) for r in tried.reasons]


class _Offers:
    """Makes the buttons for one attempt. Only a creature that has a card can be changed."""

    def __init__(self, tried: Attempt[Any], cards: int) -> None:
        self._tried, self._roles = tried, [*tried.roles][:cards]

    def offer(self, text: Text, role: str, piece: str) -> Offer | None:
        if role not in self._roles:
            return None
        return Offer(text, self._roles.index(role), key_of(piece), piece)

    def guess(self, checked: CheckedGuess) -> ShownGuess:
        said, instead = checked.assumption, checked.instead
        effect = report.what_if_line(instead, self._tried.allowed) if instead else said.piece
        guess = ShownGuess(said.text, checked.matters, self.offer(effect, said.role, said.piece))
        for key, value in facts_of(read_line(said.piece) or Stated()).items():
            if FIELDS[key].label and (example := FIELDS[key].write(value))[0].isdigit():
                guess.label, guess.example = FIELDS[key].label, example
        return guess

    def weightiest(self) -> Offer | None:
        for guess in report.weighty_guesses(self._tried):
            if other := guess.weightiest:
                return self.offer(report.guess_line(guess), other.who, other.piece)
        return None

    def wounds(self, setup: Setup, card: Card) -> Offer | None:
        """Offer the hit points that the actor has left tonight, if they would change the odds."""
        tried, role = self._tried, self._roles[0]
        if not isinstance(tried, Action) or "hp" in card.choices or not tried.allowed:
            return None
        if not (member := Member(tried, actor_key(tried.actor))).most_damage:
            return None
        past = result_or_error(read_events, setup.cast)
        night = Evening([] if isinstance(past, Message) else past).table.night
        if not (lost := night.wounds_of(member.actor).most):
            return None
        left = max(tried.actor.hit_points.value - lost, 1)
        chance = tried.with_actor(with_piece(tried.actor, f"hp {left}")).success()
        said = f"{tried.actor.name} has lost {lost} hp tonight. With {left} hp: "
        return self.offer(f"{said}{percent(chance or Fraction())}.", role, f"hp {left}")


def _charts(tried: Attempt[Any]) -> list[Section]:
    if not tried.allowed or (isinstance(tried, Action) and tried.why_armor_is_unused()):
        return []
    return [report.each_armor_section(tried)] if isinstance(tried, Action) else tried.charts()


def _other_blow(tried: Attempt[Any], options: dict[str, OptionValue]) -> OtherBlow | None:
    if not (isinstance(tried, Blow) and (text := tried.alternative())):
        return None
    shared = set(BlowRequest.__struct_fields__) - (
        set() if suits_the_other_blow(tried) else {"weapon"}
    )
    same_scene = {key: value for key, value in options.items() if key in shared}
    return OtherBlow(text, "mug" if tried.name == "backstab" else "backstab", same_scene)


def _verdict(ruling: Ruling) -> Verdict:
    action, played = ruling.action, ruling.played
    result = Member(action, "").result(End(played.outcome or "", played.facts))
    ruling.is_explained = False
    sheet = ruling.as_sheet()
    return Verdict(
        headline=sheet.headline,
        subtitle=sheet.subtitle,
        text=for_a_chat(sheet),
        tone=sheet.tone,
        lines=report.played_lines(ruling),
        actor=actor_key(action.actor),
        actor_name=action.actor.name,
        takes=str(action.time_taken(played)),
        damage=result.wounds.most if result.wounds else 0,
        died=result.died,
        noticed=result.was_noticed,
        victim=action.subject.name,
        sleep=result.sleep,
        raises_alarm=True,
    )


def _attempt(setup: Setup, asked: Question, cast: Cast) -> Attempt[Any]:
    kind = CATALOG[one_of("action", asked.action, CATALOG)]
    given: dict[str, Any] = {
        each.name: as_number(value) if each.option.form == "number" else value
        for each in kind.fields
        if (value := asked.options.get(each.name))
    }
    for index, each in enumerate(f for f in kind.fields if f.is_argument):
        if each.option.form == "creature":
            card = asked.cards[index] if index < len(asked.cards) else Card(text="")
            given[each.name] = creature_on(card, cast)
    switches = cast.switches | checked_switches(asked.switches)
    rules = switched(titled(setup.rules(asked.rules)), switches)
    return kind.of(given, rules, cast)


def ruling(setup: Setup, body: RulingBody) -> RulingReply:
    asked, cast = body.question, Cast(setup.cast)
    tried = _attempt(setup, asked, cast)
    offers = _Offers(tried, len(asked.cards))
    tray = DiceTray(body.dice.kept, body.dice.typed) if body.dice else None
    played = None
    if isinstance(tried, Action) and tried.allowed and tray and body.dice:
        played = tray.rule(tried, body.dice.seed)
    sheet = (played or tried).as_sheet()
    pairs = zip(tried.what_ifs, sheet.what_ifs, strict=True)
    reply = RulingReply(
        step="odds" if isinstance(tried, Action) and tried.allowed else "no dice",
        sheet=sheet,
        text=for_a_chat(sheet),
        chance=tried.success(),
        charts=_charts(tried),
        refusals=_refusals(tried),
        weightiest=offers.wounds(setup, asked.cards[0]) or offers.weightiest(),
        what_ifs=[*filter(None, (offers.offer(text, e.who, e.piece) for e, text in pairs))],
        guesses=[*{e.assumption: offers.guess(e) for e in tried.checked_guesses}.values()],
        other_blow=_other_blow(tried, asked.options),
    )
    if isinstance(tried, Action):
        lines = [line_of(card, cast) for card in asked.cards]
        people = dict(zip(("who", "victim"), lines[: len(tried.roles)], strict=False))
        reply.stage = {"action": tried.name, **people, **asked.options}
    if played and tray:
        waiting = played.played.waiting
        reply.step, reply.asks = ("asking", question(waiting)) if waiting else ("verdict", "")
        reply.dice, reply.spare, reply.complaint = thrown(played), tray.spare, tray.complaint
        reply.verdict = None if waiting else _verdict(played)
    return reply
