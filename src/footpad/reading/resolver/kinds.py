"""Deciding a creature's kind from the nouns in its phrase or its name."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from msgspec import structs

from footpad.creatures.bestiary import find_kind, traits
from footpad.creatures.stated import Facts
from footpad.reading.certainty import Rank, UnclearError
from footpad.reading.claims import ByTopic, Claim, Noun, highest_ranked, of_type
from footpad.reading.resolver.notes import Notes
from footpad.reading.vocabulary import JOBS, KITS, Role, Term, two_kinds
from footpad.text import normalize, quoted


def has_rank(facts: Facts) -> bool:
    return bool(facts.keys() & {"classes", "hd", "zero_level"})


def _has_a_class_alone(facts: Facts) -> bool:
    return has_rank(facts) and "hd" not in facts


def settle_kind(facts: Facts, by_topic: ByTopic, sheet: Facts, notes: Notes) -> None:
    """Add the kind to the facts: the nouns `ogre` and `sentry` give the kind "ogre"."""
    nouns = of_type(by_topic.get(Noun, ()), Noun)
    _take_nicknames(facts, nouns, notes)
    has_classes = bool(by_topic.get("classes"))
    was_rank_given = has_classes or "hd" in by_topic
    kind_claim = _add_kind(facts, nouns, sheet, notes, was_rank_given=was_rank_given)
    if has_classes:
        _replace_kind_by_race(facts)

    rivals = highest_ranked(by_topic.get("race", []))[-1:]
    if kind_claim:
        rivals.insert(0, kind_claim)
    _drop_race_or_kind(facts, rivals, sheet, notes)


def _take_nicknames(facts: Facts, nouns: list[Noun], notes: Notes) -> None:
    for noun in nouns:
        if noun.rank is Rank.TYPED and _is_a_nickname(noun.value, facts):
            facts["name"] = facts.get("name") or noun.value.text
            notes.add(f"Took {quoted(noun.value.text)} for a name, beside a class.")


def _add_kind(
    facts: Facts, nouns: list[Noun], sheet: Facts, notes: Notes, *, was_rank_given: bool
) -> Noun | None:
    """Add the kind from the first group of nouns that gives one, and return that group's claim."""
    was_rank_unclear = was_rank_given and not has_rank(facts)
    for group in _groups(nouns):
        terms = [noun.value for noun in group if _counts(noun, facts)]
        words = " ".join(noun.value.text for noun in group)
        claim = structs.replace(group[0], source=group[0].source or words)
        try:
            found = _kind(terms)
            _refuse_a_leader(terms, sheet | facts | found, claim.source)
        except UnclearError as error:
            notes.leave_out(claim, str(error))
            continue
        if not found:
            continue
        # A name must not supply the bestiary's level in place of one that could not be read. It
        # does no harm if the kind is one that no blow can be struck against.
        is_refused_anyway = traits(found["kind"]) & {"undead", "not humanoid"}
        if was_rank_unclear and claim.rank is Rank.NAME and not is_refused_anyway:
            continue
        for field, value in found.items():
            facts.setdefault(field, value)
        notes.overruled(claim, [noun for noun in nouns if noun.rank < claim.rank])
        return claim
    return None


def _groups(nouns: list[Noun]) -> Iterator[list[Noun]]:
    """Yield the nouns that are stated, and then those in each part of the name."""
    stated = [noun for noun in nouns if noun.rank > Rank.NAME]
    if stated:
        yield highest_ranked(stated)
    in_the_name = [noun for noun in nouns if noun.rank is Rank.NAME]
    for _, group in groupby(in_the_name, attrgetter("source")):
        yield list(group)


def _replace_kind_by_race(facts: Facts) -> None:
    """Treat a character of a subrace as one of its race: a `drow T5` is an elf thief."""
    entry = find_kind(facts.get("kind"))
    if entry is None or not entry.race or "hd" in facts:
        return
    facts.setdefault("race", entry.race)
    if facts["race"] == entry.race:
        del facts["kind"]


def _is_a_nickname(noun: Term, facts: Facts) -> bool:
    """Whether a noun such as `Wolf` is a name, because he has a class and no Hit Dice."""
    return _has_a_class_alone(facts) and (noun.is_beast or "nickname" in traits(noun.kind))


def _counts(claim: Noun, facts: Facts) -> bool:
    """Whether a noun has a say in the creature's kind."""
    noun = claim.value
    is_a_job = noun.role in JOBS
    if _is_a_nickname(noun, facts) or KITS.get(normalize(noun.text), "") == facts.get("kit"):
        return False
    if is_a_job and claim.rank is not Rank.TYPED and _has_a_class_alone(facts):
        return False  # The job adds nothing to the class.
    if claim.rank is Rank.TYPED and not has_rank(facts):
        return True  # The DM is asked about any unknown words beside it.
    # An unknown word before a beast does not matter. `cave troll; HD 8` is treated as a troll.
    return not noun.is_qualified or noun.is_beast or (not is_a_job and has_rank(facts))


def _kind(nouns: list[Term]) -> Facts:
    """Return the facts that the nouns give together: `ogre zombie` gives an undead ogre."""
    jobs = [noun for noun in nouns if noun.role in JOBS]
    creatures = [noun for noun in nouns if noun.role is Role.KIND]
    # The last noun decides between job and beast: a guard dog is a dog, a horse trader a trader.
    if jobs and nouns[-1].role in JOBS:
        if nouns[-1].text.lower() not in ("man", "men", "woman"):
            creatures = [noun for noun in creatures if not noun.is_beast]
        elif creatures and creatures[0].is_beast:
            return {}  # A wolf man is neither.
    if creatures:
        return _kind_of_creatures(creatures)
    if jobs:
        return {"kind": jobs[-1].kind}
    return {}


def _kind_of_creatures(creatures: list[Term]) -> Facts:
    kinds = list(dict.fromkeys(noun.kind for noun in creatures))
    living = [kind for kind in kinds if "undead" not in traits(kind)]
    if len(kinds) == 2 and len(living) == 1:  # `ogre zombie`
        return {"kind": living[0], "undead": True}
    if len(kinds) > 1 and not all(noun.is_beast for noun in creatures):
        raise UnclearError(two_kinds(*kinds[:2]))
    return {"kind": kinds[-1]}  # A `wolf spider` is a spider.


def _refuse_a_leader(nouns: list[Term], facts: Facts, called: str) -> None:
    kind = facts.get("kind")
    leads = any(noun.role is Role.LEADER for noun in nouns)
    if leads and not has_rank(facts) and "not humanoid" not in traits(kind):
        raise UnclearError(
            f"that is no ordinary {kind or 'creature'}, so the bestiary has no numbers for it. "
            f'Give a class or Hit Dice, as in "{called}; F3" or "{called}; HD 3"'
        )


def _drop_race_or_kind(facts: Facts, claims: list[Claim], sheet: Facts, notes: Notes) -> None:
    """Drop the weaker claim if the race and kind conflict. A dwarf can be a zombie, but no ogre."""
    kind, race = ((sheet | facts).get(field) for field in ("kind", "race"))
    entry = find_kind(kind)
    is_a_subrace = entry and entry.race == race
    may_be_both = is_a_subrace or traits(kind) & {"person", "undead", "lycanthrope"}
    if claims and kind and race and not may_be_both:
        weaker = min(claims, key=attrgetter("rank"))
        notes.leave_out(weaker, two_kinds(kind, race))
        facts.pop("race" if weaker.topic == "race" else "kind", None)
