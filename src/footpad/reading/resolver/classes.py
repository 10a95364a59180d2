"""Join classes to their levels, where those are given apart: `Class: Thief`, `Level: 4`."""

import re

from msgspec import structs

from footpad.books.classes import GROUPS
from footpad.reading.certainty import Question, Rank, Unclear, UnclearError
from footpad.reading.claims import (
    ByTopic,
    Claim,
    ClassLevels,
    Fact,
    Noun,
    Unusable,
    highest_ranked,
    of_type,
    unread,
    without_halves,
)
from footpad.reading.resolver.notes import Notes
from footpad.reading.values.classes import NEEDS_BOTH, Classes
from footpad.reading.vocabulary import CLASS_WORDS, KITS, LISTS, typo_matches
from footpad.text import normalize, quoted, shorten


def pair_classes(by_topic: ByTopic, notes: Notes) -> None:
    """Rewrite the claims to classes so that every class has its level. 0-level has no classes.

    A claim is whole if it has both classes and levels, and otherwise it is a half.
    """
    hit_dice = by_topic.get("hd", [])
    claims = [claim for claim in by_topic.get("classes", ()) if not _is_only_a_tag(claim, hit_dice)]
    nouns = of_type(by_topic.get(Noun, ()), Noun)
    callings = _callings(nouns, has_hit_dice=bool(hit_dice))
    claims = _with_halves_joined(claims, callings, notes)

    whole = without_halves(claims)
    best = highest_ranked(whole)[-1] if whole else None
    for half in _halves(claims):
        if isinstance(best, ClassLevels) and _repeats_class(half.value, best.value):
            continue
        if half.rank is Rank.TYPED:
            notes.leave_out(half, NEEDS_BOTH)
        elif best or hit_dice:
            notes.unused(half)
        elif half.rank > Rank.NAME:
            whole.append(Unusable(Unclear(NEEDS_BOTH), half.rank, half.source, about="classes"))
    by_topic["classes"] = [_paired(claim, notes) for claim in whole]

    if isinstance(best, ClassLevels):
        kits = _kits(of_type(claims, ClassLevels), callings, best.value, notes)
        by_topic.setdefault("kit", []).extend(kits)


def _is_only_a_tag(claim: Claim, hit_dice: list[Claim]) -> bool:
    """Whether a code in a name is only a tag, like the B2 of a 1 Hit Die `Orc B2`."""
    if claim.rank is not Rank.NAME or not hit_dice:
        return False
    code = re.fullmatch(r"[A-Za-z] ?(\d+)", claim.source)
    return code is not None and not str(hit_dice[0].value).startswith(code[1])


def _halves(claims: list[Claim]) -> list[ClassLevels]:
    return [claim for claim in of_type(claims, ClassLevels) if not claim.value.is_whole]


def _callings(nouns: list[Noun], *, has_hit_dice: bool) -> list[ClassLevels]:
    """Return the classes that some nouns imply with a level: `3rd level warrior`, `thug lvl 4`."""
    found = []
    for noun in nouns:
        if noun.rank is Rank.NAME and has_hit_dice:
            continue
        word = normalize(noun.value.text)
        if word in KITS:
            classes = Classes(("thief",), kit=KITS[word])
        elif word in CLASS_WORDS:
            classes = Classes((CLASS_WORDS[word],))
        elif noun.value.kind in LISTS["soldiers"]:
            classes = Classes(("fighter",))
        else:
            continue
        found.append(ClassLevels(classes, noun.rank, word))
    return found


def _with_halves_joined(
    claims: list[Claim], callings: list[ClassLevels], notes: Notes
) -> list[Claim]:
    """Join levels to class names that are given apart: `Class: Thief` and `Level: 4` give T4."""
    levels = highest_ranked([half for half in _halves(claims) if half.value.levels])
    if not levels:
        return claims
    names = _names_for(levels, claims, callings)
    if not names:
        return claims

    joined = _joined(levels, names)
    classes = joined.value
    if joined.rank is Rank.LABELLED and len(classes.levels) == 1 and len(classes.names) > 1:
        notes.add(f"Took {quoted(levels[0].source)} for the level of each class.")
    is_implied = names[0] in callings and names[0].source not in CLASS_WORDS
    if is_implied and classes.names == ("fighter",):
        notes.add(f"Took a {names[0].source} with a level for a fighter.")

    # The joined claim takes the place of the last level.
    used = {*levels, *names}
    result: list[Claim] = []
    for claim in claims:
        if claim is levels[-1]:
            result.append(joined)
        elif claim not in used:
            result.append(claim)
    return result


def _names_for(
    levels: list[ClassLevels], claims: list[Claim], callings: list[ClassLevels]
) -> list[ClassLevels]:
    """Return the class names that the levels belong to. There are none if a whole claim wins."""
    names = highest_ranked([half for half in _halves(claims) if half.value.names] or callings)
    are_typed = levels[0].rank is Rank.TYPED
    if not are_typed:
        names = names[: len(_total(levels).levels)]
    wholes = highest_ranked(without_halves(claims))
    if not wholes:
        return names
    rival = wholes[-1]
    if names and (names[0].rank > rival.rank or names[0].rank is Rank.TYPED):
        return names
    if are_typed and isinstance(rival, ClassLevels):  # A DM's `F3; level 5` changes the level.
        return [structs.replace(rival, value=Classes(rival.value.names))]
    return []


def _total(claims: list[ClassLevels]) -> Classes:
    return sum((claim.value for claim in claims), Classes())


def _joined(levels: list[ClassLevels], names: list[ClassLevels]) -> ClassLevels:
    sources = dict.fromkeys(claim.source for claim in levels + names)
    rank = max(names[0].rank, levels[0].rank)
    return ClassLevels(_total(levels) + _total(names), rank, shorten(", ".join(sources)))


def _repeats_class(half: Classes, whole: Classes) -> bool:
    """Whether a word only repeats the class: `Pwill the thief (T9)`, `priest C3`."""
    groups = set(map(GROUPS.get, whole.names))
    has_its_classes = whole.levels == (0,) or set(map(GROUPS.get, half.names)) <= groups
    return has_its_classes and set(half.levels) <= set(whole.levels)


def _paired(claim: Claim, notes: Notes) -> Claim:
    """Return the claim with a level for each class. An unknown class is dropped, with a note."""
    if not isinstance(claim, ClassLevels):
        return claim
    try:
        classes = claim.value.paired()
    except UnclearError as error:
        if claim.rank is Rank.TYPED:
            notes.leave_out(claim, str(error))
        return Unusable(Unclear(str(error)), claim.rank, claim.source, about="classes")
    for name in sorted(classes.keys() - GROUPS.keys()):
        _report_unknown_class(name, claim.rank, notes)
        del classes[name]
    return Fact(classes, claim.rank, claim.source, field="classes")


def _report_unknown_class(name: str, rank: Rank, notes: Notes) -> None:
    meant = typo_matches(name, CLASS_WORDS)
    if meant:
        notes.leave_out(unread(name, rank), f'it is not understood. Did you mean "{meant[0]}"?')
        return
    notes.add(f"Left out {quoted(name)}, which is no class that Footpad knows.")
    if rank is Rank.TYPED:
        notes.questions.append(Question(name))


def _kits(
    claims: list[ClassLevels], callings: list[ClassLevels], taken: Classes, notes: Notes
) -> list[Fact]:
    """Return a claim for each thief's kit. Other kits, and a kit in a name, are not used."""
    is_a_thief = "thief" in taken.names
    if is_a_thief:
        claims = claims + callings
    kits = []
    for claim in claims:
        kit = claim.value.kit
        is_only_in_a_name = claim.rank is Rank.NAME and claim.value is not taken
        if not kit or is_only_in_a_name:
            continue
        fact = Fact(kit, Rank.OTHER, kit, field="kit")
        if is_a_thief and kit in KITS.values():
            kits.append(fact)
        else:
            notes.unused(fact)
    return kits
