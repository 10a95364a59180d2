"""Choose among a block's claims, and say what was left out and why."""

import re
from collections.abc import Iterable

from msgspec import structs

from footpad.creatures.stated import FIELDS, Facts
from footpad.errors import FootpadError
from footpad.reading.pasted.claims import Claim
from footpad.reading.pasted.entries import Standing
from footpad.reading.pasted.stats import COLUMNS
from footpad.reading.typed.settling import RANK_KEYS, some_of
from footpad.reading.values.classes import paired
from footpad.reading.values.numbers import UnclearError
from footpad.reading.values.proficiencies import feat_meant
from footpad.text import quoted, sentence

Claims = dict[str, list[Claim]]

_ONCE_EACH = ("ac", "hd", "hp", "thac0", "size", "classes", "strength", "dexterity", "name")
_FIRST_IS_USUAL = ("ac", "thac0")  # Blocks give the everyday figure first, then the special ones.
_FIRST_WILL_DO = ("shield_plus", "class_names", "female", "item_strength", "length")
_LISTS = ("weapons", "proficiencies", "more_proficiencies")
# A sheet's blank for any other is no news.
_WORTH_A_WARNING = ("ac", "hd", "hp", "thac0", "size", "strength", "dexterity", "constitution")


def by_key(claims: Iterable[Claim]) -> Claims:
    """For each key, its claims of the best standing that any of them has."""
    found: Claims = {}
    for claim in claims:
        if not (claim.cause and claim.standing is Standing.FINAL):
            found.setdefault(claim.key, []).append(claim)
    for key in found.keys() - {*_LISTS, "unread"}:
        best = min(claim.standing for claim in found[key])
        found[key] = [claim for claim in found[key] if claim.standing is best]
    return found


def _rival(claims: list[Claim]) -> Claim | None:
    clear = [claim for claim in claims if not claim.cause]
    return next((claim for claim in clear if claim.value != clear[0].value), None)


def refuse_several_creatures(claims: Claims, added: Facts) -> None:
    each = {key: claims[key] for key in _ONCE_EACH if key in claims}
    in_columns = [some[0] for some in each.values() if some[0].cause == COLUMNS]
    if len(in_columns) > 1 or any(re.search(r"\d{4}", claim.source) for claim in in_columns):
        raise FootpadError(
            f"This block has several creatures in columns ({quoted(in_columns[0].source)}). "
            "Keep one creature's values, or type them as a stat line."
        )
    again = [rival for some in each.values() if (rival := _rival(some))]
    changed = [key for key in each.keys() & added if each[key][0].value not in (None, added[key])]
    is_another = len(again) > 1 and any(claim.key not in _FIRST_IS_USUAL for claim in again)
    if is_another or (again and len(changed) > 1):
        raise FootpadError(
            f"This text seems to hold more than one creature ({quoted(again[0].source)} comes a "
            "second time). Give one at a time, or import the file into the cast."
        )


def settled(claims: Claims, added: Facts) -> tuple[Facts, list[str]]:
    """The facts to believe, and the warnings. Nothing is said of what the user has `added`."""
    claims = {
        key: some for key, some in _doubted(claims).items() if key not in added or key in _LISTS
    }
    unread = [claim.source for claim in claims.pop("unread", [])]
    facts: Facts = {}
    warnings: list[str] = []
    for key, some in claims.items():
        if key in _LISTS:
            facts[key] = tuple(dict.fromkeys(item for claim in some for item in claim.value))
        elif chosen := _choose(some, warnings):
            facts[key] = chosen.value
    if not added.keys() & {"classes", "zero_level"}:
        _settle_rank(facts, claims, warnings)
    _settle_proficiencies(facts, warnings)
    strength = facts.pop("item_strength", None)
    if strength and facts.setdefault("strength", strength) != strength:
        warnings.append(f'Took the Strength as stated. With the magic, add "; Str {strength}".')
    if unread:
        warnings.append(f"Left out {some_of(list(dict.fromkeys(unread)))}.")
    return {key: value for key, value in facts.items() if key not in RANK_KEYS}, warnings


def _doubted(claims: Claims) -> Claims:
    """The claims, less those that the rest of the block casts doubt on."""
    claims = dict(claims)
    if claims.pop("edition", None) and "ac" in claims:
        cause = "the block is from an edition whose AC counts upward"
        claims["ac"] = [structs.replace(claims["ac"][0], cause=cause)]
    skills = [some[0] for key, some in claims.items() if key.startswith("skills.")]
    if len(skills) == 1 and "pp" in skills[0].source.lower():  # As likely platinum pieces.
        del claims[skills[0].key]
    if "hd" in claims and claims["hd"][0].cause and claims.keys() & {"classes", "class_names"}:
        del claims["hd"]  # A sheet's `Hit Dice: d6` says nothing new.
    return claims


def _choose(claims: list[Claim], warnings: list[str]) -> Claim | None:
    first, rival = claims[0], _rival(claims)
    field = FIELDS.get("classes" if first.key in RANK_KEYS else first.key)
    fix = (
        f' To give it, add "; {field.sample}" or the like at the end.'
        if field and field.example
        else ""
    )
    if first.cause:
        if first.standing is not Standing.NO_VALUE or first.key in _WORTH_A_WARNING:
            warnings.append(f"Left out {quoted(first.source)}: {sentence(first.cause)}{fix}")
        return None
    if not rival or first.key in _FIRST_WILL_DO:
        return first
    if first.key in _FIRST_IS_USUAL:
        warnings.append(f"Took {quoted(first.source)}, the first, and not {quoted(rival.source)}.")
        return first
    warnings.append(f"Left out {quoted(first.source)}: it also says {quoted(rival.source)}.{fix}")
    return None


def _settle_rank(facts: Facts, claims: Claims, warnings: list[str]) -> None:
    """Join a sheet's `Class` and `Level`, unless a class with its level is better stated."""
    apart = [claims[key][0] for key in ("class_names", "levels") if key in facts]
    together = [claims[key][0] for key in ("classes", "zero_level") if key in claims]
    if together and (len(apart) < 2 or together[0].standing <= apart[0].standing):
        apart = []
    if len(apart) == 2 or (apart and "hd" not in facts):
        facts.pop("classes", None)
        try:
            # On a sheet, one level beside two classes may be either's, or their sum.
            is_one_for_all = (
                len(facts.get("levels", ())) == 1 < len(set(facts.get("class_names", ())))
            )
            is_a_phrase = apart[0].source == apart[-1].source or "former_level" in facts
            if is_one_for_all and not is_a_phrase:
                raise UnclearError("each class needs a level of its own")
            facts |= paired(facts)
        except UnclearError as cause:
            warnings.append(
                f'Left out {quoted(apart[0].source)}: {cause}. To give it, add "; F3/T3" or the '
                "like at the end."
            )
    if facts.keys() & {"classes", "hd"}:
        facts.pop("zero_level", None)


def _settle_proficiencies(facts: Facts, warnings: list[str]) -> None:
    """A feat with no heading adds to a list, but does not make one: the rest may be unread."""
    more = facts.pop("more_proficiencies", ())
    if "proficiencies" not in facts:
        return
    names = []
    for name in (*facts["proficiencies"], *more):
        if meant := feat_meant(name):
            warnings.append(f'Took the proficiency {quoted(name)} for "{meant}".')
        names.append(meant or name)
    facts["proficiencies"] = tuple(dict.fromkeys(names))
