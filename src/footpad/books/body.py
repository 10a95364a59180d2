"""Look-ups by ability score, race and size."""

from fractions import Fraction

from footpad.books.table import BookRow, keyed, table

SIZES = "TSMLHG"
GARGANTUAN_FEET = 30  # Size G has no upper limit, so its height is a convention.


def strength_row(score: str) -> BookRow:
    """Return the row of Table 1 for a score such as `16` or `18/76`."""
    whole, _, percentile = score.partition("/")
    band = (int(percentile) or 100) if percentile else 0
    return next(
        row
        for row in table("strength")
        if row["strength"] == whole
        and int(row["exceptional_min"] or 0) <= band <= int(row["exceptional_max"] or 0)
    )


def strength_adjustments(score: str) -> tuple[int, int]:
    """Return the bonuses to hit and to damage."""
    row = strength_row(score)
    return int(row["hit_adjustment"]), int(row["damage_adjustment"])


def reaction_adjustment(dexterity: int) -> int:
    return int(keyed("dexterity")[str(dexterity)]["reaction_adjustment"])


def defensive_adjustment(dexterity: int) -> int:
    return int(keyed("dexterity")[str(dexterity)]["defensive_adjustment"])


def magical_defense_adjustment(wisdom: int) -> int:
    """Player's Handbook, Table 5: the adjustment against magic that attacks the mind."""
    return int(keyed("wisdom")[str(wisdom)]["magical_defense"])


def racial_save_bonus(constitution: int) -> int:
    """Player's Handbook, Table 9: +1 for every 3 1/2 points, up to +5."""
    return min(constitution * 2 // 7, 5)


def poison_adjustment(constitution: int) -> int:
    return int(keyed("constitution")[str(constitution)]["poison_save"])


def hit_point_adjustment(constitution: int, *, is_a_warrior: bool) -> int:
    column = "warrior_hp_per_die" if is_a_warrior else "hp_per_die"
    return int(keyed("constitution")[str(constitution)][column])


def system_shock(constitution: int) -> int:
    return int(keyed("constitution")[str(constitution)]["system_shock_percent"])


def race_size(race: str) -> str:
    return keyed("race-heights")[race]["size"]


def race_height(race: str, *, female: bool) -> Fraction:
    column = "female_mean_in" if female else "male_mean_in"
    return Fraction(keyed("race-heights")[race][column]) / 12


def race_heights(race: str, *, female: bool) -> tuple[Fraction, Fraction]:
    """The shortest and the tallest heights that Table 10 gives."""
    mean = race_height(race, female=female)
    spread = Fraction(keyed("race-heights")[race]["spread_in"]) / 12
    return mean - spread, mean + spread


def is_large(size: str) -> bool:
    return SIZES.index(size) >= SIZES.index("L")


def size_band(size: str) -> int:
    """Return the size's band in Noah's rule: small, medium or giant."""
    return 2 if is_large(size) else 1 if size == "M" else 0


def size_heights(size: str) -> tuple[Fraction, Fraction]:
    """The two ends of a size's band. A height on a boundary belongs to the smaller size."""
    least = Fraction(keyed("size-classes")[size]["over_ft"])
    return max(least + Fraction(1, 12), Fraction(1)), 2 * middle_height(size) - least


def size_of(height: Fraction) -> str:
    rows = table("size-classes")
    return next(
        row["size"] for row in rows if not row["up_to_ft"] or height <= int(row["up_to_ft"])
    )


def middle_height(size: str) -> Fraction:
    row = keyed("size-classes")[size]
    if not row["up_to_ft"]:
        return Fraction(GARGANTUAN_FEET)
    return Fraction(int(row["over_ft"]) + int(row["up_to_ft"]), 2)
