"""Playing a plan at the terminal's prompts, where the DM can also depart from it."""

import random
import sys
import textwrap
from collections.abc import Callable
from functools import partial

import click

from footpad.actions.ruling import Rolling
from footpad.dice.play import parse_rolls, read_roll
from footpad.errors import FootpadError
from footpad.plans import play_words as words
from footpad.plans.plan import Plan, PlanRuling
from footpad.plans.quantities import MAX_ROUNDS, read_rounds
from footpad.plans.table import Table
from footpad.text import printable

Answer = Callable[[Table], None]
_DECLARATIONS = ("skip", "made", "failed", "alarm", "no alarm")
_HELP = "Enter rolls a die. You can also type wait N, skip, made, failed, alarm, no alarm or undo."


def _say(text: str, indent: str = "") -> None:
    lines = textwrap.wrap(printable(text), 80, initial_indent=indent, subsequent_indent="    ")
    click.echo("\n".join(lines), err=True)


def _answer(table: Table, typed: str, dice: random.Random) -> Answer:
    assert table.waiting
    word, _, rest = typed.partition(" ")
    if not typed:
        rolled = table.waiting.dice.roll(partial(dice.randint, 1))
        return partial(Table.add_die, rolled=rolled, is_given=False)
    if word == "wait":
        return partial(Table.wait, rounds=read_rounds("wait", rest or 1, 1, MAX_ROUNDS))
    if typed in _DECLARATIONS:
        return partial(Table.declare, what=typed)
    if typed[0].isalpha():
        raise FootpadError("That is neither a roll nor a command.", remedy=_HELP)
    return partial(Table.add_die, rolled=read_roll(table.waiting, typed), is_given=True)


class _Narrator:
    """Says what has happened since the last prompt, and what comes next."""

    def __init__(self) -> None:
        self._told: set[tuple[int, str]] = set()
        self._last: tuple[str, str] | None = None

    def tell(self, table: Table) -> None:
        for index, entry in enumerate(table.log):
            title = "" if entry.member else entry.title
            for text in filter(None, [title, words.entry_verdict(entry), *entry.news]):
                if (index, text) not in self._told:
                    _say(text, "  ")
        self.skip_to(table)
        if not (current := table.current):
            return
        title, situation = words.entry_title(current), words.situation(table)
        if self._last != (title, situation):
            self._last = title, situation
            _say("")
            _say(title)
            _say(f"{situation} {words.from_here(table)}".strip(), "  ")

    def skip_to(self, table: Table) -> None:
        self._told = {
            (index, text)
            for index, entry in enumerate(table.log)
            for text in (entry.title, words.entry_verdict(entry), *entry.news)
        }


def play_at_prompts(job: Plan, rolling: Rolling) -> PlanRuling:
    table, narrator, dice = job.table(), _Narrator(), random.Random(rolling.seed)
    given = parse_rolls(str(rolling.rolls or ""))
    answers: list[Answer] = []
    _say(_HELP)
    while table.waiting:
        if given:
            answers.append(partial(Table.add_die, rolled=given.pop(0), is_given=True))
            answers[-1](table)
            continue
        narrator.tell(table)
        click.echo(f"{words.prompt(table)}: ", nl=False, err=True)
        typed = " ".join(sys.stdin.readline().lower().split())
        if typed == "undo":
            _say("The last answer is taken back." if answers else "There is nothing to undo.", "  ")
            answers, table, narrator = answers[:-1], job.table(), _Narrator()
            for answer in answers:
                answer(table)
            narrator.skip_to(table)
            continue
        try:
            answers.append(_answer(table, typed, dice))
        except FootpadError as error:
            _say(str(error.message))
        else:
            answers[-1](table)
    ruling = PlanRuling(job, table, tuple(given))
    ruling.is_explained = rolling.explain
    return ruling
