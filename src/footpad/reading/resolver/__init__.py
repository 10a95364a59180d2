"""From claims to stated facts. This is the one policy, for a phrase, a block and a row alike.

- A higher rank wins.
- Two values of one rank are left out and named. But of a DM's changes, the later wins.
- A name gives a kind, race or class only where nothing else does.
- Whatever is dropped gets a note. A change that cannot be used is an error.
"""

from collections.abc import Collection
from operator import attrgetter

from msgspec import Struct

from footpad.creatures.bestiary import traits
from footpad.creatures.creature import Condition, Creature
from footpad.creatures.names import tidy_name
from footpad.creatures.stated import FIELDS, MAX_POINTS, Facts, Stated, stated_from
from footpad.measures import feet_and_inches
from footpad.messages import Message, OptionName
from footpad.reading.certainty import NO_VALUE, Question, Rank
from footpad.reading.claims import (
    Aware,
    ByTopic,
    Claim,
    ClassLevels,
    DualClass,
    ExtraProficiencies,
    Fact,
    Length,
    Noun,
    RearAc,
    State,
    Topic,
    Unread,
    Unusable,
    facts_about,
    first_conflict,
    grouped_by_topic,
    highest_ranked,
    of_type,
)
from footpad.reading.resolver import gear, kinds, unknown_words
from footpad.reading.resolver.classes import pair_classes
from footpad.reading.resolver.notes import Notes
from footpad.reading.resolver.proficiencies import settle_proficiencies
from footpad.text import quoted

# Several claims on one of these topics add up. On any other topic, one claim is chosen.
_CUMULATIVE = (Unread, Noun, ExtraProficiencies, "weapons", "proficiencies")
# Dungeon Master Guide: these do not add up, and only the stronger works.
_STRONGER_WORKS = ("ring_of_protection", "cloak_of_protection")
_MAX_BARE_HEIGHT = 30  # feet


class Reading(Struct, frozen=True):
    stated: Stated
    notes: tuple[Message, ...]
    condition: Condition
    questions: list[Question]


def resolve(
    claims: list[Claim],
    *,
    sheet: Facts | None = None,
    saved_names: Collection[str] = (),
    takes_changes: bool = True,
) -> Reading:
    """Choose among the claims: those of `ogre; hp 9; hp 12` give an ogre with 12 hit points.

    They may be changes to a saved `sheet`. `saved_names` is for hints.
    """
    sheet = sheet or {}
    notes = Notes(takes_changes=takes_changes)
    _report_unused(claims, notes)
    unknown_words.refuse_typos(claims, saved_names)

    by_topic = grouped_by_topic(claims)
    pair_classes(by_topic, notes)
    gear.combine_gear(by_topic, notes)
    chosen = _choose_each(by_topic, notes)
    _settle_zero_level(chosen, claims, notes)
    gear.settle_strength(chosen, notes)

    facts = _facts_from(chosen, claims)
    if any(map(_says_dual_class, claims)):
        notes.add("Dual-classing is not worked out: the classes count as a multi-class.")
    kinds.settle_kind(facts, by_topic, sheet, notes)
    unknown_words.ask_or_refuse(facts, claims, saved_names, notes)
    for length in of_type(chosen.values(), Length):
        _settle_length(facts, length, notes)
    gear.settle_arms(facts, claims)
    settle_proficiencies(facts, claims, sheet, notes)

    stated = stated_from(facts)
    for rear_ac in of_type(chosen.values(), RearAc):
        _check_rear_ac(stated, rear_ac, notes)
    condition = _condition(chosen.get(State), notes)
    return Reading(stated, notes.messages(), condition, notes.questions)


def _report_unused(claims: list[Claim], notes: Notes) -> None:
    """Report the claims that cannot be used, whatever the other claims say."""
    for claim in claims:
        match claim:
            case Unusable() if claim.rank is Rank.TYPED or claim.topic in _CUMULATIVE:
                notes.leave_out(claim, claim.value.why)
            case Aware():
                fix = ("Use ", OptionName("aware"), ".")
                notes.leave_out(claim, "that is no part of a creature", *fix)
            case Unread():
                notes.unused(claim)


def _choose_each(by_topic: ByTopic, notes: Notes) -> dict[Topic, Claim]:
    chosen = {}
    for topic, claims in by_topic.items():
        if topic in _CUMULATIVE or not claims:
            continue
        claim = _choose(claims, notes)
        if claim:
            chosen[topic] = claim
    return chosen


def _choose(claims: list[Claim], notes: Notes) -> Claim | None:
    """Choose which of the claims on one topic to believe, if any."""
    with_values = [claim for claim in claims if claim.value is not NO_VALUE]
    candidates = highest_ranked(with_values or claims)
    best = candidates[0]
    if isinstance(best, Unusable):
        notes.leave_out(best, best.value.why)
        return None
    if _is_skill_points(best.topic):
        return best  # They add up, so none is overruled.

    if best.topic in _STRONGER_WORKS:
        best = max(of_type(candidates, Fact), key=attrgetter("value"))
    elif best.rank is Rank.TYPED:
        best = candidates[-1]
    elif other := first_conflict(candidates):
        notes.leave_out(best, f"it also says {quoted(other.source)}")
        return None
    notes.overruled(best, claims)
    return best


def _is_skill_points(topic: Topic) -> bool:
    return isinstance(topic, str) and topic.startswith("points.")


def _settle_zero_level(chosen: dict[Topic, Claim], claims: list[Claim], notes: Notes) -> None:
    """Decide between 0-level and Hit Dice, which a creature cannot both have."""
    if "classes" not in chosen or chosen["classes"].value:
        return
    zero_level, hit_dice = chosen.pop("classes"), chosen.get("hd")
    if hit_dice:
        topics = [claim.topic for claim in claims if claim.topic in ("classes", "hd")]
        was_typed_last = zero_level.rank is Rank.TYPED and topics[-1] == "classes"
        if not was_typed_last:
            notes.overruled(hit_dice, [zero_level])
            return
        notes.overruled(zero_level, [chosen.pop("hd")])
    chosen["zero_level"] = Fact(True, zero_level.rank, zero_level.source, field="zero_level")


def _facts_from(chosen: dict[Topic, Claim], claims: list[Claim]) -> Facts:
    facts: Facts = {}
    for topic, claim in chosen.items():
        if not isinstance(topic, str) or topic not in FIELDS:
            continue
        if _is_skill_points(topic):
            total = sum(fact.value for fact in facts_about(claims, topic))
            facts[topic] = min(total, MAX_POINTS)
        else:
            facts[topic] = claim.value
    name = chosen.get("name")
    if isinstance(name, Fact):
        facts["name"] = tidy_name(name.value) or None
    return facts


def _says_dual_class(claim: Claim) -> bool:
    if isinstance(claim, ClassLevels):
        return bool(claim.value.former_name)
    return isinstance(claim, DualClass)


def _settle_length(facts: Facts, length: Length, notes: Notes) -> None:
    """Take a bare length, as in `SZ L (7')`, for a height only if the creature stands upright."""
    if facts.get("height_ft") == length.value:
        return
    if "height_ft" not in facts and _is_a_height(length, facts):
        facts["height_ft"] = length.value
    else:
        notes.add(f"Left out {feet_and_inches(length.value)}, which may be a length and no height.")


def _is_a_height(length: Length, facts: Facts) -> bool:
    if length.rank is Rank.TYPED:
        return length.value <= _MAX_BARE_HEIGHT
    if "humanoid" in facts:
        return bool(facts["humanoid"])
    if "kind" in facts:
        return "not humanoid" not in traits(facts["kind"])
    return bool(facts.keys() & {"race", "classes", "zero_level"})


def _check_rear_ac(stated: Stated, claim: RearAc, notes: Notes) -> None:
    worked_out = Creature(stated).defense.rear_ac
    if claim.value != str(worked_out):
        notes.add(
            f"The rear AC on the sheet is {quoted(claim.value)}, but Footpad works out "
            f"{worked_out}. Give the shield or Dexterity that makes the difference."
        )


def _condition(claim: Claim | None, notes: Notes) -> Condition:
    if not isinstance(claim, State) or not claim.value:
        return ""
    notes.add(f"Helpless ({claim.source.lower()}), for one ruling only: that is not saved.")
    return claim.value
