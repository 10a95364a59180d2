"""Thief skills in armor, each with its parts."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Struct

from footpad.actions import request
from footpad.actions.attempt import Attempt
from footpad.actions.request import Option, Request, Who
from footpad.books import thieving
from footpad.books.acrobatics import heavier_than_leather
from footpad.books.gear import every_armor, find_armor
from footpad.books.table import keyed
from footpad.books.thieving import SKILLS
from footpad.creatures.changes import Recalculate, changed
from footpad.creatures.creature import Creature
from footpad.creatures.guesses import Guess, guesses_made
from footpad.creatures.skills import (
    adjustments,
    even_share,
    has_score,
    has_spread_points,
    is_a_ranger_skill,
    is_too_heavily_armored,
    is_untrained,
    kit_part,
    skill_parts,
    skill_score,
    walks_silently,
)
from footpad.creatures.stated import MAX_POINTS, SKILL_SPELLINGS, Stated
from footpad.dice.notation import D100
from footpad.dice.steps import Check, Modifier, Modifiers, Step, total_of
from footpad.errors import bad_value, unknown, whole_number
from footpad.messages import Message, OptionName, SettingName, Text, hint
from footpad.output.sheet import Bar, Section, TextTable
from footpad.rules.ruleset import RuleSet
from footpad.text import as_number, in_words, listed, normalize

IN_NATURE = request.flag(
    "For a ranger or a cloak of elvenkind: in natural surroundings.", warn_if_unused=True
)
_A_FEW_POINTS = 10
# Extra names for skills. They are accepted as a SKILL argument, but not in a stat line.
_SHORT = {
    "pick_pockets": "pockets",
    "open_locks": "locks, lock, pick lock, lockpick, lockpicking",
    "find_remove_traps": "traps, trap, find trap, remove trap, disarm trap, disarm traps",
    "move_silently": "sneak, silently, move quietly",
    "hide_in_shadows": "hide, hide in shadow",
    "detect_noise": "listen, noise",
    "climb_walls": "climbing",
    "read_languages": "read, languages",
}


def skill_name(skill: str) -> str:
    return thieving.skill_title(skill).capitalize()


def skill_roll(
    name: str, skill: str, parts: Modifiers, adjusted: Modifiers, passed: Step, failed: Step
) -> Check:
    """Return a d100 at or under the score (Complete Thief's Handbook, chapter 5)."""
    basis = f"{thieving.skill_title(skill)}: {thieving.parts_text(parts)}"
    return Check(name, D100, "at most", int(total_of(parts)), basis, adjusted, passed, failed)


def _points_are_assumed(who: Creature, skill: str) -> bool:
    if skill in who.stated.skills or walks_silently(who, skill):
        return False
    is_assumed = who.stated.typical_skills is None and has_spread_points(who)
    return is_assumed and even_share(who, skill) > 0


def skill_guesses(role: str, who: Creature, skill: str, *, kits: bool) -> list[Guess]:
    """Return what was assumed in working out a skill that has no stated score."""
    if skill in who.stated.skills or walks_silently(who, skill):
        return []
    share, name = even_share(who, skill), thieving.skill_title(skill)
    more = Modifier(share or _A_FEW_POINTS, "points")
    score = skill_score(who, skill, (*skill_parts(who, skill, kits=kits), more))
    higher = f"{SKILLS[skill]} {score}"
    guesses = []
    if _points_are_assumed(who, skill):
        likely = {
            "no points": f"with no points spent on {name}",
            higher: f"with {name} {score}%, from twice the points",
        }
        guesses.append(Guess(f"{share} points spent on {name}, an even share", role, likely))
    if not thieving.has_race_row(who.race.value):
        guesses.append(
            Guess(f"no {who.race.value} adjustments to thief skills", role, {}, (higher,))
        )
    return guesses


def surroundings_guess() -> Guess:
    option = hint(" (otherwise add ", OptionName("in_nature"), ")")
    return Guess(Message("assumption", "not in natural surroundings", option))


def kit_reminders(who: Creature, skills: Iterable[str], *, kits: bool) -> Iterator[Text]:
    parts = {skill: kit_part(who, skill) for skill in skills}
    adjustments = [
        f"{thieving.skill_title(skill)} {part:+}" for skill, part in parts.items() if part
    ]
    if adjustments and not kits:
        text = f"The {who.stated.kit} kit would give {listed(adjustments)}, under the optional "
        yield Message("reminder", text, SettingName("skills.kits"), ", which is off.")


def find_skill(text: str) -> str:
    for skill, letters in SKILLS.items():
        spellings = (skill, letters, *SKILL_SPELLINGS[skill].split(","), *_SHORT[skill].split(","))
        if normalize(text) in map(normalize, spellings):
            return skill
    raise unknown("skill", text, SKILLS)


def _points(name: OptionName, given: Any) -> tuple[tuple[str, int], ...]:
    if not isinstance(given, Mapping):
        raise bad_value(name, given, "Give skills with their numbers.")
    return tuple(
        (find_skill(skill), whole_number(f"The points on {skill}", as_number(spent), 0, MAX_POINTS))
        for skill, spent in given.items()
    )


_ARMOR = Option(
    "Try this armor instead of the thief's own.",
    read=lambda name, value: str(find_armor(str(value))),
    words=lambda: keyed("armor"),
    label="Try in",
    placeholder="the armor worn",
)
_POINTS = Option("Points spent on a skill.", _points, "pairs", "SKILL=N")


class SkillsRequest(Request, frozen=True):
    who: Who
    armor: Annotated[str | None, _ARMOR] = None
    points: Annotated[tuple[tuple[str, int], ...], _POINTS] = ()


class SkillsDetails(Struct):
    skills: dict[str, int]
    parts: dict[str, list[Modifier]]


class Skills(Attempt[SkillsRequest]):
    """Show thief skills in armor, each with its parts.

    Example:
      footpad skills "elf T5; Dex 18; leather" --armor "elven chain" --points MS=40
    """

    name, request_type = "skills", SkillsRequest
    label = "All skills"
    settings_read = ("skills.kits",)

    def __init__(self, outfit: SkillsRequest, rules: RuleSet) -> None:
        super().__init__(outfit, rules)
        self.sheet = outfit.who
        self.who = (
            self.sheet if outfit.armor is None else changed(self.sheet, Stated(armor=outfit.armor))
        )
        self._points = dict(outfit.points)
        if self._points:
            self.who = changed(self.who, Stated(points=self._points), Recalculate.IF_SAVED)
        self._kits = rules.usual.skills.kits
        self.parts = {
            skill: skill_parts(self.who, skill, kits=self._kits)
            if has_score(self.who, skill)
            else ()
            for skill in SKILLS
        }
        self.skills = {
            skill: skill_score(self.who, skill, parts) if has_score(self.who, skill) else 0
            for skill, parts in self.parts.items()
        }

    def answer(self) -> Hashable:
        return tuple(self.skills.values())

    @property
    def title(self) -> str:
        return f"{self.who.name}: thief skills in {self.who.defense.wearing}"

    def details(self) -> SkillsDetails:
        return SkillsDetails(self.skills, {k: list(v) for k, v in self.parts.items()})

    def headline(self) -> str:
        by_use = ("move_silently", "hide_in_shadows", "climb_walls", "detect_noise")
        most_used = [skill for skill in by_use if has_score(self.who, skill)][:3]
        scores = (f"{in_words(each)} {self.skills[each]}%" for each in most_used)
        return ", ".join(scores).capitalize()

    def sections(self) -> list[Section]:
        rows = [
            [skill_name(skill), f"{self.skills[skill]:>2}%", self._parts_text(skill)]
            for skill in SKILLS
            if has_score(self.who, skill)
        ]
        headers = ["Skill", "Score", "Parts"]
        return [Section(table=TextTable(headers, rows, 3))]

    def _parts_text(self, skill: str) -> str:
        parts = self.parts[skill]
        return thieving.parts_text(parts + adjustments(self.who, skill, parts))

    @property
    def in_nature(self) -> str:
        """A sentence with a ranger's scores in natural surroundings, or "" for anyone else."""
        scores = [
            f"{in_words(skill)} {skill_score(self.who, skill, parts, in_nature=True)}%"
            for skill, parts in self.parts.items()
            if is_a_ranger_skill(self.who, skill) and has_score(self.who, skill)
        ]
        return f"In natural surroundings: {listed(scores)}." if scores else ""

    def charts(self) -> list[Section]:
        scores = {str(armor): self.replace(armor=armor.name).skills for armor in every_armor()}
        return [
            Section(
                f"{skill_name(skill)} in each armor",
                bars=[
                    Bar.of(name, Fraction(each[skill], 100), piece=name)
                    for name, each in scores.items()
                ],
            )
            for skill in SKILLS
            if has_score(self.who, skill)
        ]

    def own_guesses(self) -> list[Guess]:
        # Race and Dexterity were read from the creature in the other armor, if one was given.
        guesses = [] if self.who is self.sheet else guesses_made("who", self.who)
        assumed = [skill for skill in SKILLS if _points_are_assumed(self.who, skill)]
        if assumed:
            text = f"{even_share(self.who, assumed[0])} points spent on each skill, an even share"
            guesses.append(Guess(text, "who", {}, ("no points",)))
        race = self.who.race.value
        if not thieving.has_race_row(race) and SKILLS.keys() - self.who.stated.skills:
            guesses.append(Guess(f"{self.who.name}: no {race} adjustments to thief skills"))
        return guesses

    def reminders(self) -> Iterator[Text]:
        who = self.who
        if had := [] if who.thief_level else [skill for skill in SKILLS if has_score(who, skill)]:
            names = listed(map(thieving.skill_title, had))
            yield f"{who.name} is no thief, and has only {names}."
        if self.in_nature:
            yield self.in_nature
        if is_too_heavily_armored(who, "move_silently"):
            yield f"A ranger cannot move silently or hide in {who.defense.wearing}."
        if heavier_than_leather(who.defense.column) and not is_untrained(who):
            yield "In this armor, Dexterity bonuses are lost and penalties stay."
        yield from kit_reminders(who, SKILLS, kits=self._kits)
        earned = thieving.points_earned(who.thief_level)
        if who.thief_level and sum(self._points.values()) > earned:
            yield f"A thief of level {who.thief_level} has only {earned} points to spend."
