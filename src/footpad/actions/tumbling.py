"""Tumbling in a fight, by the Complete Thief's Handbook: dodging and striking."""

from collections.abc import Hashable, Iterator
from typing import Annotated

from footpad.actions import request
from footpad.actions.feat import Acrobat
from footpad.actions.request import Allow, Request, Who
from footpad.common.messages import Text
from footpad.rules.ruleset import RuleSet

ENCUMBRANCE = "Tumbling needs light encumbrance at most."


class TumbleRequest(Request, frozen=True):
    who: Who
    lost_initiative: Annotated[bool, request.flag("The tumbler lost the initiative.")] = False
    attacking: Annotated[bool, request.flag("The tumbler attacks this round.")] = False
    armed: Annotated[bool, request.flag("The tumbler fights with a weapon.")] = False
    allow: Allow = frozenset()


class Tumble(Acrobat[TumbleRequest]):
    """Show a tumbler's AC and attack bonuses in armor.

    Example:
      footpad tumble "T5; studded leather"
    """

    name, request_type = "tumble", TumbleRequest
    proficiency = "tumbling"

    def __init__(self, asked: TumbleRequest, rules: RuleSet) -> None:
        super().__init__(asked, rules)
        dodges = self.allowed and not asked.lost_initiative and not asked.attacking
        self.ac_bonus = int(self.cell("tumbling_ac")) if dodges else 0
        self.attack_bonus = (
            int(self.cell("tumbling_attack")) if self.allowed and not asked.armed else 0
        )

    def answer(self) -> Hashable:
        return self.allowed, self.ac_bonus, self.attack_bonus

    @property
    def title(self) -> str:
        return f"{self.who.name} tumbles in {self.wearing}"

    def reminders(self) -> Iterator[Text]:
        yield ENCUMBRANCE
