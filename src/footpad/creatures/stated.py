"""What a user said about a creature, and nothing else.

Each fact is declared once, in `Stated`, in the order of a stat line. Its `FactField` is all that is
needed to write it, to store it, and to read it in a phrase, a block or a row.
"""

from inspect import get_annotations
from typing import Annotated, Any

from msgspec import Struct, field, structs, to_builtins

from footpad.books.gear import MAX_PLUS, METALS
from footpad.books.table import keyed
from footpad.books.thieving import KITS, SKILLS
from footpad.creatures import fields
from footpad.creatures.fields import FactField, either, matching, number, one_of, plus
from footpad.creatures.names import in_quotes
from footpad.measures import feet_and_inches
from footpad.text import in_words

# Facts as they are gathered, under the keys of `FIELDS`: "hp", "saves.petrification".
Facts = dict[str, Any]
OptionalText = str | None
Whole = int | None
Flag = bool | None

MAX_HIT_POINTS = 9999
MAX_SLOTS = 20
MAX_POINTS = 300
PROFICIENCY_SCORES = range(5, 26)  # A smaller number beside a proficiency may be its slots.
OGRE_STRENGTH = "18/00"
FEATS = ("jumping", "tightrope walking", "tumbling")  # The proficiencies that change a ruling.
SKILL_SPELLINGS = {
    "pick_pockets": "pick pocket, pickpocketing",
    "open_locks": "open lock, pick locks",
    "find_remove_traps": "find traps, find and remove traps, remove traps, FT, FART",
    "move_silently": "move silent, sneak",
    "hide_in_shadows": "hide shadows, HiS, hide",
    "detect_noise": "hear noise, HN, listen",
    "climb_walls": "climb wall, climb",
    "read_languages": "read language",
}
_HIT_POINTS = "hps, hit points, hit point, hit pts, hits, htk"
_THAC0 = "THACO, THAC\u00d8, base THAC0, base THACO, THAC0 base, THACO base"
_PETRIFICATION = (
    "petrify, petrifaction, petr, pet/poly, petr/poly, petrification/polymorph, petrify/polymorph"
)
_PARALYZATION = (
    "paralysation, paralysis, paralyze, PPDM, PPD, para/poison/death, paralyzation/poison/death, "
    "paralyzation/poison/death magic"
)
_WAND = "wands, rod, rods, RSW, rod/staff/wand, rods/staves/wands, rod staff or wand, save vs wands"
_FEATHER_RING = "ring of feather fall, feather falling ring, feather fall ring"
_OGRE_GAUNTLETS = "ogre gauntlets, gauntlets of ogre strength, ogre power gauntlets"
ANY_WEAPON = "any weapon"
_PLUSES = [f"+{plus}" for plus in range(1, MAX_PLUS + 1)]
_METALS_NEEDED = [*METALS, " or ".join(METALS)]
# A metal alone means "that metal, or +1 or better".
WEAPONS_NEEDED = (
    ANY_WEAPON,
    *_PLUSES,
    *_METALS_NEEDED,
    *(f"{metal} or {plus}" for metal in _METALS_NEEDED for plus in _PLUSES[1:]),
)
_STRENGTHS = r"[1-9]|1[0-9]|2[0-5]|18/[0-9][0-9]"


def _save(against: str, spellings: str) -> FactField:
    return number(against, 1, 20, "12", f"save vs {against}, {spellings}")


def _skill(skill: str) -> FactField:
    return number(SKILLS[skill], -100, 200, "45", f"{in_words(skill)}, {SKILL_SPELLINGS[skill]}")


def _points(skill: str) -> FactField:
    return FactField(SKILLS[skill], int, "{:+}".format, limits=range(1, MAX_POINTS + 1))


def _item(name: str, spellings: str = "") -> FactField:
    """Declare a worn item. Every reader learns it from this, and the page gets a box to tick."""
    return structs.replace(either(name, f"no {name}"), spellings=spellings, is_worn=True)


def _known(feat: str) -> FactField:
    return one_of(lambda: [True], lambda _: feat)


def _protection(thing: str) -> FactField:
    return plus(f"{thing} of protection", 0, "+1", f"{thing} of prot, {thing} protection, {thing}")


def _hit_by(needed: str) -> str:
    return f"hit by {needed}" if needed == ANY_WEAPON else f"hit only by {needed}"


class Stated(Struct, frozen=True, omit_defaults=True):
    """The facts that were given about a creature. None or empty means that nothing was said."""

    name: OptionalText = None
    kind: Annotated[
        OptionalText, one_of(lambda: [*keyed("bestiary"), *keyed("creature-names")])
    ] = None
    race: Annotated[OptionalText, one_of(lambda: keyed("race-heights"), column="Race")] = None
    female: Annotated[Flag, either("female", "male")] = None
    classes: Annotated[
        dict[str, int],
        FactField("", fields.parse_classes, fields.class_list, example="F3/T3", column="Class"),
    ] = {}
    kit: Annotated[OptionalText, FactField("kit", matching("|".join(KITS)), example="burglar")] = (
        None
    )
    zero_level: Annotated[Flag, one_of(lambda: [True], lambda _: "0-level")] = None
    hd: Annotated[
        OptionalText,
        FactField("HD", fields.parse_hit_dice, str, "hit dice, hit die", "4+1", column="HD"),
    ] = None
    hp: Annotated[Whole, number("hp", 1, MAX_HIT_POINTS, "9", _HIT_POINTS, "hp")] = None
    ac: Annotated[Whole, number("AC", -10, 10, "5", "armor class, armour class", "AC")] = None
    natural_ac: Annotated[
        Whole, number("natural AC", -10, 10, "7", "natural armor class, natural armour class")
    ] = None
    head_ac: Annotated[Whole, number("head AC", -10, 10, "6")] = None
    thac0: Annotated[Whole, number("THAC0", -80, 30, "17", _THAC0, "THAC0")] = None
    save: Annotated[Whole, number("save", 1, 20, "12", "saves, saving throw")] = None
    saves: Annotated[
        dict[str, int],
        {
            "petrification": _save("petrification", _PETRIFICATION),
            "paralyzation": _save("paralyzation", _PARALYZATION),
            "wand": _save("wand", _WAND),
            "breath": _save("breath", "breath weapon, breath weapons, dragon breath"),
            "spell": _save("spell", "spells, save vs spells"),
        },
    ] = {}
    shock: Annotated[Whole, number("shock", 1, 100, "80", "system shock, sys shock, SS")] = None
    size: Annotated[OptionalText, FactField("SZ", matching("[TSMLHG]"), str, "size", "M")] = None
    height_ft: Annotated[
        float | None,
        FactField("height", fields.parse_height, feet_and_inches, "ht, hgt", "5 ft 10"),
    ] = None
    strength: Annotated[
        OptionalText,
        FactField("Str", matching(_STRENGTHS), str, "strength, stg", "14", column="Str"),
    ] = field(default=None, name="str")
    dexterity: Annotated[Whole, number("Dex", 1, 25, "14", "dexterity, dx", "Dex")] = field(
        default=None, name="dex"
    )
    constitution: Annotated[Whole, number("Con", 1, 25, "14", "constitution, const", "Con")] = (
        field(default=None, name="con")
    )
    intelligence: Annotated[Whole, number("Int", 0, 25, "14", "intelligence, intel")] = field(
        default=None, name="int"
    )
    wisdom: Annotated[Whole, number("Wis", 1, 25, "14", "wisdom, wisd")] = field(
        default=None, name="wis"
    )
    charisma: Annotated[Whole, number("Cha", 1, 25, "14", "charisma, chr")] = field(
        default=None, name="cha"
    )
    armor: Annotated[
        OptionalText, FactField("", fields.parse_armor, fields.write_armor, column="Armor")
    ] = None
    shield: Annotated[Flag, either("shield", "no shield")] = None
    shield_plus: Annotated[Whole, plus("shield", -MAX_PLUS)] = None
    helmet: Annotated[Flag, either("helmet", "no helmet")] = None
    headgear: Annotated[OptionalText, one_of(lambda: keyed("helmets"))] = None
    bracers_ac: Annotated[
        Whole,
        FactField(
            "bracers of defense",
            lambda text: int(text.removeprefix("AC ")),
            "AC {}".format,
            spellings="bracers, bracers of defence, bracers of def, brac",
            example="AC 6",
            limits=range(11),
        ),
    ] = None
    ring_of_protection: Annotated[Whole, _protection("ring")] = None
    cloak_of_protection: Annotated[Whole, _protection("cloak")] = None
    boots_of_elvenkind: Annotated[Flag, _item("boots of elvenkind", "boots of elfkind")] = None
    cloak_of_elvenkind: Annotated[
        Flag, _item("cloak of elvenkind", "cloak of elfkind, elven cloak")
    ] = None
    ring_of_feather_falling: Annotated[Flag, _item("ring of feather falling", _FEATHER_RING)] = None
    gauntlets_of_ogre_power: Annotated[Flag, _item("gauntlets of ogre power", _OGRE_GAUNTLETS)] = (
        None
    )
    weapons: Annotated[
        tuple[str, ...], FactField("", fields.parse_weapon, fields.write_weapon)
    ] = ()
    proficiencies: Annotated[
        tuple[str, ...] | None, FactField("proficiencies", fields.parse_list, fields.write_list)
    ] = None
    # Proficiencies that are named alone, and so say nothing of the others.
    knows: Annotated[dict[str, bool], {feat: _known(feat) for feat in FEATS}] = {}
    slots: Annotated[
        dict[str, int], {feat: number(f"{feat} slots", 1, MAX_SLOTS, "2") for feat in FEATS}
    ] = {}
    proficiency_scores: Annotated[
        dict[str, int], {feat: FactField(feat, int, limits=PROFICIENCY_SCORES) for feat in FEATS}
    ] = {}
    skills: Annotated[dict[str, int], {skill: _skill(skill) for skill in SKILLS}] = {}
    points: Annotated[dict[str, int], {skill: _points(skill) for skill in SKILLS}] = {}
    typical_skills: Annotated[Flag, either("typical skills", "no points")] = None
    undead: Annotated[Flag, either("undead", "not undead")] = None
    humanoid: Annotated[Flag, either("humanoid", "not humanoid")] = None
    hit_only_by: Annotated[OptionalText, one_of(lambda: WEAPONS_NEEDED, _hit_by)] = None
    half_damage_unless_blunt: Annotated[
        Flag, one_of(lambda: [True], lambda _: "half damage unless blunt")
    ] = None
    # A note is read by `split_note`, and not as a piece.
    note: Annotated[OptionalText, FactField("note", lambda text: None, in_quotes)] = None

    def as_dict(self) -> dict[str, Any]:
        """The stated facts, under their JSON names.

        `str` includes any gauntlets, and `proficiencies` includes those that are named alone.
        """
        facts: dict[str, Any] = to_builtins(self)
        if self.arm_strength:
            facts["str"] = self.arm_strength
        if self.knows:
            facts["proficiencies"] = self.known_proficiencies
        return facts

    @property
    def arm_strength(self) -> str | None:
        """His Strength, or that of his gauntlets of ogre power if it is greater (DMG)."""
        is_stronger_than_an_ogre = self.strength and int(self.strength.partition("/")[0]) > 18
        if self.gauntlets_of_ogre_power and not is_stronger_than_an_ogre:
            return OGRE_STRENGTH
        return self.strength

    @property
    def known_proficiencies(self) -> tuple[str, ...]:
        return (*(self.proficiencies or ()), *self.knows)


def _fields() -> dict[str, FactField]:
    found: dict[str, FactField] = {}
    for key, annotation in get_annotations(Stated).items():
        for declared in getattr(annotation, "__metadata__", ()):
            if isinstance(declared, FactField):
                found[key] = declared
            else:
                found |= {f"{key}.{name}": each for name, each in declared.items()}
    return found


FIELDS = _fields()
WORN_ITEMS = tuple(key for key, declared in FIELDS.items() if declared.is_worn)
SAVES = tuple(key for key in FIELDS if key.startswith("saves."))
# Gear, attacks and lists of spells have these labels too. They are saves only beside other saves.
AMBIGUOUS_SAVES = ("saves.wand", "saves.breath", "saves.spell")
_TABLES = {key.partition(".")[0] for key in FIELDS if "." in key}


def given(stated: Stated) -> dict[str, Any]:
    """The stated facts, under their Python names."""
    return {
        key: value
        for key, value in structs.asdict(stated).items()
        if value is not None and (value or key not in ("classes", "weapons", *_TABLES))
    }


def facts_of(stated: Stated) -> Facts:
    facts: Facts = {}
    for key, value in given(stated).items():
        if key in _TABLES:
            facts |= {f"{key}.{name}": number for name, number in value.items()}
        else:
            facts[key] = value
    return facts


def stated_from(facts: Facts) -> Stated:
    nested: dict[str, Any] = {}
    for key, value in facts.items():
        table, _, name = key.partition(".")
        nested[table] = nested.get(table, {}) | {name: value} if name else value
    if "shield_plus" in nested:
        nested |= {"shield": True, "shield_plus": nested["shield_plus"] or None}
    if nested.get("headgear"):
        nested.setdefault("helmet", True)
    return tidied(Stated(**nested))


def tidied(stated: Stated) -> Stated:
    """Return the facts in the one form that a stat line has for them."""
    if stated.headgear and not stated.helmet:
        stated = structs.replace(stated, headgear=None)
    if stated.knows and stated.proficiencies is not None:
        listed = tuple(dict.fromkeys(stated.known_proficiencies))
        stated = structs.replace(stated, proficiencies=listed, knows={})
    return stated
