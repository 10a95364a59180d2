"""Ability checks, and the two feats of Strength in the Player's Handbook's Table 1."""

from footpad.books.body import strength_row
from footpad.creatures.creature import Creature
from footpad.dice.notation import D20, D100
from footpad.dice.steps import Check, End, modifiers

# Each ability, and its label on a sheet.
ABILITIES = {
    "strength": "Str",
    "dexterity": "Dex",
    "constitution": "Con",
    "intelligence": "Int",
    "wisdom": "Wis",
    "charisma": "Cha",
}
# Each feat's column of the table, and its die.
_STRENGTH_FEATS = {"open_doors": ("open_doors_d20", D20), "bend_bars": ("bend_bars_percent", D100)}


def ability_roll(who: Creature, name: str, modifier: int) -> Check:
    """Return a roll at or under the figure. In an ability check, a 20 always fails."""
    parts, ends = modifiers((modifier, "DM's adjustment")), (End("made"), End("failed"))
    if name == "strength" or name in _STRENGTH_FEATS:
        who.require_strength()
    if name in ABILITIES:
        score = getattr(who, name).value
        basis = f"{ABILITIES[name]} {score}"
        return Check(name, D20, "at most", score, basis, parts, *ends, worst_fails=True)
    column, die = _STRENGTH_FEATS[name]
    strength = who.stated.arm_strength or str(who.strength.value)
    figure = int(strength_row(strength)[column])
    return Check(name, die, "at most", figure, f"{figure} for Str {strength}", parts, *ends)
