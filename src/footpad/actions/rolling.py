"""The ways to rule on anything that takes dice: an action, or a whole plan."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from footpad.common.errors import bad_value
from footpad.common.messages import OptionName
from footpad.dice.play import Ask, Die, parse_rolls

RulingT = TypeVar("RulingT", covariant=True)
Rolls = Sequence[int] | str


class Rollable(Generic[RulingT]):
    def played(self, given: Sequence[int], die: Die | None, ask: Ask | None) -> RulingT:
        """Use the `given` rolls, then `ask`, then `die`; failing all three, stop there."""
        raise NotImplementedError

    def unplayed(self, unused: tuple[int, ...]) -> RulingT:
        raise NotImplementedError

    def roll(self, rolls: Rolls = (), seed: int | None = None) -> RulingT:
        """Rule on it, with the players' own `rolls` first and Footpad's for the rest."""
        return self.roll_asking(None, rolls, seed)

    def roll_asking(self, ask: Ask | None, rolls: Rolls, seed: int | None) -> RulingT:
        if seed is not None and not isinstance(seed, int):
            raise bad_value(OptionName("seed"), seed, "Give a whole number.")
        return self.played(_given(rolls), partial(random.Random(seed).randint, 1), ask)

    def unrolled(self, rolls: Rolls = ()) -> RulingT:
        """The odds alone. Any rolls are reported as unused."""
        return self.unplayed(tuple(_given(rolls)))

    def follow(self, rolls: Rolls) -> RulingT:
        """Go as far as these rolls reach, and roll nothing."""
        return self.played(_given(rolls), None, None)


def _given(rolls: Rolls | None) -> Sequence[int]:
    if rolls is None or isinstance(rolls, str):
        return parse_rolls(rolls or "")
    if not isinstance(rolls, Sequence):
        raise bad_value(OptionName("rolls"), rolls, "Give a list of numbers.")
    return [*rolls]
