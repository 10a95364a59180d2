"""A question from Blows or Feats, as an attempt in tonight's circumstances."""

from typing import Any

from msgspec import Struct

from footpad.actions.attempt import Attempt
from footpad.actions.blow import Blow
from footpad.actions.catalog import CATALOG
from footpad.campaign.cast import Cast
from footpad.campaign.night import read_night
from footpad.creatures.changes import Recalculate, changed
from footpad.creatures.creature import Creature
from footpad.errors import FootpadError, one_of
from footpad.messages import Message
from footpad.night.commands import Night
from footpad.night.rulings import Card, RulingQuestion
from footpad.plans.members import actor_key
from footpad.plans.people import People
from footpad.plans.state import NightState, Sleeper
from footpad.rules.ruleset import titled
from footpad.rules.switches import checked_switches, switched
from footpad.text import as_number, normalize
from footpad.web.page.choices import creature_on
from footpad.web.setup import Setup


class AttemptTonight(Struct):
    """`namesakes` are the sleepers who have the victim's name, and `sleeper` is the one he is."""

    attempt: Attempt[Any]
    namesakes: list[Sleeper]
    sleeper: Sleeper | None


def tonight(setup: Setup) -> Night:
    """Return the night, or an empty one if it is damaged. Its own panel says what is wrong."""
    try:
        return read_night(setup.cast).night
    except FootpadError:
        return Night()


def known_creatures(cast: Cast, night: Night) -> People:
    """Return the cast, with the people of the plan in play before it."""
    plan = night.now.plan.version
    return People({"people": list(plan.playable.people) if plan else []}, cast)


def attempt_tonight(
    setup: Setup, night: Night, question: RulingQuestion, ruling_id: str = ""
) -> AttemptTonight:
    """Set up a question. For a ruling in the log, the night is taken as it stood before that."""
    cast = Cast(setup.cast)
    known = known_creatures(cast, night)
    state = night.now.state_before.get(ruling_id, night.now.state)
    kind = CATALOG[one_of("action", question.action, CATALOG)]

    given: dict[str, Any] = {}
    cards = iter(question.cards)
    for field in kind.fields:
        value = question.options.get(field.name)
        if field.is_argument and field.option.form == "creature":
            given[field.name] = _wounded(creature_on(next(cards, Card("")), known), state)
        elif value:
            given[field.name] = as_number(value) if field.option.form == "number" else value

    namesakes, sleeper = [], None
    if issubclass(kind, Blow):
        victim = given["victim"]
        namesakes = [s for s in state.every_sleeper if normalize(s.name) == normalize(victim.name)]
        is_helpless = victim.helpless or bool(question.options.get("helpless"))
        sleeper = _sleeper_meant(question.sleeper, victim, namesakes, is_helpless=is_helpless)
        if sleeper:
            given["victim"] = _unconscious(victim)

    switches = cast.switches | checked_switches(question.switches)
    rules = switched(titled(setup.rules(question.rules)), switches)
    return AttemptTonight(kind.of(given, rules, known), namesakes, sleeper)


def _sleeper_meant(
    chosen_id: str | None, victim: Creature, namesakes: list[Sleeper], *, is_helpless: bool
) -> Sleeper | None:
    """Unless the DM has said, `Odo` is the Odo who is asleep, and `guard` is another guard."""
    if chosen_id is not None:
        return next((sleeper for sleeper in namesakes if sleeper.id == chosen_id), None)
    has_a_proper_name = (victim.stated.name or "")[:1].isupper()
    if len(namesakes) == 1 and (has_a_proper_name or is_helpless):
        return namesakes[0]
    return None


def _wounded(who: Creature, state: NightState) -> Creature:
    if actor_key(who) in state.dead:
        return _noted(who, "is dead or dying tonight. Heal him if that is wrong.")
    lost = state.wounds_of(actor_key(who)).most
    if not (lost and who.has_level):
        return who
    left = max(who.hit_points.value - lost, 1)
    return _noted(
        changed(who, f"hp {left}", Recalculate.IF_SAVED),
        f"has lost {lost} hp tonight, and has {left} left.",
    )


def _unconscious(who: Creature) -> Creature:
    sleeping = _noted(who, "is still knocked out, and so is helpless.")
    sleeping.condition = "unconscious"
    return sleeping


def _noted(who: Creature, text: str) -> Creature:
    notes = (*who.notes, Message("reading", text))
    noted = Creature(who.stated, notes, saved=who.saved, condition=who.condition, moved=who.moved)
    noted.origin = who.origin
    return noted
