"""The hit points that someone has lost, or may have lost."""

from collections import Counter
from collections.abc import Mapping
from math import gcd

from msgspec import Struct


class Wounds(Struct, frozen=True, cache_hash=True, order=True):
    """Each loss of hit points that is possible, with its number of ways.

    At the table there is only one. The solver keeps them all in one state, because a later try
    only needs to know how likely he is to die of it. Once it is known which tries each person
    has made, failed and survived, different people's wounds are independent, so this is exact.
    """

    ways: tuple[tuple[int, int], ...]

    @classmethod
    def exactly(cls, lost: int) -> "Wounds":
        return cls(((lost, 1),))

    @classmethod
    def of(cls, ways_by_loss: Mapping[int, int]) -> "Wounds":
        common = gcd(*ways_by_loss.values())
        return cls(tuple((lost, ways // common) for lost, ways in sorted(ways_by_loss.items())))

    @property
    def most(self) -> int:
        """The greatest possible loss. At the table, this is the loss itself."""
        return self.ways[-1][0]

    def ignoring(self, harmless: float) -> "Wounds":
        """Return these wounds with each loss of `harmless` or less counted as none."""
        ways_by_loss: Counter[int] = Counter()
        for lost, ways in self.ways:
            ways_by_loss[lost if lost > harmless else 0] += ways
        return Wounds.of(ways_by_loss)


UNHURT = Wounds.exactly(0)
