"""The error for typed words that were not understood, which offers lines that work."""

from collections.abc import Callable, Sequence

from msgspec import structs

from footpad.creatures.creature import Creature
from footpad.creatures.lines import pieces as written_pieces
from footpad.creatures.names import MAX_NOTE_LENGTH, in_quotes
from footpad.creatures.stated import Stated, facts_of
from footpad.errors import FootpadError
from footpad.messages import hint
from footpad.reading.certainty import Question
from footpad.text import listed, quoted

_MAX_QUOTED = 3
_MAX_MEANINGS = 2


def not_understood(
    questions: Sequence[Question],
    who: Creature,
    understood: Stated,
    reread: Callable[[str], Creature | None],
) -> FootpadError:
    """Build the error for these questions about `who`.

    `understood` has the facts that were typed. A line is offered only if `reread` accepts it and
    finds all of those facts in it.
    """

    def works(line: str) -> bool:
        other = reread(line)
        return other is not None and _keeps_every_fact(other, who, understood)

    as_facts = [line for line in _lines_with_facts(questions, who, understood) if works(line)]
    as_a_remark = _line(who, understood, [], questions)
    choices = list(as_facts)
    if as_facts:
        advice = f"To state it as a fact, write {listed([f'`{line}`' for line in as_facts], 'or')}."
        example = ""
    else:
        advice = ""
        example = ' To state a fact, give it a piece of its own, as in "; F3" or "; helmet".'
    if works(as_a_remark):
        choices.append(as_a_remark)
        purpose = "note" if _remarks(questions, understood) else "name"
        advice += f" To keep it as a {purpose}, write `{as_a_remark}`."
    words = list(dict.fromkeys(question.words for question in questions))
    return FootpadError(
        f"Footpad does not understand {listed(map(quoted, words[:_MAX_QUOTED]))}, "
        "which could change the ruling.",
        example,
        remedy=hint(advice.lstrip()),
        value=words[0],
        choices=choices,
    )


def _lines_with_facts(
    questions: Sequence[Question], who: Creature, understood: Stated
) -> list[str]:
    """Return a line with each question's first meaning, and one with any second meanings."""
    with_meanings = [question.meanings for question in questions if question.meanings]
    others = [question for question in questions if not question.meanings]
    if not with_meanings:
        return []
    lines = []
    for place in range(_MAX_MEANINGS):
        pieces = [meanings[min(place, len(meanings) - 1)] for meanings in with_meanings]
        lines.append(_line(who, understood, pieces, others))
    return list(dict.fromkeys(lines))


def _remarks(questions: Sequence[Question], understood: Stated) -> list[str]:
    """Return the words of the questions, except those that are already part of his name."""
    words = dict.fromkeys(question.words for question in questions)
    return [each for each in words if each not in (understood.name or "")]


def _line(
    who: Creature, understood: Stated, pieces: list[str], as_notes: Sequence[Question]
) -> str:
    """Return what was understood, then more pieces, and then a note with the words left over."""
    facts = written_pieces(structs.replace(understood, note=None))
    if any(piece.startswith(f"{facts.get('classes')}/") for piece in pieces):
        del facts["classes"]  # `T6/D17` repeats the `T6`.
    parts = [who.saved, *facts.values(), who.condition, *pieces]
    note = "; ".join(filter(None, (who.stated.note, *_remarks(as_notes, understood))))
    if note:
        parts.append(f"note {in_quotes(note[:MAX_NOTE_LENGTH])}")
    line = "; ".join(filter(None, parts))
    return f"{in_quotes(understood.name)}: {line}" if understood.name else line


def _keeps_every_fact(other: Creature, who: Creature, understood: Stated) -> bool:
    """Whether `other` can be ruled on, and has all that was understood of `who`."""
    if not other.has_level or (who.condition and not other.condition):
        return False
    found = facts_of(other.stated)
    for key, value in facts_of(understood).items():
        if key == "classes":
            is_kept = value.items() <= found.get(key, {}).items()
        elif key in ("weapons", "proficiencies"):
            is_kept = set(value) <= set(found.get(key, ()))
        elif key == "kind":
            is_kept = value in (found.get(key), found.get("kit"))  # A thug with a level is a kit.
        elif key.startswith("points."):
            is_kept = key in found  # They add to those that a saved creature has.
        else:
            is_kept = key == "note" or found.get(key) == value
        if not is_kept:
            return False
    return True
