"""The labels of blocks and the headers of tables. To teach Footpad one, add it here.

Those of a stat are with its field, in `creatures/stated.py`. Spellings are separated by `|`. Case,
spaces and punctuation within one do not matter.
"""

from enum import StrEnum, auto
from functools import cache

from msgspec import Struct

from footpad.creatures.stated import FIELDS
from footpad.reading.claims import Rank
from footpad.reading.vocabulary.lexicon import Lexicon


class Holds(StrEnum):
    """What comes after a label, if not a stat. `labelled.py` reads those down to `GEAR`."""

    NAME = auto()
    RACE = auto()
    SEX = auto()
    CLASS = auto()
    LEVEL = auto()
    PROFICIENCIES = auto()
    SHIELD = auto()
    HELMET = auto()
    ARMOR = auto()
    WEAPONS = auto()
    GEAR = auto()  # Belongings, of which only arms and armor count.
    CREATURE = auto()  # What he is, as a phrase, a stat line or a block.
    PIECES = auto()  # Any pieces of a stat line, among remarks.
    PERCENTILE = auto()  # The 76 of Strength 18/76.
    REAR_AC = auto()
    SECTION = auto()  # Other labels.
    ATTACKS = auto()  # Of no use, but for any weapon that it names.
    UNUSED = auto()  # One value of no use.
    LOOKALIKE = auto()  # One that might be taken for a stat, such as a rear AC. The user is told.
    ADJUSTMENT = auto()  # The same, and a signed stat after it is another adjustment.
    LATER_EDITION = auto()  # The same, and the block's AC counts upward.
    PROSE = auto()  # Of no use, as far as a semicolon, a blank line or the next label.
    COMPANION = auto()  # Another creature's numbers, as far as a blank line.


class Label(Struct, frozen=True):
    """It `holds` one of `Holds`, or a stat, by the key of its field."""

    holds: str
    rank: Rank = Rank.PLAIN

    @property
    def is_stat(self) -> bool:
        return not isinstance(self.holds, Holds)


_SPELLINGS = {
    Label("ac", Rank.FINAL): "actual AC|final|final AC|total AC|AC total|adjusted AC|modified AC|"
    "effective AC|current AC|front AC|AC front|normal AC|actual armor class|final armor class",
    Label("hp", Rank.FINAL): "current hp|hp current|current hit points|hit points current|hp now|"
    "hp left",
    Label("hp", Rank.BASE): "max hp|hp max|max hit points|maximum hit points|total hp|hp total|"
    "total hit points",
    Label(Holds.NAME): "name|full name|character name|character's name|character|NPC name|PC name",
    Label(Holds.RACE): "race|species|race/sex|race/gender|race and sex",
    Label(Holds.SEX): "sex|gender",
    Label(Holds.CLASS): "class|classes|class/level|class and level|class/levels|class/lvl|"
    "race/class|race and class|class/race|level/class|character class|class/kit|profession",
    Label(Holds.LEVEL): "level|levels|lvl|lv|lev|experience level|current level",
    Label(Holds.PROFICIENCIES): "proficiencies|proficiency|nonweapon proficiencies|"
    "non-weapon profs|nonweapon prof|NWP|NWPs|profs",
    Label(Holds.SHIELD): "shield",
    Label(Holds.HELMET): "helmet|helm",
    Label(Holds.ARMOR): "armor|armour|armor worn|armour worn|armor type|armour type",
    Label(Holds.WEAPONS): "weapon|weapons|main weapon",
    Label(Holds.GEAR, Rank.PASSING): "worn|wearing|inventory|items carried|items readied|"
    "items worn|equipment|gear|possessions|items|magic items|magical items",
    Label(Holds.SECTION): "thief skills|thieving skills|abilities|saves|saving throw|"
    "saving throws|ability scores|attributes|stats|combat",
    Label(Holds.ATTACKS): "dmg|dam|damage|damage/attack|dmg/attack|AT|att|atk|attack|attacks|"
    "no. of attacks|melee",
    Label(Holds.UNUSED): "MV|move|movement|movement rate|speed|AL|aln|align|alignment|ML|morale|"
    "XP|exp|experience|experience points|XP value|level/XP value|MR|magic resistance|"
    "climate/terrain|frequency|organization|organisation|activity cycle|diet|no. appearing|"
    "in lair|age|weight|wt|hair|eyes|player|player name|player's name|kit|title|deity|page|TT|"
    "comeliness|com|stamina|muscle|aim|balance|health|fitness|reason|knowledge|intuition|"
    "willpower|leadership|hit prob|weight allow|weight allowance|max press|open doors|bend bars|"
    "bend bars/lift gates|resurrection|resurrection chance|poison save|poison|death magic|"
    "polymorph|breath weapon|breath|spell|rod|wand|rod/staff/wand|rods/staves/wands|SV|save as|"
    "saves as",
    Label(Holds.LOOKALIKE): "rear|surprised|shieldless|base AC|AC base|base armor class|AC rear",
    Label(Holds.ADJUSTMENT): "reaction adj|reaction adjustment|missile adj|missile adjustment|"
    "missile attack adj|defensive adj|defensive adjustment|defense adj|damage adj|attack adj",
    Label(Holds.LATER_EDITION): "touch|touch AC|flat-footed|challenge|challenge rating|CR|BAB|"
    "base attack/grapple|fort|passive perception|proficiency bonus",
    Label(Holds.PROSE): "SA|SD|SW|special|special attacks|special defenses|special defences|"
    "special abilities|spells|spells memorized|spellbook|languages|languages spoken|"
    "native languages|treasure|notes|description|appearance|personality|background|history|"
    "weapon proficiencies|weapon profs|weapon prof|WP|psionics|habitat/society|ecology",
    Label(Holds.COMPANION): "mount|steed|horse|warhorse|pony|familiar|pet|henchman|henchmen|"
    "hireling|hirelings|follower|followers|companion|animal companion",
}
_NOT_READ = {Holds.SECTION, Holds.ATTACKS, Holds.UNUSED, Holds.LOOKALIKE, Holds.ADJUSTMENT}
_NOT_READ |= {Holds.LATER_EDITION, Holds.PROSE, Holds.COMPANION}
# In a block, these are as likely part of a name or a sentence.
_ONLY_IN_TABLES = {
    Label(Holds.NAME): "names|char name|characters|NPC|NPCs|PC|PCs|who|creature|creatures|"
    "creature name|monster|monsters|monster name",
    Label(Holds.RACE): "type",
    Label("undead"): "undead",
    Label("humanoid"): "humanoid",
    Label(Holds.PERCENTILE): "exceptional|percentile",
    Label(Holds.CREATURE): "stats|stat line|stat block|kind|bestiary",
    Label(Holds.PIECES): "other",
}

# After one of these words, or before one of the next, a label is part of a longer one.
WORDS_BEFORE = (
    "spell|spells|next|max|maximum|caster|casting|per|vs|versus|former|old|original|social|"
    "maneuverability|rear|back|surprised|shieldless|unarmored|melee|missile|ranged|adjusted|"
    "modified|weapon|poison|magic|xp|adj|bonus|temp|mount|horse|father's|mother's|player|player's"
)
WORDS_AFTER = "adj|bonus|mod|penalt|limit|check|drain|loss"


def _spelled(table: dict[Label, str]) -> dict[str, Label]:
    return {spelling: label for label, each in table.items() for spelling in each.split("|")}


@cache
def stat_labels() -> dict[str, Label]:
    """Those that a number or a size follows."""
    own = {
        Label(key): f"{field.label}|{field.spellings}".rstrip("|")
        for key, field in FIELDS.items()
        if field.label and field.example
    }
    return _spelled(own | {label: each for label, each in _SPELLINGS.items() if label.is_stat})


@cache
def block_labels() -> Lexicon[Label]:
    return Lexicon(stat_labels() | _spelled(_SPELLINGS))


@cache
def stat_lexicon() -> Lexicon[str]:
    """The field that each label of a stat stands for."""
    return Lexicon({spelling: label.holds for spelling, label in stat_labels().items()})


@cache
def headers() -> Lexicon[Label]:
    """Those of the columns that are of some use."""
    useful = {label: each for label, each in _SPELLINGS.items() if label.holds not in _NOT_READ}
    return Lexicon(stat_labels() | _spelled(useful) | _spelled(_ONLY_IN_TABLES))
