"""Steps in words: what was rolled, and what would be needed."""

from collections.abc import Iterator
from itertools import groupby

from footpad.dice.play import Roll
from footpad.dice.steps import Amount, Check, End, Modifiers, Number, Step
from footpad.measures import feet_and_inches
from footpad.reports.sheet import Line
from footpad.text import spoken

# What is said when a check is passed, and when it is failed.
_RESULTS = {
    "attack": ("hit", "miss"),
    "sneak": ("unheard", "heard"),
    "save": ("he saves", "he fails"),
    "shock": ("he passes", "he fails"),
    "stun": ("enough", "not enough"),
    "knockout": ("it works", "it fails"),
}


def amount_of(value: Number, unit: str) -> str:
    if unit == "feet":
        return feet_and_inches(value)
    return f"{value} {unit.removesuffix('s') if value == 1 else unit}"


def _parts(modifiers: Modifiers, unit: str = "") -> str:
    def signed(value: Number) -> str:
        return "+" * (value > 0) + (feet_and_inches(value) if unit == "feet" else str(value))

    return ", ".join(f"{signed(each.value)} {each.reason}" for each in modifiers)


def working(step: Check | Amount) -> str:
    if isinstance(step, Check):
        return "; ".join(filter(None, (step.basis, _parts(step.modifiers))))
    return "; ".join(filter(None, (_parts(step.modifiers, step.unit), step.note)))


def need(check: Check) -> str:
    """The target, and what it comes to when it lies off the die."""
    target, rolls, dice = check.target, check.passing(), check.dice
    words = {
        "at least": f"{target} or more",
        "at most": f"{target} or less",
        "below": f"below {target}",
    }
    faces = dice.highest - dice.count + 1
    if not rolls:
        return f"{words[check.needs]} (impossible)"
    if len(rolls) == faces:
        return f"{words[check.needs]} (certain)"
    if check.best_passes and target > dice.highest:
        return f"{words[check.needs]} (only a natural {dice.highest})"
    worst = dice.count if check.needs == "at least" else dice.highest
    if check.worst_fails and (target <= worst if check.needs == "at least" else target >= worst):
        return f"{words[check.needs]} (but a {worst} always fails)"
    return words[check.needs]


def question(step: Check | Amount) -> str:
    """What a player is asked to roll."""
    needs = f", needs {need(step)}" if isinstance(step, Check) else ""
    return f"{step.name.capitalize()}: {step.dice.thrown}{needs}"


def roll_lines(rolls: tuple[Roll, ...]) -> list[Line]:
    """One line a roll. When the players gave some dice, Footpad's own are marked."""
    mixed = any(roll.given for roll in rolls)
    lines = []
    for before, roll in zip((None, *rolls), rolls, strict=False):
        step = roll.step
        thrown = f"{roll.rolled} on {roll.dice}" if step.dice.count else "no roll"
        if isinstance(step, Check):
            passed, failed = _RESULTS.get(step.name, ("passed", "failed"))
            text = f"{thrown}, needs {need(step)}: {passed if roll.passed else failed}"
        else:
            text = f"{thrown}: {amount_of(step.total(roll.rolled), step.unit)}"
        text += " (rolled by Footpad)" * (mixed and not roll.given and step.dice.count > 0)
        again = before is not None and working(before.step) == working(step)
        lines.append(Line(step.name.capitalize(), text, "" if again else working(step)))
    return lines


def needed_lines(first: Step) -> list[Line]:
    """Every roll that may be called for, with its target. A check made many times is one line."""
    lines = list(_needed(first))
    if len(set(lines)) == 1 and len(lines) > 1:
        return [Line(lines[0].label, f"{lines[0].text}, {len(lines)} times over", lines[0].detail)]
    return list(dict.fromkeys(lines))


def _needed(step: Step | None) -> Iterator[Line]:
    if isinstance(step, End):
        yield from _needed(step.after)
    elif isinstance(step, Check):
        yield _check_line(step)
        yield from _needed(step.passed)
        yield from _needed(step.failed)
    elif step:
        yield from _amount_lines(step)


def _check_line(check: Check) -> Line:
    return Line(
        check.name.capitalize(), f"needs {need(check)} on {check.dice.thrown}", working(check)
    )


def _amount_lines(step: Amount) -> Iterator[Line]:
    rolls = range(step.dice.count, step.dice.highest + 1)
    follows = {rolled: step.follow(rolled) for rolled in rolls}

    def span(some: list[int]) -> str:
        low, high = step.total(some[0]), step.total(some[-1])
        start = feet_and_inches(low) if step.unit == "feet" else low
        return f"{start} to " * (low != high) + amount_of(high, step.unit)

    def case(some: list[int], text: str) -> str:
        thrown = f"{some[0]}-{some[-1]}" if len(some) > 1 else some[0]
        return f"on {thrown} ({span(some)}): {text}"

    ends = {rolled: spoken(end.outcome) for rolled, end in follows.items() if isinstance(end, End)}
    is_split = len({ends.get(rolled) for rolled in rolls}) > 1 or (ends and step.name == "damage")
    cases = [case(list(some), text) for text, some in groupby(rolls, ends.get) if text and is_split]
    yield Line(
        step.name.capitalize(),
        f"{step.dice.thrown}: {span(list(rolls))}",
        working(step),
        tuple(cases),
    )

    chains = {rolled: _checks(follow) for rolled, follow in follows.items() if rolled not in ends}
    for column in zip(*chains.values(), strict=True):
        checks = dict(zip(chains, column, strict=True))
        if len({_check_line(check) for check in column}) == 1:
            yield _check_line(column[0])
            continue
        needs = {
            rolled: f"needs {need(c)}" if c.passing() else "cannot pass"
            for rolled, c in checks.items()
        }
        cases = [f"{span(list(some))}: {text}" for text, some in groupby(needs, needs.get)]
        detail = f"at {span([*checks][:1])}: {working(column[0])}"
        yield Line(
            column[0].name.capitalize(),
            f"{column[0].dice.thrown}, by {step.name}",
            detail,
            tuple(cases),
        )
    last = [
        *(chain[-1].passed for chain in chains.values()),
        *(chain[-1].failed for chain in chains.values()),
    ]
    afters = (end.after for end in (*follows.values(), *last) if isinstance(end, End) and end.after)
    yield from _needed(next(afters, None))


def _checks(step: Step) -> list[Check]:
    """The run of checks that starts here."""
    if not isinstance(step, Check):
        return []
    return [step, *_checks(step.passed), *_checks(step.failed)]
