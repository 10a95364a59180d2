"""The commands for the actions. Each is made from the action's own declaration."""

import inspect
import re
from collections.abc import Callable
from typing import Any

import click

from footpad.actions.action import Action, Attempt
from footpad.actions.catalog import ACTIONS, LOOK_UPS
from footpad.actions.request import CREATURE, Field, fields_of
from footpad.cli import options
from footpad.cli.dice import dice_options, ruled
from footpad.cli.options import Decorator
from footpad.cli.output import Output
from footpad.common.messages import flag_of
from footpad.common.text import as_number
from footpad.library.calls import attempt
from footpad.reports.rulings import each_armor_sheet, ruling_json, ruling_sheet

_FORMS: dict[str, dict[str, Any]] = {
    "value": {},
    "number": {"type": as_number},
    "flag": {"is_flag": True},
    "list": {"multiple": True},
    "pairs": {"multiple": True, "callback": options.pairs("MS=30")},
}


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A negative number is an argument, not an option. A space in front tells click so."""
        take_values = {name for p in self.params if not getattr(p, "is_flag", 0) for name in p.opts}
        marked = [
            f" {arg}" if re.match("-[0-9]", arg) and before not in take_values else arg
            for before, arg in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, marked)


def command_for(name: str) -> click.Command:
    if name in LOOK_UPS:
        return _command(LOOK_UPS[name], _look_up, [])
    return _command(ACTIONS[name], _rule, [dice_options])


def _command(
    kind: type[Attempt[Any]], run: Callable[..., None], more: list[Decorator]
) -> click.Command:
    def callback(**arguments: Any) -> None:
        run(kind, **arguments)

    rules = [options.rules_options] if kind.uses_rules else []
    shared = [*more, *rules, options.cast_option, options.output_options]
    options.together(*map(_parameter, fields_of(kind.request_type)), *shared)(callback)
    # Click would wrap the examples into one paragraph.
    about = re.sub(r"(?m)^(?=Examples?:)", "\b\n", inspect.cleandoc(kind.__doc__ or ""))
    return click.command(kind.name, _Command, help=about)(callback)


def _parameter(field: Field) -> Decorator:
    option = field.option
    if option is CREATURE:
        return options.creature_argument(field.name)
    name = flag_of(field.in_messages)
    completion = options.completing(option.words)
    if field.is_argument:
        return click.argument(  # It may be several words, with no need of quotes.
            field.name,
            nargs=-1,
            required=True,
            metavar=name,
            callback=lambda ctx, param, words: " ".join(words),
            shell_complete=completion,
        )
    how = _FORMS[option.form]
    return click.option(
        name, metavar=option.metavar, help=option.about, shell_complete=completion, **how
    )


def _look_up(kind: type[Attempt[Any]], /, output: Output, **arguments: Any) -> None:
    from footpad.reports.results import as_json, as_sheet

    result = attempt(kind, **arguments)
    output.show(lambda: as_sheet(result), lambda: as_json(result))


def _rule(
    kind: type[Action[Any]],
    /,
    *,
    odds: bool,
    rolls: str,
    ask: bool,
    seed: int | None,
    output: Output,
    each_armor: bool,
    **arguments: Any,
) -> None:
    action = attempt(kind, **arguments)
    ruling = ruled(action, odds=odds or each_armor, rolls=rolls, ask=ask, seed=seed)
    output.show(
        lambda: each_armor_sheet(action) if each_armor else ruling_sheet(ruling),
        lambda: ruling_json(ruling, each_armor=each_armor),
    )
