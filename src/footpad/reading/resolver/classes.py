"""Join classes to their levels, where those are given apart: `Class: Thief`, `Level: 4`."""

from msgspec import structs

from footpad.books.classes import GROUPS
from footpad.reading.claims import Claim, Fields, Rank, Unclear, UnclearError, best
from footpad.reading.resolver.notes import Notes
from footpad.reading.values.classes import NEEDS_BOTH, Classes
from footpad.reading.vocabulary import CLASS_WORDS, KITS, slips_of
from footpad.text import fold, quoted, shorten


def pair_classes(fields: Fields, notes: Notes) -> None:
    """Make each claim to a class one with a level for every class, or with none for 0-level."""
    claims = [c for c in fields.get("classes", ()) if not ("hd" in fields and _is_only_a_tag(c))]
    halves = [claim for claim in claims if _is_a_half(claim)]
    whole = [claim for claim in claims if not _is_a_half(claim)]
    names = best([claim for claim in halves if claim.value.names])
    levels = best([claim for claim in halves if claim.value.levels])
    callings = _callings(fields)
    if levels and (
        partners := _partners(names or best([*callings.values()]), levels[0].rank, whole)
    ):
        used = {*partners, *levels}
        joined, last = _joined(partners, levels), [c for c in halves if c in used][-1]
        whole = [joined if c is last else c for c in claims if c is last or not _is_a_half(c)]
        halves = [claim for claim in halves if claim not in used]
        fields["noun"] = [c for c in fields.get("noun", ()) if callings.get(c) not in used]
        if joined.rank is Rank.PLAIN and len(joined.value.levels) == 1 < len(joined.value.names):
            notes.add(f"Took {quoted(levels[0].source)} for the level of each class.")
    taken = best(whole)[-1].value if whole else None
    for half in halves:
        if isinstance(taken, Classes) and _says_again(half.value, taken):
            continue
        if half.rank is Rank.CHANGE or not (whole or "hd" in fields):
            notes.leave_out(half, NEEDS_BOTH)
        else:
            notes.unused(half)
    fields["classes"] = [_paired(claim, notes) for claim in whole]
    # `Master Fence` is only a name, and a `bandit F4` only a bandit.
    is_a_thief = isinstance(taken, Classes) and "thief" in taken.names
    beside = [c for c in (*halves, *callings.values()) if is_a_thief and c.rank > Rank.NAME]
    for claim in best(whole)[-1:] + beside:
        if not (kit := getattr(claim.value, "kit", None)):
            continue
        if is_a_thief and kit in KITS.values():
            fields.setdefault("kit", []).append(
                Claim("kit", kit, min(claim.rank, Rank.PASSING), kit)
            )
        elif kit not in claim.value.names:  # An assassin who is no thief has it for his class.
            notes.unused(Claim("kit", kit, Rank.PASSING, kit))


def _is_a_half(claim: Claim) -> bool:
    return claim.is_clear and not claim.value.is_whole


def _is_only_a_tag(claim: Claim) -> bool:
    """The B2 of `Orc B2`, who has Hit Dice, makes him no bard."""
    return claim.rank is Rank.NAME and len(claim.source) <= len("B22")


def _callings(fields: Fields) -> dict[Claim, Claim]:
    """For some nouns, the class that a level makes of them: `3rd level warrior`, `thug lvl 4`."""
    found = {}
    for claim in fields.get("noun", ()):
        word = fold(claim.value.word)
        name = "thief" if word in KITS else CLASS_WORDS.get(word)
        if name and not (claim.rank is Rank.NAME and "hd" in fields):
            value = Classes((name,), kit=KITS.get(word))
            found[claim] = Claim("classes", value, claim.rank, claim.value.word)
    return found


def _partners(names: list[Claim], rank: Rank, whole: list[Claim]) -> list[Claim]:
    """The classes that levels of this rank belong to. A DM's `F3; level 5` changes the level."""
    other = best(whole)[-1] if whole else None
    if not other or (names and (names[0].rank > other.rank or names[0].rank is Rank.CHANGE)):
        return names
    if rank is Rank.CHANGE and other.is_clear:
        return [structs.replace(other, value=structs.replace(other.value, levels=()))]
    return []


def _joined(names: list[Claim], levels: list[Claim]) -> Claim:
    value = sum((claim.value for claim in (*names, *levels)), Classes())
    source = shorten(", ".join(dict.fromkeys(claim.source for claim in (*levels, *names))))
    return Claim("classes", value, max(names[0].rank, levels[0].rank), source)


def _says_again(half: Classes, whole: Classes) -> bool:
    """As the `thief` of `Pwill the thief (T9)` does, and the `priest` of `priest C3`."""
    groups = set(map(GROUPS.get, whole.names))
    has_its_classes = whole.levels == (0,) or set(map(GROUPS.get, half.names)) <= groups
    return has_its_classes and set(half.levels) <= set(whole.levels)


def _paired(claim: Claim, notes: Notes) -> Claim:
    """A class that Footpad does not know costs only itself."""
    try:
        classes = claim.value.paired() if claim.is_clear else {}
    except UnclearError as error:
        claim = structs.replace(claim, value=Unclear(str(error)))
    if not claim.is_clear:
        if claim.rank is Rank.CHANGE:
            notes.leave_out(claim, claim.value.why)
        return claim
    for name in sorted(classes.keys() - GROUPS.keys()):
        if meant := slips_of(name, CLASS_WORDS):
            slip = structs.replace(claim, field="unread", source=name)
            notes.leave_out(slip, f'it is not understood. Did you mean "{meant[0]}"?')
        else:
            notes.add(f"Left out {quoted(name)}, which is no class that Footpad knows.")
        del classes[name]
    return structs.replace(claim, value=classes)
