"""The knock-out blow, in book order. What it shares with a backstab is in `blow.py`.

CTH is the Complete Thief's Handbook's "Mugging", PHB the Player's Handbook, and Noah 1 to 4 are
the numbered points of Noah's rule. Rule sets differ only in the settings that these steps read.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import floor
from typing import Annotated

from msgspec import Struct
from propcache.api import cached_property

from footpad.actions import knockout, request
from footpad.actions.blow import NATURAL_20, UNHURT, Blow, BlowRequest
from footpad.actions.explanation import Reason
from footpad.actions.outcomes import DYING, Outcome, slain, slain_or_dying
from footpad.books.body import SIZES, is_large
from footpad.books.classes import backstab_multiplier
from footpad.books.gear import find_weapon
from footpad.dice.notation import parse_dice
from footpad.dice.odds import chances
from footpad.dice.steps import GOES_ON, Amount, End, Facts, Number, Step, modifiers, then
from footpad.measures import amount_of, feet_and_inches, percent
from footpad.messages import Message, Text, caveat
from footpad.output.sheet import Bar, Section
from footpad.rules.effect import no_effect, unused_in_file
from footpad.rules.settings import exact
from footpad.text import counted, listed

MAX_ROUNDS = 10_000
_ROUNDS = request.number(
    "How long the victim must stay out.",
    0,
    MAX_ROUNDS,
    label="Must stay out, rounds",
    warn_if_unused=False,
)


class MugRequest(BlowRequest, frozen=True):
    rounds: Annotated[int | None, _ROUNDS] = None


class MugDetails(Struct):
    weapon: str
    still_out: dict[int, Fraction]


class Mugging(Blow[MugRequest]):
    """Rule on a knock-out blow.

    THIEF and VICTIM are each a name from the cast or bestiary, a stat line or a phrase.

    Examples:
      footpad mug T9 ogre
      footpad mug "halfling T4; club" "guard; helmet" --odds
      footpad mug "F3/T3; Str 16" "C5; Con 14" --rules noah --rolls 12,2,52
    """

    name, request_type = "mug", MugRequest
    label = "Knock out"
    goals = ("knocked_out",)
    facts = ("damage", "lasting_damage", "duration", "duration_unit")
    usual_weapon = "sap"

    # The conditions.

    def refusals(self) -> Iterator[Reason]:
        victim, needs = self.victim, self.settings.requires
        yield from super().refusals()
        # The books do not say, but the undead are immune to sleep and similar effects.
        if needs.living and victim.undead:
            yield Reason("undead", "The victim is undead.")
        # Noah's revision, and Kerry.
        if needs.bare_head and victim.defense.helmet.value:
            yield Reason("helmet", "The victim wears a helmet.")
        yield from self._too_big()
        if needs.max_level != "none" and victim.level > needs.max_level:
            text = f"The victim is of level {victim.level}, and the limit is {needs.max_level}."
            yield Reason("too_tough", text)

    def _too_big(self) -> Iterator[Reason]:
        thief, victim, needs = self.thief, self.victim, self.settings.requires
        # Noah 2: a halfling would have trouble getting at a giant's head.
        yield from self.out_of_reach("head", "TS" if needs.small_needs_reach else "")
        # CTH: not a victim more than twice as tall as the thief.
        if needs.max_height_ratio != "none":
            least = victim.height.value / exact(needs.max_height_ratio)
            if thief.height.value < least:
                yield Reason(
                    "too_tall",
                    f"The victim ({feet_and_inches(victim.height.value)}) is more than "
                    f"{needs.max_height_ratio:g} times as tall as {thief.name} "
                    f"({feet_and_inches(thief.height.value)}). "
                    f"It takes an attacker of {feet_and_inches(least)} or more.",
                )
        # Complete Fighter's Handbook: a largest size. Noah's revision and Kerry: one size larger.
        largest = SIZES.index(needs.max_size)
        if needs.max_sizes_larger != "none":
            largest = min(largest, SIZES.index(thief.size.value) + needs.max_sizes_larger)
        if SIZES.index(victim.size.value) > largest:
            text = f"The victim is size {victim.size.value}, and the limit is {SIZES[largest]}."
            yield Reason("too_large", text)

    # The steps after the sneak and the attack roll.

    def after_a_hit(self, facts: Facts) -> Step:
        return then(self.damage(), self.knocked_out if NATURAL_20 in facts else self.tests)

    def damage(self) -> Step:
        """Noah: the weapon's own damage, never a backstab's. The CTH names none."""
        rule = self.settings.damage
        if rule.dice == "none":
            return End(GOES_ON, UNHURT)
        if rule.dice == "weapon":
            dice, source = self.weapon_dice, self.weapon.name
        else:
            dice, source = parse_dice(rule.dice), "by the rule"
        hit_points = self.victim.hit_points.value
        times = backstab_multiplier(self.backstab_level) if rule.backstab else 1
        bonuses, divisor = self.damage_bonuses(), self.damage_divisor
        bonus = sum([value for value, _ in bonuses])

        def wounded(rolled: int, total: Number) -> Step:
            # Complete Fighter's Handbook: only part may last. It is rounded, a half down.
            lasting = (total * rule.lasting_percent + 49) // 100
            multiplied = (rolled + dice.bonus) * times
            facts = {
                "damage": total,
                "lasting_damage": lasting,
                "dice_damage": max(multiplied, 0) // divisor,
                "counted_damage": max((multiplied + bonus) // divisor, 1),
            }
            if total < hit_points:
                return End(GOES_ON, facts)
            if lasting < hit_points:
                return self.knocked_out(facts)
            return End(slain_or_dying(hit_points - lasting, rule.death_at), facts)

        parts = modifiers((dice.bonus, source), *bonuses)
        note = f"the victim has {hit_points} hp"
        if rule.lasting_percent < 100:
            note += f"; {rule.lasting_percent}% lasts"
        if times > 1:
            note += f"; it counts x {times} for the knock-out"
        return Amount("damage", dice, parts, "hp", wounded, least=1, divisor=divisor, note=note)

    def tests(self, facts: Facts) -> Step:
        """Return the knock-out tests in order. The victim drops only if he fails all of them."""
        names = self.settings.knockout.tests
        step: Step = End(GOES_ON if names else "awake", facts)
        for name in names:
            step = then(step, partial(knockout.TESTS[name].check, self))
        return then(step, self.knocked_out)

    def knocked_out(self, facts: Facts) -> End:
        damage = int(facts["counted_damage"]) if self.settings.duration.per_point else 0
        if damage not in self._durations:
            self._durations[damage] = self._duration(damage)
        return End("knocked_out", facts, after=self._durations[damage])

    @cached_property
    def _durations(self) -> dict[int, Step]:
        """The steps for the duration, by damage. Sharing them keeps the odds quick."""
        return {}

    def _duration(self, damage: int) -> Step:
        """CTH: 2d8 rounds. Noah 4: 3d10."""
        rule = self.settings.duration
        usual = self._time_out(rule.unit, damage)
        if rule.failed_shock_unit == "none":
            return usual
        # Complete Fighter's Handbook: much longer, unless a system shock roll is made.
        stake = f"; {rule.unit} on a pass, else {rule.failed_shock_unit}"
        longer = self._time_out(rule.failed_shock_unit, damage)
        return knockout.shock_roll(self, (), usual, longer, stake)

    def _time_out(self, unit: str, damage: int) -> Amount:
        def wakes(rolled: int, total: Number) -> End:
            return End("knocked_out", {"duration": total, "duration_unit": unit})

        rule = self.settings.duration
        dice = parse_dice(rule.dice)
        level = self.level if rule.per_level else 0
        constitution = self.victim.constitution.value if rule.per_constitution else 0
        parts = modifiers(
            (dice.bonus, "by the rule"),
            (rule.per_level * level, f"for level {level}"),
            (floor(exact(rule.per_point) * damage), f"for {damage} damage"),
            (floor(exact(rule.per_constitution) * constitution), f"for Con {constitution}"),
        )
        return Amount("duration", dice, parts, unit, wakes, least=1)

    @cached_property
    def _rounds_out(self) -> dict[int, Fraction]:
        """The chance of a knock-out that lasts each number of rounds."""
        found: dict[int, Fraction] = {}
        durations = chances(self.first, lambda end: end.after) if self.first else {}
        for duration, chance in durations.items():
            lengths = chances(duration, lambda end: rounds_out(end.facts)) if duration else {}
            for rounds, share in lengths.items():
                found[rounds] = found.get(rounds, 0) + chance * share
        return found

    def outlasting(self, rounds: int) -> Fraction:
        """Return the chance that a knock-out, once achieved, lasts beyond this many rounds."""
        longer = [chance for length, chance in self._rounds_out.items() if length > rounds]
        return sum(longer, Fraction()) / sum(self._rounds_out.values())

    def success(self) -> Fraction | None:
        chance, rounds = super().success(), self.request.rounds
        return chance * self.outlasting(rounds) if chance and rounds else chance

    # Text for the report.

    @property
    def title(self) -> str:
        return f"{self.thief.name} mugs {self.victim.name} ({self.weapon}, {self.rules.name})"

    @property
    def task(self) -> str:
        rounds = f", for over {self._time(self.request.rounds)}" if self.request.rounds else ""
        return f"mug {self.victim.name} ({self.weapon}, {self.rules.name}){rounds}"

    @property
    def aim(self) -> str:
        rounds = f" for over {self._time(self.request.rounds)}" if self.request.rounds else ""
        return f"knock out {self.victim.name}{rounds}"

    def shortfall(self, facts: Facts) -> str:
        rounds = self.request.rounds
        if rounds and "duration" in facts and rounds_out(facts) <= rounds:
            return f"too short a time: it had to be over {self._time(rounds)}"
        return ""

    def extent(self, facts: Facts) -> str:
        if "duration" not in facts:
            return super().extent(facts)
        time = amount_of(int(facts["duration"]), str(facts["duration_unit"]))
        words = filter(None, (f" for {time}", self.shortfall(facts)))
        return ", ".join(words) + super().extent(facts)

    def _time(self, rounds: int) -> str:
        is_short = self.settings.duration.unit == "combat rounds"
        return counted(rounds, "combat round" if is_short else "round")

    def outcomes(self) -> dict[str, Outcome]:
        found = super().outcomes() | _ALWAYS_LISTED | {"slain": slain(self.victim)}
        if self.settings.damage.death_at and self.settings.damage.dice != "none":
            found["dying"] = DYING
        return found

    def as_an_alternative(self) -> str:
        knock_out = f"{percent(self.odds()['knocked_out'])} to knock out"
        kill = self.chance_to_kill_in_words()
        return f"Or a mugging ({self.weapon}, {self.rules.name}): {knock_out}, {kill}."

    def details(self) -> MugDetails:
        return MugDetails(str(self.weapon), self.still_out())

    def sections(self) -> list[Section]:
        bars = [Bar.of(self._time(rounds), chance) for rounds, chance in self.still_out().items()]
        return [Section("Once knocked out, still out after", bars=bars, kind="chart")]

    def still_out(self) -> dict[int, Fraction]:
        """Return the chance that a knock-out outlasts 5, 10 and 20 rounds, and `--rounds`."""
        if not self.odds().get("knocked_out"):
            return {}
        asked = () if self.request.rounds is None else (self.request.rounds,)
        return {rounds: self.outlasting(rounds) for rounds in sorted({5, 10, 20, *asked})}

    def reads(self, setting: str) -> bool:
        return True  # If it has no effect, `unused_settings` gives the reason.

    def unused_settings(self) -> dict[str, Message]:
        here = {key: no_effect(self.rules, key, [self.situation]) for key in self.rules.just_set}
        unused = {key: warning for key, warning in here.items() if warning}
        return unused_in_file(self.rules) | unused | super().unused_settings()

    def reminders(self) -> Iterator[Text]:
        if self.settings.can_knock_out and not self.settings.knockout.tests:
            where = "Under a helmet" if self.situation.helmet else "Under this rule"
            ways = {
                "a natural 20": self.settings.knockout.natural_20,
                "damage that takes all the victim's hit points": self.settings.damage.is_temporary,
            }
            yield f"{where}, only {listed(filter(ways.get, ways), 'or')} is a knock-out."
        elif not self.settings.can_knock_out:
            cause = "The helmet prevents" if self.situation.helmet else "This rule does not allow"
            yield Message("refusal", f"{cause} a knock-out, though the blow can still land.")
        must_reach = self.settings.requires.small_needs_reach and is_large(self.victim.size.value)
        if must_reach and not self.request.in_reach:
            yield caveat(f"{self.thief.name} must be able to reach the head of {self.victim.name}.")
        yield from super().reminders()
        odds = self.odds()
        if death(odds) > odds["knocked_out"]:
            yield self._death_warning(odds)

    def _death_warning(self, odds: dict[str, Fraction]) -> str:
        warning = (
            f"This blow is likelier to kill ({percent(death(odds))}) than to knock out "
            f"({percent(odds['knocked_out'])})."
        )
        sap = self.replace(weapon=find_weapon("sap")).odds()
        if sap and death(sap) < death(odds):
            kills = f"kills {percent(death(sap))}" if death(sap) else "cannot kill"
            drops = f" and knocks out {percent(sap['knocked_out'])}" if sap["knocked_out"] else ""
            warning += f" A sap {kills}{drops}."
        return warning


_ALWAYS_LISTED = {
    "awake": Outcome("bad", "{name} took the blow and stayed up"),
    "knocked_out": Outcome("good", "{name} went down"),
}


def death(odds: dict[str, Fraction]) -> Fraction:
    return odds.get("slain", Fraction()) + odds.get("dying", 0)


def rounds_out(facts: Facts) -> int:
    """A duration in rounds. PHB, chapter 9: a round is a minute, and ten make a turn."""
    return int(facts["duration"]) * {"turns": 10, "hours": 60}.get(str(facts["duration_unit"]), 1)
