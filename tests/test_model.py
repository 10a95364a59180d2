"""Every rule set against an icepool model that shares no code or tables with Footpad."""

from fractions import Fraction
from math import ceil, floor
from types import SimpleNamespace

import pytest
from helpers import EXAMPLES, nonzero
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die, d, d20, d100

import footpad

OUT, AWAKE = "knocked_out", "awake"
STRENGTH = {"3": (-3, -1), "10": (0, 0), "17": (1, 1), "18/76": (2, 4), "18/00": (3, 6)}
SHOCK = {3: 35, 10: 70, 14: 88, 18: 99}
ARMOR = {"no armor": 10, "leather": 8, "chain mail": 5, "full plate": 1}
WEAPONS = {
    "sap": (d(2), d(2)),
    "club": (d(6), d(3)),
    "warhammer": (d(4) + 1, d(4)),
    "morning star": (2 @ d(4), d(6) + 1),
}
BLADES = {
    "dagger": (d(4), d(3)),
    "long sword": (d(8), d(12)),
    "broad sword": (2 @ d(4), d(6) + 1),
    "two-handed sword": (d(10), 3 @ d(6)),
}
# A fighter's saves, for levels 1-2, 3-4 and so on.
PETRIFICATION = (15, 14, 12, 11, 9, 8, 6, 5)
PARALYZATION = (14, 13, 11, 10, 8, 7, 5, 4)

matchups = st.builds(
    SimpleNamespace,
    level=st.integers(1, 16),
    strength=st.sampled_from(list(STRENGTH)),
    weapon=st.sampled_from(list(WEAPONS)),
    plus=st.integers(0, 2),
    rank=st.integers(1, 16),
    con=st.sampled_from(list(SHOCK)),
    hp=st.integers(1, 12) | st.integers(1, 60),
    armor=st.sampled_from(list(ARMOR)),
    size=st.sampled_from("SML"),
    helmet=st.booleans(),
    helpless=st.booleans(),
)


def attack(m, modifier, hit, *, head, plus=True, thac0=None):
    ac = ARMOR[m.armor]
    if head:
        ac = min(ac, 8) if m.helmet else 10
    thac0 = 20 - (m.level - 1) // 2 if thac0 is None else thac0
    modifier += STRENGTH[m.strength][0] + m.plus * plus
    lands = d20.map(lambda n: n == 20 or (n > 1 and n + modifier >= thac0 - ac))
    return hit if m.helpless else lands.if_else(hit, "miss")


def damage(m, dice=None, *, plus=True):
    dice = WEAPONS[m.weapon][m.size == "L"] if dice is None else dice
    return (dice + STRENGTH[m.strength][1] + m.plus * plus).clip(1, None)


def save(table, m, bonus):
    return (d20 + bonus >= table[(m.rank - 1) // 2]).if_else(AWAKE, OUT)


def multiplier(m):
    return 1 + min(ceil(m.level / 4), 4)


def wounds(m, points, then):
    return points.map(lambda n: "slain" if n >= m.hp else then(n))


def handbook(m, bonus=0):
    return attack(m, 4, save(PETRIFICATION, m, m.rank - m.level + bonus), head=True)


def noah(m):
    def shock(n):
        target = SHOCK[m.con] - n * {"S": 20, "M": 10, "L": 5}[m.size]
        return AWAKE if m.helmet else (d100 < target).if_else(AWAKE, OUT)

    return attack(m, 0, wounds(m, damage(m), shock), head=True)


def noah_revised(m):
    def shock(n):
        return (d100 < SHOCK[m.con] - 10 * n).if_else(AWAKE, save(PARALYZATION, m, 0))

    return None if m.helmet else attack(m, 0, wounds(m, damage(m), shock), head=True)


def kerry(m):
    real, dice = (Die([1]), d(4) + 4) if m.weapon == "sap" else (d(3), WEAPONS[m.weapon][0])
    stun = dice * (multiplier(m) + 1) + STRENGTH[m.strength][1] + m.plus
    hit = wounds(m, damage(m, real), lambda n: (stun >= m.hp - n).if_else(OUT, AWAKE))
    return None if m.helmet else attack(m, 4, hit, head=False)


def sapping(m, modifier, rate, plus):
    def result(n):
        if ceil(Fraction(n, 4) - Fraction(1, 2)) >= m.hp:
            return "slain"
        return OUT if n >= m.hp else (d100 <= min(n, 8) * rate).if_else(OUT, AWAKE)

    hit = damage(m, plus=plus).map(result)
    return None if m.size == "L" else attack(m, modifier, hit, head=False, plus=plus)


def skill_decides(m):
    chance = m.level * multiplier(m)
    hit = wounds(m, damage(m), lambda n: (d100 <= chance + n).if_else(OUT, AWAKE))
    return attack(m, 4, hit, head=False)


MODELS = {
    "handbook": handbook,
    "noah": noah,
    "noah-revised": noah_revised,
    "kerry": kerry,
    "fighters-handbook": lambda m: sapping(m, 2 - 8, 10 if m.helpless else 5, False),
    "combat-and-tactics": lambda m: sapping(m, 2 + 1 - (8 if m.helmet else 4), 10, True),
    EXAMPLES / "anyone-may-mug.toml": handbook,
    EXAMPLES / "helmets-help.toml": lambda m: handbook(m, 3 * m.helmet),
    EXAMPLES / "skill-decides.toml": skill_decides,
}


def assert_agrees(die, m, rules, letter="T"):
    victim = f"F{m.rank}; Con {m.con}; hp {m.hp}; SZ {m.size}; {m.armor}; shield; Dex 17"
    odds = footpad.mug(
        f"{letter}{m.level}; Str {m.strength}; {m.weapon} +{m.plus}",
        victim + ("; helmet" if m.helmet else "; no helmet"),
        rules=rules,
        helpless=m.helpless,
    ).odds()
    expected = {} if die is None else {outcome: die.probability(outcome) for outcome in die}
    assert nonzero(odds) == nonzero(expected)


@pytest.mark.parametrize("rules", MODELS, ids=lambda rules: getattr(rules, "stem", rules))
@given(matchups)
def test_odds_equal_the_models(rules, m):
    assert_agrees(MODELS[rules](m), m, rules)


@given(matchups)
def test_anyone_may_mug_for_a_fighter(m):
    hit = save(PETRIFICATION, m, max(m.rank - m.level, 0))
    die = attack(m, 2 - 8, hit, head=True, thac0=21 - m.level)
    assert_agrees(die, m, EXAMPLES / "anyone-may-mug.toml", "F")


@given(
    matchups,
    st.sampled_from(list(BLADES)),
    st.sampled_from([0, -10]),
    st.integers(0, 2),
    st.integers(0, 40),
)
def test_a_backstab(m, blade, death_at, ring, more_hp):
    hp = m.hp + more_hp

    def wound(n):
        state = "hurt" if n < hp else "dying" if hp - n > death_at else "slain"
        saves = d20 + ring >= PARALYZATION[(m.rank - 1) // 2]
        return saves.if_else(state, "slain") if n >= 50 else state

    hit = damage(m, BLADES[blade][m.size == "L"] * multiplier(m)).map(wound)
    die = attack(m, 4 - ring, hit, head=False)
    odds = footpad.backstab(
        f"T{m.level}; Str {m.strength}",
        f"F{m.rank}; hp {hp}; SZ {m.size}; {m.armor}; shield; Dex 17"
        + f"; ring of protection +{ring}" * bool(ring),
        weapon=f"{blade} +{m.plus}",
        helpless=m.helpless,
        in_melee=True,
        settings={"damage.death_at": death_at},
    ).odds()
    assert nonzero(odds) == nonzero({outcome: die.probability(outcome) for outcome in die})


@given(st.integers(0, 250), st.integers(1, 80), st.integers(3, 22))
def test_a_fall(height, hp, dex):
    full = min(height // 10, 20) @ d(6) if height >= 10 else Die([0])
    soft = Die([0]) if height <= 10 else full.map(lambda n: floor(n / 2))
    taken = full if height > 60 else (d20 <= min(dex - 5, 19)).if_else(soft, full)
    spread = footpad.fall(f"T5; Dex {dex}; hp {hp}; chain mail; tumbling", height).spread()
    assert spread == nonzero({n: taken.probability(n) for n in taken})
