"""Text for any tree of steps: what was rolled, or what would be needed."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct, structs

from footpad.dice.play import Roll
from footpad.dice.steps import Amount, Check, End, Modifiers, Number, Step
from footpad.measures import amount_of, feet_and_inches
from footpad.output.sheet import Line
from footpad.text import in_words


def span_of(low: Number, high: Number, unit: str) -> str:
    if low == high or high < 0:
        return amount_of(high, unit)
    return f"{amount_of(low, unit) if unit == 'feet' else low} to {amount_of(high, unit)}"


def _parts(modifiers: Modifiers, unit: str = "") -> str:
    def signed(value: Number) -> str:
        number = feet_and_inches(value) if unit == "feet" else str(value)
        return f"+{number}" if value > 0 else number

    return ", ".join(f"{signed(each.value)} {each.reason}" for each in modifiers)


def working(step: Check | Amount) -> str:
    if isinstance(step, Check):
        mishap = f"{step.mishap.name} on {step.mishap.least} or more" if step.mishap else ""
        return "; ".join(filter(None, (step.basis, _parts(step.modifiers), mishap)))
    halved = "halved" if step.divisor == 2 else ""
    return "; ".join(filter(None, (_parts(step.modifiers, step.unit), halved, step.note)))


def need(check: Check) -> str:
    """Return what a check needs, such as "needs 9 or more" or "cannot fail"."""
    target, rolls, dice = check.target, check.passing(), check.dice
    if not dice.count:
        return check.words[0 if rolls else 1]
    if not rolls:
        return "cannot pass"
    if len(rolls) == dice.highest - dice.count + 1:
        return "cannot fail"
    if check.needs == "at least":
        edge, words = rolls.start, f"{target} or more"
        best, worst = dice.highest, dice.count
    else:
        edge = rolls.stop if check.needs == "below" else rolls.stop - 1
        words = f"below {target}" if check.needs == "below" else f"{target} or less"
        best, worst = dice.count, dice.highest
    if edge == target:
        return f"needs {words}"
    return f"needs a natural {best}" if len(rolls) == 1 else f"needs anything but a {worst}"


def _label(step: Check | Amount) -> str:
    return in_words(step.name).capitalize()


def question(step: Check | Amount) -> str:
    """Return the prompt for a player's roll."""
    needs = f", {need(step)}" if isinstance(step, Check) else ""
    return f"{_label(step)}: {step.dice.thrown}{needs}"


def roll_lines(rolls: tuple[Roll, ...]) -> list[Line]:
    """Return a line for each roll. If the players gave some dice, Footpad's own are marked."""
    mixed = any(roll.given for roll in rolls)
    lines = []
    for before, roll in zip((None, *rolls), rolls, strict=False):
        step = roll.step
        thrown = f"{roll.rolled} on {roll.dice}" if step.dice.count else "no roll"
        if isinstance(step, Amount) and step.times != 1:
            thrown += f", x {step.times}"
        if isinstance(step, Check):
            passed, failed = step.words
            text = f"{thrown}, {need(step)}: {passed if roll.passed else failed}"
            text = text if step.dice.count else need(step)
        else:
            text = f"{thrown}: {amount_of(step.total(roll.rolled), step.unit)}"
        if mixed and step.dice.count and not roll.given:
            text += " (rolled by Footpad)"
        again = before is not None and working(before.step) == working(step)
        lines.append(Line(_label(step), text, "" if again else working(step)))
    return lines


class _Visit(Struct, frozen=True):
    """A step found in a tree, with a link to the one `before` it.

    `amount` is the last amount rolled on the way to it, and `rolled` is that roll.
    """

    step: Check | Amount
    before: "_Visit | None"
    is_after_the_verdict: bool
    amount: Amount | None = None
    rolled: int = 0

    @property
    def group(self) -> tuple[bool, str]:
        return self.is_after_the_verdict, self.step.name

    @property
    def times_in_a_row(self) -> int:
        times, met = 1, self
        while met.before and met.before.group == self.group:
            times, met = times + 1, met.before
        return times


def _walk(step: Step | None, way: _Visit | None, seen: set[object]) -> Iterator[_Visit]:
    """Yield each step once.

    A check is yielded again for each roll of an amount that leads to it.
    """
    after, amount, rolled = (
        (way.is_after_the_verdict, way.amount, way.rolled) if way else (False, None, 0)
    )
    if isinstance(step, End):
        if step.after and not isinstance(step.after, End):
            yield from _walk(step.after, _Visit(step.after, None, True), seen)
    elif isinstance(step, Check) and (step, rolled) not in seen:
        seen.add((step, rolled))
        yield (met := _Visit(step, way, after, amount, rolled))
        yield from _walk(step.passed, met, seen)
        yield from _walk(step.failed, met, seen)
        if not step.on_the_highest:
            return
        # What follows the highest roll is listed only if an ordinary pass never leads to it.
        names = {each.step.name for each in _walk(step.passed, met, set())}
        others = _walk(step.on_the_highest, met, seen)
        yield from (each for each in others if each.step.name not in names)
    elif isinstance(step, Amount) and (line := _amount_line(step)) not in seen:
        seen.add(line)
        yield _Visit(step, way, after)
        for each in _rolls(step):
            yield from _walk(step.follow(each), _Visit(step, way, after, step, each), seen)


def needed_lines(first: Step) -> list[Line]:
    """Every roll that may be called for, with its target, in the order that they are rolled."""
    groups: dict[tuple[bool, str], list[_Visit]] = {}
    order: list[tuple[bool, str]] = []
    for met in _walk(first, None, set()):
        if met.group not in groups:  # It goes right after the roll that leads to it.
            before = met.before.group if met.before else None
            order.insert(
                order.index(before) + 1 if before and before in order else len(order), met.group
            )
        groups.setdefault(met.group, []).append(met)
    order.sort(key=lambda group: group[0])
    lines = [line for group in order for line in _lines_for(groups[group])]
    return [
        structs.replace(line, detail="") if before and before.detail == line.detail else line
        for before, line in zip((None, *lines), lines, strict=False)
    ]


def _lines_for(alike: list[_Visit]) -> list[Line]:
    """Return one line for steps of the same name, with cases if their targets differ."""
    lines = list(dict.fromkeys(_line(met.step) for met in alike))
    amount = alike[0].amount
    if len(lines) == 1:
        times = 1 if alike[0].is_after_the_verdict else max(met.times_in_a_row for met in alike)
        text = f"{lines[0].text}, {times} times over" if times > 1 else lines[0].text
        return [Line(lines[0].label, text, lines[0].detail, lines[0].cases)]
    needs = {met.rolled: need(met.step) for met in alike if isinstance(met.step, Check)}
    if not needs and alike[0].is_after_the_verdict and lines[2:]:  # It varies with the damage.
        return [structs.replace(lines[0], cases=(f"up to {lines[-1].text} ({lines[-1].detail})",))]
    if not amount or not needs or any(met.amount is not amount for met in alike):
        return lines
    cases = [f"{_span(amount, list(some))}: {text}" for text, some in groupby(needs, needs.get)]
    first = alike[0]
    detail = f"at {_span(amount, [first.rolled])}: {working(first.step)}"
    return [
        Line(lines[0].label, f"{first.step.dice.thrown}, by {amount.name}", detail, tuple(cases))
    ]


def _line(step: Check | Amount) -> Line:
    if isinstance(step, Amount):
        return _amount_line(step)
    joiner = " on " if all(step.ways()) else ", whatever the "
    thrown = f"{joiner}{step.dice.thrown}" if step.dice.count else ""
    return Line(_label(step), f"{need(step)}{thrown}", working(step))


def _rolls(step: Amount) -> list[int]:
    return list(range(step.dice.count, step.dice.highest + 1))


def _span(step: Amount, rolls: list[int]) -> str:
    return span_of(step.total(rolls[0]), step.total(rolls[-1]), step.unit)


def _amount_line(step: Amount) -> Line:
    """A line with an amount's range, and the rolls that end the matter if only some do."""
    rolls = _rolls(step)
    follows = {rolled: step.follow(rolled) for rolled in rolls}
    ends = {
        rolled: in_words(end.outcome) for rolled, end in follows.items() if isinstance(end, End)
    }
    runs = [(text, list(some)) for text, some in groupby(rolls, ends.get)]
    cases = tuple(
        f"on {f'{some[0]}-{some[-1]}' if some[1:] else some[0]} ({_span(step, some)}): {text}"
        for text, some in runs
        if text and len(runs) > 1
    )
    times = "" if step.times == 1 else f" x {step.times}"
    text = f"{step.dice.thrown}{times}: {_span(step, rolls)}"
    return Line(_label(step), text, working(step), cases)
