import contextlib
import csv
import io
from collections import Counter
from fractions import Fraction
from functools import partial

from helpers import nonzero
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st
from msgspec import structs
from test_blocks import PASTED
from test_phrases import CASES

import footpad
from footpad.books.classes import GROUPS
from footpad.books.table import keyed
from footpad.books.thieving import KITS, SKILLS
from footpad.campaign.cast import Cast, named
from footpad.campaign.exporting import export_csv
from footpad.campaign.importing import Import
from footpad.creatures.changes import Recalculate, changed
from footpad.creatures.lines import read_line, stat_line
from footpad.creatures.names import tidy_name
from footpad.creatures.stated import Stated
from footpad.dice.notation import ways
from footpad.output.terminal import Layout
from footpad.reading.finding import find_creature
from footpad.reading.text import read_creature
from footpad.reading.vocabulary import CLASS_WORDS, labels, word_meanings
from footpad.rules.loading import SHIPPED
from footpad.rules.settings import types

pick = st.sampled_from
score, ac = st.integers(1, 25), st.integers(-10, 10)


def gear(table):
    names = [name for name in keyed(table) if name != "none"]
    return st.builds("{}{}".format, pick(names), pick(["", "", " +1", " +5", " -1"]))


names = st.text(min_size=1, max_size=15).map(tidy_name).filter(bool)
facts = st.fixed_dictionaries(
    {},
    optional={
        "name": names,
        "race": pick(list(keyed("race-heights"))),
        "kit": pick(KITS),
        "note": pick(['1; "2": 3', '"', "4 + 5, (6)"]),
        "points": st.dictionaries(pick(["open_locks", "climb_walls"]), st.integers(1, 300)),
        "typical_skills": st.booleans(),
        "boots_of_elvenkind": st.booleans(),
        "ring_of_feather_falling": st.booleans(),
        "female": st.booleans(),
        "hp": st.integers(1, 200),
        **dict.fromkeys(("ac", "natural_ac", "head_ac"), ac),
        "thac0": st.integers(-5, 22),
        "save": st.integers(1, 20),
        "saves": st.dictionaries(pick(["petrification", "paralyzation"]), st.integers(1, 20)),
        "shock": st.integers(1, 100),
        "size": pick("TSMLHG"),
        "height_ft": st.integers(100, 30000).map(lambda hundredths: hundredths / 1200),
        "strength": score.map(str) | st.integers(0, 99).map("18/{:02}".format),
        **dict.fromkeys(("dexterity", "constitution", "intelligence", "wisdom", "charisma"), score),
        "armor": gear("armor") | st.just("none"),
        **dict.fromkeys(("shield", "helmet", "undead", "humanoid"), st.booleans()),
        **dict.fromkeys(
            ("bracers_ac", "ring_of_protection", "cloak_of_protection"), st.integers(0, 6)
        ),
        "weapons": st.lists(gear("weapons"), max_size=3, unique=True).map(tuple),
        "proficiencies": st.lists(pick(["jumping", "tumbling", "rope use"]), unique=True).map(
            tuple
        ),
        "skills": st.dictionaries(pick(list(SKILLS)), st.integers(-30, 99)),
    },
)
rank = st.one_of(
    st.dictionaries(pick(list(GROUPS)), st.integers(1, 100), min_size=1, max_size=3).map(
        lambda c: {"classes": c}
    ),
    pick(["1/2", "1-1", "1", "4+1", "12+3"]).map(lambda hd: {"hd": hd}),
    pick(list(keyed("bestiary"))).map(lambda kind: {"kind": kind}),
    st.just({"zero_level": True}),
)
stated = st.builds(lambda some, rank: Stated(**some, **rank), facts, rank)
lines = stated.map(footpad.Creature)

thieves = st.builds(
    "T{}; Str {}; {}".format, st.integers(1, 20), score, pick(["sap", "club", "mace +1"])
)
muggings = st.builds(footpad.mug, thieves, lines, rules=pick(SHIPPED), helpless=st.booleans())
feats = st.one_of(
    st.builds(
        footpad.jump, lines, pick(["running-broad", "standing-high"]), need=st.integers(0, 15)
    ),
    st.builds(footpad.vault, lines, height=st.integers(0, 15)),
    st.builds(footpad.tightrope, lines, length=st.integers(1, 120), width=st.integers(1, 14)),
    st.builds(footpad.fall, lines, st.integers(0, 80)),
)

# Text made of the reader's own words finds far more corners than random letters do.
marks = pick([*" ;:,()[]/-+'\"\n\t|.%½’İſK", "; ", "\n\n", "d", "th", "level", "tall", "or"])
words = (pick(list(word_meanings())) | pick([*labels(), *CLASS_WORDS, *"FTCDSIMWAP"])).flatmap(
    lambda word: pick([word, f"{word} "])
)
jumble = st.lists(words | marks | st.integers(0, 30).map(str), max_size=14).map("".join)
any_text = st.text() | jumble


@given(muggings | feats)
def test_odds_sum_to_one(action):
    assert sum(action.odds().values()) == action.allowed


@settings(max_examples=60)
@given(muggings | feats)
def test_playing_every_face_gives_the_same_odds(action):
    assume(action.allowed)
    found = Counter()

    def throw(rolls, chance):
        ruling = action.follow(rolls)
        if ruling.outcome:
            found[ruling.outcome] += chance
            return
        dice = ruling.played.waiting.dice
        for rolled, times in enumerate(ways(dice.count, dice.sides), dice.count):
            throw([*rolls, rolled], chance * Fraction(times, dice.sides**dice.count))

    assume(action.rules.name != "noah-revised" or action.request.helpless)  # Else 240,000 plays.
    throw([], Fraction(1))
    assert found == nonzero(action.odds())


@given(muggings | feats, st.integers())
def test_every_ruling_can_be_shown_within_80_columns(action, seed):
    for ruling in (action.roll(seed=seed), action.unrolled()):
        assert max(map(len, str(ruling).split("\n"))) <= 80
        assert ruling.as_dict()["outcome"] == ruling.outcome


@settings(max_examples=300)
@given(stated)
def test_a_stat_line_reads_back_the_same(facts):
    assert read_line(stat_line(facts)) == facts


@settings(max_examples=300)
@given(stated)
def test_a_stat_line_means_the_same_when_it_is_typed(facts):
    assume(not (facts.kind and facts.race))  # `ogre; elf` is two kinds at once.
    who = footpad.creature(stat_line(facts, named=False).upper())
    assert (who.stated, who.warnings) == (structs.replace(facts, name=None), ())
    assert not who.reworded


def reading(read, text):
    try:
        who = read(text)
    except footpad.FootpadError as error:
        return str(error)
    return who.stated, who.warnings


@settings(max_examples=500)
@given(stated, st.booleans(), st.randoms(use_true_random=False))
def test_the_shortcut_for_a_stat_line_agrees_with_the_typed_reader(facts, shuffled, random):
    pieces = stat_line(facts, named=False).split("; ")
    if shuffled:
        pieces = random.sample(pieces, random.randint(1, len(pieces)))
    line = "; ".join(pieces)
    assume(line and read_line(line))
    assert reading(find_creature, line) == reading(partial(read_creature, saved=None), line)


@settings(max_examples=300)
@given(stated, stated | facts.map(lambda some: Stated(**some)))
def test_a_changed_creature_reads_back_the_same(sheet, changes):
    who = changed(footpad.Creature(sheet), changes, Recalculate.ALWAYS)
    assert read_line(str(who)) == who.stated


PHRASES = [text for text, means in CASES if means[0] != "!"]
remarks = st.builds(
    "{} {} {}".format,
    pick(["hates", "wants a", "afraid of", "once fought", "sells", "brother of an", "zork"]),
    pick(list(word_meanings()))
    | pick(["AC 2", "Str 18", "F5", "5 hp", "3rd level mage", "7' tall"]),
    pick(["", "", "a lot", ", undead", "and elves", "(helmet)", "in plate mail", "+1"]),
)


@settings(max_examples=1000)
@given(pick([*PHRASES, *PASTED]) | stated.map(partial(stat_line, named=False)), remarks)
def test_a_remark_is_asked_about_or_changes_no_number(text, remark):
    try:
        who = footpad.creature(text)
    except footpad.FootpadError:
        reject()
    try:
        remarked = footpad.creature(f"{text}; {remark}")
    except footpad.FootpadError as asked:
        assert "could change the ruling" in str(asked)
        return
    assert stat_line(remarked.stated, named=False) == stat_line(who.stated, named=False)
    assert remark.split()[0] in " ".join(remarked.warnings) or " more." in remarked.warnings[-1]


@settings(max_examples=1000)
@given(any_text, pick(["", "F2; ", "Bob\nF2\n"]), pick(SHIPPED))
def test_any_text_gives_a_ruling_or_our_error(text, start, rules):
    with contextlib.suppress(footpad.FootpadError):
        who = footpad.creature(start + text)
        assert read_line(stat_line(who.stated)) == who.stated  # So it can be saved.
        assert Layout().text(who.as_sheet()).replace("\n", "").count("\x1b") == 0
        ruling = footpad.mug("T5", who, rules=rules).roll()
        assert bool(ruling.outcome) == ruling.allowed


@settings(max_examples=300)
@given(
    pick(list(types())),
    any_text | st.integers() | st.floats() | st.booleans() | st.none(),
    pick(SHIPPED),
)
def test_any_setting_gives_a_ruling_or_our_error(key, value, rules):
    with contextlib.suppress(footpad.FootpadError):
        blow = footpad.mug("T5", "guard", rules=rules, settings={key: value})
        assert str(blow)


@given(
    st.binary() | any_text.map(lambda text: f"Name,HD,AC\n{text}".encode()),
    pick(["a.csv", "a.txt", "a.toml"]),
)
def test_any_file_gives_creatures_or_our_error(data, name):
    with contextlib.suppress(footpad.FootpadError):
        found = Import()
        found.read(data, name)
        assert found.creatures or found.problems


HEADERS = pick([*labels(), "Type", "Undead", "Str %", "Rear AC", "Stats", "Other", "Height (cm)"])


@settings(max_examples=600)
@given(st.lists(st.tuples(HEADERS, jumble), min_size=1, max_size=4), jumble)
def test_any_row_gives_a_creature_that_can_be_saved_or_our_error(cells, name):
    text = io.StringIO()
    csv.writer(text).writerows(zip(("Name", f"Bo {name}"), ("HD", 1), *cells, strict=True))
    with contextlib.suppress(footpad.FootpadError):
        found = Import()
        found.read(text.getvalue().encode(), "a.csv")
        for _, who in found.creatures.values():
            assert read_line(str(who)) == who.stated


@settings(max_examples=300)
@given(st.lists(st.tuples(pick(["", "# ", "## ", "- **", "| ", "> ", "```", "Bo: "]), jumble)))
def test_any_markdown_gives_creatures_or_our_error(lines):
    with contextlib.suppress(footpad.FootpadError):
        found = Import()
        found.read("\n".join(map("".join, lines)).encode(), "a.md")
        assert found.creatures or found.problems


@given(stated, names.filter(lambda name: ";" not in name and not name[-1].isdigit()))
def test_a_creature_survives_the_cast_file_and_csv(cast_file, facts, name):
    cast_file.unlink(missing_ok=True)
    who = named(footpad.Creature(facts), name)
    Cast().add([who])
    assert [each.stated for each in Cast().creatures().values()] == [who.stated]
    found = Import()
    found.read(export_csv(Cast())[0], "cast.csv")
    assert [each.stated for _, each in found.creatures.values()] == [who.stated]
