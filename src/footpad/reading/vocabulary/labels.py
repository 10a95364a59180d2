"""The labels of blocks and sheets, beyond those in `fields.py`. To teach Footpad one, add it here.

Spellings are separated by `|`. Case, spaces and punctuation within one do not matter.
"""

from enum import Enum, auto
from functools import cache

from msgspec import Struct

from footpad.reading.values.numbers import labels
from footpad.reading.vocabulary.lexicon import Lexicon


class Holds(Enum):
    """What comes after a label."""

    STAT = auto()  # The value of a field.
    NAME = auto()
    RACE = auto()
    CLASS = auto()
    LEVEL = auto()
    PIECES = auto()  # Gear and the like, as a DM would type it.
    ATTACKS = auto()  # Of no use, but for any weapon that it names.
    PROFICIENCIES = auto()
    UNUSED = auto()  # One value of no use.
    LOOKALIKE = auto()  # One that might be taken for a stat, such as a rear AC. The user is told.
    ADJUSTMENT = auto()  # The same, and a signed AC after it is another adjustment.
    LATER_EDITION = auto()  # The same, and the block's AC counts upward.
    PROSE = auto()  # Of no use, as far as a semicolon, a blank line or the next label.
    COMPANION = auto()  # Another creature's numbers, as far as a blank line.


class Label(Struct, frozen=True):
    """A `final` label gives the figure that counts, where a sheet has several."""

    holds: Holds
    key: str = ""
    final: bool = False


_FINAL = {
    "ac": "actual AC|final|final AC|total AC|AC total|adjusted AC|modified AC|effective AC|"
    "current AC|front AC|AC front|normal AC|actual armor class|final armor class",
    "hp": "current hp|hp current|current hit points|hit points current|hp now|hp left",
}
_SPELLINGS = {
    Holds.NAME: "name|character name|character's name|characters name|character|NPC name|PC name",
    Holds.RACE: "race|species|race/sex|race/gender|race and sex",
    Holds.CLASS: "class|classes|class/level|class and level|class(es)|class/levels|race/class|"
    "level/class|character class|class/kit|profession",
    Holds.LEVEL: "level|levels|lvl|lv|lev|experience level|level(s)|current level",
    Holds.PIECES: "armor|armour|armor worn|armour worn|armor type|worn|wearing|weapon|weapons|"
    "inventory|items carried|items readied|items worn|equipment|gear|possessions|items|"
    "magic items|magical items|sex|gender|thief skills|thieving skills|abilities|"
    "saving throws|ability scores|attributes|stats|combat",
    Holds.ATTACKS: "dmg|dam|damage|damage/attack|dmg/attack|AT|att|atk|attack|attacks|"
    "no. of attacks|melee",
    Holds.PROFICIENCIES: "proficiencies|proficiency|nonweapon proficiencies|non-weapon profs|"
    "nonweapon prof|NWP|NWPs|profs",
    Holds.UNUSED: "MV|move|movement|movement rate|speed|AL|aln|align|alignment|ML|morale|XP|exp|"
    "experience|experience points|XP value|level/XP value|MR|magic resistance|climate/terrain|"
    "frequency|organization|organisation|activity cycle|diet|no. appearing|in lair|age|weight|wt|"
    "hair|eyes|player|player name|player's name|kit|title|deity|page|TT|comeliness|com|"
    "stamina|muscle|aim|balance|health|fitness|reason|knowledge|intuition|willpower|leadership|"
    "hit prob|weight allow|weight allowance|max press|open doors|bend bars|bend bars/lift gates|"
    "resurrection|resurrection chance|poison save|poison|death magic|polymorph|breath weapon|"
    "breath|spell|rod|wand|rod/staff/wand|rods/staves/wands|SV|save as|saves as",
    Holds.LOOKALIKE: "rear|surprised|shieldless|base AC|AC base|base armor class|AC rear",
    Holds.ADJUSTMENT: "reaction adj|reaction adjustment|missile adj|missile adjustment|"
    "missile attack adj|defensive adj|defensive adjustment|defense adj|damage adj|attack adj",
    Holds.LATER_EDITION: "touch|touch AC|flat-footed|challenge|challenge rating|CR|BAB|"
    "base attack/grapple|fort|passive perception|proficiency bonus",
    Holds.PROSE: "SA|SD|SW|special|special attacks|special defenses|special defences|"
    "special abilities|spells|spells memorized|spellbook|languages|languages spoken|"
    "native languages|treasure|notes|description|appearance|personality|background|history|"
    "weapon proficiencies|weapon profs|weapon prof|WP|psionics|habitat/society|ecology",
    Holds.COMPANION: "mount|steed|horse|warhorse|pony|familiar|pet|henchman|henchmen|hireling|"
    "hirelings|follower|followers|companion|animal companion",
}

# After one of these words, or before one of the next, a label is part of a longer one.
WORDS_BEFORE = (
    "spell|spells|next|max|maximum|caster|casting|per|vs|versus|former|old|original|social|"
    "maneuverability|rear|back|surprised|shieldless|unarmored|melee|missile|ranged|adjusted|"
    "modified|weapon|poison|magic|xp|adj|bonus|temp|mount|horse|father's|mother's|player|player's"
)
WORDS_AFTER = "adj|bonus|mod|penalt|limit|check|drain|loss"


@cache
def lexicon() -> Lexicon[Label]:
    found = {
        spelling: Label(holds) for holds, each in _SPELLINGS.items() for spelling in each.split("|")
    }
    found |= {spelling: Label(Holds.STAT, key) for spelling, key in labels().items()}
    # In a block these head a list, or give Basic D&D's one number.
    found |= dict.fromkeys(("saves", "saving throw"), Label(Holds.PIECES))
    for key, each in _FINAL.items():
        found |= dict.fromkeys(each.split("|"), Label(Holds.STAT, key, final=True))
    return Lexicon(found)
