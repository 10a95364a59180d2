# Made by tests/generate.py, so that editors can show each call. Do not edit it.
from collections.abc import Iterable, Mapping
from fractions import Fraction

from footpad.actions.action import Action as Action
from footpad.actions.action import Ruling as Ruling
from footpad.actions.backstabbing import Backstab
from footpad.actions.checking import SkillCheck
from footpad.actions.falling import Fall
from footpad.actions.jumping import Jump
from footpad.actions.mugging import Mugging
from footpad.actions.player_card import PlayerCard
from footpad.actions.saving_throw import SavingThrow
from footpad.actions.skills import Skills
from footpad.actions.sneaking import Sneak
from footpad.actions.tightrope import Tightrope
from footpad.actions.tumbling import Tumble
from footpad.actions.vaulting import Vault
from footpad.api import Changes
from footpad.api import compare as compare
from footpad.api import creature as creature
from footpad.api import plan as plan
from footpad.campaign.stores import CastPath
from footpad.creatures.creature import Creature as Creature
from footpad.errors import FootpadError as FootpadError
from footpad.rules.loading import Rules

def mug(
    thief: str | Creature,
    victim: str | Creature,
    *,
    weapon: str | None = None,
    aware: bool = False,
    helpless: bool = False,
    in_reach: bool = False,
    out_of_reach: bool = False,
    to_hit: int = 0,
    save_bonus: int = 0,
    sneak: bool = False,
    scene: Iterable[str] | str = ...,
    alertness: int = 0,
    allow: Iterable[str] | str = ...,
    rounds: int | None = None,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Mugging:
    """Rule on a knock-out blow.

    :param thief: A name, a stat line or a phrase.
    :param victim: A name, a stat line or a phrase.
    :param weapon: Default: the thief's own, else a sap to mug or a dagger to backstab.
    :param aware: The victim expects trouble.
    :param helpless: The victim is asleep or held.
    :param in_reach: The victim is within reach, as from a ledge.
    :param out_of_reach: The victim is out of reach.
    :param to_hit: Add to the attack roll.
    :param save_bonus: Add to the victim's save.
    :param sneak: Roll for sneaking up first.
    :param scene: What helps or hinders the victim, such as darkness or suspicious. Repeat it
        for more.
    :param alertness: Add to the victim's surprise roll.
    :param allow: Waive the refusal with this code. Repeat it for more.
    :param rounds: How long the victim must stay out.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def backstab(
    thief: str | Creature,
    victim: str | Creature,
    *,
    weapon: str | None = None,
    aware: bool = False,
    helpless: bool = False,
    in_reach: bool = False,
    out_of_reach: bool = False,
    to_hit: int = 0,
    save_bonus: int = 0,
    sneak: bool = False,
    scene: Iterable[str] | str = ...,
    alertness: int = 0,
    allow: Iterable[str] | str = ...,
    in_melee: bool = False,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Backstab:
    """Rule on a backstab.

    :param thief: A name, a stat line or a phrase.
    :param victim: A name, a stat line or a phrase.
    :param weapon: Default: the thief's own, else a sap to mug or a dagger to backstab.
    :param aware: The victim expects trouble.
    :param helpless: The victim is asleep or held.
    :param in_reach: The victim is within reach, as from a ledge.
    :param out_of_reach: The victim is out of reach.
    :param to_hit: Add to the attack roll.
    :param save_bonus: Add to the victim's save.
    :param sneak: Roll for sneaking up first.
    :param scene: What helps or hinders the victim, such as darkness or suspicious. Repeat it
        for more.
    :param alertness: Add to the victim's surprise roll.
    :param allow: Waive the refusal with this code. Repeat it for more.
    :param in_melee: A fight is going on around a helpless victim.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def check(
    who: str | Creature,
    skill: str,
    *,
    modifier: float | Fraction | str = 0,
    surface: Iterable[str] | str = ...,
    victim: str | Creature | None = None,
    allow: Iterable[str] | str = ...,
    height: float | Fraction | str | None = None,
    in_nature: bool = False,
    lock: str | None = None,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> SkillCheck:
    """Roll a thief skill or an ability check. Anyone may climb or listen.

    :param who: A name, a stat line or a phrase.
    :param skill: Which skill or ability.
    :param modifier: Add to the score: percent for a skill, points on a d20.
    :param surface: For a climb: rope, handholds, tree, sloping, rough, smooth, very smooth, wet
        or icy. Repeat it for more.
    :param victim: For a pocket: whose it is. The victim may notice.
    :param allow: Waive the refusal with this code. Repeat it for more.
    :param height: For a climb: how high. This adds its time, and the risk of a fall.
    :param in_nature: For a ranger or a cloak of elvenkind: in natural surroundings.
    :param lock: For a lock: its quality, which is wretched, poor, good, excellent, superior or
        masterful.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def sneak(
    who: str | Creature,
    *,
    victim: str | Creature | None = None,
    scene: Iterable[str] | str = ...,
    alertness: int = 0,
    modifier: int = 0,
    in_nature: bool = False,
    allow: Iterable[str] | str = ...,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Sneak:
    """Rule on creeping past someone. Anyone may try.

    :param who: A name, a stat line or a phrase.
    :param victim: Who might notice. Default: nobody in particular.
    :param scene: What helps or hinders the victim, such as darkness or suspicious. Repeat it
        for more.
    :param alertness: Add to the victim's surprise roll.
    :param modifier: Add to Move Silently, in percent.
    :param in_nature: For a ranger or a cloak of elvenkind: in natural surroundings.
    :param allow: Waive the refusal with this code. Repeat it for more.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def save(
    who: str | Creature,
    versus: str,
    *,
    modifier: int = 0,
    allow: Iterable[str] | str = ...,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> SavingThrow:
    """Roll a saving throw.

    :param who: A name, a stat line or a phrase.
    :param versus: What it is against.
    :param modifier: Add to the roll.
    :param allow: Waive the refusal with this code. Repeat it for more.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def jump(
    who: str | Creature,
    kind: str,
    *,
    need: float | Fraction | str | None = None,
    drop: float | Fraction | str | None = None,
    allow: Iterable[str] | str = ...,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Jump:
    """Rule on a jump.

    :param who: A name, a stat line or a phrase.
    :param kind: Which of the four jumps.
    :param need: The distance to clear.
    :param drop: How far anyone who fails falls.
    :param allow: Waive the refusal with this code. Repeat it for more.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def vault(
    who: str | Creature,
    *,
    pole: float | Fraction | str | None = None,
    height: float | Fraction | str = ...,
    span: float | Fraction | str = ...,
    extra: float | Fraction | str = ...,
    allow: Iterable[str] | str = ...,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Vault:
    """Rule on a pole vault.

    :param who: A name, a stat line or a phrase.
    :param pole: The pole's length. Default: 12.
    :param height: The height to clear.
    :param span: The gap to cross.
    :param extra: Height that the DM grants above the pole.
    :param allow: Waive the refusal with this code. Repeat it for more.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def tightrope(
    who: str | Creature,
    *,
    length: float | Fraction | str = ...,
    width: float | Fraction | str = ...,
    rod: bool = False,
    wind: int = 0,
    weight: str | None = None,
    holds: str | None = None,
    drop: float | Fraction | str | None = None,
    allow: Iterable[str] | str = ...,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Tightrope:
    """Rule on a walk along a rope or beam.

    :param who: A name, a stat line or a phrase.
    :param length: Default: 60.
    :param width: Default: 1.
    :param rod: With a balancing rod.
    :param wind: The penalty for wind or shaking, 2 to 6 by the book.
    :param weight: The walker's weight, with all gear.
    :param holds: What the rope will bear.
    :param drop: How far anyone who fails falls.
    :param allow: Waive the refusal with this code. Repeat it for more.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def fall(
    who: str | Creature,
    feet: float | Fraction | str,
    *,
    allow: Iterable[str] | str = ...,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Fall:
    """Rule on a fall, which a tumbler may soften.

    :param who: A name, a stat line or a phrase.
    :param feet: How far.
    :param allow: Waive the refusal with this code. Repeat it for more.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def tumble(
    who: str | Creature,
    *,
    lost_initiative: bool = False,
    attacking: bool = False,
    armed: bool = False,
    allow: Iterable[str] | str = ...,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Tumble:
    """Show a tumbler's AC and attack bonuses in armor.

    :param who: A name, a stat line or a phrase.
    :param lost_initiative: The tumbler lost the initiative.
    :param attacking: The tumbler attacks this round.
    :param armed: The tumbler fights with a weapon.
    :param allow: Waive the refusal with this code. Repeat it for more.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def skills(
    who: str | Creature,
    *,
    armor: str | None = None,
    points: Mapping[str, int] = ...,
    rules: Rules = None,
    settings: Changes = None,
    cast: CastPath = None,
) -> Skills:
    """Show thief skills in armor, each with its parts.

    :param who: A name, a stat line or a phrase.
    :param armor: Try this armor instead of the thief's own.
    :param points: Points spent on a skill.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """

def card(
    who: str | Creature, *, rules: Rules = None, settings: Changes = None, cast: CastPath = None
) -> PlayerCard:
    """Show a thief's skills, blows, jumps and saves on one sheet, for the player.

    :param who: A name, a stat line or a phrase.
    :param rules: A rule set's name or file. Default: as on the command line.
    :param settings: Changes to the rule set, by the names of its settings.
    :param cast: The cast file. Default: as on the command line.
    """
