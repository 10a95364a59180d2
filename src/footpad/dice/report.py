"""Text for any tree of steps: what was rolled, or what would be needed."""

from collections.abc import Iterator
from itertools import groupby, pairwise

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
    target, rolls, dice = check.target, check.passing_rolls(), check.dice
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
    were_any_given = any(roll.given for roll in rolls)
    lines = []
    for roll in rolls:
        text = _roll_text(roll)
        if were_any_given and roll.step.dice.count and not roll.given:
            text += " (rolled by Footpad)"
        lines.append(Line(_label(roll.step), text, working(roll.step)))
    return _without_repeated_details(lines)


def _roll_text(roll: Roll) -> str:
    step = roll.step
    thrown = f"{roll.rolled} on {roll.dice}" if step.dice.count else "no roll"
    if isinstance(step, Amount):
        if step.times != 1:
            thrown += f", x {step.times}"
        return f"{thrown}: {amount_of(step.total(roll.rolled), step.unit)}"
    if not step.dice.count:
        return need(step)
    passed, failed = step.words
    return f"{thrown}, {need(step)}: {passed if roll.passed else failed}"


def _without_repeated_details(lines: list[Line]) -> list[Line]:
    result = lines[:1]
    for previous, line in pairwise(lines):
        is_repeated = line.detail == previous.detail
        result.append(structs.replace(line, detail="") if is_repeated else line)
    return result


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
        times, visit = 1, self
        while visit.before and visit.before.group == self.group:
            times, visit = times + 1, visit.before
        return times


def _walk(step: Step | None, way: _Visit | None, seen: set[object]) -> Iterator[_Visit]:
    """Yield each step once. A check is yielded again for each roll of an amount that leads to it.

    `way` is the step that led here.
    """
    match step:
        case End(after=Check() | Amount() as after):
            yield from _walk(after, _Visit(after, None, True), seen)
        case Check():
            yield from _walk_check(step, way, seen)
        case Amount():
            yield from _walk_amount(step, way, seen)


def _walk_check(step: Check, way: _Visit | None, seen: set[object]) -> Iterator[_Visit]:
    visit = structs.replace(way, step=step, before=way) if way else _Visit(step, None, False)
    if (step, visit.rolled) in seen:
        return
    seen.add((step, visit.rolled))
    yield visit
    yield from _walk(step.passed, visit, seen)
    yield from _walk(step.failed, visit, seen)
    if step.on_the_highest:
        # What follows the highest roll is listed only if an ordinary pass never leads to it.
        names = {each.step.name for each in _walk(step.passed, visit, set())}
        others = _walk(step.on_the_highest, visit, seen)
        yield from (each for each in others if each.step.name not in names)


def _walk_amount(step: Amount, way: _Visit | None, seen: set[object]) -> Iterator[_Visit]:
    line = _amount_line(step)
    if line in seen:
        return
    seen.add(line)
    visit = _Visit(step, way, way is not None and way.is_after_the_verdict)
    yield visit
    for rolled in _rolls(step):
        after_this_roll = structs.replace(visit, amount=step, rolled=rolled)
        yield from _walk(step.follow(rolled), after_this_roll, seen)


def needed_lines(first: Step) -> list[Line]:
    """Every roll that may be called for, with its target, in the order that they are rolled."""
    groups: dict[tuple[bool, str], list[_Visit]] = {}
    order: list[tuple[bool, str]] = []
    for visit in _walk(first, None, set()):
        if visit.group in groups:
            groups[visit.group].append(visit)
            continue
        groups[visit.group] = [visit]
        if visit.before and visit.before.group in order:
            # It goes right after the roll that leads to it.
            order.insert(order.index(visit.before.group) + 1, visit.group)
        else:
            order.append(visit.group)
    order.sort(key=lambda group: group[0])
    lines = [line for group in order for line in _lines_for(groups[group])]
    return _without_repeated_details(lines)


def _lines_for(visits: list[_Visit]) -> list[Line]:
    """Return one line for steps of the same name, with cases if their targets differ."""
    lines = list(dict.fromkeys(_line(visit.step) for visit in visits))
    first = visits[0]
    if len(lines) == 1:
        return [_with_repeats(lines[0], visits)]
    needs = {visit.rolled: need(visit.step) for visit in visits if isinstance(visit.step, Check)}
    if not needs:
        if first.is_after_the_verdict and len(lines) > 2:  # It varies with the damage.
            highest = f"up to {lines[-1].text} ({lines[-1].detail})"
            return [structs.replace(lines[0], cases=(highest,))]
        return lines
    if first.amount and all(visit.amount is first.amount for visit in visits):
        return [_line_by_amount(first, first.amount, needs)]
    return lines


def _with_repeats(line: Line, visits: list[_Visit]) -> Line:
    times = max(visit.times_in_a_row for visit in visits)
    if times == 1 or visits[0].is_after_the_verdict:
        return line
    return structs.replace(line, text=f"{line.text}, {times} times over")


def _line_by_amount(first: _Visit, amount: Amount, needs: dict[int, str]) -> Line:
    """Return the line for a check whose target depends on an amount, such as the damage."""
    cases = [f"{_span(amount, list(rolls))}: {text}" for text, rolls in groupby(needs, needs.get)]
    detail = f"at {_span(amount, [first.rolled])}: {working(first.step)}"
    text = f"{first.step.dice.thrown}, by {amount.name}"
    return Line(_label(first.step), text, detail, tuple(cases))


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
