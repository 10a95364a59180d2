"""What a DM types: `T9`, `ogre sentry`, `a fifth level dwarven cleric with a constitution of 14`.

A phrase is a title, a head and pieces, any of which may be missing:

    Old Tom: the drunk gate guard in chain; hp 5, no helmet
    title    head                 pieces

`terms` cuts each into terms, by the forms that it lists and the vocabulary in `words`. `pieces`
uses a piece only if every term of it is understood.
"""

from collections.abc import Collection

from footpad.creatures.names import tidy_name
from footpad.creatures.stated import Facts, Reading, stated_from
from footpad.reading.typed import kinds
from footpad.reading.typed.opening import read_after_a_name, read_opening
from footpad.reading.typed.pieces import Notes, is_beast, parts
from footpad.reading.typed.settling import left_out_warnings, refuse_unknown, settled
from footpad.reading.typed.titles import name_in, title_facts, title_kind
from footpad.reading.values.classes import scores_spelled_out
from footpad.text import quoted


def read_phrase(title: str, text: str, saved_names: Collection[str] = ()) -> Reading:
    """`saved_names` are only for suggesting one in place of a name that is unknown."""
    first, *others = map(parts, scores_spelled_out(text).split(";"))
    notes = Notes()
    head = read_after_a_name(notes, first) if title else read_opening(notes, first)
    for piece in others:
        notes.read_piece(piece)
    facts = settled(notes, title_facts(title))

    nicknames = [noun.text for noun in notes.nouns if kinds.is_nickname(noun, facts)]
    nouns = kinds.holding([noun for noun in notes.nouns if noun.text not in nicknames], head, facts)
    called = head.name or " ".join(noun.text for noun in notes.nouns)
    facts = (kinds.kind_facts(nouns, facts, called) or title_kind(title, facts)) | facts
    facts["name"] = name_in(title) or tidy_name(head.name or " ".join(nicknames)) or None

    warnings = [f"Took {quoted(each)} for a name, beside a class." for each in nicknames]
    if head.strange or (head.name and not notes.nouns):
        refuse_unknown(head, facts, saved_names)
    if head.strange and "kind" not in facts and len(first) == 1 and others:  # `Bob; F3`
        warnings.append(f"{quoted(head.name)} is not in the cast or the bestiary.")
    return Reading(stated_from(facts), (*warnings, *left_out_warnings(notes)))


def read_changes(text: str, sheet: Facts) -> Reading:
    """The pieces that follow a creature of whom the `sheet` states the rest."""
    notes = Notes()
    for piece in scores_spelled_out(text).split(";"):
        notes.read_piece(parts(piece))
    if "more_proficiencies" in notes.facts:  # A bare `tumbling` adds to his list.
        notes.facts.setdefault("proficiencies", sheet.get("proficiencies", ()))
    facts = settled(notes, {})
    notes.left_out += [noun.text for noun in notes.nouns if is_beast(noun)]  # `pete; dog` has one.
    nouns = [noun for noun in notes.nouns if not is_beast(noun)]
    facts = kinds.kind_facts(nouns, facts, " ".join(noun.text for noun in nouns)) | facts
    if facts.keys() & {"race", "kind"}:
        kinds.refuse_two_kinds(sheet | facts)
    return Reading(stated_from(facts), tuple(left_out_warnings(notes)))
