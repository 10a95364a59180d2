"""Tumbling in a fight, by the Complete Thief's Handbook: dodging and striking."""

from collections.abc import Hashable, Iterator
from typing import Annotated

from msgspec import Struct

from footpad.actions import request
from footpad.actions.feat import Acrobat
from footpad.actions.request import Allow, Request, Who
from footpad.books.gear import every_armor
from footpad.messages import Text
from footpad.output.sheet import Bar, Line, Section
from footpad.rules.ruleset import RuleSet

ENCUMBRANCE = "Tumbling needs light encumbrance at most."
_DODGE = "Against attacks aimed at the tumbler alone, with the initiative and making no attack."


class TumbleRequest(Request, frozen=True):
    who: Who
    lost_initiative: Annotated[bool, request.flag("The tumbler lost the initiative.")] = False
    attacking: Annotated[bool, request.flag("The tumbler attacks this round.")] = False
    armed: Annotated[bool, request.flag("The tumbler fights with a weapon.")] = False
    allow: Allow = frozenset()


class TumbleDetails(Struct):
    ac_bonus: int
    attack_bonus: int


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

    def details(self) -> TumbleDetails:
        return TumbleDetails(self.ac_bonus, self.attack_bonus)

    def headline(self) -> str:
        return f"AC bonus {self.ac_bonus}, unarmed attack bonus {self.attack_bonus}. No check"

    def sections(self) -> list[Section]:
        asked = self.request
        causes = []
        if asked.lost_initiative:
            causes.append("the initiative is lost")
        if asked.attacking:
            causes.append("it is an attack")
        ac = f"none: {' and '.join(causes)}" if causes else f"{self.ac_bonus} better"
        attack = "none with a weapon" if asked.armed else f"{self.attack_bonus:+}"
        return [
            Section(lines=[Line("AC", ac, _DODGE), Line("Attack", attack, "In unarmed combat.")])
        ]

    def charts(self) -> list[Section]:
        rows = ("tumbling_ac", "tumbling_attack")
        bonuses = {str(a): [int(self.rules.cell(r, a.column)) for r in rows] for a in every_armor()}
        best = max(1, *(ac for ac, _ in bonuses.values()))
        bars = [
            Bar(name, max(ac, 0) / best, f"{ac:+}", f"{hit:+} to hit", piece=name)
            for name, (ac, hit) in bonuses.items()
        ]
        return [Section("The bonus to AC in each armor", bars=bars)] if self.allowed else []
