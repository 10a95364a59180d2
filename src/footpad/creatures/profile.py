"""What is stated of a creature, and all that the books derive from it."""

from fractions import Fraction
from math import ceil, floor

from propcache.api import cached_property

from footpad.books import body, classes
from footpad.books.classes import HitDice, HitPoints
from footpad.creatures.bestiary import find_kind, from_bestiary, traits
from footpad.creatures.defense import Defense
from footpad.creatures.fields import class_list
from footpad.creatures.figure import STATED, Figure
from footpad.creatures.immunity import Immunity, immunity_of
from footpad.creatures.lines import stat_line
from footpad.creatures.stated import Stated
from footpad.errors import FootpadError
from footpad.measures import feet_and_inches
from footpad.messages import Message, together
from footpad.text import shorten

_OTHER_RACES = ("elf", "dwarf", "halfling")


class Profile:
    """A creature's numbers. Each is stated, derived or assumed, and says which."""

    def __init__(self, stated: Stated, notes: tuple[Message, ...], *, reworded: bool) -> None:
        self.stated = stated
        self.notes = notes
        self.reworded = reworded  # Whether the text differed from his stat line.
        self.kind = find_kind(stated.kind)
        self._traits = traits(stated.kind)
        self.class_names = tuple(stated.classes)
        self.weapons = stated.weapons
        self.thief_level = stated.classes.get("thief", 0)
        self.defense = Defense(stated, self.kind, monster=not self.is_character)

    @cached_property
    def name(self) -> str:
        """His own name, or a description such as "dwarf F3"."""
        stated = self.stated
        rank = class_list(stated.classes) or ("0-level" if stated.zero_level else None)
        rank = rank or (stated.hd and f"HD {stated.hd}")
        words = " ".join(filter(None, (stated.race, stated.kind, rank)))
        return stated.name or words or shorten(stat_line(stated), 24)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, self.notes))

    @property
    def named_notes(self) -> list[Message]:
        return [note.at(self.name) for note in self.notes]

    @cached_property
    def hit_dice(self) -> HitDice | None:
        """A monster's Hit Dice. None for a character, unless his dice exceed his class level."""
        stated = self.stated
        text = stated.hd or (self.kind and not stated.zero_level and self.kind.hd)
        dice = classes.hit_dice(text) if text else None
        if dice and stated.classes and dice.level <= max(stated.classes.values()):
            return None
        return dice

    @property
    def is_character(self) -> bool:
        if self.kind:
            return "person" in self._traits
        return self.hit_dice is None and self.has_level

    @property
    def has_level(self) -> bool:
        stated = self.stated
        return bool(stated.classes or stated.hd or stated.zero_level or self.kind)

    def require_level(self) -> None:
        if not self.has_level:
            raise FootpadError(
                together(self.notes[:3]),
                f'"{self.name}" has no class or Hit Dice.',
                remedy='Add one, as in "; F2", "; HD 2" or "; 0-level".',
            )

    @cached_property
    def level(self) -> int:
        self.require_level()
        return (
            self.hit_dice.level if self.hit_dice else max(self.stated.classes.values(), default=0)
        )

    @cached_property
    def rank(self) -> str:
        """His classes and levels, or his Hit Dice, as text."""
        if self.hit_dice:
            return f"HD {self.stated.hd or (self.kind and self.kind.hd)}"
        return class_list(self.stated.classes) if self.level else "0-level"

    @cached_property
    def race(self) -> Figure[str]:
        if self.stated.race:
            return Figure(self.stated.race, STATED)
        if self.kind and (self.kind.race or self.is_character):
            return Figure(self.kind.race or "human", "bestiary")
        return Figure("human", "human" if self.is_character else "counted as human", _OTHER_RACES)

    @cached_property
    def thac0(self) -> Figure[int]:
        if self.stated.thac0 is not None:
            return Figure(self.stated.thac0, STATED)
        options = [classes.thac0(*each) for each in self.stated.classes.items()]
        if self.hit_dice:
            options.append(self.hit_dice.thac0)
        return Figure(min(options, default=20), self.rank)

    def saving_throw(self, against: str) -> Figure[int]:
        """Return the stated saving throw, which includes magic, or else the book's."""
        stated = self.stated
        number = stated.saves.get(against, stated.save)
        if number is not None:
            return Figure(number, STATED)
        rows = [(classes.GROUPS[name], level) for name, level in stated.classes.items()]
        if self.hit_dice:
            level = self.hit_dice.saving_level
            rows.append(("warrior", ceil(level / 2) if self._mindless(against) else level))
        rows = rows or [("warrior", self.level)]
        number, group, level = min((classes.saving_throw(*row, against), *row) for row in rows)
        if "paladin" in stated.classes:
            return Figure(number - 2, f"{group} {level}, 2 less for a paladin")
        return Figure(number, f"{group} {level}")

    def save_and_magic(self, against: str) -> tuple[Figure[int], int]:
        """Return the saving throw, and the bonus from magic that it does not already include."""
        save = self.saving_throw(against)
        return save, 0 if save.is_stated else self.defense.save_magic

    def sheet_save(self, against: str) -> Figure[int]:
        """Return the saving throw with any magical bonus included."""
        save, magic = self.save_and_magic(against)
        source = f"{save.source}, {magic} less for magic"
        return Figure(save.value - magic, source) if magic else save

    def _mindless(self, against: str) -> bool:
        # Dungeon Master Guide: the penalty does not apply to poison and death.
        if against == "paralyzation":
            return False
        if self.stated.intelligence is not None:
            return self.stated.intelligence == 0
        return "mindless" in self._traits

    @cached_property
    def shock(self) -> Figure[int]:
        if self.stated.shock is not None:
            return Figure(self.stated.shock, STATED)
        if score := self.stated.constitution:
            return Figure(body.system_shock(score), f"Con {score}")
        guess = min(70 + 2 * self.level, 99)
        return Figure(guess, f"system shock {guess}, from {self.rank}", ("Con 8", "Con 17"))

    @property
    def possible_hit_points(self) -> HitPoints:
        """His least, mean and greatest hit points. A multi-class character averages his classes."""
        if self.hit_dice:
            return self.hit_dice.hit_points
        if not self.level:
            return classes.ZERO_LEVEL_HIT_POINTS
        is_a_warrior = "warrior" in map(classes.GROUPS.get, self.class_names)
        per_die = body.hit_point_adjustment(
            self.stated.constitution or 10, is_a_warrior=is_a_warrior
        )
        by_class = [classes.hit_points(*each, per_die) for each in self.stated.classes.items()]
        return HitPoints(
            *(Fraction(sum(each), len(by_class)) for each in zip(*by_class, strict=True))
        )

    @cached_property
    def hit_points(self) -> Figure[int]:
        if self.stated.hp is not None:
            return Figure(self.stated.hp, STATED)
        guess = max(floor(self.possible_hit_points.mean), 1)
        source = f"{guess} hp, the average for {self.rank}"
        if self.stated.constitution and self.level and not self.hit_dice:
            source += f" with Con {self.stated.constitution}"
        return Figure(guess, source, (f"hp {guess * 2}",))

    @property
    def _stated_height(self) -> Fraction | None:
        feet = self.stated.height_ft
        return None if feet is None else Fraction(round(feet * 1200), 1200)

    @cached_property
    def size(self) -> Figure[str]:
        if self.stated.size:
            return Figure(self.stated.size, STATED)
        if self.stated.race:
            return Figure(body.race_size(self.stated.race), self.stated.race)
        if self.kind:
            size = self.kind.size
            return from_bestiary(self.stated, size, f"size {size}", *_other_sizes(size))
        if height := self._stated_height:
            return Figure(body.size_of(height), "by height")
        return Figure("M", "size M", _other_sizes("M"))

    @cached_property
    def height(self) -> Figure[Fraction]:
        if height := self._stated_height:
            return Figure(height, STATED)
        size = self.size.value
        if self._height_of_kind:
            height = self._height_of_kind
            return from_bestiary(
                self.stated, height, f"{feet_and_inches(height)} tall", _taller(height)
            )
        if self.has_height_of_race:
            race, female = self.race.value, bool(self.stated.female)
            height = body.race_height(race, female=female)
            source = f"the female {race} average" if female else f"the {race} average"
        else:
            height, source = body.middle_height(size), f"the middle of size {size}"
        return Figure(height, f"{feet_and_inches(height)} tall, {source}", (_taller(height),))

    @property
    def _height_of_kind(self) -> Fraction | None:
        is_usual = self.kind and self.size.value == self.kind.size and not self.stated.race
        return self.kind.height if self.kind and is_usual else None

    @property
    def has_height_of_race(self) -> bool:
        has_race = bool(self.stated.race) or self.is_character
        return has_race and self.size.value == body.race_size(self.race.value)

    @cached_property
    def own_strength(self) -> Figure[int]:
        """His Strength without any gauntlets of ogre power, which help only his arms."""
        return _strength(self.stated.strength)

    @property
    def strength(self) -> Figure[int]:
        if self.stated.gauntlets_of_ogre_power:
            return _strength(self.stated.arm_strength)
        return self.own_strength

    def require_strength(self) -> None:
        """Raise if he is a large monster with no stated Strength, since 10 would be absurd."""
        if self.stated.arm_strength or self.is_character:
            return
        if body.is_large(self.size.value):
            raise FootpadError(
                f'"{self.name}" is size {self.size.value}, and the books give no Strength for it.',
                remedy='Add one, as in "; Str 19".',
            )

    @cached_property
    def strength_to_hit(self) -> int:
        return body.strength_adjustments(self.stated.arm_strength or "10")[0]

    @cached_property
    def strength_damage(self) -> int:
        return body.strength_adjustments(self.stated.arm_strength or "10")[1]

    @property
    def has_thief_skills(self) -> bool:
        return not classes.CLASSES_WITH_THIEF_SKILLS.isdisjoint(self.class_names)

    @cached_property
    def dexterity(self) -> Figure[int]:
        """His Dexterity. A thief is assumed to have 14, which adjusts no skill."""
        return _score("Dex", self.stated.dexterity, 14 if self.has_thief_skills else 10)

    @cached_property
    def constitution(self) -> Figure[int]:
        return _score("Con", self.stated.constitution)

    @cached_property
    def intelligence(self) -> Figure[int]:
        return _score("Int", self.stated.intelligence, 0 if "mindless" in self._traits else 10)

    @cached_property
    def wisdom(self) -> Figure[int]:
        return _score("Wis", self.stated.wisdom)

    @cached_property
    def charisma(self) -> Figure[int]:
        return _score("Cha", self.stated.charisma)

    @cached_property
    def undead(self) -> bool:
        if self.stated.undead is None:
            return "undead" in self._traits
        return self.stated.undead

    @cached_property
    def immunity(self) -> Immunity:
        return immunity_of(self.stated, is_character=self.is_character)

    def has_trait(self, trait: str) -> bool:
        """Whether the bestiary gives his kind a trait, such as "lycanthrope" or "regenerates"."""
        return trait in self._traits

    @cached_property
    def nature(self) -> Figure[bool]:
        """Whether he is humanoid. This is often an assumption, since stat blocks seldom say."""
        if self.stated.humanoid is not None:
            return Figure(self.stated.humanoid, STATED)
        if "not humanoid" in self._traits:
            return from_bestiary(self.stated, False, "not humanoid", "humanoid")
        if self.stated.undead is None and self.undead:
            return from_bestiary(self.stated, True, "undead", "not undead")
        if self.kind or self.stated.race or self.is_character or self.stated.undead is not None:
            return Figure(True, "humanoid")
        return Figure(True, "humanoid, and not undead", ("not humanoid",))


def _score(label: str, stated: int | None, usual: int = 10) -> Figure[int]:
    if stated is not None:
        return Figure(stated, STATED)
    return Figure(usual, f"{label} {usual}", (f"{label} 17",))


def _strength(score: str | None) -> Figure[int]:
    """Return the whole number of a score such as "18/76"."""
    return _score("Str", int(score.partition("/")[0]) if score else None)


def _other_sizes(size: str) -> tuple[str, ...]:
    return tuple(f"SZ {other}" for other in "SML" if other != size)


def _taller(height: Fraction) -> str:
    return f"height {floor(height) + 1}'"
