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
    own_name = _name_before_an_article(part)
    phrase, rest = _noun_phrase(part.main[len(own_name) :])
    strange = [term for term in phrase if term.role is Role.UNKNOWN]
    after = phrase.index(strange[-1]) + 1 if strange else 0
    who, unclear = phrase[after:], ""
    opening = part.text(phrase[:after])  # One word alone, such as `Con`, is only a name.
    if strange and not opening.isalpha() and mentions_a_fact(opening):
        unclear = opening
        # `halfling rascal T4` has no name in it.
        if strange[-1].text.islower() and has(phrase, *NOUNS, Role.RANK):
            who = phrase = [term for term in phrase if term not in strange]
            unclear, strange = part.text(strange), []
    elif has(who[-1:], *NOUNS) and has(rest[:1], Role.UNKNOWN):
        unclear, rest = part.text(rest), []
    # A number needs a noun to count. In `dwarf 5`, its meaning is unknown.
    if not has(who, *NOUNS):
        strange += [term for term in who if term.role is Role.NUMBER]
    who = _first_job_only([structs.replace(term, is_qualified=bool(strange)) for term in who])
    if own_name and not strange and has(who, *NOUNS, Role.NATURE, Role.RANK):
        name = part.text(own_name)  # `Pwill the thief`
    else:
        has_a_name = own_name or strange or _has_own_name(who)
        name = _name(part, [*own_name, *phrase]) if has_a_name else ""
    return Head(name, who, strange, rest, unclear)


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
    """Return the terms as they count at the head of a phrase, and those that are left after it."""
    last_noun = max((i for i, term in enumerate(terms) if term.role in NOUNS), default=-1)
    phrase: list[Term] = []
    has_noun = has_numbers = False
    for index, term in enumerate(terms):
        role = term.role
        is_last = all(t.role in (Role.WITH, Role.ELSEWHERE) for t in terms[index + 1 : index + 2])
        if _is_of_the(terms, index) and index < last_noun:
            role = Role.FILLER
        elif has_noun and len(term.text) == 1 and term.text.isalpha() and is_last:
            role = Role.NUMBER  # `guard B`
        elif role in THINGS and not has_noun and index < last_noun:
            role = Role.DESCRIPTION if role is Role.BELONGING else Role.UNKNOWN  # `rope merchant`
        elif role in (Role.WITH, Role.ELSEWHERE, *THINGS):
            return phrase, list(terms[index:])
        elif role is Role.ARTICLE and (has_noun or has_numbers):  # `F3 guards a 5th level mage`
            return phrase[:-1], list(terms[index - 1 :])
        elif role is Role.UNKNOWN and (has_numbers or (has_noun and not term.text[0].isupper())):
            return phrase, list(terms[index:])
        phrase.append(term if role is term.role else structs.replace(term, role=role, facts={}))
        has_noun |= role in NOUNS
        has_numbers |= role in _OWN_NUMBERS
    return phrase, []


def _is_of_the(terms: Terms, index: int) -> bool:
    """Whether this is one of the small words of `captain of the guard`."""
    words = [term.text.lower() for term in terms[max(index - 1, 0) : index + 1]]
    leader = index - 2 if words == ["of", "the"] else index - 1 if words[-1] == "of" else -1
    return leader >= 0 and terms[leader].role is Role.LEADER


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
    numbered = has(phrase[words[-1] + 1 : words[-1] + 2], Role.NUMBER)
    return part.text(phrase[words[0] : words[-1] + 1 + numbered])
