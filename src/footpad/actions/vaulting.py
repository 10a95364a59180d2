"""The pole vault: the Player's Handbook, chapter 5, and the Complete Thief's Handbook on armor."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from footpad.actions import request
from footpad.actions.explanation import Reason
from footpad.actions.feat import MADE, MAX_FEET, SHORT, Feat
from footpad.actions.outcomes import Outcome
from footpad.actions.request import Allow, Request, Who
from footpad.books.acrobatics import heavier_than_leather, heavier_than_studded
from footpad.creatures.guesses import Guess
from footpad.dice.steps import End, Step, modifiers
from footpad.measures import feet_and_inches
from footpad.messages import Message, OptionName, Text, caveat, hint

USUAL_POLE = Fraction(12)
_POLE = request.length("The pole's length. Default: 12.", MAX_FEET, placeholder="12")
_HEIGHT = request.length("The height to clear.", MAX_FEET, example="10")
_EXTRA = request.length(
    "Height that the DM grants above the pole.", MAX_FEET, label="Extra feet granted"
)


def pole_range(height: Fraction) -> tuple[Fraction, Fraction]:
    return height + 4, height + 10


class VaultRequest(Request, frozen=True):
    who: Who
    pole: Annotated[Fraction | None, _POLE] = None
    height: Annotated[Fraction, _HEIGHT] = Fraction()
    span: Annotated[Fraction, request.length("The gap to cross.", MAX_FEET)] = Fraction()
    extra: Annotated[Fraction, _EXTRA] = Fraction()
    allow: Allow = frozenset()


class Vault(Feat[VaultRequest]):
    """Rule on a pole vault.

    Example:
      footpad vault "T5; Str 12; elven chain" --pole 12 --height 10
    """

    name, request_type = "vault", VaultRequest
    proficiency = "jumping"

    def outcomes(self) -> dict[str, Outcome]:
        grounded = Outcome("bad", "{name} never left the ground")
        return {"grounded": grounded, "short": SHORT, "made": MADE}

    def refusals(self) -> Iterator[Reason]:
        yield from super().refusals()
        tall = self.who.height.value
        shortest, longest = pole_range(tall)
        if not shortest <= self.pole <= longest:
            text = (
                f"A {feet_and_inches(self.pole)} pole is the wrong length for someone "
                f"{feet_and_inches(tall)} tall. It must be from {feet_and_inches(shortest)} to "
                f"{feet_and_inches(longest)} ("
            )
            yield Reason("pole_length", Message("refusal", text, OptionName("pole"), ")."))

    def steps(self) -> Step:
        reaches = self.request.height <= self.clears and self.request.span <= self.spans
        aloft = End("made" if reaches else "short")
        # In these, a vault needs no Strength check.
        if not heavier_than_leather(self.who.defense.column):
            return aloft
        armor = modifiers((0 if self._in_feet else int(self.cell("pole_vault")), self.wearing))
        return self.check("vault", "Str", armor, aloft, End("grounded"))

    @property
    def pole(self) -> Fraction:
        return USUAL_POLE if self.request.pole is None else self.request.pole

    @property
    def spans(self) -> Fraction:
        return self.pole * 3 / 2

    @property
    def _in_feet(self) -> bool:
        return self.rules.usual.vault.armor_penalty == "feet"

    @property
    def _rise(self) -> Fraction:
        return self.pole + self.request.extra + (self.cell("pole_vault") if self._in_feet else 0)

    @property
    def clears(self) -> Fraction:
        """The height cleared.

        In armor heavier than studded or padded, at most the pole's length.
        """
        is_heavy = heavier_than_studded(self.who.defense.column)
        return max(min(self._rise, self.pole) if is_heavy else self._rise, Fraction())

    @property
    def task(self) -> str:
        sizes = (("over", self.request.height), ("across", self.request.span))
        goal = "".join(f" {word} {feet_and_inches(size)}" for word, size in sizes if size)
        pole = feet_and_inches(self.pole)
        return f"a vault{goal} on a {pole} pole"

    def own_guesses(self) -> list[Guess]:
        change = hint(" (give its length with ", OptionName("pole"), ")")
        pole = Guess(Message("assumption", "The pole is 12 ft", change))
        return ([pole] if self.request.pole is None else []) + super().own_guesses()

    def reminders(self) -> Iterator[Text]:
        half = min(self.pole / 2, self.clears)
        clears, spans, upright = map(feet_and_inches, (self.clears, self.spans, half))
        yield (
            f"After a 30 ft run, the vault can clear {clears} and span {spans}. "
            f"It ends upright over at most {upright}."
        )
        if self.clears < self._rise:
            yield caveat(f"In {self.wearing} nobody can rise above the pole.")
        if self.who.stated.gauntlets_of_ogre_power:
            yield "Gauntlets of ogre power do not help a vault."
