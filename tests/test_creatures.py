"""What the books derive from what is stated."""

import pytest
from helpers import answer, run

import footpad
from footpad.creatures.stated import FIELDS

DERIVED = {
    "F3/T3": {"thac0": 18, "save": 12, "level": 3, "hp": 13, "size": "M"},
    "C4": {"thac0": 18, "save": 12, "hp": 18},
    "M7": {"thac0": 18, "save": 11},
    "F25": {"thac0": -4, "save": 4, "hp": 97, "shock": 99},
    "P5": {"save": 10},
    "0-level": {"thac0": 20, "save": 17, "level": 0, "hp": 3, "shock": 70},
    "HD 1/2": {"thac0": 20, "save": 17, "level": 0, "hp": 2},
    "HD 1-1": {"thac0": 20, "save": 17, "level": 0, "hp": 3},
    "HD 1": {"thac0": 19, "save": 15},
    "HD 4+1": {"thac0": 17, "save": 12, "level": 4, "hp": 19, "shock": 78},
    "HD 6+6": {"thac0": 13, "save": 11},
    "HD 5+6; Int 0": {"save": 14, "save_paralyzation": 10},
    "HD 25": {"thac0": 5, "save": 4},
    "M9; HD 9": {"save": 11, "thac0": 18},
    "ogre; T3": {"level": 4, "thac0": 17},
    "dwarf F1; Con 18": {"save": 15, "shock": 99, "size": "M", "height_ft": 4.0417},
    "F1; height 4'": {"size": "S"},
    "F1; height 7'": {"size": "M"},
    "F1; SZ L": {"height_ft": 9.5},
    "HD 9; SZ G": {"height_ft": 30},
    "HD 2": {"height_ft": 5.5},
    "guard": {"ac": 7, "head_ac": 10, "height_ft": 5.9167},
    "F1; Dex 17; chain mail; shield": {"ac": 1, "rear_ac": 5, "head_ac": 10},
    "F1; Dex 16; AC 2; shield; helmet": {"rear_ac": 5, "head_ac": 5},
    "F1; AC 2; shield +1; helmet": {"rear_ac": 4},
    "F1; Dex 6; leather": {"rear_ac": 9, "head_ac": 10},
    "F1; Dex 3": {"ac": 10, "rear_ac": 10},
    "F1; helmet; head AC 3": {"head_ac": 3},
    "HD 3; AC 5 (8)": {"natural_ac": 8, "head_ac": 8},
    "HD 3; AC 5; chain mail": {"head_ac": 10},
    "HD 3; AC 5; ring of protection +1": {"head_ac": 5, "save": 13},
    "ogre; leather": {"ac": 4, "head_ac": 5},
    "ogre; plate mail": {"ac": 3},
    "orc": {"ac": 6, "rear_ac": 7, "head_ac": 10},
    "orc; no shield": {"ac": 7},
    "frost giant": {"helmet": True, "head_ac": 0, "thac0": 7},
    "frost giant; no helmet": {"head_ac": 5},
    "F1; ring of protection +2": {"rear_ac": 8, "head_ac": 8, "save": 13},
    "F1; ring of protection +4": {"rear_ac": 6, "save": 13},
    "F1; leather +1; ring of protection +2": {"rear_ac": 7, "save": 13},
    "F1; save 12; ring of protection +2": {"save": 12},
    "F1; leather; cloak of protection +1; ring +1": {"rear_ac": 6, "save": 13},
    "F1; shield; cloak of protection +1": {"rear_ac": 10, "save": 15},
    "F1; chain; cloak of protection +1": {"rear_ac": 5, "save": 15},
    "M3; bracers AC 6": {"ac": 6, "head_ac": 10},
    "female halfling T4": {"height_ft": 3.25},
    "half-orc F1": {"height_ft": 5.5, "size": "M"},
    "thug": {"level": 1, "height_ft": 5.9167, "head_ac": 10},
    "dwarf guard": {"ac": 7, "height_ft": 4.0417},
}


@pytest.mark.parametrize("line", DERIVED)
def test_derived(line):
    derived = answer("show", line)["derived"]
    assert {key: derived[key] for key in DERIVED[line]} == DERIVED[line]


def test_stated_holds_no_guess():
    shown = answer("show", "Gribble: dwarf C5")
    assert shown["stated"] == {"name": "Gribble", "race": "dwarf", "classes": {"cleric": 5}}
    assert any("22 hp" in each for each in shown["assumptions"])


def test_a_level_is_asked_for_only_when_it_is_needed():
    assert footpad.fall("Dex 17; hp 30", 30).allowed
    assert answer("show", "hp 5")["derived"]["level"] is None
    with pytest.raises(footpad.FootpadError, match="no class or Hit Dice"):
        footpad.mug("T5", "hp 5; AC 4")


def test_an_attacker_needs_a_level_only_where_the_rule_counts_it():
    assert footpad.mug("THAC0 15", "F3", rules="fighters-handbook").allowed
    assert not footpad.mug("THAC0 15", "F3").allowed
    for rules, settings in (
        ("handbook", {"requires.thief": False}),
        ("fighters-handbook", {"chance.per_level": 1}),
    ):
        with pytest.raises(footpad.FootpadError, match="no class or Hit Dice"):
            footpad.mug("THAC0 15", "F3", rules=rules, settings=settings)


@pytest.mark.parametrize("rank", ["F5", "HD 5"])
def test_a_0_level_creature_saved_with_a_rank_keeps_it(rank):
    run("cast", "add", "cook", "0-level; hp 3")
    run("cast", "add", "cook", f"cook; {rank}", "--replace")
    assert answer("show", "cook")["derived"]["level"] == 5


@pytest.mark.parametrize(("subrace", "race"), [("drow", "elf"), ("duergar", "dwarf")])
def test_a_subrace_has_its_races_skill_adjustments(cast_file, subrace, race):
    cast_file.write_text(f'[creatures]\nVhaun = "{subrace}; T5; leather; no shield"')
    assert footpad.skills("Vhaun").skills == footpad.skills(f"{race} T5; leather").skills
    assert footpad.skills("Vhaun").skills != footpad.skills("human T5; leather").skills


@pytest.mark.parametrize(("change", "lost"), [("T6", "I4/T5"), ("ring +1", "protection +2")])
def test_a_change_that_drops_a_class_or_a_stronger_ring_says_so(change, lost):
    run("cast", "add", "nib", "gnome I4/T5; ring +2")
    (warning,) = answer("show", f"nib; {change}")["warnings"]
    assert lost in warning
    assert answer("show", "nib; I4/T6; ring +3")["warnings"] == []


def test_a_moved_save_stays_one_that_can_be_stated():
    run("cast", "add", "wisp", "F1; save 20; cloak of protection +1")
    run("cast", "add", "wisp", "wisp; chain mail", "--replace")
    assert answer("show", "wisp")["stated"]["save"] == 20


def test_a_stated_head_ac_goes_only_when_the_helmet_really_changes():
    run("cast", "add", "hood", "F2; head AC 6")
    found = [
        answer("show", f"hood; {each}")["derived"]["head_ac"] for each in ("no helmet", "helmet")
    ]
    assert found == [6, 8]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("chain mail", {"ac": 3, "skills": {"move_silently": 15}}),
        ("chain mail; AC 1; MS 50", {"ac": 1, "skills": {"move_silently": 50}}),
        ("shield", {"ac": 5, "thac0": 18}),
        ("T9", {"thac0": None, "save": None}),
        ("Con 18", {"shock": None}),
        ("ring +1", {"ac": 5, "save": 10}),
        ("sap", {"weapons": ["club", "sap"]}),
    ],
)
def test_a_change_to_a_saved_creature_leaves_no_stale_number(changes, expected):
    run(
        "cast",
        "add",
        "pete",
        "T5; Dex 16; Con 12; leather; AC 6; THAC0 18; save 11; shock 80; MS 55; club",
    )
    stated = answer("show", f"pete; {changes}")["stated"]
    assert {key: stated.get(key) for key in expected} == expected


@pytest.mark.parametrize("key", [key for key, field in FIELDS.items() if field.limits])
def test_a_number_at_either_limit_or_at_zero_is_shown_saved_and_ruled_on(key):
    limits = FIELDS[key].limits
    for value in {limits[0], limits[-1], *({0} & set(limits))}:
        who = footpad.creature(f"T3; {FIELDS[key].piece(value)}")
        assert footpad.creature(str(who)).stated == who.stated
        for rules in ("handbook", "noah"):
            assert sum(footpad.mug(who, who, rules=rules, sneak=True).odds().values()) == 1


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("F5; Con 18", 47),
        ("T12; Con 18", 59),  # Only a warrior gets more than 2, and only on dice that are rolled.
        ("F6/D6; Con 17", 48),
        ("M8; Con 3", 10),  # A die gives at least 1.
        ("HD 2; Con 18", 9),
    ],
)
def test_constitution_adjusts_the_hit_points_of_a_class(line, hp):
    assert footpad.creature(line).as_dict()["derived"]["hp"] == hp
