"""Claims about gear that bear on other claims: armor named twice, and items that give Strength."""

from msgspec import structs

from footpad.creatures.stated import OGRE_STRENGTH, Facts
from footpad.reading.certainty import Rank
from footpad.reading.claims import (
    ByTopic,
    Claim,
    Clothes,
    Fact,
    ItemStrength,
    Percentile,
    Topic,
    facts_about,
    of_type,
)
from footpad.reading.resolver.notes import Notes
from footpad.text import quoted

_MAX_WEAPONS = 200


def combine_gear(by_topic: ByTopic, notes: Notes) -> None:
    """Turn the claims about magical items and clothes into claims about Strength and armor."""
    for item in by_topic.pop(ItemStrength, []):
        # A typed girdle overrides his Strength. On a sheet, it may not be worn.
        rank = item.rank if item.rank is Rank.TYPED else min(item.rank, Rank.OTHER)
        by_topic.setdefault("strength", []).append(structs.replace(item, rank=rank))

    clothes = by_topic.get(Clothes, [])
    for claim in clothes:
        if "bracers" in claim.source.lower():
            notes.add(f'{quoted(claim.source)} gives no AC. To count it, write "bracers AC 6".')
    armor = by_topic.get("armor", [])
    if clothes and not armor:
        armor = [Fact("none", clothes[0].rank, clothes[0].source, field="armor")]
    by_topic["armor"] = _with_their_magic(armor)


def _with_their_magic(armor: list[Claim]) -> list[Claim]:
    """A sheet names the armor that he wears, and again with its plus among his magical items."""
    names = [fact.value for fact in of_type(armor, Fact)]
    magical = {name.split(" +")[0]: name for name in names if "+" in name}
    claims = []
    for claim in armor:
        if claim.rank is not Rank.TYPED and claim.value in magical:
            claims.append(structs.replace(claim, value=magical[claim.value]))
        else:
            claims.append(claim)
    return claims


def settle_strength(chosen: dict[Topic, Claim], notes: Notes) -> None:
    """Reconcile the chosen Strength with a percentile column, and with any gauntlets."""
    percentile, strength = chosen.get(Percentile), chosen.get("strength")
    if percentile and strength and strength.value in ("18", percentile.value):
        strength = chosen["strength"] = percentile
    elif percentile:
        notes.unused(percentile)

    # A sheet's Strength is preferred to the gauntlets among its gear, which may not be worn.
    gauntlets = chosen.get("gauntlets_of_ogre_power")
    if not (gauntlets and gauntlets.value and strength):
        return
    if gauntlets.rank is not Rank.TYPED and strength.value != OGRE_STRENGTH:
        notes.overruled(strength, [chosen.pop("gauntlets_of_ogre_power")])


def settle_arms(facts: Facts, claims: list[Claim]) -> None:
    """List every weapon that is named, and drop the plus of a shield that he does not have."""
    weapons = [weapon for fact in facts_about(claims, "weapons") for weapon in fact.value]
    if weapons:
        facts["weapons"] = tuple(dict.fromkeys(weapons))[:_MAX_WEAPONS]
    if not facts.get("shield"):
        facts.pop("shield_plus", None)
