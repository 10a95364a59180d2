"""The Blows and Feats views: a ruling, and the buttons that go with it."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from footpad.actions import report
from footpad.actions.action import Action, Ruling
from footpad.actions.attempt import Attempt
from footpad.actions.blow import Blow, BlowRequest
from footpad.actions.explanation import CheckedGuess
from footpad.campaign.cast import Cast
from footpad.creatures.lines import read_line
from footpad.creatures.stated import FIELDS, Stated, facts_of
from footpad.dice.report import question
from footpad.messages import Text
from footpad.night.commands import Night
from footpad.night.rulings import Id, NamedDie, OptionValue, RulingQuestion
from footpad.output.sheet import Section, Sheet
from footpad.text import capitalized
from footpad.web import bodies
from footpad.web.page.chat import for_a_chat
from footpad.web.page.choices import key_of, line_of
from footpad.web.page.dice import DiceTray, named_dice
from footpad.web.page.forms import Choice
from footpad.web.page.questions import AttemptTonight, attempt_tonight, known_creatures, tonight
from footpad.web.page.relevance import chief_facts, idle_options
from footpad.web.setup import Setup


class GivenDice(bodies.Body, kw_only=True):
    """The dice that are `kept`, then those just `typed`, and with a `seed`, Footpad's own."""

    kept: Annotated[list[NamedDie], Meta(max_length=500)] = field(default_factory=list)
    typed: Annotated[list[str], Meta(max_length=500)] = field(default_factory=list)
    seed: int | None = None


class RulingBody(bodies.Body, kw_only=True):
    """`ruling_id` is given for a ruling that is in the night's log."""

    question: RulingQuestion
    dice: GivenDice | None = None
    ruling_id: Id = ""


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
    """`chief_guess` is the one to show beside the verdict. `stage` is this as a plan's stage.

    If sleepers have the victim's name, `who_it_could_be` lists them, and `sleeper` is the choice.
    """

    step: Literal["no dice", "odds", "asking", "verdict"]
    sheet: Sheet
    text: str
    chance: Fraction | None
    charts: list[Section]
    refusals: list[Refusal]
    chief_guess: Offer | None
    what_ifs: list[Offer]
    guesses: list[ShownGuess]
    other_blow: OtherBlow | None
    who_it_could_be: list[Choice]
    sleeper: str
    chief_facts: list[list[str]]  # For each card.
    idle_options: list[str]
    stage: dict[str, Any] = {}
    asks: str = ""
    dice: list[NamedDie] = []
    spare: list[NamedDie] = []
    complaint: Text = ""


def ruling(setup: Setup, body: RulingBody) -> RulingReply:
    night = tonight(setup)
    circumstances = attempt_tonight(setup, night, body.question, body.ruling_id)
    attempt = circumstances.attempt
    if not (isinstance(attempt, Action) and attempt.allowed and body.dice):
        reply = _reply(body.question, circumstances, attempt.as_sheet())
    else:
        tray = DiceTray(body.dice.kept, body.dice.typed)
        played = tray.rule(attempt, body.dice.seed)
        reply = _reply(body.question, circumstances, played.as_sheet())
        _add_the_dice(reply, played, tray)
    if isinstance(attempt, Action):
        reply.stage = _as_a_stage(setup, night, body.question, attempt)
    return reply


def _reply(asked: RulingQuestion, circumstances: AttemptTonight, sheet: Sheet) -> RulingReply:
    attempt = circumstances.attempt
    offers = _Offers(attempt, len(asked.cards))
    what_ifs = [
        offers.offer(text, what_if.who, what_if.piece)
        for what_if, text in zip(attempt.what_ifs, sheet.what_ifs, strict=True)
    ]
    guesses = {guess.assumption: offers.guess(guess) for guess in attempt.checked_guesses}
    return RulingReply(
        step="odds" if isinstance(attempt, Action) and attempt.allowed else "no dice",
        sheet=sheet,
        text=for_a_chat(sheet),
        chance=attempt.success(),
        charts=_charts(attempt),
        refusals=[Refusal(r.message, r.code if r.can_be_waived else None) for r in attempt.reasons],
        chief_guess=offers.chief_guess(),
        what_ifs=[offer for offer in what_ifs if offer],
        guesses=list(guesses.values()),
        other_blow=_other_blow(attempt, asked.options),
        who_it_could_be=_who_it_could_be(circumstances),
        sleeper=circumstances.sleeper.id if circumstances.sleeper else "",
        chief_facts=[
            chief_facts(attempt, role) for role in list(attempt.roles)[: len(asked.cards)]
        ],
        idle_options=idle_options(attempt),
    )


def _add_the_dice(reply: RulingReply, played: Ruling, tray: DiceTray) -> None:
    waiting = played.played.waiting
    reply.step = "asking" if waiting else "verdict"
    reply.asks = question(waiting) if waiting else ""
    reply.dice = named_dice(played)
    reply.spare = tray.spare
    reply.complaint = tray.complaint


def _as_a_stage(
    setup: Setup, night: Night, asked: RulingQuestion, action: Action[Any]
) -> dict[str, Any]:
    cast = Cast(setup.cast)
    known = known_creatures(cast, night)
    lines = [line_of(card, known, cast) for card in asked.cards[: len(action.roles)]]
    return {
        "action": action.name,
        **dict(zip(("who", "victim"), lines, strict=False)),
        **asked.options,
    }


def _who_it_could_be(circumstances: AttemptTonight) -> list[Choice]:
    if not circumstances.namesakes:
        return []
    sleepers = [Choice(s.id, f"{capitalized(s.label)}, asleep") for s in circumstances.namesakes]
    return [Choice("", f"Another {circumstances.namesakes[0].name}"), *sleepers]


def _charts(attempt: Attempt[Any]) -> list[Section]:
    if not attempt.allowed:
        return []
    if not isinstance(attempt, Action):
        return attempt.charts()
    return [] if attempt.why_armor_is_unused() else [attempt.each_armor_section()]


def _other_blow(attempt: Attempt[Any], options: dict[str, OptionValue]) -> OtherBlow | None:
    if not isinstance(attempt, Blow):
        return None
    text = attempt.alternative()
    if not text:
        return None
    other = attempt.other_blow()
    scene = {key: value for key, value in options.items() if key in BlowRequest.__struct_fields__}
    if other.request.weapon is None:
        scene.pop("weapon", None)
    return OtherBlow(text, other.name, scene)


class _Offers:
    """Makes the buttons for one attempt. Only a creature that has a card can be changed."""

    def __init__(self, attempt: Attempt[Any], cards: int) -> None:
        self._attempt = attempt
        self._roles = list(attempt.roles)[:cards]

    def offer(self, text: Text, role: str, piece: str) -> Offer | None:
        if role not in self._roles:
            return None
        return Offer(text, self._roles.index(role), key_of(piece), piece)

    def guess(self, checked: CheckedGuess) -> ShownGuess:
        assumption, instead, effect = checked.assumption, checked.instead, checked.suggestion
        if instead and (instead.chance is not None or instead.allowed != self._attempt.allowed):
            effect = report.what_if_line(instead, self._attempt.allowed)
        offer = self.offer(effect, assumption.role, assumption.piece)
        guess = ShownGuess(assumption.text, checked.matters, offer)
        # An assumed number gets a box, since the DM will have the real one.
        for key, value in facts_of(read_line(assumption.piece) or Stated()).items():
            form = FIELDS[key]
            if form.label and form.write(value)[:1].isdigit():
                guess.label, guess.example = form.label, form.write(value)
        return guess

    def chief_guess(self) -> Offer | None:
        for guess in report.important_guesses(self._attempt):
            if guess.strongest_what_if:
                other = guess.strongest_what_if
                return self.offer(report.guess_line(guess), other.who, other.piece)
        return None
