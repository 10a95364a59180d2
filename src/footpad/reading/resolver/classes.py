"""Join classes to their levels, where those are given apart: `Class: Thief`, `Level: 4`."""

import re

from msgspec import structs

from footpad.books.classes import GROUPS
from footpad.creatures.stated import Facts
from footpad.reading.claims import (
    Claim,
    Fields,
    Question,
    Rank,
    Unclear,
    UnclearError,
    highest_ranked,
)
from footpad.reading.resolver.notes import Notes
from footpad.reading.values.classes import NEEDS_BOTH, Classes
from footpad.reading.vocabulary import CLASS_WORDS, KITS, LISTS, typo_matches
from footpad.text import normalize, quoted, shorten


def pair_classes(fields: Fields, notes: Notes) -> None:
    """Rewrite the claims to classes so that every class has its level. 0-level has no classes."""
    claims = [claim for claim in fields.get("classes", ()) if not _is_only_a_tag(claim, fields)]
    callings = _callings(fields)
    claims = _with_halves_joined(claims, callings, notes)
    whole = [claim for claim in claims if not _is_a_half(claim)]
    taken = highest_ranked(whole)[-1].value if whole else None
    for half in filter(_is_a_half, claims):
        if isinstance(taken, Classes) and _repeats_class(half.value, taken):
            continue
        if half.rank is Rank.TYPED:
            notes.leave_out(half, NEEDS_BOTH)
        elif taken or "hd" in fields:
            notes.unused(half)
        elif half.rank > Rank.NAME:
            whole.append(structs.replace(half, value=Unclear(NEEDS_BOTH)))
    fields["classes"] = [_paired(claim, notes) for claim in whole]
    if isinstance(taken, Classes):
        _claim_kits([*claims, *callings * ("thief" in taken.names)], taken, fields, notes)


def _is_only_a_tag(claim: Claim, fields: Fields) -> bool:
    """Whether a code in a name is only a tag, like the B2 of a 1 Hit Die `Orc B2`."""
    code = re.fullmatch(r"[A-Za-z] ?(\d+)", claim.source) if claim.rank is Rank.NAME else None
    return bool(code and "hd" in fields and not str(fields["hd"][0].value).startswith(code[1]))


def _is_a_half(claim: Claim) -> bool:
    return claim.is_clear and not claim.value.is_whole


def _callings(fields: Fields) -> list[Claim]:
    """Return the classes that some nouns imply with a level: `3rd level warrior`, `thug lvl 4`."""
    found = []
    for claim in fields.get("noun", ()):
        word = normalize(claim.value.text)
        name = "thief" if word in KITS else CLASS_WORDS.get(word)
        name = name or ("fighter" if claim.value.kind in LISTS["soldiers"] else None)
        if name and not (claim.rank is Rank.NAME and "hd" in fields):
            found.append(Claim("classes", Classes((name,), kit=KITS.get(word)), claim.rank, word))
    return found


def _with_halves_joined(claims: list[Claim], callings: list[Claim], notes: Notes) -> list[Claim]:
    """Join levels to class names given separately, unless a complete claim outranks them."""
    levels = highest_ranked([claim for claim in claims if _is_a_half(claim) and claim.value.levels])
    names = highest_ranked(
        [claim for claim in claims if _is_a_half(claim) and claim.value.names] or callings
    )
    other = highest_ranked([claim for claim in claims if not _is_a_half(claim)])[-1:]
    is_typed = bool(levels) and levels[0].rank is Rank.TYPED
    if other and not (names and (names[0].rank > other[0].rank or names[0].rank is Rank.TYPED)):
        # But a DM's `F3; level 5` changes the level.
        changed = [claim for claim in other if is_typed and claim.is_clear]
        names = [structs.replace(claim, value=Classes(claim.value.names)) for claim in changed]
    if not (levels and names):
        return claims
    both = sum((claim.value for claim in levels), Classes())
    used = [*levels, *(names if is_typed else names[: len(both.levels)])]
    both += sum((claim.value for claim in used[len(levels) :]), Classes())
    source = shorten(", ".join(dict.fromkeys(claim.source for claim in used)))
    joined = Claim("classes", both, max(names[0].rank, levels[0].rank), source)
    if joined.rank is Rank.LABELLED and len(both.levels) == 1 < len(both.names):
        notes.add(f"Took {quoted(levels[0].source)} for the level of each class.")
    if both.names == ("fighter",) and names[0].source not in CLASS_WORDS and names[0] in callings:
        notes.add(f"Took a {names[0].source} with a level for a fighter.")
    gone = set(used)
    return [joined if c is levels[-1] else c for c in claims if c is levels[-1] or c not in gone]


def _repeats_class(half: Classes, whole: Classes) -> bool:
    """Whether a word only repeats the class: `Pwill the thief (T9)`, `priest C3`."""
    groups = set(map(GROUPS.get, whole.names))
    has_its_classes = whole.levels == (0,) or set(map(GROUPS.get, half.names)) <= groups
    return has_its_classes and set(half.levels) <= set(whole.levels)


def _paired(claim: Claim, notes: Notes) -> Claim:
    """Return the claim with a level for each class. An unknown class is dropped, with a note."""
    if not claim.is_clear:
        return claim
    try:
        classes: Facts = claim.value.paired()
    except UnclearError as error:
        if claim.rank is Rank.TYPED:
            notes.leave_out(claim, str(error))
        return structs.replace(claim, value=Unclear(str(error)))
    for name in sorted(classes.keys() - GROUPS.keys()):
        if meant := typo_matches(name, CLASS_WORDS):
            slip = Claim("unread", None, claim.rank, name)
            notes.leave_out(slip, f'it is not understood. Did you mean "{meant[0]}"?')
        else:
            notes.add(f"Left out {quoted(name)}, which is no class that Footpad knows.")
            if claim.rank is Rank.TYPED:
                notes.questions.append(Question(name))
        del classes[name]
    return structs.replace(claim, value=classes)


def _claim_kits(claims: list[Claim], taken: Classes, fields: Fields, notes: Notes) -> None:
    """Add a claim for a thief's kit. Other kits, and a kit in a name, are not used."""
    for claim in claims:
        kit = (
            claim.is_clear and (claim.rank > Rank.NAME or claim.value is taken) and claim.value.kit
        )
        if kit and "thief" in taken.names and kit in KITS.values():
            fields.setdefault("kit", []).append(Claim("kit", kit, Rank.OTHER, kit))
        elif kit:
            notes.unused(Claim("kit", kit, Rank.OTHER, kit))
