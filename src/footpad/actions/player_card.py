"""The card for a thief's player. Each figure on it is taken from a real ruling."""

from collections.abc import Hashable
from fractions import Fraction
from math import ceil, floor

from msgspec import Struct, structs
from propcache.api import cached_property

from footpad.actions.attempt import Attempt
from footpad.actions.backstabbing import Backstab, BackstabRequest
from footpad.actions.jumping import Jump, JumpRequest
from footpad.actions.mugging import Mugging, MugRequest
from footpad.actions.report import assumptions_that_matter
from footpad.actions.request import Request, Who
from footpad.actions.saving_throw import SAVE_COLUMNS, SaveRequest, SavingThrow
from footpad.actions.skills import Skills, SkillsRequest, skill_name
from footpad.actions.vaulting import USUAL_POLE, Vault, VaultRequest, pole_range
from footpad.books.acrobatics import JUMPS
from footpad.books.thieving import SKILLS, THIEF_ARMORS
from footpad.creatures.fields import write_armor
from footpad.creatures.guesses import Guess
from footpad.creatures.lines import stat_line
from footpad.creatures.skills import has_score
from footpad.measures import percent, to_the_inch
from footpad.messages import Message, Wording
from footpad.output.sheet import Line, Section, Sheet, TextTable
from footpad.reading.finding import find_creature

_VICTIMS = {
    "peasant": "peasant",
    "guard": "guard; no helmet",
    "guard in a helmet": "guard; helmet",
    "orc": "orc",
    "ogre": "ogre",
}


class CardRequest(Request, frozen=True):
    who: Who


class InArmor(Struct):
    armor: str
    worn: bool
    skills: dict[str, int]


class OnAVictim(Struct):
    """The chances of each blow against one victim. A chance is None if the blow is refused."""

    victim: str
    knock_out: Fraction | None
    backstab: Fraction | None


class BackstabFigures(Struct):
    weapon: str
    multiplier: int


class JumpFigures(Struct):
    """The range of a jump, in feet. A negative distance means a fall."""

    least: float
    most: float
    mean: float


class VaultFigures(Struct):
    pole: float
    height: float
    span: float
    chance: Fraction


class CardDetails(Struct):
    name: str
    rules: str
    armors: list[InArmor]
    weapon: str
    backstab: BackstabFigures | None
    victims: list[OnAVictim]
    jumps: dict[str, JumpFigures]
    vault: VaultFigures | None
    saves: dict[str, int]
    note: str | None


class PlayerCard(Attempt[CardRequest]):
    """Show a thief's skills, blows, jumps and saves on one sheet, for the player.

    Example:
      footpad card "Wren: halfling T6; Dex 18; leather; typical skills" --markdown
    """

    name, request_type = "card", CardRequest
    label = "Player's card"

    @property
    def title(self) -> str:
        return self.request.who.name

    def reads(self, setting: str) -> bool:
        return True

    def answer(self) -> Hashable:
        return repr(self.details())

    def as_sheet(self) -> Sheet:
        return _card_sheet(self)

    def details(self) -> CardDetails:
        return self._details

    @cached_property
    def skills(self) -> Skills:
        return Skills(SkillsRequest(self.request.who), self.rules)

    def own_guesses(self) -> list[Guess]:
        return self.skills.own_guesses()

    @cached_property
    def _details(self) -> CardDetails:
        who, rules = self.request.who, self.rules
        victims = {name: find_creature(text) for name, text in _VICTIMS.items()}
        mugs = [Mugging(MugRequest(who, victim), rules) for victim in victims.values()]
        stabs = [Backstab(BackstabRequest(who, victim), rules) for victim in victims.values()]
        stab = stabs[0].details()
        return CardDetails(
            name=who.name,
            rules=rules.title or rules.name,
            armors=self._armors(),
            weapon=str(mugs[0].weapon),
            backstab=BackstabFigures(stab.weapon, stab.multiplier) if who.thief_level else None,
            victims=[
                OnAVictim(name, mug.success(), each.success())
                for name, mug, each in zip(victims, mugs, stabs, strict=True)
            ],
            jumps={kind: figures for kind in JUMPS if (figures := self._jump(kind))},
            vault=self._vault(),
            saves={v: SavingThrow(SaveRequest(who, v), rules).steps().target for v in SAVE_COLUMNS},
            note=who.stated.note,
        )

    def _armors(self) -> list[InArmor]:
        """Return the armors to show, his own first.

        A bard may wear up to chain mail (PHB, chapter 3).
        """
        who = self.request.who
        own = who.defense.armor.value.name
        allowed = (*THIEF_ARMORS, *(["chain mail"] if "bard" in who.class_names else []))
        others = {name: self.skills.replace(armor=name) for name in allowed if name != own}
        return [
            InArmor(name, name == own, {s: each.skills[s] for s in SKILLS if has_score(who, s)})
            for name, each in ({own: self.skills} | others).items()
        ]

    def _jump(self, kind: str) -> JumpFigures | None:
        jump = Jump(JumpRequest(self.request.who, kind), self.rules)
        spread = jump.spread()
        if not spread:
            return None
        figures = min(spread), max(spread), jump.average()
        return JumpFigures(*(round(float(feet), 4) for feet in figures))

    def _vault(self) -> VaultFigures | None:
        """Return his vault with the usual pole, or the nearest length that suits his height."""
        who = self.request.who
        shortest, longest = pole_range(who.height.value)
        pole = Fraction(min(max(int(USUAL_POLE), ceil(shortest)), floor(longest)))
        vault = Vault(VaultRequest(who, pole), self.rules)
        chance = vault.success()
        if chance is None:
            return None
        return VaultFigures(float(pole), float(vault.clears), float(vault.spans), chance)


_PLAIN = Wording(lambda option: option.key, omits=("hint", "remedy"))


def _header(column: InArmor) -> str:
    """Return a column heading that is short enough for six columns to fit."""
    name = write_armor(column.armor) if column.armor == "none" else column.armor.split()[0]
    if not column.worn:
        return name
    return f"{name} (worn)" if column.armor in THIEF_ARMORS else "as worn"


def _skills(card: CardDetails, note: str) -> Section:
    rows = [
        [skill_name(skill), *(f"{each.skills[skill]}%" for each in card.armors)]
        for skill in card.armors[0].skills
    ]
    table = TextTable(["", *map(_header, card.armors)], rows)
    return Section("Skills: this or less on 1d100", table=table, notes=[note] if note else [])


def _blows(card: CardDetails) -> Section:
    if not card.backstab and all(each.knock_out is None for each in card.victims):
        return Section()
    headers = ["Victim", f"Knock out ({card.weapon})", "Kill by a backstab"]
    rows = [
        [each.victim, *("no" if c is None else percent(c) for c in (each.knock_out, each.backstab))]
        for each in card.victims
    ]
    lines = [Line("Knock-out", f"by {card.rules}")]
    if stab := card.backstab:
        text = f"+4 to hit, and the {stab.weapon}'s damage x {stab.multiplier}"
        lines.insert(0, Line("Backstab", text))
    return Section("From behind, on someone unaware", lines, table=TextTable(headers, rows))


def _jump(jump: JumpFigures) -> str:
    if jump.most <= 0:
        return "not in this armor"
    if jump.least == jump.most:
        return to_the_inch(jump.most)
    span = f"{to_the_inch(jump.least)} to" if jump.least >= 0 else "may fall, or reach"
    return f"{span} {to_the_inch(jump.most)}; {to_the_inch(jump.mean)} on average"


def _feats(card: CardDetails) -> Section:
    lines = [Line(k.replace("-", " ").capitalize(), _jump(each)) for k, each in card.jumps.items()]
    if vault := card.vault:
        height, span, pole = map(to_the_inch, (vault.height, vault.span, vault.pole))
        text = f"over {height} or across {span}, on a {pole} pole"
        chance = f"; a {percent(vault.chance)} chance" if vault.chance < 1 else ""
        lines.append(Line("Vault", text + chance))
    return Section("Jumps", lines, notes=[] if lines else ["No Jumping proficiency."])


def _saves(card: CardDetails) -> Section:
    headers, row = [each.capitalize() for each in card.saves], [*map(str, card.saves.values())]
    return Section("Saves: this or more on 1d20", table=TextTable(headers, [row], 0))


def _card_sheet(player_card: PlayerCard) -> Sheet:
    card, who = player_card.details(), player_card.request.who
    guesses = [_PLAIN.word(each.claim) for each in assumptions_that_matter(player_card)]
    assumed = "; ".join(dict.fromkeys(guesses))
    sections = [
        _skills(card, player_card.skills.in_nature),
        _blows(card),
        _feats(card),
        _saves(card),
        Section("Note", notes=[card.note] if card.note else []),
        Section("Assumed", notes=[assumed] if assumed else []),
    ]
    return Sheet(
        who.name,
        stat_line(structs.replace(who.stated, note=None), named=False),
        [each for each in sections if each.lines or each.table or each.notes],
        readings=[Message("reading", _PLAIN.word(note)) for note in who.notes],
    )
