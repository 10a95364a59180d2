"""The words for what a creature is and has. To teach Footpad one, add it to a list here.

Spellings are separated by `|`, and plurals need no entry. Labels are in `labels.py`, classes
in `classes.py`, and monsters, armor and weapons in the books' tables.
"""

from functools import cache

from msgspec import Struct

from footpad.books.gear import armor_spellings
from footpad.books.table import keyed, spellings
from footpad.creatures.bestiary import kind_spellings, traits
from footpad.creatures.fields import SELDOM_WEAPONS
from footpad.creatures.stated import Facts
from footpad.reading.claims import Unclear
from footpad.reading.values.classes import ZERO_LEVEL
from footpad.reading.values.numbers import SIZE_WORDS
from footpad.reading.vocabulary.lexicon import Lexicon
from footpad.reading.vocabulary.roles import NOUNS, THINGS, Role


class Word(Struct, frozen=True):
    role: Role
    facts: Facts = {}


_RACES = {
    "dwarf": "dwarf|dwarven|dwarvish|hill dwarf|mountain dwarf",
    "elf": "elf|elven|elfin|elvish|high elf|wood elf|grey elf|gray elf|moon elf|gold elf|"
    "sylvan elf|wild elf",
    "gnome": "gnome|gnomish|rock gnome|forest gnome",
    "half-elf": "half-elf|half-elven",
    "half-orc": "half-orc|half-orcish",
    "halfling": "halfling|hobbit|hairfoot|tallfellow",
    "human": "human",
}
# Modules give race and sex in a code: `dm F4` is a male dwarf.
_RACE_CODES = {
    "h": "human",
    "d": "dwarf",
    "e": "elf",
    "g": "gnome",
    "he": "half-elf",
    "ho": "half-orc",
}

# Townsfolk by their trades, under the bestiary's entry whose numbers they have.
_TRADES = {
    "peasant": "man|husband|son|person|fellow|boy|lad|youth|civilian|citizen|townsperson|"
    "townsfolk|bystander|passerby|normal human|beggar|drunk|drunkard|urchin|vagrant|laborer|"
    "labourer|worker|porter|dockhand|dockworker|stevedore|groom|stable boy|stablehand|ostler|"
    "butler|footboy|valet|manservant|scullion|shepherd|herdsman|goatherd|swineherd|farmhand|serf|"
    "miner|woodcutter|gardener|gravedigger|lamplighter|messenger|courier|crier|carter|coachman|"
    "driver|teamster|drover|ferryman|boatman|slave|prisoner|traveler|traveller|hermit|customer|"
    "patron|guest|waiter|doorman|doorkeeper|caretaker|torchbearer|linkboy|rat catcher|dog handler",
    "tradesman": "innkeeper|innkeep|barkeep|barkeeper|bartender|barman|tavern keeper|taverner|"
    "landlord|publican|cook|chef|baker|butcher|brewer|miller|smith|blacksmith|locksmith|goldsmith|"
    "silversmith|weaponsmith|armorer|armourer|farrier|carpenter|cooper|cobbler|mason|potter|"
    "tailor|tanner|weaver|dyer|chandler|fletcher|bowyer|tinker|barber|jeweler|jeweller|artisan|"
    "apprentice|journeyman|clerk|scribe|apothecary|herbalist|alchemist|physician|healer|sage|"
    "scholar|librarian|minstrel|musician|actor|juggler|jester|stablemaster",
    "merchant": "shopkeeper|storekeeper|peddler|pedlar|vendor|hawker|grocer|fishmonger|"
    "moneylender|moneychanger|banker|pawnbroker|dealer",
    "gentry": "noble|nobleman|aristocrat|gentleman|courtier|fop|dandy|mayor|magistrate|judge|"
    "official|alderman|burgher|steward|chamberlain|tax collector|ambassador|diplomat",
    "guard": "merchant guard|guardsman|watch|city watch|night watch|town watch|nightwatchman|"
    "gatekeeper|gateguard|bodyguard|jailer|jailor|gaoler|turnkey|warder|patrolman",
    "soldier": "sentinel|footman|infantryman|militia|militiaman|archer|bowman|crossbowman|"
    "spearman|pikeman|halberdier|swordsman|trooper|men-at-arms",
    "mercenary": "sellsword|hired sword",
    "bandit": "outlaw|highwayman",
    "thug": "ruffian|bouncer|goon|hoodlum",
    "sailor": "seaman|deckhand|mariner",
}
_WOMEN = {
    "peasant": "woman|wife|daughter|maiden|girl|lass|maid|maidservant|chambermaid|housemaid|"
    "milkmaid|barmaid|wench|waitress|housekeeper|washerwoman|laundress|fishwife|housewife|widow|"
    "crone|townswoman",
    "tradesman": "seamstress|landlady|alewife|midwife|tradeswoman",
    "gentry": "lady|noblewoman|gentlewoman",
    "guard": "guardswoman|watchwoman",
}

_LISTS = {
    Role.CALLING: "warrior|scout|spy|lookout|raider|marauder|skirmisher|slinger|rider|grunt|minion|"
    "henchman|lackey|follower|retainer|hireling|cultist|guardian|warden|keeper|torturer|"
    "executioner|enforcer|brute|bully|picket|patrol|captive|adventurer|npc|pc",
    Role.LEADER: "chief|chieftain|subchief|leader|subleader|boss|captain|sergeant|corporal|"
    "lieutenant|commander|general|officer|warlord|lord|king|queen|prince|princess|baron|duke|"
    "champion|hero|jarl|shaman|witch doctor|matriarch|overseer|guildmaster|sheriff|"
    "baby|infant|child|children|juvenile|whelp",
    Role.DESCRIPTION: (
        # Of people,
        "old|older|elderly|young|fat|thin|skinny|stout|tall|short|big|little|burly|brawny|beefy|"
        "husky|hefty|portly|plump|lanky|scrawny|wiry|strong|weak|frail|feeble|tough|bald|hairy|"
        "ugly|pretty|handsome|smelly|dirty|filthy|drunken|tipsy|sleepy|drowsy|weary|lazy|idle|"
        "bored|tired|grumpy|surly|angry|hungry|mean|nasty|cruel|greedy|stupid|dumb|dim|clever|"
        "sneaky|wary|nervous|jumpy|careless|hapless|unlucky|unwary|unaware|lone|lonely|solitary|"
        "rich|wealthy|poor|humble|pompous|ordinary|common|normal|regular|typical|average|standard|"
        "generic|random|plain|simple|local|foreign|veteran|elite|rookie|green|senior|junior|head|"
        "master|personal|private|royal|imperial|civic|off-duty|other|first|second|third|last|"
        "sir|dame|brother|sister|father|mother|"
        # of where they are found,
        "city|town|village|street|alley|road|gate|door|wall|tower|castle|keep|palace|manor|house|"
        "household|temple|church|prison|jail|dungeon|cell|cellar|vault|treasury|bank|guild|tavern|"
        "inn|shop|market|warehouse|dock|harbor|harbour|ship|river|bridge|toll|border|caravan|camp|"
        "garrison|barracks|kitchen|stable|farm|court|night|day|front|back|hall|roof|tomb|"
        "wine|spice|silk|cloth|wool|grain|gem|"
        # and of gear.
        "rusty|shiny|fine|new|heavy|light|sturdy|thick|battered|dented|iron|steel|bronze|brass|"
        "silver|silvered|gold|golden|wooden|wood|oak|oaken|lead|weighted|spiked|horned|plumed|"
        "visored|open|closed|open-faced|closed-face|closed-faced|full|round|black|white|red|blue|"
        "grey|gray|brown|magic|magical|enchanted|poisoned|throwing|suit of|full suit of"
    ),
    Role.BELONGING: "backpack|pack|sack|bag|pouch|belt pouch|purse|belt|boot|shoe|glove|gauntlet|"
    "cloak|cape|tunic|tabard|livery|uniform|apron|hat|cap|hood|mask|ring|"
    "amulet|necklace|bracers|rope|grappling hook|hook|spike|piton|pole|ladder|crowbar|lockpick|"
    "thieves' tools|thieves' picks|tool|key|lock|soap|candle|lamp|oil|flask|tinderbox|flint|chalk|"
    "mirror|blanket|bedroll|tent|ration|food|waterskin|wineskin|bowl|pot|map|book|spellbook|scroll|"
    "potion|holy symbol|whistle|horn|bell|coin|arrow|bolt|quarrel|quiver|sling stone|caltrop|"
    "marble|sheath|scabbard|stuff",
    Role.NUMBER: "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|some|"
    "several|few|single|both|pair of|couple of|group of|band of|gang of|pack of|squad of|one of",
    Role.ARTICLE: "a|an|the|that|this|another",
    Role.FILLER: "is|are|who is|he|she|he's|she's|his|her|their|each|also|just|only|very|race|sex|"
    "gender|worn|equipped|readied|"
    "lawful|chaotic|neutral|true neutral|good|evil|N|LG|NG|CG|LN|CN|TN|LE|NE|CE",
    Role.WITH: "with|and|but|plus|in|has|have|having|who has|wears|wear|wearing|who wears|"
    "who is wearing|clad in|dressed in|armed with|equipped with|carries|carrying|holding|holds|"
    "wielding|wields|using|uses|knows|proficient in|skilled in|trained in|good at",
    Role.ELSEWHERE: "of|at|on|by|to|for|from|near|behind|beside|outside|inside|under|as|like|who|"
    "whose|which|named|called|vs|versus|against|or|no|not|without",
}

# The answers under a label such as Helmet, ticked and empty boxes among them.
YES = {"yes", "y", "x", "true", "1", "[x]", *"\u2713\u2714\u2611\u2612\u2705"}
NO = {"no", "n", "false", "0", "none", "nil", "-", "[ ]", "[]", *"\u2610\u25a1\u274c"}

# After one of these, a race or a kind is not his own.
ABOUT_ANOTHER = {
    "slayer",
    "killer",
    "hunter",
    "bane",
    "hater",
    "friend",
    "tamer",
    "crusher",
    "mask",
}

_SAYING: dict[tuple[Role, str, object], str] = {
    (Role.NATURE, "female", True): "female",
    (Role.NATURE, "female", False): "male",
    (Role.NATURE, "undead", True): "undead",
    (Role.NATURE, "undead", False): "living",
    (Role.NATURE, "humanoid", True): "humanoid",
    (Role.RANK, "classes", ZERO_LEVEL): "normal man",
    (Role.STAT, "helmet", True): "helmeted|helmed",
    (
        Role.STAT,
        "helmet",
        False,
    ): "not helmeted|bareheaded|bare head|head bare|helmetless|unhelmeted|unhelmed",
    (Role.STAT, "shield", False): "shieldless",
    (Role.STAT, "armor", "none"): "unarmored|unarmoured|not armored|naked",
    (Role.STAT, "more_proficiencies", ("jumping",)): "jumping",
    (Role.STAT, "more_proficiencies", ("tumbling",)): "tumbling|tumbler",
    (Role.STAT, "more_proficiencies", ("tightrope walking",)): "tightrope walking|tightrope",
    (Role.GEAR, "helmet", True): "helmet|helm|great helm|basinet|bascinet|steel cap|iron cap|"
    "leather helmet|leather helm|leather cap|chain coif|mail coif|chain mail coif|coif|pot helm",
    (Role.GEAR, "shield", True): "shield|buckler|small shield|medium shield|large shield|"
    "body shield|kite shield",
    (Role.GEAR, "clothes", True): "robe|clothes|clothing",
    (Role.GEAR, "weapons", ("sap",)): "leather sap",
    (Role.GEAR, "weapons", ("club",)): "studded club|truncheon",
    (Role.GEAR, "armor", "leather"): "leather jerkin",
    (
        Role.STAT,
        "unread",
        Unclear("that is no part of a creature. Use --helpless"),
    ): "asleep|sleeping|helpless|held|paralyzed|unconscious|tied up",
    (Role.STAT, "unread", Unclear("that is no part of a creature. Use --aware")): "aware|alert",
}


@cache
def spelled() -> dict[str, Word]:
    """Every spelling and what it means. Of two alike, the later wins."""
    words: dict[str, Word] = {}

    def add(spellings: str, role: Role, **facts: object) -> None:
        words.update(dict.fromkeys(spellings.split("|"), Word(role, facts)))

    for role, listed in _LISTS.items():
        add(listed, role)
    for word, size in SIZE_WORDS.items():
        add(f"{word}|{word}-sized", Role.DESCRIPTION, size=size)
        add(f"SZ{size}|size{size}|{word} monster|{word} animal", Role.STAT, size=size)
    for spelling, weapon in spellings("weapons").items():
        if weapon in SELDOM_WEAPONS:
            add(spelling, Role.BELONGING)
        else:
            add(spelling, Role.GEAR, weapons=(weapon,))
    for spelling, armor in armor_spellings().items():
        if armor != "none":
            add(spelling, Role.GEAR, armor=armor)
    for spelling, item in spellings("strength-items").items():
        add(spelling, Role.GEAR, item_strength=keyed("strength-items")[item]["strength"])
    for kind, trades in _TRADES.items():
        add(trades, Role.TRADE, kind=kind)
    for kind, trades in _WOMEN.items():
        add(trades, Role.TRADE, kind=kind, female=True)
    for spelling, kind in kind_spellings().items():
        add(spelling, Role.JOB if "person" in traits(kind) else Role.KIND, kind=kind)
    for race, names in _RACES.items():
        add(names, Role.NATURE, race=race)
    for code, race in _RACE_CODES.items():
        add(f"{code}m", Role.NATURE, race=race, female=False)
        add(f"{code}f", Role.NATURE, race=race, female=True)
    for (role, key, value), listed in _SAYING.items():
        add(listed, role, **{key: value})
    return words


@cache
def vocabulary() -> Lexicon[Word]:
    return Lexicon(spelled(), lambda word: word.role in (*NOUNS, *THINGS, Role.NATURE))


@cache
def weapon_names() -> Lexicon[str]:
    """For where a weapon is expected, and so even a chain or a torch is one."""
    return Lexicon(spellings("weapons"))
