"""The words and letters for classes."""

from footpad.books.classes import GROUPS

_SPELLINGS = {
    "fighter": "warrior ftr",
    "cleric": "clr",
    "priest": "priestess",
    "mage": "magicuser wizard wizardess sorcerer sorceress abjurer conjurer diviner enchanter "
    "enchantress invoker necromancer transmuter",
    "thief": "thieves rogue thf",
}
# Complete Thief's Handbook, chapter 3. A bandit, beggar, buccaneer or thug is the bestiary's.
_THIEF_KITS = (
    "acrobat bountyhunter burglar catburglar cutpurse fence investigator scout smuggler spy "
    "swashbuckler swindler troubleshooter pickpocket"
)
_LETTERS = {
    "fighter": "f",
    "paladin": "p pal",
    "ranger": "r rgr",
    "cleric": "c cl",
    "druid": "d dr",
    "priest": "pr psp",
    "mage": "m mu w wiz",
    "illusionist": "i ill",
    "thief": "t th",
    "bard": "b",
    "assassin": "a",
}
KITS = dict.fromkeys(_THIEF_KITS.split(), "thief")
CLASS_WORDS = (
    {name: name for name in GROUPS}
    | {word: name for name, words in _SPELLINGS.items() for word in words.split()}
    | KITS
)
CLASS_LETTERS = {letters: name for name, each in _LETTERS.items() for letters in each.split()}
