"""What a backstab and a mugging share: the conditions, the sneak and the attack roll.

CTH is the Complete Thief's Handbook's "Mugging", PHB the Player's Handbook, and Noah 1 to 4 are
the numbered points of Noah's rule.
"""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, ClassVar, Self, TypeVar

from msgspec import structs

from footpad.actions import request
from footpad.actions.action import Action
from footpad.actions.explanation import Reason
from footpad.actions.outcomes import Outcome, slain
from footpad.actions.request import IS_SET, Allow, Option, Request, Who
from footpad.actions.sneaking import ALERTNESS, SCENE, Approach
from footpad.books.body import SIZES, is_large
from footpad.books.gear import Weapon, find_weapon, melee_weapons
from footpad.creatures.changes import Recalculate, changed
from footpad.creatures.guesses import Guess
from footpad.dice.notation import D20, Dice
from footpad.dice.steps import GOES_ON, Check, End, Facts, Step, modifiers, then
from footpad.errors import FootpadError
from footpad.measures import percent
from footpad.messages import Message, OptionName, SettingName, Text, caveat, remedy
from footpad.rules.effect import FOR_SNEAKING
from footpad.rules.ruleset import RuleSet, Situation
from footpad.rules.settings import Requires, Settings

UNHURT: Facts = {"damage": 0, "lasting_damage": 0, "dice_damage": 0, "counted_damage": 0}
NATURAL_20 = "natural_20"  # A fact: the attack roll was a 20, and that matters under this rule.
_WEAPON = Option(
    "Default: the thief's own, else a sap to mug or a dagger to backstab.",
    read=lambda name, value: find_weapon(str(value)),
    words=melee_weapons,
    placeholder="as carried",
    goes_with=("actor",),
)
_of_victim = partial(request.flag, goes_with=("victim",))
_AWARE = _of_victim("The victim expects trouble.", excludes="helpless", warn_if_unused=True)
_HELPLESS = _of_victim("The victim is asleep or held.", excludes="aware", label="Asleep")
_IN_REACH = _of_victim(
    "The victim is within reach, as from a ledge.", excludes="out_of_reach", warn_if_unused=True
)
_OUT_OF_REACH = _of_victim("The victim is out of reach.", excludes="in_reach")
_SNEAK = request.flag("Roll for sneaking up first.", label="Sneak up first")
_SCENE = structs.replace(SCENE, only_with=("sneak", IS_SET))
_ALERTNESS = structs.replace(ALERTNESS, only_with=("sneak", IS_SET))
_bonus = partial(request.number, least=-100, most=100, goes_with=("actor", "victim"))


class BlowRequest(Request, frozen=True):
    thief: Who
    victim: Who
    weapon: Annotated[Weapon | None, _WEAPON] = None
    aware: Annotated[bool, _AWARE] = False
    helpless: Annotated[bool, _HELPLESS] = False
    in_reach: Annotated[bool, _IN_REACH] = False
    out_of_reach: Annotated[bool, _OUT_OF_REACH] = False
    to_hit: Annotated[int, _bonus("Add to the attack roll.", label="Add to the attack")] = 0
    save_bonus: Annotated[int, _bonus("Add to the victim's save.", label="Add to the save")] = 0
    sneak: Annotated[bool, _SNEAK] = False
    scene: Annotated[frozenset[str], _SCENE] = frozenset()
    alertness: Annotated[int, _ALERTNESS] = 0
    allow: Allow = frozenset()

    def __post_init__(self) -> None:
        if self.aware and self.is_helpless:
            raise FootpadError(
                "The victim cannot be both aware and helpless.", remedy="Choose one.", field="aware"
            )
        if self.in_reach and self.out_of_reach:
            raise FootpadError(
                "The victim cannot be both in reach and out of reach.", remedy="Choose one."
            )

    @property
    def is_helpless(self) -> bool:
        """Whether the victim is helpless, by the flag or by words such as `sleeping merchant`."""
        return self.helpless or self.victim.helpless


BlowRequestT = TypeVar("BlowRequestT", bound=BlowRequest)


class Blow(Action[BlowRequestT]):
    """A blow from behind. A thief who carries no suitable weapon gets the `usual_weapon`."""

    usual_weapon: ClassVar[str]
    other_kind: ClassVar[type["Blow[Any]"]]  # The catalog pairs the backstab with the mugging.

    def __init__(self, scene: BlowRequestT, rules: RuleSet) -> None:
        self.request, self.rules, self.thief, self.victim = scene, rules, scene.thief, scene.victim
        own = filter(self.would_choose, map(find_weapon, self.thief.weapons))
        # Of the weapons that suit, he takes the first that can hurt this victim.
        self.chosen_weapon = scene.weapon or min(own, key=self.victim.immunity.stops, default=None)
        self.weapon = self.chosen_weapon or find_weapon(self.usual_weapon)
        self.situation = self._situation(self.weapon)
        self.settings = self.settings_in(self.situation)
        super().__init__(scene, rules)
        if self.waived:
            self._as_if_the_conditions_held()

    @classmethod
    def in_scene(cls, scene: BlowRequest, rules: RuleSet) -> Self:
        """Set up this blow in another's scene. A named weapon is kept only if it is suitable."""
        fields = {name: getattr(scene, name) for name in BlowRequest.__struct_fields__}
        blow = cls(cls.request_type(**fields), rules)
        if scene.weapon is None or blow.would_choose(scene.weapon):
            return blow
        return blow.replace(weapon=None)

    def settings_in(self, situation: Situation) -> Settings:
        return self.rules.settings(situation)

    # The conditions.

    def refusals(self) -> Iterator[Reason]:
        thief, victim, scene, needs = self.thief, self.victim, self.request, self.settings.requires
        # PHB, chapter 3: only a thief, on an unaware, humanoid victim. The CTH and Noah 2 agree.
        if needs.thief and "thief" not in thief.class_names:
            yield Reason("not_a_thief", f"It takes a thief level, and {thief.name} has none.")
        if scene.sneak:
            yield from self.approach.refusals()
        if not _will_do(self.weapon, needs):
            kind = "blunt" if needs.weapon == "blunt" else "damaging"
            text = f"The {self.weapon.name} is no {kind} melee weapon."
            yield Reason("weapon", f"{text} A {self.usual_weapon} or club would do.")
        if needs.unaware and scene.aware:
            yield Reason("aware", "The victim is aware, and must be unaware or helpless.")
        if needs.humanoid and not victim.nature.value:
            yield Reason("not_humanoid", "The victim is not humanoid.")
        if victim.immunity.stops(self.weapon):
            text = f"The {self.weapon} cannot hurt {victim.name}. It takes {victim.immunity}."
            if victim.has_trait("lycanthrope"):
                text += " Some lycanthropes can be hit by any weapon while in human form."
            fix = remedy(' If any weapon will do, add "; hit by any weapon".')
            yield Reason("immune", Message("refusal", text, fix))

    def out_of_reach(self, part: str, sizes_needing_a_perch: str) -> Iterator[Reason]:
        """Refuse if the DM says so, or if an attacker of these sizes faces size H or G."""
        thief, victim, scene = self.thief, self.victim, self.request
        if scene.out_of_reach:
            text = "The victim is out of reach. It takes a ledge or the like."
            yield Reason("out_of_reach", text)
        elif (
            sizes_needing_a_perch
            and not scene.in_reach
            and thief.size.value in sizes_needing_a_perch
            and victim.size.value in "HG"
        ):
            text = (
                f"{thief.name} (size {thief.size.value}) cannot reach the {part} of a victim of "
                f"size {victim.size.value}, unless from a ledge or the like ("
            )
            yield Reason("out_of_reach", Message("refusal", text, OptionName("in_reach"), ")."))

    def _as_if_the_conditions_held(self) -> None:
        """Change the situation to match the waived conditions, so that they cost no penalty."""
        codes = {reason.code for reason in self.waived}
        if "helmet" in codes:
            self.victim = changed(self.victim, "no helmet", Recalculate.IF_SAVED)
            self.situation = structs.replace(self.situation, helmet=False)
        if "aware" in codes:
            self.situation = structs.replace(self.situation, aware=False)
        if "not_a_thief" in codes:
            classes = (*self.situation.classes, "thief")
            self.situation = structs.replace(self.situation, classes=classes)
        self.settings = self.settings_in(self.situation)

    # The steps. Each receives the facts so far, and either ends the blow or lets it go on.

    def steps(self) -> Step:
        return then(then(self.sneak(), self.attack), self.after_a_hit)

    def after_a_hit(self, facts: Facts) -> Step:
        raise NotImplementedError

    @property
    def approach(self) -> Approach:
        asked = self.request
        return Approach(
            self.thief, self.victim, self.settings, asked.scene, asked.alertness, asked.is_helpless
        )

    def sneak(self) -> Step:
        unheard = End(GOES_ON, UNHURT)
        if not self.request.sneak:
            return unheard
        return self.approach.steps(unheard, End("heard", UNHURT))

    def attack(self, facts: Facts) -> Step:
        """PHB, chapter 9: a 1 misses, a 20 hits, and a helpless victim is hit without a roll."""
        hit = End(GOES_ON, facts)
        if self.request.is_helpless:
            return hit
        rule, thac0 = self.settings.attack, self.thief.thac0.value
        ac, ac_words = self._armor_class()
        has_natural_20 = self.settings.knockout.natural_20
        parts = modifiers(
            (rule.bonus, "from behind"),  # CTH: the backstab's +4.
            (rule.called_shot, "called shot"),  # Noah 3: -4.
            (rule.surprise, "surprise"),  # Combat & Tactics.
            (self.thief.strength_to_hit if rule.strength else 0, "Strength"),
            (self.weapon.plus if rule.weapon_plus else 0, "weapon's plus"),
            (self.request.to_hit, "DM's adjustment"),
        )
        return Check(
            "attack",
            D20,
            "at least",
            thac0 - ac,
            f"THAC0 {thac0}, {ac_words}" + ("; a 20 knocks out" if has_natural_20 else ""),
            parts,
            passed=hit,
            failed=End("miss", facts),
            words=("hit", "miss"),
            worst_fails=True,
            best_passes=True,
            on_the_highest=End(GOES_ON, {**facts, NATURAL_20: 1}) if has_natural_20 else None,
        )

    def _armor_class(self) -> tuple[int, str]:
        """CTH and Noah 3: no shield or Dexterity, and a bare head has only its natural armor."""
        rule, defense = self.settings.attack, self.victim.defense
        if rule.armor_class == "rear":
            return defense.rear_ac, f"rear AC {defense.rear_ac}"
        if rule.armor_class == "normal":
            return defense.ac, f"AC {defense.ac}"
        head = defense.head_ac if rule.natural_armor else defense.skinless_head_ac
        return head.value, f"head AC {head.value} ({head.source})"

    @property
    def weapon_dice(self) -> Dice:
        """PHB, Table 45: the large column from size L up."""
        return self.weapon.damage_large if is_large(self.victim.size.value) else self.weapon.damage

    @property
    def damage_divisor(self) -> int:
        """Monstrous Manual: a few creatures, such as the skeleton, take half damage."""
        return 2 if self.victim.immunity.halves(self.weapon) else 1

    def damage_bonuses(self) -> list[tuple[int, str]]:
        rule = self.settings.damage
        return [
            (self.thief.strength_damage if rule.strength else 0, "Strength"),
            (self.weapon.plus if rule.weapon_plus else 0, "weapon's plus"),
        ]

    # The attacker.

    @property
    def level(self) -> int:
        """The attacker's level: a thief's thief level, or anyone else's highest."""
        return self.thief.thief_level or self.thief.level

    @property
    def backstab_level(self) -> int:
        """The level for the backstab multiplier: 0 for a non-thief, unless that was waived."""
        return self.level if "thief" in self.situation.classes else 0

    def would_choose(self, weapon: Weapon) -> bool:
        return _will_do(weapon, self.settings_in(self._situation(weapon)).requires)

    def _situation(self, weapon: Weapon) -> Situation:
        victim, classes = self.victim, self.thief.class_names
        if self.thief.stated.kit == "assassin":
            classes += ("assassin",)
        return Situation(
            helmet=victim.defense.helmet.value,
            aware=self.request.aware,
            helpless=self.request.is_helpless,
            weapon=weapon.name,
            classes=classes,
            race=victim.race.value if victim.stated.race or victim.is_character else "",
            kind=victim.stated.kind or "",
            size=victim.size.value,
            level=victim.level if self.rules.tests_levels else 0,
            thief_level=self.level if self.rules.tests_levels else 0,
        )

    # The other blow in the same scene, so that a player can choose.

    def other_blow(self) -> "Blow[Any]":
        return self.other_kind.in_scene(self.request, self.rules)

    def alternative(self) -> str:
        try:
            other = self.other_blow()
            if other.success() or other.odds().get("dying"):
                return other.as_an_alternative()
        except FootpadError:
            pass  # The other blow needs a number that was not given.
        return ""

    def as_an_alternative(self) -> str:
        """Return a line with this blow's odds, which closes the other blow's sheet."""
        raise NotImplementedError

    def chance_to_kill_in_words(self) -> str:
        odds = self.odds()
        words = f"{percent(odds['slain'])} to kill"
        if "dying" in odds:
            words += f", {percent(odds['dying'])} dying"
        return words

    # Text for the report.

    def why_armor_is_unused(self) -> Text:
        only = Message("unused", "The thief's armor matters only with ", OptionName("sneak"), ".")
        return "" if self.request.sneak else only

    def outcomes(self) -> dict[str, Outcome]:
        heard = {"heard": Outcome("bad", "{name} heard it coming")}
        miss = {"miss": Outcome("bad", "the blow missed {name}")}
        if self.request.sneak and self.approach.can_be_heard:
            return heard | miss
        return miss

    def own_guesses(self) -> list[Guess]:
        guesses = []
        if not self.chosen_weapon:
            guesses.append(Guess(f"a {self.usual_weapon} for a weapon", "thief", {}, ("club",)))
        if self.request.sneak and self.allowed:
            guesses += self.approach.guesses("thief")
        return guesses

    def unused_settings(self) -> dict[str, Message]:
        unused = super().unused_settings()
        keys = [] if self.request.sneak else [k for k in FOR_SNEAKING if k in self.rules.just_set]
        why = (" has no effect without ", OptionName("sneak"), ".")
        return unused | {key: Message("unused", SettingName(key), *why) for key in keys}

    def reminders(self) -> Iterator[Text]:
        thief, kind = self.thief, self.victim.kind
        if SIZES.index(self.weapon.size) - SIZES.index(thief.size.value) > 1:  # PHB, chapter 6.
            yield caveat(f"By the book, a {self.weapon.name} is too large for {thief.name} to use.")
        if kind and kind.note:
            yield caveat(kind.note)
        survival = slain(self.victim)
        if survival.title and self.odds().get("slain"):
            yield f"At 0 hit points {self.victim.name} is only {survival.title}, and not dead."
        if self.request.sneak:
            yield from self.approach.reminders()


def _will_do(weapon: Weapon, needs: Requires) -> bool:
    return weapon.melee and (weapon.blunt or needs.weapon == "melee")
