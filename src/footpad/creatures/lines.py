"""The stat lines that Footpad writes, and the exact reader for them. A cast is made of these."""

from functools import lru_cache
from typing import Any

from footpad.creatures.names import in_quotes, split_note, split_quoted
from footpad.creatures.stated import FEATS, FIELDS, Facts, Stated, facts_of, stated_from

_STARTS = [(key, field, f"{field.label} ".lstrip()) for key, field in FIELDS.items()]
# Footpad never writes both facts of one of these pairs.
_RIVALS = (
    {"zero_level", "classes"},
    {"zero_level", "hd"},
    {"shield", "shield_plus"},
    {"helmet", "headgear"},
    *({"proficiencies", f"knows.{feat}"} for feat in FEATS),
)


def pieces(stated: Stated) -> dict[str, str]:
    """Return each stated fact except the name, as text, keyed by its field of `Stated`."""
    facts = facts_of(stated)
    facts.pop("name", None)
    if "shield_plus" in facts:
        del facts["shield"]
    if "headgear" in facts:
        del facts["helmet"]
    written: dict[str, list[str]] = {}
    for key, value in facts.items():
        each = value if key == "weapons" else [value]
        written.setdefault(key.partition(".")[0], []).extend(map(FIELDS[key].piece, each))
    return {key: "; ".join(some) for key, some in written.items()}


def stat_line(stated: Stated, *, named: bool = True) -> str:
    line = "; ".join(pieces(stated).values())
    return f"{in_quotes(stated.name)}: {line}" if named and stated.name else line


def read_line(line: str) -> Stated | None:
    """Read a line that is exactly as Footpad writes it. Return None for any other text."""
    name, body = split_quoted(line)
    note, body = split_note(body) if body.endswith('"') else (None, body)
    if ":" in body:  # Only a name or a note can contain a colon.
        return None
    facts: Facts = {"name": name, "note": note or None}
    for piece in body.removeprefix(" ").split("; "):
        fact = _read_piece(piece)
        if not fact:
            return None
        key, value = fact
        if key == "weapons" and value not in facts.get(key, ()):
            facts[key] = (*facts.get(key, ()), value)
        elif key in facts:
            return None
        else:
            facts[key] = value
    return None if any(facts.keys() >= pair for pair in _RIVALS) else stated_from(facts)


@lru_cache(maxsize=2048)  # A cast repeats its pieces.
def _read_piece(piece: str) -> tuple[str, Any] | None:
    for key, field, start in _STARTS:
        if piece.startswith(start) and (value := field.value_of(piece[len(start) :])) is not None:
            return key, value
    return None
