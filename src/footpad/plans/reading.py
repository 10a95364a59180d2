"""Reading a plan from its data, whether that came from a file, a request or a program."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from msgspec import structs

from footpad.actions.action import Action
from footpad.errors import FootpadError, bad_value, check_count, error_context, one_of
from footpad.files import MB, parse_toml, read_bytes, toml_text
from footpad.messages import Message, OptionName
from footpad.plans.heist import Heist, OnFail, Patrol, Stage, Try
from footpad.plans.keys import (
    ACTOR_KEYS,
    SHARED_KEYS,
    STAGE_KEYS,
    STAGE_LISTS,
    WHOLE_PLAN_KEYS,
    PlanData,
    check_keys,
    fallback_keys,
    flag_in,
    keys_of,
    text_in,
)
from footpad.plans.odds import PlanOdds
from footpad.plans.plain import read_chance
from footpad.plans.plan import Plan
from footpad.plans.quantities import read_rounds
from footpad.plans.reading_tries import Context, TryReader
from footpad.text import normalize, printable, quoted

FORMAT = 1
MAX_BYTES = MB
MAX_STAGES = 200
MAX_TRIES = 10
MAX_NIGHT = 100_000  # Rounds.
_TOP_KEYS = ("format", *SHARED_KEYS, *WHOLE_PLAN_KEYS, *STAGE_LISTS)
_EVASIONS = ("check", "save", "roll")
_WAYS_TO_FAIL = ("stop", "go on", "alarm", "leave behind", "go to NAME")


def plan_data(path: Path) -> PlanData:
    return parse_toml(toml_text(read_bytes(path, MAX_BYTES), str(path)), str(path), FORMAT)


def read_plan(top: Mapping[str, Any], context: Context) -> Plan:
    check_keys(top, _TOP_KEYS, "Put it in a [[stage]].")
    job, getaway = _stage_lists(top)
    reader = TryReader(top, context)
    stages = _stages(reader, "stage", job, 0) + _stages(reader, "getaway", getaway, len(job))
    on_death = one_of("on_death", top.get("on_death", "stop"), ("stop", "go on"))
    heist = Heist(
        stages=stages,
        getaway_stages=len(getaway),
        deadline=read_deadline(top["deadline"]) if "deadline" in top else None,
        patrol=read_patrol(top["patrol"], reader) if "patrol" in top else None,
        survivors_go_on=on_death == "go on",
    )
    notes = []
    if context.allow and not any(member.action.waived for _, member in heist.members()):
        why = " has no effect: no stage has that refusal."
        notes.append(Message("unused", OptionName("allow"), why))
    name = printable(text_in(top, "name") or "")
    return Plan(PlanOdds(heist, pause=context.pause), reader.who, name, tuple(notes))


def _stage_lists(top: Mapping[str, Any]) -> tuple[list[Any], list[Any]]:
    job, getaway = top.get("stage", []), top.get("getaway", [])
    if not (job and isinstance(job, list)):
        advice = "Start each with a line of its own, [[stage]]."
        raise FootpadError("The plan has no stage.", remedy=advice)
    if not isinstance(getaway, list):
        raise FootpadError("Start each stage of the getaway with a line of its own, [[getaway]].")
    check_count(len(job) + len(getaway), "stages", MAX_STAGES, "Split the plan.", "a plan's")
    return job, getaway


def read_deadline(value: Any) -> int:
    return read_rounds("deadline", value, 0, MAX_NIGHT)


def read_patrol(table: Any, reader: TryReader) -> Patrol:
    with error_context("patrol", is_in_file=True):
        if isinstance(table, Mapping):
            check_keys(table, ("every", "chance", "evade"), "Put it in the patrol's evade.")
        if not (isinstance(table, Mapping) and {"every", "chance"} <= table.keys()):
            example = 'Write it as in patrol = { every = 10, chance = "1 in 6" }.'
            raise FootpadError("It needs both every and chance.", remedy=example)
        evade = _evasion(table["evade"], reader) if "evade" in table else None
        every = read_rounds("every", table["every"], 1, MAX_NIGHT)
        return Patrol(every, read_chance("chance", table["chance"]), evade)


def _evasion(table: Any, reader: TryReader) -> Try:
    with error_context("evade"):
        evade = reader.read(keys_of(table, "try"))
        for member in evade.members:
            if member.action.name not in _EVASIONS or member.can_be_hurt:
                advice = "Use a check, a save or a roll that has no fall and no damage."
                raise FootpadError("This cannot evade a patrol.", remedy=advice)
    return evade


def _stages(reader: TryReader, key: str, tables: list[Any], first: int) -> tuple[Stage, ...]:
    """Read one list of stages. `first` is the index that its first has in the whole heist."""
    names = [str(each.get("name", "")) if isinstance(each, Mapping) else "" for each in tables]
    stages = []
    for index, table in enumerate(tables):
        with error_context(f"{key} {index + 1}", is_in_file=True):
            stage = _stage(reader, table, names, index)
        then = None if stage.then is None else first + stage.then
        detour = None if stage.detour is None else first + stage.detour
        stages.append(structs.replace(stage, then=then, detour=detour))
    return tuple(stages)


def _stage(reader: TryReader, table: Any, names: list[str], index: int) -> Stage:
    """Read a stage. Its jumps are indexes into `names`, which are those of its own list."""
    if isinstance(table, Action):
        return Stage((reader.of_action(table),), then=_then({}, names, index))
    table = keys_of(table, "stage")
    own = {key: value for key, value in table.items() if key not in STAGE_KEYS}
    fallbacks = table.get("otherwise", [])
    if not isinstance(fallbacks, list | tuple):
        fallbacks = [fallbacks]
    check_count(len(fallbacks) + 1, "tries", MAX_TRIES, whose="a stage's")
    tries = [reader.read(own, STAGE_KEYS)]
    for number, entry in enumerate(fallbacks, 1):
        with error_context(f"otherwise {number}"):
            tries.append(_fallback(reader, own, entry))

    on_fail, detour = _on_fail(table, names, index)
    if on_fail == "leave behind" and any(map(_has_its_own_people, fallbacks)):
        raise FootpadError(
            "It is unclear whom to leave behind, since a fallback has people of its own.",
            remedy="Take who or together out of the fallback, or choose another on_fail.",
        )
    return Stage(
        tries=tuple(tries),
        name=printable(text_in(table, "name") or ""),
        on_fail=on_fail,
        then=_then(table, names, index),
        detour=detour,
        prize=flag_in(table, "prize"),
    )


def _fallback(reader: TryReader, own: dict[str, Any], entry: Any) -> Try:
    if isinstance(entry, Action):
        return reader.of_action(entry)
    fallback = reader.read(fallback_keys(own, keys_of(entry, "try")))
    repeats = len(fallback.members) > 1 and not _has_its_own_people(entry)
    return structs.replace(fallback, repeats=repeats)


def _has_its_own_people(fallback: Any) -> bool:
    if isinstance(fallback, Action):
        return True
    return any(key in fallback for key in (*ACTOR_KEYS, "together"))


def _on_fail(table: dict[str, Any], names: list[str], index: int) -> tuple[OnFail, int | None]:
    value = table.get("on_fail", "stop")
    target = jump_target(value)
    if target is not None:
        return "go to", _later_stage("on_fail", target, names, index)
    return cast("OnFail", one_of("on_fail", value, _WAYS_TO_FAIL)), None


def _then(table: dict[str, Any], names: list[str], index: int) -> int | None:
    if "then" not in table:
        return index + 1 if index + 1 < len(names) else None
    target = jump_target(table["then"])
    if target is not None:
        return _later_stage("then", target, names, index)
    if normalize(str(table["then"])) != "end":
        raise bad_value("then", table["then"], 'Give "go to NAME" or "end".')
    return None


def jump_target(value: Any) -> str | None:
    """Return the name in a jump: "go to The vault" gives "The vault", and "alarm" gives None."""
    match = re.fullmatch(r"(?is)go ?to\s+(.*)", str(value).strip())
    return match[1] if match else None


def _later_stage(key: str, wanted: str, names: list[str], index: int) -> int:
    """Return the index of the one stage after `index` that has this name."""
    found = [place for place, name in enumerate(names) if normalize(name) == normalize(wanted)]
    later = [place for place in found if place > index]
    if len(later) == 1 and normalize(wanted):
        return later[0]
    with error_context(key):
        if len(later) > 1:
            problem = f"Several later stages are named {quoted(wanted)}."
            raise FootpadError(problem, remedy="Give each its own name.")
        if found:
            problem = f"{quoted(wanted)} is not a later stage, and a plan cannot go back."
            raise FootpadError(problem, remedy="To try again, use otherwise.")
        advice = "Give a later stage of the same list a name, and go to that."
        later_names = [name for name in names[index + 1 :] if name]
        return names.index(one_of("stage", wanted, later_names, advice))
