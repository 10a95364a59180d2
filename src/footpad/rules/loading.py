"""Find a rule set by name or path, and flatten what it extends."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec import structs

from footpad.books.body import SIZES
from footpad.books.classes import GROUPS, MAX_LEVELS
from footpad.books.gear import find_weapon
from footpad.books.table import keyed
from footpad.creatures.bestiary import kind_spellings
from footpad.errors import FootpadError, bad_value, check_count, error_context, one_of, unknown
from footpad.files import MB, parse_toml, read_bytes, toml_text
from footpad.messages import OptionName, remedy
from footpad.rules.checking import checked, checked_addition
from footpad.rules.effect import is_for_a_feat
from footpad.rules.ruleset import LEVEL_CONDITIONS, Aim, RuleSet, When
from footpad.rules.settings import SECTIONS
from footpad.text import listed, normalize, printable, quoted

FORMAT = 1
MAX_BYTES = MB
SHIPPED = ("handbook", "noah", "noah-revised", "kerry", "fighters-handbook", "combat-and-tactics")
OUTCOMES = ("miss", "awake", "knocked_out", "slain", "dying")
AIM_OUTCOMES = (*OUTCOMES, "slain_or_dying")
MAX_PARENTS = 20
MAX_ENTRIES = 100  # of [[when]], and of [[aim]]
TEXT_KEYS = ("extends", "name", "title", "description", "source")
CLASSES = (*GROUPS, "assassin")  # An assassin is a thief with that kit.
LEVELS_PATTERN = r"^([0-9]{1,3})(\.\.([0-9]{1,3})?)?$"
FLAG_CONDITIONS = ("helmet", "aware", "helpless", "thief")

# Each condition that takes names: its field of `When`, and how a name is read.
NAMED_CONDITIONS: dict[str, tuple[str, Callable[[str], str]]] = {
    "weapon": ("weapons", lambda name: find_weapon(name).name),
    "class": ("classes", lambda name: one_of("class", name, CLASSES)),
    "race": ("races", lambda name: one_of("race", name, keyed("race-heights"))),
    "kind": ("kinds", lambda name: kind_spellings()[one_of("kind", name, kind_spellings())]),
    "size": ("sizes", lambda name: one_of("size", name, [*SIZES])),
}

Rules = str | os.PathLike[str] | RuleSet | None
FindSavedRule = Callable[[str], RuleSet | None]


def load_rules(
    rules: Rules = None, folder: Path = Path(), saved: FindSavedRule = lambda name: None
) -> RuleSet:
    """A shipped name, a path from the `folder` (but for FOOTPAD_RULES), or a `saved` rule."""
    if isinstance(rules, RuleSet):
        return rules
    if rules is None:
        rules, folder = os.environ.get("FOOTPAD_RULES") or "handbook", Path()
    if not isinstance(rules, str | os.PathLike):
        raise bad_value(OptionName("rules"), rules, "Give a name or a file.")
    return _find(os.fspath(rules), folder, (), saved)


def shipped_name(name: str) -> str | None:
    wanted = normalize(name.replace("&", "and"))
    return (
        next((each for each in SHIPPED if normalize(each) == wanted), None)
        if "/" not in name
        else None
    )


def shipped_only(name: str) -> RuleSet:
    """Find the parent of a rule that is not in a file of its own, and so cannot name one."""
    if shipped := shipped_name(name):
        return _shipped(shipped)
    advice = f"Name a saved rule, {listed(SHIPPED, 'or')}."
    raise FootpadError(f"A saved rule cannot extend {quoted(name)}.", remedy=advice)


@cache
def _shipped(name: str) -> RuleSet:
    text = (Path(__file__).parent / "shipped" / f"{name}.toml").read_text("utf-8")
    return structs.replace(read_rules(text, name, name, _shipped), chosen=())


def _find(name: str, folder: Path, children: tuple[Path, ...], saved: FindSavedRule) -> RuleSet:
    if shipped := shipped_name(name):
        return _shipped(shipped)
    path = folder / os.path.expanduser(name)  # noqa: PTH111 (Path's raises on an unknown user)
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises on a name that is too long)
        if os.path.isfile(f"{path}.toml"):  # noqa: PTH113
            path = Path(f"{path}.toml")
        elif found := saved(name):
            return found
        elif name == "backstab":
            advice = remedy("To compare with one, add ", OptionName("backstab"), ".")
            raise FootpadError("A backstab is no rule set.", remedy=advice)
        elif not re.search(r"[./\\]", name):
            raise unknown("rule set", name, SHIPPED)
    text = toml_text(read_bytes(path, MAX_BYTES), str(path))
    if path.resolve() in children:
        raise FootpadError(
            f"that leads back to {path}, in a loop.", remedy="Extend a shipped rule set."
        )
    if len(children) >= MAX_PARENTS:
        raise FootpadError(f"the chain of files is past the limit of {MAX_PARENTS}.")
    find_parent = partial(
        _find, folder=path.parent, children=(*children, path.resolve()), saved=saved
    )
    return read_rules(text, str(path), path.stem, find_parent)


def read_rules(text: str, source: str, name: str, find_parent: Callable[[str], RuleSet]) -> RuleSet:
    """`source` is for messages, and `name` is for a file that gives none."""
    content = parse_toml(text, source, FORMAT)
    is_blank = not content
    with error_context(source):
        texts = {key: checked_text(key, content.pop(key)) for key in TEXT_KEYS if key in content}
        parent = RuleSet("")
        if "extends" in texts:
            with error_context("extends"):
                parent = find_parent(texts["extends"])
        whens = parent.whens + _entries("when", _when, content)
        aims = parent.aims + _entries("aim", read_aim, content)
        values = _values(content, (*TEXT_KEYS, "format", "when", "aim", "acrobatics"))
    return RuleSet(
        name=printable(texts.get("name") or name),
        title=printable(texts.get("title", "")),
        description=printable(texts.get("description", "")),
        source=printable(texts.get("source", parent.source and f"Based on {parent.name}.")),
        values=parent.values | values,
        whens=whens,
        aims=aims,
        chosen=(*parent.chosen, *values),
        is_blank=is_blank,
    )


def checked_text(key: str, value: Any) -> str:
    if not isinstance(value, str):
        raise bad_value(key, value, "Give text in quotes.")
    return value


def _entries(key: str, read: Any, content: dict[str, Any]) -> tuple[Any, ...]:
    tables = content.pop(key, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise FootpadError(f"Start each {key} with a line of its own, [[{key}]].")
    check_count(len(tables), f"[[{key}]] entries", MAX_ENTRIES)
    entries = []
    for number, table in enumerate(tables, 1):
        with error_context(f"[[{key}]] {number}"):
            entries.append(read(table))
    return tuple(entries)


def flat_settings(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and prefix.count(".") < 2:
            yield from flat_settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _values(table: dict[str, Any], other_keys: tuple[str, ...]) -> dict[str, Any]:
    for key, value in table.items():
        is_setting = any(key in section.__struct_fields__ for section in SECTIONS.values())
        known = key.partition(".")[0] in (*SECTIONS, *other_keys)
        if not known and (isinstance(value, dict) or not is_setting):
            raise unknown("key", key, [*other_keys, *SECTIONS])
    return {key: checked(key, value) for key, value in flat_settings(table)}


def _names(key: str, value: Any) -> list[str]:
    return [checked_text(key, each) for each in (value if isinstance(value, list) else [value])]


def _levels(key: str, value: Any) -> tuple[int, ...]:
    match = re.fullmatch(LEVELS_PATTERN, str(value).replace(" ", ""))
    if match:
        last = match[3] or (MAX_LEVELS if match[2] else match[1])
        if levels := range(int(match[1]), min(int(last), MAX_LEVELS) + 1):
            return tuple(levels)
    raise bad_value(key, value, 'Give a level, or a range such as "1..4" or "5..".')


def _when(table: dict[str, Any]) -> When:
    """Read one [[when]]: its conditions, the amounts that it adds, and the settings left over."""
    flags = _pop_flags(table)
    lists = _pop_lists(table)
    adds = _pop_additions(table)
    values = _values(table, (*FLAG_CONDITIONS, *NAMED_CONDITIONS, *LEVEL_CONDITIONS, "add"))
    has_a_condition = flags or any(lists.values())
    if not has_a_condition or not (values or adds):
        raise FootpadError("Give a condition, such as helmet = true, and a setting to change.")
    if any(map(is_for_a_feat, (*values, *adds))):
        raise FootpadError(
            "A feat cannot depend on a mugging.", remedy="Move it out of the [[when]]."
        )
    return When(values, adds, **lists, **flags)


def _pop_flags(table: dict[str, Any]) -> dict[str, Any]:
    flags = {key: table.pop(key) for key in FLAG_CONDITIONS if key in table}
    for key, value in flags.items():
        if not isinstance(value, bool):
            raise bad_value(key, value, "Give true or false.")
    return flags


def _pop_lists(table: dict[str, Any]) -> dict[str, Any]:
    """Take out the conditions that list names or levels, under the fields of `When`."""
    lists: dict[str, Any] = {}
    for key, (field, read) in NAMED_CONDITIONS.items():
        lists[field] = tuple(read(name) for name in _names(key, table.pop(key, [])))
    for key in LEVEL_CONDITIONS:
        if key in table:
            lists[key] = _levels(key, table.pop(key))
    return lists


def _pop_additions(table: dict[str, Any]) -> dict[str, Any]:
    additions = table.pop("add", {})
    if not isinstance(additions, dict):
        raise FootpadError("Say what to add to, as in add.save.bonus = 3.")
    return {key: checked_addition(key, value) for key, value in flat_settings(additions)}


def read_aim(table: dict[str, Any]) -> Aim:
    for key in table:
        if key not in Aim.__struct_fields__:
            raise unknown("key", key, Aim.__struct_fields__)
    bounds = {key: _percent(key, table[key]) for key in ("at_least", "at_most") if key in table}
    texts = {key: checked_text(key, value) for key, value in table.items() if key not in bounds}
    if not bounds or not {"thief", "victim", "outcome"} <= texts.keys():
        raise FootpadError("An aim needs a thief, a victim, an outcome, and at_least or at_most.")
    outcome = one_of("outcome", texts["outcome"], AIM_OUTCOMES)
    if bounds.get("at_least", 0) > bounds.get("at_most", 100):
        raise FootpadError("at_least is above at_most, so no chance could meet this aim.")
    return Aim(texts["thief"], texts["victim"], outcome, texts.get("weapon"), **bounds)


def _percent(key: str, value: Any) -> float:
    match = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,9})?) ?%?", str(value))
    if not match or float(match[1]) > 100:
        raise bad_value(key, value, "Give a percentage from 0 to 100.")
    return float(match[1]) if "." in match[1] else int(match[1])
