"""The last steps with a typed phrase: facts made final, and what the user must be told."""

from collections.abc import Collection

from footpad.books.classes import GROUPS
from footpad.books.table import keyed
from footpad.creatures.bestiary import kind_names, traits
from footpad.creatures.stated import Facts
from footpad.errors import FootpadError, nearest
from footpad.reading.typed.head import Head
from footpad.reading.typed.kinds import has_rank
from footpad.reading.typed.pieces import Notes
from footpad.reading.typed.slips import refuse_slip, slips_of
from footpad.reading.values.classes import CLASS_WORDS, paired
from footpad.reading.values.numbers import UnclearError
from footpad.reading.values.proficiencies import feat_meant
from footpad.reading.vocabulary.roles import NOUNS, Role, cannot_use
from footpad.reading.vocabulary.words import spelled
from footpad.text import listed, quoted, shorten

RANK_KEYS = ("class_names", "levels", "former_class", "former_level")
_MOST_QUOTED = 6
_TALLEST_BARE = 30  # feet


def settled(notes: Notes, title: Facts) -> Facts:
    """The facts as `Stated` takes them. The `title`'s count where the notes have none."""
    if notes.problems:
        raise FootpadError(notes.problems[0].facts["message"])
    if has_rank(notes.facts):
        title = {key: title[key] for key in title.keys() - {"classes", "zero_level", *RANK_KEYS}}
    facts = title | notes.facts
    callings = [CLASS_WORDS[word] for n in notes.nouns if (word := n.text.lower()) in CLASS_WORDS]
    if callings and "levels" in facts:  # `3rd level warrior`
        facts.setdefault("class_names", callings)
    try:
        facts |= _rank(facts)
    except UnclearError as cause:
        if notes.facts.keys() & RANK_KEYS:
            said = [*facts.get("class_names", ()), *(f"level {n}" for n in facts.get("levels", ()))]
            raise FootpadError(cannot_use(", ".join(said), cause, "T4")) from None
    for name in facts.get("proficiencies", ()):
        if meant := feat_meant(name):
            raise FootpadError(f'Unknown proficiency {quoted(name)}. Did you mean "{meant}"?')
    if (length := facts.pop("length", None)) and length <= _TALLEST_BARE:
        facts.setdefault("height_ft", length)
    elif length:
        notes.left_out.append(f"{length:g}'")
    if strength := facts.pop("item_strength", None):
        facts["strength"] = strength
    if more := facts.pop("more_proficiencies", None):
        facts["proficiencies"] = tuple(dict.fromkeys((*facts.get("proficiencies", ()), *more)))
    return {key: value for key, value in facts.items() if key not in RANK_KEYS}


def _rank(facts: Facts) -> Facts:
    """Join classes and levels that were given apart."""
    names, classes = facts.get("class_names", ()), facts.get("classes", {})
    if "levels" in facts:
        return paired({"class_names": list(classes)} | facts)
    # A class with no level may only say again what he is: `Pwill the thief (T9)`, `priest C3`.
    groups = {GROUPS[name] for name in classes}
    if "zero_level" not in facts and any(GROUPS[name] not in groups for name in names):
        raise UnclearError("each class needs a level")
    return {}


def left_out_warnings(notes: Notes) -> list[str]:
    pieces = list(dict.fromkeys(notes.left_out))
    for piece in pieces[:_MOST_QUOTED]:
        refuse_slip(piece)
    return [f"Left out {some_of(pieces)}."] if pieces else []


def some_of(pieces: list[str]) -> str:
    shown = [f'"{shorten(piece, 40)}"' for piece in pieces[:_MOST_QUOTED]]
    more = len(pieces) - len(shown)
    return listed([*shown, f"{more} more"] if more else shown)


def refuse_unknown(head: Head, facts: Facts, saved: Collection[str]) -> None:
    """`Bob; F3` names a fighter, but `xvart` is nothing to rule on, and `orge; HD 4` is a slip."""
    name = shorten(head.name or " ".join(term.text for term in head.strange), 40)
    kinds = [each for each, word in spelled().items() if word.role in (*NOUNS, Role.NATURE)]
    # With numbers of his own he may be called anything, short of a race or a monster misspelt.
    monsters = [kind for kind in kind_names() if not traits(kind) & {"person", "nickname"}]
    words = [*keyed("race-heights"), *monsters] if has_rank(facts) else [*kinds, *CLASS_WORDS]
    slips = slips_of(name, saved) + [
        name.replace(term.text, meant)
        for term in head.strange[:3]
        for meant in slips_of(term.text, words)
    ]
    is_known = has_rank(facts) or "kind" in facts or ("race" in facts and not head.strange)
    if not slips and is_known:
        return
    alike = [kind for kind in kind_names() if name.lower().removesuffix("s") in kind.split()]
    in_full = [each for each in saved if name.lower() in each.lower().split()]
    if meant := next(iter(slips + in_full), None) or nearest(name, [*saved, *kinds], 0.85):
        advice = f'Did you mean "{meant}"?'
    elif alike:
        advice = f'Say which, as in "{alike[0]}".'
    elif noun := next((term.text for term in head.who if term.role in NOUNS), None):
        advice = f'For an ordinary {noun}, write "{name}: {noun}"; or give numbers: "{name}; HD 2".'
    else:
        advice = (
            f'Give a name from the cast or the bestiary, or numbers, as in "{name}; HD 2; AC 7".'
        )
    raise FootpadError(f"Unknown creature {quoted(name)}. {advice}")
