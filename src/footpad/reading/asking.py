"""The error for typed words that could change a ruling and were not understood."""

from collections.abc import Callable, Sequence

from footpad.creatures.names import MAX_NOTE_LENGTH, in_quotes, split_quoted
from footpad.errors import FootpadError
from footpad.messages import hint
from footpad.reading.claims import Question
from footpad.text import listed, quoted

_MAX_QUOTED = 3


def not_understood(
    questions: Sequence[Question], line: str, note: str | None, works: Callable[[str], bool]
) -> FootpadError:
    """Build an error that offers lines that work. `line` holds all that was understood."""
    words = list(dict.fromkeys(question.words for question in questions))
    facts = [question.as_a_fact for question in questions if question.as_a_fact]
    name = split_quoted(line)[0] or ""
    remarks = [each for each in words if each not in name]
    kept = "; ".join(filter(None, (note, *remarks)))[:MAX_NOTE_LENGTH]
    as_facts = "; ".join(filter(None, (line, *facts)))
    as_remarks = f"{line}; note {in_quotes(kept)}" if remarks else line
    choices = {
        "To state it as a fact": as_facts if facts and works(as_facts) else "",
        f"To keep it as a {'note' if remarks else 'name'}": as_remarks if works(as_remarks) else "",
    }
    offered = [f" {purpose}, write `{each}`." for purpose, each in choices.items() if each]
    example = ' To state a fact, give it a piece of its own, as in "; F3" or "; helmet".'
    return FootpadError(
        f"Footpad does not understand {listed(map(quoted, words[:_MAX_QUOTED]))}, "
        "which could change the ruling.",
        "" if choices["To state it as a fact"] else example,
        remedy=hint("".join(offered).lstrip()),
        value=words[0],
        choices=[each for each in choices.values() if each],
    )
