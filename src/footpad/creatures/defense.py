"""A creature's armor classes, and the magic that protects it."""

from propcache.api import cached_property

from footpad.books.body import defensive_adjustment
from footpad.books.classes import CLASSES_WITH_THIEF_SKILLS, GROUPS
from footpad.books.gear import Armor, find_armor, headgear_ac
from footpad.creatures.bestiary import Kind, from_bestiary, traits
from footpad.creatures.figure import STATED, Figure
from footpad.creatures.stated import Stated

WORST_AC = 10
_UNEVEN_RINGS = {4: 2, 6: 1}  # Dungeon Master Guide: these add less to saves than to AC.


def _taken_as_natural(ac: int) -> Figure[int]:
    return Figure(ac, f"AC {ac} is natural, and covers the head", ("natural AC 10",))


class Defense:
    def __init__(self, stated: Stated, kind: Kind | None, *, monster: bool) -> None:
        self._stated = stated
        self._kind = kind
        self._monster = monster

    def _usually(self, thing: str) -> bool:
        return thing in traits(self._stated.kind)

    @cached_property
    def armor(self) -> Figure[Armor]:
        if self._stated.armor:
            return Figure(find_armor(self._stated.armor), STATED)
        if self._kind and self._kind.armor:
            return Figure(find_armor(self._kind.armor), "bestiary")
        if self._stated.bracers_ac is not None:
            return Figure(find_armor("none"), "bracers")
        classes = self._stated.classes
        # Leather is the standard armor of the Complete Thief's Handbook.
        if not CLASSES_WITH_THIEF_SKILLS.isdisjoint(classes):
            return Figure(find_armor("leather"), "leather armor", ("no armor",))
        if {GROUPS[name] for name in classes} == {"wizard"}:
            return Figure(find_armor("none"), "a wizard wears no armor")
        source, kind = "no armor", self._kind
        if kind and kind.ac < kind.natural_ac and self._stated.ac is None:
            source = f"the usual AC {kind.ac}, no armor named"
        return Figure(find_armor("none"), source, ("leather", "chain mail"))

    @cached_property
    def shield(self) -> int:
        """The points of AC that his shield is worth."""
        return 1 + (self._stated.shield_plus or 0) if self.has_shield else 0

    @property
    def has_shield(self) -> bool:
        return self._usually("shield") if self._stated.shield is None else self._stated.shield

    @cached_property
    def column(self) -> str:
        """His column of Tables 37 and 38.

        Someone with only a shield does not count as unarmored.
        """
        column = self.armor.value.column
        return "leather" if column == "no_armor" and self.has_shield else column

    @property
    def wearing(self) -> str:
        armor = self.armor.value
        return "no armor but a shield" if armor.name == "none" and self.has_shield else str(armor)

    @cached_property
    def helmet(self) -> Figure[bool]:
        if self._stated.helmet is not None:
            return Figure(self._stated.helmet, STATED)
        if self._usually("helmet"):
            return Figure(True, "a helmet, as is usual for the kind", ("no helmet",))
        if self.armor.value.includes_helmet:
            source = f"a helmet, which comes with {self.armor.value.name}"
            return Figure(True, source, ("no helmet",))
        armored = self.armor.value.name != "none" or (
            self._stated.bracers_ac is None and self._body_ac < self.natural_ac.value
        )
        return Figure(False, "no helmet", ("helmet",) if armored else ())

    @cached_property
    def _cloak(self) -> int:
        armor = self.armor.value
        works = armor.name in ("none", "leather") and not armor.plus and not self.has_shield
        return (self._stated.cloak_of_protection or 0) if works else 0

    @cached_property
    def ac_magic(self) -> int:
        ring = 0 if self.armor.value.plus > 0 else self._stated.ring_of_protection or 0
        return ring + self._cloak

    @cached_property
    def save_magic(self) -> int:
        ring = self._stated.ring_of_protection or 0
        return _UNEVEN_RINGS.get(ring, ring) + self._cloak

    @cached_property
    def _dexterity(self) -> int:
        return defensive_adjustment(self._stated.dexterity or 10)

    @cached_property
    def natural_ac(self) -> Figure[int]:
        stated, kind = self._stated, self._kind
        if stated.natural_ac is not None:
            # On a character's sheet, the 8 in `AC 6 (8)` is seldom natural armor.
            doubtful = not self._monster and stated.ac is not None and stated.natural_ac < WORST_AC
            if doubtful:
                return _taken_as_natural(stated.natural_ac)
            return Figure(stated.natural_ac, STATED)
        if not kind:
            lone = self._only_ac
            return _taken_as_natural(self.rear_ac) if lone else Figure(WORST_AC, "no natural armor")
        skin = kind.natural_ac
        if stated.ac is not None:  # His hide cannot be better than the AC that he is said to have.
            skin = min(max(skin, stated.ac + self.ac_magic), WORST_AC)
        if not kind.natural_ac_is_stated or skin != kind.natural_ac:
            return _taken_as_natural(skin)
        other = f"natural AC {WORST_AC if skin < WORST_AC else 7}"
        return from_bestiary(stated, skin, f"natural AC {skin}", other)

    @cached_property
    def _only_ac(self) -> bool:
        """Whether a monster's stated AC is the only evidence of its natural armor."""
        stated = self._stated
        unexplained = (
            stated.natural_ac is None and stated.armor in (None, "none") and not self._kind
        )
        return self._monster and unexplained and stated.ac is not None

    @cached_property
    def _body_ac(self) -> int:
        """The AC from armor and skin alone, without shield, Dexterity, ring or cloak."""
        stated, armor = self._stated, self.armor.value
        if stated.ac is not None:
            return stated.ac + self.shield - self._dexterity + self.ac_magic
        names_no_armor = not stated.armor and armor.name == "none"
        if self._kind and names_no_armor and stated.natural_ac is None:
            skin = self._kind.ac
        else:
            skin = self.natural_ac.value
        if armor.name != "none":
            return min(armor.ac, skin - 1) - armor.plus
        return skin if stated.bracers_ac is None else min(skin, stated.bracers_ac)

    @cached_property
    def uncapped_ac(self) -> int:
        return self._body_ac - self.ac_magic - self.shield + self._dexterity

    @property
    def ac(self) -> int:
        return min(self.uncapped_ac, WORST_AC)

    @cached_property
    def rear_ac(self) -> int:
        """The AC without shield or Dexterity bonus. A Dexterity penalty still applies."""
        return min(self._body_ac - self.ac_magic + max(self._dexterity, 0), WORST_AC)

    @cached_property
    def head_ac(self) -> Figure[int]:
        return self._head_ac(natural_armor=True)

    @cached_property
    def skinless_head_ac(self) -> Figure[int]:
        """The head's AC under a rule in which natural armor does not protect it."""
        return self._head_ac(natural_armor=False)

    def _head_ac(self, *, natural_armor: bool) -> Figure[int]:
        if self._stated.head_ac is not None:
            return Figure(self._stated.head_ac, STATED)
        bare = self._bare_head_ac(natural_armor=natural_armor)
        if not self.helmet.value:
            return bare
        helmeted = self._helmet_ac()
        return bare if bare.value < helmeted.value else helmeted

    def _bare_head_ac(self, *, natural_armor: bool) -> Figure[int]:
        skin = self.natural_ac.value if natural_armor else WORST_AC
        magic = self.ac_magic
        if natural_armor and self._only_ac:
            magic = 0  # The stated AC already includes it.
        source = "natural armor" if skin < WORST_AC else "bare"
        return Figure(min(skin - magic, WORST_AC), _with_magic(source, magic))

    def _helmet_ac(self) -> Figure[int]:
        """Combat & Tactics: named headgear has its own AC. A plain helmet matches the suit."""
        headgear, magic = self._stated.headgear, self.ac_magic
        if headgear:
            return Figure(headgear_ac(headgear) - magic, _with_magic(headgear, magic))
        return Figure(min(self.rear_ac, headgear_ac("leather cap") - magic), "helmet")


def _with_magic(source: str, magic: int) -> str:
    return f"{source}, magic {magic:+}" if magic else source
