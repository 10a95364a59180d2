"""Reading a plan from its tables, whether those came from a file, a request or a program."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import structs

from footpad.actions.action import Action
from footpad.errors import FootpadError, bad_value, check_count, error_context, one_of
from footpad.files import MB, parse_toml, read_bytes, toml_text
from footpad.messages import Message, OptionName
from footpad.plans.heist import Heist, Patrol, Stage
from footpad.plans.plain import read_chance
from footpad.plans.plan import Plan
from footpad.plans.reading_tries import (
    SHARED_KEYS,
    STAGE_KEYS,
    Context,
    TryReader,
    check_keys,
    fallback_keys,
    flag_in,
    keys_of,
    read_rounds,
    text_in,
)
from footpad.text import normalize, printable, quoted

FORMAT = 1
MAX_BYTES = MB
MAX_STAGES, MAX_TRIES, MAX_NIGHT = 200, 10, 100_000
STAGE_LISTS = ("stage", "getaway")
_TOP_KEYS = ("format", *SHARED_KEYS, "deadline", "patrol", "on_death", *STAGE_LISTS)
_EVASIONS = ("check", "save", "roll")


def plan_tables(path: Path) -> dict[str, Any]:
    return parse_toml(toml_text(read_bytes(path, MAX_BYTES), str(path)), str(path), FORMAT)


def read_plan(top: Mapping[str, Any], context: Context) -> Plan:
    check_keys(top, _TOP_KEYS, "Put it in a [[stage]].")
    job, getaway = (top.get(key, []) for key in STAGE_LISTS)
    if not (job and isinstance(job, list)):
        advice = "Start each with a line of its own, [[stage]]."
        raise FootpadError("The plan has no stage.", remedy=advice)
    if not isinstance(getaway, list):
        raise FootpadError("Start each stage of the getaway with a line of its own, [[getaway]].")
    check_count(len(job) + len(getaway), "stages", MAX_STAGES, "Split the plan.", "a plan's")
    reader = TryReader(top, context)
    stages = _stages(reader, "stage", job, 0) + _stages(reader, "getaway", getaway, len(job))
    on_death = one_of("on_death", top.get("on_death", "stop"), ("stop", "go on"))
    heist = structs.replace(
        read_watch(top, reader),
        stages=stages,
        getaway_stages=len(getaway),
        survivors_go_on=on_death == "go on",
    )
    is_unused = context.allow and not any(member.action.waived for _, member in heist.members())
    note = Message("unused", OptionName("allow"), " has no effect: no stage has that refusal.")
    name = printable(text_in(top, "name") or "")
    return Plan(heist, reader.who, name, (note,) if is_unused else (), pause=context.pause)


def read_watch(top: Mapping[str, Any], reader: TryReader) -> Heist:
    """Return a heist with no stages, and only the deadline and the patrol."""
    deadline = None
    if "deadline" in top:
        deadline = read_rounds("deadline", top["deadline"], 0, MAX_NIGHT)
    with error_context("patrol", is_in_file=True):
        patrol = _patrol(top["patrol"], reader) if "patrol" in top else None
    return Heist(deadline=deadline, patrol=patrol)


def _patrol(table: Any, reader: TryReader) -> Patrol:
    if isinstance(table, Mapping):
        check_keys(table, ("every", "chance", "evade"), "Put it in the patrol's evade.")
    if not (isinstance(table, Mapping) and {"every", "chance"} <= table.keys()):
        example = 'Write it as in patrol = { every = 10, chance = "1 in 6" }.'
        raise FootpadError("It needs both every and chance.", remedy=example)
    evade = None
    if "evade" in table:
        with error_context("evade"):
            evade = reader.read(keys_of(table["evade"], "try"))
            if any(m.action.name not in _EVASIONS or m.most_damage for m in evade.members):
                advice = "Use a check, a save or a roll that has no fall."
                raise FootpadError("This cannot evade a patrol.", remedy=advice)
    every = read_rounds("every", table["every"], 1, MAX_NIGHT)
    return Patrol(every, read_chance("chance", table["chance"]), evade)


def _stages(reader: TryReader, key: str, tables: list[Any], first: int) -> tuple[Stage, ...]:
    """Read one list of stages. `first` is the index that its first has in the whole heist."""
    names = [str(each.get("name", "")) if isinstance(each, Mapping) else "" for each in tables]
    stages = []
    for index, table in enumerate(tables):
        with error_context(f"{key} {index + 1}", is_in_file=True):
            stage = _stage(reader, table, names, index)
        then, detour = (None if to is None else first + to for to in (stage.then, stage.detour))
        stages.append(structs.replace(stage, then=then, detour=detour))
    return tuple(stages)


def _stage(reader: TryReader, table: Any, names: list[str], index: int) -> Stage:
    following = index + 1 if index + 1 < len(names) else None
    if isinstance(table, Action):
        return Stage((reader.of_action(table),), then=following)
    table = keys_of(table, "stage")
    entries = table.get("otherwise", [])
    entries = entries if isinstance(entries, list | tuple) else [entries]
    check_count(len(entries) + 1, "tries", MAX_TRIES, whose="a stage's")
    own = {key: value for key, value in table.items() if key not in STAGE_KEYS}
    tries = [reader.read(own, STAGE_KEYS)]
    for number, entry in enumerate(entries, 1):
        with error_context(f"otherwise {number}"):
            if isinstance(entry, Action):
                tries.append(reader.of_action(entry))
                continue
            keys = keys_of(entry, "try")
            tried = reader.read(fallback_keys(own, keys))
            has_new_people = not keys.keys().isdisjoint(("who", "thief", "together"))
            repeats = len(tried.members) > 1 and not has_new_people
            tries.append(structs.replace(tried, repeats=repeats))
    on_fail: Any = table.get("on_fail", "stop")
    detour = _jump("on_fail", on_fail, names, index)
    if detour is None:
        on_fail = one_of("on_fail", on_fail, ("stop", "go on", "alarm", "go to NAME"))
    if "then" in table:
        following = _jump("then", table["then"], names, index)
        if following is None and normalize(str(table["then"])) != "end":
            raise bad_value("then", table["then"], 'Give "go to NAME" or "end".')
    name, prize = printable(text_in(table, "name") or ""), flag_in(table, "prize")
    return Stage(tuple(tries), name, "go to" if detour else on_fail, following, detour, prize)


def _jump(key: str, value: Any, names: list[str], index: int) -> int | None:
    """Return the index of the stage that a "go to NAME" leads to, or None for any other value."""
    words = str(value).strip()
    if not words.lower().startswith(("go to ", "goto ")):
        return None
    wanted = words[words.lower().index("to ") + 3 :].strip()
    found = [place for place, name in enumerate(names) if normalize(name) == normalize(wanted)]
    later = [place for place in found if place > index]
    if len(later) == 1 and normalize(wanted):
        return later[0]
    with error_context(key):
        if later[1:]:
            said = f"Several later stages are named {quoted(wanted)}."
            raise FootpadError(said, remedy="Give each its own name.")
        if found:
            said = f"{quoted(wanted)} is not a later stage, and a plan cannot go back."
            raise FootpadError(said, remedy="To try again, use otherwise.")
        advice = "Give a later stage of the same list a name, and go to that."
        later_names = [name for name in names[index + 1 :] if name]
        return names.index(one_of("stage", wanted, later_names, advice))
