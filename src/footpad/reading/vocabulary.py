"""The words and labels of `vocabulary.toml` and of the books' tables, ready to be looked up."""

import tomllib
from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from footpad.books import thieving
from footpad.books.classes import GROUPS
from footpad.books.gear import armor_spellings
from footpad.books.table import keyed, spellings
from footpad.creatures.bestiary import kind_spellings, traits
from footpad.creatures.creature import CONDITIONS
from footpad.creatures.fields import SELDOM_WEAPONS
from footpad.creatures.lines import read_line
from footpad.creatures.stated import AMBIGUOUS_SAVES, FIELDS, WORN_ITEMS, Facts, facts_of
from footpad.reading.certainty import Rank
from footpad.reading.scanning import WORD, Lexicon
from footpad.text import is_typo, normalize, quoted

_FILE = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))


def _split(listed: str) -> list[str]:
    return [spelling.strip() for spelling in listed.split(",")]


def _meanings(table: dict[str, str]) -> dict[str, str]:
    return {spelling: key for key, listed in table.items() for spelling in _split(listed)}


def meanings(table: str) -> dict[str, str]:
    """Each spelling in a table of the file, folded, with its key."""
    return {normalize(spelling): key for spelling, key in _meanings(_FILE[table]).items()}


LISTS = {name: _split(listed) for name, listed in _FILE["lists"].items()}
KITS = meanings("kits") | {normalize(kit): kit for kit in thieving.KITS}
CLASS_LETTERS, CLASS_WORDS = meanings("class_letters"), meanings("class_words")
CLASS_WORDS |= {name: name for name in GROUPS}
CLASS_WORDS |= dict.fromkeys(KITS.keys() - LISTS["not_only_kits"], "thief")
SIZES = meanings("sizes")
HIDE_ARMOR = r"hide\b(?![:\s|]{0,3}\d\d|\W(?:in\W)?shadows)"  # With a score, it is the skill.


class Role(Enum):
    STAT = auto()  # hp 9, 6' tall, no helmet, tumbling
    STATE = auto()  # asleep, tied up
    RANK = auto()  # T5, fighter, third level
    NATURE = auto()  # dwarf, female, undead
    KIND = auto()  # ogre, wolf
    JOB = auto()  # guard: a kind, unless it follows one
    TRADE = auto()  # innkeeper: a job that has another's numbers
    CALLING = auto()  # warrior, lookout: says nothing of his numbers
    LEADER = auto()  # chief, whelp: not an ordinary one of his kind
    GEAR = auto()  # chain mail, club +1
    BELONGING = auto()  # backpack, 12 gp: understood, and of no use
    DESCRIPTION = auto()  # drunk, rusty, palace
    NUMBER = auto()  # two, x2, #3
    ARTICLE = auto()  # a, the
    FILLER = auto()  # is, his, lawful
    WITH = auto()  # What follows is something that he has.
    ELSEWHERE = auto()  # What follows is about something else: at, of, who.
    MARK = auto()  # A comma or a bracket.
    UNKNOWN = auto()


NOUNS = (Role.KIND, Role.JOB, Role.TRADE, Role.CALLING, Role.LEADER)
JOBS = (Role.JOB, Role.TRADE)
THINGS = (Role.GEAR, Role.BELONGING)


class Word(Struct, frozen=True):
    role: Role
    facts: Facts = {}


class Term(Struct, frozen=True):
    """A word or fixed phrase with its role. A noun `is_qualified` if unknown words precede it."""

    role: Role
    text: str
    facts: Facts
    start: int = 0
    is_qualified: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def kind(self) -> str | None:
        return self.facts.get("kind")

    @property
    def is_beast(self) -> bool:
        return "not humanoid" in traits(self.kind)


def two_kinds(first: object, second: object) -> str:
    return (
        f"that is two kinds of creature at once, {quoted(first)} and {quoted(second)}. "
        f'Give one, as in "{first}", or its own numbers, as in "HD 3; AC 6; SZ M"'
    )


_OTHER_FACTS: dict[str, Facts] = {each: {"condition": each} for each in CONDITIONS}
_OTHER_FACTS["awake"] = {"condition": ""}


@cache
def word_meanings() -> dict[str, Word]:
    """Return the meaning of every spelling. If one is listed twice, the later meaning is used."""
    words: dict[str, Word] = {}
    for role, listed in _FILE["roles"].items():
        words |= _each(listed, Role[role.upper()], {})
    for word, size in SIZES.items():
        words |= _each(f"{word}, {word}-sized", Role.DESCRIPTION, {"size": size})
        stating = f"SZ{size}, size{size}, {word} monster, {word} animal"
        words |= _each(stating, Role.STAT, {"size": size})
    words |= _gear_words()
    for spelling, kind in kind_spellings().items():
        words[spelling] = Word(Role.JOB if "person" in traits(kind) else Role.KIND, {"kind": kind})
    for race, code in _FILE["race_codes"].items():
        words[f"{code}m"] = Word(Role.NATURE, {"race": race, "female": False})
        words[f"{code}f"] = Word(Role.NATURE, {"race": race, "female": True})
    for feat, listed in _FILE["feats"].items():
        words |= _each(listed, Role.STAT, {"more_proficiencies": (feat,)})
    for role, table in _FILE["says"].items():
        for line, listed in table.items():
            words |= _each(listed, Role[role.upper()], _facts_in(line))
    return words


def _each(listed: str, role: Role, facts: Facts) -> dict[str, Word]:
    """Give one meaning to each spelling in a list such as "helmet, helm"."""
    return dict.fromkeys(filter(None, _split(listed)), Word(role, facts))


def _facts_in(line: str) -> Facts:
    """Return the meaning of a key under `[says]`: a stat line, a condition or a claim's name."""
    stated = read_line(line)
    if stated:
        return facts_of(stated)
    return _OTHER_FACTS.get(line, {line: True})


def _gear_words() -> dict[str, Word]:
    words = {}
    for spelling, weapon in spellings("weapons").items():
        if weapon in SELDOM_WEAPONS:
            words[spelling] = Word(Role.BELONGING)
        else:
            words[spelling] = Word(Role.GEAR, {"weapons": (weapon,)})
    for spelling, armor in armor_spellings().items():
        if armor != "none":
            words[spelling] = Word(Role.GEAR, {"armor": armor})
    for spelling, headgear in spellings("helmets").items():
        words[spelling] = Word(Role.GEAR, {"helmet": True, "headgear": headgear})
    for spelling, item in spellings("strength-items").items():
        strength = keyed("strength-items")[item]["strength"]
        words[spelling] = Word(Role.GEAR, {"item_strength": strength})
    for key in WORN_ITEMS:
        field = FIELDS[key]
        words |= _each(f"{field.write(True)}, {field.spellings}", Role.GEAR, {key: True})
    return words


@cache
def words() -> Lexicon[Word]:
    return Lexicon(word_meanings(), lambda word: word.role in (*NOUNS, *THINGS, Role.NATURE))


@cache
def gear_names(table: str) -> Lexicon[str]:
    """Return the names of weapons or armor for a place where only those can occur."""
    return Lexicon(
        armor_spellings() | {"ring": "ring mail"} if table == "armor" else spellings(table)
    )


class LabelKind(StrEnum):
    """The kinds of value that follow a label that is not a stat's."""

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
    NOTE = auto()  # Any words, to keep.
    DEFENSES = auto()  # Prose that may say which weapons can hurt him.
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
    """The meaning of a label. `holds` is one of `LabelKind`, or the key of a stat's field."""

    holds: str
    rank: Rank = Rank.LABELLED

    @property
    def is_stat(self) -> bool:
        return not isinstance(self.holds, LabelKind)


_HOLDS = {str(each): each for each in LabelKind}
_READ_IN_TABLES = list(LabelKind)[: list(LabelKind).index(LabelKind.SECTION)]


def _labels(table: dict[str, str], rank: Rank = Rank.LABELLED) -> dict[str, Label]:
    return {each: Label(_HOLDS.get(key, key), rank) for each, key in _meanings(table).items()}


@cache
def labels() -> dict[str, Label]:
    """Every spelling of a label, and what it means."""
    stats = {key: field for key, field in FIELDS.items() if field.label and field.example}
    found = _labels(
        {key: f"{field.label}, {field.spellings}".rstrip(", ") for key, field in stats.items()}
    )
    for rank, table in _FILE["labels"].items():
        found |= _labels(table, Rank[rank.upper()])
    return found


@cache
def stat_labels() -> Lexicon[str]:
    """The labels that a DM types before a number or a size, with their fields' keys."""
    stats = {spelling: label.holds for spelling, label in labels().items() if label.is_stat}
    return Lexicon(stats)


@cache
def block_labels() -> Lexicon[Label]:
    # In a block these head a list, or give Basic D&D's one number.
    return Lexicon(labels() | _labels({LabelKind.SECTION: "saves, saving throw"}))


@cache
def headers() -> Lexicon[Label]:
    """The headers of the columns that Footpad reads."""
    useful = {
        s: each for s, each in labels().items() if each.is_stat or each.holds in _READ_IN_TABLES
    }
    return Lexicon(useful | _labels(_FILE["only_headers"]))


def states_something(spelling: str) -> bool:
    """Whether a word or phrase names a fact, a stat or a class, as `orc`, `Dex` and `thief` do."""
    word, key = words().get(spelling), normalize(spelling)
    if word and word.role not in (Role.TRADE, Role.DESCRIPTION, Role.CALLING):
        return bool(word.facts.keys() - {"clothes"})
    is_a_stat = len(key) > 2 and stat_labels().get(key) not in (None, "kit", *AMBIGUOUS_SAVES)
    return is_a_stat or key in CLASS_WORDS


def is_a_known_word(word: str) -> bool:
    """Whether a word has any meaning in a phrase, as `gate`, `orc`, `thief` and `Con` have."""
    key = normalize(word)
    is_a_class = key in CLASS_WORDS or key in CLASS_LETTERS
    return is_a_class or bool(words().get(word) or stat_labels().get(word))


def likely_meaning(text: str) -> str:
    """Return the piece that unclear words may stand for: `visor down` gives `helmet`."""
    key = normalize(text)
    return next((piece for words, piece in meanings("may_mean").items() if words in key), "")


# Cached, because every ruling compares what was typed with the same names from the cast.
_folded = lru_cache(maxsize=32_768)(normalize)


def typo_matches(typed: str, known: Iterable[str] | None = None) -> list[str]:
    """Return the words that `typed` may be a typo for, among `known` or the whole vocabulary."""
    key = normalize(typed)
    candidates = _words_that_matter().get(key[:1], []) if known is None else known
    return [] if key in LISTS["not_typos"] else [w for w in candidates if is_typo(key, _folded(w))]


@cache
def _words_that_matter() -> dict[str, list[str]]:
    """The spellings that state a fact, whole and word by word, by their first letters."""
    states = (Role.STAT, Role.STATE, Role.NATURE, Role.GEAR)
    whole = [spelling for spelling, word in word_meanings().items() if word.role in states]
    whole += [spelling for spelling, label in labels().items() if label.is_stat]
    whole += [*CLASS_WORDS, "level", "proficiencies"]
    found: dict[str, list[str]] = {}
    for word in dict.fromkeys([*WORD.findall(" ".join(whole)), *whole]):
        found.setdefault(word[0].lower(), []).append(word)
    return found
