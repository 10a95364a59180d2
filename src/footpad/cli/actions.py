"""The five commands that take dice. One function rules on them all."""

import sys
from collections.abc import Callable
from typing import Any

import click

from footpad import library
from footpad.actions.action import Action
from footpad.actions.feat import Feat
from footpad.books.acrobatics import JUMPS
from footpad.cli import options
from footpad.cli.options import creature_argument, flag, together
from footpad.cli.output import show_json, show_sheet
from footpad.dice.play import check_roll, parse_rolls
from footpad.dice.steps import Amount, Check
from footpad.errors import FootpadError
from footpad.reports.rulings import each_armor_sheet, ruling_json, ruling_sheet
from footpad.reports.steps import question

_dice_options = together(
    flag("--odds", "Roll nothing; show what is needed."),
    click.option("--rolls", default="", metavar="N,N,...", help="The players' dice, in order."),
    flag("--ask", "Prompt for each die; Enter rolls it."),
    click.option("--seed", type=int, metavar="N", help="Make Footpad's rolls repeatable."),
    options.rules_options,
    options.cast_option,
    options.json_option,
)
_feat_options = together(flag("--each-armor", "Show the chance in every armor."), _dice_options)


def _length(
    name: str, about: str, default: str | None = None, unit: str = "FEET"
) -> options.Decorator:
    return click.option(name, default=default, metavar=unit, help=about)


def _ask(step: Check | Amount) -> int | None:
    while True:
        click.echo(f"{question(step)} [Enter rolls it]: ", nl=False, err=True)
        answer = sys.stdin.readline().strip()
        try:
            rolls = parse_rolls(answer)
            return check_roll(step, rolls[0] if len(rolls) == 1 else answer) if rolls else None
        except FootpadError as error:
            click.echo(error, err=True)


def _rule(
    make: Callable[..., Action],
    *,
    odds: bool,
    rolls: str,
    ask: bool,
    seed: int | None,
    as_json: bool,
    each_armor: bool = False,
    **arguments: Any,
) -> None:
    action = make(**arguments)
    if odds or each_armor:
        ruling = action.unrolled(rolls)
    else:
        ruling = action.roll_asking(_ask if ask else None, rolls, seed)
    if as_json:
        show_json(ruling_json(ruling, each_armor=each_armor))
    else:
        show_sheet(
            each_armor_sheet(action)
            if each_armor and isinstance(action, Feat)
            else ruling_sheet(ruling)
        )


@click.command()
@creature_argument("thief")
@creature_argument("victim")
@click.option(
    "--weapon", shell_complete=options.WEAPONS, help="Default: the thief's own, else a sap."
)
@options.victim_options
@flag("--out-of-reach", "The head is out of reach.")
@click.option("--to-hit", default=0, metavar="N", help="Add to the attack roll.")
@click.option("--save-bonus", default=0, metavar="N", help="Add to the victim's saving throw.")
@flag("--sneak", "Roll Move Silently first.")
@_dice_options
def mug(**arguments: Any) -> None:
    """Rule on a knock-out blow.

    THIEF and VICTIM are each a name from the cast or bestiary, a stat line, or a name with changes.

    \b
    Examples:
      footpad mug T9 ogre
      footpad mug "halfling T4; club" "guard; helmet" --odds
      footpad mug "F3/T3; Str 16" "C5; Con 14" --rules noah --rolls 12,2,52
    """
    _rule(library.mug, **arguments)


@click.command()
@creature_argument("who")
@click.argument("kind", shell_complete=options.completing(lambda: JUMPS))
@_length("--need", "The distance to clear.")
@_feat_options
def jump(**arguments: Any) -> None:
    """Rule on a jump.

    KIND is running-broad, running-high, standing-broad or standing-high.

    \b
    Examples:
      footpad jump "elf T5; leather" running-broad --need 12
      footpad jump F4 running-high --need "3'6" --each-armor
    """
    _rule(library.jump, **arguments)


@click.command()
@creature_argument("who")
@_length("--pole", "The pole's length. Default: 12.")
@_length("--height", "The height to clear.")
@_length("--span", "The gap to cross.")
@_length("--extra", "Height that the DM grants above the pole.")
@_feat_options
def vault(**arguments: Any) -> None:
    """Rule on a pole vault.

    \b
    Example:
      footpad vault "T5; Str 12; elven chain" --pole 12 --height 10
    """
    _rule(library.vault, **arguments)


@click.command()
@creature_argument("who")
@_length("--length", "Default: 60.", default="60")
@_length("--width", "Default: 1.", default="1", unit="INCHES")
@flag("--rod", "He has a balancing rod.")
@click.option(
    "--wind", default=0, metavar="N", help="The penalty for wind or shaking, 2 to 6 by the book."
)
@click.option("--weight", metavar="LB", help="His weight, with all his gear.")
@click.option("--holds", metavar="LB", help="What the rope will bear.")
@_feat_options
def tightrope(**arguments: Any) -> None:
    """Rule on a walk along a rope or beam.

    \b
    Example:
      footpad tightrope "T5; Dex 17; leather" --length 90 --rod
    """
    _rule(library.tightrope, **arguments)


@click.command()
@creature_argument("who")
@click.argument("feet")
@_feat_options
def fall(**arguments: Any) -> None:
    """Rule on a fall, which a tumbler may soften.

    \b
    Example:
      footpad fall "T5; Dex 17; hp 18; elven chain" 30
    """
    _rule(library.fall, **arguments)
