"""Whether the blow is allowed, with every reason that it is not."""

from msgspec import Struct

from footpad.actions.action import Reason
from footpad.books.body import SIZES
from footpad.books.gear import Weapon
from footpad.creatures.creature import Creature
from footpad.errors import FootpadError, whole_number
from footpad.measures import feet_and_inches
from footpad.rules.settings import Requires, exact

MOST_ADJUSTMENT = 100


class Scene(Struct, frozen=True):
    """What the DM says of the moment. `in_reach` is None when he has not said."""

    aware: bool = False
    helpless: bool = False
    in_reach: bool | None = None
    to_hit: int = 0
    save_bonus: int = 0
    sneak: bool = False

    def __post_init__(self) -> None:
        if self.aware and self.helpless:
            raise FootpadError("The victim cannot be both aware and helpless. Choose one.")
        whole_number("--to-hit", self.to_hit, -MOST_ADJUSTMENT, MOST_ADJUSTMENT)
        whole_number("--save-bonus", self.save_bonus, -MOST_ADJUSTMENT, MOST_ADJUSTMENT)


def suits(weapon: Weapon, needs: Requires) -> bool:
    return weapon.melee and (weapon.blunt or needs.weapon == "melee")


def refusals(
    thief: Creature, victim: Creature, weapon: Weapon, needs: Requires, scene: Scene
) -> tuple[Reason, ...]:
    found: list[tuple[str, str]] = []
    if needs.thief and not thief.thief_level:
        found.append(
            ("not_a_thief", f"{thief.name} is no thief. It takes a thief level, as in F3/T1.")
        )
    elif scene.sneak and not thief.thief_level and "move_silently" not in thief.stated.skills:
        found.append(
            ("cannot_sneak", f'{thief.name} has no Move Silently. Give it, as in "; MS 40".')
        )
    if not suits(weapon, needs):
        kind = "blunt melee" if needs.weapon == "blunt" else "damaging melee"
        found.append(
            ("weapon", f"The {weapon.name} is not a {kind} weapon. A sap or a club would do.")
        )
    if needs.unaware and scene.aware:
        found.append(("aware", f"{victim.name} is aware of him. He must be unaware or helpless."))
    if needs.humanoid and victim.stated.humanoid is False:
        text = f"{victim.name} is not humanoid. Only a house rule (requires.humanoid) allows that."
        found.append(("not_humanoid", text))
    if needs.living and victim.undead:
        found.append(
            ("undead", f"{victim.name} is undead. Only a house rule (requires.living) allows that.")
        )
    if needs.bare_head and victim.defense.helmet.value:
        found.append(("helmet", f"{victim.name} wears a helmet. It must come off first."))
    if scene.in_reach is False:
        found.append(
            ("out_of_reach", f"{victim.name} is out of reach. It takes a ledge or the like.")
        )
    found += _too_large(thief, victim, needs, scene)
    return tuple([Reason(*each) for each in found])


def _too_large(
    thief: Creature, victim: Creature, needs: Requires, scene: Scene
) -> list[tuple[str, str]]:
    found = []
    his, theirs = thief.size.value, victim.size.value
    if needs.max_height_ratio != "none":
        ratio, height = exact(needs.max_height_ratio), victim.height.value
        if height > ratio * thief.height.value:
            text = (
                f"{victim.name} ({feet_and_inches(height)}) is more than {needs.max_height_ratio:g} "
                f"times as tall as {thief.name} ({feet_and_inches(thief.height.value)}). "
                f"It takes an attacker of {feet_and_inches(height / ratio)} or more."
            )
            found.append(("too_tall", text))
    if needs.small_needs_reach and his in "TS" and theirs in "HG" and scene.in_reach is None:
        text = (
            f"{thief.name} (size {his}) cannot reach the head of {victim.name} (size {theirs}). "
            "From a ledge, or with the victim seated, he is in reach (--in-reach)."
        )
        found.append(("out_of_reach", text))
    largest = SIZES.index(needs.max_size)
    if needs.max_sizes_larger != "none":
        largest = min(largest, SIZES.index(his) + needs.max_sizes_larger)
    if SIZES.index(theirs) > largest:
        text = (
            f"{victim.name} is size {theirs}. {thief.name} can fell size {SIZES[largest]} at most."
        )
        found.append(("too_large", text))
    return found
