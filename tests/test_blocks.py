"""Pasted blocks and sheets. The blocks are made up, each in a habit that real ones have."""

import pytest

import footpad
from footpad.creatures.lines import stat_line

# Each text, and all that it states.
PASTED = {
    "Toll keeper: AC 8; MV 12; HD 1+1; hp\n6; THACO\n19; #AT 1; D 1-6; SZ\nM: AL N": "HD 1+1; hp 6; AC 8; THAC0 19; SZ M",
    "Eels (3: AC-2; MV 9; HD 2, hp 9 each; Str-10; SA fights on at 0 hp": "eel; HD 2; hp 9; AC -2; Str 10",
    "Ulm (AC –1; MV 6”; C4; hp 20; #AT 1; D Mace; S 14, I 9, W 16, D 11, C 13, Ch 8)": "C4; hp 20; AC -1; Str 14; Dex 11; Con 13; Int 9; Wis 16; Cha 8; footman's mace",
    "Gnat; AC 7; MV 3; HD 1-1; #AT 1; D 1; SZ T": "HD 1-1; AC 7; SZ T",
    "Ivo: 3rd/5th-level mage/thief (Armour Class 6, hp 17, AT 1, Str 18(51))": "M3/T5; hp 17; AC 6; Str 18/51",
    "Oda, 8th-level ranger: Str 18[00]; AC 3 (chain \nmail +1, shield); AL NG": "R8; AC 3; Str 18/00; chain mail +1; shield",
    "Lurker (3 Hit Dice):\nHP 14, AC 5 (7), 20% magic resistance": "HD 3; hp 14; AC 5; natural AC 7",
    "Wisp [AC: 2 | HD: 4** | SV: Fighter 4 | ML: 9]": "HD 4; AC 2",
    "Bog hag\nArmor Class:\t4\nHit Dice:\t5 + 2 (hp 25)\nSize:\tL (7½’ tall)": "HD 5+2; hp 25; AC 4; SZ L; height 7'6\"",
    "ARMOR CLASS:\n| 3\n|\nHIT DICE:\n| 6\n|\nSIZE:\n| H (14' long)\n|": "HD 6; AC 3; SZ H",
    "Mole\nArmor Class: 6\nHit Dice: 2\nXP Value: 35\n\nThe chief (hp 30) wears a helmet.": "HD 2; AC 6",
    "Sly: AC 9 (unar-\nmored) or 5 (leather +1); MV 12; T\n7": "T7; AC 9; no armor",
    "Ada\nSTR DEX CON\n9 (-1) 12 13\nClass - Thief\nLevel - 4\nAC - 6\nHP - 15": "T4; hp 15; Str 9; Dex 12; Con 13",
    "Jo\n**Class:** Bard\n**Level:** 2\nDex: 16 (AC -2)\nSpells: shield, armor\nPP: 4\nHelmet: no": "B2; Dex 16; no helmet",
    "Jo\nF2\nEquipment: leather boots, gold chain, scale mail\nSA: turn undead": "F2; scale mail",
    "Jo\nF2\nSaves\n14 Paralyzation, Poison\n16 Rod, Staff, Wand\n15 Petrification": "F2; paralyzation 14; wand 16; petrification 15",
    "Name: Nix Player: Sam\nRace: Deep gnome Height: 3'4\"\nClasses: Fighter/Thief Levels: 2/3\n"
    "Next Level: 8,000\nDex: 17 Reaction Adjustment: +2 Armor Class: -3 Move Silently: +5%\n"
    "Con: 12 System Shock: 80%\nHit Points: 11/11\nBase THAC0: 19\nMissile THAC0: 17\nFINAL: 7\n"
    "Nonweapon Proficiencies: Tumbling (17),\nRope Use\nWeapon Proficiencies: club": "gnome; F2/T3; hp 11; AC 7; THAC0 19; shock 80; height 3'4\"; Dex 17; Con 12; proficiencies tumbling, rope use; tumbling 17",
    "f2; mv 12; hp 9": "F2; hp 9",
    "Imp AC 3 MV 6 T\n4 hp 12 SA sting SD nil SZ T": "hp 12; AC 3; SZ T",
    "Ox: MV 9; Str 18/\n51; HD 4\n+1; Hit Points (max): 30": "ox; HD 4+1; hp 30; Str 18/51",
    "Ada\nF1\nProficiencies\nJumping 12\nInventory\nHelmet": "F1; helmet; proficiencies jumping; jumping 12",
    "Orb\nArmor Class: 2\nHit Dice: 30-50 hp\nTHAC0: 30-39 hp: 13\n40-50 hp: 11": "AC 2",
    "Orb\nArmor Class: 2\nHit Dice: 6 or 9\nTHAC0: 6 Hit Dice: 15\n9 Hit Dice: 11": "AC 2",
    "Orb\nArmor Class: 2\nHit Dice: 6, 9\nTHAC0: 15 (6 HD), 11 (9 HD)": "AC 2",
    "Thug: AC 7; MV 12; HD 2-4; hp 9; ML 10; HD 3; hp 14; helmet": "thug; HD 3; hp 14; AC 7; helmet",
    "Jo\nF2\nHP Adj 2\nHP: 14": "F2; hp 14",
    "Jo: AC 7; MV 12; SA charm (any with HD: 9); hp 9": "hp 9; AC 7",
    "Jo\nF2\nGear: cap (gives Con 16)": "F2",
    "Jo\nClass: Fighter/Thief/Mage\nLevel: 3/4\nHP: 12": "hp 12",
    # A number under an unknown label, or among an ability's adjustments, is not his.
    "Bob\nFighter 3\nDog: hp 6": "F3",
    "Bob\nFighter 3\nWhen raging: Str 18\nCombat stats: AC 4": "F3; AC 4",
    "Ib\nT1\nDEX 17 missile +2, AC -3\nAC: 5": "T1; AC 5; Dex 17",
    "Ib\nHD 4\nSize: S (3ft long) as a jackal M (6ft tall) as a man": "HD 4",
    # A remark under the name.
    "Bo\nHates elves\nF3\nhp 9": "F3; hp 9",
    "Bo\nServes a 5th level mage\nHD 3": "HD 3",
    "Bo\nGrizzled dwarf veteran\nF3": "dwarf; F3",
    "Bo\nWants: plate mail\nAC 5\nF3": "F3; AC 5",
    "Bo\nHis shield: stolen\nAC 5\nF3": "F3; AC 5",
    "Bo of\nthe Hill: 5th-level fighter\nAC 5": "F5; AC 5",
    "Bo\nSpecies Enemy: ogre\nClass: Ranger 3": "R3",
    "Bo\nClass: ex-paladin\nLevel: 3\nHP: 9": "hp 9",
    "Bo\nClass: Fighter (was Thief 3)\nLevel: 5\nHP: 9": "F5; hp 9",
    "Bo\nClass: Fighter (was a 3rd level thief)\nLevel: 5\nHP: 9": "F5; hp 9",
    "Bo\nClass: not a thief\nLevel: 5\nHP: 9": "hp 9",
    "Bo\nF3\nRace: elf blood\nHP (lost): 4": "F3",
    "Bo\nClass: Fighter\nLevel: 3 \u2192 4\nHP: 9": "hp 9",
    # Near the edge of another reading.
    "Bo\nClass: Thief\nLevel: three": "T3",
    "Bo\nF2\nShield: stolen": "F2",
    "Orc notes\nName: Bo\nClass: Fighter 2": "F2",
    "Bo\nT2\nPick Pockets: 40": "T2; PP 40",
    "Bo\nT2\nPP: 40\nOL: 30": "T2; PP 40; OL 30",
    "Bo\nT2\nHP: 9\ntumbling\nAC: 7": "T2; hp 9; AC 7; tumbling",
    "Bo\nT2\nProficiencies: jumping\nHP: 9\ntumbling\nAC: 7": "T2; hp 9; AC 7; proficiencies jumping, tumbling",
    "Bo\nAC: 5\nAC: 7\nTHAC0: 19\nTHAC0: 17\nHD: 2": "HD 2; AC 5; THAC0 19",
    "Bo\nClass: Thief\nF3\nLevel: 3\nHP: 4\nHP: 5": "T3",
    "1234\nAC: 5\nHD: 2": "HD 2; AC 5",
    "Bo\nClass: F/T 12\nHP: 9": "F12/T12; hp 9",
    "Bo\nF2\nhp 9 (Con 15)\nCon 12": "F2; hp 9; Con 12",
    "Bo\nT2\nProficiencies\nLanguages\nJumping": "T2; proficiencies languages, jumping",
    "Bo\nAC 5\nHD 2\nChallenge him": "HD 2; AC 5",
    "Bo\nAC 5\nHD 2\nloves a challenge 2 times a day": "HD 2; AC 5",
    "Name - Bo\nClass - Thief 3": "T3",
    "Class Thief\nLevel 3\nHP 9": "T3; hp 9",
    "Page 12\nHD 2\nAC 5": "HD 2; AC 5",
    "Bo\nF2\nHP: 9\nHorse\nAC 7\nHD 3": "F2; hp 9",
    "Bo\nF2\n4 hp: 12": "F2; hp 12",
    "Bo\nF2\nFinal 77\nAC: 5": "F2; AC 5",
    "Bo\nT2\nReaction Adj: +2 AC: -3\nAC: 5": "T2; AC 5",
    "Bo\nT2\nReaction Adj: +2\nAC: -3": "T2; AC -3",
    "Bo\nT2\nHP: 9 MS -5": "T2; hp 9; MS -5",
    "Bo\nHD: 2\nit always 11 hp": "HD 2; hp 11",
    "Room 12 orcs\nAC 5\nHD 2": "orc; HD 2; AC 5",
    "Bo\nF2\nWeapons Armor\nsword chain": "F2; chain mail; long sword",
    "Bo\nF2\nAC: leather = 8": "F2; AC 8; leather",
    "Bo\nXP Value: 35\nArmor Class: 6\nHit Dice: 2\nhp 9": "HD 2; hp 9; AC 6",
    "Bo\nHD:\u00a02\nAC:\u00a0\u00a05": "HD 2; AC 5",
    "Bo\nF2\nHP: 120": "F2; hp 120",
    "Bo\nHD: 2\nSize: M\tL": "HD 2",
    "Bo\nHD: 2\nregenerates, 3 hp per round": "HD 2",
    "Bo\nHD: 2\n5 AC": "HD 2",
    "Bo\nHD: 2\nClass: 0-level": "HD 2",
    "Bo\nT2\nProficiencies: jumping\nProficiencies: tumbling": "T2; proficiencies jumping, tumbling",
    "Bo\nRace: Orc\nHD: 2-5\nAC: 6": "orc; AC 6",
    "Bo\nClass: Thief (Pirate) 4": "T4",
    "Bo\nF2\nHit Points : 9 \n Con : 12": "F2; hp 9; Con 12",
    "Bo\nF2\nConsti-\ntution: 12": "F2; Con 12",
    "Bo\nRace: half-\nelf\nHP: 9": "half-elf; hp 9",
    "Bo\nClass: Thief\nLevel 3\nSpell slots\nLevel 1 spell: aid": "T3",
    "Bo\nClass: Mage\nLevel: 3\nLevel 1 Spells: sleep\nLevel 2 Spells: web": "M3",
    "Bo\nClass: Mage\nHP: 4\n1st Level Spells: sleep": "hp 4",
    "Bo\nF2\nCon Bonus 2\nHP: 9": "F2; hp 9",
    "Bo\nF2\nStr: +2\nHP: 9": "F2; hp 9",
    "Bo\nF2\nHP: 9 (hurt\n\nCon: 12\nHP: 7)": "F2; Con 12",
    "Bo\n\u2502 HD: 2 \u2502 AC: 5 \u2502": "HD 2; AC 5",
    # A block is named for a kind.
    "Grog: ogre\nAC 5\nhp 20": "ogre; hp 20; AC 5",
    "Wolf: ogre; AC 5; MV 9; HD 4": "ogre; HD 4; AC 5",
    "Ann: guard\nhp 5": "guard; hp 5",
    "Orcs: guards; AC 6; MV 9; HD 1": "orc; HD 1; AC 6",
    "Ogre: AC 5; MV 9; HD 4+1; hp 21; #AT 1; Dmg 1-10": "ogre; HD 4+1; hp 21; AC 5",
    "Giant, Frost\nArmor Class: 0\nHit Dice: 14 + 1-4 hit points": "frost giant; HD 14+1; AC 0",
    "Ratcatcher's terrier dog (AC 7; MV 15; HD 1; SZ S (2'))": "dog; HD 1; AC 7; SZ S",
    "Gnoll boss: AC 3; MV 9; HD 4; SZ L (8')": "gnoll; HD 4; AC 3; SZ L; height 8'",
    "Snaggle: AC 3; MV 9; HD 4; SZ L (8')": "HD 4; AC 3; SZ L",
    "Bugbear zombies (2): AC 7; MV 6; HD 4": "bugbear; HD 4; AC 7; undead",
    "Urk, evil male hobgoblin cleric (AC 4; MV 9; C2)": "hobgoblin; male; C2; AC 4",
    "Wolf\nHuman Fighter 3\nAC 5": "human; F3; AC 5",
    "Wolfram: AC 5; MV 9; HD 2": "HD 2; AC 5",
    "Ogre bane: AC 5; MV 9; HD 2": "HD 2; AC 5",
    "Guard: AC 5; MV 9; F1": "F1; AC 5",
    "Orc chief: AC 4; MV 9; hp 20": "hp 20; AC 4",
    "Orcs: AC 6; MV 9; HD 1-3": "AC 6",
    "Ghouls: AC 6; MV 9; HD 2-4": "ghoul; AC 6",
    "Ana\nRace: Drow\nClass: Thief\nLevel: 1": "elf; T1",
    "Grog\nRace: Half-Ogre\nClass: Fighter\nLevel: 4": "half-ogre; F4",
    # Classes and levels.
    "Class: Fighter - Thief\nLevel: 3 - 8": "F3/T8",
    "Class: Mage (thief)\nLevel: 6(4)": "M6/T4",
    "Class: Cleric (Priest of Tyr)\nLevel: 4\nSpells:\nLevel 1: bless\nLevel 2: aid": "C4",
    "Class: Ranger (Scout)\nLevel: Strider (3rd)": "R3",
    "Class: Warrior/Paladin\nLevel: 2": "P2",
    "Class: Fighter/Thief\nLevel: 7\nHP: 30": "F7/T7; hp 30",
    "Class & Level: 5th Fighter\nHP: 28": "F5; hp 28",
    "Thief: 1\nElf, Female\nHP: 4": "elf; female; T1; hp 4",
    "Class: Thief  Level: 5\nInt: 14 Max. Spell Level: 7th\nXP/Next lvl: 0/1250": "T5; Int 14",
    "Pim the Gnome Thief (Scout), Level 4\nHP: 16": "gnome; T4; kit scout; hp 16",
    "Kell\nHuman male 3rd-level Thief/5th-level Fighter\nHP: 16": "human; male; T3/F5; hp 16",
    "Hale: AC 6; MV 9; P(Sp)5": "Pr5; AC 6",
    "Pole: AC 9; MV 12; Fl; hp 7": "hp 7; AC 9",
    "Pole: AC 9; HD F2; MV 12; Save F4": "F2; AC 9",
    "Mote\nArmor Class: 4\nMovement: 6, F1 15 (B)\nHit Dice: Drone: 1 Warrior: 4": "AC 4",
    "Wald: AC 8, MV 12, F10, hp 70": "F10; hp 70; AC 8",
    "Ulm: AC 8; MV 12; C2; S 15, W\n13, D 12": "C2; AC 8; Str 15; Dex 12; Wis 13",
    "Class: Thug\nLevel: 4": "T4; kit thug",
    "Class: Thief\nKit: Bounty Hunter\nLevel: 4": "T4; kit bounty hunter",
    "Bandit\nLevel: 3\nHD: 3": "bandit; HD 3",
    "Class: F/T\nLevel: 3/4": "F3/T4",
    "Class: F/T 3/4\nF/T 25%": "F3/T4; FRT 25",
    "Ib\nClass: F/C\nLevel: 6/5\nTurning level = 5": "F6/C5",
    "Ib\nClass: Mage\nLevel: 6\nFamiliar's level: 2": "M6",
    "Ib, 2d-level thief: AC 8; MV 12; hp 7": "T2; hp 7; AC 8",
    "Class: Thief/Psionicist\nLevel: 6/5": "T6",
    "Class: Psionicist/Thief\nLevel: 6/5": "T5",
    "Class: Thief/Elf\nLevel: 6": "elf; T6",
    "T2\nSex: F\nLevel: one of many": "female; T2",
    "T2\nGender: Female elf": "elf; female; T2",
    "Class: F3/T\nHP: 4": "hp 4",
    "Class: Thief\nClass: Mage\nLevel: 4": "T4",
    "T2\nHit Dice: 2\nAC 5\nHeals 3 hp per round": "T2; HD 2; AC 5",
    "Bo: AC 5; MV 9; T2; Con 40": "T2; AC 5",
    # A number belongs to its own label.
    "T2\nParalyzation, Poison(10) or Death Magic 13": "T2; paralyzation 13",
    "Class: Thief   Level: 8\nExp: 160,500      Con. 11": "T8; Con 11",
    "T1\nDex 16+1 = 17\nClimb Walls 70% +10 unarmored = 80%": "T1; Dex 17; CW 80",
    "T1\nPetrification 12 +2 (ring) = 10\nStr 17 +1/+1 Weight = 85": "T1; petrification 10; Str 17",
    "T1\nDex 9\nMove Silently: -5": "T1; Dex 9; MS -5",
    "T1\nDex: 9 Pick Pockets: -15% Open Locks: -10%\nMove Silently: -20%": "T1; Dex 9",
    "T3\n2 nwp slots to spend": "T3",
    "T3\nMax HP: 20\nHP: 11": "T3; hp 11",
    # Layouts.
    "Name: Ael Class: Thief Level: 2 BB/LG: 10 DEX 16": "T2; Dex 16",
    "Ox\xa0hand:\xa0AC\xa06;  MV  12;  HD  1-6  hit  points;  hp  6": "hp 6; AC 6",
    "F4\nStrength  Wisdom  Dexterity\n 13 (18)   9   15\nHits: 30  (with a former CON 16)": "F4; hp 30; Str 13; Dex 15; Wis 9",
    "F2\nSTR\nDEX\nCON\n16 17 14": "F2; Str 16; Dex 17; Con 14",
    "F2\n| STR | DEX |\n|---|---|\n| 12 | 18 |": "F2; Str 12; Dex 18",
    "F2\n[ A C ]     HIT POINTS\n[  5  ]     __17__": "F2; hp 17; AC 5",
    "Class\tLevel\tRace\nThief\t3\tElf": "elf; T3",
    "Class\tF1\nHelmet\tno\nShield\tyes": "F1; shield; no helmet",
    "CLASS: THIEF   S: 12\nLEVEL: 3   D: 17\nHP   : 12   CO: 13": "T3; hp 12; Str 12; Dex 17; Con 13",
    "CLASS......Ranger\nLEVEL......6\nHIT POINTS.....44": "R6; hp 44",
    "P5\nSaves:  base  bonus  final\nParalyzation  11  +2  9\nPetrification  12  +2  10": "P5; paralyzation 9; petrification 10",
    "F1\nSaves\n13  Paralyzation, Poison\n14  Rod, Staff, Wand\n12  Petrification\n16  Breath": "F1; paralyzation 13; wand 14; petrification 12; breath 16",
    "F3\nSaves: Paralyzation 13, Breath Weapon 16, Spells 15\nSpells: 2/1": "F3; paralyzation 13; breath 16; spell 15",
    "M3\nhp 7\nSpells: 2\nWand 12": "M3; hp 7",
    "M5\nWearing: brac. AC6     Actual AC = 3": "M5; AC 3; bracers of defense AC 6",
    "F2\nAC base = 5   Rear AC = 5\nAC (shieldless): 4\nAC: 3": "F2; AC 3",
    "T2\nAC: leather & Dex = 6": "T2; AC 6; leather",
    "T2\nAC 7 + Dex -2 = 5": "T2; AC 5",
    "F3\nHP:now/full 14 / 20\nAC:reg/rear/no shield 4 / 6 / 5": "F3; hp 14; AC 4",
    "F3\nArmour Class: 2 / 3 (front/rear)\nMax HP: 25  Current HP: 11": "F3; hp 11; AC 2",
    "F3\nArmor Class 7\nAC 9 8 7 6 5 4 3 2 1 0": "F3; AC 7",
    "Lump\nTreasure N, Q\nHit Dice 1+1\nSpecial Defenses TRUE\nSize M": "HD 1+1; SZ M",
    "F3\nHP: 20\nAC: 4\n\nHorse: AC 7, HD 3+3, hp 18": "F3; hp 20; AC 4",
    "Ushers (4): AC 5; MV 9; HD 1; hp 6, 5, 5, 4; ML 9": "HD 1; hp 6; AC 5",
    "Tough - always 11 HP, AC 7, Dmg 1d6": "hp 11; AC 7",
    "Scamp: AC 7; MV 6; HD 1\x021; ATTACK AC 0: 19": "AC 7; THAC0 19",
    # Gear and proficiencies.
    "F4\nArmour worn = Plate mail\nMagical items\nPlate mail +1": "F4; plate mail +1",
    "F4\nShield: +1\nHelm: Great helm\nArmor: Robes": "F4; no armor; shield +1; great helm",
    "F4\nShield: -1": "F4",
    "F4\nWeapon: chain\nEquipment: rope, hide, torch": "F4; weapon chain",
    "F3\nInventory\n  • Axe, battle +2\n  • Full armor, splint mail": "F3; splint mail; battle axe +2",
    "T3\nEquipment: torch, rope, gauntlets of ogre power": "T3; gauntlets of ogre power",
    "T3\nStr 9\nEquipment: gauntlets of ogre power": "T3; Str 9",
    "T3\nBonus Proficiencies: 4\nProficiencies: Tumbiing, Rope use": "T3; proficiencies tumbling, rope use",
    "C3\nAC 4\nTurns undead, fears elves": "C3; AC 4",
}


@pytest.mark.parametrize(("text", "line"), PASTED.items())
def test_reads(text, line):
    assert stat_line(footpad.creature(text).stated, named=False) == line


@pytest.mark.parametrize(
    ("piece", "field", "cause"),
    [
        ("HD 3-8", "hd", "range"),
        ("HD 1-4 hp", "hd", "hit points"),
        ("HD 2+", "hd", "not one value"),
        ("HD varies", "hd", "no value"),
        ("AC 20", "ac", "another edition"),
        ("AC 9, touch 9", "ac", "counts upward"),
        ("AC 2 or 4", "ac", "not one value"),
        ("AC 7 + Dex", "ac", "not one value"),
        ("AC - 3", "ac", "minus sign"),
        ("hp 2-8", "hp", "not one value"),
        ("hp 2x9, 10", "hp", "not one value"),
        ("HD 6, 10 or 14", "hd", "not one value"),
        ("THAC0 19 or less", "thac0", "not one value"),
        ("SZ S to M", "size", "more than one"),
        ("SZ T or\nS", "size", "more than one"),
        ("F3/X4", "classes", "unknown"),
        ("Dex 12 Con 14+1 = 17", "con", "does not add up"),
        ("Height: 1.75", "height_ft", "ambiguous"),
        ("THACO 2O", "thac0", "a letter"),
        ("Height 5-6 ft", "height_ft", "not one value"),
        ("Str 12/14", "str", "not one value"),
        ("Str 12 -> 14", "str", "not one value"),
        ("Con 12\nCon 15", "con", "also says"),
    ],
)
def test_what_is_unclear_is_left_out_with_its_cause_and_fix(piece, field, cause):
    who = footpad.creature(f"Thing\nDex 12\n{piece}\nML 12")
    assert field not in who.stated.as_dict()
    assert cause in who.warnings[0]
    assert "To give it" in who.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Armor Class:\t7\t8\nHit Dice:\t1\t2", "in columns"),
        ("Armor Class:\n7\n8\nHit Dice:\n1\n2", "in columns"),
        ("Armor Class:7865\nHit Dice:23", "in columns"),
        (
            "Men: AC 5; MV 9; HD 1; hp 8; ML 9. Chief: AC 2; HD 3; hp 20; ML 12",
            "more than one creature",
        ),
        ("Ada\nINT WIS CON\n9 12", "No creature"),
        ("Ib\n1st level Troll Witch\nAC: 7", "1st level Troll Witch"),
        ("", "A creature is missing"),
        ("F1; " + "x" * 70_000, "64 KB"),
    ],
    ids=lambda value: value[:30],
)
def test_refuses(text, message):
    with pytest.raises(footpad.FootpadError, match=message):
        footpad.creature(text)


@pytest.mark.parametrize("piece", ["red beard", "leather boots", "soap", "surprised"])
def test_a_harmless_piece_is_left_out_and_named(piece):
    who = footpad.creature(f"F1; hp 5; {piece}")
    assert str(who) == "F1; hp 5"
    assert piece in who.warnings[0]


@pytest.mark.parametrize(
    "name",
    [
        "[red]Bob",
        "Al",
        "Dex",
        "Guard C3",
        "Dwarf Slayer",
        "Bob (the Red)",
        "=1+1",
        "{victim}",
        "Zoë’s",
    ],
)
def test_a_name_is_only_a_name(name):
    assert footpad.creature(f"{name}: T9").stated.as_dict() == {
        "name": name,
        "classes": {"thief": 9},
    }
    assert name in str(footpad.mug(f"{name}: F1", "T9"))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Al: AC 5; MV 9; F3; hp 18; THAC0 18", "Al"),
        ("Rod: dwarf F3; AC 5; MV 9", "Rod"),
        ("Al: LE; AC 5; MV 9; F3", None),
        ("Dungeon Level 1\n\nBo\nAC 5\nF3", "Bo"),
        ("Level 2: The Crypts\nBo: AC 5; MV 9; F3", "Bo"),
        ("Name: Sam\nCharacter: Bo\nAC 5\nF3", "Bo"),
    ],
)
def test_a_blocks_name_is_its_creatures(text, name):
    stated = footpad.creature(text).stated
    assert (stated.name, stated.classes, stated.ac) == (name, {"fighter": 3}, 5)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Class: Thief/Psionicist\nLevel: 6/5", '"psionicist", which is no class'),
        ("Class: Fighter/Theif\nLevel: 6/5", 'Did you mean "thief"?'),
        ("T2\nRace: Halfing", 'Did you mean "halfling"?'),
        ("Class: Fighter/Thief\nLevel: 7", "for the level of each class"),
        ("Bo: AC 5; AC 3 with his shield; MV 9; F3", 'Took "AC 5", and not "AC 3"'),
        ("Snaggle: AC 3; MV 9; HD 4; SZ L (8')", "8', which may be a length"),
        ("Bo\nClass: Thief\nHP: 5", "each class needs a level"),
        ("Bo\nF3\nHP (temp): 5", "HP (temp)"),
        ("Bo\nClass: Fighter 5 (former thief 3)\nHP: 9", 'Left out "former thief 3"'),
        ("Bo\nF3\nRace: elf or half-elf", 'Left out "or half-elf"'),
        ("Bo\nF3\nLevel: 5", '"Level: 5"'),
        ("Bo\nraised by dwarves\nAC 5\nF3", '"raised by dwarves"'),
    ],
)
def test_what_is_dropped_is_named(text, note):
    assert note in " ".join(footpad.creature(text).warnings)


@pytest.mark.parametrize("listed", ["Proficiencies\nRiding     12\nTumbling    16", "Tumbling 16"])
def test_a_proficiencys_score_is_read_from_a_sheet(listed):
    who = footpad.creature(f"Ib\nClass: Thief\nLevel: 4\n{listed}")
    assert footpad.fall(who, 20).roll([1]).steps[0].target == 16
