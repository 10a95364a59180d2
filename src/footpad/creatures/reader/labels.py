"""Every word that the reader knows. To teach it a new spelling, add it here.

Spellings are separated by `|`. Case, spaces and punctuation within one do not matter.
"""

from enum import Enum, auto
from functools import cache
from typing import Any

from msgspec import Struct

from footpad.books.gear import armor_spellings
from footpad.books.table import spellings
from footpad.books.thieving import SKILLS
from footpad.creatures.bestiary import kind_spellings
from footpad.creatures.reader import ranks, values
from footpad.creatures.reader.values import Reader, armor_class, number
from footpad.text import fold, spoken


class Then(Enum):
    """How to take the words after a label."""

    PLAIN = auto()  # They may state facts.
    SKIP = auto()  # Of no use, up to the next comma or line.
    ARMS = auto()  # The same, except that they may name weapons.
    PROSE = auto()  # Of no use, up to the next semicolon, blank line or label.
    LIST = auto()  # Proficiencies, as far as prose would reach.


class Label(Struct, frozen=True):
    """A word that a value follows. `example` shows how to write it, in a message."""

    field: str
    spellings: str
    read: Reader | None = None
    example: str = ""
    then: Then = Then.PLAIN
    backwards: bool = False  # The value may come first: `2 Hit Dice`.

    @property
    def needs_value(self) -> bool:
        return (
            bool(self.example) and self.field != "classes" and not self.field.startswith("saves.")
        )


class Word(Struct, frozen=True):
    """A word that states a fact by itself."""

    field: str
    value: Any


def _ability(field: str, words: str) -> Label:
    read = values.strength if field == "strength" else number(field, 1, 25)
    return Label(field, f"{field}|{words}", read, f"{field[:3].title()} 14", backwards=True)


def _protection(thing: str) -> tuple[Label, Label]:
    """`ring +1` is a ring of protection, but a plain `ring` is no mistake."""
    field, name = f"{thing}_of_protection", f"{thing} of protection"
    read = values.protection(field)
    return Label(field, f"{name}|{thing} of prot", read, f"{name} +1"), Label(field, thing, read)


_SKILL_SPELLINGS = {
    "pick_pockets": "pick pocket|pickpocketing",
    "open_locks": "open lock|pick locks",
    "find_remove_traps": "find traps|find and remove traps|remove traps|FT|FART",
    "move_silently": "move silent",
    "hide_in_shadows": "hide shadows|HiS",
    "detect_noise": "hear noise|HN",
    "climb_walls": "climb wall|climb",
    "read_languages": "read language",
}

LABELS = (
    Label("name", "name|character name|character|NPC name", values.name),
    Label("race", "race", ranks.race),
    Label(
        "classes", "class|classes|class/level|class and level|class(es)", ranks.class_field, "F3/T3"
    ),
    Label("levels", "level|levels|lvl|lv|experience level", ranks.levels),
    Label("hd", "HD|hit dice|hit die", values.hit_dice, "HD 4+1", backwards=True),
    Label(
        "hp",
        "hp|hps|hit points|hit pts|hits|htk|max hp|hp max|"
        "max hit points|maximum hit points|total hp",
        number("hp", 1, values.MOST_HIT_POINTS, columns=True),
        "hp 9",
        backwards=True,
    ),
    Label("ac", "AC|armor class|armour class|final|final AC|total AC", armor_class("ac"), "AC 5"),
    Label(
        "natural_ac",
        "natural AC|natural armor class|natural armour class",
        armor_class("natural_ac"),
        "natural AC 7",
    ),
    Label("head_ac", "head AC", armor_class("head_ac"), "head AC 6"),
    Label(
        "thac0",
        "THACO|base THACO|THACO base",
        number("thac0", -80, 30, columns=True, signed=True),
        "THAC0 17",
    ),
    Label("save", "save|saving throw", number("save", 1, 20, columns=True), "save 12"),
    Label(
        "saves.petrification",
        "petrification|petrify|petrifaction|petr|pet/poly|petr/poly",
        values.saving_throw("petrification"),
        "petrification 12",
        backwards=True,
    ),
    Label(
        "saves.paralyzation",
        "paralyzation|paralysation|paralysis|paralyze|PPDM|PPD|para/poison/death",
        values.saving_throw("paralyzation"),
        "paralyzation 13",
        backwards=True,
    ),
    Label("shock", "shock|system shock|sys shock|SS", number("shock", 1, 100), "shock 80"),
    Label("size", "SZ|size", values.size, "SZ M"),
    Label("height_ft", "height|ht|hgt", values.height, "height 5 ft 10"),
    _ability("strength", "str|stg"),
    _ability("dexterity", "dex"),
    _ability("constitution", "con|const"),
    _ability("wisdom", "wis"),
    _ability("charisma", "cha|chr"),
    Label("intelligence", "int|intelligence", values.intelligence, backwards=True),
    *(
        Label(
            f"skills.{skill}",
            f"{spoken(skill)}|{letters}|{_SKILL_SPELLINGS[skill]}",
            number(f"skills.{skill}", 0, 200),
            f"{letters} 45",
        )
        for skill, letters in SKILLS.items()
    ),
    *_protection("ring"),
    *_protection("cloak"),
    Label(
        "bracers_ac",
        "bracers|bracers of defense|bracers of defence",
        values.bracers,
        "bracers AC 6",
    ),
    Label(
        "armor", "armor|armour|armor worn|armor type", values.word(r"(?:none|nil)\b", armor="none")
    ),
    Label("weapons", "weapon|weapons", values.word(r"(?=chain\b(?! ?mail))")),
    Label(
        "",
        "inventory|items carried|items readied|items worn|"
        "equipment|gear|possessions|items|magic items|magical items|thief skills|abilities",
    ),
    Label("", "saves|saving throws|ability scores|attributes|stats|thieving skills"),
    Label(
        "proficiencies",
        "proficiencies|proficiency|nonweapon proficiencies|non-weapon profs|NWP|NWPs|profs",
        then=Then.LIST,
    ),
)

# Labels of no use to a ruling. They mark the text as a pasted block, and fence off their values.
FENCES = (
    Label(
        "damage",
        "dmg|dam|damage|damage/attack|dmg/attack|AT|att|atk|attack|attacks|no. of attacks|melee",
        then=Then.ARMS,
    ),
    Label("xp_value", "XP value|experience point value|level/XP value", then=Then.SKIP),
    Label("opening", "climate/terrain|frequency", then=Then.SKIP),
    Label(
        "adjustment",
        "reaction adj|reaction adjustment|missile adj|missile adjustment|missile attack adj|"
        "defensive adj|defensive adjustment|defense adj",
        then=Then.SKIP,
    ),
    Label(
        "other_edition",
        "touch|touch AC|flat-footed|challenge|challenge rating|CR|BAB|base attack/grapple|"
        "fort|passive perception|proficiency bonus",
        then=Then.SKIP,
    ),
    Label(
        "",
        "MV|move|movement|movement rate|speed|AL|aln|align|alignment|ML|morale|XP|exp|experience|"
        "MR|magic resistance|organization|organisation|activity cycle|diet|no. appearing|in lair|"
        "age|weight|wt|sex|gender|hair|eyes|player|player name|kit|title|deity|page|TT|next level|"
        "stamina|muscle|aim|balance|health|fitness|reason|knowledge|intuition|willpower|leadership|"
        "hit prob|damage adj|attack adj|hp adj|hit point adjustment|weight allow|weight allowance|"
        "max press|open doors|bend bars|bend bars/lift gates|resurrection|resurrection chance|"
        "poison save|poison|death magic|polymorph|breath weapon|breath|spell|rod|wand|"
        "rod/staff/wand|rods/staves/wands|rod/staff/or wand|caster level|spell level|max level|"
        "max spell level",
        then=Then.SKIP,
    ),
    # Figures that might be taken for the ones that Footpad uses. The user is told so.
    Label(
        "unused",
        "current hp|current hit points|base AC|base armor class|rear|rear AC|surprised|"
        "surprised AC|shieldless|shieldless AC|melee THACO|missile THACO|ranged THACO|"
        "adjusted THACO|modified THACO",
        then=Then.SKIP,
    ),
    Label(
        "",
        "SA|SD|SW|special|special attacks|special defenses|special defences|special abilities|"
        "spells|spells memorized|spellbook|languages|languages spoken|native languages|"
        "treasure|notes|description|"
        "appearance|personality|background|history|weapon proficiencies|weapon profs|WP|psionics|"
        "SV|save as|saves as|habitat/society|ecology",
        then=Then.PROSE,
    ),
)

# The one-letter abilities of older modules. They count only in a run: `S 15, I 11`.
SHORT_ABILITIES = {
    "s": "str",
    "st": "str",
    "i": "int",
    "in": "int",
    "w": "wis",
    "wi": "wis",
    "d": "dex",
    "dx": "dex",
    "c": "con",
    "co": "con",
    "cn": "con",
    "ch": "cha",
}

_WORDS: dict[tuple[str, Any], str] = {
    ("helmet", True): "helmet|helm|helmeted|great helm|basinet|bascinet|steel cap|leather helmet|"
    "leather helm|chain coif|mail coif|coif",
    ("helmet", False): "no helmet|no helm|without helmet|without a helmet|bareheaded|bare head",
    ("shield", True): "shield|shields|buckler|small shield|medium shield|large shield|body shield",
    ("shield", False): "no shield|without shield|without a shield",
    ("undead", True): "undead",
    ("undead", False): "not undead|living",
    ("humanoid", True): "humanoid",
    ("humanoid", False): "not humanoid|non-humanoid",
    ("zero_level", True): "normal man",
    ("unknown", "half-orc"): "half-orc",
    ("situation", "--helpless"): "asleep|sleeping|helpless|held",
    ("situation", "--aware"): "aware|alert",
    ("filler", None): "a|an|and|with|in|of|each|wears|wearing|armed with|carries|carrying|has|plus|"
    "male|female|lawful|chaotic|neutral|good|evil|LG|NG|CG|LN|CN|TN|LE|NE|CE|"
    "hm|hf|em|ef|dm|df|hem|hef|armored|armoured",
    **{("race", race): words for race, words in ranks.RACES.items()},
    **{
        ("size", letter): f"{word}|SZ{letter}|size{letter}"
        for word, letter in values.SIZE_WORDS.items()
        if word != "man"
    },
}


@cache
def spelled() -> dict[str, Label | Word]:
    """Every spelling, as written, and what it means. The later of two alike wins."""
    terms: dict[str, Label | Word] = {}
    for field, names in (
        ("weapons", spellings("weapons")),
        ("armor", armor_spellings()),
        ("kind", kind_spellings()),
    ):
        terms |= {word: Word(field, name) for word, name in names.items() if word != "none"}
    terms |= {"elven": Word("race", "elf"), "elfin": Word("race", "elf")}
    for (field, value), words in _WORDS.items():
        terms |= dict.fromkeys(words.split("|"), Word(field, value))
    for label in (*FENCES, *LABELS):
        terms |= dict.fromkeys(label.spellings.split("|"), label)
    return terms


@cache
def vocabulary() -> dict[str, Label | Word]:
    return {fold(spelling): term for spelling, term in spelled().items()}


def is_fence(term: Label | Word | None) -> bool:
    return isinstance(term, Label) and term.then in (Then.SKIP, Then.ARMS, Then.PROSE)
