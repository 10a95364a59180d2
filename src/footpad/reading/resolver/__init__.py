"""From claims to stated facts. This is the one policy, for a phrase, a block and a row alike.

- A higher rank wins.
- Two values of one rank are left out and named. But of a DM's changes, the later wins.
- A name gives a kind, race or class only where nothing else does.
- Whatever is dropped gets a note. A change that cannot be used is an error.
"""

from collections.abc import Collection
from operator import attrgetter

from msgspec import Struct, structs

from footpad.creatures.bestiary import traits
from footpad.creatures.creature import Condition, Creature
from footpad.creatures.names import tidy_name
from footpad.creatures.stated import (
    FEATS,
    FIELDS,
    MAX_POINTS,
    OGRE_STRENGTH,
    Facts,
    Stated,
    stated_from,
)
from footpad.measures import feet_and_inches
from footpad.messages import Message, OptionName
from footpad.reading.claims import (
    NO_VALUE,
    Claim,
    Fields,
    Question,
    Rank,
    by_field,
    first_conflict,
    highest_ranked,
)
from footpad.reading.resolver import kinds
from footpad.reading.resolver.classes import pair_classes
from footpad.reading.resolver.notes import Notes
from footpad.reading.values.proficiencies import feat_meant
from footpad.text import quoted

Kept = dict[str, Claim]  # For each field, the claim that is believed.

_PROFICIENCIES = ("proficiencies", "more_proficiencies")
_HAVE_MANY_VALUES = ("unread", "noun", "weapons", *_PROFICIENCIES)
# Dungeon Master Guide: these do not add up, and only the stronger works.
_STRONGER_WORKS = ("ring_of_protection", "cloak_of_protection")
_MAX_WEAPONS = 200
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
    """Choose among the claims.

    They may be changes to a saved `sheet`. `saved_names` is for hints.
    """
    notes = Notes(takes_changes=takes_changes)
    for claim in claims:
        if not claim.is_clear and (claim.rank is Rank.TYPED or claim.field in _HAVE_MANY_VALUES):
            notes.leave_out(claim, claim.value.why)
        elif claim.field == "aware":
            notes.leave_out(
                claim, "that is no part of a creature", "Use ", OptionName("aware"), "."
            )
        elif claim.field == "unread":
            notes.unused(claim)
    fields = by_field(c for c in claims if c.is_clear or c.field not in _HAVE_MANY_VALUES)
    kinds.refuse_typos(fields, saved_names)
    pair_classes(fields, notes)
    _combine_gear(fields, notes)

    kept = {
        field: chosen
        for field, some in fields.items()
        if some and field not in _HAVE_MANY_VALUES and (chosen := _choose(some, notes))
    }
    _settle_zero_level(kept, claims, notes)
    _settle_percentile(kept, notes)
    _settle_gauntlets(kept, notes)
    facts = {field: claim.value for field, claim in kept.items() if field in FIELDS}
    # Points on one skill add up.
    for field in [field for field in facts if field.startswith("points.")]:
        facts[field] = min(sum(each.value for each in fields[field] if each.is_clear), MAX_POINTS)
    if "name" in kept:
        facts["name"] = tidy_name(kept["name"].value) or None
    if any(c.field == "dual_class" or getattr(c.value, "former_name", None) for c in claims):
        notes.add("Dual-classing is not worked out: the classes count as a multi-class.")
    kinds.settle_kind(facts, fields, sheet or {}, notes)
    kinds.question_unknown(facts, fields, saved_names, notes)
    _settle_length(facts, kept, notes)
    if weapons := [weapon for claim in fields.get("weapons", ()) for weapon in claim.value]:
        facts["weapons"] = tuple(dict.fromkeys(weapons))[:_MAX_WEAPONS]
    if not facts.get("shield"):
        facts.pop("shield_plus", None)
    _settle_proficiencies(facts, claims, sheet or {}, notes)
    stated = stated_from(facts)
    if "rear_ac" in kept:
        _check_rear_ac(stated, kept["rear_ac"], notes)
    helpless = kept.get("condition")
    if helpless and helpless.value:
        notes.add(f"Helpless ({helpless.source.lower()}), for one ruling only: that is not saved.")
    return Reading(stated, notes.messages(), helpless.value if helpless else "", notes.questions)


def _choose(claims: list[Claim], notes: Notes) -> Claim | None:
    """Choose which of the claims to one field to believe."""
    first, *others = highest = highest_ranked(
        [c for c in claims if c.value is not NO_VALUE] or claims
    )
    if not first.is_clear:
        notes.leave_out(first, first.value.why)
        return None
    if first.field.startswith("points."):
        return first
    if first.field in _STRONGER_WORKS:
        first = max((claim for claim in highest if claim.is_clear), key=attrgetter("value"))
    elif first.rank is Rank.TYPED:
        first = highest[-1]
    elif others and (other := first_conflict(highest)):
        notes.leave_out(first, f"it also says {quoted(other.source)}")
        return None
    notes.overruled(first, claims)
    return first


def _combine_gear(fields: Fields, notes: Notes) -> None:
    # A typed girdle overrides his Strength. On a sheet, it may not be worn.
    for item in fields.pop("item_strength", []):
        rank = item.rank if item.rank is Rank.TYPED else min(item.rank, Rank.OTHER)
        fields.setdefault("strength", []).append(structs.replace(item, rank=rank))
    for claim in fields.get("clothes", ()):
        if "bracers" in claim.source.lower():
            notes.add(f'{quoted(claim.source)} gives no AC. To count it, write "bracers AC 6".')
    armor = fields.setdefault("armor", [])
    if not armor:
        armor += [structs.replace(claim, value="none") for claim in fields.get("clothes", [])[:1]]
    # A sheet names the armor that he wears, and again with its plus among his magical items.
    magic = {c.value.split(" +")[0]: c.value for c in armor if c.is_clear and "+" in c.value}
    for index, claim in enumerate(armor):
        if claim.rank is not Rank.TYPED and claim.value in magic:
            armor[index] = structs.replace(claim, value=magic[claim.value])


def _settle_zero_level(kept: Kept, claims: list[Claim], notes: Notes) -> None:
    """Decide between 0-level and Hit Dice, which a creature cannot both have."""
    if "classes" not in kept or kept["classes"].value:
        return
    zero, dice = kept.pop("classes"), kept.get("hd")
    last = [claim.field for claim in claims if claim.field in ("classes", "hd")][-1]
    if dice and not (zero.rank is Rank.TYPED and last == "classes"):
        notes.overruled(dice, [zero])
        return
    kept["zero_level"] = structs.replace(zero, value=True)
    notes.overruled(zero, [kept.pop("hd")] if dice else [])


def _settle_percentile(kept: Kept, notes: Notes) -> None:
    percentile, strength = kept.get("percentile"), kept.get("strength")
    if percentile and strength and strength.value in ("18", percentile.value):
        kept["strength"] = percentile
    elif percentile:
        notes.unused(percentile)


def _settle_gauntlets(kept: Kept, notes: Notes) -> None:
    """Prefer a sheet's Strength to the gauntlets among its gear, which may not be worn."""
    gauntlets, strength = kept.get("gauntlets_of_ogre_power"), kept.get("strength")
    if not (gauntlets and gauntlets.value and strength) or gauntlets.rank is Rank.TYPED:
        return
    if strength.value != OGRE_STRENGTH:
        notes.overruled(strength, [kept.pop("gauntlets_of_ogre_power")])


def _settle_length(facts: Facts, kept: Kept, notes: Notes) -> None:
    """Take a bare length, as in `SZ L (7')`, for a height only if the creature stands upright."""
    if not (length := kept.get("length")) or facts.get("height_ft") == length.value:
        return
    is_known = facts.keys() & {"kind", "race", "classes", "zero_level", "humanoid"}
    is_upright = is_known and facts.get("humanoid", "not humanoid" not in traits(facts.get("kind")))
    is_typed = length.rank is Rank.TYPED and length.value <= _MAX_BARE_HEIGHT
    if "height_ft" not in facts and (is_typed or (is_upright and length.rank is not Rank.TYPED)):
        facts["height_ft"] = length.value
    else:
        notes.add(f"Left out {feet_and_inches(length.value)}, which may be a length and no height.")


def _settle_proficiencies(facts: Facts, claims: list[Claim], sheet: Facts, notes: Notes) -> None:
    """Combine the proficiencies. Only a labelled list is complete.

    A list that the DM types replaces any before it.
    """
    names: dict[str, Claim | None] = dict.fromkeys(sheet.get("proficiencies", ()))
    claims = [claim for claim in claims if claim.field in _PROFICIENCIES and claim.is_clear]
    for claim in claims:
        if claim.field == "proficiencies" and claim.rank is Rank.TYPED:
            dropped = [each for name, each in names.items() if each and name not in claim.value]
            notes.overruled(claim, dropped)
            names = {}
        for name in claim.value:
            if (meant := feat_meant(name)) and claim.rank is Rank.TYPED:
                notes.leave_out(claim, f'{quoted(name)} is unknown. Did you mean "{meant}"?')
            elif meant:
                notes.add(f'Took the proficiency {quoted(name)} for "{meant}".')
            names[meant or name] = claim
    has_a_list = "proficiencies" in sheet or any(c.field == "proficiencies" for c in claims)
    if not has_a_list:
        facts |= {f"knows.{feat}": True for feat in names}
    elif claims:
        facts["proficiencies"] = tuple(names)
        for feat in set(FEATS) - names.keys():
            facts.pop(f"slots.{feat}", None)
            facts.pop(f"proficiency_scores.{feat}", None)


def _check_rear_ac(stated: Stated, claim: Claim, notes: Notes) -> None:
    if claim.value != str(worked_out := Creature(stated).defense.rear_ac):
        notes.add(
            f"The rear AC on the sheet is {quoted(claim.value)}, but Footpad works out "
            f"{worked_out}. Give the shield or Dexterity that makes the difference."
        )
