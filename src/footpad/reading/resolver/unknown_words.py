"""What to do about unknown words in place of a noun, as in `orge; HD 4` or `xvart guard`."""

from collections.abc import Collection

from footpad.books.table import keyed
from footpad.creatures.bestiary import kind_names, traits
from footpad.creatures.names import in_quotes
from footpad.creatures.stated import Facts
from footpad.errors import FootpadError, nearest
from footpad.reading.certainty import Question
from footpad.reading.claims import Claim, ClassLevels, UnknownWords, Unread, of_type
from footpad.reading.resolver.kinds import has_rank
from footpad.reading.resolver.notes import Notes
from footpad.reading.vocabulary import CLASS_WORDS, NOUNS, Role, typo_matches, word_meanings
from footpad.text import quoted, shorten


def _known_nouns() -> list[str]:
    return [each for each, word in word_meanings().items() if word.role in (*NOUNS, Role.NATURE)]


def _unknown_creature(name: str, advice: str) -> FootpadError:
    return FootpadError(f"Unknown creature {quoted(name)}.", remedy=advice, value=name)


def _is_no_name(word: str) -> bool:
    """Whether a word is too long to be a name that was typed in lower case, like `marge`."""
    return word.islower() and len(word) > len("marge")


def refuse_typos(claims: list[Claim], saved: Collection[str]) -> None:
    """Raise if an unknown word is probably a typo, as in `orge; HD 4` or `level 6 theif`."""
    for claim in of_type(claims, UnknownWords):
        name = shorten(claim.source, 40)
        known = _words_to_compare_with(claims)
        suggestions = typo_matches(name, saved)
        for word in claim.value:
            matches = typo_matches(word, known)
            if not matches and _is_no_name(word):
                matches = typo_matches(word)
            suggestions += [name.replace(word, meant) for meant in matches]
        if suggestions:
            raise _unknown_creature(name, f'Did you mean "{suggestions[0]}"?')


def _words_to_compare_with(claims: list[Claim]) -> list[str]:
    has_hit_dice = any(claim.topic == "hd" for claim in claims)
    has_a_class = any(claim.value.names for claim in of_type(claims, ClassLevels))
    if not (has_hit_dice or has_a_class):
        return [*_known_nouns(), *CLASS_WORDS]
    # A creature with its own level can have any name, except a misspelt race or monster.
    monsters = [kind for kind in kind_names() if not traits(kind) & {"person", "nickname"}]
    return [*monsters, *keyed("race-heights")]


def ask_or_refuse(facts: Facts, claims: list[Claim], saved: Collection[str], notes: Notes) -> None:
    """Refuse an unknown name with nothing to rule on, and ask about words that may matter."""
    for claim in of_type(claims, UnknownWords):
        name = shorten(claim.source, 40)
        if not _can_be_ruled_on(facts, claim, notes):
            raise _unknown_creature(name, _advice(name, saved))
        if not claim.value:
            continue
        is_a_beast = "not humanoid" in traits(facts.get("kind"))
        is_only_a_name = has_rank(facts) and not claim.may_describe
        if not (is_only_a_name or is_a_beast):  # `xvart guard`, `hasted F3`
            words = " ".join(claim.value)
            notes.unused(Unread(Question(words), claim.rank, words))
        elif claim.stand_alone and "kind" not in facts:
            notes.add(f"{quoted(name)} is not in the cast or the bestiary.")


def _can_be_ruled_on(facts: Facts, claim: UnknownWords, notes: Notes) -> bool:
    if has_rank(facts) or "kind" in facts:
        return True
    if "race" in facts and not claim.value:
        return True
    # The answer to a question may still give him numbers.
    return any(question.meanings for question in notes.questions)


def _advice(name: str, saved: Collection[str]) -> str:
    if meant := nearest(name, [*saved, *_known_nouns()], 0.85):
        return f'Did you mean "{meant}"?'
    if alike := [kind for kind in kind_names() if name.lower().removesuffix("s") in kind.split()]:
        return f'Say which, as in "{alike[0]}".'
    return (
        f"Give a name from the cast or the bestiary, or numbers: `{in_quotes(name)}: HD 2; AC 7`."
    )
