"""The first piece of a phrase: its head, and whatever follows that."""

from collections.abc import Sequence

from msgspec import structs

from footpad.reading.typed.head import Head, head_of
from footpad.reading.typed.kinds import two_kinds
from footpad.reading.typed.pieces import Notes, Part, has, is_beast
from footpad.reading.vocabulary.roles import NOUNS, Role

_NO_HEAD = Head("", [], [], [])


def read_opening(notes: Notes, parts: Sequence[Part]) -> Head:
    """Note what the parts state. After a bare name, the head may follow a comma or a bracket."""
    if not parts:
        return _NO_HEAD
    head = head_of(parts[0])
    _take(notes, parts[0], head)
    # The 6 of `orcs (6)` is only a count.
    asides = [each for each in parts[0].asides if any(t.role is not Role.NUMBER for t in each)]
    others = [*(Part(parts[0].piece, each, []) for each in asides), *parts[1:]]
    if not head.name or any(term.facts for term in head.who):
        notes.read_parts(others)
        return head
    second = read_after_a_name(notes, others)
    return structs.replace(second, name=head.name) if second.who else head


def read_after_a_name(notes: Notes, parts: Sequence[Part]) -> Head:
    """He has a name already, so unknown words here are a remark: `Bob: hates orcs; F3`."""
    head = head_of(parts[0]) if parts else _NO_HEAD
    is_a_remark = head.strange and not any(map(is_beast, head.who))
    if is_a_remark or not has(head.who, *NOUNS, Role.RANK, Role.NATURE):
        notes.read_parts(parts)
        return _NO_HEAD
    _take(notes, parts[0], head)
    notes.read_asides(parts[0])
    notes.read_parts(parts[1:])
    return head


def _take(notes: Notes, part: Part, head: Head) -> None:
    who = [term.text for term in head.who if term.role in (*NOUNS, Role.NATURE)]
    races = [term.text for term in head.who if "race" in term.facts]
    if len({term.facts["race"] for term in head.who if "race" in term.facts}) > 1:
        raise two_kinds(races[0], races[-1])
    others = [term.text for term in head.rest if term.role in (Role.KIND, Role.JOB)]
    if who and others and head.rest[0].text.lower() in ("and", "or", "&"):
        raise two_kinds(who[-1], others[0])
    notes.take(head.who)
    if head.who and not head.name and not any(term.facts for term in head.who):
        notes.left_out.append(part.text(head.who))
    notes.read_parts([Part(part.piece, head.rest, [])])
