"""Sneaking, which anyone may try: Move Silently, and then the victim's surprise roll.

A blow that begins with a sneak uses the same steps.
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions import request
from footpad.actions.action import Action
from footpad.actions.explanation import Reason
from footpad.actions.outcomes import Outcome
from footpad.actions.request import Allow, Option, Request, Who, read_words
from footpad.actions.skills import (
    IN_NATURE,
    kit_reminders,
    skill_guesses,
    skill_roll,
    surroundings_guess,
)
from footpad.books.body import reaction_adjustment
from footpad.books.table import keyed
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess
from footpad.creatures.skills import adjustments, has_score, is_too_heavily_armored, skill_parts
from footpad.dice.notation import D10
from footpad.dice.steps import Check, End, Modifiers, Step, modifiers
from footpad.messages import Message, Text, caveat, remedy
from footpad.rules.effect import FOR_SNEAKING
from footpad.rules.settings import Settings

_SKILL = "move_silently"
_ALERT_FROM = 4  # Player's Handbook, chapter 11: a total of 3 or less on a d10 is surprised.
_QUIET_RACES = ("elf", "halfling")
_FOR_A_QUIET_RACE = -4

SCENE = Option(
    "What helps or hinders the victim, such as darkness or suspicious. Repeat it for more.",
    lambda name, value: read_words(name, value, "scene", keyed("surprise")),
    "list",
    "SCENE",
    lambda: keyed("surprise"),
    label="The scene",
    warn_if_unused=True,
)
ALERTNESS = request.number("Add to the victim's surprise roll.", -20, 20, label="Alertness")
_VICTIM = Option(
    "Who might notice. Default: nobody in particular.",
    lambda name, value: value,
    "creature",
    "CREATURE",
    label="Past whom",
    placeholder="nobody in particular",
)
_MODIFIER = request.number("Add to Move Silently, in percent.", -200, 200, label="Modifier")


def is_naturally_quiet(who: Creature) -> bool:
    """Player's Handbook, chapter 2: an elf or a halfling who wears no metal armor."""
    return who.race.value in _QUIET_RACES and not who.defense.armor.value.is_metal


class Approach(Struct, frozen=True):
    """Someone who creeps up on a victim, or past him.

    If he rolls for a group, it `has_a_loud_member` unless all of them are naturally quiet.
    """

    sneaker: Creature
    victim: Creature | None
    settings: Settings
    scene: frozenset[str]
    alertness: int
    victim_is_helpless: bool
    modifier: int = 0
    in_nature: bool = False
    has_a_loud_member: bool = False

    @property
    def can_be_heard(self) -> bool:
        """Noise wakes a sleeper, but changes nothing for someone who is held or unconscious."""
        return not self.victim or self.victim.condition not in ("held", "unconscious")

    @property
    def _has_the_skill(self) -> bool:
        return has_score(self.sneaker, _SKILL)

    @property
    def _may_surprise(self) -> bool:
        return self.settings.sneak.failure == "surprise"

    def refusals(self) -> Iterator[Reason]:
        if self.can_be_heard and not (self._has_the_skill or self._may_surprise):
            text = f"{self.sneaker.name} has no Move Silently."
            fix = remedy(' Give it, as in "; MS 40".')
            yield Reason("cannot_sneak", Message("refusal", text, fix), can_be_waived=False)

    def steps(self, unheard: Step, heard: Step) -> Step:
        if not self.can_be_heard:
            return unheard
        if not self._may_surprise:
            return self._move_silently(unheard, heard, ("unheard", "heard"))
        # Complete Ranger's Handbook: a failure leaves him only as audible as anyone else.
        surprise = self._surprise(unheard, heard)
        if not self._has_the_skill:
            return surprise
        return self._move_silently(unheard, surprise, ("unheard", "not silent"))

    def _move_silently(self, passed: Step, failed: Step, words: tuple[str, str]) -> Check:
        """Player's Handbook, chapter 3."""
        parts = skill_parts(self.sneaker, _SKILL, kits=self.settings.skills.kits)
        changes = modifiers((self.modifier, "DM's adjustment"))
        adjusted = adjustments(self.sneaker, _SKILL, parts, changes, in_nature=self.in_nature)
        roll = skill_roll("sneak", _SKILL, parts, adjusted, passed, failed)
        return structs.replace(roll, words=words)

    def _surprise(self, surprised: Step, alert: Step) -> Check:
        """Player's Handbook, chapter 11: the victim's roll. No natural roll is automatic."""
        return Check(
            "surprise",
            D10,
            "at least",
            _ALERT_FROM,
            "the victim notices nothing on a total of 3 or less",
            self._surprise_modifiers(),
            passed=alert,
            failed=surprised,
            words=("notices", "notices nothing"),
        )

    def _surprise_modifiers(self) -> Modifiers:
        parts = []
        if self.victim:
            dexterity = self.victim.dexterity.value
            parts.append((reaction_adjustment(dexterity), f"for Dex {dexterity}"))
        scene = self.scene
        if self.victim_is_helpless:
            scene |= {"darkness"}
        for name, row in keyed("surprise").items():
            if name in scene:
                parts.append((int(row["modifier"]), name))
        if is_naturally_quiet(self.sneaker) and not self.has_a_loud_member:
            parts.append((_FOR_A_QUIET_RACE, f"{self.sneaker.race.value} in no metal armor"))
        return modifiers(*parts, (self.alertness, "alertness"))

    def guesses(self, role: str) -> list[Guess]:
        """Return what was assumed. `role` is the sneaker's field in the request."""
        if not self.can_be_heard:
            return []
        guesses = []
        if self._has_the_skill:
            guesses += skill_guesses(role, self.sneaker, _SKILL, kits=self.settings.skills.kits)
        if self._may_surprise and self.victim_is_helpless and "darkness" not in self.scene:
            guesses.append(Guess("a sleeper sees nothing, and so counts as being in darkness"))
        return guesses

    def reminders(self) -> Iterator[Text]:
        victim = self.victim
        if victim and not self.can_be_heard:
            yield f"There is no need to sneak up on someone who is {victim.condition}."
            return
        if is_too_heavily_armored(self.sneaker, _SKILL) and not self._has_the_skill:
            yield caveat(f"A ranger cannot move silently in {self.sneaker.defense.wearing}.")
        yield from kit_reminders(self.sneaker, [_SKILL], kits=self.settings.skills.kits)


class SneakRequest(Request, frozen=True):
    who: Who
    victim: Annotated[Creature | None, _VICTIM] = None
    scene: Annotated[frozenset[str], SCENE] = frozenset()
    alertness: Annotated[int, ALERTNESS] = 0
    modifier: Annotated[int, _MODIFIER] = 0
    in_nature: Annotated[bool, IN_NATURE] = False
    allow: Allow = frozenset()


class Sneak(Action[SneakRequest]):
    """Rule on creeping past someone. Anyone may try.

    SCENE is poor light, darkness, rain, heavy fog, very still, invisible, silenced, suspicious or
    expecting attack.

    Examples:
      footpad sneak "F3; chain mail" --victim guard --scene "poor light"
      footpad sneak "halfling T4" --victim "sleeping ogre" --odds
    """

    name, request_type = "sneak", SneakRequest
    settings_read = FOR_SNEAKING
    has_a_loud_member = False

    @cached_property
    def approach(self) -> Approach:
        asked = self.request
        return Approach(
            sneaker=asked.who,
            victim=asked.victim,
            settings=self.rules.usual,
            scene=asked.scene,
            alertness=asked.alertness,
            victim_is_helpless=bool(asked.victim and asked.victim.helpless),
            modifier=asked.modifier,
            in_nature=asked.in_nature,
            has_a_loud_member=self.has_a_loud_member,
        )

    def refusals(self) -> Iterator[Reason]:
        return self.approach.refusals()

    def steps(self) -> Step:
        return self.approach.steps(End("made"), End("heard"))

    # Text for the report.

    @property
    def subject(self) -> Creature:
        return self.actor

    def outcomes(self) -> dict[str, Outcome]:
        return {
            "made": Outcome("good", "{name} got by unnoticed"),
            "heard": Outcome("bad", "{name} did not get by unnoticed"),
        }

    @property
    def aim(self) -> str:
        victim = self.request.victim
        return f"sneak past {victim.name}" if victim else "sneak by"

    @property
    def task(self) -> str:
        scene = [name for name in keyed("surprise") if name in self.request.scene]
        return f"{self.aim} ({', '.join(scene)})" if scene else self.aim

    def own_guesses(self) -> list[Guess]:
        guesses = self.approach.guesses("who")
        if self.replace(in_nature=True).odds() != self.odds():
            guesses.append(surroundings_guess())
        return guesses

    def reminders(self) -> Iterator[Text]:
        yield from self.approach.reminders()
        victim = self.request.victim
        if victim and victim.kind and victim.kind.note:
            yield caveat(victim.kind.note)


class SneakInLoudCompany(Sneak):
    """A sneak in a plan, by a group that has someone less quiet than an elf or a halfling."""

    has_a_loud_member = True
