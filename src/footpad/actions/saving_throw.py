"""A saving throw: the Player's Handbook, chapter 9."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct

from footpad.actions import request
from footpad.actions.action import Action
from footpad.actions.outcomes import Outcome
from footpad.actions.request import Allow, Option, Request, Who
from footpad.books.body import (
    defensive_adjustment,
    magical_defense_adjustment,
    poison_adjustment,
    racial_save_bonus,
)
from footpad.dice.notation import D20, Dice
from footpad.dice.steps import Check, End, modifiers
from footpad.errors import unknown
from footpad.messages import OptionName, Text, caveat
from footpad.text import normalize

# Each saving throw, with its column of Table 60.
SAVE_COLUMNS = {
    "poison": "paralyzation",
    "paralyzation": "paralyzation",
    "death": "paralyzation",
    "petrification": "petrification",
    "wand": "wand",
    "breath": "breath",
    "spell": "spell",
}
# Table 9: the races that add a bonus for Constitution to each saving throw.
_HARDY_RACES = {
    "poison": ("dwarf", "halfling"),
    "wand": ("dwarf", "gnome", "halfling"),
    "spell": ("dwarf", "gnome", "halfling"),
}
_OTHER_WORDS = {
    **dict.fromkeys(("paralysis", "paralysation"), "paralyzation"),
    **dict.fromkeys(("petrify", "polymorph"), "petrification"),
    **dict.fromkeys(("rod", "rods", "staff", "staves", "wands", "rodstaffwand"), "wand"),
    **dict.fromkeys(("breathweapon", "dragonbreath"), "breath"),
    "deathmagic": "death",
    "spells": "spell",
}


def _versus(name: OptionName, given: Any) -> str:
    word = normalize(str(given)).removeprefix("vs").removeprefix("versus").removeprefix("against")
    word = _OTHER_WORDS.get(word, word)
    if word not in SAVE_COLUMNS:
        raise unknown("saving throw", given, SAVE_COLUMNS)
    return word


_VERSUS = Option(
    "What it is against.", _versus, words=lambda: SAVE_COLUMNS, label="Against", example="poison"
)
_MODIFIER = request.number("Add to the roll.", -30, 30, label="Modifier", goes_with=("versus",))


class SaveRequest(Request, frozen=True):
    who: Who
    versus: Annotated[str, _VERSUS]
    modifier: Annotated[int, _MODIFIER] = 0
    allow: Allow = frozenset()


class SaveDetails(Struct):
    versus: str
    target: int


class SavingThrow(Action[SaveRequest]):
    """Roll a saving throw.

    VERSUS is poison, paralyzation, death, petrification, wand, breath or spell.

    Example:
      footpad save "halfling T6; Con 14" poison --modifier -2
    """

    name, request_type = "save", SaveRequest
    label = "Saving throw"

    def steps(self) -> Check:
        """No natural roll is automatic."""
        who, versus = self.request.who, self.request.versus
        save, magic = who.save_and_magic(SAVE_COLUMNS[versus])
        parts = modifiers(
            (magic, "magical protection"),
            self._hardiness(),
            (self.request.modifier, "DM's adjustment"),
        )
        basis = f"against {versus}: {save.value} ({save.source})"
        ends = End("made"), End("failed")
        return Check("save", D20, "at least", save.value, basis, parts, *ends, ("saved", "failed"))

    def _hardiness(self) -> tuple[int, str]:
        """Return the bonus for Constitution: Table 9 for some races, or else Table 3."""
        who, versus = self.request.who, self.request.versus
        if versus not in _HARDY_RACES:
            return 0, ""
        score = who.constitution.value
        if who.race.value in _HARDY_RACES[versus]:
            return racial_save_bonus(score), f"for a {who.race.value} with Con {score}"
        return poison_adjustment(score) if versus == "poison" else 0, f"for Con {score}"

    def outcomes(self) -> dict[str, Outcome]:
        versus = self.request.versus
        return {
            "made": Outcome("good", f"{{name}} saved against {versus}"),
            "failed": Outcome("grave", f"{{name}} failed the save against {versus}"),
        }

    @property
    def takes(self) -> Dice:
        """A saving throw is a reaction, and takes no time."""
        return Dice(0, 1, 0)

    @property
    def aim(self) -> str:
        return f"save against {self.request.versus}"

    @property
    def task(self) -> str:
        return self.aim + (f" at {self.request.modifier:+}" if self.request.modifier else "")

    @property
    def title(self) -> str:
        return f"{self.actor.name}: {self.task}"

    def why_armor_is_unused(self) -> Text:
        return "Armor does not change a saving throw."

    def details(self) -> SaveDetails:
        return SaveDetails(self.request.versus, self.steps().target)

    def reminders(self) -> Iterator[Text]:
        """Player's Handbook, chapter 1. Only the DM knows whether these apply."""
        stated, versus = self.request.who.stated, self.request.versus
        if stated.wisdom and versus in ("spell", "wand"):
            bonus = magical_defense_adjustment(stated.wisdom)
            if bonus:
                yield caveat(f"If it attacks the mind, add {bonus:+} for Wis {stated.wisdom}.")
        if stated.dexterity and versus in ("spell", "wand", "breath"):
            bonus = -defensive_adjustment(stated.dexterity)
            if bonus:
                yield caveat(f"If it can be dodged, add {bonus:+} for Dex {stated.dexterity}.")
