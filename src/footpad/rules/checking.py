"""Check one setting's name and value, wherever it came from."""

import re
from typing import Any

import msgspec

from footpad.dice.notation import parse_dice
from footpad.errors import FootpadError, bad_value, nearest, unknown
from footpad.messages import SettingName, hint
from footpad.rules.settings import cell_types, exact, types
from footpad.text import ascii_marks, listed, normalize, quoted

_DICE_WORDS = {"damage.dice": ("none", "weapon"), "stun.dice": ("weapon",), "duration.dice": ()}
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def setting_type(key: str) -> Any:
    if kind := types().get(key) or cell_types().get(key):
        return kind
    known = [*types(), *cell_types()]
    same_name = [name for name in known if normalize(name.rpartition(".")[2]) == normalize(key)]
    raise unknown(
        "setting", key, same_name or known, hint("`footpad rules new FILE` lists them all.")
    )


def checked(key: str, value: Any) -> Any:
    """Validate and convert a setting's value. Text is read as it is after `--set KEY=`."""
    kind = setting_type(key)
    if key in _DICE_WORDS:
        return _dice(key, str(value).strip().lower())
    if isinstance(value, str):
        value = _from_text(key, value)
    try:
        converted = msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError):
        raise _wrong_value(key, value) from None
    return value if isinstance(value, int) else converted  # 10 stays 10, not 10.0.


def _dice(key: str, text: str) -> str:
    if text in _DICE_WORDS[key]:
        return text
    try:
        return str(parse_dice(text))
    except FootpadError as error:
        words = "".join(f' Or write "{word}".' for word in _DICE_WORDS[key])
        raise bad_value(SettingName(key), text, error.remedy + words) from None


def _from_text(key: str, text: str) -> Any:
    text = ascii_marks(text).strip().strip("\"'")
    if key == "knockout.tests":
        return [word for word in re.findall(r"""[^\s,+\[\]"']+""", text.lower()) if word != "none"]
    if match := re.fullmatch(r"([+-]?[0-9]{1,20})(\.[0-9]{1,20})?%?", text):
        return float(match[1] + match[2]) if match[2] else int(match[1])
    return _TRUTH.get(text.lower(), text.upper() if len(text) == 1 else text.lower())


def allowed(key: str) -> tuple[tuple[float, float] | None, tuple[Any, ...]]:
    """Return a setting's numeric range, if it has one, and its named values."""
    from msgspec import inspect

    kind = inspect.type_info(setting_type(key))
    kind = kind.type if isinstance(kind, inspect.Metadata) else kind
    span, names = None, _DICE_WORDS.get(key, ())
    for part in kind.types if isinstance(kind, inspect.UnionType) else [kind]:
        if isinstance(part, inspect.VarTupleType):
            part = part.item_type
        if isinstance(part, inspect.IntType | inspect.FloatType):
            number = int if isinstance(part, inspect.IntType) else float
            span = (number(part.ge or 0), number(part.le or 0))
        elif isinstance(part, inspect.LiteralType):
            return span, part.values
        elif isinstance(part, inspect.BoolType):
            return span, (True, False)
    return span, names


def is_a_number(key: str) -> bool:
    """Whether the setting takes only numbers."""
    span, names = allowed(key)
    return bool(span and not names)


def checked_addition(key: str, value: Any) -> float:
    """Validate a number that a `[[when]]` adds to a setting."""
    span, names = allowed(key)
    if not span or names:
        raise FootpadError(f"{key} is not always a number, so nothing can be added to it.")
    widest = span[1] - span[0]
    kinds = (int, float) if takes_fractions(key) else (int,)
    if type(value) not in kinds or not -widest <= value <= widest:
        number = "number" if takes_fractions(key) else "whole number"
        raise bad_value(f"add.{key}", value, f"Give a {number} from {-widest:g} to {widest:g}.")
    return value  # type: ignore[no-any-return]


def added_to(key: str, start: float, additions: list[float]) -> float:
    least, most = allowed(key)[0] or (start, start)
    total = min(max(sum(map(exact, additions), exact(start)), exact(least)), exact(most))
    return int(total) if total.denominator == 1 else float(total)


def toml_value(value: Any) -> str:
    """A value as it stands in a rule file."""
    return msgspec.json.encode(value).decode().replace('","', '", "')


def option_value(value: Any) -> str:
    """A value as it is typed after `--set KEY=`."""
    if isinstance(value, tuple):
        return "+".join(value) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def takes_fractions(key: str) -> bool:
    span, _ = allowed(key)
    return span is not None and isinstance(span[0], float)


def choices(key: str) -> str:
    span, names = allowed(key)
    words = [toml_value(name) for name in names]
    if span:
        whole = "" if takes_fractions(key) else "whole "
        words.insert(0, f"a {whole}number from {span[0]:g} to {span[1]:g}")
    return f"a list of {listed(words, 'or')}" if key == "knockout.tests" else listed(words, "or")


def _wrong_value(key: str, value: Any) -> FootpadError:
    names = [name for name in allowed(key)[1] if isinstance(name, str)]
    meant = nearest(value, names) if isinstance(value, str) else None
    advice = f'Did you mean "{meant}"?' if meant else f"Give {choices(key)}."
    return bad_value(SettingName(key), value, advice)


def split_assignment(text: str, example: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not value.strip():
        raise FootpadError(f"{quoted(text)} needs a name and a value, as in {example}.")
    return key.strip().lower(), value.strip()
