"""Deciding a creature's kind from the nouns in its phrase or its name."""

from collections.abc import Collection
from itertools import groupby
from operator import attrgetter

from msgspec import structs

from footpad.books.table import keyed
from footpad.creatures.bestiary import find_kind, kind_names, traits
from footpad.creatures.names import in_quotes
from footpad.creatures.stated import Facts
from footpad.errors import FootpadError, nearest
from footpad.reading.claims import Claim, Fields, Question, Rank, UnclearError, highest_ranked
from footpad.reading.resolver.notes import Notes
from footpad.reading.vocabulary import (
    CLASS_WORDS,
    JOBS,
    KITS,
    NOUNS,
    Role,
    Term,
    two_kinds,
    typo_matches,
    word_meanings,
)
from footpad.text import normalize, quoted, shorten


def _has_rank(facts: Facts) -> bool:
    return bool(facts.keys() & {"classes", "hd", "zero_level"})


def _has_a_class_alone(facts: Facts) -> bool:
    return _has_rank(facts) and "hd" not in facts


def settle_kind(facts: Facts, fields: Fields, sheet: Facts, notes: Notes) -> None:
    """Add the kind to the facts, from the stated nouns or else from those in the name."""
    claims = fields.get("noun", [])
    stated = [claim for claim in claims if claim.rank > Rank.NAME]
    for claim in stated:
        if claim.rank is Rank.TYPED and _is_a_nickname(claim.value, facts):
            facts["name"] = facts.get("name") or claim.value.text
            notes.add(f"Took {quoted(claim.value.text)} for a name, beside a class.")
    names = groupby((claim for claim in claims if claim.rank is Rank.NAME), attrgetter("source"))
    lost_his_rank = any(map(fields.get, ("hd", "classes"))) and not _has_rank(facts)
    at_odds = highest_ranked(fields.get("race", []))[-1:]
    for group in filter(None, [highest_ranked(stated), *(list(some) for _, some in names)]):
        nouns = [claim.value for claim in group if _holds(claim, facts)]
        words = " ".join(claim.value.text for claim in group)
        called = structs.replace(group[0], source=group[0].source or words)
        try:
            found = _kind(nouns)
            _refuse_a_leader(nouns, sheet | facts | found, called.source)
        except UnclearError as error:
            notes.leave_out(called, str(error))
            continue
        # If his stated level was unclear, the bestiary's is not used, unless the blow is refused
        # anyway.
        is_refused_anyway = traits(found.get("kind")) & {"undead", "not humanoid"}
        if found and (is_refused_anyway or not lost_his_rank or called.rank > Rank.NAME):
            facts |= found | facts
            notes.overruled(called, [claim for claim in stated if claim.rank < called.rank])
            at_odds.insert(0, called)
            break
    entry = find_kind(facts.get("kind"))
    if entry and entry.race and fields["classes"] and "hd" not in facts:
        facts.setdefault("race", entry.race)  # A `drow T5` is an elf thief.
        if facts["race"] == entry.race:
            del facts["kind"]
    _drop_race_or_kind(facts, at_odds, sheet, notes)


def _is_a_nickname(noun: Term, facts: Facts) -> bool:
    """Whether a noun such as `Wolf` is a name, because he has a class and no Hit Dice."""
    return _has_a_class_alone(facts) and (noun.is_beast or "nickname" in traits(noun.kind))


def _holds(claim: Claim, facts: Facts) -> bool:
    noun: Term = claim.value
    is_a_job = noun.role in JOBS
    if _is_a_nickname(noun, facts) or KITS.get(normalize(noun.text), "") == facts.get("kit"):
        return False
    if is_a_job and claim.rank is not Rank.TYPED and _has_a_class_alone(facts):
        return False  # The job adds nothing to the class.
    if claim.rank is Rank.TYPED and not _has_rank(facts):
        return True  # `question_unknown` asks about any unknown words beside it.
    # An unknown word before a beast does not matter. `cave troll; HD 8` is treated as a troll.
    return not noun.is_qualified or noun.is_beast or (not is_a_job and _has_rank(facts))


def _kind(nouns: list[Term]) -> Facts:
    jobs = [noun for noun in nouns if noun.role in JOBS]
    creatures = [noun for noun in nouns if noun.role is Role.KIND]
    # The last noun decides between job and beast: a guard dog is a dog, a horse trader a trader.
    if jobs and nouns[-1].role in JOBS and nouns[-1].text.lower() not in ("man", "men", "woman"):
        creatures = [noun for noun in creatures if not noun.is_beast]
    elif jobs and creatures and creatures[0].is_beast and nouns[-1].role in JOBS:
        return {}  # A wolf man is neither.
    kinds = list(dict.fromkeys(noun.kind for noun in creatures))
    if not kinds:
        return {"kind": jobs[-1].kind} if jobs else {}
    living = [kind for kind in kinds if "undead" not in traits(kind)]
    if len(kinds) == 2 and len(living) == 1:  # `ogre zombie`
        return {"kind": living[0], "undead": True}
    if len(kinds) > 1 and not all(noun.is_beast for noun in creatures):
        raise UnclearError(two_kinds(*kinds[:2]))
    return {"kind": kinds[-1]}  # A `wolf spider` is a spider.


def _refuse_a_leader(nouns: list[Term], facts: Facts, called: str) -> None:
    kind = facts.get("kind")
    leads = any(noun.role is Role.LEADER for noun in nouns)
    if leads and not _has_rank(facts) and "not humanoid" not in traits(kind):
        raise UnclearError(
            f"that is no ordinary {kind or 'creature'}, so the bestiary has no numbers for it. "
            f'Give a class or Hit Dice, as in "{called}; F3" or "{called}; HD 3"'
        )


def _drop_race_or_kind(facts: Facts, claims: list[Claim], sheet: Facts, notes: Notes) -> None:
    """Drop the weaker claim if the race and kind conflict. A dwarf can be a zombie, but no ogre."""
    kind, race = ((sheet | facts).get(field) for field in ("kind", "race"))
    entry = find_kind(kind)
    is_a_subrace = entry and entry.race == race
    may_be_both = is_a_subrace or traits(kind) & {"person", "undead", "lycanthrope"}
    if claims and kind and race and not may_be_both:
        weaker = min(claims, key=attrgetter("rank"))
        notes.leave_out(weaker, two_kinds(kind, race))
        facts.pop("race" if weaker.field == "race" else "kind", None)


def _known_nouns() -> list[str]:
    return [each for each, word in word_meanings().items() if word.role in (*NOUNS, Role.NATURE)]


def _unknown_creature(name: str, advice: str) -> FootpadError:
    return FootpadError(f"Unknown creature {quoted(name)}.", remedy=advice, value=name)


def _is_no_name(word: str) -> bool:
    """Whether a word is too long to be a name that was typed in lower case, like `marge`."""
    return word.islower() and len(word) > len("marge")


def refuse_typos(fields: Fields, saved: Collection[str]) -> None:
    """Raise if an unknown word is probably a typo, as in `orge; HD 4` or `level 6 theif`."""
    for claim in fields.get("unknown", ()):
        name, words = shorten(claim.source, 40), claim.value.words
        # A creature with its own level can have any name, except a misspelt race or monster.
        if "hd" in fields or any(c.is_clear and c.value.names for c in fields.get("classes", ())):
            known = [kind for kind in kind_names() if not traits(kind) & {"person", "nickname"}]
            known += keyed("race-heights")
        else:
            known = [*_known_nouns(), *CLASS_WORDS]
        mended = [
            name.replace(word, meant)
            for word in words
            for meant in typo_matches(word, known) or typo_matches(word) * _is_no_name(word)
        ]
        if slips := typo_matches(name, saved) + mended:
            raise _unknown_creature(name, f'Did you mean "{slips[0]}"?')


def question_unknown(facts: Facts, fields: Fields, saved: Collection[str], notes: Notes) -> None:
    """Raise, or ask, if an unknown name comes with nothing to rule on, as `xvart` does."""
    for claim in fields.get("unknown", ()):
        name, unknown = shorten(claim.source, 40), claim.value
        has_numbers = _has_rank(facts) or "kind" in facts
        is_a_race_alone = "race" in facts and not unknown.words
        may_have_numbers = any(question.meanings for question in notes.questions)
        if not (has_numbers or is_a_race_alone or may_have_numbers):
            raise _unknown_creature(name, _advice(name, saved))
        is_a_beast = "not humanoid" in traits(facts.get("kind"))
        is_only_a_name = _has_rank(facts) and not unknown.may_describe
        if unknown.words and not (is_only_a_name or is_a_beast):  # `xvart guard`, `hasted F3`
            words = " ".join(unknown.words)
            notes.unused(Claim("unread", Question(words), claim.rank, words))
        elif unknown.words and unknown.stands_alone and "kind" not in facts:
            notes.add(f"{quoted(name)} is not in the cast or the bestiary.")


def _advice(name: str, saved: Collection[str]) -> str:
    if meant := nearest(name, [*saved, *_known_nouns()], 0.85):
        return f'Did you mean "{meant}"?'
    if alike := [kind for kind in kind_names() if name.lower().removesuffix("s") in kind.split()]:
        return f'Say which, as in "{alike[0]}".'
    return (
        f"Give a name from the cast or the bestiary, or numbers: `{in_quotes(name)}: HD 2; AC 7`."
    )
