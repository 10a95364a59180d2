"""The parser for a pasted stat block or character sheet.

`cleaning` and `layouts` simplify the text. `entries` finds its labels, `stat_values` reads the
numbers beside them, and `entry_claims` makes the claims. Text with no label is read like a typed
phrase.
"""

import re

from msgspec import structs

from footpad.reading.certainty import Question, Rank, Unclear
from footpad.reading.claims import (
    ByTopic,
    Claim,
    ClassLevels,
    Noun,
    Unread,
    Unusable,
    facts_about,
    first_conflict,
    grouped_by_topic,
    highest_ranked,
    unread,
    usable,
    without_halves,
)
from footpad.reading.pasted.cleaning import cleaned
from footpad.reading.pasted.ends import heading_claims, split_off_changes, split_off_unknown_labels
from footpad.reading.pasted.entries import Block
from footpad.reading.pasted.entry_claims import entry_claims
from footpad.reading.pasted.layouts import laid_out
from footpad.reading.pasted.stat_values import COLUMNS
from footpad.reading.typed.titles import title_claims
from footpad.reading.vocabulary import LabelKind

_ONCE_EACH = ("ac", "hd", "hp", "thac0", "size", "classes", "strength", "dexterity", "name")
_FIRST_IS_USUAL = ("ac", "thac0")  # Blocks give the everyday figure first, then the special ones.
_IN_COLUMNS = Unclear(
    "the block has several creatures in columns. Keep one's values, or type a stat line"
)
_REPEATED = Unclear(
    "it comes a second time, so the text seems to hold more than one creature. "
    "Give one at a time, or import the file into the cast"
)


def block_claims(text: str) -> list[Claim]:
    """Return the claims of a block: `Ogre: AC 5; MV 9; hp 19` gives a name, a noun and 2 facts."""
    text, at_the_end = split_off_changes(cleaned(text))
    text, of_others = split_off_unknown_labels(laid_out(text))
    block = Block(text)
    changes = [claim for claim in at_the_end if claim.rank is Rank.TYPED]
    claims = _heading_and_entries(block)
    claims += [claim for claim in at_the_end if claim.rank is not Rank.TYPED]

    by_topic = grouped_by_topic(claims)
    is_a_later_edition = any(
        entry.label.holds is LabelKind.LATER_EDITION for entry in block.entries
    )
    return [
        *_several_creatures(by_topic, grouped_by_topic(changes)),
        *_level_alone([*claims, *changes]),
        *(_in_context(claim, by_topic, is_a_later_edition) for claim in claims),
        *of_others,
        *changes,
    ]


def _heading_and_entries(block: Block) -> list[Claim]:
    heading = heading_claims(block.heading)
    entries = list(entry_claims(block))
    names = highest_ranked(facts_about(entries, "name"))
    if names:
        # A Name label overrides the heading, and that name may suggest a kind.
        heading = [claim for claim in heading if claim.topic is not Noun]
        heading = title_claims(names[0].value) + heading
    return heading + entries


def _in_context(claim: Claim, by_topic: ByTopic, is_a_later_edition: bool) -> Claim:
    """Return the claim, demoted or marked as unread if the rest of the block casts doubt on it."""
    topic = claim.topic
    if topic == "ac" and is_a_later_edition:
        why = Unclear("the block is from an edition whose AC counts upward")
        return Unusable(why, claim.rank, claim.source, about=topic)
    if topic in _FIRST_IS_USUAL:
        first = next(each for each in by_topic[topic] if each.rank is claim.rank)
        if claim is not first:
            return structs.replace(claim, rank=min(claim.rank, Rank.OTHER))
    # With no other thief skill, PP is as likely platinum pieces.
    if topic == "skills.pick_pockets" and "pp" in claim.source.lower() and _skills(by_topic) == 1:
        return unread(claim.source, claim.rank)
    # A sheet's `Hit Dice: d6` says nothing new.
    if topic == "hd" and isinstance(claim, Unusable) and _names_a_class(by_topic):
        return unread(claim.source, claim.rank)
    return claim


def _level_alone(claims: list[Claim]) -> list[Claim]:
    """Ask about `1st level Troll Witch`, if the block gives no other level to rule with."""
    if any(claim.topic in ("classes", "hd") for claim in claims):
        return []
    return [
        Unread(Question(claim.source), Rank.TYPED, claim.source)
        for claim in claims
        if claim.topic is Unread and re.match(r"(?i)\d+\w\w[ -]level", claim.source)
    ]


def _skills(by_topic: ByTopic) -> int:
    return sum(isinstance(topic, str) and topic.startswith("skills.") for topic in by_topic)


def _names_a_class(by_topic: ByTopic) -> bool:
    """Whether the block tries to name a class. Only the first few claims are checked, for speed."""
    claims = by_topic.get("classes", [])[:9]
    return any(not isinstance(claim, ClassLevels) or claim.value.names for claim in claims)


def _several_creatures(by_topic: ByTopic, changes: ByTopic) -> list[Claim]:
    """Return a claim that refuses the block, if it seems to describe more than one creature."""
    candidates = _candidates_for_single_facts(by_topic)
    in_columns = [claims[0] for claims in candidates.values() if claims[0].value is COLUMNS]
    if len(in_columns) > 1 or any(re.search(r"\d{4}", claim.source) for claim in in_columns):
        return [unread(in_columns[0].source, Rank.TYPED, _IN_COLUMNS)]

    repeats = [*filter(None, map(first_conflict, candidates.values()))]
    if not repeats:
        return []
    # A second AC and THAC0 alone may be the special figures of one creature.
    is_another = len(repeats) > 1 and any(claim.topic not in _FIRST_IS_USUAL for claim in repeats)
    # The end of a second creature may have been taken for the DM's changes.
    if is_another or _count_changed(candidates, changes) > 1:
        return [unread(repeats[0].source, Rank.TYPED, _REPEATED)]
    return []


def _candidates_for_single_facts(by_topic: ByTopic) -> ByTopic:
    """Return the most trusted claims to each fact that a creature has only once."""
    candidates: ByTopic = {}
    for topic in _ONCE_EACH:
        best = highest_ranked(without_halves(by_topic.get(topic, [])))
        if best and best[0].rank > Rank.NAME:
            candidates[topic] = best
    return candidates


def _count_changed(candidates: ByTopic, changes: ByTopic) -> int:
    stated = usable(claims[0] for claims in candidates.values())
    changed = [claim for claim in stated if claim.topic in changes]
    return sum(claim.value != changes[claim.topic][-1].value for claim in changed)
