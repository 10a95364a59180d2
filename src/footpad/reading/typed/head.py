"""The head of a phrase says who he is: `Grog the ogre`, `two drunk guards`, `elven thief`."""

from msgspec import Struct, structs

from footpad.reading.typed.pieces import PiecePart, Terms, has, mentions_a_fact
from footpad.reading.vocabulary import JOBS, NOUNS, THINGS, Role, Term

_OWN_NUMBERS = (Role.STAT, Role.RANK)
_NO_NAME = (Role.STATE, Role.FILLER, Role.ARTICLE, Role.NUMBER, *_OWN_NUMBERS)


class Head(Struct, frozen=True):
    """`who` are the terms that say what he is, and `rest` those from "with" or "at" on.

    `strange` words are unknown and not set off as a name, so they may make him something else:
    a `cave troll` is no troll of the bestiary's, and a `xvart guard` no human. `unclear` are words
    that may or may not change what he is, as in `Orc Slayer` and `guard facing the thief`.
    """

    name: str
    who: list[Term]
    strange: list[Term]
    rest: list[Term]
    unclear: str = ""


def head_of(part: PiecePart) -> Head:
    """Split a phrase: in `Grog the ogre with a club`, `ogre` is who he is and the rest follows."""
    own_name = _name_before_an_article(part)
    phrase, rest = _noun_phrase(part.main[len(own_name) :])
    strange = [term for term in phrase if term.role is Role.UNKNOWN]
    # Only the terms after the last unknown word say who he is.
    start = phrase.index(strange[-1]) + 1 if strange else 0
    who = phrase[start:]

    unclear = ""
    opening = part.text(phrase[:start])
    if _may_state_something(opening):
        unclear = opening
        # `halfling rascal T4` has no name in it.
        if strange[-1].text.islower() and has(phrase, *NOUNS, Role.RANK):
            who = phrase = [term for term in phrase if term not in strange]
            unclear, strange = part.text(strange), []
    elif has(who[-1:], *NOUNS) and has(rest[:1], Role.UNKNOWN):  # `guard facing the thief`
        unclear, rest = part.text(rest), []

    # A number needs a noun to count. In `dwarf 5`, its meaning is unknown.
    if not has(who, *NOUNS):
        strange += [term for term in who if term.role is Role.NUMBER]
    who = _first_job_only([structs.replace(term, is_qualified=bool(strange)) for term in who])
    name = _name_of_head(part, own_name, phrase, who, has_strange_words=bool(strange))
    return Head(name, who, strange, rest, unclear)


def _may_state_something(opening: str) -> bool:
    """Whether opening words may be more than a name. One word alone, such as `Con`, is not."""
    return not opening.isalpha() and mentions_a_fact(opening)


def _name_of_head(
    part: PiecePart, own_name: Terms, phrase: Terms, who: Terms, *, has_strange_words: bool
) -> str:
    if own_name and not has_strange_words and has(who, *NOUNS, Role.NATURE, Role.RANK):
        return part.text(own_name)  # `Pwill the thief`
    if own_name or has_strange_words or _has_own_name(who):
        return _name(part, [*own_name, *phrase])
    return ""


def _name_before_an_article(part: PiecePart) -> Terms:
    """Return the `Grog` of `Grog the ogre`. A name has capitals, or no word that states a fact."""
    end = next((i for i, term in enumerate(part.main[:-1]) if term.role is Role.ARTICLE), 0)
    name = part.main[:end]
    if has(name, Role.WITH, Role.ELSEWHERE, *_OWN_NUMBERS):
        return []
    if all(term.role in _NO_NAME for term in name):
        return []
    return name if part.text(name).istitle() or not mentions_a_fact(part.text(name)) else []


def _first_job_only(who: list[Term]) -> list[Term]:
    """Treat any job after the first as only a label, as in `bandit archer`."""
    first = next((index for index, term in enumerate(who) if term.role is Role.JOB), len(who))
    return [
        structs.replace(term, role=Role.CALLING) if index > first and term.role in JOBS else term
        for index, term in enumerate(who)
    ]


def _noun_phrase(terms: Terms) -> tuple[list[Term], list[Term]]:
    """Split the terms after the noun phrase: `rope merchant in chain` is split before `in`."""
    phrase: list[Term] = []
    last_noun = max((index for index, term in enumerate(terms) if term.role in NOUNS), default=-1)
    has_noun = has_numbers = False
    for index, term in enumerate(terms):
        role = _special_role(terms, index, is_before_a_noun=index < last_noun, has_noun=has_noun)
        if role:
            term = structs.replace(term, role=role, facts={})
        elif term.role is Role.ARTICLE and (has_noun or has_numbers):
            # Another creature begins, and the word before it is a verb: `F3 guards a mage`.
            return phrase[:-1], list(terms[index - 1 :])
        elif _ends_the_phrase(term, has_noun=has_noun, has_numbers=has_numbers):
            return phrase, list(terms[index:])
        phrase.append(term)
        has_noun |= term.role in NOUNS
        has_numbers |= term.role in _OWN_NUMBERS
    return phrase, []


def _special_role(
    terms: Terms, index: int, *, is_before_a_noun: bool, has_noun: bool
) -> Role | None:
    """Return the role that a term has in a noun phrase, if that is not its usual one."""
    term = terms[index]
    if is_before_a_noun and _is_of_the(terms, index):
        return Role.FILLER
    if has_noun and _is_a_closing_letter(terms, index):
        return Role.NUMBER
    if is_before_a_noun and not has_noun:
        if term.role is Role.BELONGING:  # `rope merchant`
            return Role.DESCRIPTION
        if term.role is Role.GEAR:  # `shield maiden`
            return Role.UNKNOWN
    return None


def _ends_the_phrase(term: Term, *, has_noun: bool, has_numbers: bool) -> bool:
    if term.role in (Role.WITH, Role.ELSEWHERE, *THINGS):
        return True
    if term.role is not Role.UNKNOWN:
        return False
    # A capital after the noun may be more of the name, as in `guard Tom`.
    return has_numbers or (has_noun and not term.text[0].isupper())


def _is_a_closing_letter(terms: Terms, index: int) -> bool:
    """Whether this is the letter of `guard B` or `guard B in chain`."""
    text = terms[index].text
    if len(text) != 1 or not text.isalpha():
        return False
    return index + 1 == len(terms) or terms[index + 1].role in (Role.WITH, Role.ELSEWHERE)


def _is_of_the(terms: Terms, index: int) -> bool:
    """Whether this is one of the small words of `captain of the guard`."""
    if terms[index].text.lower() == "the":
        index -= 1
    return index > 0 and terms[index].text.lower() == "of" and terms[index - 1].role is Role.LEADER


def _has_own_name(who: Terms) -> bool:
    """Whether the words make a better name than the bestiary's, as `ogre sentry` does."""
    nouns = [term for term in who if term.role in NOUNS]
    if not nouns:
        return has(who, Role.DESCRIPTION) and not any(term.facts for term in who)
    return len(nouns) > 1 or has(who, Role.DESCRIPTION, Role.TRADE, Role.CALLING, Role.LEADER)


def _name(part: PiecePart, phrase: Terms) -> str:
    words = [i for i, term in enumerate(phrase) if term.role not in _NO_NAME]
    if not words:
        return ""
    start, end = words[0], words[-1] + 1
    if has(phrase[end : end + 1], Role.NUMBER):  # `guard 2`
        end += 1
    return part.text(phrase[start:end])
