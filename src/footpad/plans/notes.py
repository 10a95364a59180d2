"""A plan's notes and assumptions: those of its tries, with each said once."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import structs

from footpad.actions.action import Action
from footpad.actions.checking import SkillCheck
from footpad.actions.explanation import Reason
from footpad.messages import Message, Text
from footpad.output.sheet import Assumption
from footpad.plans.odds import PlanOdds
from footpad.text import listed

# Player's Handbook, chapter 3 for a lock, and chapter 1 for bars and gates.
_NO_SECOND_TRY = {
    "open_locks": "the same lock again. The books allow no new try until the next level.",
    "bend_bars": "the same bars again. The books allow no second try.",
}


def _at(place: str, message: Message) -> Message:
    return Message(message.kind, f"{place.capitalize()}: ", Message("in_file", message))


def placed_reasons(reasons: Iterable[tuple[str, Reason]]) -> tuple[Reason, ...]:
    """Return each reason once, with the name of its place in front."""
    placed = [
        structs.replace(reason, message=_at(place, Message("refusal", reason.message)))
        for place, reason in reasons
    ]
    return tuple(dict.fromkeys(placed))


def refusal_notes(odds: PlanOdds) -> Iterator[Message]:
    """Name each refused try that does not refuse the whole plan."""
    blocked = [odds.heist.label(index) for index in odds.blocked]
    for place, member in odds.heist.members(odds.start):
        if place not in blocked:
            opening = f"{member.action.task} is refused. "
            for reason in member.action.reasons:
                yield _at(place, Message("refusal", opening, reason.message))


def retry_notes(odds: PlanOdds) -> Iterator[Message]:
    """Name each second try at a lock or at bars by the same person."""
    for index, stage in enumerate(odds.heist.stages[odds.start :], odds.start):
        earlier = set()
        for member in stage.members:
            action = member.action
            if not isinstance(action, SkillCheck) or action.request.skill not in _NO_SECOND_TRY:
                continue
            if (member.actor, action.request.skill) in earlier:
                text = f"{action.actor.name} tries {_NO_SECOND_TRY[action.request.skill]}"
                yield _at(odds.heist.label(index), Message("caveat", text))
            earlier.add((member.actor, action.request.skill))


def action_notes(first_places: dict[Action[Any], str]) -> Iterable[Message]:
    """Return the actions' own notes, each at the first place where it applies.

    A setting is unused only if no action reads it.
    """
    settings_read = {
        key for action in first_places for key in action.rules.just_set if action.reads(key)
    }
    placed: dict[Message, Message] = {}
    for action, place in first_places.items():
        unused = [
            note for key, note in action.unused_settings().items() if key not in settings_read
        ]
        for note in (*unused, *action.own_notes()):
            placed.setdefault(note, _at(place, note))
    return placed.values()


def each_said_once(assumptions: Iterable[Assumption]) -> list[Assumption]:
    """Merge the assumptions that say the same of several people."""
    alike: dict[Text, list[Assumption]] = {}
    for assumption in assumptions:
        alike.setdefault(assumption.claim, []).append(assumption)
    merged = []
    for group in alike.values():
        names = list(dict.fromkeys(each.whose for each in group))
        whose = f"Each of {listed(names)}" if len(names) > 1 else names[0]
        merged.append(structs.replace(group[0], whose=whose))
    return merged
